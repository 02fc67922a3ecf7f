"""A bare plural is not the same things throughout: "Al gives talks on consecutive days"."""

from __future__ import annotations

from dataclasses import replace

from grammar.operations import conjoin, free_variables, requantify, subformulas, transform
from grammar.terms import And, Atom, Formula, Modal, Not, Quant
from scope.places import source_of


def with_plurals_narrow(f: Formula) -> Formula:
    return transform(f, _narrowed) if any(map(_is_bare, subformulas(f))) else f


def _is_bare(f: Formula) -> bool:
    source = source_of(f)
    return source.plural and ("bare" in source.traits or source.words == "any")


def _narrowed(f: Formula) -> Formula:
    if not (isinstance(f, Quant) and _is_bare(f)):
        return f
    body = f.body.body if isinstance(f.body, Modal) else f.body
    if f.kind == "forall" and isinstance(body, Not):
        some = replace(f, kind="exists", body=body.body)
        return f if (narrow := _narrowed(some)) is some else Not(narrow)
    ordered = any(isinstance(n, Atom) and n.predicate.kind == "order" for n in subformulas(body))
    return _within(f, body) if f.kind == "exists" and ordered else f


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
