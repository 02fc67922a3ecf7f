"""Sorts that are taken from the calendar or the clock."""

from __future__ import annotations

from grammar.numbers import HOURS, MONTHS, WEEKDAYS
from grammar.operations import constants
from grammar.tokens import tokenize
from interpreter.games.cast.gathering import Evidence
from interpreter.games.evidence import words_of
from interpreter.games.sorts import Sort


def add_times(sorts: list[Sort], evidence: Evidence) -> None:
    """Days, months or hours that are named one by one, and in no list."""
    words = {c.name for f in (*evidence.setup, *evidence.rules) for c in constants(f)}
    words |= {token.text for token in tokenize(evidence.wording)}
    words |= {word for name in words for word in name.split()}
    taken = {name for sort in sorts if not sort.ordered for name in sort.members}  # April, May
    for noun, series in (("day", WEEKDAYS), ("month", MONTHS), ("hour", HOURS)):
        places = [place for place, name in enumerate(series) if name in words - taken]
        listed = [sort for sort in sorts if set(sort.members) <= set(series)]
        if series is HOURS and places:
            places = _hours(places, sorts)
        if series is WEEKDAYS and not listed:
            places = _weekdays(places, evidence)
        if len(places) > 1 and not listed:
            listed = [Sort(list(series[places[0] : places[-1] + 1]))]
            sorts += listed
        for sort in listed:
            sort.nouns += [] if noun in sort.nouns else [noun]
        if series is HOURS and listed:  # "morning" then says which hours
            sorts[:] = [sort for sort in sorts if "morning" not in sort.members]


def _weekdays(named: list[int], evidence: Evidence) -> list[int]:
    """The working week, where the text speaks of one."""
    words = {word for f in evidence.setup for word in words_of(f)}
    five_days = any(size.nouns[0] == "day" and size.number == 5 for size in evidence.sizes)
    working = not words.isdisjoint(("weekday", "workweek")) or five_days
    return [0, 4] if named and named[-1] < 5 and working else named


def _hours(named: list[int], sorts: list[Sort]) -> list[int]:
    """With nothing else to place the things, there is an hour for each."""
    if len(sorts) == 1 and named[-1] - named[0] < (size := len(sorts[0].members)):
        return [named[0], named[0] + size - 1]
    return named if len(named) > 2 or named[-1] - named[0] < 3 else []
