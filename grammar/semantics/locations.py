"""Distances and ends of an order."""

from __future__ import annotations

from grammar.lexicon import Word
from grammar.operations import disjoin
from grammar.semantics.base import primitive
from grammar.semantics.predicates import Order, Ordering, Words, lemma, measured
from grammar.terms import Count, Source


@primitive
def either_way(distance: Count, unit: Words) -> Order:
    """ "Two days apart", whichever comes first."""
    before = Ordering("before", distance, lemma(unit))
    return lambda a, b: disjoin(before(a, b), before(b, a))


@primitive
def between_one_and(number: Word) -> Count:
    return Count(1, number.number)


@primitive
def side_named(source: Source) -> str:
    """The "left" of "leftmost", the "north" of "northernmost"."""
    return source.words.removesuffix("most").removesuffix("ern")


@primitive
def neighbouring(source: Source) -> str:
    return "previous" if source.words.endswith("preceding") else "next"


@primitive
def next_in(order: Order) -> Order:
    """ "The day after" is the very next one."""
    return measured(order, Count(1, 1))


@primitive
def closely(order: Order) -> Order:
    """The order of "the day before", where no distance is given."""
    return next_in(order) if isinstance(order, Ordering) and not order.distance else order


@primitive
def comparative_to(source: Source) -> str:
    """The "later" of "at the latest"."""
    return source.words.split()[-1].removesuffix("st") + "r"


@primitive
def scale_from(landmark: Word, source: Source) -> Source:
    """The "to the door" of "nearest the door"."""
    link = "from" if "from" in source.words.split() else "to"
    return Source(f"{link} {landmark.form}", landmark.span)
