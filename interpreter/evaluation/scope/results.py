"""What a scope evaluation finds, as plain data."""

from dataclasses import dataclass, field

from grammar.terms import Span
from interpreter.evaluation.scores import Score as Score

FORMAT = 1
MISSING = "missing"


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
