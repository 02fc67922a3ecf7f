"""Splits labelled sentences so that nothing is tested on what it was trained on."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations
from random import Random

from grammar.tokens import tokenize
from scope.determiners import word_class
from scope.labels import Labelled

HELD_OUT_SHARE = 0.15
_REWORDED = 0.7  # the share of their common words that two wordings of one sentence have
_DISTINCTIVE = 12  # words; shorter sentences recur by chance


def families(sentences: Sequence[Labelled]) -> list[int]:
    """A number for each sentence, shared by a game, its reworded copies, and repeated texts."""
    parent = list(range(len(sentences)))

    def root(index: int) -> int:
        while parent[index] != index:
            parent[index] = index = parent[parent[index]]
        return index

    def unite(a: int, b: int) -> None:
        parent[max(root(a), root(b))] = min(root(a), root(b))

    firsts: dict[str, int] = {}
    for index, sentence in enumerate(sentences):
        for key in filter(None, (sentence.game, sentence.text)):
            unite(index, firsts.setdefault(key, index))
    long = [
        (index, words)
        for index, sentence in enumerate(sentences)
        if sentence.game and len(words := _common_words(sentence.text)) >= _DISTINCTIVE
    ]
    for (a, these), (b, those) in combinations(long, 2):
        if len(these & those) >= _REWORDED * len(these | those):
            unite(a, b)
    return [root(index) for index in range(len(sentences))]


def _common_words(text: str) -> set[str]:
    return {token.text for token in tokenize(text) if token.text.islower()}


def deal(groups: Sequence[Hashable], folds: int) -> list[int]:
    """The fold of each item. Groups stay whole, and each goes to the fold that is smallest."""
    sizes = Counter(groups)
    order = list(sizes)
    Random(0).shuffle(order)
    filled, fold_of = [0] * folds, {}
    for group in sorted(order, key=lambda group: -sizes[group]):
        fold_of[group] = fold = filled.index(min(filled))
        filled[fold] += sizes[group]
    return [fold_of[group] for group in groups]


def held_out(files: Sequence[int], groups: Sequence[int]) -> list[bool]:
    """A contiguous stretch of each file from a seeded start, with the rest of its groups."""
    chosen: set[int] = set()
    for file in sorted(set(files)):
        own = [group for group, other in zip(groups, files, strict=True) if other == file]
        size = max(round(HELD_OUT_SHARE * len(own)), 1)
        start = Random(0).randint(0, len(own) - size)
        chosen.update(own[start : start + size])
    return [group in chosen for group in groups]


def word_pairs(sentence: Labelled) -> list[tuple[str, str]]:
    """The two quantifier words of each pair, with numbers taken as one word."""
    text = sentence.text
    return [
        (word_class(text[slice(*pair.first)]), word_class(text[slice(*pair.second)]))
        for pair in sentence.pairs
    ]
