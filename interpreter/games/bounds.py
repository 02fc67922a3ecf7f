"""Axioms from the numbers of a set-up alone, for when its sentences were misread."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from grammar.terms import Count
from interpreter.games.axioms import axiom, in_each, row_name, sort_name
from interpreter.games.constraints import Constraint, all_of
from interpreter.games.model import Choice, Option, choice_of
from interpreter.games.world import World

_BOUND = 2.5
_RANGE = 3.0


def bounds(world: World, numbers: Sequence[int]) -> Iterator[Choice]:
    """How many rows each member of a column has, how many members each row, and how many rows."""
    sorts = world.cast.sorts
    item = row_name(world)
    for column in (c for c in world.columns if len(sorts[c].members) > 1):
        members = world.cast.members(column)
        table = [[world.cell(row, member) for member in members] for row in world.rows]
        if world.layout.selects:
            table = [
                [all_of((cell, world.present(row))) for cell in cells]
                for row, cells in zip(world.rows, table, strict=True)
            ]
        name = sort_name(world, column)
        options = [*_options(f"Each {name} has", list(zip(*table, strict=True)), numbers)]
        if not (world.layout.selects or sorts[column].quality):
            options += _options(f"For {name}, each {item} has", table, numbers)
        yield choice_of([Option(0.0, ()), *options])
    if world.layout.selects:
        chosen = [[world.present(row) for row in world.rows]]
        yield choice_of([Option(0.0, ()), *_options("The number chosen is", chosen, numbers)])


def _options(
    subject: str, lines: Sequence[Sequence[Constraint]], numbers: Sequence[int]
) -> Iterator[Option]:
    fitting = [number for number in numbers if number < len(lines[0])]
    counts = {
        f"{words} {n}": (_BOUND, count)
        for n in fitting
        if n > 1
        for words, count in (
            ("exactly", Count(n, n)),
            ("at least", Count(n, None)),
            ("at most", Count(0, n)),
        )
    }
    counts |= {
        f"{a} to {b}": (_RANGE, Count(a, b)) for a, b in combinations(fitting, 2) if b < a + 3
    }
    for words, (cost, count) in counts.items():
        yield Option(cost, (axiom(f"{subject} {words}.", in_each(lines, count)),))
