"""Saying what changed, from the states before and after."""

from collections.abc import Iterable

from voice_ref.game.corrections import OF_THE_FIGHT, Correction, CorrectionKind
from voice_ref.game.game import Game
from voice_ref.game.house import Exit
from voice_ref.game.plays import FORCING, GUARDIAN, STUNS, Action, Combination, Play
from voice_ref.game.state import Attack, Player, State
from voice_ref.language.wording import a, cards, listed, say, sentences, the


def narrate(game: Game, before: State, act: Play | Correction, after: State) -> str:
    """Who did what, and then what the match now waits for."""
    return sentences(retell(game, before, act, after), _upshot(before, act, after))


def briefly(game: Game, before: State, play: Play, after: State) -> str:
    """Only what has changed. What must be answered, or puts someone out, is still told whole."""
    if after.waiting or len(after.inside) < len(before.inside) or play.action is Action.END_TURN:
        return narrate(game, before, play, after)
    changes = []
    for was, player in zip(before.players, after.players, strict=False):
        marks = {
            "room": was.room != player.room,
            "stunned": player.stun_ends > was.stun_ends,
            "down": player.down and not was.down,
        }
        slots = {"player": player.name, "room": the(player.room)}
        changes += [say("brief", mark, **slots) for mark, is_new in marks.items() if is_new]
    return sentences(*changes) or say("brief", "nothing")


def _upshot(before: State, act: Play | Correction, after: State) -> str:
    if after.winner:
        key = "win" if after.winners[1:] else "wins"
        return "" if before.winner else say("did", key, player=names_of(after.winners))
    if after.waiting:
        return "" if after.defender and after.defender.bot else say("did", "waiting")
    turn_passed = before.clock != after.clock and (
        isinstance(act, Play) or act.fact is CorrectionKind.LEAVES
    )
    return say("tell", "turn", player=after.turn.name) if turn_passed else ""


def retell(game: Game, before: State, act: Play | Correction, after: State) -> str:
    if isinstance(act, Correction) and act.fact not in (*OF_THE_FIGHT, CorrectionKind.ADDITION):
        room = the(after.players[-1].room)
        return say(
            "arranged", act.fact, player=act.player, words=act.words, room=room, count=act.cards
        )
    if isinstance(act, Correction):
        ousted = len(after.inside) < len(before.inside)
        out = say("did", "no_block", target=act.player) if ousted else ""
        off = say("did", "called_off") if before.waiting and not after.waiting else ""
        return sentences(say("fact", "corrected", fact=fact(act)), out or off)
    if act.action is Action.END_TURN:
        return ""
    if before.attack and act.action is Action.NO_BLOCK:
        return _landed(before.attack, after)
    if before.attack and act.action is Action.BLOCK:
        return _block(before.attack, after)
    broke = say("did", "broke", object=the(act.object)) if game.breaks(act) else ""
    return sentences(_card(game, before, act, after), broke)


def names_of(players: Iterable[Player]) -> str:
    return listed(player.name for player in players)


def fact(correction: Correction) -> str:
    if added := correction.addition:
        name = a(added.name) if added.kind == "objects" else the(added.name)
        return say("fact", f"added_{added.kind}", room=the(added.room), name=name)
    room, count = the(correction.room), cards(correction.cards or 0)
    return say("fact", correction.fact, player=correction.player, room=room, cards=count)


def who_must_move(before: State, after: State, among: list[str] | None = None) -> str:
    """Where those who have been moved in the record must now go and stand."""
    rooms: dict[str, list[str]] = {}
    for was, player in zip(before.players, after.players, strict=False):
        moved = not player.out and (was.out or was.room != player.room)
        if moved and (among is None or player.name in among):
            rooms.setdefault(player.room, []).append(player.name)
    calls = (say("undo", "stand", players=listed(n), room=the(room)) for room, n in rooms.items())
    return sentences(*calls)


def _card(game: Game, before: State, play: Play, after: State) -> str:
    me = after.player(before.turn.name)
    moved_in = play.combination is Combination.MOVE_AND_ATTACK and not before.turn.down
    slots = {
        "actor": me.name,
        "target": play.target,
        "room": the(me.room),
        "place": the(play.place, game.house),
        "first": say("did", "moved_in") if moved_in else "",
        "then": _own_move(before, play, after),
    }
    if play.target == GUARDIAN:
        return say("did", "killed", **slots)
    if play.target is None or play.action is Action.CONCEDE:
        return say("did", play.action, **slots)
    target = after.player(play.target)
    if after.waiting and after.attack and not _throws_out(after.attack):
        way = {"place": the(after.attack.route[-1])} if after.attack.route else {}
        return say("tried", "force" if play.action in FORCING else play.action, **slots | way) + (
            f" {say('tried', 'power')}" if play.action is Action.POWER_ATTACK else ""
        )
    if play.action is Action.STUN and target.stun_ends > after.clock:
        return say("did", "stun_longer", **slots)
    if play.action not in FORCING:
        return say("did", play.action, **slots)
    if target.out:
        return say(
            "did", "thrown_out", **slots | {"place": the(play.place or Exit("", ""), game.house)}
        )
    if after.waiting:
        return say("did", "at_exit" if play.place else "at_end", **slots)
    return say("did", play.action, **slots | {"place": the(target.room)})


def _throws_out(attack: Attack) -> bool:
    return any(isinstance(place, Exit) for place in attack.route[: attack.force])


def _landed(attack: Attack, after: State) -> str:
    """An attack that waited, once it is not blocked."""
    target = after.player(attack.target.name)
    if target.out:
        return say("did", "no_block", target=target.name)
    key = "force" if attack.action in FORCING else attack.action
    key = Action.STUN if attack.action in STUNS and attack.force < 2 else key
    slots = {"target": target.name, "room": the(target.room), "actor": after.turn.name}
    return sentences(
        say("landed", key, **slots), say("landed", "followed", **slots) * attack.followed
    )


def _own_move(before: State, play: Play, after: State) -> str:
    if play.combination and before.turn.down:
        return say("did", "stood")
    if play.combination is not Combination.ATTACK_AND_MOVE:
        return ""
    if play.move:
        return say("did", "moved_on", room=the(play.move))
    if after.attack and after.attack.followed:
        return say("tried" if after.waiting else "did", "followed")
    return say("did", "held")


def _block(attack: Attack, after: State) -> str:
    was, target = attack.target, after.player(attack.target.name)
    if after.waiting:
        return say("did", "blocked_not_enough", target=target.name)
    if attack.action in STUNS:
        earlier = after.stunned(was) and target.stun_ends == was.stun_ends
        rest = "blocked_half" if after.stunned(target) else "blocked_stun"
        return say("did", "blocked_stun_stays" if earlier else rest, target=target.name)
    if attack.action not in FORCING:
        return say("did", "blocked_down_stays" if was.down else "blocked_down", target=target.name)
    if target.out:
        out = say("did", "no_block", target=target.name)
        return sentences(say("did", "blocked_not_enough", target=target.name), out)
    key = "blocked_stays" if target.room == was.room else "blocked_to"
    follower = say("did", "blocked_follower", actor=after.turn.name) if attack.followed else ""
    return sentences(say("did", key, target=target.name, room=the(target.room)), follower)
