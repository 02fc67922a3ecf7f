"""Gaps, and clauses inside clauses."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import substitute, transform
from grammar.semantics.base import PRIMITIVES, primitive
from grammar.semantics.predicates import Predication, Words, lemma
from grammar.terms import Atom, Const, Formula, Term

GAP = PRIMITIVES["gap"] = Const("", proper=False)  # a clause has at most one that is unfilled


@primitive
def filled(clause: Formula, filler: Term) -> Formula:
    return substitute(clause, {GAP: filler})


@primitive
def embedded(control: Words, clause: Formula) -> Formula:
    """ "Wants to sing" is a verb of its own, from which singing does not follow."""

    def rename(node: Formula) -> Formula:
        if not (isinstance(node, Atom) and node.predicate.kind == "verb"):
            return node
        name = lemma(control, "to", node.predicate.name)
        return Atom(replace(node.predicate, name=name, participle=""), node.args)

    return transform(clause, rename)


@primitive
def within(operator: Callable[[Formula], Formula], predicate: Predication) -> Predication:
    return lambda items, x: operator(predicate(items, x))
