"""Degrees of adjectives."""

from __future__ import annotations

from grammar.inflection import comparative
from grammar.lexicon import Word
from grammar.semantics.base import primitive


@primitive
def comparative_of(adjective: Word) -> str:
    """The name of an adjective's order: "taller", "more_popular"."""
    return comparative(adjective.lemma) or f"more_{adjective.lemma}"
