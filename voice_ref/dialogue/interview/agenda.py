"""What to ask next. It follows from the draft alone, so nothing known is ever asked for."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.interview import building, usual
from voice_ref.dialogue.interview.draft import Ask, Draft, Memory, Presets, Question
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.lineup import Entrant, Lineup
from voice_ref.language.wording import say

AFTER_THE_HOUSE = (Ask.START, Ask.CARDS, Ask.DISPUTE, Ask.LESSON)


@dataclass(frozen=True)
class Agenda:
    presets: Presets
    memory: Memory
    preferences: Preferences

    def next(self, draft: Draft) -> Question | None:
        if draft.urgent:
            return draft.urgent[0]
        if not draft.rules:
            return Question(Ask.RULES)
        if not draft.people:
            return Question(Ask.PLAYERS)
        if len(draft.entrants) == 1:
            declined = Question(Ask.OPPONENT) in draft.answered
            return Question(Ask.MORE_PLAYERS if declined else Ask.OPPONENT)
        if question := self._which_house(draft) or _about_house(draft):
            return question
        if draft.changing:
            return Question(Ask.CHANGES)
        roomless = [e.name for e in draft.entrants if not (e.room or e.bot)]
        if roomless and not draft.rulebook.on_a_line:
            return Question(Ask.START, roomless[0])
        if self.undecided(draft):
            return Question(Ask.CARDS)
        wanted = [Ask.DISPUTE, *[Ask.LESSON] * bool(self.newcomers(draft) and not draft.lesson)]
        return next((Question(ask) for ask in wanted if Question(ask) not in draft.answered), None)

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

        house = building.without_rooms(draft.house, *draft.left_out)
        deck = self.presets.current.deck if self.presets.current else self.presets.deck
        entrants = tuple(map(seated, draft.entrants))
        return Lineup(house, draft.rules or "", entrants, deck, draft.dispute)

    def _which_house(self, draft: Draft) -> Question | None:
        if draft.house.rooms or Question(Ask.HOUSE) in draft.answered:
            return None
        if self.memory.saved:
            return Question(Ask.HOUSE)
        return Question(Ask.IMAGINED) if self.preferences.settings.seated else None


def _about_house(draft: Draft) -> Question | None:
    house, rulebook = draft.house, draft.rulebook

    def unanswered(ask: Ask, abouts: list[str]) -> Question | None:
        return next((q for a in abouts if (q := Question(ask, a)) not in draft.answered), None)

    if not house.rooms:
        return Question(Ask.LINE if rulebook.on_a_line else Ask.ROOMS)
    if len(house.rooms) == 1 and not rulebook.on_a_line:
        return Question(Ask.MORE_ROOMS)
    if apart := building.cut_off(house):
        hub = building.hub(house)
        rooms = apart if house.adjacent[hub] else [hub, *apart]
        return unanswered(Ask.DOORS, rooms) or Question(Ask.DOORS, apart[0])
    if rulebook.on_a_line and len(house.classic_line()) < rulebook.least_rooms:
        return Question(Ask.LINE)
    could_have_more = any(len(doors) < len(house.rooms) - 1 for doors in house.adjacent.values())
    question = unanswered(Ask.MORE_DOORS, [""] * could_have_more)
    question = question or unanswered(Ask.OBJECTS, list(house.room))
    return question or (None if len(house.exits) >= rulebook.least_exits else Question(Ask.EXITS))


def offers_doors(draft: Draft, question: Question) -> bool:
    """Whether this question about doors comes with a guess at all that are missing."""
    is_declined = Question(Ask.USUAL_DOORS) in draft.answered
    return question.ask is Ask.DOORS and not is_declined and bool(usual.doors(draft))


def offers_objects(draft: Draft) -> bool:
    """Whether the question about objects comes with the offer of the usual ones."""
    bare = [room for room in draft.house.room if Question(Ask.OBJECTS, room) not in draft.answered]
    is_declined = Question(Ask.MORE_OBJECTS) in draft.answered
    is_early = 2 * len(bare) > len(draft.house.rooms) and (
        len(bare) > 2 or len(bare) == len(draft.house.rooms)
    )
    return is_early and not is_declined and any(map(usual.objects_in, bare))
