"""Stretches of time, and the days or months in them."""

from dataclasses import replace

from grammar.numbers import is_point_on_scale
from grammar.semantics.base import (
    Mismatch,
    Property,
    forall,
    primitive,
)
from grammar.semantics.groups import Group, members_of
from grammar.semantics.phrases import Phrase
from grammar.semantics.predicates import Role, be
from grammar.semantics.predicatives import remarked
from grammar.terms import Among, Const


@primitive
def within_range(times: Phrase) -> Property:
    """Being one of a run of days, months, hours or years."""
    members = members_of(times)
    names = [member.name for member in members if isinstance(member, Const)]
    if not all(
        is_point_on_scale(name) and not (name.isdecimal() and len(name) < 4) for name in names
    ):
        raise Mismatch
    return lambda x: Among(x, members)


@primitive
def spanning(period: Phrase, times: Phrase) -> Phrase:
    """ "A week, Monday through Friday"."""
    is_within = within_range(times)
    return remarked(period, lambda x: forall(is_within, lambda y: be((Role("in", x),), y)))


@primitive
def in_period(times: Group, period: Phrase) -> Group:
    """ "Monday through Friday of one week"."""
    if not members_of(times):
        raise Mismatch
    is_within = within_range(times)
    aside = period(lambda x: forall(is_within, lambda y: be((Role("in", x),), y)))
    return replace(times, asides=(*times.asides, aside))
