"""The axioms that a set-up leaves unsaid: how many cells of each row and column may hold.

Costs are negative log probabilities, against the likeliest alternative.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise, product, starmap
from typing import NamedTuple

from grammar.terms import Count
from interpreter.games.constraints import Constraint, all_of, any_of, counted, iff, implies, negate
from interpreter.games.model import Choice, Option, Rule, choice_of
from interpreter.games.signs import Signs
from interpreter.games.world import Entity, World

_AT_MOST_ONE = Count(0, 1)
_SHAPES = 11  # kept for each column


class Hints(NamedTuple):
    """Each sort with one of which it may have several, and the sorts of which a row may have none."""

    plural: set[tuple[int, int]]
    optional: set[int]

    def take(self, other: Hints) -> None:
        self.plural.update(other.plural)
        self.optional.update(other.optional)


def structure(world: World) -> Rule:
    """What is so by the meaning of the cells."""
    sorts = world.cast.sorts
    placing = [s for s in world.columns if not sorts[s].quality or len(sorts[s].members) == 1]
    constraint = all_of(
        implies(world.cell(row, member), world.present(row))
        for row in world.rows
        for sort in placing
        for member in world.cast.members(sort)
    )
    return Rule("axiom", "What is left out is placed nowhere.", constraint)


def defaults(world: World, hints: Hints, signs: Signs) -> Iterator[Choice]:
    sizes = signs.sizes()
    columns = [column for column in world.columns if column not in world.fixed]
    for column in columns:
        yield _shapes(world, column, hints, sizes)
        if len(world.layout.hub) > 1 and len(world.cast.members(column)) > 1:
            yield from (choice_of(_within(world, sort, column)) for sort in world.layout.hub)
    for first, second in combinations([c for c in columns if len(world.cast.members(c)) > 1], 2):
        yield choice_of(_between(world, first, second))
    for trait, column in product(columns, repeat=2):
        if len(world.cast.members(trait)) == 1 < len(world.cast.members(column)):
            yield choice_of(_one_in_each(world, trait, column))
    for tally in signs.tallies(world.cast, len(world.rows)):
        yield choice_of(_so_many_of_each(world, tally))
    if world.may_end_early and world.columns:
        yield choice_of(_without_gaps(world))
    if len(world.layout.scale) > 1 and world.cast.sorts[world.layout.scale[1]].anonymous:
        yield choice_of(_in_turns(world))
    if world.layout.network:
        yield choice_of(_networks(world))
    if signs.are_alike(world.cast, world.layout.hub):
        yield from map(choice_of, (_in_order_of_kind(world, c) for c in _kinds(world)[:1]))
    if world.layout.selects:
        yield choice_of(_selections(world, sizes))
    if world.layout.selects and len(world.layout.hub) > 1:
        for sort in world.layout.hub:
            used = all_of(world.link([member]) for member in world.cast.members(sort))
            text = f"Each {_name(world, sort)} takes part."
            yield choice_of([Option(0.0, (_axiom(text, used),)), Option(0.7, ())])


def _axiom(text: str, constraint: Constraint) -> Rule:
    return Rule("axiom", text, constraint)


def _name(world: World, index: int) -> str:
    sort = world.cast.sorts[index]
    return sort.name if sort.nouns else "of " + ", ".join(sort.members)


def _row_name(world: World) -> str:
    return " and ".join(_name(world, sort) for sort in world.layout.hub)


def _shapes(world: World, column: int, hints: Hints, sizes: Mapping[int, float]) -> Choice:
    """The kinds of relation that a column could have to the rows."""
    rows, sort = world.rows, world.cast.sorts[column]
    item, value = _row_name(world), _name(world, column)
    table = [[world.cell(row, member) for member in world.cast.members(column)] for row in rows]
    columns = list(zip(*table, strict=True))
    placed = (
        implies(sort.quality or world.present(row), any_of(cells))
        for row, cells in zip(rows, table, strict=True)
    )
    axioms = (
        _axiom(f"Each {item} has at least one {value}.", all_of(placed)),
        _axiom(f"No {item} has more than one {value}.", _each(table, _AT_MOST_ONE)),
        _axiom(f"No {value} has more than one {item}.", _each(columns, _AT_MOST_ONE)),
        _axiom(f"Each {value} has at least one {item}.", all_of(map(any_of, columns))),
    )
    cost_of = partial(_shape_cost, world, column, hints, sizes)
    options = [
        Option(cost, tuple(axiom for axiom, on in zip(axioms, shape, strict=True) if on))
        for shape in product((True, False), repeat=4)
        if (cost := cost_of(*shape)) is not None
    ]
    share, left = divmod(len(rows), len(columns))
    if share > 1 and not left and len(columns) > 1 and not world.layout.selects:
        even = _axiom(
            f"Each {value} has as many as the others.", _each(columns, Count(share, share))
        )
        usual = cost_of(True, True, False, True) or 0.0
        in_grid = len(world.layout.scale) > 1 and column in world.layout.scale
        options.append(Option(usual + (0.0 if in_grid else 1.0), (*axioms[:2], even)))
    for size, cost in sizes.items():
        if 1 < size < len(columns) and not world.layout.selects:
            text = f"The count of {value} is {size} for each {item}."
            each = _axiom(text, _each(table, Count(size, size)))
            usual = cost_of(True, False, False, True) or 0.0
            options.append(Option(usual + cost + 0.5, (each,)))
        if size > 1 and len(rows) != size * len(columns) and not sort.quality and size < len(rows):
            text = f"Each {value} has exactly {size}."
            sized = _axiom(text, _each(columns, Count(size, size)))
            single = size * len(columns) < len(rows)
            total = world.layout.selects or not single
            usual = cost_of(total, single, False, True) or 0.0
            options.append(Option(usual + cost + 0.5, (*axioms[not total : 1 + single], sized)))
    return choice_of(options, _SHAPES)


def _within(world: World, sort: int, column: int) -> Iterator[Option]:
    """In a grid, the rows of one day may all have different values."""
    lines = [
        [world.cell(row, value) for row in world.rows if member in row]
        for member in world.cast.members(sort)
        for value in world.cast.members(column)
    ]
    text = f"No {_name(world, sort)} has the same {_name(world, column)} twice."
    yield Option(0.0, ())
    yield Option(1.0, (_axiom(text, _each(lines, _AT_MOST_ONE)),))


def _each(lines: Sequence[Sequence[Constraint]], count: Count) -> Constraint:
    return all_of(counted(cells, count) for cells in lines)


def _shape_cost(
    world: World,
    column: int,
    hints: Hints,
    sizes: Mapping[int, float],
    total: bool,
    single: bool,
    alone: bool,
    used: bool,
) -> float | None:
    layout, sort = world.layout, world.cast.sorts[column]
    rows, size = len(world.rows), len(sort.members)
    several = len(layout.hub) == 1 and (layout.hub[0], column) in hints.plural
    shared = any((column, hub) in hints.plural for hub in layout.hub)
    if size == 1:  # a property, which a row has or lacks
        return None if total or single or alone else float(used)
    if (alone and total and size < rows and not layout.selects) or (
        single and used and size > rows
    ):
        return None
    if alone and sort.quality and size < rows:
        return None
    gaps = world.cast.sorts[layout.hub[0]].ordered and size < rows
    cost = 0.0 if total else 1.3 if several and not single else 2.0 if gaps else 3.0
    if column in hints.optional and not layout.selects and single:
        cost = float(total)
    if not single:
        cost += 0.0 if several else 2.8
        cost += (0.7 if size > rows and not shared else 2.5) if alone else 0.0
        return cost + (0.0 if used else 0.4)
    cost += 2.0 if several else 0.0
    fills = size == rows or (layout.selects and size < rows and (sort.ordered or size in sizes))
    if fills or size > rows:
        cost += (0.8 if shared else 0.0) if alone else 0.0 if shared else 2.2 if fills else 1.0
    elif alone:
        cost += 1.0
    if fills and alone:
        return cost + (0.0 if used else 1.5)
    return cost + (0.0 if not used else 1.5 if sort.quality else 0.6)


def _between(world: World, first: int, second: int) -> Iterator[Option]:
    """Two columns may be free, make a grid, or go together one to one."""
    cast, rows = world.cast, world.rows
    left, right = cast.members(first), cast.members(second)
    names = _name(world, first), _name(world, second)
    both_scale = {first, second} == set(world.layout.scale)
    yield Option(1.5 if both_scale else 0.0, ())
    if (
        world.layout.scale == (second,)
        and cast.sorts[second].anonymous
        and cast.sorts[first].ordered
    ):
        rising = all_of(
            negate(all_of((world.link((late, place)), world.link((early, following)))))
            for place, following in pairwise(right)
            for early, late in combinations(left, 2)
        )
        yield Option(0.3, (_axiom(f"The order runs from one {names[0]} to the next.", rising),))
    if max(len(left), len(right)) >= len(rows) and not world.layout.selects:
        return
    cells = [
        [all_of((world.cell(row, a), world.cell(row, b))) for row in rows]
        for a, b in product(left, right)
    ]
    if len(cells) >= len(rows) or world.layout.selects:
        text = f"No {names[0]} and {names[1]} together have more than one {_row_name(world)}."
        grid = _axiom(text, _each(cells, _AT_MOST_ONE))
        both_ordered = all(
            cast.sorts[s].ordered or s == world.layout.sides for s in (first, second)
        )
        exact = len(cells) == len(rows)
        yield Option(
            0.0 if both_scale else -0.5 if both_ordered else 0.3 if exact else 1.2, (grid,)
        )
    links = [[world.link((a, b)) for b in right] for a in left]
    across = list(map(list, zip(*links, strict=True)))
    for (one, other), lines in ((names, links), (names[::-1], across)):
        if len(lines) > len(lines[0]):
            text = f"Each {one} goes with just one {other}."
            yield Option(2.0, (_axiom(text, _each(lines, _AT_MOST_ONE)),))
    if len(left) == len(right) > 1:
        lines = [*links, *across]
        text = f"Each {names[0]} goes with just one {names[1]}, and the other way round."
        added = cast.sorts[second].anonymous and cast.sorts[second].ordered
        yield Option(0.2 if added else 1.5, (_axiom(text, _each(lines, Count(1, 1))),))


def _so_many_of_each(world: World, tally: Mapping[Entity, int]) -> Iterator[Option]:
    said = (f"{n} {' '.join(map(world.cast.name, kind))}" for kind, n in tally.items())
    numbers = all_of(
        counted((all_of(world.cell(row, m) for m in kind) for row in world.rows), Count(n, n))
        for kind, n in tally.items()
    )
    yield Option(0.0, (_axiom(f"The numbers are {', '.join(said)}.", numbers),))
    yield Option(2.0, ())


def _packed(taken: Sequence[Constraint]) -> Constraint:
    return all_of(implies(later, earlier) for earlier, later in pairwise(taken))


def _without_gaps(world: World) -> Iterator[Option]:
    """A sequence may be shorter than its most."""
    packed = _packed(list(map(world.link, world.times)))
    yield Option(0.0, (_axiom("The sequence has no gaps.", packed),))
    yield Option(0.7, ())


def _in_turns(world: World) -> Iterator[Option]:
    """Within each place, things come one at a time from the first turn on."""
    places, turns = map(world.cast.members, world.layout.scale)
    takers = [
        [
            [all_of(world.cell(row, m) for m in (place, turn)) for row in world.rows]
            for turn in turns
        ]
        for place in places
    ]
    in_turns = all_of(
        all_of((_each(place, _AT_MOST_ONE), _packed(list(map(any_of, place))))) for place in takers
    )
    text = f"Within each {_name(world, world.layout.scale[0])} they come one at a time."
    yield Option(0.0, (_axiom(text, in_turns),))


def _networks(world: World) -> Iterator[Option]:
    members = world.cast.members(world.layout.hub[0])
    pairs = [(world.edge(a, b), world.edge(b, a)) for a, b in combinations(members, 2)]
    yield Option(0.0, (_axiom("Each link runs both ways.", all_of(starmap(iff, pairs))),))
    yield Option(1.0, (_axiom("No link runs both ways.", _each(pairs, _AT_MOST_ONE)),))
    yield Option(1.5, ())


def _kinds(world: World) -> list[int]:
    sorts = world.cast.sorts
    return [c for c in world.columns if sorts[c].quality and len(sorts[c].members) > 1]


def _in_order_of_kind(world: World, column: int) -> Iterator[Option]:
    """Things that were only counted can be numbered in any way, so one way is enough."""
    kinds = world.cast.members(column)
    ordered = all_of(
        implies(world.cell(later, kind), any_of(world.cell(row, k) for k in kinds[: place + 1]))
        for row, later in pairwise(world.rows)
        for place, kind in enumerate(kinds)
    )
    yield Option(0.0, (_axiom(f"Each {_row_name(world)} is numbered by its kind.", ordered),))
    yield Option(1.0, ())


def _one_in_each(world: World, trait: int, column: int) -> Iterator[Option]:
    """Each team may have just one captain."""
    (held,) = world.cast.members(trait)
    lines = [
        [all_of((world.cell(row, held), world.cell(row, group))) for row in world.rows]
        for group in world.cast.members(column)
    ]
    text = f"Each {_name(world, column)} has exactly one {world.cast.name(held)}."
    yield Option(0.0, ())
    yield Option(0.8, (_axiom(text, _each(lines, Count(1, 1))),))


def _selections(world: World, sizes: Mapping[int, float]) -> Iterator[Option]:
    yield Option(0.0, ())
    present = [world.present(row) for row in world.rows]
    for size, cost in sizes.items():
        if 1 < size < len(present):
            text = f"Exactly {size} are chosen."
            yield Option(cost, (_axiom(text, counted(present, Count(size, size))),))
    yield Option(1.0, (_axiom("At least one is chosen.", any_of(present)),))
