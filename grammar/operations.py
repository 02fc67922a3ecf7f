"""Structural operations on formulas."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from operator import attrgetter, is_
from typing import Any

from grammar.terms import (
    Among,
    And,
    Atom,
    Compare,
    Const,
    Equal,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Term,
    Var,
)
from grammar.unscoped import Contrast, Island, Slot, Stored


def conjoin(*formulas: Formula) -> Formula:
    parts = [p for f in formulas for p in (f.parts if isinstance(f, And) else (f,))]
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def disjoin(*formulas: Formula) -> Formula:
    parts = [p for f in formulas for p in (f.parts if isinstance(f, Or) else (f,))]
    return parts[0] if len(parts) == 1 else Or(tuple(parts))


def conjuncts(f: Formula) -> tuple[Formula, ...]:
    return f.parts if isinstance(f, And) else (f,)


def requantify(q: Quant, restrictor: Formula, body: Formula) -> Quant:
    return Quant(q.kind, q.var, restrictor, body, q.count, q.source)


def transform(f: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Change every node, innermost first."""
    return change(map_children(f, lambda child: transform(child, change)))


def replace_node(f: Formula, old: Formula, new: Formula) -> Formula:
    """Replace one node, found by identity."""
    return new if f is old else map_children(f, lambda child: replace_node(child, old, new))


_CHILDREN: dict[type, Callable[[Any], tuple[Formula, ...]]] = {
    Quant: attrgetter("restrictor", "body"),
    Stored: attrgetter("quant.restrictor", "quant.body"),
    Implies: attrgetter("condition", "consequence"),
    Given: attrgetter("aside", "body"),
    **dict.fromkeys((And, Or), attrgetter("parts")),
    **dict.fromkeys((Iff, Compare), attrgetter("left", "right")),
    **dict.fromkeys((Not, Modal, Island, Contrast), lambda f: (f.body,)),
}
_TERMS: dict[type, Callable[[Any], tuple[Term, ...]]] = {
    Atom: attrgetter("args"),
    Equal: attrgetter("left", "right"),
    Among: lambda f: (f.term, *f.members),
    Slot: lambda f: (f.member,),
    Contrast: lambda f: (f.other,),
}
_BINDERS: dict[type, Callable[[Any], Var]] = {
    Quant: attrgetter("var"),
    Compare: attrgetter("var"),
    Stored: attrgetter("quant.var"),
}


def children(f: Formula) -> tuple[Formula, ...]:
    return get(f) if (get := _CHILDREN.get(type(f))) else ()


def with_children(f: Formula, new: Sequence[Formula]) -> Formula:
    """The node with other children, in the order of `children`."""
    match f:
        case Quant():
            return requantify(f, *new)
        case And():
            return conjoin(*new)
        case Stored():
            return Stored(requantify(f.quant, *new))
        case Or():
            return disjoin(*new)
        case Not():
            return Not(new[0], f.source)
        case Modal():
            return Modal(f.force, new[0])
        case Island() | Implies() | Iff() | Given():
            return type(f)(*new)
        case Compare():
            return Compare(f.var, new[0], new[1], f.excess, f.factor)
        case Contrast():
            return Contrast(new[0], f.other, f.kept, f.role)
    return f


def map_children(f: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Change each child. A node whose children all stay is itself returned."""
    if not (get := _CHILDREN.get(type(f))):
        return f
    old = get(f)
    new = [*map(change, old)]
    return f if all(map(is_, old, new)) else with_children(f, new)


def subformulas(f: Formula) -> Iterator[Formula]:
    """Every node, outermost first and left to right."""
    pending = [f]
    while pending:
        node = pending.pop()
        yield node
        if get := _CHILDREN.get(type(node)):
            pending += get(node)[::-1]


def own_terms(f: Formula) -> tuple[Term, ...]:
    """The terms that a node holds itself, apart from those of its children."""
    return get(f) if (get := _TERMS.get(type(f))) else ()


def bound_variable(f: Formula) -> Var | None:
    return get(f) if (get := _BINDERS.get(type(f))) else None


def free_variables(f: Formula) -> set[Var]:
    found: dict[int, Var] = {}
    _gather_free(f, (), found)
    return set(found.values())


def _gather_free(f: Formula, bound: tuple[int, ...], found: dict[int, Var]) -> None:
    if (var := bound_variable(f)) is not None:
        bound = (*bound, var.index)
    else:
        for term in (f.member, f.group) if isinstance(f, Slot) else own_terms(f):
            if isinstance(term, Var) and term.index not in bound:
                found[term.index] = term
    for child in children(f):
        _gather_free(child, bound, found)


def constants(f: Formula) -> list[Const]:
    """The constants, each once, in order of appearance."""
    terms = (term for node in subformulas(f) for term in own_terms(node))
    return list(dict.fromkeys(term for term in terms if isinstance(term, Const)))


def substitute(f: Formula, values: Mapping[Term, Term]) -> Formula:
    """Replace free terms. The caller sees to it that `f` binds none of the new ones."""
    get = values.get
    match f:
        case Atom():
            args = tuple(map(get, f.args, f.args))
            return f if all(map(is_, args, f.args)) else Atom(f.predicate, args)
        case Equal():
            return Equal(get(f.left, f.left), get(f.right, f.right))
        case Among():
            return Among(get(f.term, f.term), tuple(map(get, f.members, f.members)))
        case Slot():
            return Slot(_variable(f.group, values), get(f.member, f.member))
        case Contrast():
            other = get(f.other, f.other)
            return Contrast(substitute(f.body, values), other, _variable(f.kept, values), f.role)
    if (bound := bound_variable(f)) in values:
        values = {old: new for old, new in values.items() if old != bound}
    return map_children(f, lambda child: substitute(child, values))


def _variable(var: Var, values: Mapping[Term, Term]) -> Var:
    value = values.get(var)
    return value if isinstance(value, Var) else var


def rename_bound(f: Formula, fresh: Callable[[], Var]) -> Formula:
    """Give every binder a variable of its own, outermost first."""

    def visit(node: Formula, names: dict[Term, Term]) -> Formula:
        if isinstance(node, Atom):
            return Atom(node.predicate, tuple(map(names.get, node.args, node.args)))
        if (bound := bound_variable(node)) is not None:
            var = fresh()
            inner = {**names, bound: var}
            first, second = children(node)
            first, second = visit(first, inner), visit(second, inner)
            if isinstance(node, Compare):
                return Compare(var, first, second, node.excess, node.factor)
            q = node.quant if isinstance(node, Stored) else node
            assert isinstance(q, Quant)
            renamed = Quant(q.kind, var, first, second, q.count, q.source)
            return Stored(renamed) if isinstance(node, Stored) else renamed
        if isinstance(node, Contrast):
            other = names.get(node.other, node.other)
            return Contrast(visit(node.body, names), other, _variable(node.kept, names), node.role)
        if own_terms(node):
            return substitute(node, names)
        return map_children(node, lambda child: visit(child, names))

    return visit(f, {})


def variables_from(start: int) -> Callable[[], Var]:
    """A supply of fresh variables."""
    return map(_numbered, count(start)).__next__


_numbered = lru_cache(maxsize=1024)(Var)  # one object for a number makes comparisons quick


def renumber(f: Formula) -> Formula:
    """Number a closed formula's variables from 0, so that alphabetic variants become equal."""
    return rename_bound(f, variables_from(0))


def under_modal(f: Formula) -> Formula:
    """What a modal is said of; any other formula as it is."""
    return f.body if isinstance(f, Modal) else f
