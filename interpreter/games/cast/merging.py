"""Makes sorts of a passage's lists: one list may repeat another, be part of it, or continue it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from interpreter.games.cast.listings import Listing, bare_keys, head_noun, label_of
from interpreter.games.cast.sizes import TIMES, Size
from interpreter.games.series import minutes
from interpreter.games.sorts import Sort, key


def merge(
    listings: Sequence[Listing], sizes: Sequence[Size], unite: bool
) -> tuple[list[Listing], list[Listing]]:
    """A listing for each sort, and those that are parts of one. `unite` joins coordinated lists."""
    found = [replace(each, nouns=list(each.nouns), words=list(each.words)) for each in listings]
    found = [each for each in found if unite or not each.assembled]
    found = [each for each in found if each.members and not _names_kinds(each, found)]
    crossing = [each for each in found if _cuts_across(each, found)]
    tops, parts = _outermost([each for each in found if each not in crossing])
    parts += crossing
    tops = [top for top in tops if not any(_strays_from(top, other, sizes) for other in tops)]
    spelt_out = [(top.nouns[:1], len(top.members)) for top in tops if top.closed]
    totals = [
        size for size in sizes if size.whole and (size.nouns[:1], size.number) not in spelt_out
    ]
    sorts: list[Listing] = []
    while tops:
        kin = [tops[0]]
        for top in tops[1:]:
            kin += [top] if any(_akin(other, top, unite) for other in kin) else []
        summed, nouns = _summing(tops, totals) if unite else (kin, [])
        is_more = len(summed) > len(kin) and all(top in summed for top in kin)
        is_short = all(size.number != len(_union(kin).members) for size in totals)
        kin, nouns = (summed, nouns) if is_more and (is_short or not kin[1:]) else (kin, [])
        tops = [top for top in tops if not any(top is other for other in kin)]
        whole = _union(kin)
        sorts.append(replace(whole, nouns=whole.nouns or list(nouns)))
        parts += kin if len(kin) > 1 else []
    return sorts, parts


def has_roles(listings: Sequence[Listing]) -> bool:
    """Whether things get one member of each of several lists, which are then likelier to be sorts."""
    pools = (each for each in listings if each.choice and each.members[1:] and not each.inferred)
    choices = Counter(each.sentence for each in pools)
    return max(choices.values(), default=0) > 1 or any(
        each.roles and all(_kinds(each, listings)) for each in listings
    )


def _kinds(listing: Listing, found: Sequence[Listing]) -> list[list[Listing]]:
    """For each of its members, the lists that spell it out."""
    others = [other for other in found if other is not listing and not other.inferred]
    return [[other for other in others if _spells_out(other, name)] for name in listing.members]


def _names_kinds(listing: Listing, found: list[Listing]) -> bool:
    """Whether a list names only the kinds that other lists spell out; those are then one sort."""
    kinds = _kinds(listing, found)
    if Sort(listing.members).numbers:
        return False
    if not all(kinds):  # a noun that has a list is no quality
        spelt_out = {word for each in found if each.closed for word in (*each.nouns, *each.words)}
        return listing.quality and not listing.keys.isdisjoint(spelt_out)
    if len(kinds) > 1 and not any(kind[-1].siblings for kind in kinds):
        for kind in kinds:
            kind[-1].siblings, kind[-1].sentence = -1, kinds[0][-1].sentence
    return len(kinds) > 1 or listing.inferred


def _spells_out(listing: Listing, kind: str) -> bool:
    words = {word for phrase in (*listing.nouns, *listing.words) for word in phrase.split()}
    return all(word in words or word.removesuffix("d") in words for word in key(kind).split())


def _cuts_across(listing: Listing, found: list[Listing]) -> bool:
    """Whether a list says something of members that several earlier ones gave: "F and T are trainees"."""
    earlier = [each.keys for each in found if each.sentence < listing.sentence]
    met = [keys for keys in earlier if not keys.isdisjoint(listing.keys)]
    known = set[str]().union(*met)
    return listing.keys < known and not any(listing.keys <= keys for keys in met)


def _outermost(found: list[Listing]) -> tuple[list[Listing], list[Listing]]:
    """The lists that lie within no other, in the order of the text, and the rest."""
    tops: list[Listing] = []
    parts: list[Listing] = []
    for listing in sorted(found, key=lambda x: (-len(x.members), not x.closed, x.inferred)):
        host = next((top for top in tops if _within(listing, top)), None)
        if host is None:
            tops.append(listing)
        elif len(listing.members) < len(host.members):
            parts.append(listing)
        else:
            host.nouns += [] if listing.inferred and host.nouns else listing.nouns
            host.words += listing.words
            host.quality |= listing.quality and host.inferred and bool(host.siblings)
            host.in_order |= listing.in_order and listing.members == host.members
    return sorted(tops, key=lambda top: [each is top for each in found].index(True)), parts


def _within(listing: Listing, host: Listing) -> bool:
    names, whole = listing.keys_beside(host), host.keys_beside(listing)
    if all(name.isdecimal() for name in names) and listing.nouns and host.nouns:
        return not set(listing.nouns).isdisjoint(host.nouns) and names <= whole
    return names <= whole or any(
        names <= {name.split()[end] for name in whole} or whole >= {n.split()[end] for n in names}
        for end in ((-1, 0) if listing.inferred else (-1,))
    )


def _strays_from(listing: Listing, other: Listing, sizes: Sequence[Size]) -> bool:
    """Whether a chance grouping takes a name from a list that is complete without the others."""
    counts = {size.number for size in sizes if set(size.nouns) & set(other.nouns)}
    is_full = max(counts, default=0) == len(other.members) and not listing.closed
    return (
        (listing.inferred or is_full)
        and other.closed
        and _is_of_things(other)
        and listing.meets(other)
    )


def _style(listing: Listing) -> bool:
    """Whether the names are capitalised: lists that differ in this are seldom of one sort."""
    return sum(name[0].isupper() for name in listing.members) * 2 > len(listing.members)


def _is_of_things(listing: Listing) -> bool:
    return not (listing.quality or Sort(listing.members).ordered)


def _akin(first: Listing, other: Listing, unite: bool) -> bool:
    if (label := label_of(first.members)) and label == label_of(other.members):
        return True  # "seats 1 and 2" and "seats 3 and 4"
    if not (_is_of_things(first) and _is_of_things(other)):
        return _continues(first, other)
    if not bare_keys(first.members).isdisjoint(bare_keys(other.members)):
        return True
    if _style(first) != _style(other):
        return False
    if first.nouns and first.nouns[-1:] == other.nouns[-1:] and first.nouns[0] == other.nouns[0]:
        return not ((first.inferred and other.closed) or (first.closed and other.inferred))
    if not unite or first.sentence != other.sentence or first.siblings != other.siblings:
        return False
    described = bool(first.nouns and other.nouns) and not any(
        x.closed or x.inferred for x in (first, other)
    )
    lettered = all(len(name) == 1 for name in (*first.members, *other.members))
    return bool(first.siblings) or described or (lettered and not other.nouns)


def _continues(first: Listing, other: Listing) -> bool:
    """Whether two lists of numbers or hours lie on one scale: "1, 3, and 5" and "2, 4, and 6"."""
    if all(minutes(name) is not None for name in (*first.members, *other.members)):
        return True
    ours, theirs = Sort(first.members).numbers, Sort(other.members).numbers
    if not (ours and theirs) or min(ours) == min(theirs):
        return False
    if Sort(first.members).is_money != Sort(other.members).is_money:
        return False
    together = first.siblings == other.siblings != 0 or first.sentence == other.sentence
    nouns = [each.nouns or head_noun(each.members) for each in (first, other)]
    alike = not all(nouns) or nouns[0][0] == nouns[1][0]
    alike &= together or head_noun(first.members) == head_noun(other.members)
    steps = {high - low for low, high in pairwise(sorted({*ours, *theirs}))}
    return len(steps) == 1 and (alike or (together and first.siblings != 0))


def _summing(tops: list[Listing], sizes: Sequence[Size]) -> tuple[list[Listing], list[str]]:
    """The lists from the first on that add up to a number that the text gives, and its nouns."""
    things = [top for top in tops if _is_of_things(top) and len(top.members) > 1]
    if not things or things[0] is not tops[0]:
        return tops[:1], []
    alike = [top for top in things if _style(top) == _style(tops[0])]
    in_turn = [top for top in things if top.nouns and not top.closed]
    # Six things may fill six months, but they are no months.
    ranked = sorted(sizes, key=lambda size: size.in_order or not all(size.nouns))
    totals = {s.number: [n for n in s.nouns if n and n not in TIMES] for s in reversed(ranked)}
    for named in (alike, in_turn if in_turn[:1] == tops[:1] and in_turn[2:] else []):
        for end in range(len(named), 1, -1):
            sentences = {top.sentence for top in named[:end]}
            follows_total = len(sentences) == 1 or min(sentences) > 0
            splits = {top.siblings for top in named[:end]} & {top.siblings for top in named[end:]}
            if splits - {0}:
                continue
            if follows_total and (total := sum(len(t.members) for t in named[:end])) in totals:
                return named[:end], totals[total]
    return tops[:1], []


def _union(kin: list[Listing]) -> Listing:
    first = kin[0]
    members = list({key(name): name for top in kin for name in top.members}.values())
    named = [top.nouns for top in kin if top.nouns or not first.closed]
    nouns = [n for n in dict.fromkeys(first.nouns) if all(n in some for some in named)]
    if len(kin) > 1 and (numbers := Sort(members).numbers):
        places = [minutes(name) or number for name, number in zip(members, numbers, strict=True)]
        members = [name for _, name in sorted(dict(zip(places, members, strict=True)).items())]
        nouns = next((some for top in kin if (some := top.nouns or label_of(top.members))), [])
    return replace(
        first,
        members=members,
        nouns=list(dict.fromkeys((*label_of(members), *nouns))),
        words=[word for word in first.words if all(word in top.words for top in kin)],
        inferred=all(top.inferred for top in kin),
        dubious=all(top.dubious for top in kin),
    )
