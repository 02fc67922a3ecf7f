"""A condition that says nothing of the days may hold of each day: "If Al opens, Bo closes"."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from grammar.operations import (
    bound_variable,
    constants,
    replace_node,
    subformulas,
    substitute,
    transform,
    under_modal,
)
from grammar.terms import Atom, Formula, Iff, Implies, Not, Predicate, Quant, Term, Var
from interpreter.games.domains import is_placing, sort_named
from interpreter.games.evidence import description, words_of
from interpreter.games.world import World


def throughout(f: Formula, noun: str, elsewhen: Collection[Term] = ()) -> Quant:
    """The formula as said of each thing of a noun, but for the verbs that have one `elsewhen`."""
    bound = (bound_variable(node) for node in subformulas(f))
    now = Var(1 + max((var.index for var in bound if var), default=0))

    def timed(atom: Formula) -> Formula:
        if not isinstance(atom, Atom) or atom.predicate.kind != "verb":
            return atom
        is_timed = any(term in elsewhen for term in atom.args)
        if is_timed or (atom.predicate.name == "be" and atom.role("of")):
            return atom
        return Atom(replace(atom.predicate, roles=(*atom.predicate.roles, "in")), (*atom.args, now))

    time = Atom(Predicate(noun, "noun", ("subj",)), (now,))
    return Quant("forall", now, time, transform(f, timed))


def in_every_line(f: Formula, world: World) -> Iterator[Formula]:
    """A condition as it holds of each member of a sort that it leaves out."""
    nodes = list(subformulas(f))
    is_ordering = any(isinstance(n, Atom) and is_placing(n) for n in nodes)
    if is_ordering or not any(isinstance(n, Implies | Iff) for n in nodes):
        return
    spoken = _sorts_in(f, world)
    if len(world.layout.hub) > 1 or not (world.layout.selects or len(spoken) > 1):
        for index, sort in enumerate(world.cast.sorts):
            if index not in spoken and sort.nouns and not sort.quality:
                yield throughout(f, sort.nouns[0])


def with_orders_in_lines(f: Formula, world: World) -> Formula:
    """Where each meeting has an order of its own, "Al speaks before Bo" holds at every meeting."""
    hub, atoms = world.layout.hub, [n for n in subformulas(f) if isinstance(n, Atom)]
    is_timed = any(a.predicate.kind == "order" for a in atoms) and any(
        a.role("occasion") and constants(a) for a in atoms
    )
    if not is_timed or not set(hub).isdisjoint(world.layout.scale):
        return f
    unsaid = [world.cast.sorts[sort] for sort in set(hub) - _sorts_in(f, world)]
    return throughout(f, unsaid[0].nouns[0]) if len(unsaid) == 1 and unsaid[0].nouns else f


def with_each_occasion(f: Formula) -> Formula:
    """ "Soup is served only if stew was served the day before" holds each time that soup is."""
    if not isinstance(f, Implies):
        return f
    condition, consequence = under_modal(f.condition), under_modal(f.consequence)
    if isinstance(condition, Not) and isinstance(consequence, Not):
        turned = Implies(consequence.body, condition.body)  # "not unless"
        each = with_each_occasion(turned)
        return f if each is turned else each
    q = consequence
    while isinstance(condition, Atom) and isinstance(q, Quant) and q.kind == "exists":
        timed = replace(condition.predicate, roles=(*condition.predicate.roles, "occasion"))
        if q.restrictor == Atom(timed, (*condition.args, q.var)):
            return Quant("forall", q.var, q.restrictor, replace_node(consequence, q, q.body))
        q = q.body
    return f


def with_that_day_bound(f: Formula, world: World) -> Formula:
    """ "If Al opens, Bo closes on that day" is about each day on which Al opens."""
    if not isinstance(f, Implies):
        return f
    for q in subformulas(f.consequence):
        if isinstance(q, Quant) and q.kind == "the" and isinstance(noun := q.restrictor, Atom):
            sorts = world.cast.sorts_named(noun.predicate.name)
            is_bare = len(noun.args) == 1 and not noun.predicate.modifiers
            if is_bare and sorts and sorts[0] not in _sorts_in(f.condition, world):
                each = throughout(f, noun.predicate.name, [q.var])
                return _with_value(each, q.var, each.var)
    return f


def _with_value(f: Formula, described: Var, value: Var) -> Formula:
    def replaced(q: Formula) -> Formula:
        if isinstance(q, Quant) and q.var == described:
            return substitute(q.body, {described: value})
        return q

    return transform(f, replaced)


def _sorts_in(f: Formula, world: World) -> set[int]:
    binders = (q for q in subformulas(f) if isinstance(q, Quant))
    ranged = (sort_named(world, *description(q.restrictor, q.var)) for q in binders)
    named = [m for name in constants(f) for m in world.entity(name.name)]
    named += [m for word in words_of(f) for m in world.cast.named(word)[:1]]
    return {sort for sort in ranged if sort is not None} | {member.sort for member in named}
