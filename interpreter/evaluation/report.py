"""What an evaluation shows, in a form that both the terminal and the HTML page take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from interpreter.evaluation.scores import Score


@dataclass(frozen=True)
class Table:
    """In a `matrix`, the page shades each count by its share of the row."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int | Score]]
    matrix: bool = False


@dataclass(frozen=True)
class Plot:
    """A line through points. `y` is a share, and `x` runs from zero to `x_end`."""

    title: str
    x: str
    y: str
    points: Sequence[tuple[float, float]]
    x_end: float = 1
    diagonal: bool = False


@dataclass(frozen=True)
class Miss:
    text: str
    right: str
    given: str
    cause: str


@dataclass(frozen=True)
class Case:
    """The misses on one input, and `workings` for each of its sentences."""

    title: str
    misses: Sequence[Miss]
    workings: Sequence[dict[str, Any]] = ()


@dataclass(frozen=True)
class Report:
    title: str
    tables: Sequence[Table]
    plots: Sequence[Plot] = ()
    cases: Sequence[Case] = ()


def misses_table(cases: Iterable[Case]) -> Table:
    rows = [(c.title, m.text, m.right, m.given, m.cause) for c in cases for m in c.misses]
    return Table("Misses", ("Input", "Item", "Right", "Given", "Cause"), rows)
