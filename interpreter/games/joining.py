"""In a grid, what describes a thing holds in the same row as what is said of it.

"Al's summer sport" is not a sport that Al plays at some time and that someone plays in summer.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from grammar.operations import conjuncts, requantify, transform
from grammar.terms import Atom, Const, Formula, Quant, Term, Var
from interpreter.games.domains import is_placing
from interpreter.games.evidence import description
from interpreter.games.world import World


def with_lines_joined(f: Formula, world: World) -> Formula:
    return transform(f, partial(_joined, world)) if len(world.layout.hub) > 1 else f


def _joined(world: World, q: Formula) -> Formula:
    if not isinstance(q, Quant):
        return q
    cast, (nouns, words) = world.cast, description(q.restrictor, q.var)
    own = [sort for noun in nouns[:1] for sort in cast.sorts_named(noun)]
    atoms = [a for a in conjuncts(q.restrictor) if isinstance(a, Atom) and a.args[0] == q.var]
    terms: list[Term] = [*map(Const, words)]
    terms += [term for atom in atoms if atom.predicate.name == "be" for term in atom.args[1:]]
    lines = [
        term
        for term in terms
        if isinstance(term, Const)
        if any(m.sort in world.layout.hub and m.sort not in own for m in cast.named(term.name))
    ]
    if not (own and lines):
        return q
    widen = partial(_with_line, q.var, lines[0])
    return requantify(q, transform(q.restrictor, widen), transform(q.body, widen))


def _with_line(var: Var, line: Term, f: Formula) -> Formula:
    if not isinstance(f, Atom) or is_placing(f) or var not in f.args or line in f.args:
        return f
    if len(f.args) == 1:
        return f
    return Atom(replace(f.predicate, roles=(*f.predicate.roles, "in")), (*f.args, line))
