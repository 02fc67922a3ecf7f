"""A verb whose occasions are counted or compared in one place has an occasion throughout."""

from dataclasses import replace

from grammar.operations import renumber, subformulas, transform
from grammar.terms import TRUE, Atom, Formula, Predicate, Quant, Var

_OCCASION = Var(10**9)


def with_occasions(f: Formula) -> Formula:
    """So "if Al sings, he sings first" has one predicate for singing."""
    atoms = [node for node in subformulas(f) if isinstance(node, Atom)]
    timed = {_untimed(a.predicate): a.predicate for a in atoms if a.role("occasion")}
    if timed.keys().isdisjoint(atom.predicate for atom in atoms):
        return f

    def at_some_time(node: Formula) -> Formula:
        if not (isinstance(node, Atom) and node.predicate in timed):
            return node
        return Quant(
            "exists", _OCCASION, TRUE, Atom(timed[node.predicate], (*node.args, _OCCASION))
        )

    return renumber(transform(f, at_some_time))


def _untimed(p: Predicate) -> Predicate:
    return replace(p, roles=tuple(role for role in p.roles if role != "occasion"))
