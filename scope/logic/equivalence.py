"""How readings relate, by logic alone: no knowledge of what their words mean is used.

The ladder: random models refute, normal forms prove, and Z3 takes what is left.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from grammar.terms import And, Formula, Not
from scope.logic.models import Model, pruned
from scope.logic.normal_form import canonical
from scope.logic.sampling import Sample, affordable
from scope.logic.vocabulary import Vocabulary, vocabulary
lazy from scope.logic.search import Search

RelationKind = Literal[
    "equivalent", "first stronger", "second stronger", "independent", "undecided"
]
_MODELS = 512


@dataclass(frozen=True, slots=True)
class Relation:
    """`only_first` is a world where the first formula holds and the second fails."""

    kind: RelationKind
    only_first: Model | None = None
    only_second: Model | None = None


def equivalent(f: Formula, g: Formula) -> bool | None:
    """True if proved equivalent, False if some model tells them apart, and else None."""
    words = vocabulary((f, g))
    samples = _samples(words, _telling_sizes(words))
    if any(sample.truth(f) != sample.truth(g) for sample in samples):
        return False
    if canonical(f) == canonical(g):
        return True
    search, proved = new_search(), True
    for one, other in ((f, g), (g, f)):
        outcome = search.decide((one, Not(other)))
        if outcome:
            return False
        proved &= outcome is False
    return proved or None


def relate(f: Formula, g: Formula) -> Relation:
    """Which of two formulas entails the other, with a countermodel for each that does not."""
    if canonical(f) == canonical(g):
        return Relation("equivalent")
    first, second = _countermodel(f, g), _countermodel(g, f)
    kind: RelationKind
    if first is None or second is None:
        kind = "undecided"
    elif first:
        kind = "independent" if second else "second stronger"
    else:
        kind = "first stronger" if second else "equivalent"
    return Relation(kind, first or None, second or None)


def new_search() -> Search:

    return Search()


def _countermodel(true: Formula, false: Formula) -> Model | Literal[False] | None:
    goal = And((true, Not(false)))
    words = vocabulary((goal,))
    for sample in _samples(words, [1, 2, *_telling_sizes(words)]):
        if found := sample.truth(goal):
            return pruned(sample.model(found.bit_length() - 1), goal)
    return new_search().decide((goal,))


def _telling_sizes(words: Vocabulary) -> list[int]:
    top = max(words.thresholds, default=0)
    return [3] if top < 3 else [top + 1, 3]


def _samples(words: Vocabulary, sizes: Sequence[int]) -> Iterator[Sample]:
    names = len(words.names)
    for size in dict.fromkeys(max(size, names) for size in sizes):
        if affordable(words, size, _MODELS):
            yield Sample(words, size, _MODELS)
