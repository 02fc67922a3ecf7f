"""Nouns that only relate things which the game has other words for."""

from dataclasses import replace

from grammar.operations import requantify, substitute, transform, under_modal
from grammar.terms import TRUE, Atom, Formula, Given, Quant
from interpreter.games.domains import sort_named
from interpreter.games.evidence import description
from interpreter.games.sorts import key
from interpreter.games.words import FELLOWS, WHOLE
from interpreter.games.world import World
from scope.logic.word_axioms import PERSON


def with_fellows_counted(f: Formula) -> Formula:
    """ "Al has two teammates" counts those who are teammates of Al."""

    def counted(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and isinstance(noun := q.restrictor, Atom)):
            return q
        had = under_modal(q.body)
        is_had = (
            isinstance(had, Atom) and had.predicate.name == "have" and had.args[1:] == noun.args
        )
        if not (isinstance(had, Atom) and is_had and noun.predicate.name in FELLOWS):
            return q
        fellow = Atom(replace(noun.predicate, roles=("subj", "of")), (q.var, had.args[0]))
        return requantify(q, Atom(PERSON, (q.var,)), fellow)

    return transform(f, counted)


def with_places_for_numbers(f: Formula, world: World) -> Formula:
    """ "The number of Al's seat" is compared as the seat is."""

    def placed(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and q.kind == "the" and isinstance(q.restrictor, Quant)):
            return q
        place, number = q.restrictor, q.restrictor.body
        if place.kind != "the" or not isinstance(number, Atom) or number.predicate.name != "number":
            return q
        sort = sort_named(world, *description(place.restrictor, place.var))
        if sort is None or not world.cast.sorts[sort].numbers:
            return q
        return requantify(place, place.restrictor, substitute(q.body, {q.var: place.var}))

    return transform(f, placed)


def with_wholes_unshared(f: Formula, world: World) -> Formula:
    """Whoever "occupies an entire floor" is alone on it."""

    def alone(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and q.kind == "exists" and isinstance(said := q.body, Atom)):
            return q
        nouns, words = description(q.restrictor, q.var)
        wholes = [word for word in words if word in WHOLE and not world.cast.named(word)]
        if not wholes or said.role("obj") != q.var or sort_named(world, nouns, words) is None:
            return q
        verb = replace(said.predicate, modifiers=(*said.predicate.modifiers, "alone"))
        return replace(q, body=Atom(verb, said.args))

    return transform(f, alone)


def with_numbers_as_sorts(f: Formula, world: World) -> Formula:
    """ "Three of the six" are of the sort that has six, whatever noun came last."""

    def renamed(given: Formula) -> Formula:
        size = given.aside if isinstance(given, Given) else None
        if not (isinstance(size, Quant) and size.count and size.body == TRUE):
            return given
        noun, cast = size.restrictor, world.cast
        if not isinstance(noun, Atom) or len(noun.args) > 1 or not _is_borrowed(size):
            return given
        fitting = [s for s in cast.sorts if len(s.members) == size.count.low and not s.ordered]
        sizes = [len(cast.sorts[s].members) for s in cast.sorts_named(noun.predicate.name)]
        sizes.append(len(cast.subtypes.get(key(noun.predicate.name), ())))
        if len(fitting) != 1 or not any(sizes) or size.count.low in sizes:
            return given
        own = replace(PERSON, name=fitting[0].nouns[0]) if fitting[0].nouns else PERSON

        def with_own_noun(q: Formula) -> Formula:
            if isinstance(q, Quant) and _is_borrowed(q):
                if q.restrictor == replace(noun, args=(q.var,)):
                    return replace(q, restrictor=Atom(own, (q.var,)))
            return q

        return transform(given, with_own_noun)

    return transform(f, renamed)


def _is_borrowed(q: Quant) -> bool:
    return q.source is None or "elided" in q.source.traits
