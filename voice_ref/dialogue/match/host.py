"""What is stated in mid-match about the players and the evening, as corrections of the match."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from voice_ref.dialogue.house.aliases import checked_alias
from voice_ref.dialogue.house.edits import is_of_the_house, known_room
from voice_ref.dialogue.house.names import why_not_named
from voice_ref.dialogue.house.refusals import RefusedError
from voice_ref.dialogue.house.telling import ask_about
from voice_ref.dialogue.match import evening, hands, learning, series
from voice_ref.dialogue.match.corrections import apply_corrections, question_about, speaker
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.messages import Outcome, Verdict, answered, asked, refused
from voice_ref.dialogue.prompts import Confirmed, Intent, Prompt
from voice_ref.game.corrections import Correction, CorrectionKind, correct
from voice_ref.game.evening import Entrant, Series, with_sides
from voice_ref.game.plays import IllegalPlayError, SetupError
from voice_ref.game.state import State
from voice_ref.language.disputes import sides_of
from voice_ref.language.facts import EVERYONE, HERE, About, Fact, amount
from voice_ref.language.meaning import Request, stating
from voice_ref.language.names import as_player_name
from voice_ref.language.narration import fact as told
from voice_ref.language.phrases import name_words
from voice_ref.language.statements import as_text
from voice_ref.language.tagger import Asked
from voice_ref.language.wording import say, sentences, why

FOR_SET_UP = {About.RULES, About.BOT, About.LEVEL, About.FIRST, About.TEAM, About.QUICK}
FOR_SET_UP |= {About.HOUSE, About.KIND, About.HOUSE_NAME, About.LEFT_OUT}
UNASKED = (CorrectionKind.SIDE, CorrectionKind.BEST_OF, CorrectionKind.DISPUTE)  # if plainly said


def take(mode: MatchMode, request: Request) -> Outcome:
    """What changes the house or who plays is asked about first, all in one question."""
    facts, state = request.facts, mode.state
    if any(
        f.about in FOR_SET_UP or (f.about is About.SERIES and f.value != Series.BEST_OF)
        for f in facts
    ):
        return asked(Prompt(ask_about(facts), yes=(Confirmed(request),)))
    if question := next(filter(None, map(_what_it_lacks, facts)), None):
        return asked(question)
    if cards := [fact for fact in facts if fact.about is About.CARDS]:
        return _change_cards(
            mode, cards[0].value or request.player or state.to_act.name, cards[0].holds
        )
    of_house = [fact for fact in facts if is_of_the_house(fact, evening.company(state))]
    if aliases := [fact for fact in facts if fact.about is About.ALIAS and fact not in of_house]:
        return _offer_aliases(mode, aliases)
    try:
        told = [*_new_rooms_in(facts, mode), *of_house]
        lesson = learning.stated(mode.match, told, request.player or state.turn.name)
        state = learning.after(mode.match, lesson) if lesson else state
        changes = list(_tried(mode, state, [f for f in facts if f not in of_house], request.player))
    except RefusedError as refusal:
        return refused(str(refusal))
    if not (lesson or changes):
        return Outcome(Verdict.IGNORED, _so_already(facts, state))
    if not lesson and mode.is_plain and all(change.fact in UNASKED for change in changes):
        return apply_corrections(mode.match, changes)
    questions = [question_about(mode.match, change) for change in changes]
    if changes[2:] or len(changes) > len(facts):  # "two lives each"
        questions = [ask_about([fact for fact in facts if fact not in of_house])]
    yes: tuple[Intent, ...] = (lesson, *changes) if lesson else tuple(changes)
    if lesson and (call := mode.context.refused) and learning.allows(mode.match, lesson, call):
        yes += (call,)
    return asked(Prompt(sentences(ask_about(lesson.facts) if lesson else "", *questions), yes=yes))


def _new_rooms_in(facts: Sequence[Fact], mode: MatchMode) -> list[Fact]:
    """A player may stand in a room that has not been learnt yet."""
    if mode.match.game.house.complete:
        return []
    inside = ("", EVERYONE, *(player.name for player in mode.state.inside))
    starts = (f for f in facts if f.about is About.START and f.holds and f.of in inside)
    return [Fact(About.ROOM, fact.value) for fact in starts if fact.value != HERE]


def _offer_aliases(mode: MatchMode, facts: Sequence[Fact]) -> Outcome:
    company, house = evening.company(mode.state), mode.match.game.house
    try:
        me = mode.typist or speaker(mode.state)
        facts = [checked_alias(replace(f, of=f.of or me), company, house) for f in facts]
    except RefusedError as refusal:
        return refused(str(refusal))
    return asked(Prompt(ask_about(facts), yes=(Request("alias", facts=tuple(facts)),)))


def note_aliases(mode: MatchMode, request: Request) -> Outcome:
    for fact in request.facts:
        mode.preferences.note_alias(fact)
    return answered(say("tell", "okay"), closes=True)


def _what_it_lacks(fact: Fact) -> Prompt | None:
    if fact == Fact(About.DISPUTE):
        return Prompt(say("interview_ask", "dispute"), asks=Asked.DISPUTE)
    is_nameless = fact.about in (About.PLAYER, About.STANDS_IN) and fact.holds and not fact.value
    return Prompt(say("arrange", "who_joins"), asks=Asked.PLAYERS) if is_nameless else None


def _so_already(facts: Sequence[Fact], state: State) -> str:
    first = facts[0]
    if (
        first.about is About.START
        and first.holds
        and state.has(name := first.of or state.to_act.name)
    ):
        return say(
            "fact", "so_already", fact=told(Correction(CorrectionKind.ROOM, name, first.value))
        )
    return say("tell", "had_that")


def _tried(
    mode: MatchMode, state: State, facts: Sequence[Fact], typist: str | None
) -> Iterator[Correction]:
    """Those that change anything, each on the state that the last one left."""
    game = mode.match.game_at(state)
    for fact in facts:
        for change in _corrections(fact, mode, state, typist or speaker(state)):
            try:
                before, state = state, correct(game, state, change)
            except IllegalPlayError as error:
                raise RefusedError(why(error.refusal, game.house)) from error
            if state != before:
                yield change


def _corrections(fact: Fact, mode: MatchMode, state: State, me: str) -> Iterator[Correction]:
    company, house = evening.company(state), mode.match.game_at(state).house
    named = fact.value if fact.about is About.PLAYER else fact.of
    names = [p.name for p in state.inside] if named == EVERYONE else [named or me]
    match fact:
        case Fact(About.SERIES):
            won = max(state.evening_now.wins.values()) if state.evening_now else bool(state.winner)
            if not (count := int(fact.of)) % 2 or count < max(3, 2 * won + 1):
                raise RefusedError(say("refused", "odd_count"))
            yield Correction(CorrectionKind.BEST_OF, me, cards=count)
        case Fact(About.DISPUTE):
            yield Correction(CorrectionKind.DISPUTE, me, words=fact.value if fact.holds else "")
            yield from _sides_in(fact.value if fact.holds else "", state)
        case Fact(About.PLAYER, holds=True):
            name = next((n for n in company if name_words(n) == name_words(fact.value)), None)
            yield Correction(CorrectionKind.JOINS, me, words=name or _new_name(fact.value, mode))
        case Fact(About.START) if names[0] not in (p.name for p in state.inside) or not fact.holds:
            return  # it is about someone else in the house, or says too little
        case Fact(About.START):
            room = state.player(me).room if fact.value == HERE else known_room(house, fact.value)
            yield from (Correction(CorrectionKind.ROOM, name, room) for name in names)
        case _ if names[0] not in company:
            raise RefusedError(say("refused", "not_in_match", player=names[0]))
        case Fact(About.PLAYER):
            yield Correction(CorrectionKind.LEAVES, names[0])
        case Fact(About.SIDE):
            yield Correction(CorrectionKind.SIDE, names[0], words=fact.value)
        case Fact(About.STANDS_IN | About.RENAMED):
            if fact.about is About.STANDS_IN and any(
                p.bot for p in state.players if p.name == names[0]
            ):
                raise RefusedError(say("refused", "is_bot", player=names[0]))
            yield Correction(
                CorrectionKind(fact.about), names[0], words=_new_name(fact.value, mode)
            )
        case Fact(About.HAND):
            for name in names:
                size = amount(fact, evening.seat_of(state, name).hand)
                yield Correction(CorrectionKind.HAND, name, cards=size)
        case Fact(About.LIVES):
            for name in company if named == EVERYONE else names:
                lives = amount(fact, evening.seat_of(state, name).lives)
                yield Correction(CorrectionKind.LIVES, name, cards=lives or 2)


def _sides_in(dispute: str, state: State) -> Iterator[Correction]:
    if state.evening and state.evening.rotates:
        return
    entrants = [
        Entrant(p.name, team=p.team, side="" if state.dispute else p.side) for p in state.players
    ]
    for one in (one for one in with_sides(entrants, sides_of(dispute)) if one.side):
        yield Correction(CorrectionKind.SIDE, one.name, words=one.side)


def _new_name(written: str, mode: MatchMode) -> str:
    name = as_player_name(as_text(written))
    if reason := why_not_named(name, mode.match.game.house, evening.company(mode.state)):
        raise RefusedError(reason)
    return name


def _change_cards(mode: MatchMode, name: str, dealt: bool) -> Outcome:
    if not mode.state.has(name):
        return refused(say("refused", "not_in_match", player=name))
    player, kind = mode.state.player(name), "dealt" if dealt else "paper"
    if not (mode.is_plain or player.bot or bool(player.pockets) == dealt):
        fact = Fact(About.CARDS, name, holds=dealt)
        return asked(Prompt(ask_about([fact]), yes=(stating(fact),)))
    mode.choose_cards(name, dealt=dealt)
    if player.bot or bool(player.pockets) == dealt:
        return answered(hands.hand(player, mode.match.secret))
    if not mode.match.can_undo:
        with suppress(SetupError):
            series.change_cards_now(mode, name, dealt=dealt)
            is_open = hands.open_hands(mode.aloud, mode.match.secret)
            return Outcome(
                Verdict.APPLIED, sentences(say("hand", f"{kind}_now", player=name), is_open)
            )
    return answered(say("hand", f"{kind}_next", player=name))
