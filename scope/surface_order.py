"""A scorer that needs no training: it prefers the order of the text."""

from __future__ import annotations

from math import exp, log

from scope.operators import Move
from scope.retrieval import Decision


def surface_order(decision: Decision) -> list[float]:
    scores = [_score(move, decision) for move in decision.moves]
    total = log(sum(map(exp, scores)))
    return [score - total for score in scores]


def _score(move: Move, decision: Decision) -> float:
    if len(move.operators) != 1:
        return 0.5 if move.operators else 0.0
    operator = move.operators[0]
    crossed = sum(other.permutes for other in decision.store.over(operator))
    distributive = operator.source.words in ("each", "per")
    penalty = {"chain": 0.0, "nested": 0.5, "island": 4.0}[operator.depth]
    return 2.5 * distributive - 2.0 * crossed - penalty
