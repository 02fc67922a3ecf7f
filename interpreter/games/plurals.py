"""A plural need not be the same things throughout: "Al gives talks on consecutive days"."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    disjoin,
    free_variables,
    own_terms,
    renumber,
    requantify,
    subformulas,
    substitute,
    transform,
    under_modal,
)
from grammar.terms import TRUE, And, Atom, Const, Equal, Formula, Modal, Not, Quant, Var
from interpreter.games.domains import Domain
from interpreter.games.words import EXHAUSTING
from interpreter.games.world import World
from scope.places import source_of


def with_plurals_narrow(f: Formula) -> Formula:
    return transform(f, _narrowed)


def with_others_ruled_out(f: Formula) -> Formula:
    """What is "staffed entirely by juniors" is staffed by some, and by no one else."""

    def exhausted(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and is_bare_plural(q)):
            return q
        said = under_modal(q.body)
        if not isinstance(said, Atom) or EXHAUSTING.isdisjoint(said.predicate.modifiers):
            return q
        rest = tuple(word for word in said.predicate.modifiers if word not in EXHAUSTING)
        some = Quant(
            "exists", q.var, q.restrictor, Atom(replace(said.predicate, modifiers=rest), said.args)
        )
        return conjoin(some, Not(replace(some, restrictor=Not(q.restrictor))))

    return transform(f, exhausted)


def with_places_shared_out(f: Formula, world: World) -> Formula:
    """ "The comedies are shown first and fourth" gives each of them one of the two places."""

    def shared_out(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and is_definite_plural(q)):
            return q
        parts = conjuncts(under_modal(q.body))
        shapes = {_without_place(part, q.var, world) for part in parts}
        if len(set(map(renumber, parts))) < 2 or len(shapes) > 1:
            return q
        each = (Quant("exists", q.var, q.restrictor, part) for part in parts)
        return conjoin(replace(q, body=disjoin(*parts)), *each)

    return transform(f, shared_out)


def is_definite_plural(q: Quant) -> bool:
    source = source_of(q)
    is_together = source.words.startswith("the") and source.floated is None
    return q.kind == "forall" and source.plural and is_together


def _without_place(f: Formula, var: Var, world: World) -> Formula:
    """With a blank for the place that it gives a thing."""
    kinds = (n.predicate.kind for n in subformulas(f) if isinstance(n, Atom))
    if "order" in kinds or any(isinstance(n, Not) for n in subformulas(f)):
        return f

    def blanked(node: Formula) -> Formula:
        if isinstance(node, Equal) and var in own_terms(node) and constants(node):
            return TRUE
        return TRUE if isinstance(node, Atom) and node.predicate.kind == "rank" else node

    places = [
        c for c in constants(f) if Domain([world.entity(c.name)]).sorts == world.layout.scale != ()
    ]
    return renumber(substitute(transform(f, blanked), dict.fromkeys(places, Const(""))))


def is_bare_plural(f: Formula) -> bool:
    source = source_of(f)
    return source.plural and ("bare" in source.traits or source.words == "any")


def _narrowed(f: Formula) -> Formula:
    if not (isinstance(f, Quant) and is_bare_plural(f)):
        return f
    body = under_modal(f.body)
    if f.kind == "forall" and isinstance(body, Not):
        some = replace(f, kind="exists", body=body.body)
        return f if (narrow := _narrowed(some)) is some else Not(narrow)
    if f.kind == "exists" and (apart := _for_each_name(f, body)):
        return apart
    ordered = any(isinstance(n, Atom) and n.predicate.kind == "order" for n in subformulas(body))
    return _within(f, body) if f.kind == "exists" and ordered else f


def _for_each_name(q: Quant, body: Formula) -> Formula | None:
    """ "Includes essays by both Al and Bo" asks for an essay by each."""
    if differ_by_name(said := conjuncts(body), q):
        return conjoin(*(requantify(q, q.restrictor, part) for part in said))
    kind = [part for part in conjuncts(q.restrictor) if not any(constants(part))]
    named = [part for part in conjuncts(q.restrictor) if any(constants(part))]
    if differ_by_name(named, q) and all(_is_verbless(part) for part in named):
        return conjoin(*(requantify(q, conjoin(*kind, part), body) for part in named))
    return None


def differ_by_name(parts: Sequence[Formula], q: Quant) -> bool:
    blank = Const("")
    shapes = {renumber(substitute(p, dict.fromkeys(constants(p), blank))) for p in parts}
    return len(parts) > 1 and len(shapes) == 1 and q.var in free_variables(parts[0])


def _is_verbless(f: Formula) -> bool:
    return isinstance(f, Atom) and (f.predicate.kind != "verb" or f.predicate.name == "be")


def _within(q: Quant, f: Formula) -> Formula:
    if q.var not in free_variables(f):
        return f
    match f:
        case Modal():
            return _within(q, f.body)
        case Quant("exists") if f.source is None and q.var not in free_variables(f.restrictor):
            return requantify(f, f.restrictor, _within(q, f.body))
        case And() if all(isinstance(p, Atom) for p in f.parts) and _are_alike(f):
            return conjoin(*(_within(q, part) for part in f.parts))
    return requantify(q, q.restrictor, f)


def _are_alike(f: And) -> bool:
    return len({part.predicate for part in f.parts if isinstance(part, Atom)}) == 1
