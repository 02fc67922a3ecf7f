"""Distances and ends of an order."""

from dataclasses import replace

from grammar.lexicon import Word
from grammar.operations import conjoin, disjoin, transform
from grammar.orders import order_of_rank
from grammar.semantics.base import Mismatch, Property, forall, primitive
from grammar.semantics.comparison import Excess, Matched, compare
from grammar.semantics.groups import Group, kept_in, two_of
from grammar.semantics.nominals import Nominal, restrict
from grammar.semantics.phrases import Phrase, Quantified, determiner, pinned
from grammar.semantics.predicates import (
    Clause,
    Order,
    Ordering,
    Words,
    contrasted,
    lemma,
    lies_between,
    measured,
    rank,
)
from grammar.terms import Atom, Count, Equal, Formula, Not, Source, Term
from grammar.unscoped import Island

_JUST_BEFORE = Ordering("before", Count(1, 1))


@primitive
def either_way(distance: Count, unit: Words) -> Order:
    """ "Two days apart", whichever comes first."""
    before = Ordering("before", distance, lemma(unit))
    return lambda a, b: disjoin(before(a, b), before(b, a))


@primitive
def between_one_and(number: Word) -> Count:
    return Count(1, number.number)


@primitive
def side_named(source: Source) -> str:
    """The "left" of "leftmost", the "north" of "northernmost"."""
    return source.words.removesuffix("most").removesuffix("ern")


@primitive
def neighbouring(source: Source) -> str:
    return "previous" if source.words.endswith("preceding") else "next"


@primitive
def next_in(order: Order) -> Order:
    """ "The day after" is the very next one."""
    return measured(order, Count(1, 1))


@primitive
def closely(order: Order) -> Order:
    """The order of "the day before", where no distance is given."""
    return next_in(order) if isinstance(order, Ordering) and not order.distance else order


@primitive
def comparative_to(source: Source) -> str:
    """The "later" of "at the latest"."""
    return source.words.split()[-1].removesuffix("st") + "r"


@primitive
def scale_from(landmark: Word, source: Source) -> Source:
    """The "to the door" of "nearest the door"."""
    link = "from" if "from" in source.words.split() else "to"
    return Source(f"{link} {landmark.form}", landmark.span)


@primitive
def by_number(order: Order) -> Order:
    """ "Numbered one higher than" orders as "higher-numbered" does."""
    if not (
        isinstance(order, Ordering) and order.name in ("higher", "lower", "greater", "smaller")
    ):
        raise Mismatch
    name = "higher" if order.name in ("higher", "greater") else "lower"
    return Ordering(lemma(name, "numbered"), order.distance, order.unit)


@primitive
def at_an_end(x: Term) -> Formula:
    return disjoin(rank("first")(x), rank("last")(x))


@primitive
def on_each_side(neighbours: Phrase, x: Term) -> Formula:
    """Right beside it, unless there is "at least" so many on each side."""
    if isinstance(neighbours, Group):
        return two_of(neighbours, lambda a, b: conjoin(_JUST_BEFORE(a, x), _JUST_BEFORE(x, b)))
    counted = isinstance(neighbours, Quantified) and neighbours.has("numeral")
    before = Ordering("before") if counted else _JUST_BEFORE
    some = pinned(neighbours)
    return conjoin(some(lambda y: before(y, x)), some(lambda y: before(x, y)))


@primitive
def nearer(x: Term, near: Term, far: Term) -> Formula:
    """Fewer things lie between."""
    fewer_between = Excess(Count(1, None), swapped=True)
    return compare(
        fewer_between, lambda z: lies_between(z, x, near), lambda z: lies_between(z, x, far)
    )


@primitive
def between_each_pair(nominal: Nominal, clause: Clause) -> Formula:
    after, before = Ordering("after"), Ordering("before")

    def from_one(a: Term) -> Formula:
        return forall(
            lambda b: conjoin(nominal.of(b), before(a, b)),
            lambda b: Island(clause((contrasted(after, a), contrasted(before, b)))),
        )

    return transform(forall(nominal.of, from_one), kept_in)


@primitive
def ahead_of_the_rest(field: Nominal, place: Property, x: Term, clause: Clause) -> Formula:
    """ "Of the cooks, Al sings first", though others may sing before him."""
    atom = place(x)
    if not (isinstance(atom, Atom) and atom.predicate.distance == Count(1, 1)):
        raise Mismatch
    ahead = Ordering(order_of_rank(atom.predicate.name))
    rivals = restrict(replace(field, part=False), lambda y: Not(Equal(y, x)))
    each = determiner("forall", Source("of", (0, 0)), "pinned free_choice")(rivals)
    return conjoin(clause(()), each(lambda y: clause((contrasted(ahead, y),))))


@primitive
def sum_of_money(price: Word) -> int:
    if not (price.lemma.startswith("$") and price.lemma[1:].isdecimal()):
        raise Mismatch
    return int(price.lemma[1:])


@primitive
def same_or_different(phrase: Phrase) -> Phrase:
    """A phrase with "same" or "different"."""
    if not isinstance(phrase, Matched):
        raise Mismatch
    return phrase
