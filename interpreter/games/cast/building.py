"""Builds the casts that a passage could have."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from grammar.errors import LimitError
from interpreter.games.cast import counting, naming, numbering, strays, subtypes, times, verbs
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.merging import has_roles, merge
from interpreter.games.cast.sizes import TIMES
from interpreter.games.evidence import words_of
from interpreter.games.sorts import MAX_MEMBERS, Cast, Sort, key
from interpreter.games.words import DENYING

MAX_CASTS = 3


def casts(evidence: Evidence) -> tuple[Cast, ...]:
    """Likeliest first."""
    unite = not has_roles(evidence.listings)
    likeliest, *variants = _casts(evidence, unite)
    found: list[Cast] = []
    for cast in (likeliest, next(_casts(evidence, not unite)), *variants):
        if all(cast.sorts != other.sorts for other in found):
            found.append(cast)
    return tuple(found[:MAX_CASTS])


def _casts(evidence: Evidence, unite: bool) -> Iterator[Cast]:
    """A cast, and then the same with each doubtful sort left out or put in."""
    wholes, parts = merge(evidence.listings, evidence.sizes, unite)
    parts += subtypes.further_parts(evidence, wholes, parts)
    scenery = {word for f in evidence.setup for word in words_of(f)}
    cast_of = partial(subtypes.with_subtypes, parts=parts, scenery=scenery)
    sorts, spare = _listed(wholes, evidence)
    numbering.add_amounts(sorts, evidence)
    times.add_times(sorts, evidence)
    kinds = subtypes.named_kinds(cast_of(sorts), parts, evidence)
    sorts = [s for s in sorts if all(set(map(key, s.members)) != set(k.members) for k in kinds)]
    doubtful = _add_unlisted(sorts, strays.strays(cast_of(sorts), evidence), evidence)
    strays.add_odd_one(sorts, evidence)
    numbering.add_labelled(sorts, evidence)
    counted = cast_of(sorts)
    spare += counting.add_counted(counted, evidence)
    if not evidence.orders:  # "four grants" may be no more than a count of those who get one
        doubtful += [s for s in counted.sorts[len(sorts) :] if TIMES.isdisjoint(s.nouns)]
    sorts = [*counted.sorts, *kinds]
    naming.name_scales(sorts, evidence)
    if any(len(sort.members) > MAX_MEMBERS for sort in sorts):
        raise LimitError(f"A sort may have at most {MAX_MEMBERS} members.")
    yield (cast := cast_of(sorts))
    for sort in doubtful:
        rest = [other for other in sorts if other is not sort]
        if not all(other.quality for other in rest):
            yield cast_of(rest)
    for sort in (*spare, *verbs.rival_deeds(cast, evidence)):
        yield cast_of([*sorts, sort])


def _listed(wholes: list[Listing], evidence: Evidence) -> tuple[list[Sort], list[Sort]]:
    """The lists that are sorts, and those that may be."""
    sorts: list[Sort] = []
    spare: list[Sort] = []
    for whole in wholes:
        if len(whole.members) < 2 or (whole.inferred and _is_chance(whole, evidence)):
            continue
        sort = naming.sort_of(whole, wholes, evidence)
        is_sure = not whole.inferred and (whole.nouns or len(whole.members) > 2)
        if is_sure or _is_used(sort, evidence) or not evidence.wording:
            sorts.append(sort)
        elif len(whole.members) > 2 or not whole.inferred or whole.roles:
            spare.append(sort)
    return sorts, spare


def _is_chance(whole: Listing, evidence: Evidence) -> bool:
    """Whether words that were set side by side are too unlike to be the members of a sort."""
    counted = {noun for size in evidence.sizes if size.number > 2 for noun in size.nouns}
    if len(whole.members) == 2 and not (whole.is_even and DENYING.isdisjoint(whole.members)):
        return True  # "off" is only "not on"
    return not whole.quality and not (counted | TIMES).isdisjoint(whole.members)


def _is_used(sort: Sort, evidence: Evidence) -> bool:
    """Whether the rules have a word that tells one member from the others."""
    names = [set(key(name).split()) for name in sort.members]
    shared = set.intersection(*names)
    return any(name > shared and name - shared <= evidence.used for name in names)


def _add_unlisted(sorts: list[Sort], names: list[str], evidence: Evidence) -> list[Sort]:
    """Finds a place for the members that only the rules name. Returns the new sort, if in doubt."""
    if not any(len(s.members) > 2 and not (s.ordered or s.quality) for s in sorts):
        things = strays.compared(evidence)
        words = {word for name in things for word in name.split()}
        others = [sort for sort in sorts if not (sort.quality and words >= set(sort.members))]
        known = Cast([sort for sort in others if sort.ordered or sort.quality or sort.nouns])
        things = [n for n in things if not (known.find(n) or known.sorts_named(n.split()[-1]))]
        if len(things) > 2:
            sorts[:] = [Sort(things), *known.sorts]
            return []
    if strays.complete(sorts, names, evidence) or len(names) < 2:
        return []
    sorts.append(Sort(names))
    return sorts[-1:]
