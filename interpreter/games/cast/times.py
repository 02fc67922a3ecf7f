"""Sorts that are taken from the calendar or the clock."""

from collections.abc import Iterable

from grammar.numbers import HOURS, MONTHS, WEEKDAYS, series
from grammar.operations import constants
from grammar.terms import Formula
from grammar.tokens import tokenize
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.sizes import TIMES
from interpreter.games.cast.usage import Usage
from interpreter.games.evidence import words_of
from interpreter.games.series import NOON, minutes
from interpreter.games.sorts import Sort
from interpreter.games.words import IN_A_ROW

_WORKING_DAYS = list(WEEKDAYS[:5])
_YEARS = range(1001, 2200)
_MOST_YEARS = 12
_FACE = tuple(f"{hour}:00" for hour in range(1, 13))
_FROM_NOW = ("last", "this", "next")
_RANGING = frozenset({"from", "through", "between", "until", "first", "last", "earliest"})
_STARTING = frozenset({"beginning", "starting", "commencing", "begins", "starts", "first"})
_STARTING |= {"begin", "start", "open", "opens", "opening", "began", "started"}
_ENDING = frozenset({"end", "ends", "ending", "concludes", "concluding", "until"})
_EXCEPTING = frozenset({"except", "excluding", "excepting"})


def add_times(sorts: list[Sort], evidence: Evidence) -> None:
    """Days, months or hours that are named one by one, and in no list."""
    words = _names((*evidence.setup, *evidence.rules))
    words |= {name for each in evidence.parallels if each.members[2:] for name in each.members}
    words |= {token.text for token in tokenize(evidence.wording)}
    words |= {day for day in WEEKDAYS if Usage(evidence.description).count(f"each {day}")}
    words |= {word for name in words for word in name.split()}
    names = [name for sort in sorts if not sort.ordered for name in sort.members]
    words -= {*names, *map(str.lower, names)}  # April, May
    _add_run(sorts, words, evidence)
    if not _ENDING.isdisjoint(Usage(evidence.description).words):  # two days may be only the ends
        words |= set(WEEKDAYS).intersection(Usage(evidence.description).words)
        sorts[:] = [s for s in sorts if len(s.members) > 2 or not set(s.members) <= set(WEEKDAYS)]
    days, months = ([name for name in cycle if name in words] for cycle in (WEEKDAYS, MONTHS))
    _add(sorts, "day", WEEKDAYS, _days(days, evidence))
    _add(sorts, "month", MONTHS, _months(months, evidence))
    _add_years(sorts, evidence)
    _add_hours(sorts, words, evidence)
    _add_bare_hours(sorts, evidence)
    for sort in sorts:
        if not sort.nouns and all(
            name.isdecimal() and int(name) in _YEARS for name in sort.members
        ):
            sort.nouns.append("year")
    usage = Usage(evidence.description)
    for noun in sorted(TIMES):
        names = [name for word in _FROM_NOW if usage.count(name := f"{word} {noun}")]
        if len(names) > 1 and not any(noun in sort.nouns for sort in sorts):
            sorts[:] = [sort for sort in sorts if set(sort.members) != set(names)]
            sorts.append(Sort(names, [noun], in_order=True))


def _add_run(sorts: list[Sort], named: set[str], evidence: Evidence) -> None:
    """ "Five successive months, beginning in October": a first time and a number give the rest."""
    words = Usage(evidence.description).words
    if _STARTING.isdisjoint(words):
        return
    years = tuple(map(str, _YEARS))
    for nouns, cycle in ((["day", "night"], WEEKDAYS), (["month"], MONTHS), (["year"], years)):
        stated = [word for word in dict.fromkeys(words) if word in cycle]
        counts = [(noun, number) for noun in nouns for number in _counts(noun, evidence)]
        counts += [(nouns[0], len(sort.members)) for sort in sorts if len(sorts) == 1]
        if len(stated) == 1 and counts and not any(stated[0] in sort.members for sort in sorts):
            (noun, number), start = counts[0], cycle.index(stated[0])
            run = list((cycle + cycle)[start : start + min(number, len(cycle))])
            if len(run) > 1 and named.intersection(cycle) <= set(run):
                sorts.append(Sort(run, [noun]))


def _add_years(sorts: list[Sort], evidence: Evidence) -> None:
    """ "Between 1601 and 1605", or "one in 1601, one in 1604, and one in 1605"."""
    words = Usage(evidence.description).words
    ends = sorted({int(word) for word in words if word.isdecimal() and int(word) in _YEARS})
    if len(ends) == 2 and "between" in words and ends[1] - ends[0] < _MOST_YEARS:
        years = [str(year) for year in range(ends[0], ends[1] + 1)]
        if not any(sort.members == years for sort in sorts):
            sorts[:] = [sort for sort in sorts if not set(sort.members) < set(years)]
            sorts.append(Sort(years, ["year"]))
    elif ends[1:] and not evidence.used.isdisjoint(years := list(map(str, ends))):
        if not any(year in " ".join(sort.members) for sort in sorts for year in years):
            sorts.append(Sort(years, ["year"]))


def _names(formulas: Iterable[Formula]) -> set[str]:
    """With the hours of "a 9 A.M. slot"."""
    formulas = list(formulas)
    words = {word for f in formulas for word in words_of(f)}
    hours = {word.upper() for word in words}.intersection(HOURS) | (words & {"noon"})
    return hours | {constant.name for f in formulas for constant in constants(f)}


def _add(sorts: list[Sort], noun: str, cycle: tuple[str, ...], members: list[str]) -> None:
    listed = [sort for sort in sorts if set(sort.members) <= set(cycle)]
    if len(members) > 1 and not listed:
        sorts += (listed := [Sort(members)])
    for sort in listed:
        sort.nouns += [] if noun in sort.nouns else [noun]


def _span(cycle: tuple[str, ...], named: list[str]) -> list[str]:
    return list(cycle[cycle.index(named[0]) : cycle.index(named[-1]) + 1]) if named else []


def _counts(noun: str, evidence: Evidence) -> list[int]:
    return [size.number for size in evidence.sizes if size.nouns[0] == noun and size.whole]


def _days(named: list[str], evidence: Evidence) -> list[str]:
    """The working week or the whole one, where the text speaks of it."""
    words = {word for f in evidence.setup for word in words_of(f)}
    working = not words.isdisjoint(("weekday", "workweek")) or 5 in _counts("day", evidence)
    if named and working and set(named) <= set(_WORKING_DAYS):
        return _WORKING_DAYS
    if named == list(WEEKDAYS[5:]) and not _EXCEPTING.isdisjoint(evidence.used | words):
        return _WORKING_DAYS
    ends = [word for word in dict.fromkeys(Usage(evidence.description).words) if word in WEEKDAYS]
    if len(ends) == 2 and WEEKDAYS.index(ends[0]) > WEEKDAYS.index(ends[1]):
        return series(*ends) or named  # from a Sunday to a Saturday
    is_run = not (_RANGING | _ENDING | IN_A_ROW).isdisjoint(Usage(evidence.description).words)
    if ends[1:] and set(ends) == set(named) and not is_run:
        if set(_counts("day", evidence)) <= {len(named)}:
            return named  # "three on Tuesday and two on Thursday"
    return list(WEEKDAYS) if named and 7 in _counts("day", evidence) else _span(WEEKDAYS, named)


def _months(named: list[str], evidence: Evidence) -> list[str]:
    """ "The first five months of the year"."""
    of_year = "year" in evidence.description
    runs = [list(MONTHS[:number]) for number in _counts("month", evidence) if named and of_year]
    return next((run for run in runs if named[-1] in run), _span(MONTHS, named))


def _add_hours(sorts: list[Sort], words: set[str], evidence: Evidence) -> None:
    """The times that the set-up names, or the hours between those that it gives as the ends."""
    stated = _in_time(_names(evidence.setup))
    named = _in_time(name for name in map(_on_clock, words) if name in HOURS)
    listed = [s for s in sorts if all(minutes(name) is not None for name in s.members)]
    is_range = not _RANGING.isdisjoint(Usage(evidence.description).words)
    if named == [NOON] and Usage(evidence.description).count("before noon"):
        return
    if listed:
        listed[0].members = _in_time((*listed[0].members, *stated))
    elif any(hour in " ".join(s.members).replace("_", " ") for s in sorts for hour in named):
        return
    elif halves := _half_hours(stated, evidence):
        sorts += (listed := [Sort(halves)])
    elif len(stated) > 1 + is_range and set(named) <= set(map(_on_clock, stated)):
        sorts += (listed := [Sort(stated)])
    elif len(hours := _hours(_span(HOURS, named), len(named), sorts)) > 1:
        sorts += (listed := [Sort(hours)])
    for sort in listed:  # "morning" then says which hours
        sort.nouns += [] if "hour" in sort.nouns else ["hour"]
        sorts[:] = [other for other in sorts if "morning" not in other.members]


def _half_hours(stated: list[str], evidence: Evidence) -> list[str]:
    """ "Five half-hour slots, beginning at 9 A.M."."""
    usage = Usage(evidence.description)
    counts = [
        s.number for s in evidence.sizes if s.whole and usage.count(f"half-hour {s.nouns[0]}")
    ]
    if len(stated) != 1 or not counts or _STARTING.isdisjoint(usage.words):
        return []
    times = (divmod((minutes(stated[0]) or 0) + 30 * n, 60) for n in range(counts[0]))
    return [HOURS[hour % 24].replace(" ", f":{past} " if past else " ") for hour, past in times]


def _add_bare_hours(sorts: list[Sort], evidence: Evidence) -> None:
    """Times with no A.M. or P.M. are one scale, in the order of the text: "from 9:00 through 3:00"."""
    words = dict.fromkeys(Usage(evidence.description).words)
    ruled = (
        x.members for x in evidence.facts if x.members[2:] and all(map(_is_bare_hour, x.members))
    )
    stated = list(filter(_is_bare_hour, words)) or max(ruled, key=len, default=[])
    listed = [sort for sort in sorts if set(sort.members) <= set(stated)]
    if len(stated) < 2 or any(minutes(sort.members[0]) is not None for sort in sorts):
        return
    if len(stated) == 2 and not _RANGING.isdisjoint(words) and set(stated) <= set(_FACE):
        first, last = map(_FACE.index, stated)
        stated = list((_FACE + _FACE)[first : first + (last - first) % len(_FACE) + 1])
    if all(len(sort.members) < len(stated) for sort in listed) and not any(
        stated[0] in name for sort in sorts if sort not in listed for name in sort.members
    ):
        nouns = [noun for sort in listed for noun in sort.nouns]
        sorts[:] = [sort for sort in sorts if sort not in listed]
        sorts.append(Sort(stated, list(dict.fromkeys((*nouns, "hour"))), in_order=True))


def _is_bare_hour(word: str) -> bool:
    return ":" in word and word.replace(":", "").isdecimal()


def _on_clock(name: str) -> str:
    return NOON if name == "noon" else name


def _in_time(names: Iterable[str]) -> list[str]:
    """The times of day among them, in order and each once."""
    times = {time: name for name in sorted(names) if (time := minutes(name)) is not None}
    return [times[time] for time in sorted(times)]


def _hours(span: list[str], named: int, sorts: list[Sort]) -> list[str]:
    """With nothing else to place the things, there is an hour for each."""
    if span and len(sorts) == 1 and len(span) <= (size := len(sorts[0].members)):
        return list(HOURS[HOURS.index(span[0]) :][:size])
    return span if named > 2 or len(span) < 4 else []
