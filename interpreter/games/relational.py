"""Nouns that only relate things which the game has other words for."""

from dataclasses import replace
from functools import partial

from grammar.operations import transform
from grammar.terms import Atom, Const, Formula, Predicate, Quant
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.sorts import key
from interpreter.games.words import NEIGHBOURS
from interpreter.games.world import World

_ADJACENT = Predicate("adjacent", "adjective", ("subj", "to"))
_PERSON = Predicate("person", "noun", ("subj",))


def without_relational_nouns(f: Formula, world: World) -> Formula:
    f = transform(f, partial(_as_subtype, world))
    return transform(f, _as_adjacency) if world.times else f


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
