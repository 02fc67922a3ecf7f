"""Verbs and nouns that say how near two things are: "adjoins", "separates", "a neighbor"."""

from dataclasses import replace
from functools import partial

from grammar.operations import conjoin, disjoin, transform
from grammar.terms import Atom, Formula, Not, Predicate, Quant
from interpreter.games.words import ADJOINING, BEFORE, NEIGHBOURS
from interpreter.games.world import World
from scope.logic.word_axioms import PERSON, WITH

NEARNESS = NEIGHBOURS | ADJOINING | {"separate"}
_ADJACENT = Predicate("adjacent", "adjective", ("subj", "to"))
_LINKED = Predicate("connect", "verb", ("subj", "with"))


def with_nearness_as_order(f: Formula, world: World) -> Formula:
    f = transform(f, partial(_separated, world))
    if world.layout.network:
        return transform(f, partial(_as_adjacency, _LINKED))
    return transform(f, partial(_as_adjacency, _ADJACENT)) if world.times else f


def _separated(world: World, f: Formula) -> Formula:
    """What separates two things is between them. Else they are not together, or not side by side."""
    if not (isinstance(f, Atom) and f.predicate.name == "separate"):
        return f
    between, one, other = f.role("subj"), f.role("obj"), f.role("from")
    if one is None or other is None:
        return f
    if between is None:
        is_line = len(world.times) >= len(world.rows)
        return Not(Atom(_ADJACENT if is_line else WITH, (one, other)))
    return disjoin(
        *(
            conjoin(Atom(BEFORE, (low, between)), Atom(BEFORE, (between, high)))
            for low, high in ((one, other), (other, one))
        )
    )


def _as_adjacency(near: Predicate, f: Formula) -> Formula:
    """ "Al is a neighbor of Bo", "Al adjoins Bo", "Al has no neighbors", "has Bo as a neighbor"."""
    if isinstance(f, Atom) and len(f.args) == 2:
        adjoins = f.predicate.name in ADJOINING and f.predicate.roles[1] in ("obj", "on")
        if adjoins or (_is_neighbour(f) and f.role("of")):
            return Atom(near, f.args)
    if isinstance(f, Quant) and _is_neighbour(f.restrictor) and isinstance(f.body, Atom):
        if f.body.predicate.name == "have" and f.body.args[1:] == (f.var,):
            beside = Atom(near, f.body.args)
            return replace(f, restrictor=Atom(PERSON, (f.var,)), body=beside)
        if f.body.predicate.name == "have" and f.body.args[2:] == (f.var,):
            return Atom(near, f.body.args[:2])
    return f


def _is_neighbour(f: Formula) -> bool:
    return isinstance(f, Atom) and f.predicate.kind == "noun" and f.predicate.name in NEIGHBOURS
