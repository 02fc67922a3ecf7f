"""Trains a critic on the total probability of the scopings that fit the labels.

Labels leave much of a scoping open, and its tree too. So training alternates: it shares each
sentence among the scopings that fit, then fits a logistic regression to the contests that those
scopings decide, weighted by their shares.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_expit
from sklearn.linear_model import LogisticRegression

from scope.critic.contests import Contest
from scope.critic.defaults import DEFAULTS
from scope.critic.examples import Example
from scope.critic.features import features
from scope.critic.model import Critic
from scope.critic.surface import surface_features
from scope.determiners import determiners
from scope.labels import LABELS, Labelled

Vector = NDArray[np.float64]

OWN_WEIGHT = 0.35  # of a sentence of the package's corpus, beside a real one
_ROUNDS = 3
_STRENGTH = 1.5  # scikit-learn's C
_PIN = 1e4
_CALIBRATION_FOLDS = 4
_FEWEST_TO_CALIBRATE = 100
_SMALLEST_WEIGHT = 0.01


def train(
    examples: Sequence[Example], extra: Sequence[Example] = (), start: Critic | None = None
) -> Critic:
    """`extra` examples count for less. Weights are drawn towards those of `start`."""
    prior = start.weights if start else DEFAULTS
    real, own = ([e for e in some if e.options] for some in (examples, extra))
    weights = dict(prior)
    if real or own:
        table = _Table([*real, *own], prior)
        importance = np.array([1.0] * len(real) + [OWN_WEIGHT] * len(own))
        for feature, change in zip(table.names, table.fit(importance), strict=True):
            weights[feature] = weights.get(feature, 0.0) + change
        sharpness = _sharpness(table, importance, len(real))
        weights = {feature: weight * sharpness for feature, weight in weights.items()}
    surface = _surface([e.sentence for e in examples], [e.sentence for e in extra])
    for feature, row in (start.surface if start else {}).items():
        surface[feature] = surface.get(feature, 0.0) + np.array(row)
    return Critic(
        {f: round(float(w), 3) for f, w in weights.items() if abs(w) >= _SMALLEST_WEIGHT},
        {
            f: (w.round(2) + 0.0).tolist()
            for f, w in surface.items()
            if abs(w).max() >= 2 * _SMALLEST_WEIGHT
        },
    )


class _Table:
    """The examples as matrices. An answer is a contest's number, doubled, plus one for a yes."""

    def __init__(self, examples: Sequence[Example], prior: Mapping[str, float]) -> None:
        contests: dict[Contest, int] = {}
        moves: list[list[int]] = []
        taught: list[list[int]] = []
        options: list[list[int]] = []
        sizes: list[int] = []
        for example in examples:
            starts = []
            for decision in example.decisions:
                starts.append(len(moves))
                sizes.append(len(decision))
                for made in decision:
                    answers = [2 * contests.setdefault(c, len(contests)) + yes for c, yes in made]
                    moves.append(answers)
                    both = zip(answers, made, strict=True)
                    taught.append([a for a, claim in both if example.bears_on(claim.contest)])
            options += [[starts[d] + m for d, m in option.moves] for option in example.options]
        self.moves = _incidence(moves, 2 * len(contests))
        self.options = _incidence(options, len(moves))
        self.taught = (self.options @ _incidence(taught, 2 * len(contests))).sign()
        self.decision_of = np.repeat(np.arange(len(sizes)), sizes)
        self.example_of = np.repeat(np.arange(len(examples)), [len(e.options) for e in examples])
        self.priors = np.array([option.prior for e in examples for option in e.options])
        self.fits = np.array([option.fits for e in examples for option in e.options])
        named = [features(contest) for contest in contests]
        self.features, self.names = _vectorised(named)
        self.offsets = np.array([sum(prior.get(f, 0.0) for f in some) for some in named])

    def odds(self, change: Vector) -> Vector:
        return np.asarray(self.offsets + self.features @ change)

    def probabilities(self, odds: Vector) -> Vector:
        """Of each scoping, given its sentence."""
        scores = np.exp(self.moves @ log_expit(np.column_stack((-odds, odds)).ravel()))
        moves = np.log(_shares(scores, self.decision_of))
        return _shares(np.exp(self.priors + self.options @ moves), self.example_of)

    def fit(self, importance: Vector) -> Vector:
        """How far each weight moves from where it started."""
        change = np.zeros(len(self.names))
        for _ in range(_ROUNDS if self.names else 0):
            shares = _shares(self.probabilities(self.odds(change)) * self.fits, self.example_of)
            change = self._regress(self.taught.T @ (shares * importance[self.example_of]))
        return change

    def _regress(self, counts: Vector) -> Vector:
        # scikit-learn takes no offset. It is a column here, whose weight two heavy rows pin at 1.
        answers = np.flatnonzero(counts > 1e-4)
        rows = sparse.hstack((self.offsets[:, None], self.features), format="csr")[answers // 2]
        pins = _incidence([[0], [0]], rows.shape[1])
        model = LogisticRegression(
            alpha=1 / _STRENGTH, fit_intercept=False, solver="newton-cg", tol=1e-7
        )
        model.fit(
            sparse.vstack((rows, pins), format="csr"),
            np.append(answers % 2, (0, 1)),
            np.append(counts[answers], _PIN * expit([-1, 1])),
        )
        return np.asarray(model.coef_[0, 1:])


def _sharpness(table: _Table, importance: Vector, real: int) -> float:
    """The factor on all weights under which held-out sentences are likeliest."""
    if real < _FEWEST_TO_CALIBRATE:
        return 1.0
    index = np.arange(len(importance))
    folds = [(index % _CALIBRATION_FOLDS == n) & (index < real) for n in range(_CALIBRATION_FOLDS)]
    odds = [table.odds(table.fit(importance * ~fold)) for fold in folds]

    def loss(factor: float) -> float:
        fitting = (
            np.bincount(table.example_of, table.probabilities(factor * some) * table.fits)[fold]
            for some, fold in zip(odds, folds, strict=True)
        )
        return -float(sum(np.log(p + 1e-12).sum() for p in fitting))

    return float(minimize_scalar(loss, bounds=(0.5, 2), options={"xatol": 0.01}).x)


def _surface(real: Sequence[Labelled], own: Sequence[Labelled]) -> dict[str, Vector]:
    """A weight for each label and feature of the words alone."""
    rows = [
        (named, LABELS.index(pair.label), weight)
        for sentences, weight in ((real, 1.0), (own, OWN_WEIGHT))
        for sentence in sentences
        for named, pair in zip(_surface_rows(sentence), sentence.pairs, strict=True)
    ]
    rows += [(["bias"], label, 0.1) for label in range(len(LABELS))]  # a file may lack a label
    named, labels, weights = zip(*rows, strict=True)
    matrix, names = _vectorised(named)
    model = LogisticRegression(alpha=1 / _STRENGTH, fit_intercept=False, max_iter=300)
    return dict(zip(names, model.fit(matrix, labels, np.array(weights)).coef_.T, strict=True))


@lru_cache(maxsize=8192)
def _surface_rows(sentence: Labelled) -> list[list[str]]:
    spans = determiners(sentence.text)
    return [surface_features(sentence.text, p.first, p.second, spans) for p in sentence.pairs]


def _vectorised(named: Iterable[Sequence[str]]) -> tuple[Any, list[str]]:
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(name, len(columns)) for name in some] for some in named]
    return _incidence(rows, len(columns)), list(columns)


def _incidence(rows: Sequence[Sequence[int]], width: int) -> Any:
    columns = np.array([column for row in rows for column in row], dtype=np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_matrix((np.ones(len(columns)), columns, starts), shape=(len(rows), width))


def _shares(values: Vector, groups: NDArray[np.intp]) -> Vector:
    """Each value as a part of its group's total."""
    values = values + 1e-300
    return np.asarray(values / np.bincount(groups, values)[groups])
