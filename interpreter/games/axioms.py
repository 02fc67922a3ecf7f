"""The wording and the building blocks of axioms."""

from collections.abc import Sequence

from grammar.terms import Count
from interpreter.games.constraints import Constraint, all_of, counted
from interpreter.games.model import Rule
from interpreter.games.world import World

AT_MOST_ONE = Count(0, 1)


def axiom(text: str, constraint: Constraint) -> Rule:
    return Rule("axiom", text, constraint)


def sort_name(world: World, index: int) -> str:
    sort = world.cast.sorts[index]
    return sort.name if sort.nouns else f"member of {{{', '.join(sort.members)}}}"


def row_name(world: World) -> str:
    return " and ".join(sort_name(world, sort) for sort in world.layout.hub)


def in_each(lines: Sequence[Sequence[Constraint]], count: Count) -> Constraint:
    return all_of(counted(cells, count) for cells in lines)


def remark(text: str) -> Rule:
    return Rule("axiom", text, True, is_remark=True)
