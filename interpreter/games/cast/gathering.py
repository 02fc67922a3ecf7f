"""Gathers what the sentences of a passage say about its cast."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grammar.operations import subformulas
from grammar.terms import Atom, Formula, Quant
from grammar.tokens import tokenize
from interpreter.games.cast.listings import Listing, listings
from interpreter.games.cast.sizes import Size, sizes
from interpreter.games.cast.values import partition, parts_of_time, values
from interpreter.games.evidence import words_of
from interpreter.games.sorts import Sort, key
from scope.reader import Analysis, Reader

_CHOOSING = frozenset({"select", "choose", "pick"})
_LIKELY = 0.005  # readings below this are not asked for their lists


@dataclass(frozen=True)
class Findings:
    """What one sentence gives. Its formulas are scoped but undistributed."""

    formulas: list[Formula]
    listings: list[Listing]
    sizes: list[Size]


@dataclass(frozen=True)
class Evidence:
    """`facts` are the lists in the rules, which may say what some members are."""

    setup: list[Formula]
    rules: list[Formula]
    listings: list[Listing]
    facts: list[Listing]
    sizes: list[Size]
    wording: str  # of the rules

    @cached_property
    def used(self) -> set[str]:
        """The words and names of the rules."""
        phrases = {word for f in self.rules for word in words_of(f)}
        phrases |= {key(token.text) for token in tokenize(self.wording)}
        return phrases | {word for phrase in phrases for word in phrase.split()}

    @cached_property
    def selects(self) -> bool:
        """Whether the set-up speaks of choosing."""
        return any(word in _CHOOSING for f in self.setup for word in words_of(f))

    @cached_property
    def orders(self) -> bool:
        """Whether the rules put anything in order."""
        atoms = (n.predicate for f in self.rules for n in subformulas(f) if isinstance(n, Atom))
        return any(p.kind in ("order", "rank") or p.name == "adjacent" for p in atoms)


def best_formulas(analysis: Analysis) -> list[Formula]:
    """The best reading, or else the pieces, with groups undistributed."""
    return [c.scoping.formula for c in analysis.candidates[:1] or analysis.pieces]


def findings(reader: Reader, analysis: Analysis) -> Findings:
    """The lists of a set-up sentence, checked against those that can be picked out of it."""

    def picked_out(*categories: str) -> list[Formula]:
        return [p.scoping.formula for c in categories for p in reader.phrases(analysis, c)]

    beside_nouns = _listed(picked_out("CastPiece"))
    rolls = _listed(picked_out("MarkedRoll", "Roll"))
    tallies = [size for f in picked_out("Tally") for size in sizes(f)]
    numbers = {size.number for size in tallies}
    sure = [*beside_nouns, *(roll for roll in rolls if len(roll.members) in numbers)]
    even = [each for each in (*rolls, *_listed(best_formulas(analysis))) if _is_even(each)]
    sure = [
        s
        for s in sure
        if _is_even(s) or all(s.keys.isdisjoint(e.keys) for e in even if len(e.members) in numbers)
    ]
    formulas = _agreeing(analysis, sure)
    found = _listed(formulas)
    for listing in sure:
        found = _corrected(found, listing, numbers)
    for roll in rolls:
        if len(roll.members) > 2 and all(roll.keys.isdisjoint(other.keys) for other in found):
            found.append(roll)
    counted = [size for f in formulas for size in sizes(f)]
    if analysis.pieces:
        counted += [t for t in tallies if all(t[:2] != size[:2] for size in counted)]
    return Findings(formulas, [*found, *(v for f in formulas for v in values(f))], counted)


def _listed(formulas: Iterable[Formula]) -> list[Listing]:
    return [listing for f in formulas for listing in listings(f)]


def _is_even(listing: Listing) -> bool:
    """Whether all its names are capitalised or none is. If not, it may have taken in other words."""
    return len({name[0].isupper() for name in listing.members}) == 1


def _agreeing(analysis: Analysis, sure: Sequence[Listing]) -> list[Formula]:
    """The likeliest of the readings that have the most of these lists, and close the most."""

    def merit(f: Formula) -> tuple[int, int]:
        found = listings(f)
        agreed = sum(any(_same(mine, other) for mine in found) for other in sure)
        return agreed, len({name for each in found if each.closed for name in each.keys})

    trees = {id(c.parse): c for c in reversed(analysis.candidates) if c.probability > _LIKELY}
    likely = sorted(trees.values(), key=lambda candidate: -candidate.probability)
    if not likely:
        return best_formulas(analysis)
    return [max((candidate.scoping.formula for candidate in likely), key=merit)]


def _same(first: Listing, second: Listing) -> bool:
    nouns = [*first.nouns, *second.nouns]
    return replace(first, nouns=nouns).keys == replace(second, nouns=nouns).keys


def _corrected(found: list[Listing], sure: Listing, numbers: set[int]) -> list[Listing]:
    """With a list whose length the sentence confirms, in place of those that garble it."""
    if any(_same(sure, other) and (other.nouns or not sure.nouns) for other in found):
        return found
    rivals = [other for other in found if not other.keys.isdisjoint(sure.keys)]
    confirmed = [r for r in rivals if r.closed and len(r.members) in numbers]
    if not sure.closed and any(len(r.members) >= len(sure.members) for r in confirmed):
        return found
    garbled = [
        r for r in rivals if not (r.keys > sure.keys or (r.keys < sure.keys and r in confirmed))
    ]
    return [*(other for other in found if other not in garbled), replace(sure, inferred=False)]


def gather(described: Sequence[Findings], rules: Sequence[Analysis]) -> Evidence:
    setup = [f for sentence in described for f in sentence.formulas]
    ruled = [f for sentence in rules for f in best_formulas(sentence)]
    found = [
        replace(listing, sentence=index)
        for index, sentence in enumerate(described)
        for listing in sentence.listings
    ]
    facts: list[Listing] = []
    for index, f in enumerate(ruled):
        general = isinstance(f, Quant) and f.kind == "forall"
        listed = listings(f)
        shares = [each for each in [partition(f)] if each and each.quality and index < 3]
        stated = [*listed, *values(f)] if general else [*(x for x in listed if x.closed), *shares]
        fresh = (each for each in stated if len(each.members) > 1 and _introduces(each, found))
        found += [replace(each, sentence=len(described) + index) for each in fresh]
        facts += listed
    for times in parts_of_time(setup, ruled):
        found = [each for each in found if not each.inferred or each.keys.isdisjoint(times.keys)]
        found.append(times)
    counted = [size for each in described for size in each.sizes]
    found = [each for each in found if not _is_excerpt(each)]
    return Evidence(setup, ruled, found, facts, counted, " ".join(rule.text for rule in rules))


def _is_excerpt(listing: Listing) -> bool:
    """Whether a list picks some of a run of numbered places: "laps 2 and 7", "second through sixth"."""
    numbers = Sort(listing.members).numbers
    if listing.nouns or not numbers:
        return False
    labelled = all(" " in name and name[0].islower() for name in listing.members)
    if labelled:
        return listing.inferred or numbers != list(range(1, len(numbers) + 1))
    return listing.members[0].isalpha() and numbers[0] > 1


def _introduces(listing: Listing, known: list[Listing]) -> bool:
    """Whether a rule brings in a cast of its own."""
    names = {name for other in known for name in other.keys}
    return names.isdisjoint(listing.keys) and not any(
        word.isdecimal() or word in names for name in listing.members for word in key(name).split()
    )
