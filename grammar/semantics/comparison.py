"""Same, different, each other, only, except, and comparisons of counts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import conjoin
from grammar.semantics.base import (
    Mismatch,
    Property,
    anything,
    forall,
    fresh,
    marked,
    primitive,
    store,
)
from grammar.semantics.groups import Group, one_of
from grammar.semantics.nominals import Nominal
from grammar.semantics.phrases import Phrase, Quantified, narrowed, with_asides
from grammar.semantics.predicates import Order
from grammar.terms import Compare, Count, Formula, Not, Quant, Source, Term, Var
from grammar.unscoped import Contrast, Stored


@primitive
def peers(source: Source, traits: str = "") -> Phrase:
    """The other members of the clause's plural: "each other". "optional" if there may be none."""
    return lambda body: store("forall", marked(source, f"peers {traits}"), anything, body)


def _relative(
    nominal: Nominal, source: Source, others: Phrase, link: Callable[[Property, Var, Term], Formula]
) -> Phrase:
    """Something of which the clause holds, and which is linked to what the others have."""

    def phrase(body: Property) -> Formula:
        x = fresh()
        said = conjoin(body(x), others(lambda other: link(body, x, other)))
        pinned = replace(marked(source, "pinned"), noun=nominal.head)
        stored = Stored(Quant("exists", x, nominal.of(x), said, None, pinned))
        return with_asides(nominal.asides, stored)

    return phrase


def _theirs(nominal: Nominal, body: Property, other: Term, condition: Property) -> Formula:
    y = fresh()
    return Quant("exists", y, nominal.of(y), conjoin(Contrast(body(y), other, y), condition(y)))


@primitive
def same(nominal: Nominal, others: Phrase, source: Source) -> Phrase:
    return _relative(
        nominal, marked(source, "same"), others, lambda body, x, other: Contrast(body(x), other, x)
    )


@primitive
def different(nominal: Nominal, others: Phrase, source: Source) -> Phrase:
    def link(body: Property, x: Var, other: Term) -> Formula:
        return conjoin(_theirs(nominal, body, other, anything), Not(Contrast(body(x), other, x)))

    return _relative(nominal, marked(source, "different"), others, link)


@primitive
def compared(nominal: Nominal, order: Order, others: Phrase, source: Source) -> Phrase:
    """ "An earlier day than Bo", "consecutive days"."""

    def link(body: Property, x: Var, other: Term) -> Formula:
        return _theirs(nominal, body, other, lambda y: order(x, y))

    return _relative(nominal, marked(source, "compared"), others, link)


@primitive
def only(phrase: Phrase) -> Phrase:
    """ "Only cooks sing" limits the singers; "only Al sings" also says that he does."""

    def limited(body: Property) -> Formula:
        return forall(body, lambda x: one_of(phrase, x))

    if isinstance(phrase, Quantified) and phrase.has("bare"):
        return limited
    if isinstance(phrase, Quantified) and phrase.determiner.kind == "count":
        raise Mismatch  # "only two" is a determiner
    if isinstance(phrase, Group) and phrase.connective == "or":
        return limited
    return lambda body: conjoin(phrase(body), limited(body))


@primitive
def excepting(phrase: Phrase, exceptions: Phrase) -> Phrase:
    """ "Every cook except Al" leaves him out, and says the opposite of him."""
    rest = narrowed(phrase, lambda x: Not(one_of(exceptions, x)))
    negative = rest.determiner.count == Count(0, 0)
    if rest.determiner.kind != "forall" and not negative:
        return rest
    assert isinstance(phrase, Quantified)

    def opposite(body: Property) -> Property:
        return lambda x: conjoin(phrase.nominal.of(x), body(x) if negative else Not(body(x)))

    return lambda body: conjoin(rest(body), exceptions(opposite(body)))


@primitive
def compare(left: Property, right: Property, excess: Count, factor: int = 1) -> Formula:
    """The number of `left`s, less `factor` times that of `right`s, lies in `excess`."""
    x = fresh()
    return Compare(x, left(x), right(x), excess, factor)


@primitive
def instead(body: Property, x: Var, other: Term) -> Formula:
    """The clause about x, with `other` in place of another of its participants."""
    return Contrast(body(x), other, x)
