"""Degrees of adjectives."""

from dataclasses import replace

from grammar.inflection import comparative
from grammar.lexicon import Word
from grammar.semantics.base import primitive
from grammar.semantics.predicates import Ordering, lemma


@primitive
def comparative_of(adjective: Word) -> str:
    """The name of an adjective's order: "taller", "more_popular"."""
    return comparative(adjective.lemma) or f"more_{adjective.lemma}"


@primitive
def better_at(ordering: Ordering, skill: Word) -> Ordering:
    return replace(ordering, name=lemma(ordering.name, "at", skill))
