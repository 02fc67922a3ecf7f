"""Atoms, and how a verb, noun or adjective takes in the roles that its clause hands down.

A predicate is a function of (roles, subject). Roles are a tuple of labelled participants, manners,
conditions on the occasion, and adjuncts. An adjunct is a function that takes a clause waiting for
more roles, so its quantifiers come to stand round the atom, in the order of the text.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from grammar.errors import LimitError
from grammar.lexicon import Word
from grammar.numbers import MAX_RANGE
from grammar.operations import conjoin, disjoin
from grammar.semantics.base import Mismatch, Property, fresh, primitive
from grammar.terms import TRUE, Atom, AtomKind, Count, Formula, Or, Predicate, Quant, Source, Term
from grammar.unscoped import Contrast

Roles = tuple[Any, ...]
Clause = Callable[[Roles], Formula]
Predication = Callable[[Roles, Term], Formula]
Order = Callable[[Term, Term], Formula]
Words = Word | Source | str
_ROLE_RANKS = {"subj": 0, "obj": 1, "occasion": 3}


@primitive
@dataclass(frozen=True, slots=True)
class Role:
    name: str
    term: Term


class _Manner(NamedTuple):
    name: str


class _Timed(NamedTuple):
    condition: Property


class _Themed(NamedTuple):
    condition: Callable[[str, Term, Term | None], Formula]


class _Controlled(NamedTuple):
    item: Callable[[Term], Any]


class _Contrasted(NamedTuple):
    order: Order
    other: Term


@primitive
def roles(*items: Any) -> Roles:
    return tuple(part for item in items for part in (item if type(item) is tuple else (item,)))


@primitive
def lemma(*words: Words) -> str:
    """One name for some words."""
    names = (
        w.lemma if isinstance(w, Word) else w if isinstance(w, str) else w.words for w in words
    )
    return "_".join(names).replace(" ", "_")


@primitive
def role(name: Words, term: Term) -> Role:
    return Role(lemma(name), term)


@primitive
def manner(*words: Words) -> _Manner:
    """An adverb of a verb, or the first part of a compound noun."""
    return _Manner(lemma(*words))


@primitive
def timed(condition: Property) -> _Timed:
    """A condition on the occasion of the clause."""
    return _Timed(condition)


@primitive
def controlled(item: Callable[[Term], Any]) -> _Controlled:
    """A role that needs the clause's subject: "after singing"."""
    return _Controlled(item)


def themed(condition: Callable[[str, Term, Term | None], Formula]) -> _Themed:
    """A condition on the verb's name, its subject, and its object if it has one."""
    return _Themed(condition)


@primitive
def contrasted(order: Order, other: Term) -> _Contrasted:
    """The clause's occasion stands in an order to that of the same clause said of another."""
    return _Contrasted(order, other)


@primitive
def verb(word: Words, items: Roles) -> Formula:
    participle = word.form if isinstance(word, Word) else ""
    return predication(lemma(word), "verb", items, participle)


@primitive
def be(items: Roles, subject: Term) -> Formula:
    """Being somewhere or somehow; with no roles, nothing at all."""
    return predication("be", "verb", (Role("subj", subject), *items))


@primitive
def adjective(word: Words) -> Predication:
    return lambda items, x: predication(lemma(word), "adjective", (Role("subj", x), *items))


def predication(name: str, kind: AtomKind, items: Roles, participle: str = "") -> Formula:
    for index, item in enumerate(items):
        if callable(item):
            before, after = items[:index], items[index + 1 :]
            result: Formula = item(
                lambda more, b=before, a=after: predication(name, kind, b + more + a, participle)
            )
            return result
    participants = [item for item in items if type(item) is Role]
    items = tuple(i.item(participants[0].term) if type(i) is _Controlled else i for i in items)
    if themes := [item for item in items if type(item) is _Themed]:
        theme = next((r.term for r in participants if r.name == "obj"), None)
        rest = tuple(item for item in items if type(item) is not _Themed)
        plain = predication(name, kind, rest, participle)
        return conjoin(
            plain, *(item.condition(name, participants[0].term, theme) for item in themes)
        )
    manners = tuple(item.name for item in items if type(item) is _Manner)
    conditions = [item for item in items if type(item) in (_Timed, _Contrasted)]

    def atom(*more: Role) -> Formula:
        return _atom(name, kind, [*participants, *more], manners, participle)

    if not conditions:
        return atom()
    if kind != "verb" or (name == "be" and len(participants) == 1):
        x = participants[0].term  # a thing has its own place in an order
        said = (c.condition(x) if type(c) is _Timed else c.order(x, c.other) for c in conditions)
        return conjoin(atom(), *said)
    counted = next((r for r in participants if r.name == "occasion"), None)
    participants = [r for r in participants if r is not counted]

    def holds(condition: Any, occasion: Term) -> Formula:
        if type(condition) is _Timed:
            return condition.condition(occasion)
        u = fresh()
        other = Contrast(atom(Role("occasion", u)), condition.other, u)
        return Quant("exists", u, other, condition.order(occasion, u))

    t = fresh()
    occasion = counted.term if counted else t
    happens, when = atom(Role("occasion", occasion)), [holds(c, occasion) for c in conditions]
    return conjoin(happens, *when) if counted else Quant("exists", t, happens, conjoin(*when))


def _atom(
    name: str, kind: AtomKind, participants: list[Role], manners: tuple[str, ...], participle: str
) -> Formula:
    names = [participant.name for participant in participants]
    if "subj" not in names and "by" in names:
        names[names.index("by")] = "subj"
    if any(names.count(unique) > 1 for unique in ("subj", "obj", "of", "to", "occasion")):
        raise Mismatch
    if name == "be" and len(names) == 1 and not manners:
        return TRUE
    order = sorted(range(len(names)), key=lambda i: (_ROLE_RANKS.get(names[i], 2), names[i]))
    labels = tuple(names[i] for i in order)
    shown = participle if "subj" not in names else ""
    predicate = Predicate(name, kind, labels, manners, participle=shown)
    return Atom(predicate, tuple(participants[i].term for i in order))


@primitive
@dataclass(frozen=True, slots=True)
class Ordering:
    """An order word, with its distance if the text gives one. Call it with the two things."""

    name: str
    distance: Count | None = None
    unit: str = ""

    def __call__(self, first: Term, second: Term) -> Formula:
        predicate = Predicate(self.name, "order", ("subj", "than"), (), self.distance, self.unit)
        return Atom(predicate, (first, second))


@primitive
def order(*words: Words) -> Ordering:
    return Ordering(lemma(*words))


@primitive
def measured(ordering: Order, distance: Count, unit: Words = "") -> Ordering:
    if not isinstance(ordering, Ordering):
        raise Mismatch
    return Ordering(ordering.name, distance, lemma(unit))


@primitive
def rank(end: Words, place: Word | int = 1) -> Property:
    """Being so many places from one end of an order: "first", "last", "newest", "left"."""
    n = place.number if isinstance(place, Word) else place
    predicate = Predicate(lemma(end), "rank", ("subj",), distance=Count(n, n))
    return lambda x: Atom(predicate, (x,))


@primitive
def among_first(end: Words, number: Word) -> Property:
    """ "The first three"."""
    if number.number > MAX_RANGE:
        raise LimitError(f"A range may have at most {MAX_RANGE} members.")
    return lambda x: disjoin(*(rank(end, n + 1)(x) for n in range(number.number)))


@primitive
def adjacent(first: Term, second: Term) -> Formula:
    return adjective("adjacent")((Role("to", second),), first)


@primitive
def along(ordering: Ordering, scale: Source) -> Ordering:
    """ "Closer to the door", "lower in cost". Time needs no scale named: "later in the week"."""
    if ordering.name in ("earlier", "later"):
        return ordering
    words = [word for word in scale.words.split() if word != "the"]
    return Ordering(lemma(ordering.name, *words), ordering.distance, ordering.unit)


@primitive
def ranked_along(place: Property, scale: Source) -> Property:
    """ "Lowest in cost". "First in line" needs no scale of its own."""
    said = place(fresh())
    ranks = []
    for atom in said.parts if isinstance(said, Or) else (said,):
        if not isinstance(atom, Atom) or atom.predicate.name in ("first", "last"):
            raise Mismatch
        ranks.append(replace(atom.predicate, name=along(Ordering(atom.predicate.name), scale).name))
    return lambda x: disjoin(*(Atom(predicate, (x,)) for predicate in ranks))


@primitive
def lies_between(middle: Term, one: Term, other: Term) -> Formula:
    after, before = Ordering("after"), Ordering("before")
    ends = ((one, other), (other, one))
    return disjoin(*(conjoin(after(middle, a), before(middle, b)) for a, b in ends))
