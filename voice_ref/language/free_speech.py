"""From spans to calls and requests. All words outside a span are flourish."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from voice_ref.game.house import Place
from voice_ref.game.plays import GUARDIAN, Action, Combination
from voice_ref.language.card_names import card_names
from voice_ref.language.clause_parser import TITLES
from voice_ref.language.clauses import VERBS
from voice_ref.language.discards import cards_named_in
from voice_ref.language.english import Form
from voice_ref.language.facts import IN_A_ROOM, About, Fact
from voice_ref.language.meaning import (
    ALL_CARDS,
    ATTACK_VERBS,
    FORCES,
    NO,
    YES,
    Call,
    Meaning,
    Request,
    Unknown,
    Verb,
    stating,
)
from voice_ref.language.names import as_room_name
from voice_ref.language.phrases import BREAKS, Words, load, without_breaks
from voice_ref.language.requests import phrases_of
from voice_ref.language.spans import Name, Span, prop_in, spans_of
from voice_ref.language.statements import (
    FLOORS,
    STATEMENTS,
    as_the_house_suggests,
    count_in,
    facts_of,
)
from voice_ref.language.tagger import Asked, tagger
from voice_ref.language.tokens import kinds_of, tokens_of, words_of
from voice_ref.language.vocabulary import Kind, Part, Vocabulary

QUERIED = 0.6  # at most, for a play that ends in a question mark
LEAST_PART = 0.45  # a less likely part of a breath is left out
LEAST_MISSED = 0.3  # and is mentioned if it is likelier than this
SURE, LIKELY = 0.9, 0.7
SURE_ROLE = 0.8  # some roles mean much the same, so more is seldom reached

PUSH, STUN, HIT = Call(Verb.SEND), Call(Verb.STUN), Call(Verb.HIT)
PLAYS = {
    "move": Call(Verb.MOVE),
    "stand_up": Call(Verb.STAND_UP),
    "push": PUSH,
    "stun": STUN,
    "hit": HIT,
    "throw": Call(Verb.THROW),
    "power_attack": replace(PUSH, power=True),
    "power_stun": replace(STUN, power=True),
    "knock_down": Call(Verb.KNOCK_DOWN),
    "grip": Call(Verb.WEAPON_GRIP),
    "push_follow": replace(PUSH, combination=Combination.ATTACK_AND_MOVE),
    "stun_move": replace(STUN, combination=Combination.ATTACK_AND_MOVE),
    "attack_move": replace(HIT, combination=Combination.ATTACK_AND_MOVE),
    "move_push": replace(PUSH, combination=Combination.MOVE_AND_ATTACK),
    "move_stun": replace(STUN, combination=Combination.MOVE_AND_ATTACK),
    "move_attack": replace(HIT, combination=Combination.MOVE_AND_ATTACK),
    "guardian": Call(Verb.SUMMON),
    "block": Call(Verb.BLOCK),
    "no_block": Call(Verb.NO_BLOCK, tentative=True),  # "you got me" is also said of any hit
    "end_turn": Call(Verb.END_TURN),
}
UNNAMED = ("hit", "throw")  # attacks that do not say what they do
NEGATABLE = PLAYS.keys() - {"block", "no_block"}  # "you can't touch me" is a Block


def read_freely(text: str, vocabulary: Vocabulary, asked: Asked = Asked.NOTHING) -> Meaning:
    if not (tokens := tokens_of(text := _without_the_ruled_out(text))):
        return Meaning()
    model = tagger()
    words = vocabulary.respelled(words_of(tokens), model.pieces)
    found = model.label(tokens, kinds_of(tokens, words, vocabulary.kinds), asked)
    spans = (_with_doubts(s) for s in spans_of(text, tokens, found, model))
    real = (one for one in spans if not (_is_no_play(one, vocabulary) or _is_a_scrap(one)))
    if _is_retold(vocabulary.find(words_of(tokens))):  # as in "Al hit Bo. Bo's turn"
        real = (one for one in real if one.label != "end_turn")
    meant = [leg for span in _joined(_without_asides([*real], asked)) for leg in _legs(span)]
    if meant and meant[-1].label in NEGATABLE and _is_called_off(without_breaks(words_of(tokens))):
        meant.pop()
    meaning = meaning_of(meant, vocabulary, asked)
    return replace(meaning, is_plain=False, prop=prop_in(text, tokens, found))


def _without_the_ruled_out(text: str) -> str:
    """The end of "I move instead of stunning you" may be taken for the play."""
    marks = "|".join(load("words")["denials"]["ruling_out"])
    text = re.sub(r"(?i)\bi wish\b( a,| the,|[^,.;!?])*", "", text)  # also across a pause
    return re.sub(rf"(?i)(?<=\w),? ({marks}) \w+ing\b[^,.;!?]*", "", text)


def _is_a_scrap(span: Span) -> bool:
    """A "then" that the tagger has cut off from its clause, or "not slower"."""
    links = {*load("things")["discards"]["links"], "then", "so"}
    return links.issuperset(without_breaks(span.words)) or span.words[:2] == ("not", span.label)


def _without_asides(spans: Sequence[Span], asked: Asked) -> list[Span]:
    """Beside what is sure, a doubtful remark is talk, and must not cast doubt on the rest."""
    is_answer = asked is Asked.CONFIRM and bool(spans) and spans[0].label == "yes"

    def is_aside(span: Span) -> bool:
        if is_answer and span.label == "door" and not span.named("room"):
            return True  # "yes, just off the hall"
        is_own_play = span.label in NEGATABLE and not is_answer
        return span.probability < LIKELY and not is_own_play

    has_sure = any(span.probability >= SURE for span in spans)
    has_statements = not is_answer and any(s.label in STATEMENTS and s.names for s in spans)
    return [span for span in spans if not (has_sure and not has_statements and is_aside(span))]


def _legs(span: Span) -> list[Span]:
    """One move for each room on the way."""
    rooms = list({name.words: name for name in span.named("to")}.values())
    if span.label != "move" or not rooms[1:] or span.stance:
        return [span]
    return [replace(span, words=room.words, names=(room,)) for room in rooms]


def _is_called_off(words: Words) -> bool:
    phrases = (*phrases_of("cancel"), *phrases_of("undo"))
    return any(words[-len(phrase) :] == phrase for phrase in phrases)


def meaning_of(spans: Sequence[Span], vocabulary: Vocabulary, asked: Asked) -> Meaning:
    best = max((span.probability for span in spans), default=0.0)
    kept = [span for span in spans if span.probability >= min(best, LEAST_PART)]
    missed = (s for s in spans if s not in kept and s.probability > LEAST_MISSED)
    items: list[Call | Request] = []
    chances: list[float] = []  # a statement that states nothing casts no doubt
    for at, span in enumerate(kept):
        item = _item(span, kept[:at], vocabulary)
        chances += [span.probability] if item or span.label not in STATEMENTS else []
        if item and items and _takes_back(items[-1], item):
            items[-1] = item
        elif isinstance(item, Request) and item.facts and (facts := _last_facts(items)):
            both = stating(*dict.fromkeys(facts + item.facts))
            items[-1] = replace(both, letters=items[-1].letters + item.letters)
        elif item and not (items and _says_it_again(items[-1], item)):
            items.append(item)
    items = [_with_moves(item, vocabulary) for item in items]
    others = [item for item in items if item not in (YES, NO)]
    if others and asked is not Asked.CONFIRM and not vocabulary.in_set_up:
        items = others  # with no question open, a "yes!" or "no!" is a cry
    worth_telling = (s for s in missed if s.label in PLAYS or (s.label in STATEMENTS and s.names))
    return Meaning(
        tuple(items),
        letters=sum(item.letters for item in items),
        probability=min(chances, default=0.0),
        left_out=next((" ".join(without_breaks(span.words)) for span in worth_telling), ""),
        new_names=tuple(n.written for s in kept for n in s.names if _is_new(n, vocabulary)),
    )


def _with_moves(item: Call | Request, vocabulary: Vocabulary) -> Call | Request:
    if not (isinstance(item, Request) and item.facts):
        return item
    placed = {replace(fact, of="") for fact in item.facts if fact.of and fact.about in IN_A_ROOM}
    facts = tuple(fact for fact in item.facts if fact not in placed)  # said again, with its room
    return replace(item, facts=as_the_house_suggests(facts, vocabulary.house))


def _last_facts(items: Sequence[Call | Request]) -> tuple[Fact, ...]:
    return items[-1].facts if items and isinstance(items[-1], Request) else ()


def _is_new(name: Name, vocabulary: Vocabulary) -> bool:
    if name.role in ("who", "actor"):
        return not vocabulary.player(name.words)
    is_place = name.role in ("to", "out", "via", "own", "room")
    return not vocabulary.places(name.words) if is_place else name.role in ("new", "about")


def _with_doubts(span: Span) -> Span:
    """A statement is no surer than its names, and "I stun you, right?" is half a question."""
    if span.label in STATEMENTS and (names := [n for n in span.names if n.role not in FLOORS]):
        least = max(min(name.probability for name in names) / SURE_ROLE, LEAST_PART)
        return replace(span, probability=min(span.probability, least))
    is_play = span.label in (*PLAYS, "discard") and not span.stance
    is_queried = is_play and "?" in (*span.words[-1:], *span.after)
    return replace(span, probability=min(span.probability, QUERIED)) if is_queried else span


def _is_no_play(span: Span, vocabulary: Vocabulary) -> bool:
    """Fixed rules, whatever the tagger makes of the words."""
    if span.label not in NEGATABLE or span.stance == "can":
        return False
    parts = vocabulary.find(span.words)
    lead = " ".join((*span.before, *span.words[:2]))
    is_ruled_out = any(words in lead for words in load("words")["denials"]["ruling_out"])
    is_aimed = any(part.kind in (Kind.YOU, Kind.PLAYER) for part in parts)
    at_oneself = "myself" in span.words and PLAYS[span.label].verb in ATTACK_VERBS and not is_aimed
    following = (*span.words, *span.after)[len(parts[0].words) :]
    is_remark = bool(_cards(parts[:1])) and following[:1] == ("is",)  # about the card
    return is_ruled_out or at_oneself or is_remark or _is_negated(span, parts) or _is_retold(parts)


def _is_retold(parts: list[Part]) -> bool:
    """As in "Alice stunned Bob", which may be the referee's own words."""
    told = (a.kind is Kind.PLAYER and b.form is Form.PAST for a, b in pairwise(parts))
    return any(told) and not any(part.kind is Kind.SUBJECT for part in parts)


def _is_negated(span: Span, parts: list[Part]) -> bool:
    """As in "I do not stun you"."""
    denials, before = load("words")["denials"], span.before
    for part in parts:
        # An end of turn is often put as a negation: "I won't play any more".
        is_end = part.words[0] in denials["turn_verbs"]
        if is_end if span.label == "end_turn" else part.kind in VERBS - {Kind.TENTATIVE}:
            near = before[-2:]
            return set(near).isdisjoint(BREAKS) and not set(near).isdisjoint(denials["negations"])
        before += part.words
    return False


def _joined(spans: Iterable[Span]) -> list[Span]:
    """A flourish may cut a play in two: "Power Stun, ka-blam, with the lamp"."""
    joined: list[Span] = []
    for span in spans:
        if joined and _is_more_of(last := joined[-1], span):
            surer = max(last, span, key=lambda one: (one.label not in UNNAMED, one.probability))
            joined[-1] = replace(
                surer, words=last.words + span.words, names=last.names + span.names
            )
        else:
            joined.append(span)
    return joined


def _is_more_of(first: Span, second: Span) -> bool:
    is_doubtful = first.label in ("push", "stun") and first.probability < LIKELY
    is_vague = first.label in UNNAMED or is_doubtful
    is_named_late = is_vague and second.label in ("power_attack", "power_stun")
    is_same = first.label == second.label and not (first.label in STATEMENTS and second.names)
    if first.stance != second.stance or not (is_named_late or is_same):
        return False
    if first.label in STATEMENTS:  # a nameless echo of "give Ann a life" is not about everyone
        return first.label in ("extra_life", "extra_card", "fewer_cards", "lives")
    differs = any(
        a.role == b.role and a.words != b.words for a in first.names for b in second.names
    )
    return not (differs or _is_next(second)) and set(load("things")["again"]).isdisjoint(
        second.words
    )


def _is_next(span: Span) -> bool:
    """A further move, even if it does not say where to."""
    return span.label == "move" and "then" in (*span.before[-1:], *span.words[:2])


def _item(span: Span, earlier: Sequence[Span], vocabulary: Vocabulary) -> Call | Request | None:
    if span.label in PLAYS:
        call = replace(_call(span, vocabulary), letters=span.letters)
        if span.label == "grip":
            call = replace(call, object=_weapon_in([*earlier[-1:], span], vocabulary))
        if span.stance == "can":
            return Request("can", call=call, letters=span.letters)
        return None if span.stance else call
    request = _request(span, earlier, vocabulary)
    return request and replace(request, letters=span.letters)


def _weapon_in(spans: Sequence[Span], vocabulary: Vocabulary) -> str | None:
    things = (p.value for s in spans for p in vocabulary.find(s.words) if p.kind is Kind.OBJECT)
    weapons = (t for t in things if vocabulary.kinds.get(tuple(t.split())) == Action.WEAPON_GRIP)
    return next(weapons, None)


def _request(span: Span, earlier: Sequence[Span], vocabulary: Vocabulary) -> Request | None:
    label, place, count = span.label, span.first("to", "out", "room"), span.first("count")
    player = _player(span.first("who"), vocabulary)
    request = Request(
        label,
        None if player == GUARDIAN else player,
        vocabulary.places(place.words) if place else (),
        number=count_in(span.words[-1:] if label == "pick" else count.words if count else ()),
    )
    if label in STATEMENTS:
        facts = facts_of(span, earlier, vocabulary) if span.stance != "can" else ()
        return stating(*facts) if facts else None
    if " " in label:
        rule, way = label.split()
        return stating(Fact(About.HOUSE_RULE, rule, holds=way == "on"))
    if span.stance == "not":
        return None
    match label:
        case "discard" if span.stance:
            return Request("rule_cards")
        case "discard":
            return _discard(span, vocabulary) if vocabulary.dealt else None
        case "own_word" | "learn_word":
            word, meant = (
                " ".join(n.words) if (n := span.first(r)) else "" for r in ("word", "meant")
            )
            return Request(label, word=word, meant=meant)
        case "answer":
            return (
                Request(label, call=_with_names(Call(), span, vocabulary)) if span.names else None
            )
        case "way" if not request.places:
            return Request("way_out")
        case "card_help" | "where_object" | "undo" | "hand":
            named = span.first("card", "with", "thing")
            words = named.words if named else () if label in ("undo", "hand") else span.words
            card = _card_in(vocabulary.find(words))
            return replace(request, card=card) if card or label in ("undo", "hand") else None
    return request


def _discard(span: Span, vocabulary: Vocabulary) -> Request:
    known = card_names(vocabulary.house.cards)
    if keeps := span.named("keep"):
        kept = (card for name in keeps for card in cards_named_in(name.words, known))
        return Request("discard", cards=(ALL_CARDS,), keeps=tuple(kept) or (keeps[0].written,))
    named = (card for name in span.named("card") for card in cards_named_in(name.words, known))
    cards = cards_named_in(span.words, known) or tuple(named)
    is_all = not cards and not set(load("things")["discards"]["all"]).isdisjoint(span.words)
    return Request("discard", cards=(ALL_CARDS,) if is_all else cards)


def _player(name: Name | None, vocabulary: Vocabulary) -> str | None:
    if not name:
        return None
    is_guardian = any(part.kind is Kind.GUARDIAN for part in vocabulary.find(name.words))
    return vocabulary.player(name.words) or (GUARDIAN if is_guardian else None)


def _with_names(call: Call, span: Span, vocabulary: Vocabulary) -> Call:
    """With every name of the span in its part."""
    unknown: list[Unknown] = []

    def places(part: Literal["places", "via", "move"], *roles: str) -> tuple[Place, ...]:
        if not (names := span.named(*roles)):
            return ()
        name = next((one for one in reversed(names) if vocabulary.places(one.words)), names[-1])
        # "Downstairs to the bathroom" says more than its last word.
        longer = (
            p for p in vocabulary.find(span.words) if p.words[-len(name.words) :] == name.words
        )
        whole = next((p.places for p in longer if p.places and p.words != name.words), ())
        found = whole or vocabulary.places(name.words)
        if not found and name.words not in (("upstairs",), ("downstairs",)):
            unknown.append(Unknown(as_room_name(name.written), part, name.role == "out"))
        return found

    thing = span.first("with")
    return replace(
        call,
        target=_player(span.first("who"), vocabulary),
        object=vocabulary.thing(thing.words) if thing else None,
        places=places("places", "to", "out"),
        via=places("via", "via"),
        move=places("move", "own"),
        elsewhere=tuple(unknown),
    )


def _call(span: Span, vocabulary: Vocabulary) -> Call:
    parts, actor = vocabulary.find(span.words), _player(span.first("actor"), vocabulary)
    kinds, named = {part.kind for part in parts}, _with_names(Call(), span, vocabulary)
    call = replace(
        PLAYS[span.label],
        acted=True,
        actor=actor,
        claimed=bool(actor) and "i" in span.words,
        again=Kind.AGAIN in kinds or _is_next(span),
        card=next((part.value for part in parts if part.kind is Kind.CARD), None),
    )
    if call.verb is Verb.BLOCK:
        verbs = (TITLES[p.value].verb if p.kind is Kind.TITLE else p.value for p in _cards(parts))
        return replace(
            call, blocks=next((Verb(v) for v in verbs if v in FORCES | {Verb.STUN}), None)
        )
    if call.verb is Verb.END_TURN:
        return replace(call, target=named.target)
    if call.verb is Verb.MOVE:
        ways = load("words")["directions"]
        forward = next((way == "forward" for way in ways if set(ways[way]) & set(span.words)), None)
        places = named.places or named.move
        elsewhere = tuple(replace(u, part="places") for u in named.elsewhere if u.part != "via")[:1]
        target = None if places or elsewhere else named.target
        call = replace(call, places=places, elsewhere=elsewhere, target=target, forward=forward)
        if not (places or elsewhere) and {"after", "follow"} & set(span.words):
            call = replace(call, verb=Verb.FOLLOW)
        # In a whole house, "I'm off to the shop" is news, and needs no refusal.
        is_errand = elsewhere and vocabulary.house.complete and Kind.ELSEWHERE not in kinds
        return replace(call, tentative=bool(is_errand))
    return _attack(call, named, parts, vocabulary) if call.verb in ATTACK_VERBS else call


def _attack(call: Call, named: Call, parts: list[Part], vocabulary: Vocabulary) -> Call:
    """With those of the names that this kind of attack can have."""
    forces = call.verb not in (Verb.STUN, Verb.KNOCK_DOWN)
    has = {"places": forces, "via": bool(call.power) and forces, "move": bool(call.combination)}
    if call.verb is Verb.STUN and call.combination is Combination.ATTACK_AND_MOVE:
        elsewhere = tuple(replace(one, part="move") for one in named.elsewhere[-1:])
        named = replace(named, move=named.move or named.places, elsewhere=elsewhere)
    outside = vocabulary.house.exits if any(part.kind is Kind.OUTSIDE for part in parts) else ()
    call = replace(
        call,
        target=named.target,
        places=(named.places or (() if named.elsewhere else outside)) if forces else (),
        via=named.via if has["via"] else (),
        move=named.move if has["move"] else (),
        elsewhere=tuple(one for one in named.elsewhere if has[one.part]),
    )
    # "If there is a table, desk or counter" leaves it to the room.
    things = [part for part in parts if part.kind is Kind.OBJECT]
    is_choice = len(things) > 1 and any("or" in part.words for part in parts)
    is_mighty = vocabulary.kinds.get(tuple((named.object or "").split())) == Action.POWER_ATTACK
    if not is_choice and (call.power or call.verb is Verb.KNOCK_DOWN or is_mighty):
        call = replace(call, object=named.object)
    is_push = not call.power and any(part.value == Verb.PUSH for part in _cards(parts))
    return replace(call, verb=Verb.PUSH) if is_push and call.verb is Verb.SEND else call


def _cards(parts: list[Part]) -> list[Part]:
    return [part for part in parts if part.kind in (Kind.TITLE, Kind.CARD_VERB)]


def _card_in(parts: list[Part]) -> str | None:
    """The card that a question is about: "what does my Chair card do?"."""
    for kinds in ((Kind.TITLE,), (Kind.OBJECT, Kind.GUARDIAN), (Kind.CARD_VERB,)):
        if part := next((part for part in parts if part.kind in kinds), None):
            return part.value or part.kind.value
    return Action.WEAPON_GRIP if any("weapon" in part.words for part in parts) else None


def _takes_back(first: Call | Request, second: Call | Request) -> bool:
    """Of "Block" and "no block" in one breath, or a yes and a no, the last stands."""
    verbs = {item.verb for item in (first, second) if isinstance(item, Call)}
    return verbs == {Verb.BLOCK, Verb.NO_BLOCK} or {first, second} == {YES, NO}


def _says_it_again(first: Call | Request, second: Call | Request) -> bool:
    """As in "I'm done, over to you" and "Blocked! I block that"."""
    if isinstance(first, Call) and isinstance(second, Call):
        return (
            first.verb is second.verb
            and not second.again
            and second in (first, replace(first, places=(), target=None, object=None))
        )
    return first == second
