"""What the preferences see of a tree, and their registry."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

from grammar.expansion import category_of

PAST_AUXILIARIES = frozenset(["was", "were", "did", "had"])


class Phrase(NamedTuple):
    """A node of a derivation. A word has no rule."""

    symbol: str
    rule: str
    start: int
    end: int
    children: tuple[Phrase, ...] = ()
    lemma: str = ""

    @property
    def category(self) -> str:
        return category_of(self.symbol)

    @property
    def first_lemma(self) -> str:
        return [*self.left_edge()][-1].lemma

    def walk(self) -> Iterator[Phrase]:
        pending = [self]
        while pending:
            yield (phrase := pending.pop())
            pending += phrase.children[::-1]

    def right_edge(self) -> Iterator[Phrase]:
        yield self
        if self.children:
            yield from self.children[-1].right_edge()

    def left_edge(self) -> Iterator[Phrase]:
        yield self
        if self.children:
            yield from self.children[0].left_edge()

    def starts_with(self, *rules: str) -> bool:
        return any(phrase.rule in rules for phrase in self.left_edge())

    def ends_with(self, *rules: str) -> bool:
        return any(phrase.rule in rules for phrase in self.right_edge())


def head_of(phrase: Phrase) -> str:
    """The first noun that heads something in the phrase."""
    head = next((p for p in phrase.walk() if p.category == "Head"), None)
    return [*head.right_edge()][-1].lemma if head else ""


class Text(NamedTuple):
    """A sentence's tokens in lower case, and the word classes of the rule files."""

    words: Sequence[str]
    classes: Mapping[str, Sequence[str]]

    def at(self, index: int) -> str:
        """Empty outside the sentence."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def of(self, phrase: Phrase) -> list[str]:
        return list(self.words[phrase.start : phrase.end])

    def before(self, phrase: Phrase) -> list[str]:
        return list(self.words[: phrase.start])

    def is_a(self, word_class: str, category: str, lemma: str) -> bool:
        return word_class in self.classes.get(f"{category} {lemma}", ())


Test = Callable[[Phrase, Text], bool]
BY_RULE: defaultdict[str, list[tuple[float, Test]]] = defaultdict(list)


def weighs(factor: float, *rules: str) -> Callable[[Test], Test]:
    """Multiply a tree's probability by the factor for each phrase of these rules that passes."""

    def register(test: Test) -> Test:
        for rule in rules:
            BY_RULE[rule].append((log(factor), test))
        return test

    return register
