"""Prints formulas as a logic teacher would write them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from grammar.errors import InputError
from grammar.operations import children, conjoin, own_terms
from grammar.symbols import Symbols, ascii_name, count_words
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Count,
    Equal,
    Formula,
    Iff,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Term,
)
from grammar.unscoped import Slot, Stored


@dataclass(frozen=True, slots=True)
class _Style:
    """The signs of a notation, with their spacing. A `%s` stands for a part."""

    spell: Callable[[str], str]
    word: Callable[[str], str]
    counting: Callable[[Count], str]
    true: str
    false: str
    negation: str
    conjunction: str
    disjunction: str
    implication: str
    equivalence: str
    forall: str
    exists: str
    unequal: str
    among: str
    at_least: str
    times: str
    gap: str = " "
    braces: str = "{%s}"
    size: str = "#"


def _bounds(amount: Count, at_least: str, at_most: str) -> str:
    if amount.high is None:
        return f"{at_least}{amount.low}"
    if amount.low == amount.high:
        return f"={amount.low}"
    return f"{amount.low}..{amount.high}" if amount.low else f"{at_most}{amount.high}"


def _latex_word(name: str) -> str:
    escaped = name.replace("_", r"\_")
    # Mathematics mode has no accented letters.
    return (r"\mathrm{%s}" if name.isascii() else r"\textrm{%s}") % escaped


_STYLES = {
    "unicode": _Style(
        spell=str,
        word=str,
        counting=lambda amount: f"∃{_bounds(amount, '≥', '≤')} ",
        true="⊤",
        false="⊥",
        negation="¬",
        conjunction=" ∧ ",
        disjunction=" ∨ ",
        implication=" → ",
        equivalence=" ↔ ",
        forall="∀",
        exists="∃",
        unequal=" ≠ ",
        among=" ∈ ",
        at_least=" ≥ ",
        times=" × ",
    ),
    "ascii": _Style(
        spell=ascii_name,
        word=str,
        counting=lambda amount: count_words(amount) + " ",
        true="true",
        false="false",
        negation="~",
        conjunction=" & ",
        disjunction=" | ",
        implication=" -> ",
        equivalence=" <-> ",
        forall="all ",
        exists="some ",
        unequal=" != ",
        among=" in ",
        at_least=" >= ",
        times=" * ",
    ),
    "latex": _Style(
        spell=str,
        word=_latex_word,
        counting=lambda amount: r"\exists^{" + _bounds(amount, r"\geq ", r"\leq ") + "} ",
        true=r"\top",
        false=r"\bot",
        negation=r"\neg ",
        conjunction=r" \land ",
        disjunction=r" \lor ",
        implication=r" \rightarrow ",
        equivalence=r" \leftrightarrow ",
        forall=r"\forall ",
        exists=r"\exists ",
        unequal=r" \neq ",
        among=r" \in ",
        at_least=r" \geq ",
        times=r" \cdot ",
        gap=r"\, ",
        braces=r"\{%s\}",
        size=r"\#",
    ),
}
STYLES = tuple(_STYLES)


def show(f: Formula, style: str = "unicode") -> str:
    """The formula as "unicode", "ascii" or "latex" text."""
    return show_all([f], style)[0]


def show_all(formulas: Iterable[Formula], style: str = "unicode") -> list[str]:
    """Several formulas, in which a symbol means the same throughout."""
    formulas = list(formulas)
    printer = _Printer(symbols_for(formulas, style), style)
    return [printer.whole(f) for f in formulas]


def show_with(f: Formula, symbols: Symbols, style: str = "unicode") -> str:
    """A part of a larger formula, whose variables keep their names from part to part."""
    return _Printer(symbols, style).formula(f)


def symbols_for(formulas: Iterable[Formula], style: str) -> Symbols:
    if style not in _STYLES:
        raise InputError(f"There is no style {style!r}. The styles are {', '.join(STYLES)}.")
    return Symbols(formulas, _STYLES[style].spell)


def matrix(q: Quant) -> Formula:
    """The restrictor and the body of a universal, existential or counting quantifier as one."""
    if q.kind != "forall":
        return conjoin(q.restrictor, q.body)
    return q.body if q.restrictor == TRUE else Implies(q.restrictor, q.body)


class _Printer:
    def __init__(self, symbols: Symbols, style: str) -> None:
        self.symbols = symbols
        self.style = _STYLES[style]
        self.latex = style == "latex"

    def whole(self, f: Formula) -> str:
        self.symbols.forget_variables()
        return self.formula(f)

    def term(self, term: Term) -> str:
        name = self.symbols.term(term)
        if term in self.symbols.constants:
            return self.style.word(name)
        return f"{name[0]}_{{{name[1:]}}}" if self.latex and name[1:] else name

    def terms(self, terms: Iterable[Term]) -> str:
        return ", ".join(map(self.term, terms))

    def formula(self, f: Formula) -> str:
        s = self.style
        match f:
            case Atom():
                return f"{s.word(self.symbols.predicates[f.predicate])}({self.terms(f.args)})"
            case Quant():
                return self.quantified(f)
            case And():
                return s.conjunction.join(map(self.operand, f.parts)) or s.true
            case Or():
                return s.disjunction.join(map(self.operand, f.parts)) or s.false
            case Implies():
                return s.implication.join(map(self.operand, children(f)))
            case Iff():
                return s.equivalence.join(map(self.operand, children(f)))
            case Not(Equal(left, right)):
                return self.term(left) + s.unequal + self.term(right)
            case Not():
                return s.negation + self.scope(f.body)
            case Equal():
                return f"{self.term(f.left)} = {self.term(f.right)}"
            case Among():
                return self.term(f.term) + s.among + s.braces % self.terms(f.members)
            case Compare():
                return self.comparison(f)
            case Stored(q):
                words = q.source.words if q.source else q.kind
                return f"<{self.restricted(words, q)}>{s.gap}{self.scope(q.body)}"
            case Slot():
                return f"{s.word('Slot')}({self.terms([f.group, f.member])})"
        label = f.force.title() if isinstance(f, Modal) else type(f).__name__
        parts = [*map(self.formula, children(f)), *map(self.term, own_terms(f))]
        return f"{s.word(label)}({'; '.join(parts)})"

    def operand(self, f: Formula) -> str:
        text = self.formula(f)
        return f"({text})" if isinstance(f, And | Or | Implies | Iff) and children(f) else text

    def scope(self, f: Formula) -> str:
        """What follows a quantifier or a negation, where `x = y` too needs its brackets."""
        match f:
            case Equal() | Among() | Compare() | Not(Equal()):
                return f"({self.formula(f)})"
        return self.operand(f)

    def quantified(self, q: Quant) -> str:
        s = self.style
        if q.kind == "forall":
            sign = s.forall
        elif q.kind == "exists":
            sign = s.exists
        elif q.kind == "count" and q.count:
            sign = s.negation + s.exists if q.count.high == 0 else s.counting(q.count)
        else:
            return f"[{self.restricted(q.kind, q)}]{s.gap}{self.scope(q.body)}"
        return f"{sign}{self.term(q.var)}{s.gap}{self.scope(matrix(q))}"

    def restricted(self, words: str, q: Quant) -> str:
        s = self.style
        return f"{s.word(words)}{s.gap}{self.term(q.var)}: {self.formula(q.restrictor)}"

    def comparison(self, f: Compare) -> str:
        s = self.style
        var = self.term(f.var)
        left, right = (s.size + s.braces % f"{var}: {self.formula(g)}" for g in children(f))
        if f.factor != 1:
            right = f"{f.factor}{s.times}{right}"
        low, high = f.excess.low, f.excess.high
        if (low, high) == (1, None):
            return f"{left} > {right}"
        relation = s.at_least if high is None else " = "
        if high not in (low, None):
            return f"{left}{relation}{right} + {low}..{high}"
        return f"{left}{relation}{right}" + (f" + {low}" if low else "")
