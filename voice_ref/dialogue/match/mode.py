"""The match as a mode of the dialogue. It owns the match's history and what was last called."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, cast

from voice_ref.dialogue.candidates import Candidate, Hearing
from voice_ref.dialogue.confidence import weigh, weigh_typed
from voice_ref.dialogue.conversation import BREATH
from voice_ref.dialogue.hearing import hearing_of
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match import apply, evening, hands, hints, menu, queries, rewording
from voice_ref.dialogue.match.bot_turns import bot_answers
from voice_ref.dialogue.match.choosing import Choosing
from voice_ref.dialogue.match.context import Context, Scene
from voice_ref.dialogue.match.corrections import apply_corrections
from voice_ref.dialogue.match.evening import company
from voice_ref.dialogue.match.interpret import (
    MAY_GO_ON,
    UNFINISHED,
    Applied,
    Interpreter,
    attributed,
    decide,
    unless_repeated,
)
from voice_ref.dialogue.match.learning import Learnt, learn
from voice_ref.dialogue.match.remarks import Remarks
from voice_ref.dialogue.match.resolve import Ruling
from voice_ref.dialogue.match.revision import TableManners
from voice_ref.dialogue.match.seats import acts_for
from voice_ref.dialogue.match.secrecy import guard_new_hands, keep_secrets
from voice_ref.dialogue.match.stairs import by_stairs
from voice_ref.dialogue.messages import (
    Message,
    Notice,
    Outcome,
    Verdict,
    answered,
    asked,
    heeded,
    refused,
)
from voice_ref.dialogue.mode import Decision, Handler, Mode, Shared
from voice_ref.dialogue.preferences import PAUSE_STEP, SETTING_COMMANDS, Commentary
from voice_ref.dialogue.prompts import (
    Amendment,
    Choice,
    Confirmed,
    Handover,
    Intent,
    Menu,
    Prompt,
    choice_of,
    yes_or_no,
)
from voice_ref.dialogue.show.props import sure_prop
from voice_ref.game.corrections import Correction, CorrectionKind
from voice_ref.game.game import Game
from voice_ref.game.history import Entry, MatchHistory, Reopen
from voice_ref.game.house_changes import HouseToSave, change_in_play
from voice_ref.game.plays import Action, Play
from voice_ref.game.state import Player, State
from voice_ref.language.expected import ANY_WORDS, Expected, answer_phrases, expected_in_match
from voice_ref.language.facts import About, Fact
from voice_ref.language.meaning import Call, Request
from voice_ref.language.narration import briefly
from voice_ref.language.own_words import with_meanings
from voice_ref.language.phrases import load, name_words
from voice_ref.language.requests import phrases_of
from voice_ref.language.vocabulary import Vocabulary, known_objects, vocabulary_of
from voice_ref.language.wording import cards, cut_after, say, sentences
from voice_ref.utterance import UNKNOWN, Hypothesis, Utterance

FEW_ROOMS = 30  # in a larger house, only the rooms nearby are likely answers
DRAWL = 2.0  # how much longer a slow speaker's words may last
LONG, LONGEST_PART = 40, 29  # words of an answer that comes in parts, and of a part
NEVER_CUT = ("repeat", "go_on", "hand", "what_happened")
LOST = 3  # refusals and calls for help in a row
FOR_ANYONE = {"statement", *SETTING_COMMANDS}  # whether fighting or waiting


class MatchMode(Mode):
    need_no_call_word = (*Mode.need_no_call_word, "cancel")
    on_demand: ClassVar[frozenset[str]] = frozenset()  # commands that it always listens for

    def __init__(
        self, shared: Shared, handlers: Mapping[str, Handler], match: MatchHistory
    ) -> None:
        super().__init__(shared, handlers)
        self.match = match
        self._vocabulary: tuple[object, Vocabulary] | None = None
        self.context = Context()
        self._unsaved: list[Entry | HouseToSave] = []
        self._saved_house = match.game.house
        self.dealt: dict[str, bool] = {}  # asked for since this match began
        self.choosing = Choosing(self.preferences)
        self._remarks = Remarks(shared, self.conversation, self.choosing)
        self._has_numbered = self._has_greeted = False
        self._expected: tuple[object, Expected] | None = None
        self._stumbles = 0  # in a row
        self._applied: Applied | None = None
        self._breath_until = float("-inf")
        self._input = _InputSoFar(match.state)

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def vocabulary(self) -> Vocabulary:
        if self._vocabulary is None or self._vocabulary[0] != self._cast:
            game, players, dealt, aliases = key = self._cast
            self._vocabulary = key, vocabulary_of(game.house, players, dealt=dealt, aliases=aliases)
        return self._vocabulary[1]

    @property
    def _cast(self) -> tuple[Game, tuple[str, ...], bool, tuple[tuple[str, str], ...]]:
        players = self.state.players
        dealt = any(player.pockets and not player.bot for player in players)
        names = company(self.state)
        return self.match.game, names, dealt, self.preferences.aliases(names)

    @property
    def typist(self) -> str | None:
        """The player at whose seat the present input was typed."""
        return self._input.typist

    @property
    def is_plain(self) -> bool:
        """Whether the present input was in plain words, or has had its yes."""
        return self._input.is_plain

    @property
    def aloud(self) -> State:
        return hands.aloud(self.state, self.match.secret)

    @property
    def pause(self) -> float:
        return PAUSE_STEP * max(self.preferences.of(p.name).pause for p in self._speakers())

    @property
    def chooser(self) -> str:
        return self.choosing.chooser(self.state)

    @property
    def manners(self) -> TableManners:
        # Someone who must wait for their choices has no other chance to Block.
        names = [player.name for player in self.state.players]
        waits = (
            n for n in names if self.preferences.is_asked_to_block(n) or self.choosing.picks(n)
        )
        return TableManners(self.match.secret, frozenset(waits))

    def take_unsaved(self) -> list[Entry | HouseToSave]:
        """The house's file follows the match, through undo too."""
        unsaved, self._unsaved = [*self._unsaved, *self.match.take_unsaved()], []
        change = change_in_play(self._saved_house, house := self.match.game.house)
        self._saved_house = house
        return [*unsaved, change] if change else unsaved

    def expected(self) -> Expected:
        prompt, vocabulary, plain = (
            self.conversation.prompt,
            self.vocabulary,
            self.preferences.plain,
        )
        if prompt and prompt.captures:
            return ANY_WORDS
        self._has_numbered |= self._numbered  # for good, since a new grammar is slow to load
        commands = self.on_demand | ({"pick"} if self._has_numbered else set())
        own = [word for name in vocabulary.players for word in self.preferences.of(name).words]
        house = vocabulary.house  # a new grammar is slow to load, and a door or a lamp needs none
        places = ([(room.name, room.also, room.exits) for room in house.rooms], house.complete)
        things = {*house.weapons, *(o for room in house.rooms for o in room.objects)}
        names = (places, things - known_objects().keys(), house.cards, len(house.floors) > 1)
        key = (self._cast[1:], self.match.game.name, names, commands, own, plain)
        if self._expected is None or self._expected[0] != key:
            self._expected = (
                key,
                expected_in_match(self.match.game, vocabulary, commands, own, plain),
            )
        return self._expected[1]

    def due_answers(self) -> Sequence[str]:
        prompt, state = self.conversation.prompt, self.state
        if prompt and prompt.call:
            house = self.match.game.house
            rooms = [r for p in state.inside for r in (p.room, *house.adjacent[p.room])]
            names = [*(house.room if len(house.rooms) <= FEW_ROOMS else rooms)]
            names += (way.name for way in house.exits if way.room in names)
            names += [*house.room[state.turn.room].objects, *self.vocabulary.players]
            return answer_phrases(["yes_or_no"] if prompt.yes else [], dict.fromkeys(names))
        defences = answer_phrases(["defence", "yes_or_no"] if state.waiting else [])
        return super().due_answers() or defences

    def greet(self, now: float) -> list[Message]:
        guard_new_hands(self.match, self.preferences)
        self.context, self._remarks.result = Context(), self.match.result
        self.conversation.note_outcome(answered("", closes=True), now)
        text, self._has_greeted = self.greeting(), True
        return [Notice("greeting", text), *self.remarks(self.state)]

    def greeting(self) -> str:
        match = self.match
        if self._has_greeted:  # back from another mode
            return self.opening()
        title = self.preferences.take_safety_line()
        is_open = "" if match.steps else hands.open_hands(match.state, self.match.secret)
        warnings = [] if match.steps else evening.deck_warnings(match.game, match.state, match.deck)
        about = evening.standings(match.state) if match.steps else evening.billing(match.state)
        is_again = not match.game.house.complete and self.shared.announcer.recall()
        is_placed = (match.state.evening or is_again) and not (match.steps or match.game.on_a_line)
        where = queries.starts(match.state) if is_placed else ""
        if match.state.is_over:
            return sentences(title, self.opening(), about)
        return sentences(title, *warnings, is_open, about, where, self.opening())

    def opening(self) -> str:
        is_exposed = bool(self.match.game.exposed(self.state))
        return queries.opening(
            self.match, warns=is_exposed and self.preferences.once_tonight("exit")
        )

    def in_parts(self, first: str, rest: str) -> Outcome:
        """With an offer of the rest, unless that would push an open question aside."""
        if not rest or self.conversation.prompt or self.state.waiting:
            return answered(sentences(first, rest))
        self.conversation.keep_for_more(rest)
        offer = Prompt(say("tell", "more"), yes=(Request("more"),), is_aside=True)
        return Outcome(Verdict.ANSWERED, sentences(first, offer.text), offer)

    def standing(self) -> str:
        return queries.standing(self.state)

    def reminder(self) -> str:
        if self.match.finished or self.preferences.settings.detail < 0:
            return ""
        prompt = self.conversation.prompt
        return sentences(self.standing(), prompt.text if prompt and prompt.call else "")

    def interpret(self, given: Input) -> Decision:
        heard, prompt = given.utterance, self.conversation.prompt
        if not (heard.text or given.is_spoken):
            pressed = self.choosing.switch_pressed(
                self.chooser, prompt, paused=self.conversation.paused
            )
            return Decision(given, Candidate(heard.hypotheses[0], pressed))
        if prompt and prompt.captures:
            text = heard.text.replace(UNKNOWN, "")
            word = " ".join(name_words(text))
            cancels = not word or (word,) in phrases_of("cancel")
            request = Request("cancel") if cancels else replace(prompt.captures, word=word)
            return Decision(given, Candidate(Hypothesis(text), (request,)), MAY_GO_ON + self.pause)
        if given.is_spoken:
            weighed = weigh(self.hearing(given))
        else:
            typed = self.interpreter(given).candidate(Hypothesis(self._with_own_words(heard.text)))
            weighed = weigh_typed(replace(typed, hypothesis=heard.hypotheses[0]))
        decision = decide(given, weighed, self.match.game.house)
        # In a time out people talk at length, and only a plain command is of use.
        is_idle = self.conversation.paused and not decision.chosen.intents
        wait = decision.wait + self.pause / (1 if decision.wait else 2)
        wait = max(wait, UNFINISHED) if prompt and prompt.concedes else wait  # "yeah, no"
        return replace(decision, wait=wait, is_doubtful=decision.is_doubtful and not is_idle)

    def interpreter(self, given: Input) -> Interpreter:
        scene = Scene(self.match, self.vocabulary, self.conversation.prompt, self.match.secret)
        return Interpreter(self.context, scene, given)

    def hearing(self, given: Input) -> Hearing:
        interpreter, heard = self.interpreter(given), self._for_these_speakers(given.utterance)

        def candidate(words: Hypothesis, freely: bool) -> Candidate:
            return self.addressed(
                interpreter.candidate(self.from_the_call_word(words), freely=freely), heard
            )

        awaits = bool(self.due_answers())
        return hearing_of(
            heard, candidate, self.vocabulary, self.conversation, awaits_answer=awaits
        )

    def begin(self, decision: Decision) -> tuple[Intent, ...]:
        self.conversation.drop_aside(decision.chosen.intents)
        given, chosen, heard = decision.given, decision.chosen, decision.given.utterance
        runs_on = given.is_spoken and heard.start <= self._breath_until
        self._input = _InputSoFar(self.state, heard.end, chosen, runs_on, chosen.meaning.left_out)
        self._input.prop = sure_prop(chosen, given, self.vocabulary)
        self._input.is_one_call = len(chosen.intents) == 1
        self._input.typist = None if given.is_spoken else heard.carrier
        self._input.is_plain = chosen.meaning.is_plain or chosen.intents == (Request("yes"),)
        intents = unless_repeated(chosen, heard.start, self._applied if given.is_spoken else None)
        picks = intents and isinstance(intents[0], Request) and intents[0].command == "pick"
        if picks and not self._numbered and (given.is_spoken or heard.carrier):
            return ()
        return attributed(intents, heard.carrier, self.state)

    def perform(self, intent: Intent) -> Outcome:
        so_far, prompt, chooser = self._input, self.conversation.prompt, self.chooser
        match, count, before = self.match, len(self.match.steps), self.state
        outcome = self.carry_out(intent)
        guard_new_hands(self.match, self.preferences)
        made = [step.act for step in self.match.steps[count:] if isinstance(step.act, Play)]
        is_one_play = len(made) == 1 and isinstance(intent, Call | Play)
        if is_one_play and not (match.done[-1][0].rewound or outcome.prompt):
            if isinstance(intent, Call) and intent.letters:
                self.choosing.by_number.discard(chooser)
            hints.practise(self.preferences, before, made[0])
            outcome = replace(outcome, say=self._at_wanted_length(outcome.say, before, made[0]))
            self.preferences.note_play(before.turn.name)
        if made and so_far.prop and (made[-1].action is not Action.MOVE or so_far.is_one_call):
            self.shared.announcer.note_prop(self.match, so_far.prop)
            so_far.prop = ""
        if self._is_too_long(intent, outcome):
            outcome = self.in_parts(*cut_after(outcome.say, LONGEST_PART))
        so_far.plays += made
        so_far.runs_on |= outcome.verdict is Verdict.APPLIED
        context = Context() if outcome.closes else self.context
        self.context = context.after(intent, outcome, self.match, so_far.end)
        if so_far.left_out and outcome.verdict is not Verdict.IGNORED:
            missed, so_far.left_out = say("tell", "left_out", words=so_far.left_out), ""
            outcome = replace(outcome, say=sentences(missed, outcome.say))
        return replace(outcome, closes=outcome.closes or _closes(prompt, intent, outcome))

    def carry_out(self, intent: Intent) -> Outcome:
        match, manners, ruling = self.match, self.manners, self._input.take_ruling(intent)
        match intent:
            case Request(command=command, player=str(name)) if (
                command not in FOR_ANYONE and not self.state.has(name)
            ):
                return refused(say("refused", "not_in_match", player=name))
            case Call():
                return apply.play_call(match, manners, intent, ruling, runs_on=self._input.runs_on)
            case Play():
                return apply.play_chosen(match, manners, intent)
            case Amendment():
                return apply.amend(match, manners, intent, ruling)
            case Handover():
                return apply.hand_over(match, manners, intent.player, [intent.call])
            case Correction():
                if intent.fact is CorrectionKind.RENAMED:  # people go on using the old name
                    self.preferences.note_alias(Fact(About.ALIAS, intent.player, intent.words))
                return apply_corrections(match, [intent])
            case Learnt():
                return learn(match, intent)
            case Prompt():
                return asked(intent)
            case Menu():
                return self.offer(intent)
            case Confirmed():
                return self.handlers["confirmed"](self, intent.request)
            case Request():
                places = by_stairs(match.game.house, self.state.turn.room, intent.places, far=True)
                return self.handlers[intent.command](self, replace(intent, places=places))
        raise TypeError(intent)

    def why_barred(self, intent: Intent, barred: frozenset[str]) -> str:
        others = barred and barred & acts_for(self.match, intent, self.conversation.prompt)
        return say("refused", "other_seat", player=min(others)) if others else ""

    def is_private(self, outcome: Outcome, given: Input) -> bool:
        """A refusal of what was typed at a seat may tell what its hand lacks."""
        is_at_seat = not given.is_spoken and given.utterance.carrier in self.match.secret
        return is_at_seat and outcome.verdict is Verdict.REFUSED and not outcome.prompt

    def after_change(self) -> Iterable[Message]:
        return bot_answers(self.match)

    def follow_up(self, decision: Decision, messages: list[Message]) -> list[Message]:
        given, so_far, replies = decision.given, self._input, heeded(messages)
        applied = any(reply.verdict is Verdict.APPLIED for reply in replies)
        if so_far.plays and given.is_spoken:
            self._applied = Applied(decision.chosen.text, tuple(so_far.plays), so_far.end)
        elif applied:
            self._applied = None
        if replies or not given.is_spoken:
            self._breath_until = (
                so_far.end + BREATH if applied and given.is_spoken else float("-inf")
            )
        meaning = decision.chosen.meaning
        self.context = self.context.leading_on(meaning, given, was_heeded=bool(replies))
        if not replies or self.conversation.paused or self.leaving:
            return messages
        told = self.remarks(None if self.state == so_far.before else so_far.before)
        is_stumble = replies[-1].verdict is Verdict.REFUSED or Request("help") in meaning.items
        self._stumbles = 0 if applied else self._stumbles + is_stumble
        return [*messages, *told, *self._offer_the_lesson(so_far.end)]

    def _offer_the_lesson(self, now: float) -> Iterator[Message]:
        """Once, to a new player who seems lost."""
        is_new = self.preferences.of(self.state.turn.name).hints
        is_lost = self._stumbles >= LOST and not (self.conversation.prompt or self.on_demand)
        if is_new and is_lost and self.preferences.once("lesson"):
            offer = Prompt(say("ask", "lesson"), yes=(Request("teach"),))
            self.conversation.note_outcome(asked(offer), now)
            yield Notice("offer", offer.text)

    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        given = decision, messages, self.match, self.conversation
        if decision.given.is_spoken:
            return rewording.for_speech(*given, call_word=self.preferences.call_word)
        return rewording.for_typing(*given)

    @property
    def commentary(self) -> Commentary:
        return self.preferences.commentary

    def on_pick(self) -> None:
        self.choosing.by_number.add(self.chooser)

    def on_quiet(self, now: float) -> list[Message]:
        state = self.state
        is_bots_turn = state.turn.bot and not (state.is_over or state.waiting)
        return list(self.remarks(state)) if is_bots_turn else []

    def remarks(self, before: State | None) -> Iterator[Message]:
        """The bots' plays, a hand, a hint and choices. `before` is given after a change."""
        if before:
            yield from self._remarks.after(self.match, before, self.commentary, self._input.end)
        prompt = self.conversation.prompt
        if self.choosing.picks(self.chooser) and (prompt is None or prompt.confirms):
            outcome = self.offer(Menu(yes_or_no(prompt)) if prompt else None)
            if prompt and outcome.prompt and outcome.prompt.numbers:  # "yes" still works
                yes = (*prompt.yes, *prompt.rest)
                outcome = replace(outcome, prompt=replace(outcome.prompt, yes=yes))
            self.conversation.note_outcome(outcome, self._input.end)
            yield Notice(self.scan_event, outcome.say)

    def choices_for(self, player: str, *, blind: bool = False) -> tuple[Choice, ...]:
        """The player's plays and undo. Unless `blind`, the labels may give their hand away."""
        return menu.choices_for(self.match, player, blind=blind)

    def offer(self, choices: Menu | None = None) -> Outcome:
        """These choices or else all, read in the way that the chooser picks."""
        if choices is None:
            everything = self.choices_for(self.chooser, blind=self.chooser in self.match.secret)
            choices = Menu((*everything, choice_of("quit")))
        return self.choosing.read_out(self.chooser, choices)

    def choose_cards(self, player: str, *, dealt: bool) -> None:
        self.preferences.set(player, dealt=dealt)
        self.dealt[player] = dealt

    def take_up(self, match: MatchHistory) -> None:
        """Go on with another match."""
        self._unsaved, self._saved_house = self.take_unsaved(), match.game.house
        keep_secrets(self.match, match)
        guard_new_hands(match, self.preferences)
        self.match = match

    def reopen_previous(self) -> bool:
        """Go back into the evening's last match, if nothing stands in this one."""
        if self.match.can_undo or not self.match.previous:
            return False
        self._unsaved += [*self.match.take_unsaved(), Reopen()]
        self.take_up(self.match.previous)
        return True

    @property
    def _numbered(self) -> bool:
        return bool(self.conversation.prompt and self.conversation.prompt.numbers)

    def _speakers(self) -> list[Player]:
        return [self.state.to_act, self.state.defender or self.state.turn]

    def _with_own_words(self, text: str) -> str:
        first, second = (self.preferences.of(player.name).words for player in self._speakers())
        return with_meanings(text, second | first, self.vocabulary)

    def _for_these_speakers(self, heard: Utterance) -> Utterance:
        """With their own words, any numbers on offer, and none of a slow speaker's pauses."""
        slow = self.pause > 0
        numbers = load("things")["misheard_numbers"] if self._numbered else {}

        def fitted(text: str) -> str:
            return self._with_own_words(numbers.get(text, text.replace(",", "") if slow else text))

        hypotheses = tuple(replace(h, text=fitted(h.text)) for h in heard.hypotheses)
        transcript = heard.transcript and replace(
            heard.transcript, text=fitted(heard.transcript.text)
        )
        voiced = heard.voiced / (DRAWL if slow else 1)
        return replace(heard, hypotheses=hypotheses, transcript=transcript, voiced=voiced)

    def _is_too_long(self, intent: Intent, outcome: Outcome) -> bool:
        is_answer = outcome.verdict is Verdict.ANSWERED and not outcome.prompt
        may_be_cut = isinstance(intent, Request) and intent.command not in NEVER_CUT
        is_long = len(outcome.say.split()) > LONG
        return is_answer and may_be_cut and is_long and self.preferences.settings.detail <= 0

    def _at_wanted_length(self, text: str, before: State, play: Play) -> str:
        state, detail = self.state, self.preferences.settings.detail
        if self.preferences.wants_it_brief(before.turn.name) or self.on_demand:
            return (
                text
                if state.house != before.house
                else briefly(self.match.game, before, play, state)
            )
        if not detail or state.waiting or state.winner:
            return text
        left = say("tell", "has_cards", player=state.turn.name, cards=cards(state.turn.cards_left))
        return sentences(text, queries.positions(state), left)


@dataclass
class _InputSoFar:
    """The input that is being committed."""

    before: State
    end: float = 0.0
    chosen: Candidate | None = None
    runs_on: bool = False  # the next play is in the same breath as the last
    left_out: str = ""  # words that were not understood, until that has been said
    prop: str = ""  # for the announcer
    is_one_call: bool = True
    typist: str | None = None
    is_plain: bool = True
    plays: list[Play] = field(default_factory=list)

    def take_ruling(self, intent: Intent) -> Ruling | None:
        """The ruling from `interpret`, which holds only for the first thing that is done."""
        chosen, self.chosen = self.chosen, None
        is_first = chosen and chosen.intents and chosen.intents[0] is intent
        return cast("Ruling | None", chosen.ruling) if chosen and is_first else None


def _closes(prompt: Prompt | None, intent: Intent, outcome: Outcome) -> bool:
    """A wrong answer leaves the question open for a right one."""
    call = intent.call if isinstance(intent, Amendment | Handover) else intent
    answers = prompt and prompt.call and isinstance(call, Call) and prompt.call.verb is call.verb
    return outcome.verdict is Verdict.APPLIED or (
        outcome.verdict is Verdict.REFUSED and not answers
    )
