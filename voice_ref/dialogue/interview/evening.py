"""What is said in set-up about the evening: a series, teams, a handicap, sides and the deck."""

from collections.abc import Iterator

from voice_ref.dialogue.interview.draft import FOR_PLAYERS, About, Ask, Draft, Fact, Question
from voice_ref.dialogue.interview.mentions import Mentions, has, length_at, words_in
from voice_ref.dialogue.interview.player_list import players_in
from voice_ref.dialogue.interview.tagger import Tag, Terms
from voice_ref.game.evening import Series
from voice_ref.language.phrases import load
from voice_ref.language.worded import find_worded

LONGEST = 12  # words in a wish


def evening_facts(text: str, question: Question, draft: Draft, terms: Terms) -> tuple[Fact, ...]:
    said = words_in(text)
    if has(said, "quoting") or (question.ask is Ask.DISPUTE and len(said) > 4):
        return ()
    if (side := find_worded(text, terms.vocabulary)) and side.command == "side":
        return (Fact(About.SIDE, side.word, side.player or ""),)
    return tuple(_teams(said, question, draft)) or tuple(_wishes(said, text, question, terms))


def _teams(said: Mentions, question: Question, draft: Draft) -> Iterator[Fact]:
    at = next((at for at in range(len(said)) if length_at(said, at, "versus")), 0)
    halves = (said[:at], said[at + 1 :])
    first, second = ([f.value for f in players_in(half, only_known=False)] for half in halves)
    has_bot = any(word.value in load("set_up")["bot"]["words"] for word in said)
    is_known = {*first, *second} <= set(draft.names)
    if has_bot or not (first and second and len(first + second) > 2):
        return
    if question.ask in FOR_PLAYERS or is_known:
        names = first + second
        yield from (
            Fact(About.PLAYER, n)
            for n in names
            if question.ask is Ask.PLAYERS or n not in draft.names
        )
        yield from (Fact(About.TEAM, name, str(int(name in second))) for name in names)


def _wishes(said: Mentions, text: str, question: Question, terms: Terms) -> Iterator[Fact]:
    numbers = load("things")["numbers"]
    number = next((numbers.index(word.value) for word in said if word.value in numbers), 0)
    found = terms.find(text, Ask.CHANGES, takes_new_names=False)
    people = [t.value for t in found if t.tag is Tag.PERSON and t.value in terms.vocabulary.players]
    holds = not any(length_at(said, at, "denials") for at in range(1, len(said)))
    if len(said) > LONGEST or (question.ask in FOR_PLAYERS and text.count(",") > 1):
        return
    if has(said, "best_of") and number:
        yield Fact(About.SERIES, Series.BEST_OF, str(number))
    for series in (Series.TOURNAMENT, Series.WINNER_STAYS_ON):
        if has(said, series) and holds:
            yield Fact(About.SERIES, series)
    if has(said, "one_match"):
        yield Fact(About.SERIES)
    if has(said, "no_teams"):
        yield from (Fact(About.TEAM, name, holds=False) for name in terms.vocabulary.players)
    if has(said, "hand") and number and len(people) == 1:
        yield Fact(About.HAND, str(number), people[0])
    if has(said, "quick_deck") or has(said, "usual_deck"):
        yield Fact(About.QUICK, holds=has(said, "quick_deck") and holds)
        yield from [Fact(About.CARDS)] * (question.ask is Ask.CARDS and has(said, "quick_deck"))
    if has(said, "own_card") or (question.ask is Ask.OWN_CARD and has(said, "thrown")):
        things = [term.value for term in found if term.tag is Tag.OBJECT] or [question.about]
        reach = "throw" if has(said, "thrown") else "melee"
        yield from (Fact(About.OWN_CARD, thing, reach) for thing in things if thing)
