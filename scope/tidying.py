"""Takes out of a settled formula what composition repeats."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts, disjoin, substitute, transform
from grammar.terms import FALSE, TRUE, And, Atom, Equal, Formula, Iff, Implies, Not, Or, Quant

_SIDES = frozenset("left right top bottom front back rear north south east west".split())


def tidy(f: Formula) -> Formula:
    """Its binders must have distinct variables."""
    return transform(f, _tidy)


def _tidy(node: Formula) -> Formula:
    match node:
        case And(parts) if len(distinct := dict.fromkeys(parts)) < len(parts) or TRUE in parts:
            return conjoin(*distinct)
        case Or(parts) if FALSE in parts:
            return disjoin(*parts)
        case Implies(Not(Equal(left, right)), _) if left == right:
            return TRUE
        case Iff(Atom() as left, Atom() as right) if left.predicate.kind == "rank":
            return Iff(_as_end(left), _as_end(right))
        case Quant("forall", _, _, And(())):
            return TRUE
        case Quant("exists", var, restrictor, Equal(left, right)) if right == var != left:
            return substitute(restrictor, {var: left})
        case Not(Quant("forall", var, restrictor, Not(Equal(left, right)))) if right == var != left:
            return substitute(restrictor, {var: left})
        case Quant("forall" | "exists" | "count"):
            described = conjuncts(node.restrictor)
            said = [part for part in conjuncts(node.body) if part not in described]
            return replace(node, body=conjoin(*said) if said else node.body)
    return node


def _as_end(rank: Atom) -> Atom:
    """What is first "from left to right" is leftmost."""
    name = rank.predicate.name
    return Atom(replace(rank.predicate, name=name + "most" * (name in _SIDES)), rank.args)
