"""Fully bracketed infix text, which NLTK and TPTP spell with different signs."""

from collections.abc import Callable
from dataclasses import dataclass

from grammar.symbols import Symbols
from grammar.terms import And, Atom, Equal, Formula, Iff, Implies, Not, Or, Quant, Term, Var
from interpreter.formats.first_order import first_order
from scope.logic.vocabulary import unsettled


@dataclass(frozen=True)
class Infix:
    """`forall` and `exists` have a `%s` for the variable."""

    true: str
    false: str
    negation: str
    implication: str
    equivalence: str
    forall: str
    exists: str
    variable: Callable[[str], str]

    def write(self, formula: Formula, symbols: Symbols) -> str:
        def term(t: Term) -> str:
            return self.variable(symbols.term(t)) if isinstance(t, Var) else symbols.term(t)

        def joined(sign: str, *parts: Formula) -> str:
            return f"({f' {sign} '.join(map(visit, parts))})"

        def visit(f: Formula) -> str:
            match f:
                case Atom(predicate, args):
                    name = symbols.predicates[predicate]
                    return f"{name}({','.join(map(term, args))})" if args else name
                case Equal(left, right):
                    return f"({term(left)} = {term(right)})"
                case Not(Equal(left, right)):
                    return f"({term(left)} != {term(right)})"
                case Not(body):
                    return self.negation + visit(body)
                case And(parts):
                    return joined("&", *parts) if parts else self.true
                case Or(parts):
                    return joined("|", *parts) if parts else self.false
                case Implies(condition, consequence):
                    return joined(self.implication, condition, consequence)
                case Iff(left, right):
                    return joined(self.equivalence, left, right)
                case Quant(kind, var, _, body):
                    sign = self.forall if kind == "forall" else self.exists
                    return sign % term(var) + visit(body)
            raise unsettled(f)

        symbols.forget_variables()
        return visit(first_order(formula))
