"""Builds the casts that a passage could have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grammar.errors import LimitError
from interpreter.games.cast import numbering, strays, verbs
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.merging import merge
from interpreter.games.cast.sizes import TIMES
from interpreter.games.evidence import words_of
from interpreter.games.sorts import MAX_MEMBERS, Cast, Member, Sort, key

MAX_CASTS = 3


def casts(evidence: Evidence) -> tuple[Cast, ...]:
    """Likeliest first."""
    united, *variants = _casts(evidence, unite=True)
    apart = next(_casts(evidence, unite=False))
    found: list[Cast] = []
    for cast in (united, apart, *variants):
        if all(cast.sorts != other.sorts for other in found):
            found.append(cast)
    return tuple(found[:MAX_CASTS])


def _casts(evidence: Evidence, unite: bool) -> Iterator[Cast]:
    """A cast, and then the same with each doubtful sort left out or put in."""
    wholes, parts = merge(evidence.listings, evidence.sizes, unite)
    parts += [*_facts(evidence, wholes), *_remainders(wholes, parts)]
    sorts: list[Sort] = []
    spare: list[Sort] = []
    for whole in wholes:
        sort = Sort(
            whole.members,
            _own_nouns(whole, wholes, evidence),
            set(whole.words),
            quality=whole.quality,
        )
        is_sure = not whole.inferred and (whole.nouns or len(whole.members) > 2)
        if len(whole.members) < 2 or (whole.inferred and _is_chance(whole, evidence)):
            continue
        if is_sure or _is_used(sort, evidence) or not evidence.wording:
            sorts.append(sort)
        elif len(whole.members) > 2 or not whole.inferred:
            spare.append(sort)
    scenery = {word for f in evidence.setup for word in words_of(f)}

    def cast_of(chosen: Sequence[Sort]) -> Cast:
        cast = Cast(list(chosen), scenery=scenery)
        for part in parts:
            _add_subtype(cast, part)
        for word, members in list(cast.subtypes.items()):
            if members == set(cast.members(index := min(members).sort)):  # no subtype after all
                del cast.subtypes[word]
                cast.sorts[index].nouns += [word] * any(word in part.nouns for part in parts)
                cast.sorts[index].words.add(word)
        return cast

    numbering.add_amounts(sorts, evidence)
    numbering.add_times(sorts, evidence)
    doubtful = _add_unlisted(sorts, strays.strays(cast_of(sorts), evidence), evidence)
    strays.add_odd_one(sorts, evidence)
    numbering.add_labelled(sorts, evidence)
    counted = cast_of(sorts)
    spare += numbering.add_counted(counted, evidence)
    deeds = verbs.side_deeds(cast_of(counted.sorts), evidence)
    for sort in counted.sorts:
        if not sort.nouns and sort.numbers and sort.members[0].lower() == "first":
            sort.nouns.append("place")
    sorts, doubtful = [*counted.sorts, *deeds], [*doubtful, *deeds]
    spare += verbs.rival_deeds(cast_of(sorts), evidence)
    if any(len(sort.members) > MAX_MEMBERS for sort in sorts):
        raise LimitError(f"A sort may have at most {MAX_MEMBERS} members.")
    yield cast_of(sorts)
    for sort in doubtful if len(sorts) > 1 else []:
        yield cast_of([other for other in sorts if other is not sort])
    for sort in spare:
        yield cast_of([*sorts, sort])


def _own_nouns(whole: Listing, wholes: list[Listing], evidence: Evidence) -> list[str]:
    """ "A red van or a blue van" gives colours, and not the vans, if the text says what those are."""
    others = [other.nouns for other in wholes if other is not whole]
    others += [list(TIMES)] * whole.quality
    others += [size.nouns for size in evidence.sizes if size.number != len(whole.members)]
    return [n for n in whole.nouns if not (whole.inferred and any(n in nouns for nouns in others))]


def _is_chance(whole: Listing, evidence: Evidence) -> bool:
    """Whether words that were set side by side are too unlike to be the members of a sort."""
    counted = {noun for size in evidence.sizes for noun in size.nouns}
    if len(whole.members) == 2 and not whole.is_even:
        return True
    return not whole.quality and not counted.isdisjoint(whole.members)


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


def _facts(evidence: Evidence, wholes: list[Listing]) -> list[Listing]:
    """ "F and G are red; H, J, and K are blue", where that tells of every member of a sort."""
    values = {name for whole in wholes for name in whole.keys}
    facts = [
        fact
        for fact in evidence.facts
        if (fact.nouns or fact.words) and values.isdisjoint((*fact.nouns, *fact.words))
    ]
    told = {name for fact in facts for name in fact.keys}
    covered = [whole.keys for whole in wholes if whole.keys <= told]
    return [fact for fact in facts if any(fact.keys < keys for keys in covered)]


def _remainders(wholes: list[Listing], parts: list[Listing]) -> Iterator[Listing]:
    """ "Al and Bo are cooks; the other three are waiters"."""
    for said in (each for each in wholes if each.quality and len(each.members) == 1):
        named = {name for part in parts if part.sentence == said.sentence for name in part.members}
        for whole in (each for each in wholes if named and named < set(each.members)):
            rest = [name for name in whole.members if name not in named]
            yield Listing(rest, key(said.members[0]).split()[-1:])


def _add_subtype(cast: Cast, part: Listing) -> None:
    members = frozenset(m for name in part.members for m in cast.find(name)[:1])
    if not members:
        return
    sort = cast.sorts[min(members).sort]
    for word in (*part.words, *part.nouns):
        if word not in sort.nouns and word not in sort.words:
            cast.subtypes[word] = cast.subtypes.get(word, frozenset[Member]()) | members
