"""How many cells of each row and column may hold.

Costs are negative log probabilities, against the likeliest alternative.
"""

from collections.abc import Mapping
from functools import partial
from itertools import product, starmap

from grammar.terms import Count
from interpreter.games.axioms import AT_MOST_ONE, axiom, in_each, row_name, sort_name
from interpreter.games.constraints import all_of, any_of, iff, implies
from interpreter.games.hints import Hints
from interpreter.games.model import Choice, Option, choice_of
from interpreter.games.world import World

_SHAPES = 11  # kept for each column


def shapes(world: World, column: int, hints: Hints, sizes: Mapping[int, float]) -> Choice:
    """The kinds of relation that a column could have to the rows."""
    rows, sort = world.rows, world.cast.sorts[column]
    item, value = row_name(world), sort_name(world, column)
    table = [[world.cell(row, member) for member in world.cast.members(column)] for row in rows]
    columns = list(zip(*table, strict=True))
    placed = (
        implies(sort.quality or world.present(row), any_of(cells))
        for row, cells in zip(rows, table, strict=True)
    )
    axioms = (
        axiom(f"Each {item} has at least one {value}.", all_of(placed)),
        axiom(f"No {item} has more than one {value}.", in_each(table, AT_MOST_ONE)),
        axiom(f"No {value} has more than one {item}.", in_each(columns, AT_MOST_ONE)),
        axiom(f"Each {value} has at least one {item}.", all_of(map(any_of, columns))),
    )
    cost_of = partial(_shape_cost, world, column, hints, sizes)
    options = [
        Option(cost, tuple(axiom for axiom, on in zip(axioms, shape, strict=True) if on))
        for shape in product((True, False), repeat=4)
        if (cost := cost_of(*shape)) is not None
    ]
    if sort.quality and world.layout.selects and len(columns) > 1:
        chosen = zip(map(world.present, rows), map(any_of, table), strict=True)
        only = axiom(f"Just what is chosen has a {value}.", all_of(starmap(iff, chosen)))
        options.append(Option((cost_of(True, True, False, False) or 0.0) + 0.5, (only, axioms[1])))
    share, left = divmod(len(rows), len(columns))
    if share > 1 and not left and len(columns) > 1 and not world.layout.selects:
        even = axiom(
            f"Each {value} has as many as the others.", in_each(columns, Count(share, share))
        )
        usual = cost_of(True, True, False, True) or 0.0
        in_grid = len(world.layout.scale) > 1 and column in world.layout.scale
        options.append(Option(usual + (0.0 if in_grid else 1.0), (*axioms[:2], even)))
    for size, cost in sizes.items():
        if 1 < size < len(columns) and not world.layout.selects:
            text = f"The count of {value} is {size} for each {item}."
            each = axiom(text, in_each(table, Count(size, size)))
            usual = cost_of(True, False, False, True) or 0.0
            divides = size * len(rows) == len(columns)  # two of six sailors in each of three boats
            options.append(Option(usual + cost + 0.5, (each, *axioms[2:]) if divides else (each,)))
        if size > 1 and len(rows) != size * len(columns) and not sort.quality and size < len(rows):
            text = f"Each {value} has exactly {size}."
            sized = axiom(text, in_each(columns, Count(size, size)))
            single = size * len(columns) < len(rows)
            total = world.layout.selects or not single
            usual = cost_of(total, single, False, True) or 0.0
            options.append(Option(usual + cost + 0.5, (*axioms[not total : 1 + single], sized)))
    return choice_of(options, _SHAPES)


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
    pairs_off = size == rows and not any(world.cast.sorts[hub].picks for hub in layout.hub)
    fills = pairs_off or (layout.selects and size < rows and (sort.ordered or size in sizes))
    if fills or size > rows:
        cost += (0.8 if shared else 0.0) if alone else 0.0 if shared else 2.2 if fills else 1.0
    elif alone:
        cost += 1.0
    if fills and alone:
        return cost + (0.0 if used else 1.5)
    return cost + (0.0 if not used else 1.5 if sort.quality else 0.6)
