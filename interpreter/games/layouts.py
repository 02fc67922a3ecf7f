"""The ways in which a cast could make a table, each with a cost for how unlikely it is."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, permutations
from math import prod

from grammar.errors import LimitError
from interpreter.games.directions import dimension, is_default
from interpreter.games.passage import Passage
from interpreter.games.possessions import with_possession, with_shares
from interpreter.games.series import is_part_of_day, minutes
from interpreter.games.signs import Signs
from interpreter.games.sorts import Cast, Sort
from interpreter.games.traits import with_kinds, with_parts, with_synonyms, with_traits
from interpreter.games.words import SIDES, SIZES
from interpreter.games.world import Layout, Sense, World

MAX_PAIRS = 50  # rows of a hub of two sorts
_PLACE = "place"  # the noun for places that the text does not name
_TURN = "turn"  # and for places within a place: the first or second talk of a day
_MOST_TURNS = 4
_LINE = ("row", "side")
_ROUND = frozenset({"circular", "circle", "clockwise", "counterclockwise"})
Sorts = tuple[int, ...]
MAX_CELLS = 5000


def worlds(passage: Passage) -> list[tuple[float, World]]:
    """Likeliest first."""
    signs = Signs(passage)
    named = [with_synonyms(cast, [*signs.setup, *signs.rules]) for cast in passage.casts]
    named += [bare for cast in named[:1] for bare in _without_tokens(cast, signs)]
    ranked = [(1.5 * min(index, 2), cast) for index, cast in enumerate(named)]
    for first in passage.casts[:1]:
        parted = with_parts(first, signs.rules)
        ranked += [(0.0 if signs.join(c.sorts[-1].members) else 1.5, c) for c in parted]
        ranked += [(1.0, first)] * (first.sorts != named[0].sorts)
    found = [
        (doubt + extra + cost, world)
        for doubt, listed in ranked
        if listed.sorts
        for extra, cast in [
            (0.0, listed),
            *with_traits(listed, signs.rules, signs.lemmas),
            *with_possession(listed, signs.rules),
            *with_shares(listed, [*signs.setup, *signs.rules]),
        ]
        for cost, world in _worlds(_with_sides(with_kinds(cast, signs.rules), signs), signs)
    ]
    found.sort(key=lambda option: option[0])
    if found and found[0][1].size > MAX_CELLS:
        raise LimitError(f"A game's table may have at most {MAX_CELLS:,} cells.")
    return [(cost, world) for cost, world in found if world.size <= MAX_CELLS]


def _without_tokens(cast: Cast, signs: Signs) -> Iterator[Cast]:
    """Things that were only counted, "four grants", may need no numbers of their own."""
    last = cast.sorts[-1] if len(cast.sorts) > 1 else None
    if last and last.anonymous and not last.unit:
        if not signs.orders_things or any(sort.ordered for sort in cast.sorts[:-1]):
            yield replace(cast, sorts=cast.sorts[:-1])


def _with_sides(cast: Cast, signs: Signs) -> Cast:
    """Those who vote on one thing are for it or against it."""
    if len([sort for sort in cast.sorts if not sort.quality]) > 1 or not signs.take_sides:
        return cast
    sorts = [replace(sort, nouns=[n for n in sort.nouns if n != "way"]) for sort in cast.sorts]
    sides = [] if cast.named(SIDES[1]) else [Sort(list(SIDES), ["way", "side"], quality=True)]
    return replace(cast, sorts=[*sorts, *sides])


def _plans(cast: Cast, layout: Layout, signs: Signs) -> Iterator[tuple[float, World]]:
    """The places in lines that face each other."""
    if len(layout.scale) != 1 or layout.circular:
        return
    scale = cast.sorts[layout.scale[0]]
    size = len(scale.members)
    named = [
        s for s, sort in enumerate(cast.sorts) if len(sort.members) in (2, 3) and sort is not scale
    ]
    senses: dict[str, Sense] = dict.fromkeys(scale.nouns, "rows")  # a place is known by its holder
    is_stack = bool({"above", "below"} & set(signs.orders))
    for side in (s for s in named if signs.speak_of_facing or (is_stack and cast.sorts[s].ordered)):
        if size * len(cast.sorts[side].members) >= len(World(cast, layout).rows) > size:
            yield -0.5, World(cast, replace(layout, sides=side, senses=senses))
    for count in (n for n in (2, 3) if signs.speak_of_lines and not size % n and size > n + 2):
        lined, side = _with_lines(cast, count, named)
        places, length = range(size), size // count
        in_runs = tuple(tuple(places[n * length : (n + 1) * length]) for n in range(count))
        alternating = tuple(tuple(places[n::count]) for n in range(count))
        for cost, lines in ((0.0, in_runs), (0.4, alternating))[: 4 - count]:
            yield cost + 0.3 * (count - 2), World(lined, replace(layout, sides=side, lines=lines))


def _measured(cast: Cast, layout: Layout, signs: Signs) -> Iterator[tuple[float, World]]:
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
        measured = replace(layout, measures={own: len(cast.sorts)})
        yield 0.3, World(replace(cast, sorts=[*cast.sorts, ranks]), measured)


def _with_lines(cast: Cast, count: int, named: list[int]) -> tuple[Cast, int]:
    """The cast with a sort for the lines, and its index."""
    for side in named:
        if len(cast.sorts[side].members) == count and set(cast.sorts[side].nouns) & set(_LINE):
            return cast, side
    sorts = [replace(s, nouns=[n for n in s.nouns if n not in _LINE]) for s in cast.sorts]
    lines = Sort([str(n + 1) for n in range(count)], list(_LINE), anonymous=True)
    return replace(cast, sorts=[*sorts, lines]), len(sorts)


def _worlds(listed: Cast, signs: Signs) -> Iterator[tuple[float, World]]:
    typed = {word for word in signs.typed & {*_ROUND, "round", "table"} if not listed.named(word)}
    circular = not typed.isdisjoint(_ROUND) or {"round", "table"} <= typed
    circular = circular and (signs.orders_things or signs.speak_of_facing)
    for cast_cost, cast in _with_scale(listed, signs):
        owners = signs.owners(cast)
        for hub_cost, hub in _hubs(cast, signs):
            for scale_cost, scale in _scales(cast, hub, signs):
                named = bool(scale) and not _is_added(cast.sorts[scale[0]])
                is_amount = named and _is_amount(cast.sorts[scale[0]])
                numeric = is_amount or (named and not signs.speak_of_ranks)
                for selects_cost, selects in _selection(cast, hub, signs):
                    layout = Layout(
                        hub, scale, selects, circular, numeric, glosses=signs.glosses, owners=owners
                    )
                    if len(hub) > 1:  # what the rules count are then the pairs
                        nouns = (*signs.unlisted(cast), *signs.for_pairs(cast, hub))
                        layout = replace(layout, senses=dict.fromkeys(nouns, "rows"))
                    cost = cast_cost + hub_cost + scale_cost + selects_cost
                    yield cost, World(cast, layout)
                    yield from (
                        (cost + more, plan)
                        for more, plan in chain(
                            _plans(cast, layout, signs), _measured(cast, layout, signs)
                        )
                    )
                    if len(hub) == 1 and signs.link_peers(cast, hub[0]):
                        linked = replace(layout, network=True, selects=False)
                        yield from [(cost - 0.5, World(cast, linked))] * (not selects_cost)
                    if any(is_default(word, signs.glosses) for word in signs.orders):
                        yield cost + 1.0, World(cast, replace(layout, flipped=True))


def _is_amount(sort: Sort) -> bool:
    return bool(sort.unit) or sort.is_money


def _is_added(sort: Sort) -> bool:
    return sort.anonymous and sort.nouns in ([_PLACE], [_TURN])


def _with_scale(cast: Cast, signs: Signs) -> Iterator[tuple[float, Cast]]:
    """The cast, with places added where things are ordered and the text names no scale."""
    items = max(cast.sorts, key=lambda s: (not s.ordered and not s.quality, len(s.members)))
    size = signs.chosen(cast, items) or len(items.members)
    scales = [len(sort.members) for sort in cast.sorts if sort.ordered]

    def extended(places: int, noun: str) -> Cast:
        added = Sort([str(n + 1) for n in range(places)], [noun], anonymous=True)
        return replace(cast, sorts=[*cast.sorts, added])

    only_sizes = bool(signs.orders) and SIZES.keys() >= set(signs.orders) and len(cast.sorts) > 1
    only_names = items.ordered and signs.order_by_name(cast, cast.sorts.index(items))
    only_names = only_names and len(scales) == 1
    lacks_scale = only_names or (signs.orders_things and not (scales or only_sizes))
    yield (3.0 if lacks_scale else 0.0), cast
    if not signs.orders_things:
        return
    if not scales:
        yield 0.0, extended(size, _PLACE)
        for noun in signs.unlisted_ranks(cast) if size < 5 else ():  # the members may recur
            yield 1.5, extended(2 * size, noun)
        others = {len(sort.members) for sort in cast.sorts if not sort.quality} - {size}
        others |= {count for count in signs.sizes() if count < size}
        groups = [len(s.members) for s in cast.sorts if s is not items and not s.quality]
        for other in sorted(n for n in others if n > 2):  # each group may have an order of its own
            is_share = other in signs.sizes() and any(other * n == size for n in groups)
            yield (0.4 if is_share else 1.5), extended(other, _PLACE)
    elif items.ordered and len(scales) == 1 and not items.anonymous:
        yield 2.0 * (not only_names), extended(size, _PLACE)  # their numbers may be only names
    elif not items.ordered and size not in scales:
        in_turn = signs.in_turn and max(scales) < size
        yield (0.3 if in_turn else 3.0), extended(size, _PLACE)
        if len(scales) == 1 and scales[0] < size and not size % scales[0]:
            yield (0.8 if in_turn else 2.0), extended(size // scales[0], _TURN)
    if signs.in_turn and len(scales) == 1 and not items.ordered and size <= _MOST_TURNS:
        yield 0.8, extended(size, _TURN)  # any of them may come on any day


def _hubs(cast: Cast, signs: Signs) -> Iterator[tuple[float, Sorts]]:
    """The largest sort is likeliest to have one of each of the others."""
    sorts = cast.sorts
    able = [s for s, sort in enumerate(sorts) if not (sort.quality or _is_added(sort))] or [0]
    able.sort(key=lambda s: (-len(sorts[s].members), sorts[s].ordered))
    if _recur_in_turns(cast):
        yield 0.0, tuple(sorted(able[:2]))
        return
    step = 1.2 if len(sorts) > 2 else 2.0
    if len(able) > 1 and _may_have_gaps(cast, able[0], able[1], signs):
        able[:2], step = able[1::-1], 0.5
    for index, sort in enumerate(able[:3]):
        is_filled = index == 2 and signs.speak_of_choice and not sorts[able[0]].ordered
        is_filled = is_filled and len(sorts[able[1]].members) > len(sorts[sort].members)
        yield 0.5 if is_filled else step * index, (sort,)  # one from each of two pools
    varied = [s for s in range(len(sorts)) if s in able or _is_choice(cast, sorts[s])]
    crossed, woven = signs.crossed(cast), signs.woven(cast)
    parts = {(sort.parts_of, s) for s, sort in enumerate(sorts) if sort.parts_of is not None}
    for pair in combinations(varied, 2):
        if prod(len(sorts[s].members) for s in pair) > MAX_PAIRS:
            continue
        if pair in parts:
            yield -0.3, pair
        elif len(sorts) == 2:  # a row is then one pairing, which the text may count
            yield (1.5 if signs.unlisted(cast) else 5.0), pair
        elif pair in crossed:
            yield 0.0, pair
        elif _recur_in(cast, pair, able[0]) and signs.grid_totals(cast, pair):
            yield -0.2, pair
        elif _recur_in(cast, pair, able[0]) and any(set(pair) < set(three) for three in woven):
            # The largest sort fills the cells of the others, unless it is a scale.
            is_likely = (able[0] in pair) == sorts[able[0]].ordered
            yield (1.2 if not is_likely else 0.7 if able[0] in pair else 0.3), pair
        elif len(able) == 2 and pair == tuple(sorted(able)) and _has_office(cast, able):
            yield 1.0, pair
        else:
            qualities = 1.5 * any(sorts[s].quality for s in pair)
            yield (1.2 if signs.unlisted(cast) else 2.2) + qualities, pair


def _recur_in(cast: Cast, pair: Sorts, largest: int) -> bool:
    """Whether the largest sort is too small to have one member for each pair of the others."""
    sizes = [len(sort.members) for s, sort in enumerate(cast.sorts) if s != largest]
    is_varied = all(len(cast.sorts[sort].members) > 1 for sort in pair)
    return is_varied and len(cast.sorts[largest].members) < prod(sizes)


def _has_office(cast: Cast, able: list[int]) -> bool:
    """Whether people may serve at several times, and hold an office at only some of them."""
    is_timed = any(cast.sorts[sort].ordered for sort in able)
    return is_timed and any(s.quality and s.members[0] in cast.said.some_are for s in cast.sorts)


def _recur_in_turns(cast: Cast) -> bool:
    """Whether each day has a turn for every thing, so that a thing may come on several days."""
    things = [len(sort.members) for sort in cast.sorts if not sort.ordered]
    return cast.sorts[-1].nouns == [_TURN] and things == [len(cast.sorts[-1].members)]


def _may_have_gaps(cast: Cast, larger: int, smaller: int, signs: Signs) -> bool:
    """Five letters in six years leave a year free, unless each year is said to have one."""
    places, things = cast.sorts[larger], cast.sorts[smaller]
    close = 0 < len(places.members) - len(things.members) <= 2
    return close and places.ordered and not places.anonymous and not signs.fill(cast, larger)


def _is_choice(cast: Cast, sort: Sort) -> bool:
    """Whether a quality has values between which things vary."""
    return sort.quality and len(sort.members) > 1 and sort.members[0] not in cast.subtypes


def _scales(cast: Cast, hub: Sorts, signs: Signs) -> Iterator[tuple[float, Sorts]]:
    orders_things = signs.orders_things
    sizes = [len(sort.members) for sort in cast.sorts]
    ordered = [index for index, sort in enumerate(cast.sorts) if sort.ordered]
    ordered.sort(key=lambda s: (signs.are_alike(cast, (s,)) and (s,) == hub, -sizes[s]))
    if not ordered:
        yield 0.0, ()
        return
    if added := [s for s in ordered if _is_added(cast.sorts[s])]:
        within = cast.sorts[added[0]].nouns == [_TURN]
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
            is_inverted = _is_within(cast.sorts[slow], cast.sorts[fast])
            is_larger = sizes[slow] >= sizes[fast] or _is_within(cast.sorts[fast], cast.sorts[slow])
            yield (2.0 if is_inverted else -0.3 if is_larger else 0.5), (slow, fast)
        elif _is_within(cast.sorts[fast], cast.sorts[slow]) and (slow in hub) == (fast in hub):
            yield 0.2, (slow, fast)


def _is_within(fast: Sort, slow: Sort) -> bool:
    """Whether one sort divides each member of another: the parts of a day."""
    times = (
        minutes(name) is not None or ":" in name or is_part_of_day(name) for name in fast.members
    )
    return all(times) and not fast.anonymous and not {"day", "night"}.isdisjoint(slow.nouns)


def _selection(cast: Cast, hub: Sorts, signs: Signs) -> Iterator[tuple[float, bool]]:
    """Whether rows may be left out."""
    present = signs.speak_of_presence(cast, hub[0]) if len(hub) == 1 else 0
    others = [sort for s, sort in enumerate(cast.sorts) if s not in hub]
    free = [sort for sort in others if not set(sort.members) <= set(cast.subtypes)]
    placing = [sort for sort in free if not sort.quality]
    if not free or (present and not placing) or _recur_in_turns(cast):
        yield 0.0, True
        return
    if all(len(sort.members) == 1 for sort in free) and (len(hub) > 1 or signs.speak_of_choice):
        yield from ((0.0, True), (1.0, False))
        return
    if present == 1 and not (signs.speak_of_choice or signs.chosen(cast, cast.sorts[hub[0]])):
        yield from ((0.0, False), (0.4, True))  # that rule may have been misread
        return
    is_open = "several" in signs.typed and cast.sorts[hub[0]].anonymous
    likely = (
        bool(present) or is_open or (len(hub) == 1 and bool(signs.chosen(cast, cast.sorts[hub[0]])))
    )
    lacks_room = len(hub) == 1 and signs.lack_room(cast, hub[0])
    likely = likely or (lacks_room and signs.speak_of_choice)
    yield 0.0, likely
    is_stock = cast.sorts[hub[0]].anonymous and signs.speak_of_choice  # "nine available plates"
    if likely:
        yield (1.8 if present or not lacks_room else 0.8), False
    else:
        yield (0.6 if is_stock or lacks_room else 1.3 if signs.speak_of_choice else 2.3), True
