"""Saying what changed, from the states before and after."""

from collections.abc import Iterable

from voice_ref.game.corrections import OF_THE_FIGHT, Correction, CorrectionKind
from voice_ref.game.game import Game
from voice_ref.game.house import Exit
from voice_ref.game.plays import FORCING, GUARDIAN, STUNS, Action, Combination, Play
from voice_ref.game.state import Attack, Player, State
from voice_ref.language.wording import a, cards, listed, lives, say, sentences, the


def narrate(game: Game, before: State, act: Play | Correction, after: State) -> str:
    """Who did what, and then what the match now waits for."""
    return sentences(retell(game, before, act, after), _upshot(before, act, after))


def briefly(game: Game, before: State, play: Play, after: State) -> str:
    """Only what has changed. What must be answered, or puts someone out, is still told whole."""
    is_out = len(after.inside) < len(before.inside) or _lost_a_life(before, after)
    if after.waiting or is_out or play.target == GUARDIAN or game.breaks(play):
        return narrate(game, before, play, after)
    rooms, changes = dict[str, list[str]](), []
    for was, player in zip(before.players, after.players, strict=False):
        if was.room != player.room:
            rooms.setdefault(player.room, []).append(player.name)
        marks = {
            "stunned": player.stun_ends == after.clock and was.stun_ends != player.stun_ends,
            "power_stunned": player.stun_ends > max(was.stun_ends, after.clock),
            "not_stunned": before.stunned(was) and player.stun_ends < before.clock,
            "down": player.down and not was.down,
            "up": was.down and not player.down,
        }
        changes += [say("brief", m, player_is=_is(player.name)) for m in marks if marks[m]]
    placed = (_placed(names, room, play.target) for room, names in rooms.items())
    if play.action is Action.BLOCK:  # what it leaves may be half of the attack, or nothing
        is_halved = before.attack is not None and before.attack.force > 1
        told = "" if is_halved else sentences(say("brief", "blocked"), *placed, *changes)
        return told or narrate(game, before, play, after)
    return sentences(*placed, *changes) or narrate(game, before, play, after)


def _placed(names: list[str], room: str, target: str | None) -> str:
    """A Push must not sound like a Move, or one could be misheard as the other unnoticed."""
    key = "rooms" if names[1:] else "landed" if names[0] == target else "room"
    who = {"players": listed(names), "player": names[0], "player_is": _is(names[0])}
    return say("brief", key, room=the(room), **who)


def _is(name: str) -> str:
    return say("brief", "is" if name[-1] in "sxz." else "is_short", player=name)


def _lost_a_life(before: State, after: State) -> Player | None:
    pairs = zip(before.players, after.players, strict=False)
    return next((player for was, player in pairs if player.lives_lost > was.lives_lost), None)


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
    if isinstance(act, Correction) and act.fact is CorrectionKind.HOUSE:
        return act.words
    if isinstance(act, Correction) and act.fact not in (*OF_THE_FIGHT, CorrectionKind.ADDITION):
        return _arranged(act, before, after)
    if back := _lost_a_life(before, after):
        key = "back_in_the_middle" if game.on_a_line else "back"
        return say("did", key, target=back.name, room=the(back.room), lives=lives(back.lives_left))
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


def _arranged(change: Correction, before: State, after: State) -> str:
    key, room = str(change.fact), ""
    if change.fact is CorrectionKind.JOINS:
        rooms = [p.room for p in after.inside if p.name == change.words and not after.is_over]
        key, room = key if rooms else "waits", the(rooms[0]) if rooms else ""
    if change.fact is CorrectionKind.LEAVES and len(after.inside) == len(before.inside):
        key = "goes_home"
    slots = {"player": change.player, "words": change.words, "room": room, "count": change.cards}
    slots["lives"] = lives(change.cards or 1) if change.fact is CorrectionKind.LIVES else ""
    return say("arranged", key, cards=cards(change.cards or 0), **slots)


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
    followed = say("landed", "followed", **slots) if attack.followed else ""
    return sentences(say("landed", key, **slots), followed)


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
