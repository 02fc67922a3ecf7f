"""Merges a sentence's equivalent candidates into readings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from grammar.terms import Formula, Predicate, Quant
from scope.context import Context, predicates_of
from scope.logic import merge
from scope.places import places, source_of
from scope.reader import Candidate

_INVERSE_ODDS = {  # what is left of a reading's odds when such a word outscopes an earlier quantifier
    **dict.fromkeys(("a", "an", "some", "someone", "somebody", "something"), 0.03),
    **dict.fromkeys(("every", "everyone", "everybody", "everything"), 0.25),
}
_ECHO = 10  # the odds that a predicate gains from having been used before


class Merged(NamedTuple):
    """A reading: the likeliest of some equivalent candidates, and the probability of them all."""

    candidate: Candidate
    probability: float


def merged_readings(candidates: Sequence[Candidate]) -> list[Merged]:
    """Best first. A reading's probability sums over its trees and its scopings."""
    alike: dict[Formula, list[Candidate]] = {}
    for candidate in candidates:
        alike.setdefault(candidate.formula, []).append(candidate)
    classes: dict[int, list[Candidate]] = {}
    firsts = merge(list(alike)) if len(alike) > 1 else range(len(alike))
    for first, members in zip(firsts, alike.values(), strict=True):
        classes.setdefault(first, []).extend(members)
    readings = (Merged(c[0], min(1.0, sum(m.probability for m in c))) for c in classes.values())
    return sorted(readings, key=lambda reading: -reading.probability)


def primed(candidates: Sequence[Candidate], context: Context) -> list[Candidate]:
    """Rank again, for an argument.

    There the same words tend to be meant in the same way throughout, and quantifiers in the order
    in which they are written. The order shifts probability only among the scopings of one tree.
    """
    trees: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        trees.setdefault(id(candidate.parse), []).append(candidate)
    weighted = []
    for scopings in trees.values():
        odds = [c.probability * min(_inversions(c.scoping.formula), default=1) for c in scopings]
        echo = _echo(predicates_of(scopings[0].raw) & context.heard)
        scale = echo * sum(c.probability for c in scopings) / sum(odds)
        weighted += [(scale * chance, c) for chance, c in zip(odds, scopings, strict=True)]
    total = sum(weight for weight, _ in weighted)
    again = (replace(candidate, probability=weight / total) for weight, candidate in weighted)
    return sorted(again, key=lambda candidate: -candidate.probability)


def in_hindsight(readings: Sequence[Merged], heard: frozenset[Predicate]) -> list[Merged]:
    """Rank again, now that the later sentences of the argument have been `heard` too."""
    odds = [chance * _echo(_foreshadowed(c, heard)) for c, chance in readings]
    scale = sum(reading.probability for reading in readings) / sum(odds)
    again = (Merged(r.candidate, scale * each) for r, each in zip(readings, odds, strict=True))
    return sorted(again, key=lambda reading: -reading.probability)


def _foreshadowed(candidate: Candidate, later: frozenset[Predicate]) -> frozenset[Predicate]:
    """The later predicates that it is the first to use, though perhaps with more roles."""
    own = predicates_of(candidate.raw)
    verbs = [p for p in own if p.kind == "verb" and "occasion" not in p.roles]
    return frozenset(
        p
        for p in later - candidate.before.heard
        if p in own or any(v.name == p.name and set(p.roles) <= set(v.roles) for v in verbs)
    )


def _echo(repeated: Iterable[Predicate]) -> float:
    return float(_ECHO ** sum(len(p.roles) > 1 or bool(p.modifiers) for p in repeated))


def _inversions(scoped: Formula) -> Iterator[float]:
    for place in places(scoped):
        inner = place.source
        if isinstance(place.node, Quant) and inner.words and "definite" not in inner.traits:
            for outer in map(source_of, place.above):
                if outer.span > inner.span and "donkey" not in outer.traits:
                    odds = _INVERSE_ODDS.get(outer.words, 1)
                    yield odds**3 if inner.words.startswith("some") else odds  # "some" stays put
