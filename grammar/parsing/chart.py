"""Everything that a grammar finds in a lattice."""

import math
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from threading import Lock

from grammar.errors import InputError, LimitError
from grammar.parsing.forest import Forest, Node
from grammar.parsing.inside_outside import Expectations, expectations
from grammar.parsing.items import Derivation, Edge
from grammar.parsing.kbest import KBest
from grammar.parsing.rescoring import Judge, Rescoring
from grammar.parsing.tables import Floats, Tables
from grammar.parsing.viterbi import ABSENT, Scores

MAX_LENGTH = 500  # time grows with the cube of the length, and memory with its square


class Chart:
    """Answers for any nonterminals over any span; by default, the whole input.

    A name that is no nonterminal of the grammar has no derivations.
    """

    def __init__(self, tables: Tables, edges: Sequence[Edge], length: int) -> None:
        if not 0 <= length <= MAX_LENGTH:
            raise LimitError(f"The parser takes up to {MAX_LENGTH} tokens, not {length}.")
        self.length = length
        self._tables = tables
        used = []
        for index, (start, end, terminal, score, _) in enumerate(edges):
            if not 0 <= start < end <= length:
                raise InputError(f"The edge {terminal} spans {start} to {end} of {length} tokens.")
            if not score < math.inf:
                raise InputError(f"The edge {terminal} has the log probability {score}.")
            if tables.symbols.get(terminal, -1) >= tables.nonterminal_count and score > ABSENT:
                used.append(index)
        self._scores = Scores(tables, [edges[index] for index in used], length)
        self._forest = Forest(self._scores, tuple(edges), used)
        self._k_best = KBest(self._forest)
        self._lock = Lock()

    def derivations(
        self, symbols: Sequence[str], start: int = 0, end: int | None = None
    ) -> Iterator[Derivation]:
        """All derivations, lazily and best first. Unary cycles make them endless.

        Ties go to the earlier symbol, then the earlier rule.
        """
        roots = self._roots(symbols, start, end)
        queue = [(-self._scores.of(*root), place, 0) for place, root in enumerate(roots)]
        heapify(queue)
        while queue:
            _, place, rank = heappop(queue)
            if best := self._nth(roots[place], rank):
                yield best
            if following := self._nth(roots[place], rank + 1):
                heappush(queue, (-following.log_probability, place, rank + 1))

    def rescored(self, symbols: Sequence[str], judge: Judge) -> Iterator[Derivation]:
        """The derivations of the whole input, best first once each phrase has its judge's factor."""
        return Rescoring(self._forest, judge).derivations(self._roots(symbols, 0, None))

    def best(self, symbols: Sequence[str], start: int = 0, end: int | None = None) -> float:
        """The log probability of the best derivation, or -inf."""
        roots = self._roots(symbols, start, end)
        return max((self._scores.of(*root) for root in roots), default=ABSENT)

    def best_table(self, symbols: Sequence[str]) -> Floats:
        """`best` for every span, as a square array indexed by [start, end]."""
        return self._scores.table(self._nonterminals(symbols))

    def expectations(
        self, symbols: Sequence[str], start: int = 0, end: int | None = None
    ) -> Expectations:
        """The inside log probability, and how often each rule and edge is expected to be used."""
        return expectations(self._forest, self._roots(symbols, start, end))

    def _nth(self, node: Node, rank: int) -> Derivation | None:
        with self._lock:
            return self._k_best.nth(node, rank)

    def _nonterminals(self, symbols: Sequence[str]) -> list[int]:
        names = [symbols] if isinstance(symbols, str) else dict.fromkeys(symbols)
        numbers = (self._tables.symbols.get(name, -1) for name in names)
        return [number for number in numbers if 0 <= number < self._tables.nonterminal_count]

    def _roots(self, symbols: Sequence[str], start: int, end: int | None) -> list[Node]:
        end = self.length if end is None else end
        if not 0 <= start <= end <= self.length:
            raise InputError(f"There is no span from {start} to {end} in {self.length} tokens.")
        nodes = [(symbol, start, end) for symbol in self._nonterminals(symbols)]
        return [node for node in nodes if self._scores.of(*node) > ABSENT]
