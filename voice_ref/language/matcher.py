"""The one way to find listed phrases: the longest at some point, or one that is the whole."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from voice_ref.language.phrases import Words

T = TypeVar("T")
Slots = dict[str, tuple[int, int]]  # where each one's words start and end
# Given a slot's name and where it starts, each place where it may end.
SlotEnds = Callable[[str, int], Iterable[int]]


def phrase_ends(phrases: Container[Words], words: Words, at: int, most: int) -> Iterator[int]:
    """Where each phrase that starts here ends, the longest first."""
    return (end for end in range(min(at + most, len(words)), at, -1) if words[at:end] in phrases)


@dataclass
class _Node(Generic[T]):
    words: "dict[str, _Node[T]]" = field(default_factory=dict)
    slots: "dict[str, _Node[T]]" = field(default_factory=dict)
    value: T | None = None


class Matcher(Generic[T]):
    """Phrases, which may have slots such as {player}. Of two alike, the later holds."""

    def __init__(self, phrases: Iterable[tuple[Words, T]]) -> None:
        self._root = _Node[T]()
        for words, value in phrases:
            node = self._root
            for word in words:
                branch, key = (node.slots, word[1:-1]) if word[0] == "{" else (node.words, word)
                node = branch.get(key) or branch.setdefault(key, _Node())
            node.value = value

    def starting(
        self, words: Words, at: int, ends: SlotEnds = lambda slot, at: ()
    ) -> Iterator[tuple[T, int, Slots]]:
        """Each phrase that starts here, with its end. A word is tried before a slot."""

        def walk(node: _Node[T], at: int, slots: Slots) -> Iterator[tuple[T, int, Slots]]:
            if at < len(words):
                if following := node.words.get(words[at]):
                    yield from walk(following, at + 1, slots)
                for slot, following in node.slots.items():
                    for end in ends(slot, at):
                        yield from walk(following, end, slots | {slot: (at, end)})
            if node.value is not None:
                yield node.value, at, slots

        return walk(self._root, at, {})

    def whole(self, words: Words) -> T | None:
        return next((value for value, end, _ in self.starting(words, 0) if end == len(words)), None)

    def begins_with(self, words: Words) -> bool:
        """Whether some phrase does."""
        node: _Node[T] | None = self._root
        for word in words:
            node = node and node.words.get(word)
        return node is not None
