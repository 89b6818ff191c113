"""A play that names what the house lacks, while the house is still being learnt.

The rules say why such a play is refused, and each of those reasons has a fact that would cure it.
Facts are supposed until the play is legal, or is refused for a reason that no fact cures. So a
play teaches only what it needs, and every other rule holds as usual.
"""

from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any

from voice_ref.dialogue.house import edits
from voice_ref.dialogue.house.refusals import RefusedError
from voice_ref.dialogue.house.telling import ask_about
from voice_ref.dialogue.match import resolve
from voice_ref.dialogue.match.resolve import Refused, Ruling, call_for
from voice_ref.dialogue.prompts import Prompt
from voice_ref.game.game import Game
from voice_ref.game.house import DOWNSTAIRS, UPSTAIRS, Exit, House, Place
from voice_ref.game.plays import Action, Play, Reason
from voice_ref.game.state import State
from voice_ref.language import english
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import ATTACK_VERBS, FORCES, Call, Unknown, Verb
from voice_ref.language.phrases import load
from voice_ref.language.vocabulary import is_staircase
from voice_ref.language.wording import a, listed, say, the

MOST_CURES = 4
SOMEWHERE = Unknown("somewhere else")


@dataclass(frozen=True, kw_only=True)
class TeachingPlay(Play):
    """A play that is legal once the house has these facts."""

    facts: tuple[Fact, ...]
    game: Game  # in the house that has them

    @property
    def plain(self) -> Play:
        return Play(**{name: getattr(self, name) for name in asdict(Play(self.action))})


def rule(game: Game, state: State, call: Call, secret: Collection[str] = ()) -> Ruling:
    ruling = resolve.rule(game, state, call, secret)
    if not isinstance(ruling, Refused) or (game.house.complete and not call.vouched):
        return ruling
    return _discover(game, state, call, secret) or ruling


def on_objection(game: Game, state: State, call: Call, secret: Collection[str]) -> Prompt | None:
    """The offer to add what a refused play lacked, and to make it."""
    ruling = _discover(game, state, replace(call, vouched=False), secret, is_objection=True)
    if isinstance(ruling, Prompt) and ruling.call:
        return replace(ruling, call=replace(ruling.call, vouched=True))
    return ruling if isinstance(ruling, Prompt) else None


def made(game: Game, state: State, play: Play, asked: Collection[str] = ()) -> tuple[Game, State]:
    """What a play leads to, in the house as it then is."""
    if isinstance(play, TeachingPlay):
        game, state, play = play.game, replace(state, house=play.game.house), play.plain
    return game, game.after(state, play, asked)


@dataclass(frozen=True)
class _Trial:
    """A call in a house with some supposed facts."""

    game: Game
    call: Call
    facts: tuple[Fact, ...] = ()

    def supposing(self, *facts: Fact) -> "_Trial":
        house, news = self.game.house, []
        for fact in facts:
            before, house = house, edits.edited(house, fact)
            news += [fact] if house != before else []
        edits.check(house)
        return _Trial(type(self.game)(house), self.call, (*self.facts, *news)) if news else self


def _discover(
    game: Game, state: State, call: Call, secret: Collection[str], *, is_objection: bool = False
) -> Ruling | None:
    """None if no fact about the house would change the refusal."""
    if game.on_a_line or state.is_over or state.waiting or (call.tentative and not call.unsure):
        return None
    tried = list(_for_each_target(game, state, call, secret, moves_exits=is_objection))
    if not (legal := [(t, ruling) for t, ruling in tried if not isinstance(ruling, Refused)]):
        if question := _what_it_lacks(game, state, call):
            return question
        told = (ruling.why for t, ruling in tried if t.facts and isinstance(ruling, Refused))
        return next(map(Refused, told), None)
    fewest = min(len(trial.facts) for trial, _ in legal)
    (trial, ruling), *rivals = (pair for pair in legal if len(pair[0].facts) == fewest)
    if rivals:
        names = [one.call.target or "" for one, _ in [(trial, ruling), *rivals]]
        return Prompt(say("ask", "target", choices=listed(names, "or")), call)
    if isinstance(ruling, Prompt):
        return _about_the_call(ruling, call)
    assert isinstance(ruling, Play)
    if not (ruling.object or ruling.action is Action.WEAPON_GRIP or game.house.complete):
        needed = (fact for fact in trial.facts if fact.about is not About.OBJECT)
        trial = _Trial(game, trial.call).supposing(*needed)
    if not trial.facts:
        return resolve.did_you_say(ruling, game.house, (ruling,)) if call.unsure else ruling
    is_named = all(fact.about is About.OBJECT and call.object for fact in trial.facts)
    if call.vouched or (is_named and not (call.unsure or is_objection)):
        return TeachingPlay(**vars(ruling), facts=trial.facts, game=trial.game)
    return _question(trial, ruling, state, replace(call, unsure=False), is_plain=not is_objection)


def _for_each_target(
    game: Game, state: State, call: Call, secret: Collection[str], *, moves_exits: bool = False
) -> Iterator[tuple[_Trial, Ruling]]:
    is_open = call.verb in ATTACK_VERBS and not call.target
    for target in [p.name for p in state.opponents] if is_open else [call.target]:
        if target and not state.has(target):
            continue
        aimed = replace(call, target=target, unsure=False)
        try:
            yield _cured(_with_its_places(game, state, aimed, moves_exits), state, secret)
        except RefusedError:  # no house could have such a room
            continue


def _with_its_places(game: Game, state: State, call: Call, moves_exits: bool) -> _Trial:
    """With each new room and Exit, but not yet the doors that lead there."""
    is_forced = call.verb in ATTACK_VERBS and call.target
    start = state.player(call.target or "").room if is_forced else state.turn.room
    lacking = (one for one in call.elsewhere if not getattr(call, one.part))
    # Stairs on the way are a door, unless they are known as a room.
    unknown = [
        replace(one, name=english.owned_by(one.name, state.turn.name, call.target))
        for one in lacking
        if not (one.part == "via" and is_staircase(one.name))
    ]
    rooms = [one for one in unknown if not one.is_exit]
    floor = str(game.house.room[start].floor)
    trial = _Trial(game, call).supposing(*(Fact(About.ROOM, one.name, floor) for one in rooms))
    parts: dict[str, Any] = {one.part: (one.name,) for one in rooms}
    call = replace(call, elsewhere=(), **parts)
    names = {one.name for one in unknown if one.is_exit}
    names |= {place.name for place in call.places if isinstance(place, Exit)}
    last = next((room for room in call.via if isinstance(room, str)), start)
    # A home may have many windows, but its front door is where it is known to be.
    is_fixed = call.places and not (
        names.isdisjoint(load("things")["one_of_a_kind"]) or moves_exits
    )
    if len(names) == 1 and not (is_fixed or _reaches_an_exit(game.house, last, call)):
        trial = trial.supposing(Fact(About.EXIT, name := names.pop(), last))
        call = replace(call, places=(Exit(name, last),))
    return replace(trial, call=call)


def _reaches_an_exit(house: House, start: str, call: Call) -> bool:
    near = [start, *(house.adjacent.get(start, ()) if call.power and not call.via else ())]
    return any(isinstance(place, Exit) and place.room in near for place in call.places)


def _cured(trial: _Trial, state: State, secret: Collection[str]) -> tuple[_Trial, Ruling]:
    for _ in range(MOST_CURES):
        ruling = resolve.rule(trial.game, state, trial.call, secret)
        cured = trial.supposing(*_cures(ruling, state)) if isinstance(ruling, Refused) else trial
        if cured is trial:
            return trial, ruling
        trial = cured
    return trial, resolve.rule(trial.game, state, trial.call, secret)


def _cures(refused: Refused, state: State) -> list[Fact]:
    refusal, play, here = refused.refusal, refused.play, state.turn.room
    if not (refusal and play and (room := refusal.room)):
        return []
    match refusal.reason, refusal.place:
        case Reason.NO_SUCH_OBJECT, _:
            return [Fact(About.OBJECT, refusal.object or "", room)]
        case Reason.OUT_OF_REACH, _:
            return [Fact(About.DOOR, room, here)]
        case Reason.NOT_ADJACENT, str(place) if place != room:
            return [Fact(About.DOOR, place, room)]
        case Reason.TOO_FAR | Reason.WRONG_WAY, _ if play.place and play.target:
            way = [state.player(play.target).room, play.via, _room_of(play.place)]
            rooms = list(dict.fromkeys(filter(None, way)))
            return [Fact(About.DOOR, b, a) for a, b in pairwise(rooms)]
    return []


def _room_of(place: Place) -> str:
    return place.room if isinstance(place, Exit) else place


def _what_it_lacks(game: Game, state: State, call: Call) -> Prompt | None:
    """The question for a part that was left out, and that only the players can see."""
    as_paper = state.seen_by(None)  # so that it tells of no hand
    named = tuple(place for place in call.places if place not in (UPSTAIRS, DOWNSTAIRS))
    lacks_place = call.verb in (Verb.MOVE, *FORCES) and not (named or call.elsewhere)
    fuller = replace(call, places=(), elsewhere=(SOMEWHERE,)) if lacks_place else call
    things = [] if call.object else _likely_objects(game, call)
    for one in [replace(fuller, object=t) for t in things] or ([fuller] if lacks_place else []):
        rulings = (ruling for _, ruling in _for_each_target(game, as_paper, one, ()))
        if not all(isinstance(ruling, Refused) for ruling in rulings):
            return Prompt(
                say("ask", "what_with" if things else "place"), replace(call, places=named)
            )
    return None


def _likely_objects(game: Game, call: Call) -> list[str]:
    """One of each reach is enough to show that some object would do."""
    if call.verb is Verb.WEAPON_GRIP:
        return [*game.fitting_objects(Action.WEAPON_GRIP)[:1]]
    things = game.fitting_objects(Action.POWER_ATTACK) if call.power else ()
    return list({game.reach_with(thing): thing for thing in things}.values())


def _about_the_call(prompt: Prompt, call: Call) -> Prompt:
    """Its answer must complete the call as it was said, since nothing has been learnt yet."""
    fuller = prompt.call and replace(call, power=prompt.call.power)
    yes = tuple(call_for(one) if isinstance(one, Play) else one for one in prompt.yes)
    return replace(prompt, call=fuller, yes=yes)


def _question(trial: _Trial, play: Play, state: State, call: Call, *, is_plain: bool) -> Prompt:
    yes = (replace(call, vouched=True, target=play.target),)
    objects = [fact for fact in trial.facts if fact.about is About.OBJECT and not call.object]
    ways = [fact for fact in trial.facts if fact.about in (About.DOOR, About.EXIT)]
    leads_there = [one for one in ways if play.place and one.value in _names_of(play.place)]
    if is_plain and play.action is Action.POWER_ATTACK and leads_there and not trial.call.via:
        last = leads_there[-1]
        key = "route_out" if last.about is About.EXIT else "route"
        text = say("learn", key, place=the(last.value), room=the(last.of))
        return Prompt(text, replace(call, target=play.target), yes, asks_route=True)
    if not is_plain or len(asked := ways + objects) != 1:
        told = (fact for fact in trial.facts if fact.about is not About.ROOM)
        return Prompt(ask_about(list(told)), yes=yes)
    fact = asked[0]
    key = "door_here" if fact.about is About.DOOR and fact.of == state.turn.room else fact.about
    key = "known_here" if key == "door_here" and len(trial.facts) == 1 else key
    place = a(fact.value) if fact.about is About.OBJECT else the(fact.value)
    return Prompt(say("learn", key, place=place, room=the(fact.of)), yes=yes)


def _names_of(place: Place) -> tuple[str, ...]:
    return (place.name, place.room) if isinstance(place, Exit) else (place,)


def by_way_of(call: Call, answer: Call, state: State) -> Call:
    """The Power Attack, with the room that answers "Next door, or through which room?"."""
    start = state.player(call.target or "").room
    rooms = [place for place in answer.via or answer.places if isinstance(place, str)]
    if unknown := [replace(one, part="via", is_exit=False) for one in answer.elsewhere][:1]:
        return replace(call, elsewhere=(*call.elsewhere, *unknown))
    is_direct = start in rooms or not set(call.places).isdisjoint(rooms)
    return replace(call, via=() if is_direct else tuple(rooms), vouched=True)


def news_in(play: Play) -> str:
    """An object is learnt with no question, so it is told."""
    facts = play.facts if isinstance(play, TeachingPlay) else ()
    things = (fact for fact in facts if fact.about is About.OBJECT)
    return next((say("learn", "noted", place=a(f.value), room=the(f.of)) for f in things), "")
