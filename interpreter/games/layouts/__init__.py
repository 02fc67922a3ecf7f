"""The ways in which a cast could make a table, each with a cost for how unlikely it is."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from grammar.errors import LimitError
from interpreter.games.directions import is_default
from interpreter.games.layouts.grids import nouns_of_pairs, unlisted_nouns
from interpreter.games.layouts.hubs import hubs, links_peers
from interpreter.games.layouts.lines import plans
from interpreter.games.layouts.scales import (
    is_added,
    measured,
    recur_in_turns,
    scales_of,
    with_scale,
)
from interpreter.games.layouts.selection import presences, selections
from interpreter.games.passage import Passage
from interpreter.games.possessions import with_possession, with_shares
from interpreter.games.signs import Signs
from interpreter.games.sorts import Cast, Sort
from interpreter.games.traits import (
    with_definitions,
    with_kinds,
    with_parts,
    with_synonyms,
    with_traits,
)
from interpreter.games.words import SIDES
from interpreter.games.world import Layout, World

MAX_CELLS = 5000
# A world that costs this much more than the first has two unlikely decisions in it.
_FAR_FETCHED = 4.0
_ROUND = frozenset({"circular", "circle", "clockwise", "counterclockwise"})


def worlds(passage: Passage) -> list[tuple[float, World]]:
    """Likeliest first."""
    signs = Signs(passage)
    formulas = [*signs.setup, *signs.rules]
    named = [with_synonyms(cast, formulas) for cast in passage.casts]
    named += [bare for cast in named[:1] for bare in _without_tokens(cast, signs)]
    ranked = [(1.5 * min(index, 2) + cast.misfits, cast) for index, cast in enumerate(named)]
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
            *with_shares(listed, formulas),
        ]
        for whole in [with_definitions(with_kinds(cast, signs.rules), formulas)]
        for cost, world in _worlds(_with_sides(whole, signs), signs)
    ]
    found.sort(key=lambda option: option[0])
    if found and found[0][1].size > MAX_CELLS:
        raise LimitError(f"A game's table may have at most {MAX_CELLS:,} cells.")
    likely = (option for option in found if option[0] <= found[0][0] + _FAR_FETCHED)
    return [(cost, world) for cost, world in likely if world.size <= MAX_CELLS]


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


def _worlds(listed: Cast, signs: Signs) -> Iterator[tuple[float, World]]:
    typed = {word for word in signs.typed & {*_ROUND, "round", "table"} if not listed.named(word)}
    circular = not typed.isdisjoint(_ROUND) or {"round", "table"} <= typed
    circular = circular and (signs.orders_things or signs.speak_of_facing)
    for cast_cost, cast in with_scale(listed, signs):
        owners = signs.owners(cast)
        for hub_cost, hub in hubs(cast, signs):
            for scale_cost, scale in scales_of(cast, hub, signs):
                named = bool(scale) and not is_added(cast.sorts[scale[0]])
                numeric = named and (cast.sorts[scale[0]].is_amount or not signs.speak_of_ranks)
                plain = Layout(
                    hub, scale, False, circular, numeric, glosses=signs.glosses, owners=owners
                )
                if len(hub) > 1:  # what the rules count are then the pairs
                    nouns = (*unlisted_nouns(signs, cast), *nouns_of_pairs(signs, cast, hub))
                    plain = replace(plain, senses=dict.fromkeys(nouns, "rows"))
                for cost, world in _variations(cast, plain, signs):
                    yield cast_cost + hub_cost + scale_cost + cost, world


def _variations(cast: Cast, plain: Layout, signs: Signs) -> Iterator[tuple[float, World]]:
    """With rows left out, in lines, with a second scale, as a network, or turned round."""
    hub = plain.hub
    for cost, selects in [(0.0, True)] if recur_in_turns(cast) else selections(cast, hub, signs):
        layout = replace(plain, selects=selects)
        yield cost, World(cast, layout)
        for more, world in chain(plans(cast, layout, signs), measured(cast, layout, signs)):
            yield cost + more, world
        if not cost and len(hub) == 1 and links_peers(signs, cast, hub[0]):
            # Among those who are chosen, "with" only says that both are.
            odds = 1.0 if presences(signs, cast, hub[0]) > 1 else -0.5
            yield odds, World(cast, replace(plain, network=True))
        if any(is_default(word, signs.glosses) for word in signs.orders):
            yield cost + 1.0, World(cast, replace(layout, flipped=True))
