"""The tallest cook is taller than the other cooks, but need not be taller than everyone."""

from collections.abc import Sequence

from grammar.operations import (
    conjoin,
    conjuncts,
    rename_bound,
    renumber,
    requantify,
    subformulas,
    substitute,
    transform,
    variables_from,
)
from grammar.orders import order_of_rank
from grammar.terms import Atom, Count, Equal, Formula, Not, Predicate, Quant

_UNUSED_INDEX = 10**6


def spell_out_superlatives(formulas: Sequence[Formula]) -> list[Formula]:
    """Unless the text also ranks things on the same scale in another way, as "second-tallest"."""
    fresh = variables_from(_UNUSED_INDEX)

    def spell(node: Formula) -> Formula:
        if not (isinstance(node, Quant) and node.kind == "the"):
            return node
        parts = conjuncts(node.restrictor)
        top = next((p for p in parts if _is_superlative(p)), None)
        if not isinstance(top, Atom) or top.args != (node.var,):
            return node
        noun, y = conjoin(*(p for p in parts if p is not top)), fresh()
        rival = substitute(rename_bound(noun, fresh), {node.var: y})
        order = Predicate(order_of_rank(top.predicate.name), "order", ("subj", "than"))
        others = conjoin(rival, Not(Equal(y, node.var)))
        beats_all = Quant("forall", y, others, Atom(order, (node.var, y)))
        return requantify(node, conjoin(noun, beats_all), node.body)

    spelt = [renumber(transform(f, spell)) for f in formulas]
    ranks = (n for f in spelt for n in subformulas(f) if isinstance(n, Atom))
    if any(n.predicate.kind == "rank" and n.predicate.name not in _ORDINALS for n in ranks):
        return list(formulas)
    return spelt


_ORDINALS = ("first", "last")


def _is_superlative(node: Formula) -> bool:
    if not (isinstance(node, Atom) and node.predicate.kind == "rank"):
        return False
    return node.predicate.distance == Count(1, 1) and node.predicate.name not in _ORDINALS
