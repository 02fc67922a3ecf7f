"""Nouns that only relate things which the game has other words for."""

from dataclasses import replace
from functools import partial

from grammar.operations import transform
from grammar.terms import TRUE, Atom, Const, Formula, Given, Predicate, Quant
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.sorts import key
from interpreter.games.words import NEIGHBOURS
from interpreter.games.world import World

_ADJACENT = Predicate("adjacent", "adjective", ("subj", "to"))
_PERSON = Predicate("person", "noun", ("subj",))


def without_relational_nouns(f: Formula, world: World) -> Formula:
    f = transform(f, partial(_as_subtype, world))
    return transform(f, _as_adjacency) if world.times else f


def with_numbers_as_sorts(f: Formula, world: World) -> Formula:
    """ "Three of the six" are of the sort that has six, whatever noun came last."""

    def renamed(given: Formula) -> Formula:
        size = given.aside if isinstance(given, Given) else None
        if not (isinstance(size, Quant) and size.count and size.body == TRUE):
            return given
        noun, cast = size.restrictor, world.cast
        if not isinstance(noun, Atom) or len(noun.args) > 1 or not _is_borrowed(size):
            return given
        fitting = [s for s in cast.sorts if len(s.members) == size.count.low and not s.ordered]
        sizes = [len(cast.sorts[s].members) for s in cast.sorts_named(noun.predicate.name)]
        sizes.append(len(cast.subtypes.get(key(noun.predicate.name), ())))
        if len(fitting) != 1 or not any(sizes) or size.count.low in sizes:
            return given
        own = replace(_PERSON, name=fitting[0].nouns[0]) if fitting[0].nouns else _PERSON

        def with_own_noun(q: Formula) -> Formula:
            if isinstance(q, Quant) and _is_borrowed(q):
                if q.restrictor == replace(noun, args=(q.var,)):
                    return replace(q, restrictor=Atom(own, (q.var,)))
            return q

        return transform(given, with_own_noun)

    return transform(f, renamed)


def _is_borrowed(q: Quant) -> bool:
    return q.source is None or "elided" in q.source.traits


def _as_subtype(world: World, f: Formula) -> Formula:
    """A "kind of evergreens" is one of the evergreens."""
    if isinstance(f, Atom) and f.predicate.name in KIND_NOUNS and len(f.args) == 2:
        whole = f.role("of")
        if isinstance(whole, Const) and key(whole.name) in world.cast.subtypes:
            return Atom(Predicate(key(whole.name), "noun", f.predicate.roles[:1]), f.args[:1])
    return f


def _as_adjacency(f: Formula) -> Formula:
    """ "Al is a neighbor of Bo", "Al has no neighbors"."""
    if _is_neighbour(f) and isinstance(f, Atom) and f.role("of"):
        return Atom(_ADJACENT, f.args)
    if isinstance(f, Quant) and _is_neighbour(f.restrictor) and isinstance(f.body, Atom):
        if f.body.predicate.name == "have" and f.body.args[1:] == (f.var,):
            beside = Atom(_ADJACENT, f.body.args)
            return replace(f, restrictor=Atom(_PERSON, (f.var,)), body=beside)
    return f


def _is_neighbour(f: Formula) -> bool:
    return isinstance(f, Atom) and f.predicate.kind == "noun" and f.predicate.name in NEIGHBOURS
