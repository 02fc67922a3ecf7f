"""Works out what each variable of a formula ranges over."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from grammar.operations import conjoin, constants, subformulas
from grammar.terms import Among, Atom, Const, Equal, Formula, Quant, Term, Var
from interpreter.games.evidence import KIND_NOUNS, description, words_of
from interpreter.games.sorts import Member, key
from interpreter.games.world import Entity, World

_PLACE_NOUNS = frozenset(
    ["time", "place", "position", "slot", "spot", "rank", "ranking", "point", "order"]
)


class Domain(NamedTuple):
    """`nouns` are those that the domain accounts for, so that their atoms say nothing more."""

    values: list[Entity]
    nouns: tuple[str, ...] = ()

    @property
    def sorts(self) -> tuple[int, ...]:
        return tuple(member.sort for member in self.values[0]) if self.values else ()


SCENERY: list[Entity] = [()]


def domain_of(
    world: World,
    var: Var,
    restrictor: Formula,
    body: Formula,
    outer: Mapping[Var, Domain],
    single: bool = False,
) -> Domain:
    """`single` says that the quantifier is "a" or "the", and so may introduce scenery."""
    cast = world.cast
    whole = conjoin(restrictor, body)
    atoms = [node for node in subformulas(whole) if isinstance(node, Atom) and var in node.args]
    nouns, words = description(restrictor, var)
    if not nouns:
        nouns = [n for n in description(body, var)[0] if cast.sorts_named(n)]

    def of_sort(sort: int) -> Domain:
        return Domain([(member,) for member in cast.members(sort)], tuple(nouns))

    if any(atom.role("occasion") == var for atom in atoms):
        return Domain(world.times or SCENERY)
    partners = _partner_sorts(world, var, atoms, whole, outer)
    if (sort := sort_named(world, nouns, words)) is not None:
        return of_sort(sort)
    if subtype := next((cast.subtypes[w] for w in (*nouns, *words) if w in cast.subtypes), None):
        return of_sort(min(subtype).sort)._replace(
            nouns=tuple(n for n in nouns if n not in cast.subtypes)
        )
    named = _named_by(world, restrictor, var)
    if named is not None:  # "a rose": the kind itself, or a row that has it
        if named.sort in world.layout.hub or not partners.isdisjoint(world.layout.hub):
            return Domain([(named,)], tuple(n for n in nouns if not cast.named(n)))
        return Domain(world.rows, tuple(n for n in nouns if not cast.named(n)))
    if (sort := _equated_sort(world, var, whole, outer)) is not None and not nouns:
        return of_sort(sort)
    ranked = any(
        a.predicate.kind in ("order", "rank") or a.predicate.name == "adjacent" for a in atoms
    )
    if _mentions_cast(world, restrictor, var, outer):
        owned = any(atom.role("of") is not None for atom in atoms if atom.args[0] == var)
        if world.times and (
            _PLACE_NOUNS.intersection(nouns) or (ranked and not owned and _is_place(var, atoms))
        ):
            return Domain(world.times, tuple(nouns))
        return Domain(world.rows, tuple(nouns))
    if world.times and (ranked or _PLACE_NOUNS.intersection(nouns)):
        return Domain(world.times, tuple(nouns))
    shared = (
        sum(len(a.args) > 1 for a in atoms) > 1
        and len({a.predicate for a in atoms if len(a.args) > 1}) == 1
    )
    if single and not shared and nouns and nouns != ["person"]:
        return Domain(SCENERY, tuple(nouns))
    rest = [s for s in range(len(cast.sorts)) if s not in partners]
    rest.sort(
        key=lambda s: (bool(cast.sorts[s].nouns), s not in world.layout.hub, cast.sorts[s].ordered)
    )
    if rest and (shared or not nouns or nouns == ["person"] or not cast.sorts[rest[0]].nouns):
        if not shared and (not nouns or nouns == ["person"]):
            rest.sort(
                key=lambda s: (
                    cast.sorts[s].ordered or cast.sorts[s].quality,
                    s not in world.layout.hub,
                )
            )
        return of_sort(rest[0])
    return Domain(world.rows, tuple(nouns))


def sort_named(world: World, nouns: list[str], words: list[str]) -> int | None:
    """The sort that these nouns fit best."""
    sorts = world.cast.sorts
    if len(nouns) > 1 and nouns[0] in KIND_NOUNS and not world.cast.sorts_named(nouns[0]):
        nouns = nouns[1:]
    fitting = [index for index, sort in enumerate(sorts) if nouns and nouns[0] in sort.nouns]
    said = {*nouns, *words}
    return max(fitting, key=lambda s: len(said & {*sorts[s].nouns, *sorts[s].words}), default=None)


def _named_by(world: World, restrictor: Formula, var: Var) -> Member | None:
    """The member whose name is the variable's noun."""
    for atom in subformulas(restrictor):
        if isinstance(atom, Atom) and atom.args[0] == var and atom.predicate.kind == "noun":
            predicate = atom.predicate
            names = (" ".join((*predicate.modifiers, predicate.name)), predicate.name)
            return next((m for name in names for m in world.cast.named(name)), None)
    return None


def _sorts_of(
    world: World, term: Term, whole: Formula, outer: Mapping[Var, Domain]
) -> tuple[int, ...]:
    if isinstance(term, Const):
        member = world.resolve(term.name)
        return (member.sort,) if member else ()
    if isinstance(term, Var) and term in outer:
        return outer[term].sorts
    binder = next((n for n in subformulas(whole) if isinstance(n, Quant) and n.var == term), None)
    sort = sort_named(world, *description(binder.restrictor, term)) if binder else None
    return () if sort is None else (sort,)


def _partner_sorts(
    world: World, var: Var, atoms: list[Atom], whole: Formula, outer: Mapping[Var, Domain]
) -> set[int]:
    terms = {t for a in atoms if a.predicate.kind != "order" for t in a.args if t != var}
    return {sort for term in terms for sort in _sorts_of(world, term, whole, outer)}


def _equated_sort(
    world: World, var: Var, whole: Formula, outer: Mapping[Var, Domain]
) -> int | None:
    for node in subformulas(whole):
        others: tuple[Term, ...] = ()
        if isinstance(node, Among) and node.term == var:
            others = node.members
        elif isinstance(node, Equal) and var in (node.left, node.right):
            others = (node.right if node.left == var else node.left,)
        for other in others:
            if sorts := _sorts_of(world, other, whole, outer):
                return sorts[0]
    return None


def _mentions_cast(
    world: World, restrictor: Formula, var: Var, outer: Mapping[Var, Domain]
) -> bool:
    """Whether a description picks its thing out by a member: "Ida's talk", "the cedar hut"."""
    if any(world.resolve(constant.name) for constant in constants(restrictor)):
        return True
    for atom in subformulas(restrictor):
        if isinstance(atom, Atom):
            if any(isinstance(t, Var) and t in outer and outer[t].sorts for t in atom.args):
                return True
            if (
                atom.predicate.kind == "noun"
                and atom.args[0] != var
                and world.cast.sorts_named(atom.predicate.name)
            ):
                return True
    return any(world.cast.named(word) for word in words_of(restrictor) if not key(word).isdecimal())


def _is_place(var: Var, atoms: list[Atom]) -> bool:
    """Whether things are said to be in or on it, rather than it anywhere."""
    return any(
        atom.predicate.kind == "verb" and var in atom.args[1:] and atom.role("obj") != var
        for atom in atoms
    )
