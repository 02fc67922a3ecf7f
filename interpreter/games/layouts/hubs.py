"""Which sort, or which pair of sorts, gives a table its rows."""

from collections.abc import Iterator
from itertools import combinations, permutations
from math import prod

from grammar.operations import subformulas
from grammar.people import names_people
from grammar.terms import Atom, Const, Formula, Quant, Term
from interpreter.games.domains import is_placing
from interpreter.games.evidence import description
from interpreter.games.layouts.grids import (
    is_counted,
    stated_pairs,
    unlisted_nouns,
    used_pairs,
    woven_sorts,
)
from interpreter.games.layouts.scales import is_added, is_within, recur_in_turns
from interpreter.games.signs import Signs, each_of, nouns_of
from interpreter.games.sorts import Cast, Sort, Sorts
from interpreter.games.words import FELLOWS

MAX_PAIRS = 50  # rows of a hub of two sorts
_FEW_PAIRS = 16


def hubs(cast: Cast, signs: Signs) -> Iterator[tuple[float, Sorts]]:
    sorts = cast.sorts
    able = [s for s, sort in enumerate(sorts) if not (sort.quality or is_added(sort))]
    able = [s for s in able if not set(sorts[s].members) <= set(cast.subtypes)] or [0]
    able.sort(key=lambda s: (-len(sorts[s].members), not sorts[s].picks, sorts[s].ordered))
    if recur_in_turns(cast):
        yield 0.0, tuple(sorted(able[:2]))
        return
    step = 1.2 if len(sorts) > 2 else 2.0
    if len(able) > 1 and _may_have_gaps(cast, able[0], able[1], signs):
        able[:2], step = able[1::-1], 0.5
    stated, used = stated_pairs(signs, cast), used_pairs(signs, cast)
    # The set-up's quantifiers are easily misread, so the rules have to bear a grid out.
    threes = woven_sorts(signs.rules, cast)
    sure = {pair for pair in stated if pair in used or any({*pair} < {*each} for each in threes)}
    has_third = sum(not is_added(sort) for sort in sorts) > 2
    timetables = {pair for pair in _timetables(cast) if cast.cells(pair) > cast.cells(able[:1])}
    for cost, hub in _single(cast, able, step, signs):
        grids = (*sure, *(pair for pair in timetables if hub in pair))
        is_too_few = has_third and any(cast.cells([hub]) < cast.cells(pair) for pair in grids)
        yield cost + 1.5 * is_too_few, (hub,)
    yield from _pairs(cast, able, stated | timetables | used, signs)


def _single(cast: Cast, able: list[int], step: float, signs: Signs) -> Iterator[tuple[float, int]]:
    """The largest sort is likeliest to have one of each of the others."""
    sorts = [cast.sorts[sort] for sort in able]
    sizes = [len(sort.members) for sort in sorts]
    if len(cast.sorts) == 2 and sizes[:1] == sizes[1:]:
        able = able[:1]  # the other way round, it is the same table
    for index, sort in enumerate(able[:3]):
        is_filled = index == 2 and signs.speak_of_choice and sizes[1] > sizes[2]
        is_filled = is_filled and not (sorts[0].ordered or sorts[1].ordered)
        yield 0.5 if is_filled else step * index, sort  # one from each of two pools


def _pairs(
    cast: Cast, able: list[int], crossed: set[Sorts], signs: Signs
) -> Iterator[tuple[float, Sorts]]:
    """Only where something speaks for them, or they are few and the other things must recur."""
    sorts, largest = cast.sorts, able[0]
    woven = woven_sorts((*signs.rules, *signs.setup), cast)
    are_counted = bool(unlisted_nouns(signs, cast))
    varied = [s for s in range(len(sorts)) if s in able or _is_choice(cast, sorts[s])]
    for pair in (pair for pair in combinations(varied, 2) if cast.cells(pair) <= MAX_PAIRS):
        recur, has_quality = _recur_in(cast, pair, largest), any(sorts[s].quality for s in pair)
        if sorts[pair[1]].parts_of == pair[0]:
            yield -0.3, pair
        elif len(sorts) == 2:  # a row is then one pairing, which the text may count
            yield from [(1.5, pair)] * are_counted
        elif pair in crossed:
            yield 0.0, pair
        elif _is_staffed(cast, pair, largest) and not has_quality:
            yield 0.6, pair
        elif recur and is_counted(signs, cast, pair):
            yield -0.2, pair
        elif recur and any(set(pair) < set(three) for three in woven):
            # The largest sort fills the cells of the others, unless it is a scale.
            is_likely = (largest in pair) == sorts[largest].ordered
            # But people may as well have a task of their own at each time.
            has_rota = largest in pair and any(map(names_people, sorts[largest].nouns))
            has_rota = has_rota and any(sorts[sort].ordered for sort in pair)
            yield (
                (0.5 if has_rota else 1.2 if not is_likely else 0.7 if largest in pair else 0.3),
                pair,
            )
        elif len(able) == 2 and pair == tuple(sorted(able)) and _has_office(cast, able):
            yield 1.0, pair
        elif are_counted:
            yield 1.2 + 1.5 * has_quality, pair
        elif cast.cells(pair) <= _FEW_PAIRS and (recur or largest not in pair) and not has_quality:
            yield 2.2, pair


def _timetables(cast: Cast) -> Iterator[Sorts]:
    """The days and their parts."""
    for day, part in permutations(range(len(cast.sorts)), 2):
        if len(cast.sorts) > 2 and is_within(cast.sorts[part], cast.sorts[day]):
            yield tuple(sorted((day, part)))


def _recur_in(cast: Cast, pair: Sorts, largest: int) -> bool:
    """Whether the largest sort is too small to have one member for each pair of the others."""
    sizes = [len(sort.members) for s, sort in enumerate(cast.sorts) if s != largest]
    is_varied = all(len(cast.sorts[sort].members) > 1 for sort in pair)
    return is_varied and len(cast.sorts[largest].members) < prod(sizes)


def _is_staffed(cast: Cast, pair: Sorts, largest: int) -> bool:
    """Whether the pairs are posts for all but a few: seven people, two teams and three roles."""
    spare = len(cast.sorts[largest].members) - cast.cells(pair)
    return largest not in pair and 0 < spare <= 3 and not cast.sorts[largest].ordered


def _has_office(cast: Cast, able: list[int]) -> bool:
    """Whether people may serve at several times, and hold an office at only some of them."""
    is_timed = any(cast.sorts[sort].ordered for sort in able)
    return is_timed and any(s.quality and s.members[0] in cast.said.some_are for s in cast.sorts)


def _may_have_gaps(cast: Cast, larger: int, smaller: int, signs: Signs) -> bool:
    """Five letters in six years leave a year free, unless each year is said to have one."""
    places, things = cast.sorts[larger], cast.sorts[smaller]
    close = 0 < len(places.members) - len(things.members) <= 2
    return close and places.ordered and not places.anonymous and not _is_filled(signs, cast, larger)


def _is_choice(cast: Cast, sort: Sort) -> bool:
    """Whether a quality has values between which things vary."""
    return sort.quality and len(sort.members) > 1 and sort.members[0] not in cast.subtypes


def _is_filled(signs: Signs, cast: Cast, sort: int) -> bool:
    """Whether each member of a sort is said to have something, or is what a rule counts."""
    counted = (n for f in signs.rules for n in subformulas(f) if isinstance(n, Quant) and n.count)
    return any(each_of(cast, place) == (sort,) for place, _, _ in signs.exact_counts()) or any(
        sort in cast.sorts_named(noun) for q in counted for noun in nouns_of(q)
    )


def links_peers(signs: Signs, cast: Cast, sort: int) -> bool:
    """Whether several rules relate members of a sort to each other: "Al reports to Bo"."""

    own = cast.sorts[sort]
    has_groups = any(other is not own and not other.quality for other in cast.sorts)

    def is_peer(term: Term, f: Formula) -> bool:
        if isinstance(term, Const):
            return any(member.sort == sort for member in cast.named(term.name))
        return any(sort in cast.sorts_named(noun) for noun in description(f, term)[0][:1])

    def links(f: Formula) -> bool:
        atoms = (n for n in subformulas(f) if isinstance(n, Atom) and not is_placing(n))
        verbs = (a for a in atoms if a.predicate.name not in ("be", *FELLOWS, *own.nouns))
        verbs = (a for a in verbs if not (has_groups and {"with", "as"} & {*a.predicate.roles}))
        return any(len({t for t in atom.args if is_peer(t, f)}) > 1 for atom in verbs)

    return sum(map(links, signs.rules)) > 1 and not signs.orders_things
