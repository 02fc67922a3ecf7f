"""Formulas as objects of Z3's Python interface."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

lazy import z3

from grammar.printing import symbols_for
from grammar.terms import Formula
from interpreter.formats.prefixes import prefixed_symbols
from interpreter.formats.smtlib import SORT, assertion


@dataclass(frozen=True)
class Z3Theory:
    """Formulas in Z3, with their vocabulary under the names that the Unicode notation prints."""

    formulas: tuple[Any, ...]
    background: tuple[Any, ...]
    sort: Any
    functions: Mapping[str, Any]
    constants: Mapping[str, Any]


def theory(formulas: Sequence[Formula], background: Sequence[Formula], ctx: Any) -> Z3Theory:

    everything = [*formulas, *background]
    symbols, printed = prefixed_symbols(everything), symbols_for(everything, "unicode")
    sort, truth = z3.DeclareSort(SORT, ctx), z3.BoolSort(ctx)
    functions = {
        printed.predicates[predicate]: z3.Function(name, *[sort] * len(predicate.roles), truth)
        for predicate, name in symbols.predicates.items()
    }
    constants = {
        printed.constants[constant]: z3.Const(name, sort)
        for constant, name in symbols.constants.items()
    }
    declared = [*functions.values(), *(constant.decl() for constant in constants.values())]
    terms = tuple(
        z3.parse_smt2_string(
            "".join(assertion(f, symbols) for f in everything),
            sorts={SORT: sort},
            decls={declaration.name(): declaration for declaration in declared},
            ctx=ctx,
        )
    )
    return Z3Theory(terms[: len(formulas)], terms[len(formulas) :], sort, functions, constants)
