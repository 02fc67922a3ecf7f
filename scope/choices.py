"""Best-first search over the choices that a deterministic procedure makes."""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from math import inf, log
from typing import NamedTuple

from grammar.semantics.base import Mismatch


class Run:
    """Follows a script of choices, then takes the likeliest option and notes those passed over."""

    def __init__(self, script: tuple[int, ...], log_probability: float) -> None:
        self.script = script
        self.log_probability = log_probability
        self.taken: list[int] = []
        self.passed: list[tuple[float, tuple[int, ...]]] = []

    def choose(self, log_probabilities: Callable[[], Sequence[float]]) -> int:
        """The scores are asked for only where the script has run out."""
        if len(self.taken) < len(self.script):
            best = self.script[len(self.taken)]
        else:
            scores = log_probabilities()
            best = max(range(len(scores)), key=scores.__getitem__)
            self.passed += [
                (self.log_probability + score, (*self.taken, index))
                for index, score in enumerate(scores)
                if index != best
            ]
            self.log_probability += scores[best]
        self.taken.append(best)
        return best

    def doubt(self, factor: float) -> None:
        """Make the outcome less likely. A script's probability holds the doubts met before its end."""
        if len(self.taken) >= len(self.script):
            self.log_probability += log(factor)

    def pick[Option](self, weighted: Sequence[tuple[float, Option]]) -> Option:
        """One of the options, in proportion to their weights."""
        if len(weighted) == 1:
            return weighted[0][1]
        total = sum(weight for weight, _ in weighted)
        return weighted[self.choose(lambda: [log(w / total) for w, _ in weighted])][1]


class Outcomes[Result](NamedTuple):
    found: list[tuple[float, Result]]  # with their log probabilities, best first
    cut: bool  # whether the limit on runs stopped the search


def explore[Result](
    procedures: Sequence[tuple[float, Callable[[Run], Result]]], runs: int, beam: float = -inf
) -> Outcomes[Result]:
    """The likeliest outcomes of some procedures, each given with its own log probability.

    A script's probability bounds that of all its outcomes, so the search stops once the rest fall
    more than `beam` below the best. A run that raises `Mismatch` has no outcome.
    """
    agenda: list[tuple[float, int, tuple[int, ...]]] = []
    for index, (log_probability, _) in enumerate(procedures):
        heappush(agenda, (-log_probability, index, ()))
    found: list[tuple[float, Result]] = []
    floor = -inf
    while agenda and -agenda[0][0] >= floor and runs:
        runs -= 1
        cost, index, script = heappop(agenda)
        run = Run(script, -cost)
        try:
            result = procedures[index][1](run)
        except Mismatch:
            pass
        else:
            found.append((run.log_probability, result))
            floor = max(floor, run.log_probability + beam)
        for bound, longer in run.passed:
            heappush(agenda, (-bound, index, longer))
    found.sort(key=lambda outcome: -outcome[0])
    return Outcomes(found, bool(agenda) and -agenda[0][0] >= floor)
