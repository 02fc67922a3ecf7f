"""Other ways to cut the same members into sorts, which only the questions can decide between."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from string import ascii_uppercase

from grammar.operations import constants, subformulas
from grammar.people import names_people
from grammar.terms import Atom, Formula
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.naming import compared_nouns
from interpreter.games.cast.sizes import TIMES
from interpreter.games.cast.verbs import sorts_of
from interpreter.games.sorts import Cast, Sort, key

United = tuple[list[Sort], list[Listing]]  # the sorts, and the subtypes of the first
_IN_ORDER = ("in order", "in that order", "in this order", "in the following order", "in the order")


def as_scales(sorts: list[Sort], evidence: Evidence) -> Iterator[list[Sort]]:
    """Where things are ordered along nothing, a list may be in order: the more so if not alphabetical."""
    if not evidence.orders or any(sort.ordered for sort in sorts) or len(sorts) < 2:
        return
    compared = set(compared_nouns(evidence.rules))
    ordered = set(map(key, _ordered_names(evidence)))
    for sort in sorts:
        is_small = any(
            len(other.members) >= len(sort.members) for other in sorts if other is not sort
        )
        is_aside = bool(ordered) and ordered.isdisjoint(map(key, sort.members))
        is_told = any(phrase in evidence.description.lower() for phrase in _IN_ORDER)
        signs = (_looks_ranked(sort), is_small, not compared.isdisjoint(sort.nouns))
        if (
            (sum(signs) > 1 or (is_aside and is_told))
            and len(sort.members) > 2
            and not _is_of_people(sort)
        ):
            yield [replace(each, in_order=True) if each is sort else each for each in sorts]


def _ordered_names(evidence: Evidence) -> Iterator[str]:
    for f in evidence.rules:
        if any(isinstance(n, Atom) and n.predicate.kind == "order" for n in subformulas(f)):
            yield from (constant.name for constant in constants(f))


def _looks_ranked(sort: Sort) -> bool:
    """Lists are alphabetical unless their order means something, or they are A, B and C."""
    letters = [name.split()[-1] for name in sort.members]
    is_jumbled = sort.members != sorted(sort.members, key=str.lower)
    return is_jumbled or letters == list(ascii_uppercase[: len(letters)])


def _is_of_people(sort: Sort) -> bool:
    nouns = (*sort.nouns, *(noun.removeprefix("co").strip() for noun in sort.nouns))
    return any(map(names_people, nouns))


def as_synonyms(sorts: list[Sort]) -> Iterator[list[Sort]]:
    """ "Three crews" that were only counted may be those of the three ships."""
    largest = max((len(sort.members) for sort in sorts), default=0)
    groups = (sort for sort in sorts if sort.anonymous and len(sort.members) < largest)
    for counted in (sort for sort in groups if TIMES.isdisjoint(sort.nouns)):
        equal = [s for s in sorts if len(s.members) == len(counted.members) and not s.anonymous]
        for sort in [each for each in equal if not each.quality][:1]:
            both = replace(sort, nouns=[*sort.nouns, *counted.nouns])
            yield [both if each is sort else each for each in sorts if each is not counted]


def as_one(cast: Cast, evidence: Evidence) -> Iterator[United]:
    """Two lists of names that no sentence relates may be the subtypes of one sort."""
    related = _related(cast, (*evidence.setup, *evidence.rules))
    for pair in combinations(range(len(cast.sorts)), 2):
        first, second = (cast.sorts[index] for index in pair)
        is_related = any(sorts.issuperset(pair) for sorts in related)
        if _are_alike(first, second, evidence) and not is_related:
            yield _united(cast, pair, evidence)


def pooled(cast: Cast, evidence: Evidence) -> Iterator[United]:
    """Lists of whose members the rules say the same things, and nothing that relates them."""
    return (_united(cast, pool, evidence) for pool in evidence.frames.pools(cast))


def _united(cast: Cast, indices: Collection[int], evidence: Evidence) -> United:
    """A list that was only put together to suit a number gives its noun to the whole."""
    sorts = [cast.sorts[index] for index in sorted(indices)]
    others = [sort for index, sort in enumerate(cast.sorts) if index not in indices]
    summed = [each.members for each in evidence.listings if each.assembled]
    nouns = [noun for sort in sorts if sort.members in summed for noun in sort.nouns]
    whole = Sort([name for sort in sorts for name in sort.members], nouns)
    return [whole, *others], [Listing(sort.members, sort.nouns) for sort in sorts]


def all_as_one(cast: Cast, evidence: Evidence) -> United | None:
    """Lists that are all there is, and of whose members the rules say only that they are
    chosen, or in what order they come.
    """
    related = _related(cast, (*evidence.setup, *evidence.rules))
    named = {sort for sorts in _related(cast, evidence.rules) for sort in sorts}
    is_alike = all(_are_alike(a, b, evidence) for a, b in pairwise(cast.sorts))
    may_pair = evidence.joins or (evidence.orders and len({len(s.members) for s in cast.sorts}) < 2)
    is_apart = all(len(sorts) < 2 for sorts in related) and not may_pair
    if not (is_alike and is_apart and len(named) == len(cast.sorts) > 1):
        return None
    return _united(cast, range(len(cast.sorts)), evidence)


def _related(cast: Cast, formulas: Iterable[Formula]) -> list[set[int]]:
    """The sorts that each verb relates."""
    return [
        {sort for term in atom.args for sort in sorts_of(cast, term, f)}
        for f in formulas
        for atom in subformulas(f)
        if isinstance(atom, Atom) and atom.predicate.kind == "verb"
    ]


def filling_scale(casts: Sequence[Cast]) -> Cast | None:
    """Two experts and three witnesses are one sort if they have five days between them."""

    def sizes(cast: Cast, ordered: bool) -> list[int]:
        return [len(s.members) for s in cast.sorts if s.ordered == ordered and not s.quality]

    things, places = sizes(casts[0], False), sizes(casts[0], True)
    if len(things) != 2 or places != [sum(things)]:
        return None
    return next((cast for cast in casts if sizes(cast, False) == sizes(cast, True) == places), None)


def _are_alike(first: Sort, second: Sort, evidence: Evidence) -> bool:
    """Whether both are letters, both are people, or one sentence lists both."""
    names = (*first.members, *second.members)
    if first.ordered or second.ordered or not all(name.split()[-1][0].isupper() for name in names):
        return False
    places = [
        {each.sentence for each in evidence.listings if each.members == sort.members}
        for sort in (first, second)
    ]
    people = _is_of_people(first) and _is_of_people(second)
    return people or all(len(name) == 1 for name in names) or not places[0].isdisjoint(places[1])
