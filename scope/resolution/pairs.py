"""Phrases that speak of any two things: "no two seats that face each other"."""

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import (
    conjoin,
    conjuncts,
    free_variables,
    map_children,
    rename_bound,
    replace_node,
    subformulas,
    substitute,
    transform,
    under_modal,
)
from grammar.semantics.base import Mismatch, marked
from grammar.terms import (
    TRUE,
    Atom,
    Count,
    Equal,
    Formula,
    Implies,
    Not,
    Quant,
    Var,
)
from grammar.unscoped import Contrast, Stored
from scope.places import Place, is_negative, places, source_of, stored_with

_LINKING = frozenset({"link", "connect", "join", "separate"})
_MEETING = frozenset({"intersect", "cross", "overlap", "touch", "adjoin"})


def read_supposed_pairs(f: Formula) -> Formula:
    """ "If two cooks share a shift, they share a van" speaks of any two who do."""
    for place in places(f):
        if not (isinstance(rule := place.node, Implies) and isinstance(rule.condition, Stored)):
            continue
        q, source = rule.condition.quant, source_of(rule.condition)
        they = [
            p for p in stored_with(rule.consequence, "plural") if "owner" not in p.source.traits
        ]
        if source.words == "two" and len(they) == 1 and stored_with(q.body, "peers"):
            said = they[0].replaced(substitute(they[0].quant.body, {they[0].quant.var: q.var}))
            pair = Quant(
                "forall", q.var, conjoin(q.restrictor, q.body), said, None, marked(source, "pair")
            )
            return place.replaced(Stored(pair))
    return f


def read_denied_pairs(f: Formula) -> Formula:
    """ "Two cooks never share a shift" says that no two do."""
    for place in stored_with(f, "subject"):
        q, source = place.quant, place.source
        if source.words != "two" or "partitive" in source.traits or place.above:
            continue
        if isinstance(denial := under_modal(q.body), Not) and stored_with(place.node, "peers"):
            none = replace(q, body=denial.body, count=Count(0, 1), source=marked(source, "pair"))
            return place.replaced(Stored(none))
    return f


def link_pairs(f: Formula, fresh: Callable[[], Var]) -> Formula:
    """ "No two towns are linked by two roads" and "no two roads cross" relate the two."""
    for pair in stored_with(f, "pair"):
        q = pair.quant
        said = [n for n in subformulas(q.body) if isinstance(n, Atom) and q.var in n.args]
        if len(said) != 1 or stored_with(pair.node, "peers"):
            continue
        (atom,), y = said, fresh()
        if atom.predicate.name in _LINKING and atom.role("obj") == q.var:
            if {"to", "with"} & set(atom.predicate.roles) or not atom.role("subj"):
                continue
            both = conjoin(atom, substitute(atom, {q.var: y}))
        elif atom.predicate.name in _MEETING and atom.args == (q.var,):
            both = Atom(replace(atom.predicate, roles=("subj", "obj")), (q.var, y))
        else:
            continue
        return link_pairs(_of_two(pair, y, TRUE, replace_node(q.body, atom, both), fresh), fresh)
    return f


def _of_two(
    pair: Place, y: Var, mutual: Formula, body: Formula, fresh: Callable[[], Var]
) -> Formula:
    """The pair's quantifier with a second one under it, for another thing that is so related."""
    q = pair.quant
    own = conjoin(*(part for part in conjuncts(q.restrictor) if not stored_with(part, "peers")))
    other = conjoin(rename_bound(substitute(own, {q.var: y}), fresh), Not(Equal(y, q.var)), mutual)
    source = replace(pair.source, traits=frozenset({"pinned", "peer"}))
    unpaired = replace(pair.source, traits=pair.source.traits - {"pair"})
    if q.kind == "forall" and "subject" not in unpaired.traits:
        source = unpaired  # it has to rise with the first
    second = Quant("forall" if q.kind == "forall" else "exists", y, other, body, None, source)
    first = Quant(q.kind, q.var, own, Stored(second), q.count and Count(0, 0), unpaired)
    if q.count == Count(2, 2):  # "two hats of the same size"
        first = replace(first, kind="exists", count=None, source=marked(unpaired, "pinned"))
    return pair.replaced(Stored(first))


def described_pair(place: Place) -> Place | None:
    """The "no two" of "no two seats that face each other", if the peers are in its description."""
    for parent, child in place.steps():
        if isinstance(parent, Stored) and child is parent.quant.restrictor:
            traits = source_of(parent).traits
            q, source = parent.quant, source_of(parent)
            general = ("bare" in traits and q.kind == "forall") or (
                is_negative(q) and source.plural
            )
            compared = general and ("bare" in traits or stored_with(q.body, "peers"))
            if "pair" in traits or compared or (q.count == Count(2, 2) and source.words == "two"):
                return place.ancestor(parent)
    return None


def relate_pair(pair: Place, fresh: Callable[[], Var]) -> Formula:
    """The description and the clause are about the same two."""
    q, y = pair.quant, fresh()

    def of_the_other(node: Formula) -> Formula:
        if isinstance(node, Stored) and "peers" in source_of(node).traits:
            said = swapped(node.quant.body, q.var, node.quant.var)
            return substitute(said, {node.quant.var: y})
        return node

    def of_both(node: Formula) -> Formula:
        if isinstance(node, Atom | Equal) or source_of(node).traits & {"bare", "indefinite"}:
            if q.var in free_variables(node):
                return conjoin(node, rename_bound(substitute(node, {q.var: y}), fresh))
        return map_children(node, of_both)

    parts = conjuncts(q.restrictor)
    mutual = (transform(part, of_the_other) for part in parts if stored_with(part, "peers"))
    body = transform(q.body, of_the_other) if stored_with(q.body, "peers") else of_both(q.body)
    return _of_two(pair, y, conjoin(*mutual), body, fresh)


def swapped(f: Formula, x: Var, y: Var) -> Formula:
    """What "as each other" says, with y in the place of x."""

    def swap(node: Formula) -> Formula:
        if not (isinstance(node, Contrast) and node.other == y):
            return node
        if x not in free_variables(node.body):
            raise Mismatch
        return substitute(node.body, {x: y})

    return transform(f, swap)
