"""Whether the text uses some words alike, as it does the members of a sort."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from interpreter.games.cast.usage import BE, lemmas_of, words_in
from interpreter.games.sorts import key

_ARTICLES = frozenset({"a", "an", "the", "either", "both", "exactly", "only"})
_JOINING = frozenset({",", "or", "and", ";"})
_LINKS = frozenset({"by", "in", "on", "at", "with", "from", "for"})
_MOST_BETWEEN = 4  # words between the members of one coordination: "by bus or else by tram"
_NO_NAMES = frozenset({"next", "adjacent", "same", "other", "rest", "time"})


class _Use(NamedTuple):
    sentence: int
    start: int
    end: int
    before: str
    after: str
    governor: str  # the word before that: "sent" in "sent by air"


def are_parallel(names: Sequence[str], setup: Sequence[str], rules: str) -> bool:
    """Whether each is coordinated with another, or stands beside the same word as another."""
    if len(names) != 2:
        return True
    if not _NO_NAMES.isdisjoint(names) or not lemmas_of(names[0]).isdisjoint(lemmas_of(names[1])):
        return False
    sentences = [_words(text) for text in (*setup, rules)]
    first, second = (list(_uses(name, sentences)) for name in names)
    if not (first and second):
        return True  # a name that was put together cannot be judged
    return any(_are_alike(min(pair), max(pair), sentences) for pair in product(first, second))


def _words(text: str) -> list[str]:
    words = map(str.lower, words_in(text))
    return ["be" if word in BE else word for word in words if word not in _ARTICLES]


def _uses(name: str, sentences: Sequence[list[str]]) -> Iterator[_Use]:
    own = list(map(key, _words(name)))
    for index, words in enumerate(sentences):
        padded = ["", *map(key, words), ""]
        for start, word in enumerate(words):
            end = start + len(own)
            if padded[start + 1 : end + 1] == own or name in lemmas_of(word):
                after = "".join(padded[end + 1 : end + 2])
                governor = padded[start - 1] if padded[start] in _LINKS else ""
                yield _Use(index, start, end, padded[start], after, governor)


def _are_alike(first: _Use, second: _Use, sentences: Sequence[list[str]]) -> bool:
    between = sentences[first.sentence][first.end : second.start]
    is_near = first.sentence == second.sentence and len(between) <= _MOST_BETWEEN
    frames = zip(first[3:], second[3:], strict=True)
    return (is_near and not _JOINING.isdisjoint(between)) or any(
        ours == theirs and ours.isalnum() for ours, theirs in frames
    )
