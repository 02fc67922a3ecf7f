"""Exports of formulas and of whole problems. docs/exports.md describes the formats."""

from collections.abc import Sequence
from typing import Any, Protocol

from grammar import terms
from grammar.errors import InputError
from grammar.printing import STYLES
from interpreter.formats import json_form, nltk_logic, smtlib, tptp, z3_terms
from interpreter.formats.first_order import InexpressibleError
from interpreter.formats.problem import Line, problem_lines
from interpreter.formats.text import Notation
from interpreter.formats.z3_terms import Z3Theory
from interpreter.formula import Formula
from scope.logic import background

__all__ = [
    "FORMATS",
    "InexpressibleError",
    "Z3Theory",
    "encode",
    "encode_problem",
    "from_json",
    "to_json",
    "to_nltk",
    "to_z3",
    "z3_theory",
]

AnyFormula = Formula | terms.Formula


class _Format(Protocol):
    def encode(self, f: terms.Formula) -> str: ...

    def encode_problem(self, lines: Sequence[Line]) -> str: ...


_FORMATS: dict[str, _Format] = {
    **{style: Notation(style) for style in STYLES},
    "nltk": nltk_logic,
    "tptp": tptp,
    "smtlib": smtlib,
}
FORMATS = tuple(_FORMATS)


def encode(f: AnyFormula, format: str) -> str:
    """Text that the format's own tools read as it stands."""
    return _format(format).encode(_term(f))


def encode_problem(
    premises: Sequence[AnyFormula], hypothesis: AnyFormula | None, format: str
) -> str:
    """Whether the hypothesis follows or, if there is none, whether the premises can all hold."""
    goal = None if hypothesis is None else _term(hypothesis)
    return _format(format).encode_problem(problem_lines(list(map(_term, premises)), goal))


def to_nltk(f: AnyFormula) -> Any:
    """An `nltk.sem.Expression`."""
    return nltk_logic.expression(_term(f))


def to_z3(f: AnyFormula, ctx: Any = None) -> Any:
    """A `z3.BoolRef`. `z3_theory` gives its sort, functions and constants."""
    return z3_terms.theory([_term(f)], [], ctx).formulas[0]


def z3_theory(formulas: Sequence[AnyFormula], ctx: Any = None) -> Z3Theory:
    """Formulas over one vocabulary, and what the prover knows of their words and names."""
    stated = list(map(_term, formulas))
    return z3_terms.theory(stated, background(stated), ctx)


def to_json(f: AnyFormula) -> dict[str, Any]:
    """Plain data, from which `from_json` restores the formula exactly."""
    return json_form.dump(_term(f))


def from_json(data: object) -> Formula:
    return Formula(json_form.load(data))


def _format(name: str) -> _Format:
    if name not in _FORMATS:
        raise InputError(f"There is no format {name!r}. The formats are {', '.join(FORMATS)}.")
    return _FORMATS[name]


def _term(f: AnyFormula) -> terms.Formula:
    if not isinstance(f, AnyFormula):
        raise InputError(f"Expected a Formula, not {type(f).__name__}. `Formula.parse` makes one.")
    return f.term if isinstance(f, Formula) else f
