"""A shorthand for writing axioms as formulas."""

from collections.abc import Iterable

from grammar.operations import conjoin, free_variables
from grammar.terms import TRUE, Atom, Formula, Predicate, Quant, Var


def general(predicate: Predicate) -> Atom:
    """The atom with a variable of its own in each role."""
    return Atom(predicate, tuple(map(Var, range(len(predicate.roles)))))


def rule(conditions: Iterable[Formula], consequence: Formula) -> Formula:
    """Whatever meets the conditions meets the consequence."""
    condition = conjoin(*conditions)
    free = free_variables(condition) | free_variables(consequence)
    for var in sorted(free, key=lambda var: -var.index):
        consequence, condition = Quant("forall", var, condition, consequence), TRUE
    return consequence
