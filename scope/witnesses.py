"""One indefinite stands for one thing, however often a list or a comparison copies its phrase."""

from dataclasses import replace

from grammar.operations import (
    conjuncts,
    free_variables,
    map_children,
    rename_bound,
    renumber,
    substitute,
    variables_from,
)
from grammar.terms import TRUE, Atom, Formula, Iff, Quant, Span, Var
from scope.places import Place, asserts, places, source_of

_UNUSED_INDEX = 10**8
_WHOLES = frozenset({"of", "in", "on", "at", "for", "along"})
_Phrase = tuple[Span, Formula]


def share_witnesses(raw: Formula) -> Formula:
    """In "the six rooms of an inn", the inn whose rooms are counted is the inn that is spoken of."""
    found = [place for place in places(raw) if _is_indefinite(place.node)]
    if not found:
        return raw
    settings = {
        _phrase(node): node
        for place in found
        if isinstance(node := place.node, Quant) and _is_setting(place, found)
    }
    for node in reversed(settings.values()):
        raw = replace(node, body=raw)
    return _merge(renumber(raw), {})


def _is_indefinite(node: Formula) -> bool:
    source = source_of(node)
    is_one = isinstance(node, Quant) and node.kind == "exists" and not source.plural
    return is_one and "indefinite" in source.traits


def _phrase(q: Quant) -> _Phrase:
    """The same for all copies."""
    return source_of(q).span, rename_bound(replace(q, body=TRUE), variables_from(_UNUSED_INDEX))


def _is_setting(place: Place, indefinites: list[Place]) -> bool:
    """Whether it describes things that are counted or listed in passing, and is one for them all.

    It is if it says what they are part of, or if it takes wide scope in the sentence itself.
    """
    q = place.node
    assert isinstance(q, Quant)
    if not place.is_in_aside() or free_variables(q.restrictor) - {q.var}:
        return False
    copies = (p for p in indefinites if isinstance(p.node, Quant) and _phrase(p.node) == _phrase(q))
    if any(not copy.is_in_aside() and all(map(asserts, copy.above)) for copy in copies):
        return True
    links = (atom for atom in conjuncts(q.body) if isinstance(atom, Atom))
    return _describes(place) and any(_is_part_of(atom, q.var) for atom in links)


def _describes(place: Place) -> bool:
    return any(
        isinstance(parent, Iff) or (isinstance(parent, Quant) and child is parent.restrictor)
        for parent, child in place.steps()
    )


def _is_part_of(atom: Atom, whole: Var) -> bool:
    is_link = atom.predicate.kind == "noun" or atom.predicate.name == "be"
    return is_link and any(atom.role(role) == whole for role in _WHOLES)


def _merge(f: Formula, outer: dict[_Phrase, Var]) -> Formula:
    """Drop each copy that stands in the scope of another."""
    if not (isinstance(f, Quant) and _is_indefinite(f)):
        return map_children(f, lambda child: _merge(child, outer))
    phrase = _phrase(f)
    if phrase in outer:
        return _merge(substitute(f.body, {f.var: outer[phrase]}), outer)
    return replace(
        f, restrictor=_merge(f.restrictor, outer), body=_merge(f.body, outer | {phrase: f.var})
    )
