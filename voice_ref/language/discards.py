"""Finding a discard, with its list of cards, anywhere in a breath."""

from collections.abc import Collection

from voice_ref.language import english
from voice_ref.language.matcher import phrase_ends
from voice_ref.language.meaning import ALL_CARDS, Request
from voice_ref.language.phrases import BREAKS, Words, load
from voice_ref.language.requests import phrases_of

LONGEST_NAME = 6  # words


def find_discard(words: Words, known: Collection[Words]) -> tuple[Words, Request, Words] | None:
    """The discard, between the words before it and those after."""
    table = load("things")["discards"]
    leads = {*BREAKS.values(), *table["links"], *(p[-1] for p in phrases_of("polite"))}
    for start in range(len(words)):
        verb = _longest(words, start, phrases_of("discard"))
        if verb and (start == 0 or words[start - 1] in leads):
            cards, end = _cards(words, start + len(verb), known)
            if words[end : end + 1] == ("?",) or not _ends_item(words, end):
                return None
            letters = len("".join(words[start:end]))
            return words[:start], Request("discard", cards=cards, letters=letters), words[end:]
    return None


def cards_named_in(words: Words, known: Collection[Words]) -> tuple[str, ...]:
    """The first list of cards in these words."""
    return next((found for at in range(len(words)) if (found := _cards(words, at, known)[0])), ())


def _cards(words: Words, at: int, known: Collection[Words]) -> tuple[tuple[str, ...], int]:
    table = load("things")["discards"]
    if everything := _longest(words, at, phrases_of("all_cards")):
        return (ALL_CARDS,), at + len(everything)
    cards: list[str] = []
    end, count = at, 1
    while at < len(words):
        if found := _card(words, at, known):
            name, at = found
            cards += [name] * count
            end, count = at, 1
        elif words[at] in table["counts"] or words[at] in (",", *table["between"]):
            count, at = table["counts"].get(words[at], count), at + 1
        else:
            break
    return tuple(cards), end


def _card(words: Words, at: int, known: Collection[Words]) -> tuple[str, int] | None:
    """The card named here, and where its name ends. In "and move to the hall" there is none."""
    for end in range(min(at + LONGEST_NAME, len(words)), at, -1):
        for name in (words[at:end], (*words[at : end - 1], english.singular(words[end - 1]))):
            if name in known:
                end += end < len(words) and words[end] in load("things")["discards"]["after"]
                return (" ".join(name), end) if _ends_item(words, end, known) else None
    return None


def _ends_item(words: Words, at: int, known: Collection[Words] = ()) -> bool:
    table = load("things")["discards"]
    if at == len(words) or words[at] in (*BREAKS.values(), *table["links"], *table["then"]):
        return True
    return any(name[0] == words[at] for name in known)


def _longest(words: Words, at: int, phrases: list[Words]) -> Words:
    return words[at : next(phrase_ends(phrases, words, at, LONGEST_NAME + 1), at)]
