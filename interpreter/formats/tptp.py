"""TPTP's first-order form, for E, Vampire and other provers."""

from collections.abc import Sequence

from grammar.terms import Formula
from interpreter.formats.infix import Infix
from interpreter.formats.prefixes import prefixed_symbols
from interpreter.formats.problem import Line

_TPTP = Infix(
    true="$true",
    false="$false",
    negation="~ ",
    implication="=>",
    equivalence="<=>",
    forall="! [%s] : ",
    exists="? [%s] : ",
    variable=str.upper,
)


def encode(f: Formula) -> str:
    return encode_problem([Line("formula", "premise", f)])


def encode_problem(lines: Sequence[Line]) -> str:
    symbols = prefixed_symbols(line.formula for line in lines)
    return "\n".join(
        f"fof({label}, {'conjecture' if role == 'hypothesis' else 'axiom'}, "
        f"{_TPTP.write(f, symbols)})."
        for label, role, f in lines
    )
