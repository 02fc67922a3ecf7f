"""The notations for people: Unicode, ASCII and LaTeX."""

from collections.abc import Sequence
from dataclasses import dataclass

from grammar.printing import show, show_all
from grammar.terms import Formula
from interpreter.formats.problem import Line


@dataclass(frozen=True)
class Notation:
    style: str

    def encode(self, f: Formula) -> str:
        return show(f, self.style)

    def encode_problem(self, lines: Sequence[Line]) -> str:
        labels = [line.label.replace("_", " ") for line in lines]
        rows = zip(labels, show_all((line.formula for line in lines), self.style), strict=True)
        if self.style != "latex":
            return "\n".join(f"{label}: {text}" for label, text in rows)
        table = " \\\\\n".join(rf"\textrm{{{label}}} & {text}" for label, text in rows)
        return f"\\begin{{array}}{{ll}}\n{table}\n\\end{{array}}"
