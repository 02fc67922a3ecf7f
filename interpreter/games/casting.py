"""Builds a game's cast from the evidence of its sentences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grammar.errors import LimitError
from grammar.numbers import MONTHS, WEEKDAYS
from grammar.operations import constants, subformulas
from grammar.terms import Atom, Formula, Quant
from interpreter.games.evidence import Listing, counts, listings, partition, ranked_nouns, words_of
from interpreter.games.sorts import MAX_MEMBERS, Cast, Member, Sort, key


def build_cast(setup: Sequence[Formula], rules: Sequence[Formula], unite: bool = True) -> Cast:
    """The formulas are scoped but undistributed. `unite` makes one sort of coordinated lists."""
    found = [
        replace(listing, sentence=index)
        for index, f in enumerate(setup)
        for listing in [*listings(f), *filter(None, [partition(f)])]
    ]
    for f in rules:
        general = isinstance(f, Quant) and f.kind == "forall"
        found += [
            each for each in listings(f) if (each.closed or general) and _introduces(each, found)
        ]
    found += [
        each for f in rules[:3] if (each := partition(f)) and each.quality and len(each.members) > 1
    ]
    found = [each for each in found if not _names_kinds(each, found)]
    sizes = [count for f in setup for count in counts(f)]
    sorts, parts = _sorts(found, sizes, unite)
    used = {word for f in rules for word in words_of(f)}
    sorts = [
        s
        for s in sorts
        if s.nouns or any(key(m) in used for m in s.members) or not used or len(s.members) > 2
    ]
    _add_times(sorts, [*setup, *rules])
    _add_labelled(sorts, setup, rules, sizes)
    _add_counted(sorts, sizes, used, rules)
    if any(len(sort.members) > MAX_MEMBERS for sort in sorts):
        raise LimitError(f"A sort may have at most {MAX_MEMBERS} members.")
    cast = Cast(sorts, scenery={word for f in setup for word in words_of(f)})
    for part in parts:
        _add_subtype(cast, part)
    return cast


def _keys(names: Sequence[str], nouns: Sequence[str] = ()) -> set[str]:
    """Without the label, so that "bay 1" is "1"."""
    return {" ".join(w for w in key(name).split() if w not in nouns) or key(name) for name in names}


def _names_kinds(listing: Listing, found: list[Listing]) -> bool:
    """Whether a list names only the kinds that other lists spell out; those are then one sort."""

    def spelt_out(name: str) -> list[Listing]:
        words = set(key(name).split())
        return [o for o in found if o is not listing and words <= {*o.nouns, *o.words}]

    kinds = [spelt_out(name) for name in listing.members]
    if len(kinds) < 2 or not all(kinds):
        return False
    for kind in kinds:
        kind[-1].siblings, kind[-1].sentence = -1, kinds[0][-1].sentence
    return True


def _add_times(sorts: list[Sort], formulas: list[Formula]) -> None:
    """Days or months that are named one by one, and in no list."""
    names = {constant.name for f in formulas for constant in constants(f)}
    for noun, series in (("day", WEEKDAYS), ("month", MONTHS)):
        places = [place for place, name in enumerate(series) if name in names]
        if len(places) > 1 and not any(name in series for s in sorts for name in s.members):
            sorts.append(Sort(list(series[places[0] : places[-1] + 1]), [noun]))
        for sort in sorts:
            if set(sort.members) <= set(series) and noun not in sort.nouns:
                sort.nouns.append(noun)


def _introduces(listing: Listing, known: list[Listing]) -> bool:
    """Whether a rule brings in a cast of its own."""
    names = {name for other in known for name in _keys(other.members, other.nouns)}
    return names.isdisjoint(_keys(listing.members, listing.nouns)) and not any(
        word.isdecimal() or word in names for name in listing.members for word in key(name).split()
    )


def _sorts(
    found: list[Listing], sizes: list[tuple[list[str], int, bool]], unite: bool
) -> tuple[list[Sort], list[Listing]]:
    """The sorts, and the listings that are only parts of one."""
    tops: list[Listing] = []
    parts: list[Listing] = []
    for listing in sorted(found, key=lambda each: (-len(each.members), not each.closed)):
        host = next((top for top in tops if _within(listing, top)), None)
        if host is None:
            tops.append(replace(listing, nouns=list(listing.nouns), words=list(listing.words)))
        elif len(listing.members) < len(host.members):
            parts.append(listing)
        else:
            host.nouns += listing.nouns
            host.words += listing.words
    tops.sort(key=lambda top: top.sentence)
    sorts: list[Sort] = []
    while tops:
        first = tops[0]
        kin = [top for top in tops if top is first or _akin(first, top, unite)]
        if len(kin) == 1 and unite:
            kin = _summing(first, tops, sizes)
        tops = [top for top in tops if not any(top is other for other in kin)]
        members = list({key(name): name for top in kin for name in top.members}.values())
        nouns = [noun for noun in first.nouns if all(noun in top.nouns for top in kin)]
        words = {word for word in first.words if all(word in top.words for top in kin)}
        sorts.append(Sort(members, list(dict.fromkeys(nouns)), words, quality=first.quality))
        parts += kin if len(kin) > 1 else []
    return sorts, parts


def _within(listing: Listing, host: Listing) -> bool:
    nouns = [*listing.nouns, *host.nouns]
    names = _keys(listing.members, nouns)
    if all(name.isdecimal() for name in names) and listing.nouns and host.nouns:
        return not set(listing.nouns).isdisjoint(host.nouns) and names <= _keys(host.members, nouns)
    whole = _keys(host.members, nouns)
    return (
        names <= whole
        or names <= {name.rpartition(" ")[2] for name in whole}
        or whole >= {n.rpartition(" ")[2] for n in names}
    )


def _akin(first: Listing, other: Listing, unite: bool) -> bool:
    if first.quality or other.quality or Sort(first.members).ordered or Sort(other.members).ordered:
        return False
    if not _keys(first.members).isdisjoint(_keys(other.members)):
        return True
    if first.nouns and first.nouns == other.nouns:
        return True
    together = first.sentence == other.sentence and first.siblings == other.siblings
    return (
        unite
        and together
        and bool(
            first.siblings or not (first.closed or other.closed) and first.nouns and other.nouns
        )
    )


def _summing(
    first: Listing, tops: list[Listing], sizes: list[tuple[list[str], int, bool]]
) -> list[Listing]:
    """The lists from `first` on that add up to a number that the text gives."""
    named = [top for top in tops if not top.quality and not Sort(top.members).ordered]
    if not named or named[0] is not first:
        return [first]
    nouns = {noun for top in named if top.closed for noun in top.nouns}
    totals = {size for some, size, whole in sizes if whole and nouns.isdisjoint(some)}
    for end in range(2, len(named) + 1):
        alike = len({top.sentence for top in named[:end]}) == 1
        if alike and sum(len(top.members) for top in named[:end]) in totals:
            return named[:end]
    return [first]


def _add_subtype(cast: Cast, part: Listing) -> None:
    members = frozenset(m for name in part.members for m in cast.find(name)[:1])
    if not members:
        return
    sort = cast.sorts[min(members).sort]
    own = [w for w in (*part.words, *part.nouns) if w not in sort.nouns and w not in sort.words]
    for word in own:
        cast.subtypes[word] = cast.subtypes.get(word, frozenset[Member]()) | members


def _numbered(size: int, nouns: list[str]) -> Sort:
    if size > MAX_MEMBERS:
        raise LimitError(f"A sort may have at most {MAX_MEMBERS} members.")
    return Sort([str(n + 1) for n in range(size)], nouns, anonymous=True)


def _add_labelled(
    sorts: list[Sort],
    setup: Sequence[Formula],
    rules: Sequence[Formula],
    sizes: list[tuple[list[str], int, bool]],
) -> None:
    """Sorts that the rules use by number, "day 3", though no list gives them."""
    highest: dict[str, int] = {}
    ranked = [pair for f in setup for pair in ranked_nouns(f)]
    for noun, number in ranked:
        if {(noun, n + 1) for n in range(number)} <= set(ranked) and number > 1:
            sizes.append(([noun], number, True))
            highest[noun] = max(highest.get(noun, 0), number)
    for constant in (c for f in [*setup, *rules] for c in constants(f)):
        noun, _, label = key(constant.name).rpartition(" ")
        if noun and label.isdecimal() and " " not in noun:
            highest[noun] = max(highest.get(noun, 0), int(label))
    for noun, number in highest.items():
        if any(noun in sort.nouns for sort in sorts):
            continue
        numbered = (s for s in sorts if s.numbers and number in s.numbers)
        counted = [size for nouns, size, _ in sizes if noun in nouns and size >= number]
        fitting = (
            s
            for s in numbered
            if not s.nouns
            or any(noun in key(m).split() for m in s.members)
            or (not counted and len(sorts) > 1)
        )
        if sort := next(fitting, None):
            sort.nouns.append(noun)
        elif counted or number <= max((len(s.members) for s in sorts), default=0):
            sorts.append(_numbered(max(counted or [len(s.members) for s in sorts]), [noun]))


def _add_counted(
    sorts: list[Sort],
    sizes: list[tuple[list[str], int, bool]],
    used: set[str],
    rules: Sequence[Formula],
) -> None:
    """Give counted nouns their sorts, where they name one or need one."""
    atoms = [node for f in rules for node in subformulas(f) if isinstance(node, Atom)]
    orders = any(
        a.predicate.kind in ("order", "rank") or a.predicate.name == "adjacent" for a in atoms
    )
    for nouns, size, whole in sorted(sizes, key=lambda s: (not s[2], used.isdisjoint(s[0]), -s[1])):
        if not whole or any(noun in sort.nouns for noun in nouns for sort in sorts):
            continue
        if described := [sort for sort in sorts if nouns[0] in sort.words]:
            described[0].nouns += nouns  # "toy dinosaurs" are toys
            continue
        if any(
            other == nouns and more > size and all_of_them for other, more, all_of_them in sizes
        ):
            continue
        equal = [sort for sort in sorts if len(sort.members) == size and not sort.quality]
        fitting = [s for s in equal if not s.nouns] or [s for s in equal if s.ordered]
        if fitting:
            fitting[0].nouns += nouns
        elif size <= MAX_MEMBERS and (
            (orders and not any(sort.ordered for sort in sorts))
            or (not equal and not used.isdisjoint(nouns))
            or not sorts
        ):
            sorts.append(_numbered(size, list(nouns)))
