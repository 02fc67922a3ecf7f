"""Takes out of a settled formula what composition repeats, and says what a nounless phrase is of."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts, substitute, transform
from grammar.semantics.predicates import Role, be
from grammar.terms import TRUE, And, Const, Equal, Formula, Quant, Term
from scope.places import source_of

_THEY = Const("they", proper=False)


def tidy(f: Formula) -> Formula:
    """Its binders must have distinct variables."""
    return transform(f, _tidy)


def _tidy(node: Formula) -> Formula:
    match node:
        case And(parts) if len(distinct := dict.fromkeys(parts)) < len(parts):
            return conjoin(*distinct)
        case Quant("forall", _, _, And(())):
            return TRUE
        case Quant("exists", var, restrictor, Equal(left, right)) if right == var != left:
            return substitute(restrictor, {var: left})
        case Quant("forall" | "exists" | "count"):
            described = conjuncts(_restrictor(node))
            said = [part for part in conjuncts(node.body) if part not in described]
            body = conjoin(*said) if said else node.body
            return replace(node, restrictor=conjoin(*described), body=body)
    return node


def _restrictor(q: Quant) -> Formula:
    """With nothing to refer back to, "two of them" and "the six" are among some unnamed things."""
    counts_everything = q.kind == "count" and q.body == TRUE and q.source is None
    is_known = "elided" in source_of(q).traits and (q.kind == "forall" or _is_of_some(q))
    if q.restrictor == TRUE and (counts_everything or is_known):
        return _among_them(q.var)
    whole = Equal(q.var, _THEY)
    parts = (_among_them(q.var) if part == whole else part for part in conjuncts(q.restrictor))
    return conjoin(*parts)


def _is_of_some(q: Quant) -> bool:
    return "partitive" in source_of(q).traits


def _among_them(x: Term) -> Formula:
    return be((Role("among", _THEY),), x)
