"""Names that English puts in an order of its own."""

import re
from collections.abc import Collection, Sequence

from grammar.numbers import MONTHS, WEEKDAYS

# They come round again, so a list may start anywhere in one.
_CYCLES = (
    tuple(day.lower() for day in WEEKDAYS),
    tuple(month.lower() for month in MONTHS),
    ("winter", "spring", "summer", "fall", "autumn"),
)
_RUNS = (
    tuple("dawn morning day midday noon matinee afternoon dusk evening night".split()),
    ("breakfast", "brunch", "lunch", "dinner", "supper"),
    ("basement", "ground", "bottom", "lower", "middle", "upper", "top"),
    ("basement", "ground", *"123456789", "top"),
    ("early", "middle", "late"),
    ("front", "middle", "rear", "back"),
    ("left", "middle", "center", "right"),
)
# Two of these are only opposites.
_GRADES = (
    ("excellent", "good", "fair", "average", "poor"),
    ("gold", "silver", "bronze"),
    ("small", "medium", "large"),
    ("short", "medium", "long"),
    ("light", "medium", "heavy"),
    ("easy", "medium", "moderate", "hard", "difficult"),
    ("low", "medium", "moderate", "high"),
    ("novice", "beginner", "beginning", "introductory", "intermediate", "advanced", "expert"),
    ("freshman", "sophomore", "junior", "senior"),
    ("west", "middle", "center", "central", "east"),
    ("inner", "middle", "outer"),
)
_SPATIAL = (*_RUNS[2:3], *_RUNS[5:], ("north", "south"), ("east", "west"), ("inner", "outer"))
NOON = "12 P.M."
_CLOCK = re.compile(r"(\d\d?)(?::(\d\d))?[ _]([AP])\.M\.")
_NAMED_TIMES = {"noon": 12 * 60, "midnight": 24 * 60}


def is_series(names: Sequence[Collection[str]]) -> bool:
    """Whether names, given as their words, run along a series. The middle one of three need not."""
    if len(names) == 3 and any(_is_spanned(names[::2], run) for run in _runs(3)):
        return True
    return len(names) > 1 and any(_places(names, run) for run in (*_CYCLES, *_runs(len(names))))


def sequence(names: Sequence[Collection[str]]) -> list[int]:
    """Their indices in the order of their series, if they were listed in another."""
    indices = list(range(len(names)))
    for run in _runs(len(names)):
        places = _places(names, run)
        if len(set(places)) == len(names) and places not in (
            sorted(places),
            sorted(places, reverse=True),
        ):
            return sorted(indices, key=places.__getitem__)
    return indices


def are_opposed(names: Sequence[str]) -> bool:
    """Whether names tell sides or levels apart: "upper row" and "lower row"."""
    words = [name.lower().split() for name in names]
    return any(len(set(_places(words, run))) == len(names) > 1 for run in _SPATIAL)


def is_part_of_day(name: str) -> bool:
    return not {*_RUNS[0], *_RUNS[1], "early", "late"}.isdisjoint(name.lower().split())


def minutes(name: str) -> int | None:
    """Of a time of day, after midnight."""
    if clock := _CLOCK.fullmatch(name):
        return (int(clock[1]) % 12 + 12 * (clock[3] == "P")) * 60 + int(clock[2] or 0)
    return _NAMED_TIMES.get(name)


def _runs(length: int) -> tuple[tuple[str, ...], ...]:
    return _RUNS + _GRADES * (length > 2)


def _is_spanned(ends: Sequence[Collection[str]], run: Sequence[str]) -> bool:
    places = _places(ends, run)
    return bool(places) and places[-1] - places[0] > 1


def _places(names: Sequence[Collection[str]], run: Sequence[str]) -> list[int]:
    """The place of each name, or nothing unless each has one."""
    found = [next((n for n, word in enumerate(run) if word in name), -1) for name in names]
    return [] if -1 in found or len(set(found)) == 1 else found
