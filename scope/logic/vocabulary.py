"""What a set of formulas speaks of, and how hard it is to evaluate."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grammar.errors import InputError
from grammar.operations import children, own_terms
from grammar.terms import Atom, Compare, Const, Count, Formula, Predicate, Quant

_SOME = Count(1, None)


@dataclass(slots=True)
class Vocabulary:
    """Predicates and constants are numbered in order of appearance."""

    predicates: dict[Predicate, int] = field(default_factory=dict)
    constants: dict[Const, int] = field(default_factory=dict)
    thresholds: set[int] = field(default_factory=set)  # each n for which "at least n" matters
    depth: int = 0  # of the most deeply nested quantifier

    @property
    def names(self) -> list[Const]:
        return [constant for constant in self.constants if constant.proper]

    @property
    def arity(self) -> int:
        return max((len(predicate.roles) for predicate in self.predicates), default=0)


def vocabulary(formulas: Iterable[Formula]) -> Vocabulary:
    found = Vocabulary()
    predicates, constants = found.predicates, found.constants

    def visit(f: Formula, depth: int) -> None:
        if type(f) is Quant:
            if f.count is not None:
                found.thresholds.update(thresholds(f.count))
            found.depth = max(found.depth, depth + 1)
            visit(f.restrictor, depth + 1)
            visit(f.body, depth + 1)
            return
        if type(f) is Atom:
            predicates.setdefault(f.predicate, len(predicates))
            terms = f.args
        else:
            terms = own_terms(f)
            if type(f) is Compare:
                found.thresholds.update(thresholds(f.excess), (f.factor + 1,))
                depth += 1
                found.depth = max(found.depth, depth)
            for child in children(f):
                visit(child, depth)
        for term in terms:
            if type(term) is Const:
                constants.setdefault(term, len(constants))

    for formula in formulas:
        visit(formula, 0)
    return found


def thresholds(count: Count) -> tuple[int, ...]:
    return (count.low,) if count.high is None else (count.low, count.high + 1)


def satisfiers(q: Quant) -> Count:
    """How many things fit both halves of an existential or a counting quantifier."""
    if q.kind == "exists":
        return _SOME
    if q.kind != "count" or q.count is None:
        raise unsettled(q)
    return q.count


def unsettled(f: object) -> InputError:
    what = f'the quantifier "{f.kind}"' if isinstance(f, Quant) else type(f).__name__
    return InputError(f"Only a closed, settled formula has a truth value; this one holds {what}.")
