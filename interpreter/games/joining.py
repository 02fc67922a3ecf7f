"""Atoms that have to hold of the same row or link, though the formula keeps them apart."""

from dataclasses import replace
from functools import partial

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    renumber,
    requantify,
    subformulas,
    substitute,
    transform,
)
from grammar.terms import TRUE, Atom, Const, Count, Formula, Iff, Not, Quant, Term, Var
from interpreter.games.domains import is_placing
from interpreter.games.evidence import description, words_of
from interpreter.games.words import FORMING
from interpreter.games.world import World
from scope.logic.word_axioms import PERSON


def with_lines_joined(f: Formula, world: World) -> Formula:
    """ "Al's summer sport" is not one that Al plays at some time and someone plays in summer."""
    return transform(f, partial(_joined, world))


def with_groups_formed(f: Formula, world: World) -> Formula:
    return _with_lists_closed(_with_groups_shared(transform(f, _as_forming)), world)


def _as_forming(f: Formula) -> Formula:
    if isinstance(f, Atom) and f.predicate.name == "make" and "up" in f.predicate.modifiers:
        return Atom(replace(f.predicate, name="form", modifiers=(), participle=""), f.args)
    return f


def _with_groups_shared(f: Formula) -> Formula:
    """ "Al and Bo form a team" is about one team."""

    def is_formed(q: Formula) -> bool:
        if not (isinstance(q, Quant) and isinstance(q.body, Atom)):
            return False
        is_one = q.kind == "exists" or q.count == Count(1, 1)
        return is_one and q.body.predicate.name in FORMING and q.body.role("obj") == q.var

    def shared(node: Formula) -> Formula:
        groups = [part for part in conjuncts(node) if isinstance(part, Quant) and is_formed(part)]
        if len(groups) < 2 or len({renumber(replace(q, body=TRUE)) for q in groups}) > 1:
            return node
        first = groups[0]
        body = conjoin(*(substitute(q.body, {q.var: first.var}) for q in groups))
        rest = (part for part in conjuncts(node) if part not in groups)
        return conjoin(*rest, requantify(first, first.restrictor, body))

    return transform(f, shared)


def _with_lists_closed(f: Formula, world: World) -> Formula:
    """A group that "consists of Al and Bo" has no one else."""

    def closed(node: Formula) -> Formula:
        said = [part for part in conjuncts(node) if not FORMING.isdisjoint(words_of(part))]
        if len(said) < 2 or any(isinstance(n, Not) for part in said for n in subformulas(part)):
            return node
        common = set.intersection(*({*constants(part)} for part in said))
        names = [name for part in said for name in constants(part) if name not in common]
        if len(names) != len(said):
            return node  # "of Al, Bo, and two others"
        alike = (substitute(part, {name: names[0]}) for part, name in zip(said, names, strict=True))
        listed = {member for name in names for member in world.entity(name.name)}
        if len(set(map(renumber, alike))) > 1 or len({member.sort for member in listed}) != 1:
            return node
        rest = (m for m in world.cast.members(min(listed).sort) if m not in listed)
        others = (substitute(said[0], {names[0]: Const(world.cast.name(m))}) for m in rest)
        return conjoin(node, *map(Not, others))

    return transform(f, closed)


def with_ways_as_truths(f: Formula) -> Formula:
    """Those who "vote the same way" both do, or both do not."""

    def alike(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and q.kind == "exists" and isinstance(q.restrictor, Atom)):
            return q
        said = [part for part in conjuncts(q.body) if isinstance(part, Atom) and q.var in part.args]
        if q.restrictor.predicate.name != "way" or not 2 == len(said) == len(conjuncts(q.body)):
            return q
        return Iff(*(substitute(atom, {q.var: Const("it", proper=False)}) for atom in said))

    return transform(f, alike)


def _joined(world: World, q: Formula) -> Formula:
    if not isinstance(q, Quant):
        return q
    cast, (nouns, words) = world.cast, description(q.restrictor, q.var)
    if any(len(cast.members(m.sort)) == 1 for noun in nouns[:1] for m in cast.named(noun)):
        return _as_holder(q, nouns[0])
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


def _as_holder(q: Quant, office: str) -> Quant:
    """ "The chair in 2002" is a person, who may serve in other years without being the chair."""

    def held(f: Formula) -> Formula:
        if not isinstance(f, Atom) or f.args[0] != q.var:
            return f
        if f.predicate.kind == "noun":
            return Atom(PERSON, f.args) if len(f.args) == 1 else f
        return _with_line(q.var, Const(office), f)

    said = (n for n in subformulas(q.restrictor) if isinstance(n, Atom) and n.args[0] == q.var)
    if {(atom.predicate.kind, len(atom.args) > 1) for atom in said} != {
        ("noun", False),
        ("verb", True),
    }:
        return q
    return requantify(q, transform(q.restrictor, held), q.body)


def _with_line(var: Var, line: Term, f: Formula) -> Formula:
    if not isinstance(f, Atom) or is_placing(f) or var not in f.args or line in f.args:
        return f
    if len(f.args) == 1:
        return f
    return Atom(replace(f.predicate, roles=(*f.predicate.roles, "in")), (*f.args, line))
