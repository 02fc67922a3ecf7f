"""Gathers what the sentences of a passage say about its cast."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grammar.operations import conjuncts, constants, subformulas
from grammar.terms import TRUE, Atom, Formula, Quant
from grammar.tokens import tokenize
from interpreter.games.cast.findings import Findings, best_formulas
from interpreter.games.cast.listings import Listing, listings
from interpreter.games.cast.sizes import Size, sizes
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


def gather(described: Sequence[Findings], rules: Sequence[Analysis], wording: str) -> Evidence:
    """`wording` is the text of the rules, which need not have been read yet."""
    setup = [f for sentence in described for f in sentence.formulas]
    ruled = [f for sentence in rules for f in best_formulas(sentence)]
    found = [
        replace(listing, sentence=index)
        for index, sentence in enumerate(described)
        for listing in sentence.listings
    ]
    found = [_with_owner(each, found, described[each.sentence]) for each in found]
    facts: list[Listing] = []
    for index, f in enumerate(ruled):
        general = any(isinstance(q, Quant) and q.kind == "forall" for q in conjuncts(f))
        listed = listings(f)
        shares = [each for each in [partition(f)] if each and each.quality and index < 3]
        stated = [*listed, *values(f)] if general else [*(x for x in listed if x.closed), *shares]
        fresh = (each for each in stated if len(each.members) > 1 and _introduces(each, found))
        found += [replace(each, sentence=len(described) + index) for each in fresh]
        facts += listed
    for times in parts_of_time(setup, ruled):
        alike = [each for each in found if each.inferred and each.meets(times)]
        found = [each for each in found if each not in alike]
        found.append(replace(times, nouns=[noun for each in alike for noun in each.nouns][:1]))
    for contrast in contrasts([pair for each in described for pair in each.described], wording):
        words = {
            w for each in found for w in (*each.words, *" ".join((*each.keys, each.source)).split())
        }
        if words.isdisjoint(contrast.members):
            found.append(replace(contrast, sentence=len(described)))
    counted = [size for each in described for size in each.sizes]
    existing = (f for f in ruled if isinstance(f, Quant) and f.body == TRUE)  # "there are two bays"
    counted += [size for f in existing for size in sizes(f)]
    found = [each for each in found if not _is_excerpt(each)]
    return Evidence(setup, ruled, found, facts, counted, wording)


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
