"""The nouns by which a sort goes."""

from collections.abc import Iterator
from itertools import takewhile

from grammar.numbers import ordinal
from grammar.operations import constants, subformulas
from grammar.people import names_people
from grammar.terms import Atom, Equal, Formula, Or, Quant
from interpreter.games.cast.frames import Frames
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.listings import Listing, head_noun, label_of
from interpreter.games.cast.sizes import TIMES, UNNAMED
from interpreter.games.cast.usage import Usage
from interpreter.games.cast.verbs import sorts_of
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.evidence import KIND_NOUNS, description, words_of
from interpreter.games.series import sequence
from interpreter.games.sorts import Cast, Sort, is_plural, key
from interpreter.games.words import ANNOUNCING, GENERAL_NOUNS
from scope.context import predicates_of
from scope.places import source_of

_NO_NOUNS = ANNOUNCING | {UNNAMED, "follow"}
_LABELS = frozenset(
    {"name", "letter", "title", "number"}
)  # unless counted, they are not the things


def sort_of(whole: Listing, wholes: list[Listing], evidence: Evidence) -> Sort:
    """ "A red van or a blue van" gives colours, and not the vans, if the text says what those are."""
    members, nouns = whole.members, [noun for noun in whole.nouns if noun not in _NO_NOUNS]
    link, _, first = members[0].partition(" ")
    if link.endswith(("ing", "ed")) and first and not any(" " in name for name in members[1:]):
        if link not in evidence.used:  # "concerning noise, parking, and tolls"
            members = [first, *members[1:]]
    members = [members[place] for place in sequence([key(name).split() for name in members])]
    if len({name.rpartition(" ")[0] for name in members}) > 1:  # "locker 3", "4"
        labels = [name.rpartition(" ")[2] for name in members]
        is_run = labels == [str(n + 1) for n in range(len(labels))]
        is_bare = all(map(str.isdecimal, (labels[0], *members[1:])))  # "numbers 10", "12"
        members = labels if is_run or is_bare else members
    rivals = [other for other in wholes if other is not whole and len(other.members) > 1]
    earlier = {n for other in takewhile(lambda o: o is not whole, wholes) for n in other.nouns}
    nouns = [noun for noun in nouns if noun not in earlier - KIND_NOUNS] or nouns
    nouns = [n for n in nouns if n not in _LABELS or any(n in s.nouns for s in evidence.sizes)]
    nouns = list(dict.fromkeys((*nouns, *label_of(members) * (not nouns))))
    own = {n for each in evidence.listings if each.closed and each.meets(whole) for n in each.nouns}
    nouns = [noun for noun in nouns if noun in own or not evidence.is_others_noun(noun, members)]
    if any(each.quality and len(each.keys & set(nouns)) > 1 for each in evidence.listings):
        nouns = []  # "five cooks and waiters" are of two kinds
    if not whole.closed:
        nouns = [n for n in nouns if not any(o.closed and n in o.nouns for o in rivals)]
    if whole.inferred:
        listed = {noun for other in wholes if other is not whole for noun in other.nouns}
        # Two shifts on each of three days are also six shifts.
        fitting = {len(members) * n for n in (1, *(len(other.members) for other in rivals))}
        fitting = fitting if Sort(members).ordered or head_noun(members) else {len(members)}
        counted = {n for size in evidence.sizes if size.number not in fitting for n in size.nouns}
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
            sort.nouns += [noun for noun in nouns if noun not in taken][:1]


def compared_nouns(rules: list[Formula]) -> Iterator[str]:
    """The noun in "has a higher priority"."""
    for f in rules:
        for atom in subformulas(f):
            if isinstance(atom, Atom) and atom.predicate.kind == "order":
                first, second = (
                    description(f, term)[0][:1] for term in (atom.args[0], atom.args[-1])
                )
                had = any(
                    n.role("obj") == atom.args[0] for n in subformulas(f) if isinstance(n, Atom)
                )
                yield from first if had or first == second else ()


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


def name_values(sorts: list[Sort], evidence: Evidence) -> None:
    """ "A higher grade" is one of the one list without a noun, if the noun is no other's."""
    nameless = [s for s in sorts if not s.nouns and (s.ordered or len(s.members[0]) == 1)]
    taken = {word for s in sorts for word in (*s.nouns, *map(key, s.members))} | GENERAL_NOUNS
    compared = [noun for noun in compared_nouns(evidence.rules) if noun not in taken]
    if len(nameless) == 1 and len(nameless[0].members) < max(len(sort.members) for sort in sorts):
        nameless[0].nouns += compared[:1]


def name_by_role(cast: Cast, evidence: Evidence) -> None:
    """A list with no noun, or none that is used again, takes one that the passage uses in place
    of its names, or else a plural before it.
    """
    frames = Frames([*evidence.statements, *evidence.frames.rules])
    taken = (
        GENERAL_NOUNS | TIMES | {n for each in evidence.listings if each.closed for n in each.nouns}
    )
    several = evidence.scenery & (evidence.used | evidence.said.many)
    meant = evidence.used | {noun for size in evidence.sizes for noun in size.nouns}
    ruled = {key(p.name) for f in evidence.rules for p in predicates_of(f) if p.kind == "noun"}
    unnamed = (sort for sort in cast.sorts if meant.isdisjoint(sort.nouns))
    for sort in (sort for sort in unnamed if not (sort.ordered or sort.quality)):
        near = (noun for noun in _plurals_before(sort, evidence) if noun in ruled)
        near = (noun for noun in near if not frames.sets_against(noun, sort.members))
        nouns = (n for n in (*frames.nouns_in_place_of(sort.members), *near) if n not in taken)
        nouns = (n for n in nouns if sort.members[0][0].isupper() or not names_people(n))
        valued = (
            noun for f in evidence.setup for noun in _valued(f, sort) if noun in ruled - taken
        )
        nouns = (n for n in (*nouns, *valued) if n in several)
        sort.nouns += [noun for noun in nouns if is_meaningless(cast, noun)][:1]


def _plurals_before(sort: Sort, evidence: Evidence) -> Iterator[str]:
    """In the sentence that lists it, nearest first."""
    for listing in evidence.listings:
        if listing.members == sort.members and not listing.inferred:
            words = Usage(*evidence.sentences[listing.sentence :][:1]).before(sort.members[0])
            yield from map(key, filter(is_plural, reversed(words)))


def name_people(sorts: list[Sort], evidence: Evidence) -> None:
    """ "Each child" is said of Ida and Joe, if they are the one list of names without a noun."""
    nameless = [s for s in sorts if not (s.nouns or s.ordered) and s.members[0][0].isupper()]
    taken = {word for sort in sorts for word in (*sort.nouns, *map(key, sort.members))}
    taken |= {noun for listing in evidence.listings for noun in listing.nouns}
    for f in (*evidence.setup, *evidence.rules):  # a noun that is related to them is another's
        for atom in (node for node in subformulas(f) if isinstance(node, Atom)):
            if any(sorts_of(Cast(nameless), term, f) for term in atom.args[1:]):
                taken.update(description(f, atom.args[0])[0])
    nouns = (
        noun
        for f in (*evidence.setup, *evidence.rules)
        for q in subformulas(f)
        if isinstance(q, Quant) and source_of(q).words.endswith(("each", "every", "same"))
        for noun in description(q.restrictor, q.var)[0][:1]
    )
    if len(nameless) == 1:
        nameless[0].nouns += [n for n in nouns if names_people(n) and n not in taken][:1]
