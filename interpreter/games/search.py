"""Searches layouts, readings and axioms together for the model under which the questions make sense.

No answer key is used. A question supports a model when exactly one of its options passes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from math import inf

import z3

from grammar.errors import LimitError
from grammar.operations import constants
from grammar.terms import TRUE
from interpreter.games.choices import Choices
from interpreter.games.constraints import Constraint, all_of, negate
from interpreter.games.layouts import worlds
from interpreter.games.model import Choice, GameModel, Omission, Rule
from interpreter.games.passage import Passage
from interpreter.games.questions import Outcome, ReadQuestion, answer
from interpreter.games.session import Session
from interpreter.games.world import World

MAX_WORLDS = 24
MAX_MODELS = 80  # under which the questions are tried
MAX_STEPS = 600  # those too whose rules clash
MAX_EFFORT = 12_000_000  # Z3's and the grounder's, in all
_STEP = 10  # of the grounder, in Z3's units
CLOSE = 1.0  # models whose scores differ by less are equally good
_PENALTIES = {"passes": 0.0, "silent": 2.5, "fails": 4.0}
_REDUNDANT = 1.5  # for a rule about named members that the axioms already imply
Picks = tuple[int, ...]


@dataclass(frozen=True)
class Trial:
    model: GameModel
    cost: float  # how unlikely the reading is in itself
    outcomes: tuple[Outcome, ...]

    @cached_property
    def misfit(self) -> float:
        return sum(_PENALTIES[outcome.fit] for outcome in self.outcomes)

    @property
    def score(self) -> float:
        return self.cost + self.misfit


class Space:
    """The models of one world. Each is given by the option that it picks from each choice."""

    def __init__(self, passage: Passage, world: World, cost: float, context: z3.Context) -> None:
        self.passage, self.world, self.cost = passage, world, cost
        self.session = Session(list(world.cells), context)

    @cached_property
    def choices(self) -> list[Choice]:
        return Choices(self.passage, self.world, self.session).all()

    @property
    def effort(self) -> int:
        return self.session.effort + _STEP * self.world.steps // self.session.allowance

    def cost_of(self, picks: Picks) -> float:
        return self.cost + sum(choice[pick].cost for choice, pick in self._picked(picks))

    def _picked(self, picks: Picks) -> Iterator[tuple[Choice, int]]:
        return zip(self.choices, picks, strict=True)

    def clashing(self, picks: Picks) -> list[int]:
        """Some choices whose picks cannot hold together; none if all can."""
        held = [
            (place, constraint)
            for place, (choice, pick) in enumerate(self._picked(picks))
            for constraint in choice[pick].constraints
        ]
        core = self.session.conflict([constraint for _, constraint in held])
        return list(dict.fromkeys(held[index][0] for index in core))

    def model(self, picks: Picks) -> GameModel:
        parts = [part for choice, pick in self._picked(picks) for part in choice[pick].parts]
        rules = tuple(part for part in parts if isinstance(part, Rule))
        omitted = tuple(part for part in parts if isinstance(part, Omission))
        return GameModel(self.world, self.session, rules, omitted)

    def redundancy(self, model: GameModel) -> float:
        given = [rule.constraint for rule in model.rules if rule.kind != "rule"]
        return _REDUNDANT * sum(
            rule.kind == "rule"
            and isinstance(rule.constraint, str)
            and any(self.world.entity(name.name) for name in constants(rule.formula or TRUE))
            and self.session.necessary(rule.constraint, given)
            for rule in model.rules
        )

    def alike(self, first: GameModel, second: GameModel) -> bool:
        """Whether two models have the same arrangements."""

        def within(inner: list[Constraint], outer: list[Constraint]) -> bool:
            extra = all_of(constraint for constraint in outer if constraint not in inner)
            return not self.session.possible([*inner, negate(extra)])

        return (
            first.omitted == second.omitted
            and within(first.constraints, second.constraints)
            and within(second.constraints, first.constraints)
        )


def spaces(passage: Passage) -> list[Space]:
    context = z3.Context()
    return [Space(passage, world, cost, context) for cost, world in worlds(passage)[:MAX_WORLDS]]


class Search:
    """Best first. A clash changes one of the choices in it; failing questions change any one."""

    def __init__(self, found: Sequence[Space], questions: Sequence[ReadQuestion]) -> None:
        self.spaces, self.questions = found, questions
        self.trials: list[Trial] = []
        self._best = inf
        self._tried = 0
        self._abandoned: set[int] = set()
        self._agenda: list[tuple[float, int, Picks, float]] = []
        self._parents: dict[tuple[int, Picks], GameModel | None] = {}
        # Questions that were not read count against every model alike.
        self._floor = _PENALTIES["silent"] * sum(bool(q.unread) for q in questions)
        for index, space in enumerate(found):
            heappush(self._agenda, (1.5 * space.cost, index, (), 0.0))

    def run(self) -> list[Trial]:
        """The models under which every question was tried, best first."""
        start = self._effort()
        for _ in range(MAX_STEPS):
            if not self._agenda or self._tried == MAX_MODELS:
                break
            _, index, picks, handicap = heappop(self._agenda)
            space = self.spaces[index]
            if (space.cost_of(picks) if picks else space.cost) + self._floor >= self._best + CLOSE:
                continue
            if index in self._abandoned or self._effort() - start > MAX_EFFORT:
                self._abandoned.add(index)
                continue
            try:
                if picks:
                    self._visit(index, picks, handicap)
                else:
                    self._offer(index, (0,) * len(space.choices), 0.0, None)
            except LimitError:
                self._abandoned.add(index)
        return sorted(self.trials, key=lambda trial: trial.score)

    @property
    def gave_up(self) -> bool:
        """Whether a reading that could have been the best was left for the effort that it took."""
        return any(self.spaces[i].cost + self._floor < self._best for i in self._abandoned)

    def _effort(self) -> int:
        return sum(space.effort for space in self.spaces)

    def _offer(self, index: int, picks: Picks, handicap: float, parent: GameModel | None) -> None:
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
                    self._offer(index, _with(picks, place, picks[place] + 1), handicap, parent)
            return
        model = space.model(picks)
        if parent and space.alike(parent, model):
            return
        misfit = self._try(model, space.cost_of(picks) + space.redundancy(model))
        for place, choice in enumerate(space.choices):
            for pick in range(len(choice)):
                # A model that is nearly right is likelier to be one change from right.
                self._offer(index, _with(picks, place, pick), 0.45 * misfit, model)

    def _try(self, model: GameModel, cost: float) -> float:
        """The model's misfit, which is only estimated once it cannot be among the best."""
        self._tried += 1
        outcomes: list[Outcome] = []
        misfit = 0.0
        for question in self.questions:
            if len(outcomes) > 2 and cost + self._floor + misfit >= self._best + CLOSE:
                return misfit * len(self.questions) / len(outcomes)
            outcomes.append(answer(question, model))
            misfit += 0.0 if question.unread else _PENALTIES[outcomes[-1].fit]
        self.trials.append(Trial(model, cost, tuple(outcomes)))
        self._best = min(self._best, self.trials[-1].score)
        return misfit


def _with(picks: Picks, place: int, pick: int) -> Picks:
    return (*picks[:place], pick, *picks[place + 1 :])
