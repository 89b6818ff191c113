"""Facts in the referee's words: read back, or asked about."""

from collections.abc import Sequence
from dataclasses import replace

from voice_ref.dialogue.house.names import number_word
from voice_ref.language.facts import EVERYONE, HERE, About, Fact
from voice_ref.language.wording import a, floor_name, listed, say, sentences, shown, the

REMOVABLE = (
    About.PLAYER,
    About.ROOM,
    About.DOOR,
    About.OBJECT,
    About.EXIT,
    About.WEAPON,
    About.ALIAS,
)
OF_SEVERAL = (About.START, About.HAND, About.LIVES)  # said of each player, and told of all at once


def read_back(facts: Sequence[Fact]) -> str:
    return sentences(*(say("noted", key, facts=text) for key, text in _told(facts).items()))


def ask_about(facts: Sequence[Fact]) -> str:
    told = _told(facts)
    return say("noted", "_and_".join(("ask", *told)), **told)


def in_words(facts: Sequence[Fact]) -> str:
    """A new room goes without saying where a door to it is told."""
    return _told([fact for fact in facts if fact.about is not About.ROOM]).get("all", "")


def _told(facts: Sequence[Fact]) -> dict[str, str]:
    """What is removed, and what is noted."""
    placed = {fact.of for fact in facts if fact.about is About.FLOOR}
    has_teams = any(fact.about is About.TEAM and fact.holds for fact in facts)
    groups: dict[Fact, list[str]] = {}
    for fact in facts:
        if fact.about in (About.FLOOR, *OF_SEVERAL):
            fact = replace(fact, value=fact.of, of=fact.value)
        is_told = (fact.about is About.ROOM and fact.value in placed) or fact.about is About.SPOT
        if not (is_told or (fact.about is About.PLAYER and has_teams)):
            of = "" if fact.about is About.PLAYER else fact.of
            groups.setdefault(replace(fact, value="", of=of), []).append(fact.value)
    told: dict[str, list[str]] = {"removed": [], "all": []}
    for kind, values in groups.items():
        is_removed = not kind.holds and kind.about in REMOVABLE
        told["removed" if is_removed else "all"].append(_words(kind, values))
    return {key: listed(texts) for key, texts in told.items() if texts}


def _words(kind: Fact, values: list[str]) -> str:
    about, of, holds = kind.about, kind.of, kind.holds
    names = [say("noted", "everyone") if v in ("", EVERYONE) else v for v in values]
    plain, definite = listed(map(shown, names)), listed(map(the, names))

    place = say("noted", "this_room") if of in ("", HERE) else the(of)

    def noted(key: str, value: str = plain, of: str = place) -> str:
        return say("noted", key, value=value, of=of)

    match about:
        case About.PLAYER | About.HOUSE:
            return plain
        case About.ROOM | About.LINE:
            return definite
        case About.FLOOR:
            return noted(about, definite, floor_name(int(of), "spoken"))
        case About.DOOR:
            return noted("doors" if values[1:] else "door", definite)
        case About.OBJECT:
            return noted("inside", listed(map(a if holds else the, values)))
        case About.EXIT:
            return noted("inside", definite if all(values) else say("noted", "exit"))
        case About.WEAPON | About.SAME_ROOM | About.OWN_CARD:
            return noted(about, definite)
        case About.HAND | About.LIVES if of[:1] in "+-":
            return noted(f"{about}_{'more' if of[:1] == '+' else 'fewer'}")
        case About.HAND | About.LIVES:
            return noted(about, of=number_word(int(of)))
        case About.ALIAS if not all(values):
            return noted("aliases", of=of)
        case About.SIDE | About.RENAMED | About.ALIAS | About.STANDS_IN:
            return noted(about, of=of)
        case About.SERIES:
            return noted(values[-1] or "one_match", number_word(int(of or 0)))
        case About.KIND:
            return noted(about, say("interview_choice", values[-1]))
        case About.HOUSE_RULE:
            return listed(say("interview_rule", f"{v}_{'on' if holds else 'off'}") for v in values)
    return noted(about if holds else f"not_{about}", definite if about is About.LEFT_OUT else plain)
