"""Lists that tell things apart by what each is linked to: "one for Al and one for Bo"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammar.lexicon import Word
from grammar.operations import conjoin
from grammar.semantics.base import (
    Mismatch,
    exists,
    forall,
    fresh,
    primitive,
)
from grammar.semantics.groups import Group, how_many, members_of, size_of
from grammar.semantics.nominals import pin_plurals
from grammar.semantics.phrases import Phrase, Quantified, with_aside
from grammar.semantics.predicates import Role, Words, be, lemma
from grammar.terms import Among, Const, Count, Formula, Quant, Term

_PARTS_OF_DAY = ("morning", "afternoon", "evening", "night")


@dataclass(frozen=True, slots=True)
class Allotted:
    """ "One for Al and one for Bo": the things are known by what each is linked to."""

    link: str
    labels: tuple[Term, ...]
    each: int = 1


@primitive
@dataclass(frozen=True, slots=True)
class Partnered:
    """ "Al and Bo, Cy and Di": each thing is a pair."""

    pairs: Sequence[Group]


@primitive
def allotment(link: Words, labels: Phrase) -> Allotted:
    return Allotted(lemma(link), members_of(labels))


@primitive
def allotted(parts: Sequence[Allotted]) -> Allotted:
    if len({part.link for part in parts}) > 1:
        raise Mismatch
    return Allotted(parts[0].link, tuple(label for part in parts for label in part.labels))


@primitive
def linked_by(participle: Words, labels: Allotted) -> Allotted:
    """In "one written by Al and one by Bo", the second is written too."""
    return replace(labels, link=lemma(participle, labels.link))


@primitive
def linked(link: Words, names: Phrase) -> Phrase:
    """The names after a preposition, where only they are wanted."""
    return names


@primitive
def so_many_each(number: Word, labels: Allotted, _repeated_noun: Word | None = None) -> Allotted:
    return replace(labels, each=number.number)


def allot(phrase: Quantified, names: Allotted) -> Phrase:
    nominal = phrase.nominal
    if (nominal.size or size_of(phrase)) not in (None, len(names.labels) * names.each):
        raise Mismatch

    if any(isinstance(label, Const) and label.name in _PARTS_OF_DAY for label in names.labels):
        raise Mismatch  # they recur, so they pick out nothing

    each = Count(names.each, names.each)

    def has_one(label: Term) -> Formula:
        x = fresh()
        described = pin_plurals(nominal.of(x), "exists")
        return Quant("count", x, described, be((Role(names.link, label),), x), each)

    return with_aside(phrase, forall(lambda y: Among(y, names.labels), has_one))


def pair_off(phrase: Quantified, names: Partnered) -> Phrase:
    if how_many(phrase) not in (0, len(names.pairs)) or phrase.has("bare"):
        raise Mismatch

    def exist(pair: Group) -> Formula:
        partners = members_of(pair)
        return exists(
            phrase.nominal.of, lambda x: conjoin(*(be((Role("in", x),), p) for p in partners))
        )

    return with_aside(phrase, *map(exist, names.pairs))


@primitive
def assorted(phrase: Phrase, portion: Quantified, link: Words, kinds: Quantified) -> Phrase:
    """ "Three scarves—one in each color"."""
    if not isinstance(phrase, Quantified) or portion.nominal.head:
        raise Mismatch

    def has_its_share(y: Term) -> Formula:
        x = fresh()
        linked = be((Role(lemma(link), y),), x)
        return Quant("count", x, phrase.nominal.of(x), linked, portion.determiner.count)

    return with_aside(phrase, kinds(has_its_share))
