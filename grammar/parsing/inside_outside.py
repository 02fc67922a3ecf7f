"""Expected counts of rules and edges, by inside-outside over the forest.

Every quantity is held relative to its node's best score, so nothing underflows.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grammar.errors import InputError
from grammar.parsing.forest import Forest, Node, Way
from grammar.parsing.tables import Floats


class Expectations(NamedTuple):
    """With no derivation, the log probability is -inf and every count is zero."""

    log_probability: float  # of all the derivations together
    rule_counts: Floats  # by index into `Pcfg.rules`
    edge_counts: Floats  # by index into the edges that the chart was given


class _Group(NamedTuple):
    """The nonterminals of one span, which unary rules may link in cycles, or its other nodes."""

    nodes: list[Node]
    closure: Floats | None  # the sum over all unary chains between them


def expectations(forest: Forest, roots: Sequence[Node]) -> Expectations:
    rule_counts, edge_counts = np.zeros(len(forest.tables.weights)), np.zeros(len(forest.edges))
    if not roots:
        return Expectations(-math.inf, rule_counts, edge_counts)
    ways = _relative_ways(forest, roots)
    groups = _bottom_up(ways, forest.tables.nonterminal_count)

    inside = dict.fromkeys(ways, 0.0)
    for nodes, closure in groups:
        # The group's own nodes are still zero here; the closure adds what they give each other.
        sums = [
            sum(
                weight * math.prod(map(inside.__getitem__, parts))
                for weight, _, parts in ways[node]
            )
            for node in nodes
        ]
        inside.update(
            zip(nodes, sums if closure is None else (closure @ sums).tolist(), strict=True)
        )

    best = [forest.scores.of(*root) for root in roots]
    shares = {root: math.exp(score - max(best)) for root, score in zip(roots, best, strict=True)}
    total = sum(share * inside[root] for root, share in shares.items())
    outside = dict.fromkeys(ways, 0.0) | {root: share / total for root, share in shares.items()}
    for nodes, closure in reversed(groups):
        sums = [outside[node] for node in nodes]
        for node, above in zip(nodes, sums if closure is None else sums @ closure, strict=True):
            for weight, label, parts in ways[node]:
                count = above * weight * math.prod(map(inside.__getitem__, parts))
                for part in parts:
                    outside[part] += count / inside[part]
                if len(parts) < 2:
                    (rule_counts if parts else edge_counts)[label] += count
    return Expectations(max(best) + math.log(total), rule_counts, edge_counts)


def _relative_ways(forest: Forest, roots: Sequence[Node]) -> dict[Node, list[Way]]:
    """The ways of every node under the roots, each weighted against its node's best."""
    found: dict[Node, list[Way]] = {}
    stack = list(roots)
    while stack:
        node = stack.pop()
        if node not in found:
            best, ways = forest.scores.of(*node), forest.ways(node)
            found[node] = [(math.exp(score - best), label, parts) for score, label, parts in ways]
            stack += [part for _, _, parts in ways for part in parts]
    return found


def _bottom_up(ways: dict[Node, list[Way]], nonterminal_count: int) -> list[_Group]:
    members: dict[tuple[int, bool, int], list[Node]] = {}
    for node in ways:
        state, start, end = node
        members.setdefault((end - start, state < nonterminal_count, start), []).append(node)
    return [_Group(nodes, _closure(nodes, ways)) for _, nodes in sorted(members.items())]


def _closure(nodes: list[Node], ways: dict[Node, list[Way]]) -> Floats | None:
    places = {node: place for place, node in enumerate(nodes)}
    links = [
        (places[node], places[parts[0]], weight)
        for node in nodes
        for weight, _, parts in ways[node]
        if len(parts) == 1 and parts[0] in places
    ]
    if not links:
        return None
    step = np.zeros((len(nodes), len(nodes)))
    for parent, child, weight in links:
        step[parent, child] += weight
    # I + U + U² + … = (I + U)(I + U²)(I + U⁴)…, which keeps exact zeros and needs no subtraction.
    closure = np.eye(len(nodes))
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(64):
            if step.max() < 1e-30:
                return closure
            closure += closure @ step
            step = step @ step
    raise InputError("Cycles of unary rules have a total probability of 1 or more.")
