"""Formulas over a domain of a given size, as propositional logic with pseudo-Boolean sums."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product

from grammar.operations import free_variables
from grammar.terms import (
    Among,
    And,
    Atom,
    Compare,
    Const,
    Count,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Predicate,
    Quant,
    Term,
    Var,
)
from scope.logic.models import Model, numbered_model
from scope.logic.smtlib import apply, conjunction, disjunction, implication, negation
from scope.logic.vocabulary import Vocabulary, satisfiers, unsettled

_MOST_STEPS = 120_000


class TooLarge(Exception):
    """The expansion would take too long to write."""


class Expansion:
    """`script` is satisfiable just if the formulas have a model of this size."""

    def __init__(self, formulas: Sequence[Formula], words: Vocabulary, size: int) -> None:
        self._words, self._size = words, size
        self._steps = 0
        self._facts: dict[tuple[int, tuple[int, ...]], str] = {}
        self._enough: dict[tuple[int, int], str] = {}
        self._definitions: list[str] = []
        self._expanded: dict[tuple[int, ...], str] = {}
        self._free: dict[int, list[Var]] = {}
        self._names: dict[Term, int] = {name: place for place, name in enumerate(words.names)}
        self._referents = {
            constant: [f"c{number}_{element}" for element in range(size)]
            for constant, number in words.constants.items()
            if not constant.proper
        }
        claims = [self._expand(f, self._names) for f in formulas]
        claims += [enough for (m, n), enough in self._enough.items() if m == n]  # all are many
        claims += [_within(choices, Count(1, 1)) for choices in self._referents.values()]
        unknowns = [*self._facts.values(), *self._enough.values()]
        unknowns += [choice for choices in self._referents.values() for choice in choices]
        self.script = "".join(
            [f"(declare-const {unknown} Bool)" for unknown in unknowns]
            + self._definitions
            + [f"(assert {claim})" for claim in claims]
        )

    def model(self, true: Collection[str]) -> Model:
        """The model in which just these unknowns are true."""
        denotations = {name: self._names[name] for name in self._words.names}
        for constant, choices in self._referents.items():
            denotations[constant] = next(e for e, choice in enumerate(choices) if choice in true)
        predicates = list(self._words.predicates)
        rows = sorted(fact for fact, unknown in self._facts.items() if unknown in true)
        many = [
            next((n for n in range(1, total + 1) if self._enough[total, n] in true), total + 1)
            for total in range(self._size + 1 if self._enough else 0)
        ]
        facts = [(predicates[number], row) for number, row in rows]
        return numbered_model(self._size, denotations, facts, many)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise TooLarge

    def _define(self, term: str) -> str:
        """Name a term, so that it can be repeated cheaply."""
        if not term.startswith("("):
            return term
        name = f"d{len(self._definitions)}"
        self._definitions.append(f"(define-fun {name} () Bool {term})")
        return name

    def _expand(self, f: Formula, values: Mapping[Term, int]) -> str:
        self._spend(1)
        match f:
            case Atom():
                return self._literal(f.predicate, f.args, values)
            case Quant() | Compare():
                if id(f) not in self._free:
                    self._free[id(f)] = list(free_variables(f))
                key = (id(f), *[values.get(var, -1) for var in self._free[id(f)]])
                if key not in self._expanded:
                    self._expanded[key] = self._define(self._binder(f, values))
                return self._expanded[key]
            case And(parts):
                return conjunction(self._expand(part, values) for part in parts)
            case Or(parts):
                return disjunction(self._expand(part, values) for part in parts)
            case Not(body):
                return negation(self._expand(body, values))
            case Implies(condition, consequence):
                return implication(*(self._expand(p, values) for p in (condition, consequence)))
            case Iff(left, right):
                return apply("=", self._expand(left, values), self._expand(right, values))
            case Equal(one, other):
                return self._literal(None, (one, other), values)
            case Among(term, members):
                return disjunction(self._literal(None, (term, m), values) for m in members)
        raise unsettled(f)

    def _literal(
        self, predicate: Predicate | None, args: Sequence[Term], values: Mapping[Term, int]
    ) -> str:
        """An atom, or without a predicate an equation."""
        for term in args:
            if term not in values:
                if not isinstance(term, Const):
                    raise unsettled(term)
                self._spend(self._size)
                return disjunction(
                    conjunction((choice, self._literal(predicate, args, {**values, term: element})))
                    for element, choice in enumerate(self._referents[term])
                )
        row = tuple([values[term] for term in args])
        if predicate is None:
            return "true" if row[0] == row[1] else "false"
        fact = (self._words.predicates[predicate], row)
        return self._facts.setdefault(fact, f"p{len(self._facts)}")

    def _binder(self, f: Quant | Compare, values: Mapping[Term, int]) -> str:
        each = [{**values, f.var: element} for element in range(self._size)]
        if isinstance(f, Compare):
            left, right = ([self._expand(side, v) for v in each] for side in (f.left, f.right))
            return _difference(left, right, f.excess, f.factor)
        fits = [self._expand(f.restrictor, inner) for inner in each]
        pairs = [
            (fit, "false" if fit == "false" else self._expand(f.body, inner))
            for fit, inner in zip(fits, each, strict=True)
        ]
        if f.kind == "forall":
            return conjunction(implication(*pair) for pair in pairs)
        hits = [conjunction(pair) for pair in pairs]
        match f.kind:
            case "the":
                return conjunction((_within(fits, Count(1, 1)), disjunction(hits)))
            case "most":
                misses = [conjunction((fit, negation(body))) for fit, body in pairs]
                return _difference(hits, misses, Count(1, None), 1)
            case "many":
                return self._many(fits, hits)
            case "few":
                return negation(self._many(fits, hits))
        return _within(hits, satisfiers(f))

    def _many(self, fits: Sequence[str], hits: Sequence[str]) -> str:
        self._spend(self._size**2)
        numbers = range(1, self._size + 1)
        total = {n: self._define(_within(fits, Count(n, n))) for n in numbers}
        reached = {n: self._define(_within(hits, Count(n, None))) for n in numbers}
        return disjunction(
            apply("and", total[m], reached[n], self._enough.setdefault((m, n), f"m{m}_{n}"))
            for m, n in product(numbers, numbers)
            if n <= m
        )


def _within(terms: Sequence[str], number: Count) -> str:
    return _difference(terms, (), number, 1)


def _difference(left: Sequence[str], right: Sequence[str], excess: Count, factor: int) -> str:
    """The true terms on the left, less `factor` times those on the right, lie in `excess`."""
    weighted = [(1, term) for term in left] + [(factor, negation(term)) for term in right]
    offset = factor * len(right)
    reached = _at_least(weighted, excess.low + offset)
    if excess.high is None:
        return reached
    return conjunction((reached, negation(_at_least(weighted, excess.high + 1 + offset))))


def _at_least(weighted: Sequence[tuple[int, str]], bound: int) -> str:
    bound -= sum(weight for weight, term in weighted if term == "true")
    live = [(weight, term) for weight, term in weighted if weight and term not in ("true", "false")]
    weights, terms = [weight for weight, _ in live], [term for _, term in live]
    if bound <= 0:
        return "true"
    if bound > sum(weights):
        return "false"
    if bound <= min(weights):
        return disjunction(terms)
    return apply(f"(_ pbge {bound} {' '.join(map(str, weights))})", *terms)
