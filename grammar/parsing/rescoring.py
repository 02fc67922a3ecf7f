"""Lazy k-best derivations under factors that look at whole phrases, which a chart cannot hold.

The chart's scores are the estimates of an A* search. Each derivation goes back into its node's
queue with its true score, so one bad phrase sinks with all the trees that share it.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush, merge
from itertools import count
from typing import Any, NamedTuple

from grammar.parsing.forest import Forest, Node
from grammar.parsing.items import Derivation

Judge = Callable[[Derivation], float]  # the log of a factor on a derivation's top rule
MAX_STEPS = 30_000


class _Found(NamedTuple):
    score: float
    plain: float  # without the factors
    value: Any  # an edge, a derivation, or a tuple of them for a prefix


class _Plan(NamedTuple):
    weight: float  # what the way adds to the scores of its parts
    label: int
    parts: tuple[Node, ...]
    ranks: tuple[int, ...]


class Rescoring:
    """The order is exact where no factor exceeds 1. Derivations keep their plain probabilities."""

    def __init__(self, forest: Forest, judge: Judge) -> None:
        self._forest, self._judge = forest, judge
        self._found: dict[Node, list[_Found]] = {}
        self._queues: dict[Node, list[tuple[float, int, _Plan | _Found]]] = {}
        self._open: set[Node] = set()  # so that a unary cycle ends
        self._order, self._steps = count(), 0

    def derivations(self, roots: Sequence[Node]) -> Iterator[Derivation]:
        """They end early once the search has taken `MAX_STEPS`."""
        for found in merge(*map(self._all, roots), key=lambda found: -found.score):
            yield found.value

    def _all(self, node: Node) -> Iterator[_Found]:
        for rank in count():
            if (found := self._nth(node, rank)) is None:
                return
            yield found

    def _nth(self, node: Node, rank: int) -> _Found | None:
        if node not in self._found:
            self._found[node], self._queues[node] = [], []
            for score, label, parts in self._forest.ways(node):
                weight = score - sum(self._forest.scores.of(*part) for part in parts)
                self._push(node, score, _Plan(weight, label, parts, (0,) * len(parts)))
        found, queue = self._found[node], self._queues[node]
        if rank >= len(found) and node not in self._open:
            self._open.add(node)
            while rank >= len(found) and queue and self._steps < MAX_STEPS:
                if isinstance(entry := heappop(queue)[-1], _Found):
                    found.append(entry)
                else:
                    self._carry_out(node, entry)
            self._open.remove(node)
        return found[rank] if rank < len(found) else None

    def _push(self, node: Node, score: float, entry: _Plan | _Found) -> None:
        # A finished entry goes before a plan that could at best equal it.
        order = next(self._order) + (0 if isinstance(entry, _Found) else 2**40)
        heappush(self._queues[node], (-round(score, 9), order, entry))

    def _carry_out(self, node: Node, plan: _Plan) -> None:
        self._steps += 1
        weight, label, parts, ranks = plan
        below = [f for part, rank in zip(parts, ranks, strict=True) if (f := self._nth(part, rank))]
        if len(below) < len(parts):
            return
        score, plain = weight + sum(f.score for f in below), weight + sum(f.plain for f in below)
        # The first part moves only while the second is at its best, so no pair comes up twice.
        for place in range(1 if ranks[1:] > (0,) else 0, len(ranks)):
            later = (*ranks[:place], ranks[place] + 1, *ranks[place + 1 :])
            self._push(node, score, plan._replace(ranks=later))
        value: Any
        if not parts:
            value = self._forest.edges[label]
        else:
            is_symbol = parts[0][0] < len(self._forest.tables.symbols)
            value = (below[0].value,) if is_symbol else below[0].value
            if len(parts) == 2:
                value = (*value, below[1].value)
            else:
                value = Derivation(label, value, node[1], node[2], plain)
                score += self._judge(value)
        self._push(node, score, _Found(score, plain, value))
