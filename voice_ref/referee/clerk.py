"""Doing one deed at a time, and keeping what deeds change: the match and the open question."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from voice_ref.game.corrections import Correction
from voice_ref.game.lineup import lineup_of
from voice_ref.game.plays import Play
from voice_ref.game.standard import Standard
from voice_ref.game.state import State
from voice_ref.language.meaning import Call, Request, Topic, Verb
from voice_ref.language.own_words import is_free
from voice_ref.language.phrases import split
from voice_ref.language.understanding import understand
from voice_ref.language.vocabulary import NAMED, Vocabulary
from voice_ref.language.wording import say, sentences
from voice_ref.referee import answers, hands, menu, umpire, undoing
from voice_ref.referee.context import Context
from voice_ref.referee.match import Abandon, Entry, Match
from voice_ref.referee.messages import Verdict
from voice_ref.referee.preferences import TOPICS, Preferences
from voice_ref.referee.questions import Amendment, Choice, Confirmed, Deed, Handover, Menu, Question
from voice_ref.referee.rewinding import last_card
from voice_ref.referee.umpire import Outcome, answered, asked, refused

Errands = dict[Topic, Callable[[], str]]  # requests that only the program outside can answer

SET_UP = {Topic.CHANGE_HOUSE, Topic.NEW_HOUSE, Topic.CHANGE_PLAYERS, Topic.PLAY_BOT}
ASIDES = {Topic.TEACH, Topic.SOUND_CHECK, Topic.LIST_HOUSES}  # after which the match can go on


@dataclass
class Clerk:
    match: Match
    preferences: Preferences
    chance: random.Random
    errands: Errands
    secret: Collection[str]  # players whose hands are not read aloud

    context: Context = field(default_factory=Context)
    paused: bool = False
    finished: bool = False
    wish: Topic | None = None  # to leave the match for another conversation
    last_said: str = ""
    unsaid: str = ""  # what was cut short, for "go on"
    more: str = ""  # the rest of a long answer
    learning: Request | None = None  # the next thing heard is this player's own word
    by_number: set[str] = field(default_factory=set)  # whose last play was picked by number
    unsaved: list[Entry] = field(default_factory=list)  # of matches before this one
    due: str | None = None  # who is to speak next, where a lesson says so
    lesson: tuple[Choice, ...] = ()  # and what it wants them to choose
    _dealt: dict[str, bool] = field(default_factory=dict)  # asked for since this match began

    def __post_init__(self) -> None:
        self._learn_names()

    @property
    def chooser(self) -> str:
        """The person whom the choices are for."""
        state = self.match.state
        if self.due:
            return self.due
        people = [player.name for player in (state.to_act, *state.players) if not player.bot]
        helped = [name for name in people if self.picks(name)]
        return (helped or people)[0] if state.winner else people[0]

    @property
    def aloud(self) -> State:
        """The state, with no hand that may not be read out."""
        player = self.match.state.to_act
        return self.match.state.seen_by(player.name if hands.is_open(player, self.secret) else None)

    def picks(self, player: str) -> bool:
        return self.preferences.scans(player) or player in self.by_number

    def do(self, deed: Deed, *, runs_on: bool = False) -> Outcome:
        players = [] if self.due else [player.name for player in self.match.start.players]
        # Someone who must wait for their choices has no other chance to Block.
        self.match.game.always_asked = frozenset(
            name for name in players if self.preferences.of(name).always_ask or self.picks(name)
        )
        self.match.game.secret = frozenset(self.secret)
        match deed:
            case Call():
                return umpire.play_call(self.match, deed, runs_on=runs_on)
            case Play():
                return umpire.play(self.match, deed)
            case Amendment():
                return umpire.amend(self.match, deed)
            case Handover():
                return umpire.hand_over(self.match, deed.player, [deed.call])
            case Correction():
                return umpire.apply_correction(self.match, deed)
            case Question():
                return asked(deed)
            case Menu():
                return self.offer(deed)
            case Confirmed():
                return self._carry_out(deed.request)
            case Request():
                return self._grant(deed)

    def forget_what_was_said(self) -> None:
        """For when a hand becomes secret: hints and lists of choices told of it."""
        self.last_said, self.unsaid, self.more = answers.standing(self.match.state), "", ""
        if self.context.question and self.context.question.menu:
            self.context = replace(self.context, question=None)

    def offer(self, choices: Menu | None = None) -> Outcome:
        """These choices or else all, read in the way that the chooser picks."""
        player, scans = self.chooser, self.preferences.scans(self.chooser)
        if choices is None:
            everything = menu.choices_for(self.match, player, blind=player in self.secret)
            choices = Menu((*self.lesson, *everything, menu.command(Topic.QUIT)))
        elif scans and not choices.at and choices.nested:
            choices = Menu((*choices.choices, menu.command(Topic.CHOICES)))
        question = menu.scanned(choices) if scans else menu.numbered(choices)
        return Outcome(Verdict.ANSWERED, question.prompt, question)

    def _learn_names(self) -> None:
        players = self.match.start.players
        dealt = any(player.pockets and not player.bot for player in players)
        self.vocabulary = Vocabulary(self.match.game.house, [p.name for p in players], dealt=dealt)

    def _grant(self, request: Request) -> Outcome:
        topic, match = request.topic, self.match
        player = request.player or match.state.to_act.name
        if topic in answers.ANSWERS:
            return answered(answers.ANSWERS[topic](match, request))
        if topic in umpire.FACTS:
            return umpire.propose_correction(match, request)
        if topic in TOPICS:
            self.context = Context() if topic is Topic.SCANNING_OFF else self.context
            return answered(self.preferences.adjust(topic, player))
        if topic in self.errands:
            return answered(self.errands[topic]())
        if topic in ASIDES or (topic in SET_UP and (match.finished or not match.can_undo)):
            return self._carry_out(request)
        if topic in SET_UP:
            return asked(Question(say("ask", "leave_match"), yes=(Confirmed(request),)))
        match topic:
            case Topic.UNDO | Topic.REDO:
                self.context = Context()
                return undoing.undo(match) if topic is Topic.UNDO else undoing.redo(match)
            case Topic.THAT_WAS:
                return self._that_was(player)
            case Topic.CONCEDE:
                return umpire.propose_concession(match, request)
            case Topic.REMATCH | Topic.QUIT:
                return asked(Question(say("ask", topic), yes=(Confirmed(request),)))
            case Topic.OPTIONS:
                return self._options(request)
            case Topic.CHOICES | Topic.PICK:
                question = self.context.question
                return self.offer(question.menu if question and topic is Topic.PICK else None)
            case Topic.HAND:
                return answered(hands.hand(match.state.player(player), self.secret))
            case Topic.DISCARD:
                return self._discard(request)
            case Topic.DEALT_CARDS | Topic.PAPER_CARDS:
                return self._change_cards(player, dealt=topic is Topic.DEALT_CARDS)
            case Topic.OWN_WORD | Topic.LEARN_WORD:
                return self._own_word(replace(request, player=player))
        return self._steer(topic)

    def _steer(self, topic: Topic) -> Outcome:
        """Commands about the talking itself."""
        state = self.match.state
        match topic:
            case Topic.REPEAT:
                return answered(self.last_said or answers.standing(state))
            case Topic.STOP:
                return answered("")
            case Topic.GO_ON if state.waiting and state.turn.bot:
                return umpire.play_call(self.match, Call(Verb.NO_BLOCK))
            case Topic.GO_ON | Topic.MORE:
                cut = self.unsaid if topic is Topic.GO_ON else ""
                text, self.unsaid, self.more = cut or self.more, "", self.more if cut else ""
                return answered(text) if text else Outcome(Verdict.IGNORED, say("tell", "all_said"))
            case Topic.CALL_WORD_ON | Topic.CALL_WORD_OFF:
                self.preferences.call_word = topic is Topic.CALL_WORD_ON
                return answered(say("tell", topic))
            case Topic.TIME_OUT:
                self.paused, self.context = True, Context()
                return answered(say("tell", "time_out"))
            case Topic.PLAY_ON:
                self.paused = False
                return answered(sentences(say("tell", "play_on"), answers.standing(state)))
            case Topic.CANCEL | Topic.NO | Topic.YES:
                return self._drop_question(topic)
            case Topic.SKIP | Topic.END_LESSON:
                return Outcome(Verdict.IGNORED)
        return answered(say("tell", "not_here"))

    def _drop_question(self, topic: Topic) -> Outcome:
        """Cancel, "no", or a "yes" with nothing to agree to."""
        question = self.context.question
        if topic is Topic.CANCEL or (topic is Topic.NO and question):
            self.context = Context()
            if question and question.numbers:
                self.by_number.discard(self.chooser)
            key = "okay" if topic is Topic.NO else "cancelled" if question else "nothing_open"
            return answered(say("tell", key))
        if self.match.state.waiting:  # a cry of "no!" must not lose the match
            return Outcome(Verdict.ASKED, say("ask", "block"))
        return Outcome(Verdict.IGNORED)

    def _options(self, request: Request) -> Outcome:
        state = self.match.state
        if state.winner or state.waiting:
            return answered(answers.standing(state))
        if request.player not in (None, state.turn.name):
            return answered(sentences(answers.standing(state), answers.can_block(self.match)))
        few, self.more = menu.what_can_be_done(self.match.game, self.aloud)
        return answered(few)

    def _discard(self, request: Request) -> Outcome:
        choices = menu.discard_choices(self.aloud)
        if request.cards or not choices or self.match.state.waiting:
            return hands.discard(self.match, request.cards, self.secret)
        return replace(self.offer(Menu(choices, nested=True)), verdict=Verdict.ASKED)

    def _change_cards(self, player: str, *, dealt: bool) -> Outcome:
        self.preferences.set(player, dealt=dealt)
        self._dealt[player] = dealt
        now = self.match.state.player(player)
        if now.bot or bool(now.pockets) == dealt:
            return answered(hands.hand(now, self.secret))
        if self.match.can_undo:
            return answered(say("hand", "dealt_next" if dealt else "paper_next", player=player))
        self._begin_again(first=self.match.start.clock)
        told = say("hand", "dealt_now" if dealt else "paper_now", player=player)
        return Outcome(Verdict.APPLIED, sentences(told, hands.open_hands(self.aloud, self.secret)))

    def _own_word(self, request: Request) -> Outcome:
        parts = self.vocabulary.find(split(request.meant))
        is_name = len(parts) == 1 and parts[0].kind in NAMED
        if not (is_name or understand(request.meant, self.vocabulary).items):
            return refused(say("word", "means_nothing", meant=request.meant))
        if not request.word:
            self.learning = request
            return Outcome(Verdict.ASKED, say("word", "listening", meant=request.meant))
        taken = understand(request.word, self.vocabulary).items
        if taken or not is_free(request.word, self.vocabulary):
            return refused(say("word", "taken", word=request.word))
        if request.topic is Topic.OWN_WORD:
            return self._carry_out(request)
        prompt = say("word", "sure", word=request.word, meant=request.meant)
        return asked(Question(prompt, yes=(Confirmed(request),)))

    def _that_was(self, player: str) -> Outcome:
        question, said = self.context.question, self.context.said
        unplayed = question.call if question and question.amends is None else None
        unplayed = unplayed or (said.call if said and said.index is None else None)
        self.context = Context()
        if unplayed and player != self.match.state.turn.name:
            return umpire.hand_over(self.match, player, [unplayed])
        current = said and said.index is not None and said.index == last_card(self.match)
        return umpire.that_was(self.match, player, said.call if said and current else None)

    def _carry_out(self, request: Request) -> Outcome:
        if request.topic is Topic.QUIT:
            self.finished = True
            return answered(say("tell", "goodbye"))
        if request.word and request.player:
            words = self.preferences.of(request.player).words | {request.word: request.meant}
            self.preferences.set(request.player, words=words)
            slots = {"player": request.player, "word": request.word, "meant": request.meant}
            return answered(say("word", "learnt", **slots))
        if request.topic is not Topic.REMATCH:
            self.wish, self.context = request.topic, Context()
            return answered(say("tell", "okay"))
        self._begin_again(first=self.match.start.clock + 1)
        match = self.match
        where = answers.positions(match.start) if isinstance(match.game, Standard) else ""
        told = sentences(say("tell", "rematch"), where, answers.opening(match))
        return Outcome(Verdict.APPLIED, told)

    def _begin_again(self, *, first: int) -> None:
        old, lineup = self.match, lineup_of(self.match.game, self.match.start)
        if not old.finished:
            old.enter(Abandon())
        self.unsaved += old.unsaved
        entrants = (replace(e, dealt=self._dealt.get(e.name, e.dealt)) for e in lineup.entrants)
        lineup = replace(lineup, entrants=tuple(entrants), deck=old.deck)
        game, start = lineup.begin(self.chance.getrandbits(48))
        start = replace(start, clock=first % len(start.players))
        self.match = Match(game, start, old.deck, old.dispute)
        self._learn_names()
