"""Spells out what a formula leaves to the shape of its game."""

from grammar.terms import Formula
from interpreter.games.amounts import with_amounts_ordered
from interpreter.games.joining import (
    with_groups_shared,
    with_lines_joined,
    with_pairs_linked,
    with_ways_as_truths,
)
from interpreter.games.plurals import with_plurals_narrow
from interpreter.games.relational import with_numbers_as_sorts, without_relational_nouns
from interpreter.games.stepping import at_every_time, with_steps_in_scope
from interpreter.games.world import World


def prepared(f: Formula, world: World) -> Formula:
    f = with_groups_shared(with_numbers_as_sorts(f, world))
    f = with_steps_in_scope(with_plurals_narrow(without_relational_nouns(f, world)))
    if len(world.layout.hub) > 1:
        f = with_lines_joined(at_every_time(f, world), world)
    if "way" not in world.layout.senses and _has_only_yes_and_no(world):
        f = with_ways_as_truths(f)
    if world.layout.network:
        f = with_pairs_linked(f)
    return with_amounts_ordered(f, world.cast)


def _has_only_yes_and_no(world: World) -> bool:
    return "vote" in world.cast.scenery and not world.cast.sorts_named("way")
