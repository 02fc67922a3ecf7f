"""Things that come in a row: "two consecutive days", "three talks are given consecutively"."""

from dataclasses import replace
from itertools import pairwise

from grammar.numbers import WEEKDAYS
from grammar.operations import requantify, transform, under_modal
from grammar.terms import TRUE, Atom, Count, Formula, Not, Quant
from interpreter.games.constraints import Constraint, all_of, any_of, counted, negate
from interpreter.games.domains import Domain
from interpreter.games.evidence import description
from interpreter.games.words import IN_A_ROW
from interpreter.games.world import Entity, World
from scope.places import source_of


def without_run(q: Quant, exact: bool) -> tuple[Quant, int]:
    """The quantifier without its word for "in a row", and how many the run has; 0 if none.

    There may be more besides the run, unless its number is `exact` or is said to be.
    """
    found = []

    def strip(f: Formula) -> Formula:
        if not (isinstance(f, Atom) and q.var in f.args):
            return f
        predicate = f.predicate
        if predicate.name in IN_A_ROW:
            found.append(f)
            return TRUE
        if IN_A_ROW.isdisjoint(predicate.modifiers):
            return f
        found.append(f)
        kept = tuple(word for word in predicate.modifiers if word not in IN_A_ROW)
        return Atom(replace(predicate, modifiers=kept), f.args)

    several = q.count.low != 1 if q.count else q.source and q.source.plural
    if not several:
        return q, 0
    bare = requantify(q, transform(q.restrictor, strip), transform(q.body, strip))
    if not found:
        return q, 0
    if q.kind == "forall" and isinstance(denial := under_modal(bare.body), Not):
        # "They are not consecutive": no two of them are.
        return replace(bare, kind="count", count=Count(0, 0), body=denial.body), 2
    if q.count and not q.count.low:  # "no more than two": there is no run of three
        return bare, max(2, (q.count.high or 0) + 1)
    if q.count and not (exact or source_of(q).words.startswith("exactly")):
        bare = replace(bare, count=Count(q.count.low, None))
    return bare, q.count.low if q.count else 2


def is_partial_run(world: World, q: Quant, domain: Domain) -> bool:
    """Whether only some of a sort are in the run. "Six consecutive days" just describes the days."""
    if not (world.times and domain.sorts):
        return False
    if q.count:
        return q.count.low < len(domain.values) and not domain.loose
    nouns, words = description(q.restrictor, q.var)
    return q.kind == "forall" and not world.cast.subtypes.keys().isdisjoint((*nouns, *words))


def in_a_row(world: World, q: Quant, length: int, holds: dict[Entity, Constraint]) -> Constraint:
    """That so many places in a row each have one of the values of which the claim holds."""
    if not holds:
        return bool(q.count and not q.count.low)
    scale = world.scale_of(next(iter(holds)))
    filled = [any_of(all_of((world.at(v, place), holds[v])) for v in holds) for place in scale]
    if "day" in description(q.restrictor, q.var)[0]:
        filled = _with_days_off(world, scale, filled)
    if q.kind == "forall":  # all of them, with no gap
        starts = (all_of((here, negate(before))) for before, here in pairwise([False, *filled]))
        return counted(starts, Count(1, 1))
    run = any_of(all_of(filled[i : i + length]) for i in range(len(filled) - length + 1))
    if q.count and not q.count.low:
        return negate(run)
    return all_of((run, not q.count or counted(holds.values(), q.count)))


def _with_days_off(world: World, days: list[Entity], filled: list[Constraint]) -> list[Constraint]:
    """Wednesday and Friday are not consecutive, though the game has no Thursday."""
    names = [world.cast.name(day[0]) for day in days]
    if not set(names) <= set(WEEKDAYS) or len(days[0]) > 1:
        return filled
    steps = [(WEEKDAYS.index(b) - WEEKDAYS.index(a)) % 7 for a, b in pairwise(names)]
    if 1 not in steps:  # then it can only mean the game's own days
        return filled
    later = zip(steps, filled[1:], strict=True)
    return [filled[0], *(c for step, here in later for c in [*[False] * (step > 1), here])]
