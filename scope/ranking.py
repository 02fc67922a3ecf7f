"""Merges a sentence's equivalent candidates into readings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grammar.terms import Formula
from scope.context import Context, predicates_of
from scope.logic import merge
from scope.reader import Candidate

_ECHO = 4  # the odds that a predicate gains from having been used before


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
    """Rank again, since the same words tend to be meant in the same way throughout a text."""
    weights = [
        probability * _ECHO ** sum(len(p.roles) > 1 for p in echoed)
        for candidate, probability in readings
        for echoed in [predicates_of(candidate.raw) & context.heard]
    ]
    weighted = zip(readings, weights, strict=True)
    again = (Merged(reading.candidate, weight / sum(weights)) for reading, weight in weighted)
    return sorted(again, key=lambda reading: -reading.probability)
