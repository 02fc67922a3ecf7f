"""Reads formulas in the Unicode and ASCII notations. docs/exports.md describes them."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

lazy from lark import Lark, Token, UnexpectedInput

from grammar.errors import InputError, LimitError
from grammar.numbers import MAX_DIGITS
from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    disjoin,
    map_children,
    renumber,
    substitute,
    variables_from,
)
from grammar.printing import matrix, symbols_for
from grammar.symbols import looks_like_variable
from grammar.terms import (
    FALSE,
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Const,
    Count,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Predicate,
    Quant,
    QuantKind,
    Term,
    Var,
)

MAX_DEPTH = 100
MAX_LENGTH = 100_000
_CONTEXT = 40  # characters shown on each side of a fault

_EXPECTED = {
    "PREDICATE": "a formula",
    "NUMBER": "a number",
    "NAME": "a name",
    "DETERMINER": "the, most, many or few",
    "LEAST": '"least" or "most"',
    "AND": '"and"',
    "COLON": '":"',
    "LBRACE": '"{"',
    "HASH": '"#{"',
    "RELATION": '">", ">=" or "="',
    "_UNEQUAL": '"=", "!=" or "in", or "(" straight after a predicate',
    "COMMA": '"," or a closing bracket',
    "RPAR": 'a connective or ")"',
    "RSQB": 'a connective or "]"',
    "RBRACE": 'a connective or "}"',
    "$END": "a connective or the end",
}


def parse_formula(text: str) -> Formula:
    """The closed formula that the text writes. Its atoms are of the kind "plain"."""

    if len(text) > MAX_LENGTH:
        raise LimitError(f"A formula may have at most {MAX_LENGTH:,} characters.")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        position = len(text.rstrip()) if ended else error.pos_in_stream or 0
        raise _fault(text, position, f"Expected {_expected(text[:position])}.") from None
    return _Builder(text).formula(tree, {}, 0)


def plain(f: Formula, style: str = "unicode") -> Formula:
    """The formula with only what it prints: equal to `parse_formula(show(f, style))`."""
    symbols = symbols_for([f], style)

    def visit(node: Formula) -> Formula:
        node = map_children(node, visit)
        match node:
            case Atom():
                return _atom(symbols.predicates[node.predicate], node.args)
            case And():
                return conjoin(*node.parts)
            case Or():
                return disjoin(*node.parts)
            case Quant("forall" | "exists" | "count"):
                return _quantified(node.kind, node.var, matrix(node), node.count)
        return node

    names: dict[Term, Term] = {c: Const(symbols.term(c)) for c in constants(f)}
    return renumber(substitute(visit(f), names))


def _atom(name: str, args: tuple[Term, ...]) -> Atom:
    roles = tuple(str(place + 1) for place in range(len(args)))
    return Atom(Predicate(name, "plain", roles), args)


def _quantified(kind: QuantKind, var: Var, scope: Formula, count: Count | None = None) -> Formula:
    """The restrictor is the condition of a universal, and the first conjunct of any other."""
    if kind == "forall":
        if isinstance(scope, Implies):
            return Quant(kind, var, scope.condition, scope.consequence)
        return Quant(kind, var, TRUE, scope)
    if count == Count(0, 0):
        return Not(_quantified("exists", var, scope))
    parts = conjuncts(scope)
    return Quant(kind, var, conjoin(*parts[:1]), conjoin(*parts[1:]), count)


@cache
def _parser() -> Lark:

    notation = Path(__file__).with_suffix(".lark").read_text(encoding="utf-8")
    return Lark(notation, parser="lalr", start="formula")


def _expected(prefix: str) -> str:
    """What could come after a prefix that is right so far."""

    state = _parser().parse_interactive(prefix)
    try:
        state.exhaust_lexer()
    except UnexpectedInput:
        return "something else"
    accepted = state.accepts()  # type: ignore[no-untyped-call]
    return next((words for name, words in _EXPECTED.items() if name in accepted), "something else")


def _fault(text: str, position: int, message: str) -> InputError:
    start = max(0, position - _CONTEXT)
    line = "".join(c if c.isprintable() else " " for c in text[start : position + _CONTEXT])
    return InputError(f"{line}\n{' ' * (position - start)}^\n{message}")


class _Builder:
    """Turns Lark's tree into a formula, outermost first, so that names can be bound."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.fresh = variables_from(0)

    def formula(self, node: Any, bound: Mapping[str, Var], depth: int) -> Formula:
        if depth > MAX_DEPTH:
            raise LimitError(f"A formula may nest at most {MAX_DEPTH} deep.")

        def part(child: Any) -> Formula:
            return self.formula(child, bound, depth + 1)

        def under(name: Token, var: Var, child: Any) -> Formula:
            return self.formula(child, {**bound, str(name): var}, depth + 1)

        def terms(*names: Token) -> tuple[Term, ...]:
            return tuple(self.term(name, bound) for name in names)

        match str(node.data), node.children:
            case "atom", [name, args]:
                return _atom(str(name), terms(*args.children))
            case "equal", names:
                return Equal(*terms(*names))
            case "unequal", names:
                return Not(Equal(*terms(*names)))
            case "among", [name, members]:
                return Among(self.term(name, bound), terms(*members.children))
            case "negation", [body]:
                return Not(part(body))
            case "conjunction", parts:
                return conjoin(*map(part, parts))
            case "disjunction", parts:
                return disjoin(*map(part, parts))
            case "implies", parts:
                return Implies(*map(part, parts))
            case "iff", parts:
                return Iff(*map(part, parts))
            case "forall" | "exists", [name, scope]:
                var = self.fresh()
                return _quantified(node.data, var, under(name, var, scope))
            case "count", [amount, name, scope]:
                var, count = self.fresh(), self.amount(amount)
                return _quantified("count", var, under(name, var, scope), count)
            case "restricted", [determiner, name, restrictor, body]:
                var = self.fresh()
                halves = under(name, var, restrictor), under(name, var, body)
                return Quant(determiner.value, var, *halves)
            case "compare", [first, relation, factor, second, offset]:
                var = self.fresh()
                left, right = (under(s.children[0], var, s.children[1]) for s in (first, second))
                times = self.span(factor).low if factor else 1
                return Compare(var, left, right, self.excess(relation, offset), times)
        return TRUE if node.data == "true" else FALSE

    def term(self, name: Token, bound: Mapping[str, Var]) -> Term:
        if name in bound:
            return bound[name]
        if looks_like_variable(name):
            hint = "A quantifier covers only the next atom or bracket."
            raise self.fault(name, f"No quantifier binds {name} here. {hint}")
        return Const(str(name))

    def amount(self, node: Any) -> Count:
        number = self.span(*node.children)
        if node.data == "at_least":
            return Count(number.low, None)
        return Count(0, number.high) if node.data == "at_most" else number

    def excess(self, relation: Token, offset: Token | None) -> Count:
        number = self.span(offset) if offset else Count(0, 0)
        if relation == "=":
            return number
        if number.low != number.high:
            raise self.fault(relation, 'A range needs "=".')
        return Count(number.low + (relation == ">"), None)

    def span(self, *tokens: Token) -> Count:
        """From the first numeral to the last: "2", "2..4", or "2" and "4"."""
        numerals = [numeral for token in tokens for numeral in token.split("..")]
        if max(map(len, numerals)) > MAX_DIGITS:
            raise LimitError(f"A number may have at most {MAX_DIGITS} digits.")
        low, high = int(numerals[0]), int(numerals[-1])
        if low > high:
            raise self.fault(tokens[0], "The smaller number comes first.")
        return Count(low, high)

    def fault(self, token: Token, message: str) -> InputError:
        return _fault(self.text, token.start_pos or 0, message)
