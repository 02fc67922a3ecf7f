"""Places that lie in lines which face each other."""

from collections.abc import Iterator
from dataclasses import replace

from interpreter.games.layouts.scales import is_added
from interpreter.games.series import are_opposed
from interpreter.games.signs import Signs
from interpreter.games.sorts import Cast, Sort, key
from interpreter.games.world import Layout, Sense, World

_LINE = ("row", "side")
_LEVEL = frozenset({"front", "back", "rear", "left", "right", "window", "aisle"})


def plans(cast: Cast, layout: Layout, signs: Signs) -> Iterator[tuple[float, World]]:
    """The places in lines that face each other."""
    if len(layout.scale) != 1 or layout.circular:
        return
    scale = cast.sorts[layout.scale[0]]
    size = len(scale.members)
    named = [
        s for s, sort in enumerate(cast.sorts) if len(sort.members) in (2, 3) and sort is not scale
    ]
    senses: dict[str, Sense] = dict.fromkeys(scale.nouns, "rows")  # a place is known by its holder
    for side in (s for s in named if signs.speak_of_facing or _is_crossed(cast.sorts[s], signs)):
        if size * len(cast.sorts[side].members) >= len(World(cast, layout).rows) > size:
            yield -0.5, World(cast, replace(layout, sides=side, senses=senses))
    lined = {len(cast.sorts[s].members): s for s in named if _is_of_lines(cast.sorts[s])}
    counts = lined if scale.numbers and not is_added(scale) else {}
    for count in (
        n for n in counts or (2, 3) * signs.speak_of_lines if not size % n and size > n + 2
    ):
        planned, side = (cast, lined[count]) if count in lined else _with_lines(cast, count)
        places, length = range(size), size // count
        in_runs = tuple(tuple(places[n * length : (n + 1) * length]) for n in range(count))
        alternating = tuple(tuple(places[n::count]) for n in range(count))
        for cost, lines in ((0.0, in_runs), (0.4, alternating))[: 4 - count]:
            cost += -0.3 if count in lined else 0.3 * (count - 2)
            yield cost, World(planned, replace(layout, sides=side, lines=lines))


def _is_crossed(sort: Sort, signs: Signs) -> bool:
    """Whether the rules put things above or behind each other, from one of its members to the next."""
    words = {word for name in sort.members for word in key(name).split()}
    if "front" in words and not {"behind", "ahead"}.isdisjoint(signs.orders):
        return True
    is_vertical = (sort.ordered or are_opposed(sort.members)) and _LEVEL.isdisjoint(words)
    return is_vertical and not {"above", "below"}.isdisjoint(signs.orders)


def _is_of_lines(sort: Sort) -> bool:
    return are_opposed(sort.members) or not set(sort.nouns).isdisjoint(_LINE)


def _with_lines(cast: Cast, count: int) -> tuple[Cast, int]:
    """The cast with a sort for the lines, and its index."""
    sorts = [replace(s, nouns=[n for n in s.nouns if n not in _LINE]) for s in cast.sorts]
    lines = Sort([str(n + 1) for n in range(count)], list(_LINE), anonymous=True)
    return replace(cast, sorts=[*sorts, lines]), len(sorts)
