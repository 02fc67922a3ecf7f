"""The parse forest, read off the scores only where somebody asks for it."""

from collections.abc import Sequence

from grammar.parsing.items import Edge
from grammar.parsing.viterbi import ABSENT, Scores

Node = tuple[int, int, int]  # state, start, end

# One way to build a node: its best score, a label, and the nodes that it is built from.
# A terminal: (edge index, no nodes). A nonterminal: (rule index, its right side).
# A prefix: (split point, the shorter state and the last symbol).
Way = tuple[float, int, tuple[Node, ...]]


class Forest:
    def __init__(self, scores: Scores, edges: Sequence[Edge], used: Sequence[int]) -> None:
        self.scores, self.tables, self.edges = scores, scores.tables, edges
        self._leaves: dict[Node, list[Way]] = {}
        for index in used:
            start, end, terminal, score, _ = edges[index]
            node = self.tables.symbols[terminal], start, end
            self._leaves.setdefault(node, []).append((score, index, ()))

    def ways(self, node: Node) -> list[Way]:
        """Every way to build a node that is in the chart."""
        state, start, end = node
        if state < self.tables.nonterminal_count:
            return self._rules(state, start, end)
        if state < len(self.tables.symbols):
            return self._leaves[node]
        return self._splits(state, start, end)

    def _rules(self, symbol: int, start: int, end: int) -> list[Way]:
        expansions = self.tables.expansions
        row = expansions.row(symbol)
        states, rules = expansions.targets[row], expansions.payloads[row]
        scores = self.scores.of_each(states, start, end)
        weight = self.tables.weights.item
        return [
            (scores.item(i) + weight(rule := rules.item(i)), rule, ((states.item(i), start, end),))
            for i in (scores > ABSENT).nonzero()[0].tolist()
        ]

    def _splits(self, prefix: int, start: int, end: int) -> list[Way]:
        shorter, last = self.tables.shorter.item(prefix), self.tables.last.item(prefix)
        score_of = self.scores.of
        return [
            (left + right, split, ((shorter, start, split), (last, split, end)))
            for split in range(start + 1, end)
            if (right := score_of(last, split, end)) > ABSENT
            and (left := score_of(shorter, start, split)) > ABSENT
        ]
