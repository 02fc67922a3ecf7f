"""One reading of a whole passage: a world, with a constraint for each sentence and axiom."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from grammar.terms import Formula
from interpreter.games.constraints import Constraint
from interpreter.games.session import Session
from interpreter.games.world import World


@dataclass(frozen=True)
class Rule:
    """A sentence of the set-up or of the rules, or an assumed axiom, which has no formula."""

    kind: Literal["setup", "rule", "axiom"]
    text: str
    constraint: Constraint
    formula: Formula | None = None


@dataclass(frozen=True)
class Omission:
    """A rule that was left out, and why."""

    text: str
    reason: str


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
