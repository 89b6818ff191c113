"""The match as a mode of the dialogue. It owns the match's history and what was last called."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, cast

from voice_ref.dialogue.candidates import Candidate, Hearing
from voice_ref.dialogue.confidence import Confidence, weigh, weigh_typed
from voice_ref.dialogue.conversation import BREATH
from voice_ref.dialogue.inputs import Input
from voice_ref.dialogue.match import apply, evening, hands, hints, menu, queries
from voice_ref.dialogue.match.bot_turns import bot_answers, bot_turns
from voice_ref.dialogue.match.context import Context, Scene
from voice_ref.dialogue.match.interpret import (
    MAY_GO_ON,
    Applied,
    Interpreter,
    attributed,
    decide,
    unless_repeated,
)
from voice_ref.dialogue.match.resolve import Ruling
from voice_ref.dialogue.match.revision import TableManners
from voice_ref.dialogue.match.seats import acts_for
from voice_ref.dialogue.match.stairs import by_stairs
from voice_ref.dialogue.messages import (
    Message,
    Notice,
    Outcome,
    Reply,
    Verdict,
    asked,
    heeded,
    is_ignored,
)
from voice_ref.dialogue.mode import Decision, Handler, Mode, Shared
from voice_ref.dialogue.preferences import PAUSE_STEP, Commentary
from voice_ref.dialogue.prompts import (
    Amendment,
    Choice,
    Confirmed,
    Handover,
    Intent,
    Menu,
    Prompt,
    choice_of,
    numbered,
    scanned,
    yes_or_no,
)
from voice_ref.game.corrections import Correction
from voice_ref.game.game import Game
from voice_ref.game.history import Abandon, Entry, MatchHistory, Reopen
from voice_ref.game.lineup import Lineup, lineup_of
from voice_ref.game.plays import Play
from voice_ref.game.state import Player, State
from voice_ref.language.expected import ANY_WORDS, Expected, answer_phrases, expected_in_match
from voice_ref.language.meaning import Call, Request
from voice_ref.language.mending import mended
from voice_ref.language.narration import briefly
from voice_ref.language.own_words import with_meanings
from voice_ref.language.phrases import load, name_words
from voice_ref.language.requests import after_call_word, phrases_of
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.language.wording import cards, say, sentences
from voice_ref.utterance import UNKNOWN, Hypothesis, Utterance

WHOLE_CALL = 3  # words
READ_FREELY = 3  # of the first listener's hypotheses; the wording model is slow for all twenty
FEW_ROOMS = 30  # in a larger house, only the rooms nearby are likely answers
DRAWL = 2.0  # how much longer a slow speaker's words may last

_vocabulary = lru_cache(2)(Vocabulary)  # a rematch needs no new one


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
        self._unsaved: list[Entry] = []  # of matches before this one
        self._dealt: dict[str, bool] = {}  # asked for since this match began
        self._by_number: set[str] = set()  # players whose last play was picked by number
        self._has_numbered = self._has_greeted = False
        self._expected: tuple[object, Expected] | None = None
        self._applied: Applied | None = None
        self._breath_until = float("-inf")
        self._input = _InputSoFar(match.state)

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def vocabulary(self) -> Vocabulary:
        if self._vocabulary is None or self._vocabulary[0] != self._cast:
            game, players, dealt = key = self._cast
            self._vocabulary = key, _vocabulary(game.house, players, dealt=dealt)
        return self._vocabulary[1]

    @property
    def _cast(self) -> tuple[Game, tuple[str, ...], bool]:
        players = self.state.players
        dealt = any(player.pockets and not player.bot for player in players)
        return self.match.game, tuple(player.name for player in players), dealt

    @property
    def aloud(self) -> State:
        return hands.aloud(self.state, self.preferences.secret)

    @property
    def pause(self) -> float:
        return PAUSE_STEP * max(self.preferences.of(p.name).pause for p in self._speakers())

    @property
    def chooser(self) -> str:
        """The person whom the choices are for."""
        state = self.state
        people = [player.name for player in (state.to_act, *state.players) if not player.bot]
        helped = [name for name in people if self._picks(name)]
        return (helped or people)[0] if state.winner else people[0]

    @property
    def manners(self) -> TableManners:
        # Someone who must wait for their choices has no other chance to Block.
        names = self.vocabulary.players
        waits = (n for n in names if self.preferences.is_asked_to_block(n) or self._picks(n))
        return TableManners(self.preferences.secret, frozenset(waits))

    def take_unsaved(self) -> list[Entry]:
        entries, self._unsaved = self._unsaved + self.match.take_unsaved(), []
        return entries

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
        key = (vocabulary, commands, own, plain)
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
            return answer_phrases(["yes_or_no"] * bool(prompt.yes), dict.fromkeys(names))
        defences = answer_phrases(["defence", "yes_or_no"] * state.waiting)
        return super().due_answers() or defences

    def greet(self, now: float) -> list[Message]:
        text, self._has_greeted = self.greeting(), True
        return [Notice("greeting", text), *self.remarks(self.state)]

    def greeting(self) -> str:
        match, settings = self.match, self.preferences.settings
        if self._has_greeted:  # back from another mode
            return queries.opening(match)
        key = "title" if settings.detail < 0 else "seated" if settings.seated else "greeting"
        is_open = "" if match.steps else hands.open_hands(match.state, self.preferences.secret)
        secret, seated = self.preferences.secret, self.preferences.seated
        if any(p.pockets and p.name in secret - seated for p in match.state.players):
            is_open = sentences(is_open, say("hand", "take_seats"))
        warnings = [] if match.steps else evening.deck_warnings(match.game, match.state, match.deck)
        about = evening.standings(match.state) if match.steps else evening.billing(match.state)
        is_placed = match.state.evening and not (match.steps or match.game.on_a_line)
        where = queries.starts(match.state) if is_placed else ""
        if match.state.winner:
            return sentences(say("tell", key), queries.opening(match), about)
        return sentences(say("tell", key), *warnings, is_open, about, where, queries.opening(match))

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
            return Decision(given, Candidate(heard.hypotheses[0], self._switch_pressed()))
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
        return replace(decision, wait=wait, is_doubtful=decision.is_doubtful and not is_idle)

    def interpreter(self, given: Input) -> Interpreter:
        scene = Scene(
            self.match, self.vocabulary, self.conversation.prompt, self.preferences.secret
        )
        return Interpreter(self.context, scene, given)

    def hearing(self, given: Input) -> Hearing:
        interpreter, heard = self.interpreter(given), self._for_these_speakers(given.utterance)

        def candidate(hypothesis: Hypothesis, rank: int = 0) -> Candidate:
            words, freely = self.from_the_call_word(hypothesis), rank < READ_FREELY
            return self.addressed(interpreter.candidate(words, freely=freely), heard)

        listed = [candidate(hypothesis, rank) for rank, hypothesis in enumerate(heard.hypotheses)]
        best = listed[0]
        # Forced among the answers, a whole other call would pass for one of them.
        is_other = best.meaning.is_plain and best.intents and not best.is_due
        forced = () if is_other and len(best.text.split()) >= WHOLE_CALL else heard.answers
        answers = [candidate(hypothesis, READ_FREELY) for hypothesis in forced]
        if answers and not (answers[0].intents or self.due_answers()):
            answers = []  # words over the referee's voice are no less a call for not being "stop"
        # A prompt is no reason to doubt a new play, unless the words may also answer it.
        is_asking = bool(self.conversation.prompt) and any(
            c.is_due for c in (*listed, *answers[:1])
        )
        in_chat = self.conversation.is_in_chat(heard) and after_call_word(heard.text) is None
        hearing = Hearing(heard, listed, is_asking=is_asking, answers=answers, in_chat=in_chat)
        prompt = self.conversation.prompt
        hearing = replace(hearing, yes_concedes=bool(prompt and prompt.concedes))
        if not heard.transcript:
            return hearing
        text = heard.transcript.text
        better = Hypothesis(mended(text, heard.text.replace(UNKNOWN, ""), self.vocabulary))
        return replace(hearing, transcribed=candidate(Hypothesis(text)), mended=candidate(better))

    def begin(self, decision: Decision) -> tuple[Intent, ...]:
        given, chosen, heard = decision.given, decision.chosen, decision.given.utterance
        runs_on = given.is_spoken and heard.start <= self._breath_until
        self._input = _InputSoFar(self.state, heard.end, chosen, runs_on, chosen.meaning.left_out)
        intents = unless_repeated(chosen, heard.start, self._applied if given.is_spoken else None)
        picks = intents and isinstance(intents[0], Request) and intents[0].command == "pick"
        if picks and not self._numbered and (given.is_spoken or heard.carrier):
            return ()
        return attributed(intents, heard.carrier, self.state)

    def perform(self, intent: Intent) -> Outcome:
        so_far, prompt, chooser = self._input, self.conversation.prompt, self.chooser
        match, count, before = self.match, len(self.match.steps), self.state
        outcome = self.carry_out(intent)
        made = [step.act for step in self.match.steps[count:] if isinstance(step.act, Play)]
        is_one_play = len(made) == 1 and isinstance(intent, Call | Play)
        if is_one_play and not (match.done[-1][0].rewound or outcome.prompt):
            if isinstance(intent, Call) and intent.letters:
                self.stop_numbering(chooser)
            hints.practise(self.preferences, before, made[0])
            outcome = replace(outcome, say=self._at_wanted_length(outcome.say, before, made[0]))
        so_far.plays += made
        so_far.runs_on |= outcome.verdict is Verdict.APPLIED
        context = Context() if outcome.closes else self.context
        self.context = context.after(intent, outcome, self.match, so_far.end)
        if so_far.left_out and outcome.verdict is Verdict.APPLIED:
            missed, so_far.left_out = say("tell", "left_out", words=so_far.left_out), ""
            outcome = replace(outcome, say=sentences(missed, outcome.say))
        return replace(outcome, closes=outcome.closes or _closes(prompt, intent, outcome))

    def carry_out(self, intent: Intent) -> Outcome:
        match, manners, ruling = self.match, self.manners, self._input.take_ruling(intent)
        match intent:
            case Call():
                return apply.play_call(match, manners, intent, ruling, runs_on=self._input.runs_on)
            case Play():
                return apply.play_chosen(match, manners, intent)
            case Amendment():
                return apply.amend(match, manners, intent, ruling)
            case Handover():
                return apply.hand_over(match, manners, intent.player, [intent.call])
            case Correction():
                return apply.apply_correction(match, intent)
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

    def after_change(self) -> Iterable[Message]:
        return bot_answers(self.match)

    def follow_up(self, decision: Decision, replies: Sequence[Reply]) -> Iterable[Message]:
        given, so_far = decision.given, self._input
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
            return ()
        return self.remarks(None if self.state == so_far.before else so_far.before)

    def reword(self, decision: Decision, messages: list[Message]) -> list[Message]:
        given, first, paused = decision.given, messages[0], self.conversation.paused
        text = given.utterance.text
        if given.is_spoken:
            if said := "" if decision.chosen.intents or paused else self._pardon(decision):
                return [Reply(Verdict.ASKED, said, self.state, decision.chosen.text)]
            return [
                replace(m, say="") if isinstance(m, Reply) and is_ignored(m) else m
                for m in messages
            ]
        if given.utterance.carrier in self.preferences.secret:  # it may tell what a hand lacks
            messages = [
                replace(m, is_private=True)
                if isinstance(m, Reply) and m.verdict is Verdict.REFUSED
                else m
                for m in messages
            ]
        if not text:
            return messages if decision.chosen.intents else []
        if heeded(messages) or not isinstance(first, Reply):
            return [message for message in messages if not is_ignored(message)]
        key = "hint_same" if decision.chosen.meaning.addition else "hint"
        key = "hint_paused" if paused else "hint_over" if self.match.finished else key
        key = "hint_secret" if key == "hint" and self.state.turn.pockets else key
        return [
            replace(first, say=first.say or say("tell", key, example=queries.example(self.match)))
        ]

    def _pardon(self, decision: Decision) -> str:
        """What to say to words that came to nothing, if they were probably meant for us."""
        heard = decision.given.utterance
        if len(after_call_word(decision.chosen.text) or ()) > 1:
            return say("tell", "pardon")
        may_answer = decision.is_unsure or any(h.text != UNKNOWN for h in heard.answers[:1])
        if question := self.conversation.ask_again(heard) if may_answer else "":
            return say("tell", "once_more", question=question)
        is_unclear = decision.confidence is Confidence.UNCLEAR and not self.preferences.call_word
        return say("tell", "say_again") if is_unclear else ""

    @property
    def commentary(self) -> Commentary:
        return self.preferences.commentary

    def _early_introduction(self) -> list[Notice]:
        """It usually comes last, but must not follow a bot's first turn or be lost to an offer."""
        state = self.state
        if self.match.steps or self.conversation.prompt or self._picks(self.chooser):
            return []
        is_early = state.turn.bot or self._dead_hand(state)
        return self.shared.announcer.remarks(self.match, self.commentary) if is_early else []

    def _dead_hand(self, before: State) -> Prompt | None:
        state, me = self.state, self.state.turn
        is_fresh = state.clock != before.clock or state == before or not self.match.steps
        if not is_fresh or self.conversation.prompt or self._picks(me.name):
            return None
        is_dead = hands.is_open(me, self.preferences.secret) and hands.is_dead(
            self.match.game, state
        )
        return Prompt(say("tell", "dead_hand", player=me.name), yes=hands.PASS) if is_dead else None

    def on_pick(self) -> None:
        self._by_number.add(self.chooser)

    def stop_numbering(self, player: str) -> None:
        self._by_number.discard(player)

    def on_quiet(self, now: float) -> list[Message]:
        state = self.state
        is_bots_turn = state.turn.bot and not (state.winner or state.waiting)
        return list(self.remarks(state)) if is_bots_turn else []

    def remarks(self, before: State | None) -> Iterator[Message]:
        """The bots' plays, a hand, a hint and choices. `before` is given after a change."""
        if before:
            yield from self._early_introduction()
            yield from bot_turns(self.match)
            told = [Notice(kind, text) for kind, text in self._after_a_change(before) if text]
            if offer := self._dead_hand(before):
                self.conversation.note_outcome(asked(offer), self._input.end)
                told = [*(one for one in told if one.kind != "hint"), Notice("offer", offer.text)]
            may_speak = not (self.conversation.prompt or self._picks(self.chooser))
            level = self.commentary if may_speak else Commentary.OFF
            show = self.shared.announcer.remarks(self.match, level)
            # The verdict closes a match. Otherwise colour comes last, where it can be cut short.
            yield from (*show, *told) if self.state.winner else (*told, *show)
        prompt = self.conversation.prompt
        if self._picks(self.chooser) and (prompt is None or prompt.confirms):
            outcome = self.offer(Menu(yes_or_no(prompt)) if prompt else None)
            if prompt and outcome.prompt and outcome.prompt.numbers:  # "yes" still works
                yes = (*prompt.yes, *prompt.rest)
                outcome = replace(outcome, prompt=replace(outcome.prompt, yes=yes))
            self.conversation.note_outcome(outcome, self._input.end)
            yield Notice(self.scan_event, outcome.say)

    def choices_for(self, player: str, *, blind: bool = False) -> tuple[Choice, ...]:
        """The player's plays and undo. Unless `blind`, the labels may give their hand away."""
        return menu.choices_for(self.match, player, blind=blind)

    def buttons_for(self, player: str) -> tuple[Choice, ...]:
        prompt = self.conversation.prompt
        answers = yes_or_no(prompt) if prompt and prompt.confirms else ()
        others = (choice_of("play_on"),) if self.conversation.paused else self.choices_for(player)
        if self.state.turn.name == player and hands.is_dead(self.match.game, self.state):
            others += (Choice(say("choice", "pass"), hands.PASS),)
        return (*answers, *(menu.with_ways(self.match.game, self.state, one) for one in others))

    def offer(self, choices: Menu | None = None) -> Outcome:
        """These choices or else all, read in the way that the chooser picks."""
        player, scans = self.chooser, self.preferences.scans(self.chooser)
        if choices is None:
            everything = self.choices_for(player, blind=player in self.preferences.secret)
            choices = Menu((*everything, choice_of("quit")))
        elif scans and not choices.at and choices.nested:
            choices = Menu((*choices.choices, choice_of("choices")))
        prompt = scanned(choices) if scans else numbered(choices)
        return Outcome(Verdict.ANSWERED, prompt.text, prompt)

    def choose_cards(self, player: str, *, dealt: bool) -> None:
        self.preferences.set(player, dealt=dealt)
        self._dealt[player] = dealt

    def begin_again(self, *, first: int) -> MatchHistory:
        """An evening that is under way keeps its score. One that is over is played anew."""
        old, so_far = self.match, self.state.evening_now
        if not old.finished:
            old.enter(Abandon())
        lineup = self._lineup()
        if so_far and so_far.is_over:
            entrants = so_far.entrants if so_far.rotates else lineup.entrants
            lineup = replace(
                lineup, entrants=entrants, series=so_far.series, best_of=so_far.best_of
            )
        elif so_far:
            lineup = replace(lineup, evening=so_far)
        return self._begin(lineup, 0 if so_far else first)

    def begin_next(self) -> MatchHistory:
        old = self.match
        self._begin(replace(self._lineup(), evening=self.state.evening_now), 0).previous = old
        return self.match

    def reopen_previous(self) -> bool:
        """Go back into the evening's last match, if nothing stands in this one."""
        if self.match.can_undo or not self.match.previous:
            return False
        self._unsaved += [*self.match.take_unsaved(), Reopen()]
        self.match = self.match.previous
        return True

    def _lineup(self) -> Lineup:
        old = self.match
        lineup = lineup_of(old.game, old.start, old.state)
        entrants = (replace(e, dealt=self._dealt.get(e.name, e.dealt)) for e in lineup.entrants)
        return replace(lineup, entrants=tuple(entrants), deck=old.deck)

    def _begin(self, lineup: Lineup, first: int) -> MatchHistory:
        self._unsaved += self.match.take_unsaved()
        if (
            so_far := lineup.evening
        ) and not so_far.rotates:  # as they now play, and from their starts
            now = {entrant.name: entrant for entrant in lineup.entrants}
            lineup = replace(
                lineup,
                evening=replace(
                    so_far, entrants=tuple(now.get(e.name, e) for e in so_far.entrants)
                ),
            )
        game, start = lineup.begin(self.shared.chance.getrandbits(48))
        start = replace(start, clock=first % len(start.players))
        self.match = MatchHistory(game, start, lineup.deck, self.match.dispute)
        return self.match

    @property
    def _numbered(self) -> bool:
        return bool(self.conversation.prompt and self.conversation.prompt.numbers)

    def _picks(self, player: str) -> bool:
        return self.preferences.scans(player) or player in self._by_number

    def _speakers(self) -> list[Player]:
        return [self.state.to_act, self.state.defender or self.state.turn]

    def _switch_pressed(self) -> tuple[Intent, ...]:
        prompt = self.conversation.prompt
        command = "yes" if prompt and prompt.yes else "choices"
        command = "play_on" if self.conversation.paused and not prompt else command
        return (Request(command),) if self.preferences.scans(self.chooser) else ()

    def _with_own_words(self, text: str) -> str:
        first, second = (self.preferences.of(player.name).words for player in self._speakers())
        return with_meanings(text, second | first)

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

    def _at_wanted_length(self, text: str, before: State, play: Play) -> str:
        state, detail = self.state, self.preferences.settings.detail
        if detail < 0:
            return briefly(self.match.game, before, play, state)
        if not detail or state.waiting or state.winner:
            return text
        left = say("tell", "has_cards", player=state.turn.name, cards=cards(state.turn.cards_left))
        return sentences(text, queries.positions(state), left)

    def _after_a_change(self, before: State) -> Iterator[tuple[str, str]]:
        match, state, me = self.match, self.state, self.state.turn
        detail, secret = self.preferences.settings.detail, self.preferences.secret
        if (state.winner and not before.winner) or _is_over(state) > _is_over(before):
            yield "evening", evening.standings(state, is_brief=True)
            yield "settled", evening.verdict(state, match.dispute)
        if state.winner or state.waiting or self.conversation.prompt:
            return
        fresh = state.clock != before.clock or state == before or not match.steps
        changed = detail >= 0 and me.cards_left and me.pockets != before.turn.pockets
        if hands.is_open(me, secret) and (fresh or changed):
            yield "hand", hands.hand(me, secret)
        if detail >= 0 and not self._picks(me.name):
            yield "hint", hints.hint(self.preferences, match.game, before, state)


@dataclass
class _InputSoFar:
    """The input that is being committed."""

    before: State
    end: float = 0.0
    chosen: Candidate | None = None
    runs_on: bool = False  # the next play is in the same breath as the last
    left_out: str = ""  # words that were not understood, until that has been said
    plays: list[Play] = field(default_factory=list)

    def take_ruling(self, intent: Intent) -> Ruling | None:
        """The ruling from `interpret`, which holds only for the first thing that is done."""
        chosen, self.chosen = self.chosen, None
        is_first = chosen and chosen.intents and chosen.intents[0] is intent
        return cast("Ruling | None", chosen.ruling) if chosen and is_first else None


def _is_over(state: State) -> bool:
    return bool(state.evening and state.evening.is_ended)


def _closes(prompt: Prompt | None, intent: Intent, outcome: Outcome) -> bool:
    """A wrong answer leaves the question open for a right one."""
    call = intent.call if isinstance(intent, Amendment | Handover) else intent
    answers = prompt and prompt.call and isinstance(call, Call) and prompt.call.verb is call.verb
    return outcome.verdict is Verdict.APPLIED or (
        outcome.verdict is Verdict.REFUSED and not answers
    )
