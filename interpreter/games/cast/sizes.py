"""The numbers that a passage gives for its nouns."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from grammar.numbers import cardinal
from grammar.operations import conjuncts, subformulas
from grammar.terms import Atom, Formula, Given, Not, Or, Quant
from interpreter.games.evidence import KIND_NOUNS, description
from interpreter.games.sorts import is_plural, key
from scope.places import Place, places, source_of

TIMES = frozenset({"day", "week", "month", "year", "hour", "night", "time", "slot", "floor"})
UNNAMED = ""  # the noun of a number that counts we know not what
_MOST = 20  # amounts in a range
_IN_A_ROW = frozenset({"consecutive", "successive"})


class Size(NamedTuple):
    """It is `whole` if it counts all of them, and not so many for each of something."""

    nouns: list[str]
    number: int
    whole: bool = True
    in_order: bool = False  # whether the things are places in a sequence
    borrowed: bool = False  # whether the noun was left out: "the six"


class Amounts(NamedTuple):
    """Those of "a rating of one, two, or three stars"."""

    unit: str
    numbers: list[int]
    nouns: list[str]


def sizes(f: Formula) -> Iterator[Size]:
    for place in places(f):
        q = place.node
        if isinstance(q, Quant) and q.count and (q.count.high or 0) > 1:
            nouns, words = description(q.restrictor, q.var)
            nouns = nouns if KIND_NOUNS.intersection(nouns[:1]) else nouns[:1]
            if nouns and not any(isinstance(n, Not) for n in place.above):
                whole = q.count.low == q.count.high and not _is_for_each(place)
                in_order = nouns[0] in TIMES or not _IN_A_ROW.isdisjoint(words)
                borrowed = "elided" in source_of(q).traits
                yield Size(nouns, q.count.high or 0, whole, in_order, borrowed)
        if isinstance(q, Quant) and (run := _run(q)):  # "the first five months"
            yield from (Size([n], run, True, True) for n in description(q.restrictor, q.var)[0][:1])
        if isinstance(q, Atom):
            for word in (q.predicate.name, *q.predicate.modifiers):  # "a five-week course"
                number, _, noun = word.partition("-")
                if noun and (size := cardinal([number.lower()])) and size > 1:
                    noun = "floor" if noun in ("story", "storey") else noun
                    whole = noun not in ("person", "member", "hour")
                    yield Size([key(noun)], size, whole, noun in TIMES)


def with_own_nouns(counted: Sequence[Size], words: Collection[str]) -> list[Size]:
    """After "three clinics", "the six" are no clinics. `words` are those of the set-up."""
    plurals = {key(word) for word in words if is_plural(word)}

    def is_misnamed(size: Size) -> bool:
        stated = [s.number for s in counted if s.nouns == size.nouns and not s.borrowed]
        return size.number > max(stated) if stated else size.nouns[0] not in plurals

    return [
        size._replace(nouns=[UNNAMED], in_order=False)
        if size.borrowed and is_misnamed(size)
        else size
        for size in counted
    ]


def _run(q: Quant) -> int:
    """The length of the run of places from the first that a quantifier ranges over, or 0."""
    runs = (list(_ranks(part, q)) for part in conjuncts(q.restrictor) if isinstance(part, Or))
    return next((len(run) for run in runs if run[2:] and run == [*range(1, len(run) + 1)]), 0)


def _is_for_each(place: Place) -> bool:
    for node, child in place.steps():
        if isinstance(node, Given) and child is node.aside:
            return False
        if isinstance(node, Quant) and node.kind == "forall" and child is node.body:
            if "definite" not in source_of(node).traits:
                return True
    return False


def amounts(f: Formula) -> Iterator[Amounts]:
    quantifiers = [q for q in subformulas(f) if isinstance(q, Quant)]
    for q in quantifiers:
        choices = [q] if " or " in source_of(q).words and q.count else []
        if q.kind == "group" and isinstance(q.restrictor, Or):
            choices = [part for part in q.restrictor.parts if isinstance(part, Quant)]
        units = {noun for c in choices for noun in description(c.restrictor, c.var)[0][:1]}
        if q.kind == "group" and isinstance(q.restrictor, Or) and len(units) > 1:
            # "A raise of 2 percent, 4 percent, or 6 percent", with the first taken for the raise's.
            choices = [c for c in quantifiers if c.count and c in subformulas(q.restrictor)]
            units = {noun for c in choices for noun in description(c.restrictor, c.var)[0][:1]}
        counts = [c.count for c in choices if c.count]
        numbers = [n for count in counts for n in range(count.low, (count.high or 0) + 1)[:_MOST]]
        if len(units) == 1 and len(set(numbers)) == len(numbers) > 1:
            owners = [o for o in quantifiers if {q, choices[0]} & set(conjuncts(o.restrictor))]
            owners = [o for o in owners if o is not q]
            yield Amounts(
                min(units),
                numbers,
                [n for o in owners for n in description(o.restrictor, o.var)[0]],
            )


def ranked_nouns(f: Formula) -> Iterator[tuple[str, int]]:
    """The noun and the number of each "the third period"."""
    for q in subformulas(f):
        if isinstance(q, Quant) and q.kind == "the":
            for noun in description(q.restrictor, q.var)[0][:1]:
                yield from (
                    (noun, rank) for part in conjuncts(q.restrictor) for rank in _ranks(part, q)
                )


def _ranks(f: Formula, q: Quant) -> Iterator[int]:
    for atom in subformulas(f.body if isinstance(f, Given) else f):
        if isinstance(atom, Atom) and atom.args == (q.var,) and atom.predicate.name == "first":
            if atom.predicate.distance:
                yield atom.predicate.distance.low
