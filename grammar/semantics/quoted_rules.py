"""The rules of a game, as a stem speaks of them."""

from dataclasses import replace

from grammar.lexicon import Word
from grammar.markers import marker
from grammar.operations import (
    conjoin,
    replace_node,
    subformulas,
)
from grammar.semantics.base import (
    Mismatch,
    primitive,
)
from grammar.semantics.predicates import rank
from grammar.semantics.questions import WHOEVER
from grammar.terms import (
    Atom,
    Formula,
)


@primitive
def reversed_order(rule: Formula) -> Formula:
    """The rule with its one order word turned round."""
    orders = [n for n in subformulas(rule) if isinstance(n, Atom) and n.predicate.kind == "order"]
    if len(orders) != 1 or len(orders[0].args) != 2:
        raise Mismatch
    return replace_node(rule, orders[0], replace(orders[0], args=orders[0].args[::-1]))


@primitive
def rule_at(end: str, place: Word | int = 1) -> Formula:
    """A rule that is known by its place among the rules."""
    return conjoin(marker("rule"), rank(end, place)(WHOEVER))
