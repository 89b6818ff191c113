"""Answers to questions about the match, the house and the rules. None changes anything."""

import math
from dataclasses import asdict

from voice_ref.dialogue.match.revision import where_to_block
from voice_ref.game.cards import cards_with
from voice_ref.game.game import Game
from voice_ref.game.history import MatchHistory
from voice_ref.game.house import Exit, HouseRules, Place
from voice_ref.game.plays import Action, Play
from voice_ref.game.state import Player, State
from voice_ref.language.english import is_plural
from voice_ref.language.meaning import Request
from voice_ref.language.narration import names_of, retell
from voice_ref.language.phrases import load
from voice_ref.language.wording import a, card_name, cards, listed, say, sentences, the, why

MOST_ROOMS = 12  # that are named in one answer


def standing(state: State) -> str:
    """What the match waits for."""
    if state.winner:
        return say(
            "tell", "have_won" if state.winners[1:] else "won", player=names_of(state.winners)
        )
    if state.is_over:
        return say("tell", "evening_over")
    if state.defender and state.waiting:
        return say("ask", "waiting_for", player=state.defender.name)
    return say("tell", "turn", player=state.turn.name)


def positions(state: State, players: tuple[Player, ...] | None = None) -> str:
    players = players or state.players
    rooms: dict[tuple[str, str], list[str]] = {}
    for player in players:
        marks = [
            m
            for m, holds in (("is_stunned", state.stunned(player)), ("is_down", player.down))
            if holds
        ]
        how = say("tell", "how", states=listed(say("tell", m) for m in marks)) if marks else ""
        if not player.out:
            rooms.setdefault((player.room, how), []).append(player.name)
    return sentences(
        *(
            say(
                "tell",
                "all_in_room" if names[1:] else "in_room",
                players=listed(names),
                room=the(room),
                how=how,
            )
            for (room, how), names in rooms.items()
        ),
        *(say("tell", "is_out", player=p.name) for p in players if p.out and not p.left),
        *(
            say("tell", "guardian", player=p.name, room=the(p.guardian))
            for p in players
            if p.guardian
        ),
    )


def starts(state: State) -> str:
    """Of the people alone, since `opening` places the bots."""
    return positions(state, tuple(player for player in state.players if not player.bot))


def opening(match: MatchHistory, *, warns: bool) -> str:
    game, state = match.game, match.state
    if match.can_undo:
        return sentences(say("tell", "resumed"), positions(state), standing(state))
    if game.on_a_line:
        return sentences(positions(state), ends(match), standing(state))
    names = listed(player.name for player in game.exposed(state) if not player.bot)
    warning = say("tell", "exposed", players=names) if names and warns else ""
    bots = tuple(player for player in state.players if player.bot)
    return sentences(positions(state, bots) if bots else "", warning, standing(state))


def example(match: MatchHistory) -> str:
    others = match.state.opponents or match.state.players
    return say("example", match.game.name, player=others[0].name)


def whose_turn(match: MatchHistory, _: Request) -> str:
    state = match.state
    if state.is_over or state.waiting:
        return standing(state)
    return say("tell", "turn_cards", player=state.turn.name, cards=cards(state.turn.cards_left))


def where_am_i(match: MatchHistory, request: Request) -> str:
    state = match.state
    me = state.player(request.player) if request.player else state.to_act
    others = tuple(player for player in state.players if player != me)
    room = "" if me.out else describe_room(match, Request("room", places=(me.room,)))
    return sentences(positions(state, (me,)), room, positions(state, others))


def describe_room(match: MatchHistory, request: Request) -> str:
    house, state = match.game.house, match.state
    place = request.places[0] if request.places else state.turn.room
    room = place.room if isinstance(place, Exit) else place
    things = listed(a(thing) for thing in match.game.objects_in(state, room))
    doors, lacking = match.game.beside(room), "room_empty" if house.complete else "room_unknown"
    exits = [the(way) for way in house.exits_of(room)] if match.game.least_exits else []
    return sentences(
        say("tell", "room_has" if things else lacking, room=the(room), things=things),
        say("tell", "room_doors", rooms=listed(map(the, doors))) if doors else "",
        say("tell", "room_exits", exits=listed(exits)) if exits else "",
    )


def where_object(match: MatchHistory, request: Request) -> str:
    game, thing = match.game, request.card or ""
    rooms = [the(room) for room in game.house.room if thing in game.objects_in(match.state, room)]
    key = "objects_in" if is_plural(thing) else "object_in"
    lacking = "object_nowhere" if game.house.complete else "object_unknown"
    return say("tell", key if rooms else lacking, object=a(thing), rooms=listed(rooms))


def ends(match: MatchHistory) -> str:
    game = match.game
    if not game.on_a_line:
        return ""
    names = (player.name for player in match.state.players)
    return sentences(
        *(say("tell", "ends", player=n, room=the(game.end_of(match.state, n))) for n in names)
    )


def where_exits(match: MatchHistory, _: Request) -> str:
    ways = (say("tell", "exit_at", exit=the(w), room=the(w.room)) for w in match.game.house.exits)
    return ends(match) or say("tell", "exits", exits=listed(ways))


def cards_left(match: MatchHistory, request: Request) -> str:
    state = match.state
    players = [state.player(request.player)] if request.player else [state.turn, *state.opponents]
    return sentences(
        *(say("tell", "has_cards", player=p.name, cards=cards(p.cards_left)) for p in players)
    )


def card_help(match: MatchHistory, request: Request) -> str:
    game, card = match.game, request.card or ""
    explain = load("replies")["explain"]
    texts = explain["both"] | explain[game.name]
    card = {"hit": "attack"}.get(card, card)
    own = [one for one in game.deck if one.own]
    if named := next((one for one in own if card in (one.casefold(), *one.objects)), None):
        plays = listed((card_name(Play(Action(play))) for play in named.plays), "or")
        things = listed(map(a, named.objects), "or")
        return str(texts[f"own_{named.reach}_card"]).format(object=things, plays=plays)
    for action in (Action.KNOCK_DOWN, Action.WEAPON_GRIP, Action.THROW, Action.POWER_ATTACK):
        if card in game.fitting_objects(action):
            reach = game.reach_with(card)
            return str(texts.get(f"{reach}_card", texts[action])).format(object=a(card))
    also = listed(cards_with(card, own), "or")
    usual = str(texts.get(card, say("refused", "not_in_rulebook")))
    return sentences(usual, also and texts["own_card_too"].format(cards=also))


def what_happened(match: MatchHistory, request: Request) -> str:
    """The latest turn in which anything happened or, if that is asked, an earlier one."""
    states = [match.before(index) for index in range(len(match.steps))]
    if request.number and match.steps:
        every = (
            retell(match.game, was, s.act, s.state)
            for was, s in zip(states, match.steps, strict=True)
        )
        return sentences(
            *[text for text in every if text][-request.number :], standing(match.state)
        )
    if request.player:
        turns = [state for state in states if state.turn.name == request.player]
    elif request.command == "last_turn":
        turns = [state for state in states if state.clock != match.state.clock] or states
    else:
        turns = states
    if not turns:
        return say("tell", "nothing_yet")
    steps = zip(states, match.steps, strict=True)
    told = (
        retell(match.game, was, s.act, s.state) for was, s in steps if was.clock == turns[-1].clock
    )
    passed = say("tell", "passed", player=turns[-1].turn.name)
    return sentences(sentences(*told) or passed, standing(match.state))


def how_long(match: MatchHistory, request: Request) -> str:
    state = match.state
    stunned = [player for player in state.inside if state.stunned(player)]
    told = []
    for player in [state.player(request.player)] if request.player else stunned:
        stunner = state.players[player.stun_ends % len(state.players)].name
        key = "stunned_now" if player.stun_ends == state.clock else "stunned_until"
        free = say("fact", "not_stunned", player=player.name) + "."
        told.append(
            say("tell", key, player=player.name, stunner=stunner) if player in stunned else free
        )
    return sentences(*told) or say("tell", "nobody_stunned")


def can_block(match: MatchHistory, _: Request) -> str:
    """As far as the rules go: the answer must give no hand away."""
    state = match.before(where_to_block(match, None)).seen_by(None)
    if refusal := match.game.why_not(state, Play(Action.BLOCK)):
        return why(refusal, match.game.house)
    return say("tell", "options_block", player=state.defender.name if state.defender else "")


def way_to(match: MatchHistory, request: Request) -> str:
    house, me = match.game.house, match.state.turn
    if request.command == "way_out" and (text := ends(match)):
        return text
    goals: tuple[Place, ...] = request.places or house.exits
    routes = match.game.routes_from(me.room)
    goal = next((place for place in routes if place in goals), None)
    if goal is None and not (house.complete or match.game.on_a_line):
        return say("learn", "no_way")
    if goal is None:
        return say("tell", "way_none", place=the(goals[0], house))
    if not routes[goal]:
        return say("tell", "way_here", player=me.name)
    route = say("tell", "way_step").join(the(place) for place in routes[goal])
    return say("tell", "way", room=the(me.room), route=route)


def where_everyone(match: MatchHistory, _: Request) -> str:
    return positions(match.state)


def where_player(match: MatchHistory, request: Request) -> str:
    state = match.state
    return positions(state, (state.player(request.player or state.turn.name),))


def how_to_win(match: MatchHistory, _: Request) -> str:
    return say("win", match.game.name)


def help_(match: MatchHistory, _: Request) -> str:
    return say("tell", "help", example=example(match))


def doors(match: MatchHistory, request: Request) -> str:
    place = request.places[0] if request.places else match.state.turn.room
    room = place.room if isinstance(place, Exit) else place
    exits = match.game.house.exits_of(room) if match.game.least_exits else ()
    rooms = listed(map(the, match.game.beside(room)))
    return sentences(
        say("guidance", "doors", room=the(room), rooms=rooms)
        if rooms
        else say("learn", "no_doors", room=the(room)),
        say("tell", "room_exits", exits=listed(map(the, exits))) if exits else "",
    )


def describe_house(match: MatchHistory, request: Request) -> str:
    game = match.game
    rooms = [the(room) for room in game.line or game.house.room]
    if len(rooms) > MOST_ROOMS:
        rooms[MOST_ROOMS - 1 :] = [say("guidance", "more_rooms", count=len(rooms) - MOST_ROOMS + 1)]
    key = "line" if game.on_a_line else "rooms"
    so_far = "" if game.house.complete or game.on_a_line else say("learn", "so_far")
    return sentences(say("guidance", key, rooms=listed(rooms)), where_exits(match, request), so_far)


def my_end(match: MatchHistory, request: Request) -> str:
    return ends(match) or sentences(say("guidance", "no_ends"), where_exits(match, request))


def way_out(game: Game, state: State, player: Player) -> tuple[Place, ...]:
    """From the player's room to where they would lose, with both ends. Empty if none is known."""
    end, routes = game.end_of(state, player.name), game.routes_from(player.room)
    goal = end or next((place for place in routes if isinstance(place, Exit)), None)
    return (player.room, *routes[goal]) if goal else ()


def steps_out(game: Game, state: State, player: Player) -> float:
    return len(way_out(game, state, player)) or math.inf


def who_leads(match: MatchHistory, _: Request) -> str:
    game, state = match.game, match.state
    if state.winner:
        return standing(state)
    steps = {player.name: steps_out(game, state, player) for player in state.inside}
    nearest = [player for player in state.inside if steps[player.name] == min(steps.values())]
    if len(nearest) == len(state.inside):
        return sentences(say("guidance", "level"), positions(state))
    danger = say("guidance", "in_danger", players=listed(player.name for player in nearest))
    return sentences(danger, positions(state, tuple(nearest)))


def explain_rule(match: MatchHistory, request: Request) -> str:
    """By the rulebook and the house rules in force."""
    game, topic, rules = match.game, request.command.removeprefix("rule_"), load("replies")["rules"]
    texts, usual = rules["both"] | rules[game.name], asdict(HouseRules())
    changed = [name for name, value in asdict(game.house.rules).items() if value != usual[name]]
    instead = next((texts[key] for name in changed if (key := f"{topic}_if_{name}") in texts), "")
    return str(instead or texts[topic])
