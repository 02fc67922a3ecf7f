"""The models that one world allows, as a choice for each sentence and each set of axioms."""

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations, starmap

import z3

from grammar.errors import LimitError
from grammar.operations import constants
from grammar.terms import TRUE
from interpreter.games.choices import Choices
from interpreter.games.constraints import Constraint, all_of, negate
from interpreter.games.layouts import worlds
from interpreter.games.model import Choice, GameModel, Omission, Rule
from interpreter.games.passage import Passage
from interpreter.games.session import Session
from interpreter.games.world import World

MAX_WORLDS = 32
_HASTY = 5  # the part of a check's effort in which rules should prove able to hold
_STEP = 10  # of the grounder, in Z3's units
_REDUNDANT = 1.5  # for a rule about named members that the axioms already imply
Picks = tuple[int, ...]


class Space:
    """The models of one world. Each is given by the option that it picks from each choice.

    Its search may start from a `seed`. A `wide` space has the far-fetched options too.
    """

    def __init__(
        self,
        passage: Passage,
        world: World,
        cost: float,
        session: Session,
        seed: GameModel | None = None,
        wide: bool = False,
    ) -> None:
        self.passage, self.world, self.cost = passage, world, cost
        self.session, self.seed = session, seed
        self.is_hard = False  # whether some picks were passed over for the effort that they took
        self.source = Choices(passage, world, session, wide)

    @cached_property
    def choices(self) -> list[Choice]:
        return self.source.all()

    def starts(self) -> Iterator[Picks]:
        """The likeliest picks, and those that are most like the seed."""
        yield (0,) * len(self.choices)
        if self.seed:
            yield tuple(_most_like(choice, self.seed) for choice in self.choices)

    @property
    def effort(self) -> int:
        return self.session.effort + _STEP * self.world.steps // self.session.allowance

    def cost_of(self, picks: Picks) -> float:
        return self.cost + sum(choice[pick].cost for choice, pick in self._picked(picks))

    def setup_cost(self, picks: Picks) -> float:
        """The part of the cost that comes of how the set-up was read."""
        described = list(self._picked(picks))[1 : 1 + self.passage.setup]
        return sum(choice[pick].cost for choice, pick in described)

    def _picked(self, picks: Picks) -> Iterator[tuple[Choice, int]]:
        return zip(self.choices, picks, strict=True)

    def clashing(self, picks: Picks) -> list[int]:
        """Some choices whose picks cannot hold together; none if all can."""
        held = [
            (place, constraint)
            for place, (choice, pick) in enumerate(self._picked(picks))
            for constraint in choice[pick].constraints
        ]
        try:
            with self.session.sparing(_HASTY):
                self.session.possible(constraint for _, constraint in held)
        except LimitError:
            # An arrangement is soon found where there is one, so the set-up was probably misread.
            if doubtful := [p for p, c in held if 0 < p <= self.passage.setup and c is not True]:
                self.is_hard = True
                return doubtful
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
            and not self.session.plainly_possible(broken := [*given, negate(rule.constraint)])
            and any(self.world.entity(name.name) for name in constants(rule.formula or TRUE))
            and self.session.plainly_impossible(broken)
            for rule in model.rules
        )

    def alike(self, first: GameModel, second: GameModel) -> bool:
        """Whether two models have the same arrangements."""

        def beyond(inner: list[Constraint], outer: list[Constraint]) -> list[Constraint]:
            return [*inner, negate(all_of(c for c in outer if c not in inner))]

        gaps = list(starmap(beyond, permutations((first.constraints, second.constraints))))
        return (
            first.omitted == second.omitted
            and not any(map(self.session.plainly_possible, gaps))
            and all(map(self.session.plainly_impossible, gaps))
        )


def spaces(passage: Passage) -> list[Space]:
    context = z3.Context()
    return [
        Space(passage, world, cost, Session(list(world.cells), context, world.definitions))
        for cost, world in worlds(passage)[:MAX_WORLDS]
    ]


def _most_like(choice: Choice, model: GameModel) -> int:
    """The fullest option that the model has. An omission is not copied, as it may now be needless."""
    held = [pick for pick, option in enumerate(choice) if set(option.parts) <= set(model.rules)]
    return max(held, key=lambda pick: len(choice[pick].parts), default=0)
