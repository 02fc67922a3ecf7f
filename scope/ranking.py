"""Merges a sentence's equivalent candidates into readings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grammar.terms import Formula
from scope.logic import merge
from scope.reader import Candidate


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
