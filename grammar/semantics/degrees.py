"""Degrees of adjectives, sums and numbers."""

from dataclasses import replace

from grammar.inflection import comparative
from grammar.lexicon import Word
from grammar.semantics.base import Mismatch, primitive
from grammar.semantics.phrases import Named, name
from grammar.semantics.predicates import Ordering, lemma
from grammar.terms import Source


@primitive
def comparative_of(adjective: Word) -> str:
    """The name of an adjective's order: "taller", "more_popular"."""
    return comparative(adjective.lemma) or f"more_{adjective.lemma}"


@primitive
def better_at(ordering: Ordering, skill: Word) -> Ordering:
    return replace(ordering, name=lemma(ordering.name, "at", skill))


@primitive
def numbered_so(source: Source) -> str:
    """What is "with an even number" is even-numbered."""
    return f"{source.words.split()[-2]}-numbered"


@primitive
def a_sum(price: Word) -> Named:
    if price.lemma[0] not in "$£€":
        raise Mismatch
    return name(price)


@primitive
def several(number: Word) -> Word:
    """ "No two" is a pair, and has a rule of its own."""
    if number.number < 3:
        raise Mismatch
    return number
