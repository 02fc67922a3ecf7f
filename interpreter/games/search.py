"""Searches layouts, readings and axioms together for the model under which the questions make sense.

No answer key is used. A question supports a model when exactly one of its options passes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import count

from grammar.errors import LimitError
from interpreter.games.choices import Choice, choices
from interpreter.games.layouts import worlds
from interpreter.games.model import GameModel, Omission, Rule
from interpreter.games.passage import Passage
from interpreter.games.questions import Outcome, ReadQuestion, answer
from interpreter.games.session import Session
from interpreter.games.world import World

MAX_WORLDS = 10
MAX_MODELS = 60
_PENALTIES = {"passes": 0.0, "silent": 2.5, "fails": 4.0}
Picks = tuple[int, ...]


@dataclass(frozen=True)
class Trial:
    model: GameModel
    cost: float  # how unlikely the reading is in itself
    outcomes: tuple[Outcome, ...]

    @property
    def misfit(self) -> float:
        return sum(_PENALTIES[outcome.fit] for outcome in self.outcomes)

    @property
    def unread(self) -> float:
        """The part of the misfit that no small change is likely to mend."""
        silent = sum(outcome.fit == "silent" for outcome in self.outcomes)
        return silent * _PENALTIES["silent"] * (0.3 if self.model.omitted else 0.6)

    @property
    def score(self) -> float:
        return self.cost + self.misfit


class Space:
    """The models of one world."""

    def __init__(self, passage: Passage, world: World, cost: float) -> None:
        self.passage, self.world, self.cost = passage, world, cost
        self.session = Session(list(world.cells))

    @cached_property
    def choices(self) -> list[Choice]:
        return choices(self.passage, self.world)

    def settled(self, forced: dict[int, int]) -> Picks | None:
        """Each choice's cheapest option that can hold with the forced ones and those before it."""
        held = [self._constraint(index, pick) for index, pick in forced.items()]
        if not self.session.possible(held):
            return None
        picks = []
        for index, choice in enumerate(self.choices):
            options = [forced[index]] if index in forced else range(len(choice.options))
            fitting = (
                p for p in options if self.session.possible([*held, self._constraint(index, p)])
            )
            picks.append(next(fitting, len(choice.options) - 1))
            held.append(self._constraint(index, picks[-1]))
        return tuple(picks)

    def _constraint(self, index: int, pick: int) -> bool | str:
        meaning = self.choices[index].options[pick].meaning
        return meaning.constraint if isinstance(meaning, Rule) else True

    def trial(self, picks: Picks, questions: Sequence[ReadQuestion]) -> Trial:
        options = [choice.options[pick] for choice, pick in zip(self.choices, picks, strict=True)]
        meanings = [option.meaning for option in options]
        model = GameModel(
            self.world,
            self.session,
            tuple(m for m in meanings if isinstance(m, Rule)),
            tuple(m for m in meanings if isinstance(m, Omission)),
        )
        # An axiom that the text rules out is no mark against the reading.
        cost = self.cost + sum(
            option.cost * (0.3 if choice.firmness < 1 and pick else 1)
            if choice.firmness < 1
            else option.cost
            for choice, option, pick in zip(self.choices, options, picks, strict=True)
        )
        return Trial(model, cost, tuple(answer(question, model) for question in questions))


def spaces(passage: Passage) -> list[Space]:
    return [Space(passage, world, cost) for cost, world in worlds(passage)[:MAX_WORLDS]]


def search(found: Sequence[Space], questions: Sequence[ReadQuestion]) -> list[Trial]:
    """The models that were tried, best first."""
    tick = count()
    agenda: list[tuple[float, int, int, dict[int, int]]] = []
    for index, space in enumerate(found):
        heappush(agenda, (space.cost, next(tick), index, {}))
    trials: list[Trial] = []
    seen: set[tuple[int, Picks]] = set()
    best = float("inf")
    for _ in range(4 * MAX_MODELS):
        if not agenda or len(trials) == MAX_MODELS or agenda[0][0] >= best:
            break
        _, _, index, forced = heappop(agenda)
        space = found[index]
        try:
            picks = space.settled(forced)
            if picks is None or (index, picks) in seen:
                continue
            seen.add((index, picks))
            trial = space.trial(picks, questions)
        except LimitError:
            continue
        trials.append(trial)
        best = min(best, trial.score)
        for place, (choice, pick) in enumerate(zip(space.choices, picks, strict=True)):
            for other, option in enumerate(choice.options):
                if other != pick and place not in forced:
                    extra = abs(option.cost - choice.options[pick].cost)
                    # A model that is nearly right is likelier to be one change from right.
                    promise = trial.cost + extra + 0.4 * trial.misfit + trial.unread
                    heappush(agenda, (promise, next(tick), index, {**forced, place: other}))
    return sorted(trials, key=lambda trial: trial.score)
