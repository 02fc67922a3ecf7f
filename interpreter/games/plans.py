"""Where places lie beside and opposite each other: in a line, in a circle, or in lines that face."""

from grammar.orders import canonical_order
from grammar.terms import Count
from interpreter.games.constraints import Constraint, all_of, any_of, negate
from interpreter.games.game import Ungrounded
from interpreter.games.sorts import key
from interpreter.games.world import Entity, World

_CROSSING = ("above", "ahead", "north")  # the first line is the one on top, or in front
_ALONG = ("left", "east")


def apart(world: World, first: Entity, second: Entity, places: int = 1) -> Constraint:
    steps = Count(places, places)
    if world.layout.lines:
        near = any_of(_along(world, a, b, steps) for a, b in ((first, second), (second, first)))
    else:
        near = any_of(world.order(word, first, second, steps) for word in ("before", "after"))
    return all_of((near, _on_one_side(world, first, second)))


def across(world: World, first: Entity, second: Entity) -> Constraint:
    if world.layout.circular:
        return apart(world, first, second, len(world.times) // 2)
    if world.layout.sides is None:
        raise Ungrounded("opposite")
    level = _along(world, first, second, Count(0, 0))
    return all_of((level, negate(_on_one_side(world, first, second))))


def in_plan(
    world: World, word: str, first: Entity, second: Entity, distance: Count | None
) -> Constraint | None:
    """An order across the lines or along them. Other orders go by the places' numbers."""
    name, converse = canonical_order(word)
    sides = world.layout.sides
    if sides is None or name not in _CROSSING + _ALONG or sides in (first[0].sort, second[0].sort):
        return None
    if name in _CROSSING:
        rises = key(world.cast.sorts[sides].members[0]).startswith(("lower", "bottom", "ground"))
        way = "after" if converse != rises else "before"
        level = not distance or _along(world, first, second, Count(0, 0))
        return all_of((world.order(way, first, second, distance, (sides,)), level))
    low, high = (first, second) if world.to_start(word) else (second, first)
    in_line = not distance or _on_one_side(world, first, second)
    return all_of((_along(world, low, high, distance or Count(1, None)), in_line))


def _along(world: World, first: Entity, second: Entity, steps: Count) -> Constraint:
    """That the second is so many places further along the lines, whichever lines they are in."""
    lines = world.layout.lines or (range(len(world.times)),)
    levels = [[world.times[place] for place in level] for level in zip(*lines, strict=True)]

    def at(entity: Entity, level: list[Entity]) -> Constraint:
        return any_of(world.at(entity, place) for place in level)

    return any_of(
        all_of((at(first, here), at(second, there)))
        for i, here in enumerate(levels)
        for j, there in enumerate(levels)
        if j - i in steps
    )


def _on_one_side(world: World, first: Entity, second: Entity) -> Constraint:
    if world.layout.sides is None:
        return True
    sides = world.cast.members(world.layout.sides)
    return any_of(all_of((world.at(first, (s,)), world.at(second, (s,)))) for s in sides)
