"""Rival readings, each with its odds against the likeliest."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

RIVALS = 8
_Value = TypeVar("_Value")
Ranked = tuple[tuple[float, _Value], ...]  # best first


def ranked(weighted: Iterable[tuple[float, _Value]], most: int = RIVALS) -> Ranked[_Value]:
    sums: dict[_Value, float] = {}
    for probability, value in weighted:
        sums[value] = sums.get(value, 0.0) + probability
    best = sorted(sums.items(), key=lambda pair: -pair[1])[:most]
    return rescaled(tuple((probability, value) for value, probability in best))


def rescaled(ranked: Ranked[_Value]) -> Ranked[_Value]:
    return tuple((odds / ranked[0][0], value) for odds, value in ranked)
