"""Spells out what a formula leaves to the shape of its game."""

from grammar.operations import subformulas
from grammar.terms import Atom, Compare, Formula, Given, Implies, Quant
from interpreter.games.amounts import (
    with_amounts_ordered,
    with_occasions_compared,
    with_sizes_compared,
)
from interpreter.games.everyone import with_all_people
from interpreter.games.generalising import (
    with_each_occasion,
    with_orders_in_lines,
    with_that_day_bound,
)
from interpreter.games.joining import (
    with_groups_formed,
    with_lines_joined,
    with_ways_as_truths,
)
from interpreter.games.kinds import KIND_WORDS, with_kinds_as_subtypes
from interpreter.games.nearness import NEARNESS, with_nearness_as_order
from interpreter.games.networks import with_pairs_linked
from interpreter.games.plurals import (
    is_bare_plural,
    is_definite_plural,
    with_others_ruled_out,
    with_places_shared_out,
    with_plurals_narrow,
)
from interpreter.games.ranking import with_ranks_in_groups
from interpreter.games.relational import (
    with_fellows_counted,
    with_numbers_as_sorts,
    with_places_for_numbers,
    with_wholes_unshared,
)
from interpreter.games.stepping import at_every_time, is_step, with_steps_in_scope
from interpreter.games.words import FELLOWS, FORMING, FREQUENCIES, WHOLE
from interpreter.games.world import World


def prepared(f: Formula, world: World) -> Formula:
    """Most formulas need none of the rewritings, so one walk finds out which are called for."""
    nodes = list(subformulas(f))
    atoms = [node for node in nodes if isinstance(node, Atom)]
    binders = [node for node in nodes if isinstance(node, Quant)]
    words, types = {atom.predicate.name for atom in atoms}, set(map(type, nodes))
    steps, is_grid = any(map(is_step, atoms)), len(world.layout.hub) > 1
    if Given in types:
        f = with_numbers_as_sorts(f, world)
    if words & FORMING or "make" in words:
        f = with_groups_formed(f, world)
    if "have" in words and words & FELLOWS:
        f = with_fellows_counted(f)
    if words & KIND_WORDS:
        f = with_kinds_as_subtypes(f, world)
    if "number" in words:
        f = with_places_for_numbers(f, world)
    if words & WHOLE:
        f = with_wholes_unshared(f, world)
    if words & NEARNESS:
        f = with_nearness_as_order(f, world)
    if any(map(is_definite_plural, binders)):
        f = with_places_shared_out(f, world)
    if any(map(is_bare_plural, binders)):
        f = with_plurals_narrow(with_others_ruled_out(f))
    if len(world.cast.sorts) > 2:
        f = with_all_people(f, world)
    if not words.isdisjoint(FREQUENCIES):
        f = with_occasions_compared(f)
    if "size" in words:
        f = with_sizes_compared(f, world.cast)
    if len(world.columns) > 1 and not is_grid and any(a.role("occasion") for a in atoms):
        f = with_ranks_in_groups(f, world)
    if Implies in types and not world.layout.selects:
        f = with_each_occasion(f)
    if steps:
        f = with_steps_in_scope(f)
        f = at_every_time(f, world) if is_grid else f
    if is_grid:
        f = with_that_day_bound(f, world) if Implies in types else f
        f = with_lines_joined(with_orders_in_lines(f, world), world)
    if "way" in words and _has_only_yes_and_no(world):
        f = with_ways_as_truths(f)
    if world.layout.network:
        f = with_pairs_linked(f)
    return with_amounts_ordered(f, world.cast) if Compare in types or "number" in words else f


def _has_only_yes_and_no(world: World) -> bool:
    has_ways = "way" in world.layout.senses or world.cast.sorts_named("way")
    return (world.columns == world.fixed or "vote" in world.cast.scenery) and not has_ways
