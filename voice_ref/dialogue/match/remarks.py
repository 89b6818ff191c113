"""What is said unprompted after a change: the bots' plays, results, a hand, a hint, an offer."""

from collections.abc import Iterator

from voice_ref.dialogue.conversation import Conversation
from voice_ref.dialogue.match import evening, hands, hints
from voice_ref.dialogue.match.bot_turns import bot_turns
from voice_ref.dialogue.match.choosing import Choosing
from voice_ref.dialogue.match.learning import Learnt, may_be_whole
from voice_ref.dialogue.match.score import run_of
from voice_ref.dialogue.messages import Message, Notice, asked
from voice_ref.dialogue.mode import Shared
from voice_ref.dialogue.preferences import Commentary
from voice_ref.dialogue.prompts import Prompt
from voice_ref.dialogue.show.awards import awards
from voice_ref.dialogue.show.moments import onlookers
from voice_ref.game.cards import HAND
from voice_ref.game.corrections import Correction, CorrectionKind
from voice_ref.game.history import MatchHistory
from voice_ref.game.result import Result, is_decided
from voice_ref.game.state import State
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import Request
from voice_ref.language.tagger import Asked
from voice_ref.language.wording import say

VOTE_EVERY = 3  # matches


class Remarks:
    def __init__(self, shared: Shared, conversation: Conversation, choosing: Choosing) -> None:
        self._announcer, self._preferences = shared.announcer, shared.preferences
        self._conversation, self._choosing = conversation, choosing
        self.result = Result()  # as it has been told
        self._watched = 0  # matches that someone looked on at
        self._offered_seat: set[str] = set()

    def after(
        self, match: MatchHistory, before: State, level: Commentary, now: float
    ) -> Iterator[Message]:
        # The introduction usually comes last, but not after a bot's turn or an offer.
        is_early = match.state.turn.bot or self._dead_hand(match, match.state)
        if is_early and not match.steps and self._may_speak(match.state):
            yield from self._announcer.remarks(match, level)
        yield from bot_turns(match, says_where=self._preferences.settings.detail > 0)
        told = [Notice(kind, text) for kind, text in self._news(match, before) if text]
        offer = self._dead_hand(match, before) or self._offer_to_read(match)
        offer = offer or self._whole_house(match, before) or self._between(match, before, level)
        if offer:
            self._conversation.note_outcome(asked(offer), now)
            told = [*(one for one in told if one.kind != "hint"), Notice("offer", offer.text)]
        may_speak = self._may_speak(match.state) or (offer and match.state.is_over)
        show = self._announcer.remarks(match, level if may_speak else Commentary.OFF)
        # The verdict closes a match. Otherwise colour comes last, where it can be cut short.
        if (
            level is not Commentary.OFF
            and match.state.evening
            and is_decided(match.state) > is_decided(before)
        ):
            told += (
                Notice("award", text) for text in awards(match, self._announcer.props).values()
            )
        yield from (*show, *told) if match.state.is_over else (*told, *show)

    def _may_speak(self, state: State) -> bool:
        return not (
            self._conversation.prompt or self._choosing.picks(self._choosing.chooser(state))
        )

    def _news(self, match: MatchHistory, before: State) -> Iterator[tuple[str, str]]:
        state, me, detail = match.state, match.state.turn, self._preferences.settings.detail
        told, self.result = self.result, match.result
        if state.is_over and (not before.is_over or is_decided(state) > is_decided(before)):
            yield "evening", evening.standings(state, is_brief=True)
        if self.result.settlement and self.result.settlement != told.settlement:
            yield "settled", evening.verdict(self.result.settlement)
        if state.is_over or state.waiting or self._conversation.prompt:
            return
        if hands.is_open(me, match.secret) and self._is_news(match, before):
            is_short = not (detail > 0 or self._preferences.plain)
            yield "hand", hands.as_dealt(me) if is_short else hands.hand(me, match.secret)
        if state.players[2:] and not match.steps and self._may_mention_lives(state):
            yield "hint", say("arrange", "lives_remark")
        if detail >= 0 and not self._choosing.picks(me.name):
            yield "hint", hints.hint(self._preferences, match, before)

    def _is_news(self, match: MatchHistory, before: State) -> bool:
        """Whether the hand has a card that it lacked. Who wants everything hears each change."""
        me = match.state.turn
        was = before.player(me.name).pockets if before.has(me.name) else None
        if not (was and me.pockets and me.has_begun and match.steps) or match.state == before:
            return _is_fresh(match, before)
        if self._preferences.settings.detail > 0:
            return bool(me.cards_left) and (_is_fresh(match, before) or me.pockets != was)
        return _is_fresh(match, before) and me.pockets != was

    def _may_mention_lives(self, state: State) -> bool:
        has_none = all(player.lives == 1 for player in state.players)
        wants_talk = self._preferences.commentary is not Commentary.OFF
        return has_none and wants_talk and self._preferences.once("lives")

    def _between(self, match: MatchHistory, before: State, level: Commentary) -> Prompt | None:
        """After a match: a handicap for one who keeps losing, or a job for one who looked on."""
        state, bout = match.state, match.state.bout
        if not bout or before.is_over or self._conversation.prompt or level is Commentary.OFF:
            return None
        for player in (p for p in state.players if p.name in bout.losers and not p.bot):
            is_due = player.hand <= HAND and run_of(self._announcer.recall(), player.name) <= -2
            if is_due and self._preferences.once(f"handicap {player.name.casefold()}"):
                more = Correction(CorrectionKind.HAND, player.name, cards=player.hand + 1)
                return Prompt(say("arrange", "handicap", player=player.name), yes=(more,))
        idle = onlookers(before)
        self._watched += bool(idle)
        if not (idle and self._watched % VOTE_EVERY == 1) or (state.evening and is_decided(state)):
            return None
        text = say("arrange", "vote", player=idle[self._watched % len(idle)])
        return Prompt(text, asks=Asked.WHICH, asks_who=Request("vote"), is_aside=True)

    def _dead_hand(self, match: MatchHistory, before: State) -> Prompt | None:
        me = match.state.turn
        if (
            not _is_fresh(match, before)
            or self._conversation.prompt
            or self._choosing.picks(me.name)
        ):
            return None
        is_dead = hands.is_open(me, match.secret) and hands.is_dead(match.game, match.state)
        return Prompt(say("tell", "dead_hand", player=me.name), yes=hands.PASS) if is_dead else None

    def _whole_house(self, match: MatchHistory, before: State) -> Prompt | None:
        is_due = not (before.is_over or self._conversation.prompt) and may_be_whole(match)
        if not (is_due and self._preferences.once(f"whole {match.game.house.file}")):
            return None
        return Prompt(say("learn", "whole"), yes=(Learnt((Fact(About.COMPLETE),)),))

    def _offer_to_read(self, match: MatchHistory) -> Prompt | None:
        """Once, to a player whose turn has come with a secret hand and no seat."""
        state, name = match.state, match.state.turn.name
        self._offered_seat |= self._preferences.seated
        is_stuck = name in match.secret and name not in self._offered_seat
        if not is_stuck or state.is_over or state.waiting or self._conversation.prompt:
            return None
        self._offered_seat.add(name)
        return Prompt(say("hand", "take_seat", player=name), yes=(Request("open_hand", name),))


def _is_fresh(match: MatchHistory, before: State) -> bool:
    """Whether the turn has just begun, or is being told anew."""
    return match.state.clock != before.clock or match.state == before or not match.steps
