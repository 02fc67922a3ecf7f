"""Merges a sentence's equivalent candidates into readings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grammar.terms import Formula, Quant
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


def primed(readings: Sequence[Merged], context: Context) -> list[Merged]:
    """Rank again, for an argument.

    There the same words tend to be meant in the same way throughout, and quantifiers in the order
    in which they are written.
    """
    weights = []
    for candidate, probability in readings:
        echoes = sum(len(p.roles) > 1 for p in predicates_of(candidate.raw) & context.heard)
        order = min(_inversions(candidate.scoping.formula), default=1)
        weights.append(probability * order * _ECHO**echoes)
    weighted = zip(readings, weights, strict=True)
    again = (Merged(reading.candidate, weight / sum(weights)) for reading, weight in weighted)
    return sorted(again, key=lambda reading: -reading.probability)


def _inversions(scoped: Formula) -> Iterator[float]:
    for place in places(scoped):
        inner = place.source
        if isinstance(place.node, Quant) and inner.words and "definite" not in inner.traits:
            for outer in map(source_of, place.above):
                if outer.span > inner.span and "donkey" not in outer.traits:
                    yield _INVERSE_ODDS.get(outer.words, 1)
