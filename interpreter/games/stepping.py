"""Brings what "the next day" steps from into its scope."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts, constants, subformulas, transform, under_modal
from grammar.terms import And, Atom, Formula, Implies, Modal, Not, Or, Quant, Term, Var
from interpreter.games.atoms import Atoms
from interpreter.games.domains import Scope
from interpreter.games.evidence import description
from interpreter.games.generalising import throughout
from interpreter.games.words import STEPS
from interpreter.games.world import World


def is_step(f: Formula) -> bool:
    if not isinstance(f, Atom):
        return False
    return f.predicate.kind == "adjective" and len(f.args) == 1 and f.predicate.name in STEPS


def anchor_of(step: Atom, whole: Formula, scope: Scope, atoms: Atoms) -> Term | None:
    """ "The next day" is the one after the day, or else the thing, that was named before."""
    (own,) = step.args
    named: list[Term] = [*(var for var in reversed(list(scope)) if var != own), *constants(whole)]
    sorts = {term: atoms.domain(term, scope).sorts for term in (own, *named)}
    about = (n for n in subformulas(whole) if isinstance(n, Atom) and own in n.args)
    placed = {term for atom in about for term in atom.args if isinstance(term, Var)}
    anchors = filter(sorts.__getitem__, named)
    return min(anchors, key=lambda t: (t in placed, sorts[t] != sorts[own]), default=None)


def with_steps_in_scope(f: Formula) -> Formula:
    return transform(f, _widened) if _has_step(f) else f


def at_every_time(f: Formula, world: World) -> Formula:
    """A rule that names only "the year before" holds of each year."""
    binders = [q for q in subformulas(f) if isinstance(q, Quant)]
    steps = [q for q in binders if any(map(is_step, conjuncts(q.restrictor)))]
    nouns = [noun for q in steps[:1] for noun in description(q.restrictor, q.var)[0][:1]]
    sorts = [sort for noun in nouns for sort in world.cast.sorts_named(noun)]
    others = (description(q.restrictor, q.var)[0] for q in binders if q not in steps)
    named = (member.sort for name in constants(f) for member in world.entity(name.name))
    if not sorts or nouns in others or sorts[0] in named:
        return f
    return throughout(f, nouns[0], {q.var for q in steps})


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
