"""The parser against NLTK and against brute force, on random small grammars."""

import math
import random
from collections import Counter
from functools import cache
from itertools import islice, takewhile

import numpy as np
import pytest

from grammar import Edge, Pcfg, Rule

NONTERMINALS = "SAB"
TERMINALS = "xy"


def random_rules(rng, cycles):
    rules = []
    for place, lhs in enumerate(NONTERMINALS):
        sides = [(rng.choice(TERMINALS),)]
        sides.append((rng.choice((NONTERMINALS if cycles else NONTERMINALS[place + 1 :]) + "x"),))
        for _ in range(rng.randint(1, 3)):
            sides.append(
                tuple(rng.choices(NONTERMINALS + TERMINALS, k=rng.choice([2, 2, 2, 3, 4])))
            )
        weights = [rng.choice([1, 1, rng.uniform(0.2, 3)]) for _ in sides]  # with ties
        rules += [
            Rule(lhs, rhs, math.log(weight / sum(weights)))
            for rhs, weight in zip(sides, weights, strict=True)
        ]
    return rules


def random_lattice(rng, length):
    spans = [(start, start + 1) for start in range(length)]
    spans += [sorted(rng.sample(range(length + 1), 2)) for _ in range(3)]
    return [
        Edge(start, end, rng.choice(TERMINALS), -rng.random(), index)
        for index, (start, end) in enumerate(spans)
    ]


def brute_force(rules, edges, floor=-math.inf):
    """A function from a symbol and a span to every (score, tree) above the floor."""

    @cache
    def trees(symbol, start, end, floor):
        found = [(e.log_probability, e.value) for e in edges if e[:3] == (start, end, symbol)]
        for index, (lhs, rhs, weight) in enumerate(rules):
            if lhs == symbol and weight > floor:
                below = sequences(rhs, start, end, floor - weight)
                found += [(weight + score, (index, children)) for score, children in below]
        return [(score, tree) for score, tree in found if score > floor]

    def sequences(symbols, start, end, floor):
        if len(symbols) == 1:
            return [(score, (tree,)) for score, tree in trees(symbols[0], start, end, floor)]
        return [
            (score + more, (tree, *rest))
            for split in range(start + 1, end)
            for score, tree in trees(symbols[0], start, split, floor)
            for more, rest in sequences(symbols[1:], split, end, floor - score)
        ]

    return lambda symbols, start, end: [
        found for symbol in symbols for found in trees(symbol, start, end, floor)
    ]


def plain(node):
    return node.value if isinstance(node, Edge) else (node.rule, tuple(map(plain, node.children)))


def assert_same_list(derivations, expected):
    scores = [derivation.log_probability for derivation in derivations]
    assert scores == sorted(scores, reverse=True)
    assert len(derivations) == len(expected)
    assert {plain(d): d.log_probability for d in derivations} == pytest.approx(
        {tree: score for score, tree in expected}
    )


def test_best_probability_equals_nltk_viterbi():
    from nltk import ViterbiParser

    parsed = 0
    for seed in range(150):
        rng = random.Random(seed)
        grammar = Pcfg(random_rules(rng, cycles=True), "S").to_nltk()
        pcfg = Pcfg.from_nltk(grammar)
        tokens = rng.choices(list(pcfg.terminals), k=rng.randint(1, 6))
        ours = pcfg.parse(tokens, k=1)
        theirs = [math.log(tree.prob()) for tree in ViterbiParser(grammar).parse(tokens)]
        assert [parse.log_probability for parse in ours] == pytest.approx(theirs), seed
        assert all(parse.to_nltk().leaves() == tokens for parse in ours)
        parsed += len(ours)
    assert parsed > 50


def test_derivations_of_every_span_equal_brute_force():
    compared = 0
    for seed in range(60):
        rng = random.Random(seed)
        rules, length = random_rules(rng, cycles=False), rng.randint(1, 4)
        edges = random_lattice(rng, length)
        chart, oracle = Pcfg(rules, "S").chart(edges, length), brute_force(rules, edges)
        table = chart.best_table(["S", "B"])
        for start in range(length + 1):
            for end in range(start, length + 1):
                expected = oracle("SB", start, end)
                assert_same_list(list(chart.derivations(["S", "B"], start, end)), expected)
                best = max((score for score, _ in expected), default=-math.inf)
                assert (
                    table[start, end] == chart.best(["S", "B"], start, end) == pytest.approx(best)
                )
                compared += len(expected)
    assert compared > 2000


def test_k_best_with_unary_cycles_equals_brute_force():
    floor, compared = -9.0, 0
    for seed in range(60):
        rng = random.Random(seed)
        rules, length = random_rules(rng, cycles=True), rng.randint(1, 3)
        edges = random_lattice(rng, length)
        derivations = Pcfg(rules, "S").chart(edges, length).derivations(["S"])
        found = list(takewhile(lambda d: d.log_probability > floor, islice(derivations, 10_000)))
        assert_same_list(found, brute_force(rules, edges, floor)("S", 0, length))
        compared += len(found)
    assert compared > 500


def uses(tree):
    if isinstance(tree, int):
        return Counter({("edge", tree): 1})
    return sum(map(uses, tree[1]), Counter({("rule", tree[0]): 1}))


def test_expected_counts_equal_brute_force():
    parsed = 0
    for seed in range(60):
        rng = random.Random(seed)
        rules, length = random_rules(rng, cycles=False), rng.randint(1, 4)
        edges = random_lattice(rng, length)
        trees = brute_force(rules, edges)("SA", 0, length)
        total = sum(math.exp(score) for score, _ in trees)
        counts = {"rule": np.zeros(len(rules)), "edge": np.zeros(len(edges))}
        for score, tree in trees:
            for (kind, index), times in uses(tree).items():
                counts[kind][index] += times * math.exp(score) / total
        found = Pcfg(rules, "S").chart(edges, length).expectations(["S", "A"])
        assert math.exp(found.log_probability) == pytest.approx(total)
        assert found.rule_counts == pytest.approx(counts["rule"])
        assert found.edge_counts == pytest.approx(counts["edge"])
        parsed += bool(trees)
    assert parsed > 30


def test_expected_counts_with_unary_cycles_are_the_gradient_of_the_inside_score():
    step, parsed = 1e-6, 0
    for seed in range(15):
        rng = random.Random(seed)
        rules, edges = random_rules(rng, cycles=True), random_lattice(rng, 3)
        found = Pcfg(rules, "S").chart(edges, 3).expectations(["S"])
        if found.log_probability == -math.inf:
            continue
        parsed += 1
        for index, rule in enumerate(rules):
            nudged = list(rules)
            nudged[index] = rule._replace(log_probability=rule.log_probability + step)
            moved = Pcfg(nudged, "S").chart(edges, 3).expectations(["S"]).log_probability
            slope = (moved - found.log_probability) / step
            assert found.rule_counts[index] == pytest.approx(slope, abs=1e-4)
    assert parsed > 5
