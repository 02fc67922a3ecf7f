"""The formula that the library hands out."""

from typing import Any, Self

from grammar import terms
from grammar.printing import show
from interpreter.worlds import World
from scope import logic
lazy from grammar.formula_syntax import parse_formula
lazy from interpreter.formats import encode, to_nltk, to_z3
lazy from interpreter.illustration import illustrate
lazy from interpreter.paraphrase import paraphrase
lazy from interpreter.results import Relation


class Formula(str):
    """A closed formula. It is its own Unicode text, and `term` is its structure."""

    __slots__ = ("_term",)
    _term: terms.Formula

    def __new__(cls, term: terms.Formula) -> Self:
        formula = super().__new__(cls, show(term))
        formula._term = term
        return formula

    def __reduce__(self) -> tuple[type[Self], tuple[terms.Formula]]:
        return type(self), (self._term,)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read the Unicode or the ASCII notation."""

        return cls(parse_formula(text))

    @property
    def term(self) -> terms.Formula:
        return self._term

    def export(self, format: str) -> str:
        """As "unicode", "ascii", "latex", "nltk", "tptp" or "smtlib"."""
        if format == "unicode":
            return str(self)

        return encode(self._term, format)

    def paraphrase(self) -> str:

        return paraphrase(self._term)

    def holds_in(self, world: World) -> bool:
        return world.satisfies(self._term)

    def relate(self, other: Formula) -> Relation:
        """Which of the two entails the other, with a small world for each that does not."""

        first, second = self._term, other.term
        found = logic.relate(first, second)
        only_first, only_second = (
            World.of(model, (first, second)) if model else None
            for model in (found.only_first, found.only_second)
        )
        return Relation(
            found.kind,
            illustrate(only_first, first, terms.Not(second)),
            illustrate(only_second, terms.Not(first), second),
        )

    def _repr_latex_(self) -> str:
        return f"${self.export('latex')}$"

    def to_nltk(self) -> Any:

        return to_nltk(self._term)

    def to_z3(self, context: Any = None) -> Any:

        return to_z3(self._term, context)
