"""A share of right answers, and how sure it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

_Z = 1.96


@dataclass(frozen=True, slots=True)
class Score:
    """So many right of so many, with Wilson's 95% interval."""

    right: int
    total: int
    accuracy: float
    low: float
    high: float

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> Score:
        hits = list(outcomes)
        right, total = int(sum(hits)), len(hits)
        if not total:
            return cls(0, 0, 0.0, 0.0, 1.0)
        centre = right + _Z**2 / 2
        margin = _Z * sqrt(right * (total - right) / total + _Z**2 / 4)
        low, high = ((centre + side * margin) / (total + _Z**2) for side in (-1, 1))
        return cls(right, total, right / total, max(low, 0.0), min(high, 1.0))

    def __str__(self) -> str:
        if not self.total:
            return "none"
        return f"{100 * self.accuracy:.1f} ({100 * self.low:.0f}–{100 * self.high:.0f})"
