"""The bots' part in a match: their Blocks, and their turns."""

from collections.abc import Iterator

from voice_ref.dialogue.match.queries import positions
from voice_ref.dialogue.messages import Notice
from voice_ref.game.bot import Bot
from voice_ref.game.history import Change, MatchHistory, Step
from voice_ref.game.plays import ATTACKS, Action, Play
from voice_ref.language.narration import narrate
from voice_ref.language.wording import say, sentences


def bot_answers(match: MatchHistory) -> Iterator[Notice]:
    bot = Bot(match.game)
    while (defender := match.state.defender) and defender.bot:
        if not (answer := bot.answer(match.state)):
            return
        yield _made(match, answer)


def bot_turns(match: MatchHistory, *, says_where: bool) -> Iterator[Notice]:
    """All that the bots do until a person must speak; with only bots left, one turn."""
    bot = Bot(match.game)
    played = match.state.turn.cards_left < match.state.turn.hand
    yield from bot_answers(match)
    while (state := match.state).turn.bot and not (state.is_over or state.waiting):
        notice = _made(match, play := bot.play(state))
        if play.action is Action.END_TURN:
            idle = "" if played else say("tell", "passed", player=state.turn.name)
            where = positions(match.state) if says_where else ""
            text, played = sentences(idle, where, notice.text), False
            yield Notice(notice.kind, text, notice.state)
            if all(player.bot for player in state.inside):
                return
        elif play.action is not Action.DISCARD:
            played = True
            yield notice
            yield from bot_answers(match)


def _made(match: MatchHistory, play: Play) -> Notice:
    game, before = match.game, match.state
    after = game.apply(before, play)
    # A Block that a quick "end turn" talked over must survive the bot's moves too.
    runs_on = bool(match.steps) and match.steps[-1].runs_on and play.action not in ATTACKS
    match.enter(Change((Step(play, after, runs_on),), by_bot=True))
    return Notice("bot", narrate(game, before, play, after), after)
