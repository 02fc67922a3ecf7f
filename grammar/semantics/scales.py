"""Scales, and the glosses that say which end is which."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grammar.lexicon import Word
from grammar.semantics.base import Mismatch, Property, anything, forall, primitive
from grammar.semantics.groups import Group, members_of, through
from grammar.semantics.phrases import Named, Phrase, with_asides
from grammar.semantics.predicates import Clause, Words, lemma, manner, rank
from grammar.terms import Atom, Const, Formula, Iff, Source


@dataclass(frozen=True, slots=True)
class Point:
    """An end of a scale, with every rank that the text gives it."""

    source: Source
    ranks: tuple[Property, ...]

    @property
    def name(self) -> str:
        return self.source.words.removeprefix("the ")

    @property
    def is_counted(self) -> bool:
        """Whether one of its ranks is a place in the order: "third", "3", "last"."""
        atoms = (holds(Const("")) for holds in self.ranks)
        return any(isinstance(a, Atom) and a.predicate.name in ("first", "last") for a in atoms)


@dataclass(frozen=True, slots=True)
class Scale:
    start: Point
    end: Point

    @property
    def glosses(self) -> tuple[Formula, ...]:
        """That the ranks of each end come to the same. An order runs from its first to its last."""
        found: list[Formula] = []
        for end, place in ((self.start, "first"), (self.end, "last")):
            head, *others = end.ranks if end.is_counted else (rank(place), *end.ranks)
            found += [same_rank(head, other) for other in others]
        return tuple(found)


@primitive
def same_rank(first: Property, second: Property) -> Formula:
    return forall(anything, lambda x: Iff(first(x), second(x)))


@primitive
def point(holds: Property, source: Source) -> Point:
    return Point(source, (holds,))


@primitive
def end_of(end: Point, _whole: Word) -> Point:
    """The noun in "the front of the bus" or "the lowest shelf" names the scale itself."""
    return end


@primitive
def end_named(source: Source) -> str:
    """It is all the same which end of a row is called its first."""
    return "first" if source.words == "one end" else "last"


@primitive
def glossed(end: Point, gloss: Point) -> Point:
    return replace(end, ranks=(*end.ranks, *gloss.ranks))


@primitive
def scale(start: Point, end: Point) -> Scale:
    """In "from most to least popular" the adjective belongs to both ends."""
    if start.name in ("most", "least") and " " in end.name:
        shared = rank(lemma(start.name, end.name.partition(" ")[2]))
        start = replace(start, ranks=(shared, *start.ranks[1:]))
    if start.name == end.name or start.name[0].isdigit() != end.name[0].isdigit():
        raise Mismatch
    return Scale(start, end)


@primitive
def glossed_by(first: Scale, second: Scale) -> Scale:
    return Scale(glossed(first.start, second.start), glossed(first.end, second.end))


@primitive
def over_extent(order: Scale) -> Callable[[Clause], Formula]:
    if order.start.name[0].isdigit() and order.start.name != "1" and not order.glosses:
        raise Mismatch  # "from 1991 to 1995" is a range
    words = manner("from", order.start.name, "to", order.end.name)
    return lambda clause: with_asides(order.glosses, clause((words,)))


@primitive
def points(order: Scale) -> Group:
    """The places of a scale that is numbered and glossed: "1 (lowest) to 6 (highest)"."""
    if len(order.start.ranks) == len(order.end.ranks) == 1:
        raise Mismatch  # a plain range
    first, last = (
        Named(Const(end.name, position=end.source.span[0])) for end in (order.start, order.end)
    )
    return through(first, last, order.start.source)


@primitive
def no_scale(_labelling: Words) -> list[Scale]:
    return []


@primitive
def on_scale(names: Phrase, orders: Scale | Sequence[Scale]) -> Group:
    """A list that runs along some scales."""
    if not (isinstance(names, Group) and members_of(names)):
        raise Mismatch
    scales = [orders] if isinstance(orders, Scale) else orders
    if not all(
        order.glosses or order.end.name in ("last", "other", "other end") for order in scales
    ):
        raise Mismatch
    return replace(names, asides=(*names.asides, *(g for s in scales for g in s.glosses)))


@primitive
def unasserted(_phrase: object) -> None:
    """What follows "not necessarily" is left open, so it adds nothing."""


@primitive
def same_end(end: Point, gloss: Point) -> Formula:
    """ "With first being the best"."""
    if not end.is_counted:
        raise Mismatch
    return same_rank(end.ranks[0], gloss.ranks[0])


@primitive
def starting_at(start: Point) -> Scale:
    """ "From the gate", to wherever the row ends."""
    return Scale(start, Point(replace(start.source, words="last"), (rank("last"),)))
