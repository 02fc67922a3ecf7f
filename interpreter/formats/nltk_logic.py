"""The notation of `nltk.sem.logic`."""

import re
from collections.abc import Sequence
from typing import Any

lazy from nltk.sem.logic import LogicalExpressionException, LogicParser

from grammar.errors import LimitError
from grammar.symbols import Symbols
from grammar.terms import Formula
from interpreter.formats.infix import Infix
from interpreter.formats.problem import Line

# NLTK's operators, and the letters that it takes for variables.
_RESERVED = re.compile(r"all|and|exists?|forall|iff|implies|iota|not|or|some|[A-Za-z]\d*")

_NLTK = Infix(
    true="(all x.(x = x))",
    false="(exists x.(x != x))",
    negation="-",
    implication="->",
    equivalence="<->",
    forall="all %s.",
    exists="exists %s.",
    variable=str,
)


def encode(f: Formula) -> str:
    return _NLTK.write(f, _symbols([f]))


def encode_problem(lines: Sequence[Line]) -> str:
    """A formula to a line, as `nltk.sem.logic.read_logic` reads them."""
    symbols = _symbols([line.formula for line in lines])
    return "\n".join(f"# {label}\n{_NLTK.write(f, symbols)}" for label, _, f in lines)


def expression(f: Formula) -> Any:

    text = encode(f)
    try:
        # `Expression.fromstring` shares one parser among all threads.
        return LogicParser().parse(text)
    except (LogicalExpressionException, RecursionError) as error:
        raise LimitError("This formula nests too deeply for NLTK.") from error


def _symbols(formulas: Sequence[Formula]) -> Symbols:
    """NLTK keeps predicates and constants in one table, so they may not share a name."""
    predicates = set(Symbols(formulas, _unreserved).predicates.values())

    def constant(name: str) -> str:
        name = _unreserved(name)
        while name in predicates:
            name += "_"
        return name

    return Symbols(formulas, _unreserved, constant)


def _unreserved(name: str) -> str:
    return name + "_" if _RESERVED.fullmatch(name) else name
