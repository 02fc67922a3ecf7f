"""A bare plural is not the same things throughout: "Al gives talks on consecutive days"."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    free_variables,
    renumber,
    requantify,
    subformulas,
    substitute,
    transform,
    under_modal,
)
from grammar.terms import And, Atom, Const, Formula, Modal, Not, Quant
from scope.places import source_of


def with_plurals_narrow(f: Formula) -> Formula:
    return transform(f, _narrowed)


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
    if _differ_by_name(said := conjuncts(body), q):
        return conjoin(*(requantify(q, q.restrictor, part) for part in said))
    kind = [part for part in conjuncts(q.restrictor) if not any(constants(part))]
    named = [part for part in conjuncts(q.restrictor) if any(constants(part))]
    if _differ_by_name(named, q) and all(_is_verbless(part) for part in named):
        return conjoin(*(requantify(q, conjoin(*kind, part), body) for part in named))
    return None


def _differ_by_name(parts: Sequence[Formula], q: Quant) -> bool:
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
