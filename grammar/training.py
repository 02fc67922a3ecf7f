"""Learns log factors on the rules' weights, from chosen trees or from raw text."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from grammar.compiler import START, weight_keys
from grammar.english import WEIGHTS_FORMAT, English
from grammar.expansion import Production, is_literal
from grammar.lexicon import weight_key
from grammar.parsing.tables import Floats
from grammar.pcfg import Derivation, Edge, Pcfg, Rule
from grammar.sentence_parser import Parse, Parses

Key = tuple[str, str]  # "rules" or "words", and the key within that table of the weights file
Factors = dict[Key, float]

SPREAD = 0.8  # the standard deviation of the prior on each factor
PRIOR_USES = 20.0  # how many uses of a category the written weights are worth against raw text
_NEGLIGIBLE = 0.005


class Choice(NamedTuple):
    """A tree that has a meaning, its score under the weights so far, and whether it is right."""

    features: Counter[Key]
    score: float
    right: bool


def choice(parse: Parse, right: bool) -> Choice:
    features = Counter(_features(parse.parses, parse.derivation))
    return Choice(features, parse.log_probability, right)


def _features(parses: Parses, node: Derivation | Edge) -> Iterator[Key]:
    if isinstance(node, Edge):
        if not is_literal(node.terminal):
            spelling = " ".join(token.text for token in parses.tokens[node.start : node.end])
            yield "words", weight_key(node.terminal, spelling.lower())
        return
    if rule := parses.english.sources[node.rule]:
        yield "rules", rule
    for child in node.children:
        yield from _features(parses, child)


def from_choices(sentences: Iterable[Sequence[Choice]]) -> Factors:
    """The factors that make the right trees likeliest among each sentence's own."""
    telling = [trees for trees in sentences if len({tree.right for tree in trees}) == 2]
    trees = [tree for some in telling for tree in some]
    if not trees:
        return {}
    keys = sorted({key for tree in trees for key in tree.features})
    column = {key: index for index, key in enumerate(keys)}
    cells = [(n, row, column[k]) for row, t in enumerate(trees) for k, n in t.features.items()]
    uses, rows, columns = zip(*cells, strict=True)
    features = csr_array((uses, (rows, columns)), shape=(len(trees), len(keys)), dtype=float)
    owner = np.repeat(np.arange(len(telling)), [len(some) for some in telling])
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    given, right = np.array([t.score for t in trees]), np.array([t.right for t in trees])

    def loss(factors: Floats) -> tuple[float, Floats]:
        scores = given + features @ factors
        chosen = np.where(right, scores, -np.inf)
        total, gold = (np.logaddexp.reduceat(s, starts) for s in (scores, chosen))
        surplus = np.exp(scores - total[owner]) - np.exp(chosen - gold[owner])
        penalty = factors @ factors / (2 * SPREAD**2)
        return (total - gold).sum() + penalty, features.T @ surplus + factors / SPREAD**2

    best = minimize(loss, np.zeros(len(keys)), jac=True, method="L-BFGS-B").x
    return dict(zip(keys, best.tolist(), strict=True))


class Estimate(NamedTuple):
    factors: Factors
    parsed: int  # sentences
    log_likelihoods: list[float]  # of those sentences, before each round


def from_text(english: English, sentences: Sequence[str], rounds: int) -> Estimate:
    """Inside-outside, smoothed towards the grammar's present probabilities."""
    charts = (Parses(english, sentence) for sentence in sentences)
    lattices = [(parses.edges, len(parses.tokens)) for parses in charts]
    rules = english.pcfg.rules
    _, parent = np.unique([rule.lhs for rule in rules], return_inverse=True)
    prior = np.exp([rule.log_probability for rule in rules])
    probabilities, likelihoods, parsed = prior, [], 0
    for _ in range(rounds):
        logs = np.log(probabilities).tolist()
        pcfg = Pcfg([Rule(r.lhs, r.rhs, log) for r, log in zip(rules, logs, strict=True)], START)
        counts, likelihood, parsed = PRIOR_USES * prior, 0.0, 0
        for edges, length in lattices:
            expected = pcfg.chart(edges, length).expectations([START])
            if np.isfinite(expected.log_probability):
                counts = counts + expected.rule_counts
                likelihood, parsed = likelihood + expected.log_probability, parsed + 1
        likelihoods.append(likelihood)
        probabilities = counts / np.bincount(parent, counts)[parent]
    factors: Factors = {}
    changes = np.log(probabilities / prior).tolist()
    for rule, source, change in zip(rules, english.sources, changes, strict=True):
        factors["rules", weight_keys(Production(rule.lhs, rule.rhs, source))[1]] = change
    return Estimate(factors, parsed, likelihoods)


def weights_file(start: Mapping[str, Mapping[str, float]], learned: Factors) -> str:
    """The text of a weights file, for what was learned on top of the weights `start`."""
    tables = {name: dict(table) for name, table in start.items()}
    for (name, key), factor in learned.items():
        tables[name][key] = tables[name].get(key, 0.0) + factor
    kept = {
        name: {k: round(v, 3) for k, v in sorted(table.items()) if abs(v) >= _NEGLIGIBLE}
        for name, table in tables.items()
    }
    return json.dumps({"format": WEIGHTS_FORMAT, **kept}, indent=0, ensure_ascii=False) + "\n"
