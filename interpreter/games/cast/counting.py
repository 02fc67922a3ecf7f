"""What to make of a noun that has a number but no list: another name for a sort, or a new sort."""

from itertools import combinations

from grammar.people import names_people
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.numbering import numbered
from interpreter.games.cast.offers import is_offered
from interpreter.games.cast.sizes import UNNAMED, Size, ranked_nouns
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.series import minutes
from interpreter.games.sorts import MAX_MEMBERS, Cast, Sort, key
from interpreter.games.words import CLASSIFYING

_SMALL = 6  # the most of something that each thing has, for that to be a sort
_SHORT_TIMES = ("time", "slot")
_GROUPS = ("group", "class", "party", "family")
_LONG_TIMES = ("day", "week", "month", "year")


def add_counted(cast: Cast, evidence: Evidence) -> list[Sort]:
    """Returns the sorts that are in doubt, and so were not added."""
    spare: list[Sort] = []

    def precedence(size: Size) -> tuple[bool, bool, bool, int]:
        unused = evidence.used.isdisjoint(size.nouns)
        return not size.whole, unused, not _fills_scale(size, cast, evidence), -size.number

    for size in sorted(evidence.sizes, key=precedence):
        if kinds := _kinds_of(size, cast):
            kinds.nouns.remove(size.nouns[0])
            kinds.quality = True
            cast.sorts.append(numbered((1, size.number), size.nouns))
        if size.number > MAX_MEMBERS or UNNAMED in size.nouns or _is_known(size, cast, spare):
            continue
        if _is_part(size, evidence) and not _fills_scale(size, cast, evidence):
            continue
        new = numbered((1, size.number), size.nouns)
        used = not evidence.used.isdisjoint(size.nouns)
        equal = [s for s in cast.sorts if len(s.members) == size.number and not s.quality]
        equal = [s for s in equal if size.in_order or not is_offered(s, size.nouns[0], evidence)]
        if _is_sum(size, cast):
            spare += [new] * used
        elif _is_product(size, cast) or _counts_subtypes(size, cast):
            continue
        elif sort := _called(size, cast, equal, evidence):
            _add_nouns(sort, size)
        elif _is_needed(size, cast, any(not sort.in_order for sort in equal), evidence):
            cast.sorts.append(new)
        elif equal and size.whole and not size.in_order:
            largest = max(cast.sorts, key=lambda sort: len(sort.members))
            if largest in equal and not (largest.in_order or _is_part(size, evidence)):
                _add_nouns(largest, size)
        elif (equal and size.whole) or (used and (size.whole or size.number <= _SMALL)):
            spare.append(new)
    return spare


def _add_nouns(sort: Sort, size: Size) -> None:
    if sort.nouns and size.number == len(sort.members) and size.nouns[0] not in sort.words:
        sort.matched.append(size.nouns[0])
    sort.nouns += size.nouns


def _kinds_of(size: Size, cast: Cast) -> Sort | None:
    """The "three kinds of books" among "five books", where nothing else holds the five."""
    others = [sort for sort in cast.sorts if not sort.quality]
    if len(others) != 1 or not size.whole or size.nouns != others[0].nouns[1:]:
        return None
    is_few = len(others[0].members) < size.number <= MAX_MEMBERS
    return others[0] if is_few and others[0].name in KIND_NOUNS else None


def _is_known(size: Size, cast: Cast, spare: list[Sort]) -> bool:
    if any(n in (*s.nouns, s.unit) for n in size.nouns for s in (*cast.sorts, *spare)):
        return True
    return any(noun in cast.subtypes for noun in size.nouns) or bool(cast.named(size.nouns[0]))


def _is_part(size: Size, evidence: Evidence) -> bool:
    return any(o.nouns == size.nouns and o.number > size.number and o.whole for o in evidence.sizes)


def _fills_scale(size: Size, cast: Cast, evidence: Evidence) -> bool:
    """Whether the first number given for a noun is that of the places: "six films on six days"."""
    first = next((s for s in evidence.sizes if s.nouns == size.nouns and s.whole), None)
    return size == first and any(s.ordered and len(s.members) == size.number for s in cast.sorts)


def _is_sum(size: Size, cast: Cast) -> bool:
    """Whether it only counts two sorts together: three cooks and three waiters are six people."""
    things = [sort.members for sort in cast.sorts if not (sort.ordered or sort.quality)]
    pairs = (a + b for a, b in combinations(things, 2) if a[0].islower() == b[0].islower())
    sums = set(map(len, pairs)) - {len(sort.members) for sort in cast.sorts}
    return size.number in sums and not size.in_order


def _is_product(size: Size, cast: Cast) -> bool:
    """Whether it counts the cells of a grid: two shifts on three days are six shifts."""
    lengths = [len(sort.members) for sort in cast.sorts]
    pairs = (pair for pair in combinations(cast.sorts, 2) if all(sort.ordered for sort in pair))
    cells = {len(first.members) * len(second.members) for first, second in pairs}
    return size.number in cells and size.number not in lengths


def _counts_subtypes(size: Size, cast: Cast) -> bool:
    """ "Three breeds", where the dogs are beagles, collies and poodles."""
    classifies = size.nouns[0] in (KIND_NOUNS | CLASSIFYING).difference(_GROUPS)
    return classifies and len(set(cast.subtypes.values())) == size.number


def _called(size: Size, cast: Cast, equal: list[Sort], evidence: Evidence) -> Sort | None:
    """The sort for which a counted noun is another name."""
    noun = size.nouns[0]
    if size.nouns[0] in _LONG_TIMES:
        equal = [sort for sort in equal if not _divides_day(sort)]
    larger = [s for s in cast.sorts if len(s.members) > size.number and not s.quality]
    is_timed = size.in_order and (noun != "time" or evidence.orders)
    is_idle = len(cast.sorts) == 1 and not (evidence.orders or is_timed or noun in evidence.used)
    fitting = [
        *(s for s in equal if not s.nouns and (s.ordered or not is_timed)),
        *(s for s in cast.sorts if noun in s.words),  # "toy cars" are toys
        *(s for s in equal if s.ordered and not (s.nouns and (s.in_order or names_people(noun)))),
        *(s for s in equal if noun in _SHORT_TIMES and "hour" in s.nouns),
        # "Five delegates" are chosen from the cooks and the waiters.
        *(s for s in larger if evidence.selects and not (s.nouns or size.in_order)),
        *(s for s in larger if names_people(noun) and s.members[0].istitle() and not s.nouns),
        *(s for s in larger if noun in evidence.chosen and not s.ordered),
        # "Room for five pieces", where the rules neither place things nor speak of pieces.
        *(s for s in larger if is_idle and not s.nouns and 2 * size.number >= len(s.members)),
    ]
    if not size.whole:
        fitting = [s for s in equal if s.anonymous and size.in_order]
    fitting = [s for s in fitting if s.anonymous or not evidence.is_others_noun(noun, s.members)]
    return next(iter(fitting), None)


def _divides_day(sort: Sort) -> bool:
    return minutes(sort.members[0]) is not None or key(sort.members[0]) in ("morning", "afternoon")


def _is_total(size: Size, cast: Cast, evidence: Evidence) -> bool:
    """Whether the numbers of some kinds add up to it: "five birds—three hens and two ducks"."""
    counts = {key(n): other.number for other in reversed(evidence.sizes) for n in other.nouns}
    kinds = ([counts.get(key(name), 1) for name in s.members] for s in cast.sorts if s.quality)
    placed = any(len(sort.members) == size.number and not sort.quality for sort in cast.sorts)
    return not placed and any(len(some) < sum(some) == size.number for some in kinds)


def _is_needed(size: Size, cast: Cast, has_equal: bool, evidence: Evidence) -> bool:
    """Whether the rules speak of these things, or need them as places to put others in order."""
    used = not evidence.used.isdisjoint(size.nouns)
    if size.whole and (
        not cast.sorts or (used and not has_equal) or _is_total(size, cast, evidence)
    ):
        return True
    things = len(cast.sorts[0].members) if len(cast.sorts) == 1 else 0
    is_grouping = 2 * size.number <= things and (size.number > 2 or not things % 2)
    if size.whole and is_grouping and evidence.joins and not size.in_order:
        return True
    if size.whole and has_equal and size.in_order and (used or evidence.orders):
        return True
    ranks = [n for f in evidence.rules for noun, n in ranked_nouns(f) if noun == size.nouns[0]]
    ranked = bool(ranks)
    if not evidence.orders or any(sort.ordered for sort in cast.sorts):
        return ranked and not size.whole and max(ranks) <= size.number  # "three calls each day"
    ranked = ranked and (size.number > 2 or set(ranks) == {1, 2})
    return has_equal or ranked or (size.number > 2 and size.whole and size.in_order)
