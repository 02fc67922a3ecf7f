"""The labelled formulas that make up an exported problem."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from grammar.terms import TRUE, Formula
from scope.logic import background, satisfiable
from scope.settling import presuppositions

Role = Literal["premise", "presupposition", "background", "hypothesis"]


class Line(NamedTuple):
    label: str
    role: Role
    formula: Formula


def problem_lines(premises: Sequence[Formula], hypothesis: Formula | None) -> list[Line]:
    """The premises, all else that the prover would assume, and the hypothesis last."""
    goal = [] if hypothesis is None else [hypothesis]
    presupposed = [p for p in map(presuppositions, goal) if _is_granted(p, premises)]
    assumed: dict[Role, Sequence[Formula]] = {
        "premise": premises,
        "presupposition": presupposed,
        "background": background([*premises, *goal, *presupposed]),
    }
    lines = [
        Line(f"{role}_{number}", role, f)
        for role, formulas in assumed.items()
        for number, f in enumerate(formulas, 1)
    ]
    return lines + [Line("hypothesis", "hypothesis", f) for f in goal]


def _is_granted(presupposed: Formula, premises: Sequence[Formula]) -> bool:
    return presupposed != TRUE and satisfiable([*premises, presupposed]) is not False
