"""The three classifiers of Higgins and Sadock (2003), over rows of binary features."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

Matrix = NDArray[np.float64]

_VALIDATION_SHARE = 150 / 804


class _Classifier(ABC):
    """`weights_` has a row for each feature and a column for each class."""

    classes_: NDArray[Any]
    weights_: Matrix
    bias_: Matrix
    prior_: Matrix

    def fit(self, rows: Matrix, labels: Any) -> Self:
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        targets = np.eye(len(self.classes_))[numbers]
        self.prior_ = targets.mean(axis=0)
        self._learn(rows, targets)
        return self

    def predict_proba(self, rows: Matrix) -> Matrix:
        return np.asarray(softmax(rows @ self.weights_ + self.bias_, axis=1))

    def predict(self, rows: Matrix) -> NDArray[Any]:
        return np.asarray(self.classes_[self.predict_proba(rows).argmax(axis=1)])

    @abstractmethod
    def activity(self) -> Matrix:
        """How strongly each feature speaks for each class, by the paper's measure."""

    @abstractmethod
    def _learn(self, rows: Matrix, targets: Matrix) -> None: ...


class InterpolatedBayes(_Classifier):
    """Naive Bayes. P(feature | class) is mixed with P(feature); the paper gives no proportion."""

    def __init__(self, interpolation: float = 0.1) -> None:
        self.interpolation = interpolation

    def _learn(self, rows: Matrix, targets: Matrix) -> None:
        self.frequency_ = rows.mean(axis=0)[:, None]
        within = rows.T @ targets / targets.sum(axis=0)
        mixed = (1 - self.interpolation) * within + self.interpolation * self.frequency_
        self.likelihood_ = mixed.clip(1e-12, 1 - 1e-12)
        absent = np.log1p(-self.likelihood_)
        self.weights_ = np.log(self.likelihood_) - absent
        self.bias_ = np.log(self.prior_) + absent.sum(axis=0)

    def activity(self) -> Matrix:
        logs = np.log(self.likelihood_)
        others = (logs.sum(axis=1, keepdims=True) - logs) / max(len(self.classes_) - 1, 1)
        return np.asarray(self.frequency_ * np.exp(logs - others))


class _Validated(_Classifier):
    """Keeps the weights of the epoch that classifies held-back rows best."""

    def __init__(self, epochs: int = 100, seed: int = 0) -> None:
        self.epochs, self.seed = epochs, seed

    def _learn(self, rows: Matrix, targets: Matrix) -> None:
        order = np.random.default_rng(self.seed).permutation(len(rows))
        held, kept = np.split(order, [int(len(rows) * _VALIDATION_SHARE)])
        checks, answers = rows[held], targets[held].argmax(axis=1)
        best = -1
        for weights, bias in self._epochs(rows[kept], targets[kept]):
            if (right := ((checks @ weights + bias).argmax(axis=1) == answers).sum()) >= best:
                best, self.weights_, self.bias_ = right, weights, bias

    @abstractmethod
    def _epochs(self, rows: Matrix, targets: Matrix) -> Iterator[tuple[Matrix, Matrix]]: ...


class MaximumEntropy(_Validated):
    """The class's prior times a factor for each feature, by generalised iterative scaling."""

    def _epochs(self, rows: Matrix, targets: Matrix) -> Iterator[tuple[Matrix, Matrix]]:
        bias = np.log(self.prior_)
        weights = np.zeros((rows.shape[1], len(bias)))
        observed, most = rows.T @ targets, max(rows.sum(axis=1).max(), 1)
        for _ in range(self.epochs):
            expected = rows.T @ softmax(rows @ weights + bias, axis=1)
            # As is usual, a feature has a factor only for the classes that it was seen with.
            ratio = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
            weights = weights + np.log(ratio) / most
            yield weights, bias

    def activity(self) -> Matrix:
        return np.asarray(np.exp(self.weights_) * self.prior_**0.25)


class SoftmaxPerceptron(_Validated):
    """One layer with softmax outputs, trained by backpropagation in small batches."""

    _RATE, _BATCH = 0.3, 64

    def _epochs(self, rows: Matrix, targets: Matrix) -> Iterator[tuple[Matrix, Matrix]]:
        weights, bias = np.zeros((rows.shape[1], targets.shape[1])), np.zeros(targets.shape[1])
        for _ in range(self.epochs):
            for start in range(0, len(rows), self._BATCH):
                batch, wanted = (a[start : start + self._BATCH] for a in (rows, targets))
                error = (softmax(batch @ weights + bias, axis=1) - wanted) / self._BATCH
                weights = weights - self._RATE * batch.T @ error
                bias = bias - self._RATE * error.sum(axis=0)
            yield weights, bias

    def activity(self) -> Matrix:
        return self.weights_
