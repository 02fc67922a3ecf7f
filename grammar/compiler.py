"""Compiles rule files to a PCFG, the code of their meanings, and the tables of the lexicon."""

from collections.abc import Mapping, Sequence
from math import log
from typing import Any

import numpy as np

from grammar.errors import InputError
from grammar.expansion import GAP, Production, category_of, expand, is_literal, symbol_name
from grammar.meaning_compiler import compile_meaning, uses_scene
from grammar.notation import RuleSet, read_rules
from grammar.pcfg import Pcfg, Rule
from grammar.semantics import PRIMITIVES

START = "Sentence"
_WORD_MASSES = (1e-3, 1e-5, 1e-7)
_ROUNDS = 200


def weight_keys(production: Production) -> tuple[str, str]:
    """A production's learned weight is that of its rule, plus its own."""
    return production.rule, f"{production.rule}: {production.lhs} -> {' '.join(production.rhs)}"


def compile_grammar(
    files: dict[str, str], learned: Mapping[str, Mapping[str, float]]
) -> dict[str, Any]:
    """The grammar as values that `marshal` can store, and that `English` wraps."""
    rules = read_rules(files)
    if not (productions := expand(rules)):
        raise InputError("No rule derives any words.")
    weights = [
        (log(rules.rules[p.rule].weight) if p.rule else 0.0)
        + sum(learned["rules"].get(key, 0.0) for key in weight_keys(p))
        for p in productions
    ]
    probabilities, word_mass = _normalise(productions, weights)
    pcfg = Pcfg(
        [Rule(p.lhs, p.rhs, w) for p, w in zip(productions, probabilities, strict=True)], START
    )
    symbols: dict[str, dict[str, None]] = {}
    for production in productions:
        if production.rule and not production.lhs.endswith(GAP):
            symbols.setdefault(category_of(production.lhs), {})[production.lhs] = None
    penn = {name: category.penn for name, category in rules.categories.items()}
    return {
        "pcfg": pcfg.to_data(),
        "sources": [production.rule for production in productions],
        "symbols": {category: list(names) for category, names in symbols.items()},
        "penn": penn | {name: penn.get(base, "X") for name, (base, _) in rules.classes.items()},
        "lexicon": _lexicon(rules, productions) | {"weights": dict(learned["words"])},
        "word_mass": word_mass,
        "consulting": frozenset(name for name, rule in rules.rules.items() if uses_scene(rule)),
        "meanings": {
            name: compile(compile_meaning(rule, rules, PRIMITIVES), rule.place, "eval")
            for name, rule in rules.rules.items()
        },
    }


def _normalise(
    productions: Sequence[Production], weights: Sequence[float]
) -> tuple[list[float], float]:
    """The log probabilities of the PCFG that ranks a sentence's trees as the weights do.

    Each rule is scaled by the total weight of what its symbols derive (Smith and Johnson 2007).
    Giving every terminal the same small mass keeps those totals finite, and changes no ranking.
    """
    names = dict.fromkeys(["", *(s for p in productions for s in (p.lhs, *p.rhs))])
    number = {name: index for index, name in enumerate(names)}
    width = max(len(p.rhs) for p in productions)
    lhs = np.array([number[p.lhs] for p in productions])
    rhs = np.array([[number[s] for s in p.rhs] + [0] * (width - len(p.rhs)) for p in productions])
    weight = np.exp(weights)
    for mass in _WORD_MASSES:
        fixed = np.full(len(number), mass)
        fixed[lhs], fixed[0] = 0.0, 1.0
        totals = fixed
        for _ in range(_ROUNDS):
            with np.errstate(over="ignore", invalid="ignore"):
                shares = weight * totals[rhs].prod(axis=1)
                previous, totals = totals, fixed + np.bincount(lhs, shares, len(number))
                if np.isfinite(totals).all() and np.allclose(previous, totals, 1e-10, 0):
                    return np.log(shares / totals[lhs]).tolist(), log(mass)
    raise InputError("The rules let a category rewrite to itself, with a weight of 1 or more.")


def _lexicon(rules: RuleSet, productions: Sequence[Production]) -> dict[str, Any]:
    phrases: dict[str, list[str]] = {}
    for literal in dict.fromkeys(s for p in productions for s in p.rhs if is_literal(s)):
        for phrase in literal[1:-1].split("|"):
            phrases.setdefault(phrase, []).append(literal)
    classes: dict[str, list[str]] = {}
    for name, (base, lemmas) in rules.classes.items():
        for lemma in dict.fromkeys(lemmas):
            classes.setdefault(f"{base} {lemma}", []).append(name)
    words: dict[str, list[tuple[str, str]]] = {}
    for symbol, spelling, lemma in rules.words:
        category = rules.categories.get(symbol.category)
        domains = [rules.values.get(f, ()) for f in category.features] if category else None
        values = tuple(feature[0] for feature in symbol.features)
        if domains is None or [v in d for v, d in zip(values, domains, strict=False)] != [
            True
        ] * len(domains):
            raise InputError(f'The word "{spelling}" needs a declared category with its features.')
        words.setdefault(spelling.lower(), []).append((symbol_name(symbol.category, values), lemma))
    split = [phrase.split(" ") for phrase in (*phrases, *words)]
    return {
        "phrases": phrases,
        "classes": classes,
        "reserved": frozenset(rules.reserved),
        "words": words,
        "beginnings": frozenset(" ".join(w[:n]) for w in split for n in range(1, len(w))),
    }
