"""Gathers what the sentences of a passage say about its cast."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grammar.operations import conjuncts, constants, subformulas
from grammar.people import names_people
from grammar.terms import TRUE, Atom, Formula, Quant
from grammar.tokens import tokenize
from interpreter.games.cast.findings import Findings, best_formulas
from interpreter.games.cast.listings import Listing, listings
from interpreter.games.cast.sizes import TIMES, Size, sizes
from interpreter.games.cast.tidying import Usage, tidied
from interpreter.games.cast.values import contrasts, partition, parts_of_time, values
from interpreter.games.evidence import description, words_of
from interpreter.games.sorts import Sort, key
from scope.reader import Analysis

CHOOSING = frozenset({"select", "choose", "pick"})


@dataclass(frozen=True)
class Evidence:
    """`facts` are the lists in the rules, which may say what some members are."""

    setup: list[Formula]
    rules: list[Formula]
    listings: list[Listing]
    facts: list[Listing]
    sizes: list[Size]
    wording: str  # of the rules
    description: str  # the text of the set-up
    parallels: list[Listing]  # which are sorts only if the rules need them

    @cached_property
    def used(self) -> set[str]:
        """The words and names of the rules."""
        phrases = {word for f in self.rules for word in words_of(f)}
        phrases |= {key(token.text) for token in tokenize(self.wording)}
        return phrases | {word for phrase in phrases for word in phrase.split()}

    @cached_property
    def selects(self) -> bool:
        """Whether the set-up speaks of choosing."""
        return any(word in CHOOSING for f in self.setup for word in words_of(f))

    @cached_property
    def chosen(self) -> set[str]:
        """The nouns for what the set-up says is chosen."""
        return {
            noun
            for f in self.setup
            for atom in subformulas(f)
            if isinstance(atom, Atom) and atom.predicate.name in CHOOSING
            if (thing := atom.role("obj")) is not None
            for noun in description(f, thing)[0]
        }

    @cached_property
    def orders(self) -> bool:
        """Whether the rules put anything in order."""
        atoms = (n.predicate for f in self.rules for n in subformulas(f) if isinstance(n, Atom))
        return any(p.kind in ("order", "rank") or p.name == "adjacent" for p in atoms)


def gather(
    described: Sequence[Findings], rules: Sequence[Analysis], wording: str, as_read: bool = False
) -> Evidence:
    """`wording` is the text of the rules, which need not have been read yet.

    With `as_read`, the lists are taken from the readings alone.
    """
    setup = [f for sentence in described for f in sentence.formulas]
    ruled = [f for sentence in rules for f in best_formulas(sentence)]
    text = " ".join(sentence.text for sentence in described)
    counted = [size for each in described for size in each.sizes]
    counted += [size for f in ruled for q in _existing(f) for size in sizes(q)][:1]
    found = [
        replace(listing, sentence=index)
        for index, sentence in enumerate(described)
        for listing in (sentence.as_read if as_read else sentence.listings)
    ]
    nouns = {size.nouns[0] for size in counted}
    nouns |= {noun for each in found if each.closed for noun in each.nouns}
    misread = (each for sentence in described for each in sentence.as_read if each.closed)
    nouns |= {noun for each in misread for noun in each.nouns if Usage(text).count(noun) > 1}
    usage = Usage(text, wording)
    found = [tidied(listing, nouns, usage) for listing in found]
    found = [_with_counted_noun(each, found, counted) for each in found]
    found = [_with_owner(each, found, described[each.sentence]) for each in found]
    facts: list[Listing] = []
    for index, f in enumerate(ruled):
        general = any(isinstance(q, Quant) and q.kind == "forall" for q in conjuncts(f))
        listed = listings(f)
        shares = [each for each in [partition(f)] if each and each.quality and index < 3]
        stated = [*listed, *values(f)] if general else [*(x for x in listed if x.closed), *shares]
        known = [each for each in found if each.sentence < len(described) or each.inferred]
        fresh = (each for each in stated if len(each.members) > 1 and _introduces(each, known))
        found += [replace(each, sentence=len(described) + index) for each in fresh]
        facts += listed
    for times in parts_of_time(setup, ruled, usage.words):
        alike = [each for each in found if each.inferred and each.meets(times)]
        found = [each for each in found if each not in alike]
        found.append(
            replace(times, nouns=[noun for each in (*alike, times) for noun in each.nouns][:1])
        )
    for contrast in contrasts([noun for each in described for noun in each.described], wording):
        words = {
            w for each in found for w in (*each.words, *" ".join((*each.keys, each.source)).split())
        }
        if words.isdisjoint(contrast.members):
            found.append(replace(contrast, sentence=len(described)))
    found = [each for each in found if not _is_excerpt(each)]
    parallels = [
        _with_counted_noun(each, found, counted) for s in described for each in s.parallels
    ]
    numbered = [each for each in found if all(map(str.isdecimal, each.members))]
    found += [p for p in parallels if Sort(p.members).numbers and any(map(p.meets, numbered))]
    return Evidence(setup, ruled, found, facts, counted, wording, text, parallels)


def _existing(f: Formula) -> list[Quant]:
    """ "There are two bays"."""
    return [q for q in conjuncts(f)[:1] if isinstance(q, Quant) and q.body == TRUE]


def _with_counted_noun(listing: Listing, found: list[Listing], counted: list[Size]) -> Listing:
    """With the nearest noun before it that is given its length, if its own is not."""
    fitting = [size for size in counted if size.number == len(listing.members)]
    if listing.quality or any(noun in size.nouns for size in fitting for noun in listing.nouns):
        return listing
    is_label = listing.near[:1] == listing.nouns[:1] and listing.members[0].isdecimal()
    if listing.nouns and not is_label:  # "three rows of seats, numbered 1 to 3"
        return listing
    taken = {noun for other in found if not other.meets(listing) for noun in other.nouns}
    free = {noun for size in fitting if size.whole for noun in size.nouns} - taken
    is_scale = Sort(listing.members).ordered
    near = [n for n in listing.near if not (names_people(n) if is_scale else n in TIMES)]
    return replace(listing, nouns=[noun for noun in near if noun in free][:1] or listing.nouns)


def _with_owner(listing: Listing, found: list[Listing], sentence: Findings) -> Listing:
    """ "Al owns two vans: F and G. Bo owns two vans: H and J" sets each list apart by a name."""
    twins = [o for o in found if o.nouns == listing.nouns and o.sentence != listing.sentence]
    if listing.source or not (listing.closed and any(not o.meets(listing) for o in twins)):
        return listing
    names = {c.name for f in sentence.formulas for c in constants(f)} - set(listing.members)
    listed = {name for other in found for name in other.members}
    is_owner = len(names) == 1 and names.isdisjoint(listed)
    return replace(listing, source=key(min(names))) if is_owner else listing


def _is_excerpt(listing: Listing) -> bool:
    """Whether a list picks some of a run of numbered places: "laps 2 and 7", "second through sixth"."""
    numbers = Sort(listing.members).numbers
    if listing.nouns or not numbers:
        return False
    labelled = all(" " in name and name[0].islower() for name in listing.members)
    if labelled:
        return listing.inferred or numbers != list(range(numbers[0], numbers[-1] + 1))
    return listing.members[0].isalpha() and numbers[0] > 1


def _introduces(listing: Listing, known: list[Listing]) -> bool:
    """Whether a rule brings in a cast of its own."""
    names = {name for other in known for name in other.keys}
    return names.isdisjoint(listing.keys) and not any(
        word.isdecimal() or word in names for name in listing.members for word in key(name).split()
    )
