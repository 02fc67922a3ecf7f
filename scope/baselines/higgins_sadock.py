"""The tree features of Higgins and Sadock (2003), and their two ways to join syntax and scope."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from nltk import Tree
from numpy.typing import NDArray

from scope.baselines.classifiers import InterpolatedBayes, MaximumEntropy, SoftmaxPerceptron
from scope.baselines.trees import Marked, Position, is_coordination

MODELS = {
    "naive Bayes": InterpolatedBayes,
    "maximum entropy": MaximumEntropy,
    "perceptron": SoftmaxPerceptron,
}
_PUNCTUATION = (",", ":", ".", "``", "''", "-LRB-", "-RRB-")


@dataclass(frozen=True, slots=True)
class Record:
    """The record of their figure 4."""

    first_category: str
    first_head: str
    second_category: str
    second_head: str
    join_category: str
    first_c_commands: bool
    second_c_commands: bool
    nodes_intervening: int
    categories_intervening: frozenset[str]
    conjunction_intervenes: bool
    punctuation_intervening: frozenset[str]


def record(marked: Marked) -> Record:
    tree = marked.tree
    a, b = marked.noun_phrase(marked.first), marked.noun_phrase(marked.second)
    join = marked.join(a, b)
    # A node intervenes if it is the join, or lies under the join and over one of the two.
    paths = {end[:depth] for end in (a, b) for depth in range(len(join), len(end))}
    between = [tree[path] for path in paths]
    daughters = {child.label() for node in between for child in node}
    first, second = (tree[marked.quantifier(word)] for word in (marked.first, marked.second))
    return Record(
        first.label(),
        _head(first),
        second.label(),
        _head(second),
        tree[join].label(),
        _c_commands(tree, a, b),
        _c_commands(tree, b, a),
        len(between),
        frozenset(node.label() for node in between),
        any(map(is_coordination, between)),
        frozenset(daughters.intersection(_PUNCTUATION)),
    )


def features(marked: Marked) -> list[str]:
    """The record as the binary features that hold."""
    r = record(marked)
    return [
        f"first is tagged {r.first_category}",
        f'first is "{r.first_head}"',
        f"second is tagged {r.second_category}",
        f'second is "{r.second_head}"',
        f"they join at {r.join_category}",
        f"first {'c-commands' if r.first_c_commands else 'does not c-command'} second",
        f"second {'c-commands' if r.second_c_commands else 'does not c-command'} first",
        f"{r.nodes_intervening} nodes intervene",
        f"{'a' if r.conjunction_intervenes else 'no'} conjoined node intervenes",
        *(f"{category} intervenes" for category in sorted(r.categories_intervening)),
        *(f'"{mark}" intervenes' for mark in sorted(r.punctuation_intervening)),
    ]


def _head(quantifier: Tree) -> str:
    tagged = quantifier.pos()
    if quantifier.label() == "QP" and any(tag == "CD" for _, tag in tagged):
        return "CD"
    return str(tagged[-1][0]).lower()


def _c_commands(tree: Tree, a: Position, b: Position) -> bool:
    """Whether the first branching node over a is over b, and neither holds the other."""
    if a == b[: len(a)] or b == a[: len(b)]:
        return False
    over = a[:-1]
    while len(tree[over]) == 1:
        over = over[:-1]
    return b[: len(over)] == over


def serial(log_probabilities: Sequence[float], classes: NDArray[np.float64]) -> int:
    """The likeliest class of the likeliest tree. `classes` has a row of probabilities per tree."""
    return int(classes[np.argmax(log_probabilities)].argmax())


def parallel(log_probabilities: Sequence[float], classes: NDArray[np.float64]) -> int:
    """The class of the likeliest pair of a tree and a class."""
    trees = np.exp(np.array(log_probabilities) - max(log_probabilities))
    return int((trees[:, None] * classes).max(axis=0).argmax())
