"""What one viewer may see. All that a page learns of a match goes through here.

A board is drawn from a state with every hand taken out of it. One's own hand, one's buttons and
one's own words are added for that seat alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voice_ref.dialogue.match.evening import verdict
from voice_ref.dialogue.preferences import Preferences
from voice_ref.events import evening_json
from voice_ref.game.evening import Evening, Series
from voice_ref.game.history import MatchSnapshot
from voice_ref.game.plays import Play
from voice_ref.game.result import result_of
from voice_ref.game.state import Player
from voice_ref.language.narration import narrate
from voice_ref.language.wording import say
from voice_ref.web.seat_view import Offer, kinds_of_play, seat_view

LOGGED = 60  # steps

Json = dict[str, Any]


@dataclass(frozen=True)
class Caption:
    number: int
    batch: int  # shared by all that one input led to
    say: str
    kind: str
    heard: str = ""
    source: str | None = None  # the holder of the page that it was typed on or heard by
    private: bool = False  # a hint for that page alone
    sound: str = ""  # the effect that it tells of


@dataclass(frozen=True)
class PageState:
    record: MatchSnapshot | None
    captions: Sequence[Caption]
    seats: Mapping[str, str]  # each seated player's holder
    offers: Mapping[str, Offer]
    preferences: Preferences
    question: str = ""
    paused: bool = False
    draft: Json | None = None  # during set-up
    refusals: Sequence[tuple[int, str]] = ()  # each after so many steps
    notices: Sequence[str] = ()  # that stay for the rest of the match
    awards: Sequence[str] = ()


def view(scene: PageState, holder: str) -> Json:
    record = scene.record
    players = record.state.players if record else ()
    me = next(
        (p for p in players if not (p.bot or p.left) and scene.seats.get(p.name) == holder), None
    )
    # Words can name cards, as in "discard the Block".
    guarded = any(player.pockets for player in players)
    captions = [
        {"number": caption.number, "batch": caption.batch, "say": caption.say, "kind": caption.kind}
        | {"heard": caption.heard if caption.source == holder or not guarded else ""}
        | {"mine": caption.source == holder, "sound": caption.sound}
        for caption in scene.captions
        if caption.source == holder or not caption.private
    ]
    return {
        "captions": captions,
        "question": scene.question,
        "paused": scene.paused,
        "match": record
        and _match(record) | {"refusals": list(scene.refusals), "awards": list(scene.awards)},
        "draft": scene.draft,
        "notices": list(scene.notices),
        "free": [p.name for p in players if not (p.bot or p.left) and p.name not in scene.seats],
        "seat": me
        and record
        and seat_view(record.game, record.state, me, scene.offers[me.name], scene.preferences),
    }


def replay(record: MatchSnapshot) -> list[Json]:
    return [
        {
            "board": _board(record, steps),
            "say": _told(record, steps) if steps else say("web", "start"),
        }
        for steps in range(len(record.steps) + 1)
    ]


def _told(record: MatchSnapshot, steps: int) -> str:
    """The last of so many steps, in words."""
    act = record.steps[steps - 1].act
    act = replace(act, card=None) if isinstance(act, Play) else act
    before, after = (record.after(count).seen_by(None) for count in (steps - 1, steps))
    return narrate(record.game, before, act, after)


def _log(record: MatchSnapshot) -> list[str]:
    return [_told(record, step + 1) for step in range(len(record.steps))[-LOGGED:]]


def _match(record: MatchSnapshot) -> Json:
    game, steps = record.game, len(record.steps)
    settled = result_of(step.state for step in record.steps).settlement
    return {
        "house": game.house.name,
        "plan": str(hash((game.house, game.line))),  # when it changes, the page asks for the plan
        "rules": game.name,
        "kinds": kinds_of_play(game),
        "dispute": record.state.dispute,
        "verdict": settled and verdict(settled),
        "board": _board(record, steps),
        "log": _log(record),
    }


def _board(record: MatchSnapshot, steps: int) -> Json:
    game, state = record.game, record.after(steps).seen_by(None)

    # In the order in which they entered, which a new match does not change.
    company = [*(state.evening.wins if state.evening else ()), *(p.name for p in state.players)]

    def fighter(player: Player) -> Json:
        return {
            "name": player.name,
            "colour": company.index(player.name),
            "lives": player.lives_left,
            "all_lives": player.lives,
            "room": game.house.now_called(player.room) or record.state.turn.room,
            "cards": player.cards_left,
            "hand_size": player.hand,
            "team": player.team,
            "side": player.side,
            "stunned": state.stunned(player),
            "down": player.down,
            "out": player.out,
            "guardian": player.guardian,
            "bot": bool(player.bot),
            "end": game.end_of(state, player.name),
        }

    return {
        "step": steps,
        "turn": state.turn.name,
        "attacked": state.defender and state.defender.name,
        "force": state.attack.force if state.attack else 0,
        "waiting": state.waiting,
        "over": state.is_over,
        "winner": state.winner and state.winner.name,
        "winners": [player.name for player in state.winners],
        "evening": _evening(state.evening_now, is_between=bool(state.winner)),
        "players": [fighter(player) for player in state.players],
        "objects": {room: game.objects_in(state, room) for room in game.house.room},
        "broken": state.broken,
        "line": game.line or None,
    }


def _evening(evening: Evening | None, *, is_between: bool) -> Json | None:
    if not evening:
        return None
    return evening_json(evening) | {
        "title": say("series", evening.series, count=evening.best_of),
        "bouts": [vars(bout) for bout in evening.bouts],
        "waiting": evening.queue[2:] if evening.rotates and not evening.is_over else (),
        "is_between": is_between,
        "is_over": evening.is_over,
        "is_tie": evening.is_tie,
        "bracket": _bracket(evening) if evening.series is Series.TOURNAMENT else None,
    }


def _bracket(evening: Evening) -> Json:
    """A tree from the final down. A match that is yet to be won has no name."""
    nodes: dict[str, Json] = {name: {"name": name, "from": []} for name in evening.wins}
    for bout in evening.bouts:
        nodes[bout.winners[0]] = {"name": bout.winners[0], "from": [nodes[n] for n in bout.players]}
    queue = [nodes[name] for name in evening.queue]
    while queue[1:]:
        queue = [*queue[2:], {"name": "", "from": queue[:2]}]
    return queue[0] if queue else {"name": "", "from": []}
