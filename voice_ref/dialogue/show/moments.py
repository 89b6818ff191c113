"""What is remarkable about one step of a match. Only what everyone can see is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto

from voice_ref.game.history import MatchHistory
from voice_ref.game.house import Exit
from voice_ref.game.plays import ATTACKS, FORCING, GUARDIAN, POWER, STUNS, Action, Play
from voice_ref.game.state import Player, State
from voice_ref.language.narration import names_of
from voice_ref.language.wording import the

QUICK_WIN = 3  # turns
LONG_FIGHT = 20


class Size(IntEnum):
    SMALL = auto()
    POWER = auto()
    BIG = auto()
    FINISH = auto()


@dataclass(frozen=True)
class Moment:
    size: Size
    pools: tuple[str, ...]  # of lines in show/, the most apt first
    slots: dict[str, str] = field(default_factory=dict)
    sound: str = ""
    speaker: Player | None = None  # a bot that taunts


def moment_at(match: MatchHistory, index: int) -> Moment | None:
    before, act, after = match.before(index), match.steps[index].act, match.steps[index].state
    if not isinstance(act, Play) or after.house != match.state.house:
        return None
    if after.winner:
        return _finish(match, index)
    pairs = zip(before.players, after.players, strict=False)
    if back := [now.name for was, now in pairs if now.lives_lost > was.lives_lost]:
        return Moment(Size.BIG, ("life_lost",), {"target": back[0]}, "crowd")
    if act.action is Action.BLOCK:
        return _block(before, after)
    is_answer = act.action is Action.NO_BLOCK
    attack = _attack_before(match, index) if is_answer else act
    if after.waiting or attack is None:
        return None
    return _card(match, index, attack)


def onlookers(state: State) -> list[str]:
    """The people who are out, or wait for a later match."""
    people = [p.name for p in state.players if p.out and not p.bot]
    entrants = state.evening.entrants if state.evening else ()
    people += (e.name for e in entrants if not (e.bot or state.has(e.name)))
    return [name for name in people if name not in state.gone]


def _attack_before(match: MatchHistory, index: int) -> Play | None:
    acts = [step.act for step in reversed(match.steps[: index + 1])]
    attack = next((act for act in acts if isinstance(act, Play) and act.action in ATTACKS), None)
    defender = match.before(index).defender  # who may have stood in since the attack
    return (
        replace(attack, target=defender.name)
        if attack and defender and attack is not acts[0]
        else attack
    )


def _slots(match: MatchHistory, before: State, play: Play, after: State) -> dict[str, str]:
    slots = {"actor": before.turn.name, "room": the(after.player(before.turn.name).room)}
    if play.target and play.target != GUARDIAN:
        slots |= {"target": play.target, "room": the(after.player(play.target).room)}
    if play.object:
        slots["object"] = the(play.object)
    if isinstance(play.place, Exit):
        slots["exit"] = the(play.place, match.game.house)
    return slots


def _card(match: MatchHistory, index: int, play: Play) -> Moment | None:
    before, after, action = match.before(index), match.steps[index].state, play.action
    slots, bot = _slots(match, before, play, after), before.turn if before.turn.bot else None
    if play.target == GUARDIAN:
        return Moment(Size.BIG, ("guardian_killed",), slots, "crash")
    if action not in ATTACKS or not play.target:
        pool = {
            Action.GUARDIAN: Size.POWER,
            Action.WEAPON_GRIP: Size.SMALL,
            Action.STAND_UP: Size.SMALL,
        }
        return Moment(pool[action], (action,), slots) if action in pool else None
    was_halved = after.attack is not None and after.attack.force < 2
    is_power = action in POWER and not was_halved
    big = [*_feats(match, index, play)]
    usual = [f"{action}_{play.object}", action, "power"] if is_power else [_plain_pool(action)]
    usual = ["broke"] * match.game.breaks(play) * ("object" in slots) + usual
    size = (
        Size.BIG if big else Size.POWER if is_power or action is Action.KNOCK_DOWN else Size.SMALL
    )
    sound = "stars" if action in STUNS else "crash" if is_power else "thud"
    return Moment(size, (*big, *usual), slots, "crowd" if "ousted" in big else sound, bot)


def _plain_pool(action: Action) -> str:
    return "stun" if action in STUNS else "shove" if action in FORCING else action


def _feats(match: MatchHistory, index: int, play: Play) -> Iterator[str]:
    before, after = match.before(index), match.steps[index].state
    was, target = before.player(play.target or ""), after.player(play.target or "")
    if target.out:
        yield "ousted"
        return
    is_new_danger = _is_in_danger(match, after, target) and not _is_in_danger(match, before, was)
    if is_new_danger and _has_survived(match, index, before.turn.name):
        yield "comeback"
    if is_new_danger:
        yield "at_their_end" if match.game.on_a_line else "stunned_by_an_exit"
    if target.room != was.room and _trips(match, index, target) == 3:
        yield "third_trip"
    floors = [match.game.house.room[player.room].floor for player in (was, target)]
    if floors[0] != floors[1] and play.action in POWER:
        yield "upstairs" if floors[0] < floors[1] else "downstairs"


def _is_in_danger(match: MatchHistory, state: State, player: Player) -> bool:
    game = match.game
    if game.on_a_line:
        return player.room == game.end_of(state, player.name)
    room = game.house.now_called(player.room)  # the house may have changed since
    return state.stunned(player) and bool(room and game.house.exits_of(room))


def _has_survived(match: MatchHistory, index: int, name: str) -> bool:
    """Whether they were once a single hit from losing."""
    players = ((s.state, p) for s in match.steps[:index] for p in s.state.players if p.name == name)
    return any(_is_in_danger(match, state, player) for state, player in players)


def _trips(match: MatchHistory, index: int, player: Player) -> int:
    """How often they have been forced into the room that they are in, Blocks allowed for."""
    count, seat = 0, [p.name for p in match.steps[index].state.players].index(player.name)
    for at, step in enumerate(match.steps[: index + 1]):
        before = match.before(at).players[seat : seat + 1]
        if isinstance(step.act, Play) and before and match.before(at).turn.name != before[0].name:
            rooms = (before[0].room, step.state.players[seat].room)
            if step.act.action is Action.BLOCK and not match.before(at).waiting:
                count -= rooms[0] == player.room != rooms[1]
            else:
                count += rooms[1] == player.room != rooms[0]
    return count


def _block(before: State, after: State) -> Moment | None:
    if after.waiting or not (before.attack and before.defender):
        return None
    defender = after.player(before.defender.name)
    slots = {"actor": before.turn.name, "target": defender.name, "room": the(defender.room)}
    if defender.out:
        return Moment(Size.BIG, ("ousted",), slots, "crowd")
    is_whole = after.attack is None or not after.attack.force
    at_exit = any(isinstance(place, Exit) for place in before.attack.route[: before.attack.force])
    big = ["saved_at_the_exit"] * at_exit + ["last_card_block"] * (
        is_whole and not defender.cards_left
    )
    pools = (*big, "block" if is_whole else "half_block")
    return Moment(Size.BIG if big else Size.SMALL, pools, slots, "crowd" * at_exit)


def _finish(match: MatchHistory, index: int) -> Moment:
    before, act, after = match.before(index), match.steps[index].act, match.steps[index].state
    losers = [p for p in after.players if p.out and not before.player(p.name).out]
    slots = {"winner": names_of(after.winners), "loser": names_of(losers)}
    if isinstance(act, Play) and act.action is Action.CONCEDE:
        return Moment(Size.FINISH, ("conceded",), slots, "bell")
    if attack := _attack_before(match, index):
        slots |= _slots(match, before, attack, after)
    turns = after.clock - match.start.clock + 1
    if after.winners[1:]:  # the other lines are worded for one winner
        return Moment(Size.FINISH, ("team_win",), slots, "crowd")
    kinds = {
        "comeback_win": _has_survived(match, index, after.winners[0].name),
        "power_win": "object" in slots,
        "quick_win": turns <= QUICK_WIN,
        "long_win": turns >= LONG_FIGHT,
        "win": True,
    }
    bot = after.winners[0] if after.winners[0].bot else None
    return Moment(
        Size.FINISH, tuple(kind for kind, fits in kinds.items() if fits), slots, "crowd", bot
    )
