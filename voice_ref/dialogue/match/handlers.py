"""What each command does in a match. dialogue/commands.py says which is whose."""

from dataclasses import replace

from voice_ref.dialogue.match import apply, evening, hands, menu, queries, undo
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.match.revision import last_card
from voice_ref.dialogue.messages import Outcome, Verdict, answered, asked, refused
from voice_ref.dialogue.mode import Leave
from voice_ref.dialogue.prompts import Confirmed, Menu, Prompt
from voice_ref.language.meaning import Call, Request, Verb
from voice_ref.language.own_words import is_free
from voice_ref.language.phrases import split
from voice_ref.language.understanding import understand
from voice_ref.language.vocabulary import NAMED
from voice_ref.language.wording import say, sentences

LEAVES = {"teach": Leave.LESSON, "sound_check": Leave.SOUND_CHECK}


def ignore(*_: object) -> Outcome:
    return Outcome(Verdict.IGNORED)


def confirm(mode: MatchMode, request: Request) -> Outcome:
    return asked(Prompt(say("ask", request.command), yes=(Confirmed(request),)))


def carry_out(mode: MatchMode, request: Request) -> Outcome:
    if request.command == "quit":
        mode.leave(Leave.QUIT)
        return answered(say("tell", "goodbye"))
    if request.word:
        return _learn(mode, request)
    if request.command != "rematch":
        return leave_for(mode, request)
    match = mode.begin_again(first=mode.match.start.clock + 1)
    where = "" if match.game.on_a_line else queries.positions(match.start)
    return Outcome(
        Verdict.APPLIED,
        sentences(
            say("tell", "rematch"), evening.billing(match.start), where, queries.opening(match)
        ),
    )


def leave_for(mode: MatchMode, request: Request) -> Outcome:
    mode.leave(LEAVES.get(request.command, Leave.SET_UP), request.command)
    return answered(say("tell", "okay"), closes=True)


def open_set_up(mode: MatchMode, request: Request) -> Outcome:
    if mode.match.finished or not mode.match.can_undo:
        return leave_for(mode, request)
    return asked(Prompt(say("ask", "leave_match"), yes=(Confirmed(request),)))


def adjust(mode: MatchMode, request: Request) -> Outcome:
    text = mode.preferences.adjust(request.command, _player(mode, request))
    return answered(text, closes=request.command == "scanning_off")


def correct(mode: MatchMode, request: Request) -> Outcome:
    return apply.propose_correction(mode.match, request)


def concede(mode: MatchMode, request: Request) -> Outcome:
    return apply.propose_concession(mode.match, request)


def undo_or_redo(mode: MatchMode, request: Request) -> Outcome:
    reopened = request.command == "undo" and mode.reopen_previous()
    outcome = (undo.undo if request.command == "undo" else undo.redo)(mode.match)
    said = sentences(say("evening", "reopened") * reopened, outcome.say)
    return replace(outcome, say=said, closes=True)


def reassign(mode: MatchMode, request: Request) -> Outcome:
    """For "That was Bob"."""
    match, player = mode.match, _player(mode, request)
    prompt, said = mode.conversation.prompt, mode.context.said
    unplayed = prompt.call if prompt and prompt.amends is None else None
    unplayed = unplayed or (said.call if said and said.index is None else None)
    if unplayed and player != match.state.turn.name:
        outcome = apply.hand_over(match, mode.manners, player, [unplayed])
    else:
        current = said and said.index is not None and said.index == last_card(match)
        outcome = apply.that_was(
            match, mode.manners, player, said.call if said and current else None
        )
    return replace(outcome, closes=True)


def drop_prompt(mode: MatchMode, request: Request) -> Outcome:
    """Cancel, "no", or a "yes" with nothing to agree to."""
    prompt, command = mode.conversation.prompt, request.command
    if command == "cancel" or (command == "no" and prompt):
        if prompt and prompt.numbers:
            mode.stop_numbering(mode.chooser)
        key = "okay" if command == "no" else "cancelled" if prompt else "nothing_open"
        return answered(say("tell", key), closes=True)
    if mode.state.waiting:  # a cry of "no!" must not lose the match
        return Outcome(Verdict.ASKED, say("ask", "block"))
    return ignore()


def go_on(mode: MatchMode, request: Request) -> Outcome:
    if request.command == "go_on" and mode.state.waiting and mode.state.turn.bot:
        return apply.play_call(mode.match, mode.manners, Call(Verb.NO_BLOCK))
    text = mode.conversation.take_rest(cut_first=request.command == "go_on")
    return answered(text) if text else Outcome(Verdict.IGNORED, say("tell", "all_said"))


def options(mode: MatchMode, request: Request) -> Outcome:
    state = mode.state
    if state.winner or state.waiting:
        return answered(mode.standing())
    if request.player not in (None, state.turn.name):
        return answered(sentences(mode.standing(), queries.can_block(mode.match, request)))
    if state.turn.pockets and state.turn.name in mode.preferences.secret:
        return answered(say("hand", "see_phone", player=state.turn.name))
    few, more = menu.what_can_be_done(mode.match.game, mode.aloud)
    mode.conversation.keep_for_more(more)
    return answered(few)


def offer_choices(mode: MatchMode, request: Request) -> Outcome:
    prompt = mode.conversation.prompt
    return mode.offer(prompt.menu if prompt and request.command == "pick" else None)


def read_hand(mode: MatchMode, request: Request) -> Outcome:
    return answered(hands.hand(mode.state.player(_player(mode, request)), mode.preferences.secret))


def open_hand(mode: MatchMode, request: Request) -> Outcome:
    """For a player whose phone has gone."""
    player, preferences = mode.state.player(_player(mode, request)), mode.preferences
    if player.name not in preferences.seated:
        preferences.keep_secret(preferences.secret - {player.name}, preferences.seated)
    return answered(hands.hand(player, preferences.secret))


def discard_cards(mode: MatchMode, request: Request) -> Outcome:
    choices = menu.discard_choices(mode.aloud)
    if request.cards or not choices or mode.state.waiting:
        return hands.discard(mode.match, mode.manners, request.cards)
    return replace(mode.offer(Menu(choices, nested=True)), verdict=Verdict.ASKED)


def change_cards(mode: MatchMode, request: Request) -> Outcome:
    player, dealt = mode.state.player(_player(mode, request)), request.command == "dealt_cards"
    secret, kind = mode.preferences.secret, "dealt" if dealt else "paper"
    mode.choose_cards(player.name, dealt=dealt)
    if player.bot or bool(player.pockets) == dealt:
        return answered(hands.hand(player, secret))
    if mode.match.can_undo:
        return answered(say("hand", f"{kind}_next", player=player.name))
    mode.begin_again(first=mode.match.start.clock)
    told = say("hand", f"{kind}_now", player=player.name)
    return Outcome(Verdict.APPLIED, sentences(told, hands.open_hands(mode.aloud, secret)))


def own_word(mode: MatchMode, request: Request) -> Outcome:
    vocabulary, request = mode.vocabulary, replace(request, player=_player(mode, request))
    parts = vocabulary.find(split(request.meant))
    is_name = len(parts) == 1 and parts[0].kind in NAMED
    if not (is_name or understand(request.meant, vocabulary, freely=False).items):
        return refused(say("word", "means_nothing", meant=request.meant))
    if not request.word:
        return asked(Prompt(say("word", "listening", meant=request.meant), captures=request))
    if understand(request.word, vocabulary, freely=False).items or not is_free(
        request.word, vocabulary
    ):
        return refused(say("word", "taken", word=request.word))
    if request.command == "own_word":
        return _learn(mode, request)
    text = say("word", "sure", word=request.word, meant=request.meant)
    return asked(Prompt(text, yes=(Confirmed(request),)))


def _learn(mode: MatchMode, request: Request) -> Outcome:
    player = _player(mode, request)
    words = mode.preferences.of(player).words | {request.word: request.meant}
    mode.preferences.set(player, words=words)
    return answered(say("word", "learnt", player=player, word=request.word, meant=request.meant))


def _player(mode: MatchMode, request: Request) -> str:
    return request.player or mode.state.to_act.name
