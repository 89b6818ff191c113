"""Finding the plays, questions and commands inside free talk, by the wording model.

The model says which stretches of words are what. The names in them come from the house's
vocabulary, and all other words are flourish.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voice_ref.game.plays import GUARDIAN, Action, Combination
from voice_ref.language import english
from voice_ref.language.card_names import card_names
from voice_ref.language.clause_parser import TITLES
from voice_ref.language.clauses import VERBS
from voice_ref.language.discards import cards_named_in
from voice_ref.language.meaning import ATTACK_VERBS, FORCES, Call, Meaning, Request, Verb
from voice_ref.language.phrases import BREAKS, Words, load, without_breaks
from voice_ref.language.vocabulary import POWER_OBJECT, Kind, Part, Token, Vocabulary
from voice_ref.language.wording_model import ROLES, Labelling, wording_model

FAINTEST = 0.15  # the least chance that a word is part of something, for that to be a guess
QUERIED = 0.6  # at most, for a play that ends in a question mark
TAG = 4  # tokens within which that mark counts: "I stun you, right?"
LEAST_ROLE = 0.25
LEAST_PART = 0.45  # a less likely part of a breath is left out
LEAST_MISSED = 0.3  # and is mentioned if it is likelier than this
SPEAKER = ("i", "i'm", "i'll")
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
NEGATABLE = PLAYS.keys() - {"block", "no_block"}  # "you can't touch me" is a Block


@dataclass(frozen=True)
class Span:
    label: str
    tokens: Sequence[Token]
    roles: Mapping[str, Token]
    asks: bool = False
    probability: float = 1.0

    @property
    def words(self) -> Words:
        return tuple(word for token in self.tokens for word in token.words)


def read_freely(words: Words, vocabulary: Vocabulary) -> Meaning:
    model = wording_model()
    if not (tokens := vocabulary.masked(words, model.words)):
        return Meaning()
    labelling = model.label([token.text for token in tokens], [token.kind for token in tokens])
    return meaning_of(_joined(_spans(tokens, labelling, model.labels)), vocabulary)


def meaning_of(spans: Sequence[Span], vocabulary: Vocabulary) -> Meaning:
    best = max((span.probability for span in spans), default=0.0)
    kept = [span for span in spans if span.probability >= min(best, LEAST_PART)]
    missed = (s for s in spans if s not in kept and s.probability > LEAST_MISSED)
    items: list[Call | Request] = []
    for span in kept:
        item = _item(span, vocabulary)
        if item and items and _takes_back(items[-1], item):
            items[-1] = item
        elif item and not (items and _says_it_again(items[-1], item)):
            items.append(item)
    if any(isinstance(item, Call) for item in items):  # a "yes!" or "no!" beside a play is a cry
        items = [item for item in items if item not in (Request("yes"), Request("no"))]
    return Meaning(
        tuple(items),
        letters=sum(item.letters for item in items),
        probability=min((span.probability for span in kept), default=0.0),
        is_plain=False,
        left_out=next((" ".join(without_breaks(s.words)) for s in missed if s.label in PLAYS), ""),
    )


def _spans(tokens: list[Token], labelling: Labelling, labels: list[str]) -> Iterator[Span]:
    chances = labelling.labels
    active = 1 - chances[:, 0]
    requests = [bool(label) and label not in PLAYS for label in labels]
    runs: list[list[int]] = []
    for at in np.flatnonzero(active > max(FAINTEST, min(0.5, 0.6 * active.max()))).tolist():
        label = int(chances[at, 1:].argmax())
        same = bool(runs) and label == chances[runs[-1], 1:].sum(axis=0).argmax()
        adjacent = bool(runs) and runs[-1][-1] == at - 1
        if (same or adjacent) and labelling.begins[at] < (0.5 if same else 0.15):
            runs[-1].append(at)
        else:
            runs.append([at])
    for run in runs:
        label = 1 + int(chances[run, 1:].sum(axis=0).argmax())
        if labels[label] in NEGATABLE and _is_negated(tokens, run, labels[label]):
            continue
        # Writers disagree on where a span ends, so its surest half speaks for it.
        support = chances[run, label]
        if labels[label] not in PLAYS:  # it is no less a question for being like another one
            support = (support + chances[run][:, requests].sum(axis=1)) / 2
        probability = float(np.sort(support)[len(run) // 2 :].mean())
        roles = {}
        for column, role in enumerate(ROLES[1:], 1):
            named = [at for at in run if tokens[at].fits(role)]
            if named and (fits := labelling.roles[named, column]).max() > LEAST_ROLE:
                roles[role] = tokens[named[fits.argmax()]]
        asks = bool(labelling.asks[run].mean() > 0.5)
        is_queried = "?" in (token.text for token in tokens[run[-1] : run[-1] + TAG])
        if is_queried and not asks and labels[label] in (*PLAYS, "discard"):
            probability = min(probability, QUERIED)
        yield Span(labels[label], tokens[run[0] : run[-1] + 1], roles, asks, probability)


def _is_negated(tokens: list[Token], run: list[int], label: str) -> bool:
    """A hard rule, whatever the model makes of it: "I do not stun you"."""
    denials = load("words")["denials"]
    if label == "end_turn":  # it is often put as a negation: "I won't play any more"
        verbs = (at for at in run if tokens[at].text in denials["turn_verbs"])
    else:
        verbs = (at for at in run if tokens[at].is_of(VERBS))
    before = [token.text for token in tokens[: next(verbs, 0)][-2:]]
    return not set(before) & set(BREAKS) and any(word in denials["negations"] for word in before)


def _joined(spans: Iterable[Span]) -> list[Span]:
    """A flourish may cut a play in two: "Power Stun, ka-blam, with the lamp"."""
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if joined else None
        if last and _is_more_of(last, span):
            joined[-1] = replace(
                max(last, span, key=lambda one: one.probability),
                tokens=[*last.tokens, *span.tokens],
                roles={**last.roles, **span.roles},
            )
        else:
            joined.append(span)
    return joined


def _is_more_of(first: Span, second: Span) -> bool:
    shared = first.roles.keys() & second.roles.keys()
    differs = any(first.roles[role].words != second.roles[role].words for role in shared)
    again = any(token.is_of([Kind.AGAIN]) for token in second.tokens)
    return first.label == second.label and first.asks == second.asks and not (differs or again)


def _item(span: Span, vocabulary: Vocabulary) -> Call | Request | None:
    parts, letters = vocabulary.find(span.words), len("".join(without_breaks(span.words)))
    if span.label in PLAYS:
        call = replace(_call(span, parts, vocabulary), letters=letters)
        return Request("can", call=call, letters=letters) if span.asks else call
    if span.label == "discard":
        if span.asks:
            return Request("rule_cards", letters=letters)
        cards = cards_named_in(span.words, card_names(vocabulary.house.cards))
        return Request("discard", cards=cards, letters=letters) if vocabulary.dealt else None
    nobody = Token("", ())
    who, place = span.roles.get("who", nobody), span.roles.get("to", nobody)
    card = span.roles.get("with", nobody).object or _card_in(parts)
    if span.label == "way" and not place.places:
        return Request("way_out", letters=letters)
    needs = {"card_help": card, "where_object": card, "is_in": place.places}.get(span.label, True)
    player = None if who.player == GUARDIAN else who.player
    return Request(span.label, player, place.places, card, letters=letters) if needs else None


def _call(span: Span, parts: list[Part], vocabulary: Vocabulary) -> Call:
    call, kinds, nobody = PLAYS[span.label], {part.kind for part in parts}, Token("", ())
    to, via, own, thing, who, actor = (span.roles.get(role, nobody) for role in ROLES[1:-1])
    call = replace(call, acted=True, actor=actor.player, again=Kind.AGAIN in kinds)
    call = replace(call, claimed=bool(actor.player) and any(w in SPEAKER for w in span.words))
    call = replace(call, card=next((p.value for p in parts if p.kind is Kind.CARD), None))
    if call.verb is Verb.BLOCK:
        named = (TITLES[p.value].verb if p.kind is Kind.TITLE else p.value for p in _cards(parts))
        return replace(
            call, blocks=next((Verb(v) for v in named if v in FORCES | {Verb.STUN}), None)
        )
    if call.verb is Verb.END_TURN:
        return replace(call, target=who.player)
    if call.verb is Verb.MOVE:
        ways = load("words")["directions"]
        found = (way == "forward" for way in ways if set(ways[way]) & set(span.words))
        place = to if to is not nobody else own
        target = None if place.places else who.player
        return replace(
            call,
            places=place.places,
            elsewhere=place.elsewhere,
            target=target,
            forward=next(found, None),
        )
    if call.verb not in ATTACK_VERBS:
        return call
    call = replace(call, target=who.player, move=own.places if call.combination else ())
    # "If there is a table, desk or counter" leaves it to the room.
    is_choice = english.OR in span.words and sum(bool(token.object) for token in span.tokens) > 1
    if not is_choice and (call.power or call.verb is Verb.KNOCK_DOWN or thing.text == POWER_OBJECT):
        call = replace(call, object=thing.object)
    if call.verb is Verb.STUN and call.combination is Combination.ATTACK_AND_MOVE:
        return replace(call, move=call.move or to.places)
    if call.verb in (Verb.STUN, Verb.KNOCK_DOWN):
        return call
    if not call.power and any(part.value == Verb.PUSH for part in _cards(parts)):
        call = replace(call, verb=Verb.PUSH if call.verb is Verb.SEND else call.verb)
    outside = vocabulary.house.exits if Kind.OUTSIDE in kinds else ()
    via_places = via.places if call.power else ()
    return replace(call, places=to.places or outside, elsewhere=to.elsewhere, via=via_places)


def _cards(parts: list[Part]) -> list[Part]:
    return [part for part in parts if part.kind in (Kind.TITLE, Kind.CARD_VERB)]


def _card_in(parts: list[Part]) -> str | None:
    """The card that a question is about: "what does my Chair card do?"."""
    for kinds in ((Kind.TITLE,), (Kind.OBJECT, Kind.GUARDIAN), (Kind.CARD_VERB,)):
        if part := next((part for part in parts if part.kind in kinds), None):
            return part.value or part.kind.value
    return Action.WEAPON_GRIP if any(english.WEAPON in part.words for part in parts) else None


def _takes_back(first: Call | Request, second: Call | Request) -> bool:
    """Of "Block" and "no block" in one breath, the last word stands."""
    verbs = {item.verb for item in (first, second) if isinstance(item, Call)}
    return verbs == {Verb.BLOCK, Verb.NO_BLOCK}


def _says_it_again(first: Call | Request, second: Call | Request) -> bool:
    """As in "I'm done, over to you" and "Blocked! I block that"."""
    if isinstance(first, Call) and isinstance(second, Call):
        return (
            first.verb is second.verb
            and not second.again
            and second in (first, replace(first, places=(), target=None, object=None))
        )
    return first == second
