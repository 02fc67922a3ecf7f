"""SMT-LIB 2 scripts over one uninterpreted sort."""

from collections.abc import Sequence

from grammar.symbols import Symbols
from grammar.terms import And, Atom, Equal, Formula, Iff, Implies, Not, Or, Quant
from interpreter.formats.first_order import first_order
from interpreter.formats.prefixes import prefixed_symbols
from interpreter.formats.problem import Line
from scope.logic.smtlib import apply, conjunction, disjunction, negation
from scope.logic.vocabulary import unsettled

SORT = "Entity"


def encode(f: Formula) -> str:
    symbols = prefixed_symbols([f])
    return "\n".join([*_declarations(symbols), assertion(f, symbols)])


def encode_problem(lines: Sequence[Line]) -> str:
    """The hypothesis is denied, so "unsat" means that it follows."""
    symbols = prefixed_symbols(line.formula for line in lines)
    script = ["(set-logic UF)", *_declarations(symbols)]
    for label, role, f in lines:
        denied = role == "hypothesis"
        script += [f"; {label}" + ", denied" * denied, assertion(Not(f) if denied else f, symbols)]
    return "\n".join([*script, "(check-sat)"])


def assertion(f: Formula, symbols: Symbols) -> str:
    return apply("assert", _term(first_order(f), symbols))


def _declarations(symbols: Symbols) -> list[str]:
    return [
        f"(declare-sort {SORT} 0)",
        *(f"(declare-const {name} {SORT})" for name in symbols.constants.values()),
        *(
            f"(declare-fun {name} ({' '.join([SORT] * len(predicate.roles))}) Bool)"
            for predicate, name in symbols.predicates.items()
        ),
    ]


def _term(formula: Formula, symbols: Symbols) -> str:
    def visit(f: Formula) -> str:
        match f:
            case Atom(predicate, args):
                return apply(symbols.predicates[predicate], *map(symbols.term, args))
            case Equal(left, right):
                return apply("=", symbols.term(left), symbols.term(right))
            case Not(body):
                return negation(visit(body))
            case And(parts):
                return conjunction(map(visit, parts))
            case Or(parts):
                return disjunction(map(visit, parts))
            case Implies(condition, consequence):
                return apply("=>", visit(condition), visit(consequence))
            case Iff(left, right):
                return apply("=", visit(left), visit(right))
            case Quant(kind, var, _, body):
                return apply(kind, f"(({symbols.term(var)} {SORT}))", visit(body))
        raise unsettled(f)

    symbols.forget_variables()
    return visit(formula)
