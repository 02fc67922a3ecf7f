"""Rival readings, each with its odds against the likeliest."""

from collections.abc import Iterable

RIVALS = 8
type Ranked[Value] = tuple[tuple[float, Value], ...]  # best first


def ranked[Value](weighted: Iterable[tuple[float, Value]], most: int = RIVALS) -> Ranked[Value]:
    sums: dict[Value, float] = {}
    for probability, value in weighted:
        sums[value] = sums.get(value, 0.0) + probability
    best = sorted(sums.items(), key=lambda pair: -pair[1])[:most]
    return rescaled(tuple((probability, value) for value, probability in best))


def likely[Value](ranked: Ranked[Value], least: float) -> Ranked[Value]:
    return tuple(each for each in ranked if each[0] >= least)


def rescaled[Value](ranked: Ranked[Value]) -> Ranked[Value]:
    return tuple((odds / ranked[0][0], value) for odds, value in ranked)
