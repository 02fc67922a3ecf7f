"""The nouns by which a sort goes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from grammar.numbers import ordinal
from grammar.operations import constants, subformulas
from grammar.people import names_people
from grammar.terms import Atom, Equal, Formula, Or, Quant
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.sizes import TIMES
from interpreter.games.evidence import KIND_NOUNS, description, words_of
from interpreter.games.series import sequence
from interpreter.games.sorts import Sort, key
from scope.places import source_of


def sort_of(whole: Listing, wholes: list[Listing], evidence: Evidence) -> Sort:
    """ "A red van or a blue van" gives colours, and not the vans, if the text says what those are."""
    members, nouns = whole.members, whole.nouns
    link, _, first = members[0].partition(" ")
    if link.endswith(("ing", "ed")) and first and not any(" " in name for name in members[1:]):
        if link not in evidence.used:  # "concerning noise, parking, and tolls"
            members = [first, *members[1:]]
    members = [members[place] for place in sequence([key(name).split() for name in members])]
    rivals = [other for other in wholes if other is not whole and len(other.members) > 1]
    earlier = {n for other in takewhile(lambda o: o is not whole, wholes) for n in other.nouns}
    nouns = [noun for noun in nouns if noun not in earlier - KIND_NOUNS] or nouns
    if not whole.closed:
        nouns = [n for n in nouns if not any(o.closed and n in o.nouns for o in rivals)]
    if whole.inferred:
        listed = {noun for other in wholes if other is not whole for noun in other.nouns}
        counted = {n for size in evidence.sizes if size.number != len(members) for n in size.nouns}
        taken = listed | counted | (set() if Sort(members).ordered else TIMES)
        nouns = [noun for noun in nouns if noun not in taken]
        parts = (name.rpartition(" ") for name in members)
        members = [
            before if before and key(head) in listed else before + space + head
            for before, space, head in parts
        ]
    return Sort(members, nouns, set(whole.words), quality=whole.quality, in_order=_order(whole))


def _order(whole: Listing) -> bool | None:
    """Capitalised ordinals, as of streets, are only names."""
    if whole.in_order:
        return True
    return False if all(n.istitle() and ordinal(n.lower()) for n in whole.members) else None


def name_scales(sorts: list[Sort], evidence: Evidence) -> None:
    """Gives each ordered sort a noun, and none that belongs to the things that it places."""
    things = {noun for sort in sorts if not sort.ordered for noun in sort.nouns}
    for sort in (sort for sort in sorts if sort.ordered and not sort.anonymous):
        sort.nouns = [noun for noun in sort.nouns if noun not in things]
        taken = {noun for other in sorts for noun in other.nouns}
        if sort.members[0].lower() == "first" and TIMES.isdisjoint(sort.nouns):
            words = (word for f in evidence.setup for word in words_of(f))
            times = [word for word in words if word in TIMES - taken - {"time"}]
            sort.nouns += [] if sort.nouns else times[-1:] or ["place"]
        elif not sort.nouns:
            nouns = (noun for f in evidence.setup for noun in _valued(f, sort))
            compared = compared_nouns(evidence.rules) if sort.quality else ()
            sort.nouns += [noun for noun in (*nouns, *compared) if noun not in taken][:1]


def compared_nouns(rules: list[Formula]) -> Iterator[str]:
    """The noun in "has a higher priority"."""
    for f in rules:
        for atom in subformulas(f):
            if isinstance(atom, Atom) and atom.predicate.kind == "order":
                yield from description(f, atom.args[0])[0][:1]


def _valued(f: Formula, sort: Sort) -> Iterator[str]:
    """The noun in "a fine of $10 or $20", and in "each fine is $10 or $20"."""

    def lists(g: Formula) -> bool:
        return isinstance(g, Or) and [c.name for c in constants(g)] == sort.members

    quantifiers = [q for q in subformulas(f) if isinstance(q, Quant)]
    groups = {q.var for q in quantifiers if lists(q.restrictor)}
    for atom in subformulas(f):
        if isinstance(atom, Atom) and atom.predicate.kind == "noun" and atom.role("of") in groups:
            yield key(atom.predicate.name)
    for q in quantifiers:
        if lists(q.body) or (
            isinstance(q.body, Quant) and isinstance(q.body.body, Equal) and q.body.var in groups
        ):
            yield from description(q.restrictor, q.var)[0]


def name_people(sorts: list[Sort], evidence: Evidence) -> None:
    """ "Each child" is said of Ida and Joe, if they are the one list of names without a noun."""
    nameless = [s for s in sorts if not (s.nouns or s.ordered) and s.members[0][0].isupper()]
    taken = {word for sort in sorts for word in (*sort.nouns, *map(key, sort.members))}
    taken |= {noun for listing in evidence.listings for noun in listing.nouns}
    for f in evidence.setup:  # a noun that a sentence relates to them is another's
        if any(name.name in sort.members for name in constants(f) for sort in nameless):
            atoms = (n for n in subformulas(f) if isinstance(n, Atom) and n.role("subj"))
            taken.update(n for atom in atoms for n in description(f, atom.args[0])[0])
    nouns = (
        noun
        for f in (*evidence.setup, *evidence.rules)
        for q in subformulas(f)
        if isinstance(q, Quant) and q.kind == "forall" and source_of(q).words in ("each", "every")
        for noun in description(q.restrictor, q.var)[0][:1]
    )
    if len(nameless) == 1:
        nameless[0].nouns += [n for n in nouns if names_people(n) and n not in taken][:1]
