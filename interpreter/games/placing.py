"""What an order word or a rank says."""

from functools import partial

from grammar.orders import order_of_rank
from grammar.terms import Atom, Count, Predicate
from interpreter.games.atoms import Atoms, Meaning
from interpreter.games.constraints import Constraint, counted, weighted
from interpreter.games.domains import Domain
from interpreter.games.game import Ungrounded
from interpreter.games.plans import apart, in_plan
from interpreter.games.sorts import Member, key
from interpreter.games.words import (
    ENDS,
    SIZES,
)
from interpreter.games.world import Entity


def placed(atoms: Atoms, predicate: Predicate, domains: list[Domain]) -> Meaning:
    world, name = atoms.world, predicate.name
    if len(domains) != 1 + (predicate.kind != "rank") or not all(d.sorts for d in domains):
        raise Ungrounded(name)
    if predicate.kind == "rank":
        if members := named_place(atoms, predicate):
            return lambda e: world.at(e[0], (members[0],))
        assert predicate.distance
        if order_of_rank(name) in SIZES and _are_groups(atoms, domains):
            return partial(_largest, atoms, order_of_rank(name), predicate.distance.low)
        number = predicate.distance.low
        return lambda e: world.rank(name, number, e[0])
    if name == "adjacent":
        return lambda e: apart(world, e[0], e[1])
    if name in SIZES and _are_groups(atoms, domains):
        return partial(_larger, atoms, name)
    units = [s for s in atoms.cast.sorts_named(predicate.unit) if atoms.cast.sorts[s].ordered]
    scale = tuple(units[:1])

    def in_order(e: tuple[Entity, ...]) -> Constraint:
        if (spatial := in_plan(world, name, e[0], e[1], predicate.distance)) is not None:
            return spatial
        return world.order(name, e[0], e[1], predicate.distance, scale, predicate.unit)

    return in_order


def _are_groups(atoms: Atoms, domains: list[Domain]) -> bool:
    sorts = {domain.sorts for domain in domains}
    is_column = len(sorts) == 1 and set(min(sorts)) <= set(atoms.world.columns)
    if not is_column:
        return False
    sort = atoms.cast.sorts[min(sorts)[0]]
    is_size = sort.is_amount or (sort.ordered and sort.quality)  # "a larger bonus"
    return not is_size and len(atoms.world.rows) > len(sort.members)


def _larger(atoms: Atoms, word: str, groups: tuple[Entity, ...]) -> Constraint:
    large, small = groups if SIZES[word] else groups[::-1]
    rows = atoms.world.rows
    terms = [
        (sign, atoms.world.at(row, g)) for sign, g in ((1, large), (-1, small)) for row in rows
    ]
    return weighted(terms, Count(1, None))


def _largest(atoms: Atoms, word: str, number: int, group: tuple[Entity, ...]) -> Constraint:
    others = [(m,) for m in atoms.cast.members(group[0][0].sort) if (m,) != group[0]]
    behind = len(others) - number + 1
    return counted((_larger(atoms, word, (*group, o)) for o in others), Count(behind, behind))


def named_place(atoms: Atoms, rank: Predicate) -> list[Member]:
    """The member that "top" or "last" is the name of."""
    plain = rank.distance and rank.distance.low == 1 and not key(rank.name).isdecimal()
    return atoms.cast.named(rank.name) if plain else []


def as_rank(atom: Atom) -> Atom:
    """ "Top" and "highest-ranking" are ranks, though they are not superlatives in form."""
    predicate = atom.predicate
    end = key(predicate.name).split()[0] if predicate.kind == "adjective" else ""
    if end not in ENDS or len(atom.args) > 1:
        return atom
    return Atom(Predicate(end, "rank", predicate.roles, distance=Count(1, 1)), atom.args)
