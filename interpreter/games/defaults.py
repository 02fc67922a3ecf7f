"""The axioms that a set-up leaves unsaid: how many cells of each row and column may hold."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from grammar.terms import Count
from interpreter.games.constraints import Constraint, all_of, any_of, counted, implies
from interpreter.games.world import World

_AT_MOST_ONE = Count(0, 1)


class Default(NamedTuple):
    """An axiom, in words and as a constraint, with the chance that the game means it."""

    text: str
    constraint: Constraint
    chance: float


def structure(world: World) -> Constraint:
    """What is so by the meaning of the cells: a row that is left out is placed nowhere."""
    placing = [s for s in world.columns if not world.cast.sorts[s].quality]
    return all_of(
        implies(world.cell(row, member), world.present(row))
        for row in world.rows
        for sort in placing
        for member in world.cast.members(sort)
    )


def defaults(world: World, plural: set[int]) -> list[Default]:
    """Likeliest first. `plural` holds the sorts of which the text lets one thing have several."""
    return sorted(_defaults(world, plural), key=lambda default: -default.chance)


def _defaults(world: World, plural: set[int]) -> Iterator[Default]:
    cast, rows, layout = world.cast, world.rows, world.layout
    item = " and ".join(cast.sorts[sort].name for sort in layout.hub)
    shared = not plural.isdisjoint(layout.hub)
    for index in world.columns:
        sort, members = cast.sorts[index], cast.members(index)
        table = [[world.cell(row, member) for member in members] for row in rows]
        columns = list(zip(*table, strict=True))
        several, size = index in plural, len(members)
        value = sort.name if sort.nouns else "of " + ", ".join(sort.members)
        if size > 1:
            placed = (
                implies(sort.quality or world.present(r), any_of(cells))
                for r, cells in zip(rows, table, strict=True)
            )
            sparse = size < len(rows) and sort.ordered and index in layout.hub
            yield Default(
                f"Each {item} has at least one {value}.",
                all_of(placed),
                0.5 if sparse else 0.8 if several else 0.97,
            )
            single = all_of(counted(cells, _AT_MOST_ONE) for cells in table)
            yield Default(
                f"No {item} has more than one {value}.", single, 0.12 if several else 0.95
            )
        if sort.quality:
            continue
        fits = size >= len(rows) or (layout.selects and layout.scale == (index,))
        alone = all_of(counted(cells, _AT_MOST_ONE) for cells in columns)
        if fits or layout.selects:
            chance = (
                0.3 if not fits else 0.3 if shared or several else 0.9 if size <= len(rows) else 0.7
            )
            yield Default(
                f"No two of them have the same {sort.name}.".replace("two of them", f"two {item}s"),
                alone,
                chance,
            )
        used = all_of(map(any_of, columns))
        chance = 0.85 if fits and size <= len(rows) else 0.6 if several else 0.3
        yield Default(f"Each {sort.name} has at least one {item}.", used, chance)
    pairs = [(a, b) for a in world.columns for b in world.columns if a < b]
    for a, b in pairs:
        if len(cast.members(a)) * len(cast.members(b)) >= len(rows) and max(
            len(cast.members(a)), len(cast.members(b))
        ) < len(rows):
            grid = all_of(
                counted((all_of((world.cell(r, x), world.cell(r, y))) for r in rows), _AT_MOST_ONE)
                for x in cast.members(a)
                for y in cast.members(b)
            )
            names = f"{cast.sorts[a].name} and {cast.sorts[b].name}"
            yield Default(
                f"No two {item}s have the same {names}.",
                grid,
                0.7
                if len(layout.scale) > 1 or cast.sorts[a].ordered and cast.sorts[b].ordered
                else 0.3,
            )
