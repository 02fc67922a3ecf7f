"""One reading of a whole passage: a world, with a constraint for each sentence and axiom."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from grammar.terms import Formula
from interpreter.games.constraints import Constraint
from interpreter.games.session import Session
from interpreter.games.world import World

CLASH = "It clashes with the other rules."


@dataclass(frozen=True)
class Rule:
    """A sentence of the set-up or of the rules, or an assumed axiom, which has no formula.

    An axiom that `is_remark` constrains nothing, and tells how the passage was taken.
    """

    kind: Literal["setup", "rule", "axiom"]
    text: str
    constraint: Constraint
    formula: Formula | None = None
    is_remark: bool = False


@dataclass(frozen=True)
class Omission:
    """A rule that was left out, and why."""

    text: str
    reason: str


class Option(NamedTuple):
    """One way to take a sentence, or one set of axioms. `cost` is a negative log probability."""

    cost: float
    parts: tuple[Rule | Omission, ...]

    @property
    def constraints(self) -> list[Constraint]:
        return [part.constraint for part in self.parts if isinstance(part, Rule)]


Choice = tuple[Option, ...]  # cheapest first


def choice_of(options: Iterable[Option], most: int | None = None) -> Choice:
    """The cheapest options, with the first one free."""
    ranked = sorted(options, key=lambda option: option.cost)[:most]
    return tuple(option._replace(cost=option.cost - ranked[0].cost) for option in ranked)


@dataclass(frozen=True)
class GameModel:
    """With rules `omitted`, it has more arrangements than the game has."""

    world: World
    session: Session
    rules: tuple[Rule, ...]
    omitted: tuple[Omission, ...] = ()

    @cached_property
    def constraints(self) -> list[Constraint]:
        return [rule.constraint for rule in self.rules]
