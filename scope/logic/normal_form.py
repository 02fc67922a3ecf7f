"""A normal form whose equality proves equivalence.

A formula is rewritten over "not", "and" and counting, with each quantifier pushed as low as it
goes and each run of existentials made one block. It is then written with sorted parts, and with
variables named by their place.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, count, groupby, islice, permutations, product
from math import prod
from typing import NamedTuple

from grammar.terms import (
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
    Term,
)
from scope.logic.vocabulary import satisfiers, unsettled

# Past these bounds the form is still sound, but tells fewer equivalents.
_MOST_CASES = 48
_MOST_NAMINGS = 24


class _Node(NamedTuple):
    operator: str
    parts: tuple[_Node, ...] = ()
    free: frozenset[int] = frozenset()
    bound: tuple[int, ...] = ()
    args: tuple[_Argument, ...] = ()


_Argument = int | str | _Node  # a variable's number, a constant's text, or a description
_TRUE = _Node("and")
_FALSE = _Node("not", (_TRUE,))


def canonical(f: Formula) -> str:
    """A normal form. Formulas with equal forms are equivalent; the converse may fail."""
    return _write(_Rewriter().rewrite(f, {}), {}, 0)


@lru_cache(maxsize=4096)
def _label(p: Predicate) -> str:
    return repr((p.name, p.kind, p.roles, p.modifiers, p.distance, p.unit))


def _literal(operator: str, args: tuple[_Argument, ...]) -> _Node:
    free = frozenset([arg for arg in args if isinstance(arg, int)])
    described = [arg.free for arg in args if isinstance(arg, _Node)]
    return _Node(operator, (), free.union(*described), (), args)


def _compound(operator: str, parts: Iterable[_Node], bound: tuple[int, ...] = ()) -> _Node:
    parts = tuple(parts)
    free = frozenset[int]().union(*[part.free for part in parts])
    return _Node(operator, parts, free.difference(bound), bound)


def _not(node: _Node) -> _Node:
    return node.parts[0] if node.operator == "not" else _Node("not", (node,), node.free)


def _conjuncts(node: _Node) -> tuple[_Node, ...]:
    return node.parts if node.operator == "and" else (node,)


def _and(*nodes: _Node) -> _Node:
    parts = [part for node in nodes for part in _conjuncts(node)]
    if _FALSE in parts:
        return _FALSE
    return parts[0] if len(parts) == 1 else _compound("and", parts)


def _or(*nodes: _Node) -> _Node:
    return _not(_and(*map(_not, nodes)))


def _disjuncts(node: _Node) -> list[_Node]:
    return [_not(part) for part in _conjuncts(_not(node))]


def _iff(left: _Node, right: _Node) -> _Node:
    node = _compound("iff", (s.parts[0] if s.operator == "not" else s for s in (left, right)))
    return node if (left.operator == "not") == (right.operator == "not") else _not(node)


def _argument(term: Term, names: Mapping[Term, _Argument]) -> _Argument:
    if isinstance(term, Const):
        return repr((term.name, term.proper))
    if term not in names:
        raise unsettled(term)
    return names[term]


def _equal(left: Term, right: Term, names: Mapping[Term, _Argument]) -> _Node:
    if left == right:
        return _TRUE
    if all(isinstance(term, Const) and term.proper for term in (left, right)):
        return _FALSE
    return _literal("=", (_argument(left, names), _argument(right, names)))


def _split(var: int, body: _Node) -> tuple[list[_Node], list[_Node]]:
    """The conjuncts that mention the variable, and the others."""
    parts = _conjuncts(body)
    return [p for p in parts if var in p.free], [p for p in parts if var not in p.free]


class _Rewriter:
    def __init__(self) -> None:
        self._numbers = count()
        self._cases_left = _MOST_CASES

    def rewrite(self, f: Formula, names: Mapping[Term, _Argument]) -> _Node:
        match f:
            case Atom(predicate, args):
                return _literal(_label(predicate), tuple([_argument(a, names) for a in args]))
            case Quant():
                var = next(self._numbers)
                inner = {**names, f.var: var}
                restrictor = self.rewrite(f.restrictor, inner)
                if f.kind != "the":
                    return self._quantifier(f, var, restrictor, self.rewrite(f.body, inner))
                # As a term, a description commutes with whatever implies that it exists.
                inner[f.var] = _compound("the", (restrictor,), (var,))
                return _and(self._count(Count(1, 1), var, restrictor), self.rewrite(f.body, inner))
            case And(parts):
                return _and(*[self.rewrite(part, names) for part in parts])
            case Or(parts):
                return _or(*[self.rewrite(part, names) for part in parts])
            case Not(negated):
                return _not(self.rewrite(negated, names))
            case Implies(condition, consequence):
                return _or(_not(self.rewrite(condition, names)), self.rewrite(consequence, names))
            case Iff(left, right):
                return _iff(self.rewrite(left, names), self.rewrite(right, names))
            case Equal(one, other):
                return _equal(one, other, names)
            case Among(term, members):
                return _or(*[_equal(term, member, names) for member in members])
            case Compare():
                var = next(self._numbers)
                sides = (self.rewrite(side, {**names, f.var: var}) for side in (f.left, f.right))
                return _compound(f"compare {f.excess} {f.factor}", sides, (var,))
        raise unsettled(f)

    def _quantifier(self, q: Quant, var: int, restrictor: _Node, body: _Node) -> _Node:
        if q.kind == "forall":
            return _not(self._exists(var, _and(restrictor, _not(body))))
        if q.kind not in ("most", "many", "few"):
            return self._count(satisfiers(q), var, _and(restrictor, body))
        (fits, assumed), (does, claimed) = _split(var, restrictor), _split(var, body)
        core = _compound("most" if q.kind == "most" else "many", (_and(*fits), _and(*does)), (var,))
        whole = _and(*assumed, *claimed, core)
        return _not(whole) if q.kind == "few" else whole

    def _count(self, number: Count, var: int, body: _Node) -> _Node:
        if number.low <= 0:
            if number.high is None:
                return _TRUE
            return _not(self._count(Count(number.high + 1, None), var, body))
        if number == Count(1, None):
            return self._exists(var, body)
        inside, outside = _split(var, body)
        return _and(*outside, _compound(f"count {number.low} {number.high}", inside, (var,)))

    def _exists(self, var: int, body: _Node) -> _Node:
        inside, outside = _split(var, body)
        if not inside:
            return body
        options = [_disjuncts(part) for part in inside]
        cases = prod(map(len, options))
        if 1 < cases <= self._cases_left:
            self._cases_left -= cases
            each = [self._exists(var, _and(*case)) for case in product(*options)]
            return _and(*outside, _or(*each))
        bound, parts = [var], list[_Node]()
        for part in inside:
            # Copies of one subformula share their variables, so only one of them can join.
            if part.operator == "exists" and set(part.bound).isdisjoint(bound):
                bound += part.bound
                parts += part.parts
            else:
                parts.append(part)
        return _and(*outside, _compound("exists", parts, tuple(bound)))


def _write(node: _Node, names: Mapping[int, str], depth: int) -> str:
    operator = node.operator
    if node.args:
        args = [
            a if isinstance(a, str) else names[a] if isinstance(a, int) else _write(a, names, depth)
            for a in node.args
        ]
        return f"{operator}({','.join(sorted(args) if operator == '=' else args)})"
    if not node.bound:
        return _write_parts(node, names, depth)
    places = [f"v{place}" for place in range(depth, depth + len(node.bound))]
    return f"{len(places)}:" + min(
        _write_parts(node, {**names, **dict(zip(order, places, strict=True))}, depth + len(places))
        for order in _namings(node, names)
    )


def _write_parts(node: _Node, names: Mapping[int, str], depth: int) -> str:
    parts = [_write(part, names, depth) for part in node.parts]
    if node.operator.startswith(("and", "exists", "count", "iff")):
        parts = sorted(set(parts))
        if node.operator == "and" and len(parts) == 1:
            return parts[0]
    return f"{node.operator}[{';'.join(parts)}]"


def _namings(block: _Node, names: Mapping[int, str]) -> Iterable[Iterable[int]]:
    """Orders of a block's variables: sorted by the atoms that they fill, with ties permuted."""
    if len(block.bound) == 1:
        return [block.bound]
    atoms = [part for part in block.parts if part.args]
    blank = {**names, **dict.fromkeys(block.bound, "?")}
    uses = {
        var: sorted({_write(atom, {**blank, var: "*"}, 0) for atom in atoms if var in atom.free})
        for var in block.bound
    }
    ties = groupby(sorted(block.bound, key=uses.__getitem__), uses.__getitem__)
    orders = product(*[list(islice(permutations(tie), _MOST_NAMINGS)) for _, tie in ties])
    return map(chain.from_iterable, islice(orders, _MOST_NAMINGS))
