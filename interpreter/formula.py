"""The formula that the library hands out."""

from __future__ import annotations

from typing import Any, Self

from grammar import terms


class Formula(str):
    """A closed formula. It is its own Unicode text, and `term` is its structure."""

    __slots__ = ("_term",)
    _term: terms.Formula

    def __new__(cls, term: terms.Formula) -> Self:
        from grammar.printing import show

        formula = super().__new__(cls, show(term))
        formula._term = term
        return formula

    def __reduce__(self) -> tuple[type[Self], tuple[terms.Formula]]:
        return type(self), (self._term,)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the Unicode or the ASCII notation."""
        from grammar.formula_syntax import parse_formula

        return cls(parse_formula(text))

    @property
    def term(self) -> terms.Formula:
        return self._term

    def export(self, format: str) -> str:
        """As "unicode", "ascii", "latex", "nltk", "tptp" or "smtlib"."""
        if format == "unicode":
            return str(self)
        from interpreter.formats import encode

        return encode(self._term, format)

    def paraphrase(self) -> str:
        from interpreter.paraphrase import paraphrase

        return paraphrase(self._term)

    def to_nltk(self) -> Any:
        from interpreter.formats import to_nltk

        return to_nltk(self._term)

    def to_z3(self, context: Any = None) -> Any:
        from interpreter.formats import to_z3

        return to_z3(self._term, context)
