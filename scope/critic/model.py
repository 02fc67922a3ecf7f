"""The critic's weights, how they score a decision, and their file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import exp, isfinite, log, log1p
from pathlib import Path
from typing import Any

from grammar.errors import InputError
from grammar.terms import Span
from scope.critic.contests import Claim, Contest, claims
from scope.critic.features import features
from scope.critic.surface import surface_features
from scope.labels import LABELS, Label, read_text
from scope.retrieval import Decision

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.json")
_KIND = "scopal critic"
_LARGEST_WEIGHT = 1000
_REMEMBERED = 4096


@dataclass(frozen=True)
class Critic:
    """A `Scorer`. `weights` judge contests; `surface` has a weight for each label, in order."""

    weights: Mapping[str, float]
    surface: Mapping[str, Sequence[float]] = field(default_factory=dict)
    _known: dict[Contest, float] = field(default_factory=dict, repr=False, compare=False)

    def __call__(self, decision: Decision) -> list[float]:
        return self.judge(claims(decision))

    def judge(self, moves: Sequence[Sequence[Claim]]) -> list[float]:
        """The log probability of each move, from what it claims."""
        scores = [
            sum(_log_sigmoid(self.odds(c) if yes else -self.odds(c)) for c, yes in made)
            for made in moves
        ]
        return _normalised(scores)

    def odds(self, contest: Contest) -> float:
        """The log odds that the answer is yes."""
        if (odds := self._known.get(contest)) is None:
            if len(self._known) > _REMEMBERED:
                self._known.clear()
            odds = self._known[contest] = sum(self.weights.get(f, 0.0) for f in features(contest))
        return odds

    def guess(
        self, text: str, first: Span, second: Span, spans: Sequence[Span]
    ) -> dict[Label, float]:
        """The probability of each label, for two of the determiners at `spans`, with no parse."""
        named = surface_features(text, first, second, spans)
        rows = [self.surface[feature] for feature in named if feature in self.surface]
        scores = _normalised([sum(row[index] for row in rows) for index in range(len(LABELS))])
        return dict(zip(LABELS, map(exp, scores), strict=True))

    def save(self, path: Path) -> None:
        tables = {"weights": self.weights, "surface": self.surface}
        parts = [f'"kind": "{_KIND}"', f'"format": {FORMAT}']
        for name, table in tables.items():
            lines = (f"{json.dumps(key)}: {json.dumps(table[key])}" for key in sorted(table))
            parts.append(f'"{name}": {{\n' + ",\n".join(lines) + "\n}")
        try:
            path.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None

    @classmethod
    def load(cls, path: Path | str) -> Critic:
        text = read_text(Path(path))
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: not JSON: {error}") from None
        if not isinstance(data, dict) or data.get("kind") != _KIND:
            raise InputError(f"{path}: not a critic. Make one with `scopal train critic`.")
        if data.get("format") != FORMAT:
            raise InputError(
                f"{path}: format {data.get('format')}, but this version reads format {FORMAT}. "
                "Train the critic again."
            )
        weights, surface = data.get("weights"), data.get("surface")
        if not (isinstance(weights, dict) and all(map(_is_weight, weights.values()))):
            raise InputError(f'{path}: "weights" must give a number for each feature')
        if not (isinstance(surface, dict) and all(map(_is_row, surface.values()))):
            raise InputError(f'{path}: "surface" must give {len(LABELS)} numbers for each feature')
        return cls(weights, surface)


@cache
def shipped() -> Critic:
    return Critic.load(SHIPPED)


def _is_weight(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= _LARGEST_WEIGHT and isfinite(value)


def _is_row(row: Any) -> bool:
    return isinstance(row, list) and len(row) == len(LABELS) and all(map(_is_weight, row))


def _log_sigmoid(x: float) -> float:
    return min(x, 0.0) - log1p(exp(-abs(x)))


def _normalised(scores: list[float]) -> list[float]:
    best = max(scores)
    total = best + log(sum(exp(score - best) for score in scores))
    return [score - total for score in scores]
