"""The second search, against a list of all derivations sorted afterwards."""

from itertools import islice
from math import log

import pytest

from grammar.pcfg import Derivation, Edge, Pcfg, Rule

RULES = [
    Rule("S", ("S", "S"), log(0.3)),
    Rule("S", ("S", "S", "S"), log(0.1)),
    Rule("S", ("a",), log(0.6)),
]


def chart(length):
    return Pcfg(RULES, "S").chart([Edge(i, i + 1, "a", 0.0) for i in range(length)], length)


def against_early_pairs(derivation):
    is_pair = len(derivation.children) == 2 and derivation.start < 2
    return -0.7 * (derivation.end - derivation.start) * is_pair


def total(node):
    if not isinstance(node, Derivation):
        return 0.0
    return against_early_pairs(node) + sum(map(total, node.children))


def test_derivations_come_in_the_order_of_their_judged_scores():
    every = [d.log_probability + total(d) for d in chart(6).derivations(["S"])]
    found = [d.log_probability + total(d) for d in chart(6).rescored(["S"], against_early_pairs)]
    assert found == pytest.approx(sorted(every, reverse=True))


def test_a_unary_cycle_ends():
    grammar = Pcfg([Rule("S", ("S",), log(0.5)), Rule("S", ("a",), log(0.5))], "S")
    found = grammar.chart([Edge(0, 1, "a", 0.0)], 1).rescored(["S"], lambda _: 0.0)
    assert next(islice(found, 1)).log_probability == pytest.approx(log(0.5))
