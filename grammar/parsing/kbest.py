"""Lazy k-best derivations: Algorithm 3 of Huang and Chiang (2005), without recursion."""

from heapq import heapify, heappop, heappush
from typing import Any

from grammar.parsing.forest import Forest, Node
from grammar.parsing.items import Derivation

# Cost (the negated score), the way's label, the rank chosen for each part, and the parts.
_Candidate = tuple[float, int, tuple[int, ...], tuple[Node, ...]]
_FIRST_RANKS = ((), (0,), (0, 0))


class _Ranking:
    """The derivations of one node that are known so far, and the candidates for the next."""

    __slots__ = ("candidates", "exhausted", "last", "scores", "values")

    def __init__(self, candidates: list[_Candidate]) -> None:
        self.candidates = candidates
        self.scores: list[float] = []
        self.values: list[Any] = []  # edges, derivations, or tuples of them for a prefix
        self.last: _Candidate | None = None  # taken, but its successors are not yet candidates
        self.exhausted = False


class KBest:
    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        self._rankings: dict[Node, _Ranking] = {}
        self._symbol_count = len(forest.tables.symbols)

    def nth(self, node: Node, rank: int) -> Derivation | None:
        """A nonterminal's derivation of this rank. Ranks are asked for in order, from 0."""
        ranking = self._rankings.get(node) or self._open(node)
        if rank == len(ranking.values) and not ranking.exhausted:
            stack = [node]
            while stack:
                needed = self._advance(stack[-1])
                if needed is None:
                    stack.pop()
                else:
                    stack.append(needed)
        return ranking.values[rank] if rank < len(ranking.values) else None

    def _open(self, node: Node) -> _Ranking:
        candidates: list[_Candidate] = [
            (-score, label, _FIRST_RANKS[len(parts)], parts)
            for score, label, parts in self._forest.ways(node)
        ]
        heapify(candidates)
        ranking = self._rankings[node] = _Ranking(candidates)
        return ranking

    def _advance(self, node: Node) -> Node | None:
        """Find a node's next derivation, or return a part that has to advance first."""
        rankings = self._rankings
        ranking = rankings.get(node) or self._open(node)
        if ranking.last is not None:
            if needed := self._add_successors(ranking.last, ranking.candidates):
                return needed
            ranking.last = None
        if not ranking.candidates:
            ranking.exhausted = True
            return None
        for part in ranking.candidates[0][3]:
            if part not in rankings or not rankings[part].values:
                return part

        cost, label, ranks, parts = ranking.last = heappop(ranking.candidates)
        # Sums taken in another order round differently; the list must descend all the same.
        score = min(-cost, ranking.scores[-1]) if ranking.scores else self._forest.scores.of(*node)
        value: object
        if parts:
            first = rankings[parts[0]].values[ranks[0]]
            children = (first,) if parts[0][0] < self._symbol_count else first
            if len(parts) == 2:
                value = (*children, rankings[parts[1]].values[ranks[1]])
            else:
                value = Derivation(label, children, node[1], node[2], score)
        else:
            value = self._forest.edges[label]
        ranking.scores.append(score)
        ranking.values.append(value)
        return None

    def _add_successors(self, taken: _Candidate, candidates: list[_Candidate]) -> Node | None:
        cost, label, ranks, parts = taken
        # The first part moves only while the second is at its best, so no pair comes up twice.
        moving = range(1 if len(ranks) == 2 and ranks[1] else 0, len(ranks))
        for place in moving:
            part = self._rankings[parts[place]]
            if ranks[place] + 1 == len(part.scores) and not part.exhausted:
                return parts[place]
        for place in moving:
            scores, rank = self._rankings[parts[place]].scores, ranks[place]
            if rank + 1 < len(scores):
                successor = (*ranks[:place], rank + 1, *ranks[place + 1 :])
                loss = scores[rank] - scores[rank + 1]
                heappush(candidates, (cost + loss, label, successor, parts))
        return None
