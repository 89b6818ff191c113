"""A row for each command: its handler in each mode, and when it works.

Its phrases are in grammars/en/commands.toml under the same name. A handler takes the mode and the
request, and returns an Outcome. A command with no handler for a mode is not listened for there.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from voice_ref.dialogue.interview import wording
from voice_ref.dialogue.interview.draft import Draft
from voice_ref.dialogue.interview.mode import InterviewMode
from voice_ref.dialogue.lesson import LessonMode
from voice_ref.dialogue.match import arranging, guidance, host, queries
from voice_ref.dialogue.match import handlers as in_match
from voice_ref.dialogue.match.corrections import CORRECTED_BY
from voice_ref.dialogue.match.mode import MatchMode
from voice_ref.dialogue.messages import Outcome, Verdict, answered, refused
from voice_ref.dialogue.mode import Handler, Mode
from voice_ref.dialogue.preferences import SETTING_COMMANDS
from voice_ref.dialogue.prompts import Intent, Prompt
from voice_ref.game.history import MatchHistory
from voice_ref.language.meaning import Request
from voice_ref.language.wording import say


@dataclass(frozen=True)
class Command:
    match: Handler | None = None
    interview: Handler | None = None
    lesson: Handler | None = None  # if not that of the match
    in_time_out: bool = False


def query(answer: Callable[[MatchHistory, Request], str]) -> Command:
    """A question that the match alone answers."""
    return Command(lambda mode, request: answered(answer(mode.match, request)))


def everywhere(handler: Handler, **more: Any) -> Command:
    return Command(handler, handler, **more)


def repeat(mode: Mode, _: Request) -> Outcome:
    return answered(mode.conversation.last_said or mode.standing())


def time_out(mode: Mode, _: Request) -> Outcome:
    mode.conversation.set_paused(True)
    return answered(say(mode.section, "time_out"), closes=True)


def play_on(mode: Mode, _: Request) -> Outcome:
    mode.conversation.set_paused(False)
    return mode.restate(say(mode.section, "play_on"))


def play_on_or_leave(mode: LessonMode, request: Request) -> Outcome:
    return play_on(mode, request) if mode.conversation.paused else mode.end(request)


def play_on_or_carry_on(mode: InterviewMode, request: Request) -> Outcome:
    is_offered = mode.agenda.presets.stored and not mode.conversation.paused
    return mode.carry_on(request) if is_offered else play_on(mode, request)


def call_word(mode: Mode, request: Request) -> Outcome:
    mode.preferences.use_call_word(request.command == "call_word_on")
    return answered(say("tell", request.command))


def not_here(*_: object) -> Outcome:
    return answered(say("tell", "not_here"))


def ask_the_app(mode: Mode, request: Request) -> Outcome:
    answer = mode.shared.app_commands.get(request.command)
    return answered(answer() if answer else say("tell", "not_here"))


def tell_score(mode: MatchMode, request: Request) -> Outcome:
    return (arranging.tell_standings if mode.state.evening else ask_the_app)(mode, request)


def set_commentary(mode: Mode, request: Request) -> Outcome:
    level = mode.preferences.step_commentary(COMMENTARY_STEPS[request.command])
    return answered(say("commentary", level))


def of_the_draft(tell: Callable[[Draft], str]) -> Handler:
    return lambda mode, _: answered(tell(mode.draft))


COMMENTARY_STEPS = {"more_commentary": +1, "less_commentary": -1, "no_commentary": -2}
RULE_TOPICS = "melee throw stun stunned_block block down cards exit objects move"
AS_ANSWER = InterviewMode.take
SET_UP = Command(in_match.leave_for, AS_ANSWER, not_here)
CORRECTIONS = dict.fromkeys(CORRECTED_BY, Command(in_match.correct))

COMMANDS: dict[str, Command] = {
    # In set-up too
    **dict.fromkeys(sorted(SETTING_COMMANDS), Command(in_match.adjust, InterviewMode.adjust)),
    "yes": Command(in_match.drop_prompt, AS_ANSWER),
    "no": Command(in_match.drop_prompt, AS_ANSWER),
    "done": Command(in_match.drop_prompt, AS_ANSWER),
    "unsure": Command(in_match.ask_again, AS_ANSWER),
    "statement": Command(host.take, AS_ANSWER, not_here),
    "undo": Command(in_match.undo_or_redo, InterviewMode.go_back),
    "cancel": Command(in_match.drop_prompt, InterviewMode.cancel),
    "quit": Command(in_match.confirm, InterviewMode.confirm, LessonMode.end, in_time_out=True),
    "time_out": everywhere(time_out),
    "play_on": Command(play_on, play_on_or_carry_on, play_on_or_leave, in_time_out=True),
    "repeat": everywhere(repeat),
    "stop": everywhere(lambda *_: answered(""), in_time_out=True),
    "help": replace(query(queries.help_), interview=InterviewMode.help),
    "choices": Command(in_match.offer_choices, InterviewMode.list_choices),
    "pick": Command(in_match.offer_choices, InterviewMode.list_choices),
    "teach": Command(in_match.teach, InterviewMode.teach, not_here),
    "house": replace(query(queries.describe_house), interview=of_the_draft(wording.summary)),
    "change_house": SET_UP,
    "new_house": SET_UP,
    "list_houses": SET_UP,
    "change_players": SET_UP,
    "score": Command(tell_score, ask_the_app),
    "natural_voice": everywhere(ask_the_app),
    "system_voice": everywhere(ask_the_app),
    **dict.fromkeys(COMMENTARY_STEPS, everywhere(set_commentary)),
    "show_board": everywhere(ask_the_app),
    "renew_token": everywhere(ask_the_app),
    # In set-up alone
    **dict.fromkeys(
        ("change_rules", "spell", "spell_player", "spell_room"), Command(None, AS_ANSWER)
    ),
    "start_over": Command(None, InterviewMode.confirm),
    "fighter": Command(None, InterviewMode.offer_a_name),
    "imagined": Command(None, InterviewMode.adjust),
    "house_rules": Command(None, of_the_draft(wording.house_rules)),
    "repeat_question": Command(None, lambda *_: Outcome(Verdict.ASKED, closes=True)),
    "for_the_match": Command(None, lambda *_: refused(say("interview", "not_now"))),
    # Questions
    "where_everyone": query(queries.where_everyone),
    "where_player": query(queries.where_player),
    "where_me": query(queries.where_am_i),
    "where_object": query(queries.where_object),
    "whose_turn": query(queries.whose_turn),
    "how_long": query(queries.how_long),
    "can_block": query(queries.can_block),
    "room": query(queries.describe_room),
    "exits": query(queries.where_exits),
    "way": query(queries.way_to),
    "way_out": query(queries.way_to),
    "cards": query(queries.cards_left),
    "card_help": query(queries.card_help),
    "how_to_win": query(queries.how_to_win),
    "what_happened": query(queries.what_happened),
    "last_turn": query(queries.what_happened),
    "doors": query(queries.doors),
    "my_end": query(queries.my_end),
    "who_leads": query(queries.who_leads),
    **{f"rule_{topic}": query(queries.explain_rule) for topic in RULE_TOPICS.split()},
    "can": Command(guidance.can),
    "why_not": Command(guidance.why_not),
    "advice": Command(guidance.advise, lesson=LessonMode.say_step),
    "options": Command(in_match.options, lesson=LessonMode.say_step),
    "open_hand": Command(in_match.open_hand),
    "hand": Command(in_match.read_hand),
    # In a match
    **CORRECTIONS,
    "answer": Command(in_match.ask_again),
    "objection": Command(in_match.object_to_refusal, lesson=not_here),
    "swap_sides": Command(arranging.swap_sides, lesson=not_here),
    "next_match": Command(arranging.next_match, lesson=not_here),
    "dispute": Command(arranging.tell_dispute),
    "bracket": Command(arranging.tell_standings),
    "my_go": Command(in_match.ignore),  # table manners make it "my_turn", or drop it
    "that_was": Command(in_match.reassign),
    "redo": Command(in_match.undo_or_redo),
    "concede": Command(in_match.concede),
    "rematch": Command(in_match.confirm, InterviewMode.begin_anew, LessonMode.end),
    "go_on": Command(in_match.go_on, play_on_or_carry_on),
    "more": Command(in_match.go_on),
    "discard": Command(in_match.discard_cards),
    "redraw": Command(in_match.redraw, lesson=not_here),
    "alias": Command(host.note_aliases),
    "vote": Command(arranging.count_the_vote),
    "own_word": Command(in_match.own_word),
    "learn_word": Command(in_match.own_word),
    "call_word_on": Command(call_word),
    "call_word_off": Command(call_word),
    "sound_check": Command(in_match.leave_for, lesson=not_here),
    "skip": Command(in_match.ignore, lesson=LessonMode.skip),
    "end_lesson": Command(in_match.ignore, lesson=LessonMode.end),
}


def handlers(mode: Literal["match", "interview", "lesson"]) -> dict[str, Handler]:
    """With, under "confirmed", what a match does once a command has had its "yes"."""
    if mode == "interview":
        return {name: row.interview for name, row in COMMANDS.items() if row.interview}
    found = {name: getattr(row, mode) or row.match for name, row in COMMANDS.items() if row.match}
    return found | {"confirmed": in_match.carry_out}


def works_in_time_out(intent: Intent, prompt: Prompt | None) -> bool:
    if not isinstance(intent, Request):
        return False
    answers = prompt is not None and intent.command in ("yes", "no", "cancel")
    return answers or COMMANDS[intent.command].in_time_out
