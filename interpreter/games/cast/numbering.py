"""Sorts whose members are not listed but counted or numbered."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations

from grammar.errors import LimitError
from grammar.operations import constants, subformulas
from grammar.terms import Atom
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.sizes import Size, amounts, ranked_nouns
from interpreter.games.sorts import MAX_MEMBERS, Cast, Sort, key

_SMALL = 6  # the most of something that each thing has, for that to be a sort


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
    taken |= {
        noun for size in evidence.sizes if size.whole and size.number < 100 for noun in size.nouns
    }
    for unit, numbers, nouns in (amount for f in evidence.setup for amount in amounts(f)):
        if unit not in taken and unit in evidence.used:
            sorts[:] = [
                sort for sort in sorts if set(sort.nouns) - {unit} or sort.numbers != numbers
            ]
            sorts.append(Sort(list(map(str, numbers)), nouns, unit=unit))
            taken.add(unit)


def add_labelled(sorts: list[Sort], evidence: Evidence) -> None:
    """Sorts that the text uses by number, "day 3" or "the third period", though no list gives them."""
    ranks: dict[str, set[int]] = {}
    for noun, number in (pair for f in evidence.setup for pair in ranked_nouns(f)):
        ranks.setdefault(noun, set()).add(number)
    runs = {n: r for n, r in ranks.items() if len(r) > 1 and max(r) - min(r) < len(r)}
    labels = {noun: set(run) for noun, run in runs.items()}
    for constant in (c for f in (*evidence.setup, *evidence.rules) for c in constants(f)):
        noun, _, label = key(constant.name).rpartition(" ")
        if noun and label.isdecimal() and " " not in noun:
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


def add_counted(cast: Cast, evidence: Evidence) -> list[Sort]:
    """Gives counted nouns their sorts, where they name one or need one. Returns those in doubt."""
    spare: list[Sort] = []
    sorts = cast.sorts
    ranked = {noun for f in evidence.rules for noun, _ in ranked_nouns(f)}

    def fills_scale(size: Size) -> bool:
        first = next((s for s in evidence.sizes if s.nouns == size.nouns and s.whole), None)
        return size == first and any(s.ordered and len(s.members) == size.number for s in sorts)

    def precedence(size: Size) -> tuple[bool, bool, bool, int]:
        unused = evidence.used.isdisjoint(size.nouns)
        return not size.whole, unused, not fills_scale(size), -size.number

    for size in sorted(evidence.sizes, key=precedence):
        nouns = size.nouns
        if size.number > MAX_MEMBERS or _is_known(cast, spare, size):
            continue
        larger = (o for o in evidence.sizes if o.nouns == nouns and o.number > size.number)
        if any(other.whole for other in larger) and not fills_scale(size):
            continue
        if size.number in _sums(sorts) and not size.in_order:  # three cooks and three waiters
            spare += [numbered((1, size.number), nouns)] * (nouns[0] in evidence.used)
            continue
        needs_scale = evidence.orders and not any(sort.ordered for sort in sorts)
        equal = [s for s in sorts if len(s.members) == size.number and not s.quality]
        is_scale = needs_scale and (
            equal
            or (size.whole and size.number > 2 and (size.in_order or nouns[0] in evidence.used))
        )
        is_scale = is_scale or (needs_scale and nouns[0] in ranked and size.number > 2)
        used = not evidence.used.isdisjoint(nouns)
        if sort := _called(cast, size, equal, evidence.selects):
            sort.nouns += nouns
        elif (size.whole and (not sorts or (used and not equal))) or is_scale:
            sorts.append(numbered((1, size.number), nouns))
        elif equal and size.whole and size.in_order:
            (sorts if evidence.orders or used else spare).append(numbered((1, size.number), nouns))
        elif equal and size.whole:
            largest = max(sorts, key=lambda sort: len(sort.members))
            largest.nouns += nouns if largest in equal else []  # one for each
        elif used and (size.whole or size.number <= _SMALL):
            spare.append(numbered((1, size.number), nouns))
    return spare


def _sums(sorts: list[Sort]) -> set[int]:
    """The sizes of each two sorts of things together, but for those that one sort has alone."""
    lengths = [len(sort.members) for sort in sorts if not (sort.ordered or sort.quality)]
    return set(map(sum, combinations(lengths, 2))) - {len(sort.members) for sort in sorts}


def _is_known(cast: Cast, spare: list[Sort], size: Size) -> bool:
    if any(n in (*s.nouns, s.unit) for n in size.nouns for s in (*cast.sorts, *spare)):
        return True
    return size.nouns[0] in cast.subtypes or bool(cast.named(size.nouns[0]))


def _called(cast: Cast, size: Size, equal: list[Sort], selects: bool) -> Sort | None:
    """The sort for which a counted noun is another name."""
    if not size.whole:
        return None
    nameless = [sort for sort in cast.sorts if not (sort.nouns or sort.quality)]
    fitting = [
        *(
            sort
            for sort in equal
            if sort.nouns in ([], ["name"], ["letter"]) and (sort.ordered or not size.in_order)
        ),
        *(sort for sort in cast.sorts if size.nouns[0] in sort.words),  # "toy cars" are toys
        *(sort for sort in equal if sort.ordered),
        *(  # "five delegates" are chosen from the cooks and the waiters
            sort
            for sort in nameless
            if selects and not size.in_order and len(sort.members) > size.number
        ),
    ]
    return next(iter(fitting), None)
