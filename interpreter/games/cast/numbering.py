"""Sorts whose members are not listed but numbered or measured."""

from collections.abc import Iterable
from itertools import product

from grammar.errors import LimitError
from grammar.operations import constants, subformulas
from grammar.people import names_people
from grammar.terms import Atom, Quant
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.sizes import Size, ranked_nouns
from interpreter.games.cast.usage import Usage
from interpreter.games.evidence import KIND_NOUNS, description
from interpreter.games.sorts import MAX_MEMBERS, Sort, key


def numbered(numbers: Iterable[int], nouns: list[str]) -> Sort:
    members = range(min(numbers := list(numbers)), max(numbers) + 1)
    if len(members) > MAX_MEMBERS:
        raise LimitError(f"A sort may have at most {MAX_MEMBERS} members.")
    return Sort(list(map(str, members)), list(nouns), anonymous=True)


def add_amounts(sorts: list[Sort], evidence: Evidence) -> None:
    """ "One, two, or three stars": how much each thing has of something that is no sort."""
    taken = {
        noun
        for sort in sorts
        if not sort.numbers
        for noun in (*sort.nouns, *map(key, sort.members))
    }
    counted = {n for size in evidence.sizes if size.whole and size.number < 100 for n in size.nouns}
    for unit, numbers, nouns in evidence.amounts:
        if len(numbers) == 2 and not _is_measured(unit, numbers, evidence):
            continue
        if unit not in taken and (nouns or unit not in counted) and unit in evidence.used:
            sorts[:] = [
                sort for sort in sorts if set(sort.nouns) - {unit} or sort.numbers != numbers
            ]
            sorts.append(Sort(list(map(str, numbers)), nouns, unit=unit))
            taken.add(unit)
    usage = Usage(evidence.description)
    for sort, size in product(sorts, evidence.sizes):  # "from one to five stars"
        if (sort.numbers or [0])[1:][-1:] == [size.number] and not (sort.unit or sort.anonymous):
            ending = f"{size.number} {(unit := size.nouns[0])}"
            first, before = sort.members[0], sort.members[-2]
            leads = (
                f"{first} to",
                f"{first} through",
                f"{before} or",
                f"{before} , or",
                f"{before} , and",
            )
            is_last = any(usage.count(f"{lead} {ending}") for lead in leads)
            if is_last and unit not in (*taken, *sort.nouns) and usage.count(ending) == 1:
                sort.unit = unit


def _is_measured(unit: str, numbers: list[int], evidence: Evidence) -> bool:
    """Whether the rules give things one of these amounts, and count the unit in no other way."""
    if names_people(unit) or unit in KIND_NOUNS:
        return False
    quantifiers = (q for f in evidence.rules for q in subformulas(f) if isinstance(q, Quant))
    counts = [q.count for q in quantifiers if description(q.restrictor, q.var)[0][:1] == [unit]]
    return all(count and count.low == count.high and count.low in numbers for count in counts)


def add_labelled(sorts: list[Sort], evidence: Evidence) -> None:
    """Sorts that the text uses by number, "day 3" or "the third period", though no list gives them."""
    ranks: dict[str, set[int]] = {}
    for noun, number in (pair for f in evidence.setup for pair in ranked_nouns(f)):
        ranks.setdefault(noun, set()).add(number)
    runs = {n: r for n, r in ranks.items() if len(r) > 1 and max(r) - min(r) < len(r)}
    labels = {noun: set(run) for noun, run in runs.items()}
    for constant in (c for f in (*evidence.setup, *evidence.rules) for c in constants(f)):
        noun, _, label = key(constant.name).rpartition(" ")
        if noun and label.isdecimal() and " " not in noun and noun not in ("next", "last"):
            labels.setdefault(noun, set()).add(int(label))
    owned = {
        key(a.predicate.name)
        for f in evidence.rules
        for a in subformulas(f)
        if isinstance(a, Atom) and a.role("of")
    }
    for noun, number in (pair for f in evidence.rules for pair in ranked_nouns(f)):
        nameless = any(number in (sort.numbers or ()) and not sort.nouns for sort in sorts)
        if nameless and noun not in owned:
            labels.setdefault(noun, set()).add(number)
    for noun, numbers in labels.items():
        if not any(noun in sort.nouns for sort in sorts):
            _add_label(sorts, noun, numbers, noun in runs, evidence.sizes)


def _add_label(
    sorts: list[Sort], noun: str, numbers: set[int], is_run: bool, sizes: list[Size]
) -> None:
    highest = max(numbers)
    counted = [size.number for size in sizes if noun in size.nouns and size.number >= highest]
    largest = max((len(sort.members) for sort in sorts), default=0)
    listed = {noun for sort in sorts for noun in sort.nouns}
    unlisted = [s for s in sizes if s.whole and s.number >= highest and listed.isdisjoint(s.nouns)]
    for sort in sorts:
        if highest in (sort.numbers or ()) and (
            not sort.nouns
            or any(noun in key(name).split() for name in sort.members)
            or (len(sorts) > 1 and not (counted or is_run))
        ):
            sort.nouns.append(noun)
            return
    if unlisted and not (counted or is_run):  # "three classes", later called levels 1 to 3
        sorts.append(numbered((1, unlisted[-1].number), [noun, *unlisted[-1].nouns]))
    elif counted or is_run or highest <= largest:
        span = (1, max(counted)) if counted else numbers if is_run else (1, largest)
        sorts.append(numbered(span, [noun]))
