"""Checks that a noun phrase or determiner is of the kind that a construction asks for."""

from dataclasses import replace
from typing import Any

from grammar.lexicon import Word
from grammar.operations import constants
from grammar.semantics.base import (
    Mismatch,
    fresh,
    marked,
    primitive,
)
from grammar.semantics.groups import Group, how_many, members_of, size_of
from grammar.semantics.lists import Names
from grammar.semantics.phrases import Determiner, Named, Phrase, Quantified, as_subject

_OCCURRENCES = ("storm", "flood", "earthquake", "accident", "election", "audit", "review")


_DISTRIBUTIVE = ("each", "every", "no")


@primitive
def not_all(quantifier: Any) -> Any:
    """The determiners that "not" can stand before."""
    if isinstance(quantifier, Quantified):
        return replace(quantifier, determiner=not_all(quantifier.determiner))
    if not (isinstance(quantifier, Determiner) and quantifier.kind in ("forall", "many")):
        raise Mismatch
    return Determiner(quantifier.kind, marked(quantifier.source, "pinned"))


@primitive
def distributive(phrase: Phrase) -> Phrase:
    """A subject with "each", "every" or "no", which stays singular when joined to another."""
    if not isinstance(phrase, Quantified) or phrase.determiner.source.words not in _DISTRIBUTIVE:
        raise Mismatch
    return as_subject(phrase)


@primitive
def definite(phrase: Phrase) -> Phrase:
    if not (isinstance(phrase, Quantified) and phrase.has("definite")):
        raise Mismatch
    return phrase


@primitive
def no_article(quantifier: Any) -> Any:
    if isinstance(quantifier, Determiner) and quantifier.source.words in ("a", "an", "the", "this"):
        raise Mismatch
    return quantifier


@primitive
def uncounted(phrase: Phrase) -> Phrase:
    """ "Only one of the vans" is a number, and excludes nothing else."""
    if isinstance(phrase, Quantified) and (phrase.has("one") or phrase.has("numeral")):
        raise Mismatch
    return phrase


@primitive
def personal(phrase: Phrase) -> Phrase:
    """A name, a pronoun or a definite: what can stand before another object."""
    if isinstance(phrase, Quantified) and not phrase.has("definite"):
        raise Mismatch
    return phrase


@primitive
def limiting(phrase: Phrase) -> Phrase:
    """A phrase that says how many at most."""
    count = phrase.determiner.count if isinstance(phrase, Quantified) else None
    if count is None or count.low:
        raise Mismatch
    return phrase


@primitive
def of_an_occurrence(phrase: Phrase) -> Phrase:
    """What happens by itself, so that "after a flood" compares no one with it."""
    if not (isinstance(phrase, Quantified) and phrase.nominal.head.endswith(_OCCURRENCES)):
        raise Mismatch
    return phrase


@primitive
def apiece(quantifier: Any) -> Determiner:
    """A numeral that "each" follows."""
    if not (isinstance(quantifier, Determiner) and quantifier.count):
        raise Mismatch
    return replace(quantifier, source=marked(quantifier.source, "pinned apiece"))


@primitive
def counted(phrase: Phrase) -> Phrase:
    """A noun phrase whose numeral or article shows that a list may follow."""
    if not (isinstance(phrase, Quantified) and (size_of(phrase) or phrase.has("definite"))):
        raise Mismatch
    if not how_many(phrase) and constants(phrase.nominal.of(fresh())):
        raise Mismatch  # "the songs played on Monday, Tuesday, and Friday"
    return phrase


@primitive
def tallied(phrase: Phrase, names: Names) -> Phrase:
    """A noun phrase whose numeral is the length of the list."""
    if not callable(names) or how_many(phrase) != len(members_of(names)):
        raise Mismatch
    return phrase


@primitive
def descriptions(phrase: Group) -> Group:
    """A list that does more than name things: "two cooks and a waiter"."""
    if all(isinstance(member, Named) or _is_bare(member) for member in phrase.members):
        raise Mismatch
    return phrase


def _is_bare(phrase: Phrase) -> bool:
    return isinstance(phrase, Quantified) and phrase.has("bare")


@primitive
def adding_up(whole: Phrase, parts: Phrase) -> Phrase:
    """Parts that are counted, unlike those of "teams made up of cooks and waiters"."""
    if not (isinstance(parts, Group) and sum(map(how_many, parts.members)) == how_many(whole)):
        raise Mismatch
    return parts


@primitive
def numbering(phrase: Phrase, number: Word) -> Phrase:
    if how_many(phrase) != number.number:
        raise Mismatch
    return phrase
