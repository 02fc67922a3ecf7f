"""Brings what "the next day" steps from into its scope."""

from __future__ import annotations

from dataclasses import replace

from grammar.operations import conjoin, subformulas, transform, under_modal
from grammar.terms import And, Atom, Formula, Implies, Modal, Not, Or, Quant
from interpreter.games.words import STEPS


def is_step(f: Formula) -> bool:
    if not isinstance(f, Atom):
        return False
    return f.predicate.kind == "adjective" and len(f.args) == 1 and f.predicate.name in STEPS


def with_steps_in_scope(f: Formula) -> Formula:
    return transform(f, _widened) if _has_step(f) else f


def _has_step(f: Formula) -> bool:
    return any(map(is_step, subformulas(f)))


def _is_conditional(f: Formula) -> bool:
    if isinstance(f, Quant) and f.kind == "forall":
        return _is_conditional(f.body)
    return isinstance(f, Implies)


def _widened(f: Formula) -> Formula:
    match f:
        case Modal(_, body):
            return body
        case Implies(Not(condition), Not(consequence)) if _has_step(condition):  # "unless"
            return _widened(Implies(consequence, condition))
        case Implies(Not(condition), Quant("forall") as q) if _has_step(condition):
            if isinstance(denial := under_modal(q.body), Not):
                return replace(q, body=Implies(denial.body, condition))
        case Implies(Or(conditions), consequence) if _has_step(consequence):
            return conjoin(*(_widened(Implies(each, consequence)) for each in conditions))
        case Implies(Quant("exists" | "the") as q, consequence) if _has_step(consequence):
            body = _widened(Implies(q.body, consequence))
            return Quant("forall", q.var, q.restrictor, body, None, None)
        case Quant("exists") if _is_conditional(f.body) and _has_step(f.body):
            return replace(f, kind="forall")  # "whatever she picks at a stop"
        case And((Quant("exists" | "the") as q, *rest)) if any(map(_has_step, rest)):
            body = _widened(conjoin(q.body, *rest))
            return Quant(q.kind, q.var, q.restrictor, body, None, q.source)
    return f
