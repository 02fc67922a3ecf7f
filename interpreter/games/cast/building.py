"""Builds the casts that a passage could have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from grammar.errors import LimitError
from interpreter.games.cast import (
    counting,
    naming,
    numbering,
    strays,
    subtypes,
    times,
    verbs,
    wanting,
)
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.merging import has_roles, merge
from interpreter.games.cast.sizes import TIMES
from interpreter.games.evidence import words_of
from interpreter.games.sorts import MAX_MEMBERS, Cast, Sort, key
from interpreter.games.words import DENYING

MAX_CASTS = 5


def casts(evidence: Evidence, as_read: Evidence | None = None) -> tuple[Cast, ...]:
    """Likeliest first. `as_read` is the evidence of the readings alone, which is mostly worse."""
    unite = not has_roles(evidence.listings)
    likeliest, *variants = _casts(evidence, unite)
    ranked = [likeliest, next(_casts(evidence, not unite)), *variants]
    if as_read and as_read.listings != evidence.listings:
        other = next(_casts(as_read, not has_roles(as_read.listings)))
        if _merit(other, evidence) > _merit(likeliest, evidence):
            ranked.insert(0, other)
    found: list[Cast] = []
    for cast in ranked:
        if all(cast.sorts != other.sorts for other in found):
            found.append(cast)
    return tuple(found[:MAX_CASTS])


def _merit(cast: Cast, evidence: Evidence) -> int:
    """The numbers of the set-up that its lists bear out, and the names of the rules that it has."""
    listed = [sort for sort in cast.sorts if not sort.anonymous]
    sizes = {(noun, len(sort.members)) for sort in listed for noun in sort.nouns}
    sizes |= {(word, len(members)) for word, members in cast.subtypes.items()}
    stated = {(size.nouns[0], size.number) for size in evidence.sizes}
    unused = sum(not _is_used(sort, evidence) for sort in listed if not sort.nouns)
    return len(sizes & stated) + sum(bool(cast.named(word)) for word in evidence.used) - unused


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
    parallels = list(wanting.parallel_lists(cast_of([*sorts, *kinds]), evidence))
    doubtful = [naming.sort_of(each, [*wholes, *parallels], evidence) for each in parallels]
    sorts += doubtful
    doubtful += _add_unlisted(sorts, strays.strays(cast_of([*sorts, *kinds]), evidence), evidence)
    strays.add_odd_one(sorts, evidence)
    numbering.add_labelled(sorts, evidence)
    counted = cast_of(sorts)
    spare += counting.add_counted(counted, evidence)
    if not evidence.orders:  # "four grants" may be no more than a count of those who get one
        doubtful += [s for s in counted.sorts[len(sorts) :] if TIMES.isdisjoint(s.nouns)]
    sorts = [*counted.sorts, *kinds]
    places = wanting.whereabouts(cast_of(sorts), evidence)
    (sorts if len(sorts) == 1 else spare).extend(places)
    doubtful += places
    naming.name_scales(sorts, evidence)
    if any(len(sort.members) > MAX_MEMBERS for sort in sorts):
        raise LimitError(f"A sort may have at most {MAX_MEMBERS} members.")
    yield (cast := cast_of(sorts))
    for sort in doubtful:
        rest = [other for other in sorts if other is not sort]
        if not all(other.quality for other in rest):
            yield cast_of(rest)
    for sort in naming.possible_scales(sorts, evidence):
        yield cast_of([replace(s, in_order=True) if s is sort else s for s in sorts])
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
        is_scale = sort.ordered and (evidence.orders or not evidence.used.isdisjoint(sort.nouns))
        if (
            is_sure
            or _is_used(sort, evidence)
            or (is_scale and sort.members[2:])
            or not evidence.wording
        ):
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
