"""What one sentence of a set-up gives, even if it was misread or read only in part.

Its readings are checked against the lists and numbers that can be picked out of it by themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from string import ascii_uppercase

from grammar.errors import LimitError
from grammar.operations import subformulas
from grammar.terms import Atom, Formula
from grammar.tokens import tokenize
from interpreter.games.cast.listings import Listing, listings
from interpreter.games.cast.picking import pick
from interpreter.games.cast.sizes import Amounts, Size, amounts, sizes
from interpreter.games.cast.tallies import DISTRIBUTING
from interpreter.games.cast.usage import as_spelt, words_in
from interpreter.games.cast.values import Described, partition, values
from interpreter.games.directions import glosses
from interpreter.games.sorts import is_plural, key
from interpreter.games.words import PLACE_NOUNS
from scope.reader import Analysis, Candidate, Reader

_LIKELY = 0.005  # readings below this are not asked for their lists


@dataclass(frozen=True)
class Findings:
    """What one sentence gives. Its formulas are scoped but undistributed."""

    text: str
    formulas: list[Formula] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    as_read: list[Listing] = field(default_factory=list)  # unchecked against what was picked out
    parallels: list[Listing] = field(default_factory=list)
    sizes: list[Size] = field(default_factory=list)
    described: list[Described] = field(default_factory=list)
    mentioned: list[str] = field(default_factory=list)
    statements: list[Formula] = field(default_factory=list)  # the formulas, distributed
    guesses: list[Listing] = field(default_factory=list)  # all the loose lists that were picked out
    amounts: list[Amounts] = field(default_factory=list)
    written: list[Listing] = field(default_factory=list)  # the lists as they stand in the text
    classed: list[Listing] = field(default_factory=list)


def best_formulas(analysis: Analysis) -> list[Formula]:
    """The best reading, or else the pieces, with groups undistributed."""
    return [c.scoping.formula for c in analysis.candidates[:1] or analysis.pieces]


def findings(reader: Reader, analysis: Analysis) -> Findings:
    try:
        picked = pick(reader, analysis)
    except LimitError:
        return Findings(analysis.text)
    readings = _agreeing(analysis, picked.sure)
    formulas = [reading.scoping.formula for reading in readings]
    found = [listing for f in formulas for listing in listings(f)]
    read_sizes = [size for f in formulas for size in sizes(f)]
    for listing in picked.sure:
        found = _corrected(found, listing, [*picked.sizes, *read_sizes])
    for roll in (*picked.rolls, *picked.guesses):
        if not any(_overruns(roll, sure, picked.sure) for sure in picked.sure):
            found = _supplemented(found, roll, picked.sizes)
    for listing in found:  # a reading may have hung a relative clause on the wrong list
        listing.words = [
            w for w in listing.words if not _is_said_of_others(w, listing, picked.classed)
        ]
    if len(found) == 1 and _tells_order(found[0], formulas, analysis.text):
        found[0].in_order = True
    stated = [value for f in formulas for value in values(f)]
    stated += [kinds for kinds in picked.kinds if kinds not in stated]
    as_read = [listing for f in formulas for listing in listings(f)]
    for listing in (*found, *as_read, *picked.parallels):  # a name may have been read as a noun
        listing.members = [as_spelt(name, analysis.text) for name in listing.members]
    for listing in (*found, *as_read, *stated, *picked.parallels, *picked.guesses):
        listing.near = _nouns_before(listing, analysis.text, picked.described)
    return Findings(
        analysis.text,
        formulas,
        [*found, *stated],
        [*as_read, *stated],
        picked.parallels,
        _sizes(analysis, formulas, picked.sizes),
        picked.described,
        picked.mentioned,
        [reading.raw for reading in readings],
        picked.guesses,
        [*(each for f in formulas for each in amounts(f)), *picked.amounts],
        picked.written,
        picked.classed,
    )


def _is_said_of_others(word: str, listing: Listing, classed: list[Listing]) -> bool:
    holders = [each for each in classed if word in each.words]
    return bool(holders) and not any(map(listing.meets, holders))


def _tells_order(listing: Listing, formulas: list[Formula], text: str) -> bool:
    """ "In order, they are …", or "lettered, from west to east, A, B, and C"."""
    atoms = (node.predicate for f in formulas for node in subformulas(f) if isinstance(node, Atom))
    if any(p.name == "be" and "in_order" in p.modifiers for p in atoms):
        return listing.members[2:] != []
    is_lettered = listing.members == list(ascii_uppercase[: len(listing.members)])
    return (
        is_lettered
        and listing.closed
        and bool(glosses(formulas))
        and any(w in text for w in ("labeled", "lettered"))
    )


def _nouns_before(listing: Listing, text: str, described: list[Described]) -> list[str]:
    words = {token.text: token.start for token in reversed(tokenize(text))}
    starts = (words[w] for name in listing.members for w in name.split()[-1:] if w in words)
    start = min(starts, default=0)
    before = sorted((d for d in described if d.plural and d.end <= start), key=lambda d: -d.end)
    missed = [key(word) for word in words_in(text[:start])[-2:] if is_plural(word)]
    return list(dict.fromkeys((*(each.noun for each in before), *missed)))


def _agreeing(analysis: Analysis, sure: Sequence[Listing]) -> list[Candidate]:
    """The likeliest of the readings that have the most of these lists, and put the most names to nouns."""

    def merit(reading: Candidate) -> tuple[int, int, int]:
        f = reading.scoping.formula
        found = listings(f)
        agreed = sum(any(_same(mine, other) for mine in found) for other in sure)
        named = {name for each in found if each.nouns for name in each.keys}
        shares = partition(f)
        return agreed, len(named), len(shares.members) if shares and shares.is_even else 0

    trees = {id(c.parse): c for c in reversed(analysis.candidates) if c.probability > _LIKELY}
    likely = sorted(trees.values(), key=lambda candidate: -candidate.probability)
    if not likely:
        return list(analysis.candidates[:1] or analysis.pieces)
    return [max(likely, key=merit)]


def _same(first: Listing, second: Listing) -> bool:
    return first.keys_beside(second) == second.keys_beside(first)


def _is_confirmed(listing: Listing, counts: list[Size]) -> bool:
    """Whether the sentence gives the length of the list. Small numbers may agree by chance."""
    length = len(listing.members)
    fitting = [size for size in counts if size.number == length]
    return listing.closed and any(length > 3 or set(s.nouns) & set(listing.nouns) for s in fitting)


def _is_counted(listing: Listing, counts: list[Size]) -> bool:
    return any(size[:2] == (listing.nouns, len(listing.members)) for size in counts)


def _corrected(found: list[Listing], sure: Listing, counts: list[Size]) -> list[Listing]:
    """With a list whose length the sentence confirms, in place of those that garble it."""
    same = [other for other in found if _same(sure, other)]
    if agreeing := [
        other
        for other in same
        if _has_nouns(other, sure) or (_is_counted(other, counts) and not _is_counted(sure, counts))
        if sure.source in ("", other.source)
        if _has_nouns(other, sure) or PLACE_NOUNS.isdisjoint(sure.nouns)
    ]:
        agreeing[0].siblings = sure.siblings or agreeing[0].siblings
        return found
    rivals = [other for other in found if other.meets(sure)]
    confirmed = [r for r in rivals if _is_confirmed(r, counts)]
    if not sure.closed and any(len(r.members) >= len(sure.members) for r in confirmed):
        return found
    kept = [r for r in rivals if r.keys > sure.keys or (r.keys < sure.keys and r in confirmed)]
    kept += [other for other in same if not other.closed]
    in_order = sure.in_order or any(other.in_order for other in same)
    sure = replace(sure, inferred=False, in_order=in_order, choice=any(x.choice for x in same))
    return [*(o for o in found if o in kept or o not in rivals), sure]


def _has_nouns(listing: Listing, sure: Listing) -> bool:
    """A noun that stands right before its list is the list's; one further off only may be."""
    return set(sure.nouns[:1]) <= set(listing.nouns) or bool(listing.nouns and not sure.closed)


def _overruns(roll: Listing, sure: Listing, others: Sequence[Listing]) -> bool:
    """Whether a list is a sure one with the word before it: its noun, or the last one's source."""
    before = {*sure.nouns, *(other.source for other in others)}
    return sure.closed and roll.members[1:] == sure.members and key(roll.members[0]) in before


def _supplemented(found: list[Listing], roll: Listing, counts: list[Size]) -> list[Listing]:
    """With a list that the reading missed, cut short or garbled."""
    rivals = [other for other in found if other.meets(roll)]
    for rival in rivals:
        is_twice = any(o.nouns == rival.nouns and not o.meets(rival) for o in found)
        is_twice &= not (rival.source or rival.words)  # or else those tell the two lists apart
        is_misnamed = is_twice and bool(roll.nouns) and not _is_counted(rival, counts)
        if _same(rival, roll) and (is_misnamed or not rival.nouns):
            rival.nouns = roll.nouns
            rival.inferred &= roll.inferred or not roll.nouns
    if any(_is_confirmed(r, counts) for r in rivals):
        return found
    wholes = [r for r in rivals if _only_unites(r, found)]
    rivals = [r for r in rivals if r not in wholes]
    cut = [
        r
        for r in rivals
        if r.nouns[:1] == [key(roll.members[0])] or (r.closed and not roll.inferred)
    ]
    shorter = [
        r for r in rivals if r.keys < roll.keys and (r in cut or not r.nouns or not r.members[1:])
    ]
    garbled = [r for r in rivals if not r.is_even and len(r.members) <= len(roll.members)]
    if any(r not in shorter and not (r in garbled and roll.is_even) for r in rivals):
        return found
    nouns = [noun for r in shorter for noun in r.nouns if noun != key(roll.members[0])]
    for whole in wholes:
        whole.members = list(
            dict.fromkeys((*(n for n in whole.members if n not in roll.members), *roll.members))
        )
    return [*(o for o in found if o not in rivals), replace(roll, nouns=roll.nouns or nouns)]


def _only_unites(whole: Listing, found: list[Listing]) -> bool:
    """Whether a list is no more than some shorter ones together, and so shares their faults."""
    return whole.keys == {name for part in found if part.keys < whole.keys for name in part.keys}


def _sizes(analysis: Analysis, formulas: list[Formula], tallies: list[Size]) -> list[Size]:
    """Whatever the reading, a number is of all the things unless another "each" than theirs governs it."""
    found = [size for f in formulas for size in sizes(f)]
    parts = max((len(p.members) for p in map(partition, formulas) if p), default=0)
    if (
        parts and analysis.candidates and len({(*size.nouns,) for size in found}) == 1
    ):  # "two are red and three are blue"
        numbers = [size.number for size in found]
        has_whole = len(numbers) == parts + 1 or numbers[0] == sum(set(numbers) - {numbers[0]})
        has_whole |= numbers[0] > max(numbers[1:], default=0) and "each" in words_in(analysis.text)
        total = numbers[0] if has_whole else sum(numbers[:parts])
        found = [found[0]._replace(number=total)] if len(numbers) >= parts else []
    words = [key(token.text) for token in tokenize(analysis.text)]
    ranged_over = {noun for word, noun in pairwise(words) if word in DISTRIBUTING}
    for tally in tallies:
        known = [size for size in found if size[:2] == tally[:2]]
        is_whole = tally.whole or tally.nouns[0] in ranged_over
        if is_whole and not any(size.whole for size in known):
            found = [*(size for size in found if size not in known), tally._replace(whole=True)]
        elif not (known or analysis.candidates):
            found.append(tally._replace(whole=tally.whole or tally.number > 2))
    return found
