"""Coordinations that say their noun once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from grammar.operations import conjoin, conjuncts
from grammar.semantics.base import Mismatch, Scene, primitive
from grammar.semantics.groups import Group
from grammar.semantics.nominals import (
    Nominal,
    either_noun,
    is_ranked,
    last_noun,
    noun_named,
    restrict,
    thing,
)
from grammar.semantics.phrases import Named, Phrase, Quantified, determiner, the
from grammar.semantics.possessives import possessed
from grammar.semantics.predicates import Roles, Words, be, role
from grammar.terms import Atom, Formula, Source, Term

Attribute = Callable[[Nominal], Nominal]


def _own_sources(whole: Source, count: int, words: str) -> list[Source]:
    """Quantifiers are told apart by where they stand, and these have no words of their own."""
    start = whole.span[0]
    return [Source(words, (start + index, start + index + 1)) for index in range(1, count + 1)]


def _is_rank(attribute: Attribute) -> bool:
    return is_ranked(attribute(thing()))


@primitive
def each_described(
    connective: str, attributes: Sequence[Attribute], nominal: Nominal, source: Source
) -> Group:
    """ "The red or the green van". "The first and last vans" are one van each."""
    ranks = set(map(_is_rank, attributes))
    if len(ranks) > 1:
        raise Mismatch
    if all(ranks):
        nominal = replace(nominal, plural=False)
    sources = _own_sources(source, len(attributes), "the")
    members = (the(s, describe(nominal)) for s, describe in zip(sources, attributes, strict=True))
    return Group(connective, tuple(members), source)


@primitive
def some_described(
    connective: str, attributes: Sequence[Attribute], nominal: Nominal, source: Source
) -> Group:
    """ "A red and a blue pen"."""
    articles = (
        determiner("exists", s, "indefinite") for s in _own_sources(source, len(attributes), "a")
    )
    members = (a(describe(nominal)) for a, describe in zip(articles, attributes, strict=True))
    return Group(connective, tuple(members), source)


@primitive
def each_owned(
    connective: str, owners: Sequence[Phrase], nominal: Nominal, source: Source
) -> Group:
    """ "Al's and Bo's talks"."""
    sources = _own_sources(source, len(owners), "'s")
    members = (possessed(owner, nominal, s) for owner, s in zip(owners, sources, strict=True))
    return Group(connective, tuple(members), source)


@primitive
def named_members(phrase: Group) -> Sequence[Phrase]:
    if not all(isinstance(member, Named) for member in phrase.members):
        raise Mismatch
    return phrase.members


@primitive
def any_described(attributes: Sequence[Attribute], nominal: Nominal) -> Nominal:
    """ "Pastry and sauce cooks" are the cooks of either kind."""
    if any(map(_is_rank, attributes)):
        raise Mismatch
    return reduce(either_noun, (describe(nominal) for describe in attributes))


def _unranked(nominal: Nominal) -> Nominal:
    """ "The first red van" without its "first". Its place may differ, so that goes too."""

    def holds(items: Roles, x: Term) -> Formula:
        atoms = (part for part in conjuncts(nominal(items, x)) if isinstance(part, Atom))
        kept = [atom for atom in atoms if atom.predicate.kind in ("noun", "adjective")]
        has_noun = any(atom.predicate.kind == "noun" for atom in kept)
        return (
            conjoin(*kept) if has_noun or not nominal.head else noun_named(nominal.head)(items, x)
        )

    return Nominal(holds, nominal.head)


@primitive
def ranked_noun(scene: Scene) -> Nominal:
    """The noun of "the third": that of an earlier "the first van", else the last one."""
    phrases = (p for p in scene.of_this_sentence("Simple") if isinstance(p, Quantified))
    if ranked := next((p.nominal for p in phrases if is_ranked(p.nominal)), None):
        return _unranked(ranked)
    subjects = (
        s.nominal.head for s in scene.of_this_sentence("Subject") if isinstance(s, Quantified)
    )
    head = next(subjects, None)
    found = next((n for n in scene.latest("Head") if n.head == head), last_noun(scene, "sg"))
    return Nominal(found.holds, found.head)


@primitive
def each_placed(places: Sequence[Phrase], link: Words, nominal: Nominal, source: Source) -> Group:
    """ "The talks on Peru and Chile"."""

    def there(place: Phrase) -> Attribute:
        return lambda n: restrict(n, lambda x: place(lambda y: be((role(link, y),), x)))

    return each_described("and", list(map(there, places)), nominal, source)
