"""Trains and tests the majority baseline and the models of the two papers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer

from interpreter.evaluation.scope.results import ActiveFeature
from interpreter.evaluation.scope.tasks import TASKS, THREE, Answers
from scope.baselines import andrew_maccartney, higgins_sadock
from scope.baselines.trees import Marked
from scope.labels import Label

MAJORITY = "majority"
PERCEPTRON, SERIAL, PARALLEL = "H&S perceptron", "H&S serial", "H&S parallel"
_MOST_ACTIVE = 8


@dataclass(frozen=True, slots=True)
class Item:
    """A labelled pair in its best or its gold tree, and in the parser's ten best."""

    label: Label
    marked: Marked
    parses: tuple[tuple[float, Marked], ...]


class Baselines:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        self._models: dict[str, tuple[Any, NDArray[np.float64]]] = {}
        for prefix, paper in (("A&M", andrew_maccartney), ("H&S", higgins_sadock)):
            self._columns = DictVectorizer(sparse=False)
            found = [dict.fromkeys([*paper.features(item.marked), "bias"], 1) for item in items]
            rows = self._columns.fit_transform(found)
            self._models |= {f"{prefix} {n}": (make, rows) for n, make in paper.MODELS.items()}
        self._parse_rows = [
            self._columns.transform(
                [dict.fromkeys([*higgins_sadock.features(m), "bias"], 1) for _, m in i.parses]
            )
            if i.parses
            else None
            for i in items
        ]

    def answers(self, splits: Sequence[NDArray[np.bool_]]) -> Answers:
        """Each split marks the pairs to test; the models are trained on the others."""
        answers: Answers = {}
        for task, classes in TASKS.items():
            gold = np.array([classes.get(item.label, "") for item in self.items])
            for tested in splits:
                for model, given in self._test(gold, tested):
                    row = answers.setdefault(model, {}).setdefault(task, [None] * len(gold))
                    for index, answer in zip(np.flatnonzero(tested), given, strict=True):
                        row[index] = answer and str(answer)
        return answers

    def _test(
        self, gold: NDArray[np.str_], tested: NDArray[np.bool_]
    ) -> Iterator[tuple[str, Sequence[str | None]]]:
        trained = ~tested & (gold != "")
        seen = Counter(gold[trained])
        commonest = [seen.most_common(1)[0][0] if seen else None] * int(tested.sum())
        yield MAJORITY, commonest
        perceptron = None
        for name, (make, rows) in self._models.items():
            model = make().fit(rows[trained], gold[trained]) if len(seen) > 1 else None
            yield name, list(model.predict(rows[tested])) if model else commonest
            perceptron = model if name == PERCEPTRON else perceptron
        if any(item.parses for item in self.items):
            for name, join in (
                (SERIAL, higgins_sadock.serial),
                (PARALLEL, higgins_sadock.parallel),
            ):
                joined = (self._join(perceptron, join, int(i)) for i in np.flatnonzero(tested))
                yield name, list(joined) if perceptron else commonest

    def _join(self, perceptron: Any, join: Any, index: int) -> str | None:
        if (rows := self._parse_rows[index]) is None:
            return None
        scores = [score for score, _ in self.items[index].parses]
        return str(perceptron.classes_[join(scores, perceptron.predict_proba(rows))])

    def active_features(self) -> Iterator[ActiveFeature]:
        """Of Higgins and Sadock's models, trained on all the pairs."""
        gold = [TASKS[THREE][item.label] for item in self.items]
        names = self._columns.feature_names_
        for name, (make, rows) in self._models.items():
            if make in higgins_sadock.MODELS.values():
                model = make().fit(rows, gold)
                ranked = sorted(np.ndenumerate(model.activity()), key=lambda cell: -cell[1])
                yield from [
                    ActiveFeature(name, names[row], str(model.classes_[column]), float(value))
                    for (row, column), value in ranked
                    if names[row] != "bias"
                ][:_MOST_ACTIVE]
