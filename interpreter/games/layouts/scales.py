"""The sorts along which order words run, and the places that are added where there are none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from math import prod

from grammar.operations import conjuncts, constants, subformulas
from grammar.terms import Atom, Implies, Not, Or
from interpreter.games.directions import dimension
from interpreter.games.layouts.selection import number_chosen
from interpreter.games.series import is_part_of_day, minutes
from interpreter.games.signs import Signs, nouns_of
from interpreter.games.sorts import Cast, Sort, Sorts
from interpreter.games.words import GENERAL_NOUNS, PLACE_NOUNS, SIZES
from interpreter.games.world import Layout, World

PLACE = "place"  # the noun for places that the text does not name
TURN = "turn"  # and for places within a place: the first or second talk of a day
_MOST_TURNS = 4


def with_scale(cast: Cast, signs: Signs) -> Iterator[tuple[float, Cast]]:
    """The cast, with places added where things are ordered and the text names no scale."""
    items = max(cast.sorts, key=lambda s: (not s.ordered and not s.quality, len(s.members)))
    size = number_chosen(signs, cast, items) or len(items.members)
    scales = [len(sort.members) for sort in cast.sorts if sort.ordered]

    def extended(places: int, noun: str) -> Cast:
        added = Sort([str(n + 1) for n in range(places)], [noun], anonymous=True)
        return replace(cast, sorts=[*cast.sorts, added])

    only_sizes = bool(signs.orders) and SIZES.keys() >= set(signs.orders) and len(cast.sorts) > 1
    only_names = items.ordered and _are_ordered_by_name(signs, cast, cast.sorts.index(items))
    only_names = only_names and len(scales) == 1
    lacks_scale = only_names or (signs.orders_things and not (scales or only_sizes))
    yield (3.0 if lacks_scale else 0.0), cast
    if not signs.orders_things:
        return
    if not scales:
        firsts = (cast.sorts[sort] for sorts in signs.placed(cast) for sort in sorts[:1])
        placed = {len(sort.members) for sort in firsts if not sort.quality}
        fewer = min(placed) if len(placed) == 1 and 2 < min(placed) < size else 0  # crewed boats
        yield 1.0 * bool(fewer), extended(size, PLACE)
        for noun in _unlisted_ranks(signs, cast) if size < 5 else ():  # the members may recur
            yield 1.5, extended(2 * size, noun)
        others = {len(sort.members) for sort in cast.sorts if not sort.quality} - {size}
        others |= {count for count in signs.sizes() if count < size}
        groups = [len(s.members) for s in cast.sorts if s is not items and not s.quality]
        for other in sorted(n for n in others if n > 2):  # each group may have an order of its own
            is_share = other in signs.sizes() and any(other * n == size for n in groups)
            yield (0.0 if other == fewer else 0.4 if is_share else 1.5), extended(other, PLACE)
    elif items.ordered and len(scales) == 1 and not items.anonymous:
        yield 2.0 * (not only_names), extended(size, PLACE)  # their numbers may be only names
    elif not items.ordered and size not in scales:
        in_turn = signs.in_turn and max(scales) < size
        yield (0.3 if in_turn else 3.0), extended(size, PLACE)
        if len(scales) == 1 and scales[0] < size and not size % scales[0]:
            yield (0.8 if in_turn else 2.0), extended(size // scales[0], TURN)
    if signs.in_turn and len(scales) == 1 and not items.ordered and size <= _MOST_TURNS:
        yield 0.8, extended(size, TURN)  # any of them may come on any day


def scales_of(cast: Cast, hub: Sorts, signs: Signs) -> Iterator[tuple[float, Sorts]]:
    orders_things = signs.orders_things
    sizes = [len(sort.members) for sort in cast.sorts]
    ordered = [index for index, sort in enumerate(cast.sorts) if sort.ordered]
    ordered.sort(key=lambda s: (any(is_within(cast.sorts[s], o) for o in cast.sorts), -sizes[s]))
    ordered.sort(key=lambda s: (s,) == hub and signs.are_alike(cast, hub))
    if not ordered:
        yield 0.0, ()
        return
    if added := [s for s in ordered if is_added(cast.sorts[s])]:
        within = cast.sorts[added[0]].nouns == [TURN]
        yield 0.0, (next(s for s in ordered if s not in added), *added) if within else (*added,)
        return
    rows = prod(sizes[s] for s in hub)
    for index, sort in enumerate(ordered[: 2 if orders_things else 1]):
        yield 1.0 * index, (sort,)
    for slow, fast in permutations(ordered, 2):
        fills = sizes[slow] < rows <= sizes[slow] * sizes[fast] + 2
        if not orders_things or sizes[fast] > 3:
            continue
        if fills and {slow, fast}.isdisjoint(hub):
            is_inverted = is_within(cast.sorts[slow], cast.sorts[fast])
            is_larger = sizes[slow] >= sizes[fast] or is_within(cast.sorts[fast], cast.sorts[slow])
            yield (2.0 if is_inverted else -0.3 if is_larger else 0.5), (slow, fast)
        elif is_within(cast.sorts[fast], cast.sorts[slow]) and (slow in hub) == (fast in hub):
            yield 0.2, (slow, fast)


def measured(cast: Cast, layout: Layout, signs: Signs) -> Iterator[tuple[float, World]]:
    """Where the rules compare in two respects, the rarer may have a scale of its own."""
    respects = [name for name, _ in Counter(map(dimension, signs.orders)).most_common(2)]
    if len(respects) < 2 or len(layout.hub) > 1 or layout.selects:
        return
    own = respects[1] or respects[0]
    others = [s for s, sort in enumerate(cast.sorts) if sort.ordered and s not in layout.scale]
    for sort in others:
        yield -0.3, World(cast, replace(layout, measures={own: sort}))
    if not others:
        size = len(cast.sorts[layout.hub[0]].members)
        ranks = Sort([str(n + 1) for n in range(size)], [f"rank by {own}"], anonymous=True)
        by_rank = replace(layout, measures={own: len(cast.sorts)})
        yield 0.3, World(replace(cast, sorts=[*cast.sorts, ranks]), by_rank)


def is_within(fast: Sort, slow: Sort) -> bool:
    """Whether one sort divides each member of another: the parts of a day."""
    times = (
        minutes(name) is not None or ":" in name or is_part_of_day(name) for name in fast.members
    )
    return all(times) and not fast.anonymous and not {"day", "night"}.isdisjoint(slow.nouns)


def is_added(sort: Sort) -> bool:
    return sort.anonymous and sort.nouns in ([PLACE], [TURN])


def recur_in_turns(cast: Cast) -> bool:
    """Whether each day has a turn for every thing, so that a thing may come on several days."""
    things = [len(sort.members) for sort in cast.sorts if not (sort.ordered or sort.quality)]
    return cast.sorts[-1].nouns == [TURN] and things == [len(cast.sorts[-1].members)]


def _are_ordered_by_name(signs: Signs, cast: Cast, sort: int) -> bool:
    """Whether a rule puts two members in order, so that their numbers cannot be their order."""
    return any(
        len({m for c in constants(f) for m in cast.named(c.name)[:1] if m.sort == sort}) > 1
        and not any(isinstance(n, Or | Not | Implies) for n in subformulas(f))
        and any(isinstance(n, Atom) and n.predicate.kind == "order" for n in subformulas(f))
        for f in signs.rules
    )


def _unlisted_ranks(signs: Signs, cast: Cast) -> list[str]:
    """The nouns that the rules count off, "the first call", though no sort has them."""
    ranked = Counter(
        noun
        for q in signs.descriptions()
        if any(isinstance(a, Atom) and a.predicate.kind == "rank" for a in conjuncts(q.restrictor))
        for noun in nouns_of(q)[:1]
        if not (cast.sorts_named(noun) or noun in {*cast.subtypes, *GENERAL_NOUNS, *PLACE_NOUNS})
    )
    return [noun for noun, uses in ranked.most_common(1) if uses > 1]
