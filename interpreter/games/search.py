"""Searches layouts, readings and axioms together for the model under which the questions make sense.

No answer key is used. A question supports a model when exactly one of its options passes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from grammar.errors import LimitError
from interpreter.games.model import GameModel
from interpreter.games.questions import Outcome, ReadQuestion, answer
from interpreter.games.spaces import Picks, Space

MAX_MODELS = 120  # under which the questions are tried, in one run
MAX_STEPS = 2000  # those too whose rules clash
MAX_EFFORT = 12_000_000  # Z3's and the grounder's
CLOSE = 1.0  # models whose scores differ by less are equally good
_DIVE = 0.3  # of the cost of ending a clash is forgiven for now, so that some model is reached
_HOPELESS = 14.0
_CONFIRMING = 25  # steps in search of a rival to a convincing model
UNLIKELY = 4.0  # the cost from which a model is far-fetched
CONVINCING = 5  # so many questions do not suit a wrong model by luck
# One option of these passes under any model, so passing tells nothing.
COUNTS = ("how many", "minimum or maximum", "earliest or latest")
_PENALTIES = {"passes": 0.0, "silent": 2.5, "fails": 4.0}


@dataclass(frozen=True)
class Trial:
    model: GameModel
    cost: float  # how unlikely the reading is in itself
    outcomes: tuple[Outcome, ...]
    setup_cost: float = 0.0  # the part of that which comes of the set-up
    reheard: tuple[bool, ...] = ()  # whether each outcome is that of a second hearing

    @cached_property
    def misfit(self) -> float:
        return sum(_PENALTIES[outcome.fit] for outcome in self.outcomes)

    @property
    def score(self) -> float:
        return self.cost + self.misfit

    @property
    def telling(self) -> int:
        """The questions that bear the model out."""
        reheard = self.reheard or (False,) * len(self.outcomes)
        return sum(
            outcome.fit == "passes" and outcome.kind not in COUNTS and not again
            for outcome, again in zip(self.outcomes, reheard, strict=True)
        )

    @cached_property
    def is_convincing(self) -> bool:
        """Whether it has every rule and suits every question, of which enough bear it out."""
        return not (self.model.omitted or self.misfit) and self.telling >= CONVINCING - 1


class Attempt(NamedTuple):
    """A model with each question's penalty, which is only estimated once it cannot be the best."""

    score: float
    space: Space
    model: GameModel
    penalties: tuple[float, ...]


class Search:
    """Best first. A clash changes one of the choices in it; failing questions change any one."""

    def __init__(self, questions: Sequence[ReadQuestion]) -> None:
        self.questions = questions
        self.spaces: list[Space] = []
        self.attempts: list[Attempt] = []
        self._trials: list[Trial] = []
        self._best = inf
        self._convinced = False
        self._abandoned: set[int] = set()
        self._agenda: list[tuple[float, int, Picks, float]] = []
        self._parents: dict[tuple[int, Picks], Attempt | None] = {}
        # Questions that were not read count against every model alike.
        self._floor = _PENALTIES["silent"] * sum(bool(q.unread) for q in questions)

    def run(self, spaces: Sequence[Space]) -> list[Trial]:
        """The models of this and earlier runs under which every question was tried, best first."""
        self._agenda = []
        for space in spaces:
            heappush(self._agenda, (1.5 * space.cost, len(self.spaces), (), 0.0))
            self.spaces.append(space)
        last, effort = len(self.attempts) + MAX_MODELS, dict.fromkeys(range(len(self.spaces)), 0)
        building = confirming = 0
        for _ in range(MAX_STEPS):
            if not self._agenda or len(self.attempts) == last or confirming == _CONFIRMING:
                break
            _, index, picks, handicap = heappop(self._agenda)
            space = self.spaces[index]
            if (space.cost_of(picks) if picks else space.cost) + self._floor >= self._best + CLOSE:
                continue
            # One hard world must leave some effort for the others.
            if sum(effort.values()) + effort[index] > MAX_EFFORT or index in self._abandoned:
                self._abandoned.add(index)
                continue
            # Nor may the building of ever less likely worlds leave no effort to try them.
            if not picks and building > MAX_EFFORT // 3:
                continue
            confirming += self._convinced
            effort[index] -= space.effort
            try:
                if picks:
                    self._visit(index, picks, handicap)
                else:
                    for start in space.starts():
                        self._offer(index, start, 0.0, None)
                    building += effort[index] + space.effort
            except LimitError:
                self._abandoned.add(index)
            effort[index] += space.effort
        return sorted(self._trials, key=lambda trial: trial.score)

    @property
    def gave_up(self) -> bool:
        """Whether a reading that could have been the best was left for the effort that it took."""
        left = (s for i, s in enumerate(self.spaces) if s.is_hard or i in self._abandoned)
        return any(space.cost + self._floor < self._best for space in left)

    def _offer(self, index: int, picks: Picks, handicap: float, parent: Attempt | None) -> None:
        if (index, picks) not in self._parents:
            self._parents[index, picks] = parent
            promise = self.spaces[index].cost_of(picks) + handicap
            if promise - handicap + self._floor < self._best + CLOSE:
                heappush(self._agenda, (promise, index, picks, handicap))

    def _visit(self, index: int, picks: Picks, handicap: float) -> None:
        space, parent = self.spaces[index], self._parents[index, picks]
        if places := space.clashing(picks):
            for place in places:
                if picks[place] + 1 < len(space.choices[place]):
                    changed = _with(picks, place, picks[place] + 1)
                    paid = space.cost_of(changed) - space.cost_of(picks)
                    self._offer(index, changed, handicap - _DIVE * paid, parent)
            return
        model = space.model(picks)
        if parent and space.alike(parent.model, model):
            return
        cost = space.cost_of(picks) + space.redundancy(model)
        penalties = self._try(model, cost, space.setup_cost(picks), parent)
        attempt = Attempt(cost + sum(penalties), space, model, penalties)
        self.attempts.append(attempt)
        # A model that is nearly right is likelier to be one change from right. But one missing axiom
        # can fail every question, and a far-fetched world can pass some by luck.
        handicap = 0.45 * min(sum(penalties), _HOPELESS) + 0.5 * space.cost
        for place, choice in enumerate(space.choices):
            for pick in range(len(choice)):
                self._offer(index, _with(picks, place, pick), handicap, attempt)

    def _try(
        self, model: GameModel, cost: float, setup_cost: float, parent: Attempt | None
    ) -> tuple[float, ...]:
        """The questions that the parent failed come first, since a change has to mend one of them."""
        order = range(len(self.questions))
        outcomes: dict[int, Outcome] = {}
        found: dict[int, float] = {}
        for index in sorted(order, key=lambda i: -parent.penalties[i] if parent else 0):
            hopeless = cost + self._floor + sum(found.values()) >= self._best + CLOSE
            if hopeless and len(found) > (1 if parent else 2):
                mean = sum(found.values()) / len(found)
                return tuple(found.get(i, parent.penalties[i] if parent else mean) for i in order)
            outcomes[index] = answer(self.questions[index], model)
            found[index] = 0.0 if self.questions[index].unread else _PENALTIES[outcomes[index].fit]
        self._trials.append(Trial(model, cost, tuple(map(outcomes.__getitem__, order)), setup_cost))
        if (trial := self._trials[-1]).score < self._best:
            self._best, self._convinced = trial.score, trial.is_convincing
        return tuple(map(found.__getitem__, order))


def _with(picks: Picks, place: int, pick: int) -> Picks:
    return (*picks[:place], pick, *picks[place + 1 :])
