"""What each command does in a match. dialogue/commands.py says which is whose."""

from dataclasses import replace

from voice_ref.dialogue.match import (
    apply,
    corrections,
    evening,
    hands,
    menu,
    queries,
    rewording,
    series,
    undo,
)
from voice_ref.dialogue.match.discovery import on_objection
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.match.revision import last_card
from voice_ref.dialogue.match.secrecy import set_secret
from voice_ref.dialogue.messages import Outcome, Verdict, answered, asked, refused
from voice_ref.dialogue.mode import Leave
from voice_ref.dialogue.prompts import Confirmed, Menu, Prompt
from voice_ref.game.plays import Action, Play
from voice_ref.language.meaning import ALL_CARDS, Call, Request, Verb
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
    if request.facts:
        return leave_for(mode, request)
    match = series.begin_another(mode)
    where = "" if match.game.on_a_line else queries.starts(match.start)
    return Outcome(
        Verdict.APPLIED,
        sentences(say("tell", "rematch"), evening.billing(match.start), where, mode.opening()),
    )


def leave_for(mode: MatchMode, request: Request) -> Outcome:
    mode.leave(LEAVES.get(request.command, Leave.SET_UP), request)
    return answered(say("tell", "okay"), closes=True)


def teach(mode: MatchMode, request: Request) -> Outcome:
    """Whoever only says that they are new is offered the lesson."""
    offer = Prompt(say("interview_ask", "lesson"), yes=(request,))
    return leave_for(mode, request) if mode.is_plain else asked(offer)


def adjust(mode: MatchMode, request: Request) -> Outcome:
    text = mode.preferences.adjust(request.command, _player(mode, request))
    return answered(text, closes=request.command == "scanning_off")


def correct(mode: MatchMode, request: Request) -> Outcome:
    if request.command == "end_evening" and not mode.state.evening:
        return confirm(mode, Request("quit"))
    return corrections.propose(mode.match, request)


def concede(mode: MatchMode, request: Request) -> Outcome:
    return apply.propose_concession(mode.match, request)


def undo_or_redo(mode: MatchMode, request: Request) -> Outcome:
    if request.command == "redo":
        return replace(undo.redo(mode.match), closes=True)
    if request.card:
        return undo.undo_card(mode.match, request.card)
    reopened = say("evening", "reopened") if mode.reopen_previous() else ""
    outcome = undo.undo(mode.match, request.number or 1)
    return replace(outcome, say=sentences(reopened, outcome.say), closes=True)


def ask_again(mode: MatchMode, _: Request) -> Outcome:
    """For what only answers another question than the open one."""
    question = rewording.open_question(mode.match, mode.conversation)
    return Outcome(Verdict.ASKED, question) if question else ignore()


def object_to_refusal(mode: MatchMode, request: Request) -> Outcome:
    if not (call := mode.context.refused):
        return ask_again(mode, request)
    offer = on_objection(mode.match.game, mode.state, call, mode.match.secret)
    if offer:
        return asked(offer)
    return answered(sentences(mode.conversation.last_refusal, say("tell", "not_the_house")))


def reassign(mode: MatchMode, request: Request) -> Outcome:
    """For "That was Bob"."""
    match, player = mode.match, _player(mode, request)
    prompt, said = mode.conversation.prompt, mode.context.said
    unplayed = prompt.call if prompt and prompt.amends is None else None
    unplayed = unplayed or mode.context.refused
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
    if command == "cancel" or (command in ("no", "done") and prompt):
        if prompt and prompt.numbers:
            mode.choosing.by_number.discard(mode.chooser)
        key = "okay" if command != "cancel" else "cancelled" if prompt else "nothing_open"
        return answered(say("tell", key), closes=True)
    if mode.state.waiting:  # a cry of "no!" must not lose the match
        return Outcome(Verdict.ASKED, say("ask", "block"))
    return ask_again(mode, request)


def go_on(mode: MatchMode, request: Request) -> Outcome:
    if request.command == "go_on" and mode.state.waiting and mode.state.turn.bot:
        return apply.play_call(mode.match, mode.manners, Call(Verb.NO_BLOCK))
    text = mode.conversation.take_rest(cut_first=request.command == "go_on")
    return (
        answered(text, closes=True) if text else Outcome(Verdict.IGNORED, say("tell", "all_said"))
    )


def options(mode: MatchMode, request: Request) -> Outcome:
    state = mode.state
    if state.is_over or state.waiting:
        return answered(mode.standing())
    if request.player not in (None, state.turn.name):
        return answered(sentences(mode.standing(), queries.can_block(mode.match, request)))
    if state.turn.pockets and state.turn.name in mode.match.secret:
        return answered(say("hand", "see_phone", player=state.turn.name))
    few, more = menu.what_can_be_done(mode.match.game, mode.aloud)
    return mode.in_parts(few, more)


def offer_choices(mode: MatchMode, request: Request) -> Outcome:
    prompt = mode.conversation.prompt
    return mode.offer(prompt.menu if prompt and request.command == "pick" else None)


def read_hand(mode: MatchMode, request: Request) -> Outcome:
    player, secret = mode.state.player(_player(mode, request)), mode.match.secret
    if request.card and hands.is_open(player, secret):
        return answered(hands.whether_held(mode.match, player, request.card))
    return answered(hands.hand(player, secret))


def open_hand(mode: MatchMode, request: Request) -> Outcome:
    """Voices cannot be told apart, so aloud it is taken from the player whose turn it is."""
    player, match = mode.state.player(_player(mode, request)), mode.match
    is_seated = player.name in mode.preferences.seated
    if mode.typist == player.name or not (is_seated or player != mode.state.to_act):
        set_secret(match, player.name, is_secret=False)
        mode.preferences.set(player.name, open_hand=True)
    return answered(hands.hand(player, match.secret), closes=True)


def discard_cards(mode: MatchMode, request: Request) -> Outcome:
    choices = menu.discard_choices(mode.aloud)
    if request.cards or not choices or mode.state.waiting:
        is_brief = mode.preferences.wants_it_brief(mode.state.turn.name)
        outcome = hands.discard(mode.match, mode.manners, request.cards, request.keeps)
        is_done = is_brief and outcome.verdict is Verdict.APPLIED  # the next hand shows the rest
        return replace(outcome, say=say("hand", "all_discarded")) if is_done else outcome
    return replace(mode.offer(Menu(choices, nested=True)), verdict=Verdict.ASKED)


def redraw(mode: MatchMode, _: Request) -> Outcome:
    is_empty = mode.state.turn.pockets and not mode.state.turn.cards_left
    discarded = None if is_empty else hands.discard(mode.match, mode.manners, (ALL_CARDS,))
    if discarded and discarded.verdict is not Verdict.APPLIED:
        return discarded
    return apply.play_chosen(mode.match, mode.manners, Play(Action.END_TURN))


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
