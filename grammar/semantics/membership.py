"""Plural descriptions as sets, and lists that are paired off."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, starmap
from typing import Any

from grammar.lexicon import Word
from grammar.operations import conjoin, disjoin, replace_node, subformulas
from grammar.semantics.base import Mismatch, Property, exists, fresh, marked, primitive
from grammar.semantics.groups import Group
from grammar.semantics.nominals import Nominal, restrict
from grammar.semantics.phrases import Phrase, Quantified
from grammar.semantics.predicates import (
    Clause,
    Order,
    Predication,
    Words,
    among_first,
    contrasted,
    rank,
)
from grammar.terms import Count, Formula
from grammar.unscoped import Island, Stored

_MOST_PAIRED = 4


@primitive
def definite_things(phrase: Phrase) -> Nominal:
    """The things that "the cooks hired" or "Al's shifts" are."""
    if isinstance(phrase, Quantified) and phrase.has("definite") and phrase.nominal.plural:
        return phrase.nominal
    raise Mismatch


@primitive
def group_by_group(things: Phrase, clause: Formula) -> Formula:
    """ "The cooks on each team include a baker" is said of one team at a time."""
    inside = [s.quant.source for s in _each_in(definite_things(things).of(fresh()))]
    found = [s for s in _each_in(clause) if s.quant.source in inside]
    if len(found) != 1:
        return clause
    each = found[0].quant
    return Stored(replace(each, body=Island(replace_node(clause, found[0], each.body))))


def _each_in(f: Formula) -> list[Stored]:
    stored = (node for node in subformulas(f) if isinstance(node, Stored))
    return [s for s in stored if s.quant.source and s.quant.source.words in ("each", "every")]


@primitive
def one_after_another(things: Phrase, order: Order) -> Formula:
    """That each of some coordinated things stands in an order to the next."""
    if not (isinstance(things, Group) and things.connective == "and"):
        raise Mismatch

    def ordered(first: Phrase, second: Phrase) -> Formula:
        return first(lambda x: second(lambda y: order(x, y)))

    return conjoin(*starmap(ordered, pairwise(things.members)))


@primitive
def for_each(parts: Sequence[Any], said: Callable[[Any], Formula]) -> Formula:
    return conjoin(*map(said, parts))


@primitive
def singular(nominal: Nominal) -> Nominal:
    return replace(nominal, plural=False)


@primitive
def pairing(
    first: Sequence[Any], second: Sequence[Any], relation: Callable[[Any, Any], Formula]
) -> Formula:
    if len(first) != len(second):
        raise Mismatch
    return conjoin(*map(relation, first, second))


@primitive
def in_plural(nominal: Nominal) -> Nominal:
    return replace(nominal, plural=True)


@primitive
def pinned_group(things: Group) -> Group:
    return replace(things, source=marked(things.source, "pinned"))


@primitive
def on_one_side(things: Group, one: Order, other: Order, clause: Clause) -> Formula:
    """ "Before or after both Al and Bo" is never between them."""

    def of_all(order: Order) -> Formula:
        return pinned_group(things)(lambda y: clause((contrasted(order, y),)))

    return disjoin(of_all(one), of_all(other))


@primitive
def foremost(nominal: Nominal, end: Words, number: Word) -> Nominal:
    """ "The first two songs", which are a pair for "each other" and its kin."""
    first = restrict(nominal, among_first(end, number))
    return replace(first, size=2) if number.number == 2 else first


@primitive
def with_one_of_each(pair: Phrase, first: Predication, second: Predication) -> Phrase:
    """ "Two books, one a novel and the other a memoir"."""
    if not (isinstance(pair, Quantified) and pair.determiner.count == Count(2, 2)):
        raise Mismatch
    nominal = pair.nominal

    def one(kind: Predication, body: Property) -> Formula:
        return exists(lambda x: conjoin(nominal.of(x), kind((), x)), body)

    return lambda body: conjoin(pair(body), one(first, body), one(second, body))


@primitive
def one_by_one(end: str, number: Word) -> list[Callable[[Nominal], Nominal]]:
    """ "The last two" as the last but one and the last."""
    if number.number > _MOST_PAIRED:
        raise Mismatch
    end = "last" if end == "final" else end
    places = sorted(range(1, number.number + 1), reverse=end in ("last", "bottom"))
    return [partial(restrict, condition=rank(end, place)) for place in places]


@primitive
def named_again(things: Group, names: Sequence[Phrase]) -> Group:
    if list(things.members) != list(names):
        raise Mismatch
    return things
