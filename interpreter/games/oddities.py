"""Signs that a formula is not what its sentence meant."""

from __future__ import annotations

from grammar.operations import subformulas, substitute, transform
from grammar.terms import Atom, Const, Formula, Given, Quant


def compares_itself(order: Atom, whole: Formula) -> bool:
    """Whether it puts a thing before itself, as when "it" is given the wrong antecedent."""
    if len(order.args) != 2:
        return False
    occasions = [
        substitute(q.restrictor, {q.var: Const("")})
        for q in subformulas(whole)
        if isinstance(q, Quant) and q.var in order.args and isinstance(q.restrictor, Atom)
        if q.restrictor.role("occasion") == q.var and q.source is None
    ]
    return order.args[0] == order.args[1] or (len(occasions) == 2 and occasions[0] == occasions[1])


def without_asides(f: Formula) -> Formula:
    return transform(f, lambda node: node.body if isinstance(node, Given) else node)
