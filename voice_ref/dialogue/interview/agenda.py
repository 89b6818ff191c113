"""What to ask next. It follows from the draft alone, so nothing known is ever asked for."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.interview.draft import Ask, Draft, Memory, Presets, Question
from voice_ref.dialogue.interview.returning import goes_on
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.evening import ENTRANTS, Entrant
from voice_ref.game.lineup import Lineup
from voice_ref.language.wording import say


@dataclass(frozen=True)
class Agenda:
    presets: Presets
    memory: Memory
    preferences: Preferences

    def next(self, draft: Draft) -> Question | None:
        house, rulebook = draft.house_in_play, draft.rulebook
        roomless = self.roomless(draft)
        is_short = not house.rooms or (
            rulebook.on_a_line and len(house.classic_line()) < rulebook.least_rooms
        )
        # The computer uses only the doors that are known.
        is_alone = len(draft.people) == 1 < len(draft.entrants) and not rulebook.on_a_line
        apart = house.cut_off if house.complete or (is_alone and draft.is_described) else ()
        if draft.urgent:
            return draft.urgent[0]
        if apart:
            return Question(Ask.DOORS, apart[0])
        if draft.changing:
            return Question(Ask.CHANGES)
        if question := about_company(draft) or self._which_house(draft):
            return question
        if is_short and (rulebook.on_a_line or is_alone):
            return Question(Ask.LINE if rulebook.on_a_line else Ask.KIND)
        if self.sets_aside(draft):
            return Question(Ask.SET_ASIDE)
        if roomless:
            return Question(Ask.START, "" if roomless == draft.people else roomless[0])
        if len(house.exits) < rulebook.least_exits:
            return Question(Ask.EXITS)
        if self.undecided(draft):
            return Question(Ask.CARDS)
        return Question(Ask.READY) if draft.by_touch else None

    def roomless(self, draft: Draft) -> list[str]:
        """Who must still say where they stand."""
        names, state = draft.people, self.presets.unfinished
        if state and self.goes_on(draft):
            names = [] if state.is_over else [p.name for p in state.inside if not p.bot]
        elif draft.rotates and draft.house.rooms:  # each gets a safe room when their match comes
            names = []
        is_placed = draft.rulebook.on_a_line
        return [e.name for e in draft.entrants if e.name in names and not (e.room or is_placed)]

    def goes_on(self, draft: Draft) -> bool:
        """Whether the match from which set-up was opened does."""
        return goes_on(draft, self.presets, lambda name: self.dealt(draft, name))

    def sets_aside(self, draft: Draft) -> bool:
        """Whether a new match would replace one that was being played, which nobody agreed to."""
        is_agreed = Question(Ask.SET_ASIDE) in draft.answered or self.goes_on(draft)
        return bool(self.presets.unfinished and self.presets.has_plays and not is_agreed)

    def sample(self, draft: Draft) -> str:
        """The house to imagine."""
        return say("interview", "sample_line" if draft.rulebook.on_a_line else "sample")

    def dealt(self, draft: Draft, name: str) -> bool | None:
        current = self.presets.current.entrants if self.presets.current else ()
        sources = (
            draft.dealt.get(name),
            draft.dealt.get(""),
            self.presets.dealt,
            next((entrant.dealt for entrant in current if entrant.name == name), None),
            self.preferences.of(name).dealt,
        )
        return next((dealt for dealt in sources if dealt is not None), None)

    def undecided(self, draft: Draft) -> list[str]:
        return [name for name in draft.people if self.dealt(draft, name) is None]

    def newcomers(self, draft: Draft) -> list[str]:
        """Who has not played before. A setting made in this interview does not change that."""
        before = self.presets.current or self.memory.last
        known = {*self.preferences.settings.players}
        known |= {entrant.name.casefold() for entrant in before.entrants} if before else set()
        return [n for n in draft.people if n in draft.newcomers or n.casefold() not in known]

    def lineup(self, draft: Draft) -> Lineup:
        def seated(entrant: Entrant) -> Entrant:
            return replace(entrant, dealt=bool(entrant.bot or self.dealt(draft, entrant.name)))

        house, rulebook = draft.house_in_play, draft.rulebook
        deck = self.presets.current.deck if self.presets.current else self.presets.deck
        if draft.quick:
            deck = rulebook.with_own_cards(rulebook.named_deck(quick=True), house)
        entrants = tuple(map(seated, draft.entrants))
        is_our_choice = not (deck or self.presets.dealt or self.presets.current)
        if is_our_choice and any(entrant.dealt and not entrant.bot for entrant in entrants):
            deck = rulebook.with_own_cards(rulebook.lively_deck(), house)
        return Lineup(
            house, rulebook.name, entrants, deck, draft.dispute, draft.series, draft.best_of
        )

    def _which_house(self, draft: Draft) -> Question | None:
        if draft.house.rooms or Question(Ask.HOUSE) in draft.answered:
            return None
        if self.memory.saved:
            return Question(Ask.HOUSE)
        return Question(Ask.IMAGINED) if self.preferences.settings.seated else None


def about_company(draft: Draft) -> Question | None:
    count, teams = len(draft.entrants), [entrant.team for entrant in draft.entrants]
    if not draft.people:
        return Question(Ask.NAME if count else Ask.PLAYERS)
    if count < (ENTRANTS[0] if draft.rotates else 2):
        return Question(Ask.MORE_PLAYERS)
    if count > draft.rulebook.most_players and not draft.rotates:
        return Question(Ask.TOURNAMENT)
    has_teams = any(team is not None for team in teams)
    is_uneven = has_teams and (None in teams or len({*teams}) < 2 or count < 3)
    return Question(Ask.PLAYERS) if is_uneven else None
