"""Where a node stands in an unscoped meaning."""

from collections.abc import Iterator
from typing import NamedTuple

from grammar.operations import bound_variable, children, with_children
from grammar.terms import And, Count, Formula, Given, Modal, Not, Quant, Source, Var
from grammar.unscoped import Stored

NO_SOURCE = Source("", (0, 0))


class Place(NamedTuple):
    """A node, and the nodes from the root down to its parent."""

    node: Formula
    above: tuple[Formula, ...]

    @property
    def quant(self) -> Quant:
        assert isinstance(self.node, Stored)
        return self.node.quant

    @property
    def source(self) -> Source:
        return source_of(self.node)

    def steps(self) -> Iterator[tuple[Formula, Formula]]:
        """Each ancestor with its child on the way here, nearest first."""
        return zip(reversed(self.above), reversed((*self.above[1:], self.node)), strict=False)

    def hosts(self) -> Iterator[Stored]:
        """The noun phrases whose descriptions hold this, nearest first."""
        return (p for p, c in self.steps() if isinstance(p, Stored) and c is p.quant.restrictor)

    def host(self) -> Stored | None:
        return next(self.hosts(), None)

    def ancestor(self, node: Formula) -> Place:
        depth = next(i for i, other in enumerate(self.above) if other is node)
        return Place(node, self.above[:depth])

    def is_under(self, node: Formula) -> bool:
        return any(other is node for other in self.above)

    def is_in_aside(self) -> bool:
        return any(isinstance(p, Given) and c is p.aside for p, c in self.steps())

    def variables(self) -> set[Var]:
        """The variables that are bound here."""
        return {var for node in self.above if (var := bound_variable(node)) is not None}

    def replaced(self, new: Formula) -> Formula:
        """The root, with another node here."""
        for parent, old in self.steps():
            new = with_children(parent, [new if c is old else c for c in children(parent)])
        return new


def places(f: Formula, above: tuple[Formula, ...] = ()) -> Iterator[Place]:
    """Every node, outermost first and left to right."""
    pending = [Place(f, above)]
    while pending:
        place = pending.pop()
        yield place
        if below := children(place.node):
            above = (*place.above, place.node)
            pending += [Place(child, above) for child in reversed(below)]


def stored_with(f: Formula, trait: str) -> list[Place]:
    return [p for p in places(f) if isinstance(p.node, Stored) and trait in p.source.traits]


def source_of(node: Formula) -> Source:
    source: Source | None = getattr(
        node.quant if isinstance(node, Stored) else node, "source", None
    )
    return source or NO_SOURCE


def is_negative(q: Quant) -> bool:
    """Whether a quantifier works as a negation: "no", "neither … nor"."""
    return q.count == Count(0, 0) or "nor" in source_of(q).traits


def denies(node: Formula) -> bool:
    return isinstance(node, Not) or (isinstance(node, Stored) and is_negative(node.quant))


def asserts(node: Formula) -> bool:
    """Whether what lies under the node is said to be so."""
    if isinstance(node, Quant):
        return node.kind in ("exists", "the")
    return isinstance(node, And | Given | Modal)
