"""The time that "the next day" is next to, where a rule leaves it unsaid."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts, renumber, subformulas, transform
from grammar.semantics.predicates import Ordering, Role, predication
from grammar.terms import Atom, Count, Formula, Implies, Not, Quant, Var
from scope.nouns import TIMES
from scope.places import source_of

_ORDERS = {"next": "after", "following": "after", "previous": "before", "preceding": "before"}
_NOW = Var(10**9)


def anchor_steps(raw: Formula) -> Formula:
    """ "If Al sings, Bo sings the next day" holds of every day on which Al does."""
    nodes = list(subformulas(raw))
    step = next((node for node in nodes if isinstance(node, Quant) and _order_of(node)), None)
    if step is None or not any(isinstance(node, Implies | Not) for node in nodes):
        return raw
    noun = source_of(step).noun
    times = [node for node in nodes if source_of(node).noun in TIMES]
    steps = {node.var for node in times if isinstance(node, Quant) and _order_of(node)}
    undated = [node for node in nodes if _is_undated(node, steps)]
    if len(steps) < len(times) or not undated or any(_has_a_time(atom) for atom in undated):
        return raw

    def anchored(node: Formula) -> Formula:
        if isinstance(node, Quant) and (order := _order_of(node)):
            is_next = Ordering(order, Count(1, 1))(node.var, _NOW)
            restrictor = conjoin(conjuncts(node.restrictor)[0], is_next)
            return replace(node, kind="exists", restrictor=restrictor, source=None)
        if isinstance(node, Atom) and _is_undated(node, steps):
            p = node.predicate
            roles = (*map(Role, p.roles, node.args), Role("on", _NOW))
            dated = predication(p.name, p.kind, roles, p.participle)
            assert isinstance(dated, Atom)
            return replace(dated, predicate=replace(dated.predicate, modifiers=p.modifiers))
        return node

    is_a_time = predication(noun, "noun", (Role("subj", _NOW),))
    return renumber(Quant("forall", _NOW, is_a_time, transform(raw, anchored)))


def _order_of(q: Quant) -> str | None:
    match conjuncts(q.restrictor):
        case Atom(noun), Atom(adjective) if q.kind == "the" and noun.name in TIMES:
            return _ORDERS.get(adjective.name)
    return None


def _is_undated(node: Formula, steps: set[Var]) -> bool:
    if not (isinstance(node, Atom) and node.predicate.kind == "verb"):
        return False
    return node.predicate.name != "be" and steps.isdisjoint(node.args)


def _has_a_time(atom: Formula) -> bool:
    return isinstance(atom, Atom) and any(map(atom.role, ("on", "occasion", "during")))
