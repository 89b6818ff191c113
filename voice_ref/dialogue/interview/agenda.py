"""What to ask next. It follows from the draft alone, so nothing known is ever asked for."""

from dataclasses import dataclass, replace

from voice_ref.dialogue.interview import building, usual
from voice_ref.dialogue.interview.checks import may_have_a_card
from voice_ref.dialogue.interview.draft import Ask, Draft, Memory, Presets, Question
from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.evening import ENTRANTS, Entrant
from voice_ref.game.game import OWN_COPIES
from voice_ref.game.lineup import Lineup
from voice_ref.language.wording import say

AFTER_THE_HOUSE = (Ask.START, Ask.CARDS, Ask.OWN_CARD, Ask.DISPUTE, Ask.LESSON)


@dataclass(frozen=True)
class Agenda:
    presets: Presets
    memory: Memory
    preferences: Preferences
    known: frozenset[str] = frozenset()  # the houses that were saved before this interview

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
        if question := about_company(draft) or self._which_house(draft) or _about_house(draft):
            return question
        if draft.changing:
            return Question(Ask.CHANGES)
        roomless = [e.name for e in draft.entrants if not (e.room or e.bot)]
        if roomless and not (draft.rulebook.on_a_line or draft.rotates):
            return Question(Ask.START, roomless[0])
        if self.undecided(draft):
            return Question(Ask.CARDS)
        if thing := self._worth_a_card(draft):
            return Question(Ask.OWN_CARD, thing)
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
        if draft.quick:
            deck = draft.rulebook.named_deck(quick=True)
            deck += tuple(
                card.card for card in house.cards * OWN_COPIES if draft.rulebook.takes_own_cards
            )
        entrants, rules = tuple(map(seated, draft.entrants)), draft.rules or ""
        return Lineup(house, rules, entrants, deck, draft.dispute, draft.series, draft.best_of)

    def _worth_a_card(self, draft: Draft) -> str:
        """One thing that no card uses, in a house that has just been described."""
        is_asked = any(question.ask is Ask.OWN_CARD for question in draft.answered)
        is_new = draft.saved_as and draft.saved_as not in self.known
        if is_asked or not is_new or self.presets.deck:
            return ""
        things = (thing for room in draft.house.rooms for thing in room.objects)
        return next((thing for thing in things if may_have_a_card(thing, draft)), "")

    def _which_house(self, draft: Draft) -> Question | None:
        if draft.house.rooms or Question(Ask.HOUSE) in draft.answered:
            return None
        if self.memory.saved:
            return Question(Ask.HOUSE)
        return Question(Ask.IMAGINED) if self.preferences.settings.seated else None


def about_company(draft: Draft) -> Question | None:
    count, teams = len(draft.entrants), [entrant.team for entrant in draft.entrants]
    if draft.rotates:
        return Question(Ask.MORE_PLAYERS) if count < ENTRANTS[0] else None
    if count > draft.rulebook.most_players:
        return Question(Ask.TOURNAMENT)
    is_uneven = any(team is not None for team in teams) and (
        None in teams or len({*teams}) < 2 or count < 3
    )
    return Question(Ask.PLAYERS) if is_uneven else None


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
