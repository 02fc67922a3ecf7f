"""Arrangements and deductions as tables of text."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from interpreter.games.constraints import Constraint
from interpreter.games.model import GameModel
from interpreter.games.session import Arrangement
from interpreter.games.world import Entity, World

MAX_ARRANGEMENTS = 1000  # that are counted
NOTHING = "—"


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Deductions:
    """`table` says what can go where. Past `MAX_ARRANGEMENTS`, the count is not `complete`."""

    arrangements: int
    complete: bool
    table: Table
    example: Table | None


def arrangement_table(world: World, arrangement: Arrangement) -> Table:
    """An ordering is laid out along its scale, and groups by their members; the rest by row."""

    def holds(cell: Constraint) -> bool:
        return cell is True or cell in arrangement

    is_plain = len(world.layout.hub) == 1 and not (world.layout.network or _hub_is_scale(world))
    if len(world.columns) == 1 and is_plain:
        return _by_column(world, holds)

    def entry(row: Entity, sort: int) -> str:
        return _listed([name for name, cell in _cells(world, row, sort).items() if holds(cell)])

    return _by_row(world, entry, lambda row: "yes" if holds(world.present(row)) else "no")


def deductions(model: GameModel) -> Deductions:
    """With rules omitted, what is certain stays certain, but what is possible may not be."""
    world, session, rules = model.world, model.session, model.constraints

    def can(cell: Constraint) -> bool:
        return session.possible([*rules, cell])

    def entry(row: Entity, sort: int) -> str:
        cells = _cells(world, row, sort)
        certain = [name for name, cell in cells.items() if session.necessary(cell, rules)]
        open_ = [name for name, cell in cells.items() if name not in certain and can(cell)]
        said = [
            f"{modal} {_listed(names)}"
            for modal, names in (("must:", certain), ("can:", open_))
            if names
        ]
        return "; ".join(said) or NOTHING

    def chosen(row: Entity) -> str:
        cell = world.present(row)
        return "always" if session.necessary(cell, rules) else "sometimes" if can(cell) else "never"

    count = len(session.valuations(rules, list(world.cells), MAX_ARRANGEMENTS + 1))
    example = session.arrangement(rules)
    return Deductions(
        min(count, MAX_ARRANGEMENTS),
        count <= MAX_ARRANGEMENTS,
        _by_row(world, entry, chosen),
        None if example is None else arrangement_table(world, example),
    )


def _cells(world: World, row: Entity, sort: int) -> dict[str, Constraint]:
    """By the names of their members. In a network, the hub's own sort has the links."""
    cell = partial(world.edge, row[0]) if sort in world.layout.hub else partial(world.cell, row)
    return {_name(world, (member,)): cell(member) for member in world.cast.members(sort)}


def _hub_is_scale(world: World) -> bool:
    return world.cast.sorts[world.layout.hub[0]].ordered


def _by_row(
    world: World, entry: Callable[[Entity, int], str], chosen: Callable[[Entity], str]
) -> Table:
    sorts, selects = world.cast.sorts, world.layout.selects
    header = [sorts[sort].name for sort in world.layout.hub]
    header += ["chosen"] * selects + [sorts[sort].name for sort in world.columns]
    linked = world.layout.hub * world.layout.network
    header += ["linked to"] * len(linked)
    rows = (
        (
            *(_name(world, (member,)) for member in row),
            *([chosen(row)] if selects else []),
            *(entry(row, sort) for sort in (*world.columns, *linked)),
        )
        for row in world.rows
    )
    return Table(tuple(header), tuple(rows))


def _by_column(world: World, holds: Callable[[Constraint], bool]) -> Table:
    (sort,), sorts = world.columns, world.cast.sorts
    members = world.cast.members(sort)
    placed = [row for row in world.rows if holds(world.present(row))]
    groups = [(_name(world, (m,)), [r for r in placed if holds(world.cell(r, m))]) for m in members]
    unplaced = [row for row in placed if not any(row in rows for _, rows in groups)]
    left_out = [row for row in world.rows if row not in placed]
    groups += [
        (label, rows) for label, rows in (("none", unplaced), ("left out", left_out)) if rows
    ]
    return Table(
        (sorts[sort].name, sorts[world.layout.hub[0]].name),
        tuple((label, _listed([_name(world, row) for row in rows])) for label, rows in groups),
    )


def _name(world: World, entity: Entity) -> str:
    return " ".join(world.cast.sorts[member.sort].members[member.place] for member in entity)


def _listed(names: list[str]) -> str:
    return ", ".join(names) or NOTHING
