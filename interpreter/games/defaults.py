"""The axioms that a set-up leaves unsaid.

Costs are negative log probabilities, against the likeliest alternative.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product, starmap

from grammar.terms import Count
from interpreter.games.axioms import AT_MOST_ONE, axiom, in_each, remark, row_name, sort_name
from interpreter.games.constraints import Constraint, all_of, any_of, counted, iff, implies, negate
from interpreter.games.hints import Hints
from interpreter.games.model import Choice, Option, Rule, choice_of
from interpreter.games.shapes import shapes
from interpreter.games.signs import Signs
from interpreter.games.words import IN_A_ROW
from interpreter.games.world import Entity, World


def structure(world: World) -> Rule:
    """What is so by the meaning of the cells."""
    sorts = world.cast.sorts
    free = [s for s in world.columns if s not in world.fixed]
    placing = [s for s in free if not sorts[s].quality or len(sorts[s].members) == 1]
    constraint = all_of(
        implies(world.cell(row, member), world.present(row))
        for row in world.rows
        for sort in placing
        for member in world.cast.members(sort)
    )
    return Rule("axiom", "What is left out is placed nowhere.", constraint)


def defaults(world: World, hints: Hints, signs: Signs) -> Iterator[Choice]:
    sizes = signs.sizes()
    if assumptions := world.cast.assumptions:
        yield (Option(0.0, tuple(map(remark, assumptions))),)
    settled = [*world.fixed, *[world.layout.sides] * bool(world.layout.lines)]
    columns = [column for column in world.columns if column not in settled]
    for column in columns:
        yield shapes(world, column, hints, sizes)
        if len(world.cast.members(column)) == 1:
            yield choice_of(_holders(world, column))
        if (column,) == world.layout.scale and not signs.words.isdisjoint(IN_A_ROW):
            yield choice_of(_unbroken(world, column))
        if len(world.layout.hub) > 1 and len(world.cast.members(column)) > 1:
            yield from (choice_of(_within(world, sort, column)) for sort in world.layout.hub)
    for first, second in combinations([c for c in columns if len(world.cast.members(c)) > 1], 2):
        yield choice_of(_between(world, first, second, hints))
    for trait, column in product(columns, repeat=2):
        if len(world.cast.members(trait)) == 1 < len(world.cast.members(column)):
            yield choice_of(_one_in_each(world, trait, column))
    for tally in signs.tallies(world.cast, len(world.rows)):
        yield choice_of(_so_many_of_each(world, tally))
    if (world.may_end_early and world.columns) or _has_own_places(world):
        yield choice_of(_without_gaps(world))
    if len(world.layout.scale) > 1 and world.cast.sorts[world.layout.scale[1]].anonymous:
        yield choice_of(_in_turns(world))
    if world.layout.lines:
        yield (Option(0.0, (_lines(world),)),)
    if world.layout.network:
        yield choice_of(_networks(world, bool(hints.one_way)))
    if signs.are_alike(world.cast, world.layout.hub):
        yield from map(choice_of, (_in_order_of_kind(world, c) for c in _kinds(world)[:1]))
    if world.layout.selects:
        yield choice_of(_selections(world, sizes))
    if world.layout.selects and len(world.layout.hub) > 1:
        for sort in world.layout.hub:
            used = all_of(world.link([member]) for member in world.cast.members(sort))
            text = f"Each {sort_name(world, sort)} takes part."
            yield choice_of([Option(0.0, (axiom(text, used),)), Option(0.7, ())])


def _within(world: World, sort: int, column: int) -> Iterator[Option]:
    """In a grid, the rows of one day may all have different values."""
    lines = [
        [world.cell(row, value) for row in world.rows if member in row]
        for member in world.cast.members(sort)
        for value in world.cast.members(column)
    ]
    text = f"No {sort_name(world, sort)} has the same {sort_name(world, column)} twice."
    in_line = len(world.rows) // len(world.cast.members(sort))
    is_order = in_line == len(world.cast.members(column)) > 2  # as in a ranking, or a rota
    share, left = divmod(in_line, len(world.cast.members(column)))
    if share > 1 and not left:
        even = f"In each {sort_name(world, sort)}, each {sort_name(world, column)} has {share}."
        yield Option(1.0, (axiom(even, in_each(lines, Count(share, share))),))
    yield Option(0.5 * is_order, ())
    yield Option(1.0 * (not is_order), (axiom(text, in_each(lines, AT_MOST_ONE)),))


def _between(world: World, first: int, second: int, hints: Hints) -> Iterator[Option]:
    """Two columns may be free, make a grid, or go together one to one."""
    cast, rows = world.cast, world.rows
    left, right = cast.members(first), cast.members(second)
    names = sort_name(world, first), sort_name(world, second)
    both_scale = {first, second} == set(world.layout.scale)
    # "The three projects are done in three years" gives a project's staff one year between them.
    tied = {first, second} in hints.tied and not (both_scale or len(world.layout.hub) > 1)
    tied = tied and max(len(left), len(right)) < len(rows) != len(left) * len(right)
    yield Option(1.5 if both_scale else 0.3 if tied else 0.0, ())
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
        yield Option(0.3, (axiom(f"The order runs from one {names[0]} to the next.", rising),))
    if max(len(left), len(right)) >= len(rows) and not world.layout.selects:
        return
    cells = [
        [all_of((world.cell(row, a), world.cell(row, b))) for row in rows]
        for a, b in product(left, right)
    ]
    if len(cells) >= len(rows) or world.layout.selects:
        text = f"No {names[0]} and {names[1]} together have more than one {row_name(world)}."
        grid = axiom(text, in_each(cells, AT_MOST_ONE))
        both_ordered = all(
            cast.sorts[s].ordered or s == world.layout.sides for s in (first, second)
        )
        exact = len(cells) == len(rows)
        has_quality = cast.sorts[first].quality or cast.sorts[second].quality
        is_said = not has_quality and any({first, second} <= sorts for sorts in hints.tied)
        cost = (-0.2 if is_said else 0.3) if exact else 1.2
        yield Option(0.0 if both_scale else -0.5 if both_ordered else cost, (grid,))
    links = [[world.link((a, b)) for b in right] for a in left]
    across = list(map(list, zip(*links, strict=True)))
    for (one, other), lines in ((names, links), (names[::-1], across)):
        if len(lines) > len(lines[0]):
            text = f"Each {one} goes with just one {other}."
            yield Option(0.5 if tied else 2.0, (axiom(text, in_each(lines, AT_MOST_ONE)),))
    if len(left) == len(right) > 1:
        lines = [*links, *across]
        text = f"Each {names[0]} goes with just one {names[1]}, and the other way round."
        added = cast.sorts[second].anonymous and cast.sorts[second].ordered
        yield Option(
            0.0 if tied else 0.2 if added else 1.5, (axiom(text, in_each(lines, Count(1, 1))),)
        )


def _so_many_of_each(world: World, tally: Mapping[Entity, int]) -> Iterator[Option]:
    said = (f"{n} {' '.join(map(world.cast.name, kind))}" for kind, n in tally.items())
    numbers = all_of(
        counted((all_of(world.cell(row, m) for m in kind) for row in world.rows), Count(n, n))
        for kind, n in tally.items()
    )
    yield Option(0.0, (axiom(f"The numbers are {', '.join(said)}.", numbers),))
    yield Option(2.0, ())


def _has_own_places(world: World) -> bool:
    """Whether the places are only there to order the rows, so that none is idle between two."""
    scale = [world.cast.sorts[sort] for sort in world.layout.scale]
    return [(sort.anonymous, sort.nouns) for sort in scale] == [(True, ["place"])]


def _packed(taken: Sequence[Constraint]) -> Constraint:
    return all_of(implies(later, earlier) for earlier, later in pairwise(taken))


def _without_gaps(world: World) -> Iterator[Option]:
    """A sequence may be shorter than its most."""
    packed = _packed(list(map(world.link, world.times)))
    yield Option(0.0, (axiom("The sequence has no gaps.", packed),))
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
        all_of((in_each(place, AT_MOST_ONE), _packed(list(map(any_of, place))))) for place in takers
    )
    text = f"Within each {sort_name(world, world.layout.scale[0])} they come one at a time."
    yield Option(0.0, (axiom(text, in_turns),))


def _lines(world: World) -> Rule:
    assert world.layout.sides is not None
    sides = world.cast.members(world.layout.sides)
    lines = [[world.times[place][0] for place in line] for line in world.layout.lines]
    constraint = all_of(
        iff(world.cell(row, side), any_of(world.cell(row, place) for place in line))
        for row in world.rows
        for side, line in zip(sides, lines, strict=True)
    )
    listed = "; ".join(", ".join(map(world.cast.name, line)) for line in lines)
    return axiom(f"The places lie in lines that face each other: {listed}.", constraint)


def _networks(world: World, one_way: bool) -> Iterator[Option]:
    members = world.cast.members(world.layout.hub[0])
    pairs = [(world.edge(a, b), world.edge(b, a)) for a, b in combinations(members, 2)]
    yield Option(1.5 * one_way, (axiom("Each link runs both ways.", all_of(starmap(iff, pairs))),))
    yield Option(
        0.5 if one_way else 1.0, (axiom("No link runs both ways.", in_each(pairs, AT_MOST_ONE)),)
    )
    yield Option(0.0 if one_way else 1.5, ())


def _kinds(world: World) -> list[int]:
    sorts = world.cast.sorts
    free = (c for c in world.columns if c not in world.fixed and len(sorts[c].members) > 1)
    return sorted(free, key=lambda column: not sorts[column].quality)


def _in_order_of_kind(world: World, column: int) -> Iterator[Option]:
    """Things that were only counted can be numbered in any way, so one way is enough."""
    kinds = world.cast.members(column)
    ordered = all_of(
        implies(world.cell(later, kind), any_of(world.cell(row, k) for k in kinds[: place + 1]))
        for row, later in pairwise(world.rows)
        for place, kind in enumerate(kinds)
    )
    yield Option(0.0, (axiom(f"Each {row_name(world)} is numbered by its kind.", ordered),))
    yield Option(1.0, ())


def _one_in_each(world: World, trait: int, column: int) -> Iterator[Option]:
    """Each team may have just one captain."""
    (held,), groups = world.cast.members(trait), world.cast.members(column)
    lines = [
        [all_of((world.cell(row, held), world.cell(row, group))) for row in world.rows]
        for group in groups
    ]
    text = f"Each {sort_name(world, column)} has exactly one {world.cast.name(held)}."
    yield Option(0.0, ())
    yield Option(0.8, (axiom(text, in_each(lines, Count(1, 1))),))
    spare = all_of(
        iff(world.cell(row, held), negate(any_of(world.cell(row, group) for group in groups)))
        for row in world.rows
    )
    text = f"The {world.cast.name(held)} is whoever has no {sort_name(world, column)}."
    yield Option(1.5, (axiom(text, spare),))


def _holders(world: World, trait: int) -> Iterator[Option]:
    (held,) = world.cast.members(trait)
    one = counted((world.cell(row, held) for row in world.rows), Count(1, 1))
    yield Option(0.0, ())
    yield Option(0.8, (axiom(f"There is exactly one {world.cast.name(held)}.", one),))


def _unbroken(world: World, column: int) -> Iterator[Option]:
    """What takes several days may take them in a row."""
    places = world.cast.members(column)
    starts = [
        [
            all_of((world.cell(row, here), before is None or negate(world.cell(row, before))))
            for before, here in pairwise([None, *places])
            if here is not None
        ]
        for row in world.rows
    ]
    text = f"No {row_name(world)} leaves a gap from one {sort_name(world, column)} to another."
    yield Option(0.0, ())
    yield Option(1.5, (axiom(text, in_each(starts, AT_MOST_ONE)),))


def _selections(world: World, sizes: Mapping[int, float]) -> Iterator[Option]:
    yield Option(0.0, ())
    present = [world.present(row) for row in world.rows]
    for size, cost in sizes.items():
        if 1 < size < len(present):
            text = f"Exactly {size} are chosen."
            yield Option(cost, (axiom(text, counted(present, Count(size, size))),))
    yield Option(1.0, (axiom("At least one is chosen.", any_of(present)),))
