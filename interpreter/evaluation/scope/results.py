"""What a scope evaluation finds, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt

from grammar.terms import Span

FORMAT = 1
MISSING = "missing"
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


@dataclass(frozen=True, slots=True)
class ModelScores:
    """`scores` and `held_out` go by task; `by_class` is the recall of each of the three classes."""

    model: str
    scores: dict[str, Score]
    held_out: dict[str, Score]
    by_class: dict[str, Score]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A paired t-test over the folds, on three classes. `difference` is first minus second."""

    first: str
    second: str
    difference: float
    p_value: float


@dataclass(frozen=True, slots=True)
class ActiveFeature:
    model: str
    feature: str
    predicts: str
    activity: float


@dataclass(frozen=True, slots=True)
class Bin:
    """The pairs whose label had a probability above `low`, up to `high`."""

    low: float
    high: float
    pairs: int
    confidence: float
    accuracy: float


@dataclass(frozen=True, slots=True)
class CurvePoint:
    sentences: int  # trained on, on average over the folds
    score: Score


@dataclass(frozen=True, slots=True)
class Miss:
    text: str
    first: Span
    second: Span
    gold: str
    got: str
    status: str
    cause: str


@dataclass(frozen=True, slots=True)
class CriticReport:
    """On four labels. `confusion` goes by the right label, then by the one given."""

    recall: dict[str, Score]
    subsets: dict[str, Score]
    confusion: dict[str, dict[str, int]]
    calibration: tuple[Bin, ...]
    calibration_error: float
    learning_curve: tuple[CurvePoint, ...]
    misses: tuple[Miss, ...]


@dataclass(frozen=True, slots=True)
class FileReport:
    """A treebank has no `critic` part: the critic needs scopal's own parses."""

    file: str
    sentences: int
    pairs: int
    models: tuple[ModelScores, ...]
    comparisons: tuple[Comparison, ...]
    critic: CriticReport | None


@dataclass(frozen=True, slots=True)
class ScopeReport:
    folds: int
    files: tuple[FileReport, ...]
    active_features: tuple[ActiveFeature, ...]
    format: int = field(default=FORMAT)
