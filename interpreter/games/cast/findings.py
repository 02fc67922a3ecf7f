"""What one sentence of a set-up gives, even if it was misread or read only in part.

Its readings are checked against the lists and numbers that can be picked out of it by themselves.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from grammar.errors import LimitError
from grammar.terms import Formula, Quant
from interpreter.games.cast.listings import Listing, listings
from interpreter.games.cast.sizes import Size, sizes
from interpreter.games.cast.values import values
from interpreter.games.evidence import description
from interpreter.games.sorts import key
from scope.context import predicates_of
from scope.reader import Analysis, Candidate, Reader

_LIKELY = 0.005  # readings below this are not asked for their lists
_PHRASES = (
    "CastPiece",
    "CountedRoll",
    "MarkedRoll",
    "Roll",
    "LooseRoll",
    "LooseChoice",
    "Tally",
    "Described",
)
_DISTRIBUTING = frozenset({"each", "every", "per", "any", "apiece"})


@dataclass(frozen=True)
class Findings:
    """What one sentence gives. Its formulas are scoped but undistributed."""

    formulas: list[Formula]
    listings: list[Listing]
    sizes: list[Size]
    described: list[tuple[str, str]]  # each modifier with its noun: "east gate"


def best_formulas(analysis: Analysis) -> list[Formula]:
    """The best reading, or else the pieces, with groups undistributed."""
    return [c.scoping.formula for c in analysis.candidates[:1] or analysis.pieces]


def findings(reader: Reader, analysis: Analysis) -> Findings:
    try:
        pieces, counted, marked, named, loose, choices, tallies, described = reader.phrases(
            analysis, _PHRASES
        )
    except LimitError:
        return Findings([], [], [], [])
    counts = [size for phrase in tallies for size in sizes(phrase.scoping.formula)]
    numbers = {size.number for size in counts}
    rolls = [
        *_after_tallies(marked, tallies),
        *(_trimmed(each, analysis.text) for each in _listed(named)),
    ]
    guesses = [replace(_trimmed(each, analysis.text), inferred=True) for each in _listed(loose)]
    guesses = [each for each in guesses if each.is_even or not each.members[1][0].isupper()]
    sure = [*_listed(pieces), *_coordinated(counted, analysis.text)]
    sure += [roll for roll in rolls if len(roll.members) in numbers]
    even = [each for each in rolls if each.is_even and len(each.members) in numbers]
    sure = [s for s in sure if s.is_even or all(s.keys.isdisjoint(e.keys) for e in even)]
    formulas = _agreeing(analysis, sure)
    found = [listing for f in formulas for listing in listings(f)]
    for listing in sure:
        found = _corrected(found, listing, counts)
    verbs = {p.name for f in formulas for p in predicates_of(f) if p.kind == "verb"}
    for roll in (r for r in (*rolls, *guesses) if r.members[0].rpartition(" ")[0] not in verbs):
        found = _supplemented(found, roll, counts)
    found += [value for f in formulas for value in values(f)]
    for choice in (_trimmed(each, analysis.text) for each in _listed(choices)):
        if not (analysis.candidates or any(choice.meets(other) for other in found)):
            found.append(replace(choice, inferred=True))
    pairs = [pair for phrase in described for pair in _modified(phrase.scoping.formula)]
    return Findings(formulas, found, _sizes(analysis, formulas, counts), pairs)


def _modified(f: Formula) -> Iterator[tuple[str, str]]:
    if isinstance(f, Quant):
        nouns, words = description(f.restrictor, f.var)
        yield from zip(words[-1:], nouns, strict=False)


def _listed(phrases: Iterable[Candidate]) -> list[Listing]:
    return [listing for phrase in phrases for listing in listings(phrase.scoping.formula)]


def _coordinated(phrases: Sequence[Candidate], text: str) -> list[Listing]:
    """Their lists, as siblings where nothing but "and" and punctuation comes between them."""
    found = [_listed([phrase]) for phrase in phrases]
    for index in range(1, len(phrases)):
        between = text[phrases[index - 1].span[1] : phrases[index].span[0]]
        if "".join(filter(str.isalpha, between)) in ("", "and"):
            shared = next((each.siblings for each in found[index - 1]), 0) or -1 - index
            for listing in (*found[index - 1], *found[index]):
                listing.siblings = shared
    return [listing for some in found for listing in some]


def _after_tallies(rolls: Sequence[Candidate], tallies: Sequence[Candidate]) -> Iterator[Listing]:
    """Each list, with the noun of the last number before it if that is its length."""
    for phrase in rolls:
        before = [t.scoping.formula for t in tallies if t.span[1] <= phrase.span[0]]
        for roll in _listed([phrase]):
            fitting = [s for f in before[-1:] for s in sizes(f) if s.number == len(roll.members)]
            yield replace(roll, nouns=fitting[0].nouns) if fitting else roll


def _trimmed(roll: Listing, text: str) -> Listing:
    """A list of single words, without the words that its ends took from the sentence around it."""
    first, *middle, last = roll.members
    if not middle or any(" " in name for name in middle):
        return roll
    if (
        last.count(" ") == 1
        and last.split()[1].islower()
        and last.endswith("s")
        and not any(name.endswith("s") for name in middle)
    ):
        last, _, noun = last.rpartition(" ")  # "small, medium, and large sizes"
        roll = replace(roll, nouns=roll.nouns or [key(noun)])
    opens = any(f"{mark} {first}" in text for mark in (":", " a", " an", " the"))
    closes = any(last + mark in text for mark in ".,;:—)") and last.islower() == middle[0].islower()
    first = first if opens or first.istitle() else first.split()[-1]
    last = last if closes or last.istitle() else last.split()[0]
    return replace(roll, members=[first, *middle, last])


def _agreeing(analysis: Analysis, sure: Sequence[Listing]) -> list[Formula]:
    """The likeliest of the readings that have the most of these lists, and put the most names to nouns."""

    def merit(f: Formula) -> tuple[int, int]:
        found = listings(f)
        agreed = sum(any(_same(mine, other) for mine in found) for other in sure)
        return agreed, len({name for each in found if each.nouns for name in each.keys})

    trees = {id(c.parse): c for c in reversed(analysis.candidates) if c.probability > _LIKELY}
    likely = sorted(trees.values(), key=lambda candidate: -candidate.probability)
    if not likely:
        return best_formulas(analysis)
    return [max((candidate.scoping.formula for candidate in likely), key=merit)]


def _same(first: Listing, second: Listing) -> bool:
    return first.keys_beside(second) == second.keys_beside(first)


def _is_confirmed(listing: Listing, counts: list[Size]) -> bool:
    """Whether the sentence gives the length of the list. Small numbers may agree by chance."""
    length = len(listing.members)
    fitting = [size for size in counts if size.number == length]
    return listing.closed and any(length > 3 or set(s.nouns) & set(listing.nouns) for s in fitting)


def _corrected(found: list[Listing], sure: Listing, counts: list[Size]) -> list[Listing]:
    """With a list whose length the sentence confirms, in place of those that garble it."""
    same = [other for other in found if _same(sure, other)]
    if agreeing := [other for other in same if _has_nouns(other, sure)]:
        agreeing[0].siblings = sure.siblings or agreeing[0].siblings
        return found
    rivals = [other for other in found if other.meets(sure)]
    confirmed = [r for r in rivals if _is_confirmed(r, counts)]
    if not sure.closed and any(len(r.members) >= len(sure.members) for r in confirmed):
        return found
    kept = [r for r in rivals if r.keys > sure.keys or (r.keys < sure.keys and r in confirmed)]
    kept += [other for other in same if not other.closed]
    return [*(o for o in found if o in kept or o not in rivals), replace(sure, inferred=False)]


def _has_nouns(listing: Listing, sure: Listing) -> bool:
    """A noun that stands right before its list is the list's; one further off only may be."""
    return set(sure.nouns[:1]) <= set(listing.nouns) or bool(listing.nouns and not sure.closed)


def _supplemented(found: list[Listing], roll: Listing, counts: list[Size]) -> list[Listing]:
    """With a list that the reading missed, cut short or garbled."""
    rivals = [other for other in found if other.meets(roll)]
    if len(roll.members) < 3 or any(_is_confirmed(r, counts) for r in rivals):
        return found
    cut = [
        r
        for r in rivals
        if r.nouns[:1] == [key(roll.members[0])] or (r.closed and not roll.inferred)
    ]
    shorter = [r for r in rivals if r.keys < roll.keys and (r in cut or not r.nouns)]
    garbled = [r for r in rivals if not r.is_even and len(r.members) <= len(roll.members)]
    if any(r not in shorter and not (r in garbled and roll.is_even) for r in rivals):
        return found
    return [*(other for other in found if other not in rivals), roll]


def _sizes(analysis: Analysis, formulas: list[Formula], tallies: list[Size]) -> list[Size]:
    """A number is of all the things, whatever the reading, if the sentence has no "each"."""
    found = [size for f in formulas for size in sizes(f)]
    words = analysis.text.lower().split()
    for tally in tallies:
        known = [size for size in found if size[:2] == tally[:2]]
        if _DISTRIBUTING.isdisjoint(words) and not any(size.whole for size in known):
            found = [*(size for size in found if size not in known), tally]
        elif not (known or analysis.candidates):
            found.append(tally)
    return found
