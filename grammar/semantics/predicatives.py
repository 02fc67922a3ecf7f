"""Noun phrases that are said of something: after "be", or in passing."""

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import conjoin
from grammar.semantics.base import (
    Mismatch,
    Property,
    primitive,
)
from grammar.semantics.phrases import (
    Named,
    Phrase,
    Quantified,
    determiner,
    is_known_plural,
    narrowed,
    with_asides,
)
from grammar.semantics.predicates import Role, Roles, be
from grammar.terms import Const, Equal, Formula, Given, Term
lazy from grammar.semantics.comparison import Matched
lazy from grammar.semantics.groups import Group

_QUALITIES = ("color", "colour", "kind", "type", "size", "shape", "style", "flavor", "variety")


_MEASURES = ("minute", "hour", "day", "week", "month", "semester", "year", "mile", "meter", "page")


_FLOATING = ("both", "all", "either")


@primitive
def predicative(phrase: Phrase) -> Callable[[Roles, Term], Formula]:
    """ "Is a cook" says what the subject is; "is the cook" says who."""

    if isinstance(phrase, Matched):
        return phrase.as_predicate
    if isinstance(phrase, Quantified) and phrase.determiner.source.words in _FLOATING:
        if not phrase.nominal.part:
            raise Mismatch  # in "are both cooks", the word is no determiner
    if isinstance(phrase, Quantified) and _is_counted_quality(phrase):
        return lambda items, x: phrase(lambda y: be((Role("of", y), *items), x))
    if isinstance(phrase, Quantified) and (phrase.has("indefinite") or phrase.has("bare")):
        return lambda items, x: with_asides(phrase.nominal.asides, phrase.nominal(items, x))
    if isinstance(phrase, Quantified) and _is_some_of(phrase):
        return predicative(determiner("exists", phrase.determiner.source, "bare")(phrase.nominal))
    if isinstance(phrase, Quantified) and phrase.has("owned") and not phrase.nominal.elided:
        # "Is Al's son" leaves room for another.
        return predicative(determiner("exists", phrase.determiner.source, "bare")(phrase.nominal))
    if isinstance(phrase, Quantified) and phrase.has("definite") and phrase.nominal.plural:
        return predicative(determiner("exists", phrase.determiner.source, "bare")(phrase.nominal))
    if isinstance(phrase, Group):
        parts = [predicative(member) for member in phrase.members]
        # Who "are the teams from Leeds and York" are each from one of the two.
        are_several = phrase.connective == "and" and all(
            isinstance(member, Quantified) and is_known_plural(member) for member in phrase.members
        )
        are_several |= phrase.connective == "and" and all(map(_is_a_name, phrase.members))
        join = replace(phrase, connective="or").join if are_several else phrase.join
        return lambda items, x: join([part(items, x) for part in parts])
    return lambda items, x: conjoin(phrase(lambda y: Equal(x, y)), be(items, x))


def _is_a_name(phrase: Phrase) -> bool:
    term = phrase.term if isinstance(phrase, Named) else None
    return isinstance(term, Const) and not term.name.islower()


def _is_some_of(phrase: Quantified) -> bool:
    """Who "are two of the cooks" are cooks."""
    plain = phrase.has("numeral") and " " not in phrase.determiner.source.words
    return phrase.nominal.part and (phrase.has("one") or (plain and not phrase.nominal.elided))


def _is_counted_quality(phrase: Quantified) -> bool:
    """A van that "is exactly one color" is no color, but has one."""
    if phrase.nominal.head in _MEASURES:  # nor is a term that "is three months" a month
        return phrase.has("numeral") and not phrase.nominal.part
    return phrase.nominal.head in _QUALITIES and (phrase.has("numeral") or phrase.has("one"))


@primitive
def remarked(phrase: Phrase, remark: Property) -> Phrase:
    """A noun phrase with something said of it in passing: "Ida, who sings,"."""
    if isinstance(phrase, Named):
        return lambda body: Given(remark(phrase.term), body(phrase.term))
    if isinstance(phrase, Quantified) and phrase.determiner.kind in ("exists", "count"):
        return narrowed(phrase, remark)
    if isinstance(phrase, Quantified) and is_known_plural(phrase):
        asides = (*phrase.nominal.asides, phrase(remark))
        return replace(phrase, nominal=replace(phrase.nominal, asides=asides))
    return lambda body: Given(phrase(remark), phrase(body))


@primitive
def apposed(first: Phrase, second: Phrase) -> Phrase:
    """A name beside a description, in either order: "Ida, a cook,", "the cook, Ida,"."""
    named, description = (first, second) if isinstance(first, Named) else (second, first)
    if not (isinstance(named, Named) and isinstance(description, Quantified)):
        raise Mismatch
    if isinstance(named.term, Const) and named.term.name.islower() and " " in named.term.name:
        if not named.term.name[-1].isdigit():
            raise Mismatch  # common words without an article are no name
    return remarked(named, lambda x: predicative(description)((), x))


@primitive
def equated(phrase: Phrase, gloss: Phrase) -> Phrase:
    """A phrase with another name for the same thing: "one top shelf (the fifth shelf)"."""
    if isinstance(phrase, Named) != isinstance(gloss, Named):
        return apposed(phrase, gloss)
    return lambda body: phrase(lambda x: conjoin(body(x), gloss(lambda y: Equal(x, y))))
