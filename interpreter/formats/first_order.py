"""Expands counting quantifiers, "the" and membership into plain first-order logic."""

from collections.abc import Mapping
from itertools import count

from grammar.errors import LimitError, ScopalError
from grammar.operations import conjoin, disjoin, map_children, substitute, variables_from
from grammar.printing import matrix
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Count,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quant,
    Term,
    Var,
)
from scope.logic.vocabulary import satisfiers, unsettled

MAX_NUMERAL = 30
MAX_NODES = 20_000

Bindings = Mapping[Term, Term]


class InexpressibleError(ScopalError):
    """The formula says something that first-order logic cannot."""


def first_order(f: Formula) -> Formula:
    """An equivalent formula of atoms, equality, connectives, and unrestricted ∀ and ∃."""
    return _Expansion().formula(f, {})


def _inexpressible(what: str) -> InexpressibleError:
    return InexpressibleError(
        f"First-order logic cannot express {what}. The formats unicode, ascii and latex can."
    )


def _exists(var: Var, *parts: Formula) -> Formula:
    return Quant("exists", var, TRUE, conjoin(*parts))


class _Expansion:
    def __init__(self) -> None:
        self.fresh = variables_from(0)
        self.nodes = count(1)

    def spend(self) -> None:
        if next(self.nodes) > MAX_NODES:
            raise LimitError(f"In first-order logic this formula has over {MAX_NODES:,} parts.")

    def formula(self, f: Formula, bound: Bindings) -> Formula:
        self.spend()
        match f:
            case Atom(_, terms):
                return self.literal(f, terms, bound)
            case Equal(left, right):
                return self.literal(f, (left, right), bound)
            case Among(term, members):
                return disjoin(*(self.formula(Equal(term, m), bound) for m in members))
            case Not() | And() | Or() | Implies() | Iff():
                return map_children(f, lambda child: self.formula(child, bound))
            case Compare():
                raise _inexpressible("a comparison of two counts")
            case Quant("most" | "many" | "few"):
                raise _inexpressible(f'"{f.kind}"')
            case Quant("forall"):
                var = self.fresh()
                return Quant("forall", var, TRUE, self.formula(matrix(f), {**bound, f.var: var}))
            case Quant("the"):
                var = self.fresh()
                fits, body = (
                    self.formula(g, {**bound, f.var: var}) for g in (f.restrictor, f.body)
                )
                return _exists(var, fits, self.no_others(f.var, f.restrictor, bound, [var]), body)
            case Quant():
                return self.counted(f.var, matrix(f), bound, satisfiers(f))
        raise unsettled(f)

    def literal(self, f: Formula, terms: tuple[Term, ...], bound: Bindings) -> Formula:
        if any(isinstance(term, Var) and term not in bound for term in terms):
            raise unsettled(Var(0))
        return substitute(f, bound)

    def counted(self, var: Var, f: Formula, bound: Bindings, number: Count) -> Formula:
        low, high = number.low, number.high
        if max(low, high or 0) > MAX_NUMERAL:
            raise LimitError(
                f"Numerals up to {MAX_NUMERAL} are expanded to first-order logic, and this formula "
                f"has {max(low, high or 0)}. The formats unicode, ascii and latex have no limit."
            )
        if low == high and low:
            return self.witnesses(var, f, bound, low, only=True)
        enough = self.witnesses(var, f, bound, low)
        if high is None:
            return enough
        return conjoin(enough, Not(self.witnesses(var, f, bound, high + 1)))

    def witnesses(
        self, var: Var, f: Formula, bound: Bindings, number: int, only: bool = False
    ) -> Formula:
        """So many distinct things satisfy `f`, and, if `only`, nothing else does."""
        things = [self.fresh() for _ in range(number)]
        result = self.no_others(var, f, bound, things) if only else TRUE
        for place, thing in reversed(list(enumerate(things))):
            new = [Not(self.equal(thing, earlier)) for earlier in things[:place]]
            result = _exists(thing, self.formula(f, {**bound, var: thing}), *new, result)
        return result

    def no_others(self, var: Var, f: Formula, bound: Bindings, things: list[Var]) -> Formula:
        other = self.fresh()
        listed = disjoin(*(self.equal(other, thing) for thing in things))
        return Quant("forall", other, TRUE, Implies(self.formula(f, {**bound, var: other}), listed))

    def equal(self, left: Term, right: Term) -> Formula:
        self.spend()
        return Equal(left, right)
