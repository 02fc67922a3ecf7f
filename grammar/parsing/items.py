"""What the parser takes and gives: rules, lattice edges and derivations."""

from dataclasses import dataclass
from typing import NamedTuple


class Rule(NamedTuple):
    """A weighted production. A symbol that is never an `lhs` is a terminal."""

    lhs: str
    rhs: tuple[str, ...]
    log_probability: float


class Edge(NamedTuple):
    """One way to read the tokens from `start` up to `end` as a terminal."""

    start: int
    end: int
    terminal: str
    log_probability: float
    value: object = None


@dataclass(slots=True, eq=False)
class Derivation:
    """A rule applied to one child per symbol of its right side.

    Within a chart, equal derivations are one object, so they compare and hash by identity.
    """

    rule: int  # an index into `Pcfg.rules`
    children: tuple[Derivation | Edge, ...]
    start: int
    end: int
    log_probability: float
