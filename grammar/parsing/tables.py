"""A PCFG compiled to arrays.

Right sides share a trie of prefixes, which binarises the grammar. Symbols and prefixes are numbered
together as *states*: the nonterminals, then the terminals, then prefixes of two or more symbols.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grammar.errors import InputError
from grammar.parsing.items import Rule

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]

_ROUNDING = 1e-9


class Rows:
    """A list of (target, payload) entries for each state, stored end to end."""

    __slots__ = ("ends", "payloads", "sizes", "targets")

    def __init__(self, sizes: Ints, targets: Ints, payloads: NDArray[Any]) -> None:
        self.sizes, self.targets, self.payloads = sizes, targets, payloads
        self.ends: Ints = sizes.cumsum()

    @classmethod
    def of(cls, count: int, entries: Iterable[tuple[int, int, float]], payload: type) -> Rows:
        """Group (row, target, payload) entries into `count` rows, keeping their order."""
        table = np.array(list(entries), dtype=float).reshape(-1, 3)
        rows, targets, payloads = table[table[:, 0].argsort(kind="stable")].T
        sizes = np.bincount(rows.astype(np.intp), minlength=count)
        return cls(sizes, targets.astype(np.intp), payloads.astype(payload))

    def expand(self, rows: Ints) -> tuple[Ints, Ints]:
        """For every entry of these rows: its row's position in `rows`, and its own index."""
        sizes = self.sizes[rows]
        owners = np.arange(len(rows)).repeat(sizes)
        entries = (self.ends[rows] - sizes.cumsum())[owners]
        entries += np.arange(len(owners))
        return owners, entries

    def row(self, row: int) -> slice:
        end = self.ends.item(row)
        return slice(end - self.sizes.item(row), end)


@dataclass(frozen=True, slots=True)
class Tables:
    symbols: dict[str, int]
    nonterminal_count: int
    weights: Floats  # by rule
    shorter: Ints  # by prefix: the state without its last symbol
    last: Ints  # by prefix: its last symbol
    extensions: Rows  # state -> (next symbol, longer prefix)
    completions: Rows  # prefix -> (lhs, weight of the best such rule)
    chains: Rows  # symbol -> (ancestor by unary rules, weight of the best chain)
    corners: Rows  # terminal -> (symbol that can begin with it, unused)
    expansions: Rows  # nonterminal -> (state of a whole right side, rule)

    def to_data(self) -> list[Any]:
        """Plain lists, strings and bytes."""
        arrays = [_pack(array) for array in (self.weights, self.shorter, self.last)]
        rows = [
            [_pack(rows.sizes), _pack(rows.targets), _pack(rows.payloads)]
            for rows in (
                self.extensions,
                self.completions,
                self.chains,
                self.corners,
                self.expansions,
            )
        ]
        return [list(self.symbols), self.nonterminal_count, arrays, rows]

    @classmethod
    def from_data(cls, data: Sequence[Any]) -> Tables:
        names, nonterminal_count, arrays, rows = data
        weights, shorter, last = map(_unpack, arrays)
        symbols = {name: number for number, name in enumerate(names)}
        unpacked = [Rows(*map(_unpack, parts)) for parts in rows]
        return cls(symbols, nonterminal_count, weights, shorter, last, *unpacked)


def _pack(array: NDArray[Any]) -> tuple[str, bytes]:
    return array.dtype.str, array.tobytes()


def _unpack(packed: tuple[str, bytes]) -> NDArray[Any]:
    dtype, content = packed
    return np.frombuffer(content, dtype=dtype)


def compile_rules(rules: Sequence[Rule]) -> Tables:
    for rule in rules:
        _check(rule)
    nonterminals = dict.fromkeys(rule.lhs for rule in rules)
    names = list(nonterminals | dict.fromkeys(name for rule in rules for name in rule.rhs))
    symbols = {name: number for number, name in enumerate(names)}

    prefixes: dict[tuple[int, int], int] = {}
    expansions: list[tuple[int, int, int]] = []
    begun: list[set[int]] = [set() for _ in names]
    best: dict[int, dict[int, float]] = {}  # right side -> lhs -> weight
    for number, (lhs, rhs, weight) in enumerate(rules):
        if weight == -math.inf:
            continue
        parent, state = symbols[lhs], symbols[rhs[0]]
        begun[state].add(parent)
        for name in rhs[1:]:
            state = prefixes.setdefault((state, symbols[name]), len(names) + len(prefixes))
        expansions.append((parent, state, number))
        parents = best.setdefault(state, {})
        parents[parent] = max(weight, parents.get(parent, -math.inf))

    corners = [
        (terminal, symbol, 0)
        for terminal in range(len(nonterminals), len(names))
        for symbol in _reachable(terminal, begun)
    ]
    chains = [
        (symbol, ancestor, weight)
        for symbol in sorted({symbol for _, symbol, _ in corners})
        for ancestor, weight in _best_chains(symbol, best, names).items()
    ]
    completions = [
        (state, parent, weight)
        for state, parents in best.items()
        if state >= len(names)
        for parent, weight in parents.items()
    ]
    states = len(names) + len(prefixes)
    parts = np.array([(0, 0)] * len(names) + list(prefixes), dtype=np.intp).reshape(-1, 2)
    return Tables(
        symbols=symbols,
        nonterminal_count=len(nonterminals),
        weights=np.array([rule.log_probability for rule in rules], dtype=float),
        shorter=parts[:, 0].copy(),
        last=parts[:, 1].copy(),
        extensions=Rows.of(states, ((*pair, state) for pair, state in prefixes.items()), np.intp),
        completions=Rows.of(states, completions, float),
        chains=Rows.of(len(names), chains, float),
        corners=Rows.of(len(names), corners, bool),
        expansions=Rows.of(len(names), expansions, np.intp),
    )


def _check(rule: Rule) -> None:
    if not rule.rhs:
        raise InputError(f"A rule for {rule.lhs} has an empty right side, which is not supported.")
    if not rule.log_probability < math.inf:
        raise InputError(f"A rule for {rule.lhs} has the log probability {rule.log_probability}.")


def _reachable(source: int, successors: Sequence[set[int]]) -> list[int]:
    found, frontier = {source}, {source}
    while frontier:
        frontier = set().union(*(successors[node] for node in frontier)) - found
        found |= frontier
    return sorted(found)


def _best_chains(
    source: int, parents: dict[int, dict[int, float]], names: Sequence[str]
) -> dict[int, float]:
    """The weight of the best unary chain from each ancestor down to `source` (Bellman-Ford)."""
    best: dict[int, float] = {}
    queue = deque([(source, 0.0, 0)])
    while queue:
        symbol, weight, steps = queue.popleft()
        # Around such a cycle there is no best derivation.
        if steps > len(names) or (steps and symbol == source and weight > -_ROUNDING):
            raise InputError(
                f"Unary rules at {names[symbol]} form a cycle of probability 1 or more."
            )
        for parent, step in parents.get(symbol, {}).items():
            if weight + step > best.get(parent, -math.inf):
                best[parent] = weight + step
                queue.append((parent, weight + step, steps + 1))
    best.pop(source, None)
    return best
