"""What a stem says of the list that it asks for."""

from collections.abc import Iterator
from itertools import combinations

from grammar.operations import (
    conjoin,
    conjuncts,
    free_variables,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.questions import has_modal
from grammar.terms import Atom, Const, Formula, Quant, Term
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.layout import Cell, Item
from interpreter.games.questions.naming import named
from interpreter.games.questions.statements import narrows, with_any_of
from interpreter.games.questions.stems import Test


class Listing:
    """`listed` binds a variable for the things listed."""

    def __init__(self, board: Board, test: Test, listed: Quant) -> None:
        assert isinstance(listed.restrictor, Atom)
        self.board, self.test, self.var = board, test, listed.var
        self.listed = listed
        self.noun, *self.qualities = listed.restrictor.predicate.modifiers
        self.is_partial = "partial" in self.qualities or bool(test.noted("partial"))
        asides = [f for f in test.noted("about") if board.mentioned_in(f)]
        said = conjoin(listed.body, *(f for f in asides if _says_of(f, listed.var)))
        self.description = transform(said, with_any_of)
        self.mentioned = [name for f in (listed.body, *asides) for name in board.mentioned_in(f)]
        self.starts, self.ends = (
            [named(board, Item(f)) if Item(f).rank is None else Item(f) for f in test.noted(label)]
            for label in ("from", "to")
        )
        scales = [member for scale in board.scales() for member in scale]
        ends = [board.member(end.name) for end in (*self.starts, *self.ends) if end.name]
        if any(end and end not in scales for end in ends):
            raise Unclear  # "from Oslo to Rome" is said of the things
        self.is_ordered = bool(self.starts or test.noted("ordered") or test.noted("respectively"))

    def described(self, term: Term) -> Formula:
        return substitute(self.description, {self.var: term})

    def belongs(self, term: Term) -> Formula:
        """That a thing is one of those listed. A description with no names in it may be a mere title."""
        f = self.described(term)
        if has_modal(f):
            return f
        takes_part = self.board.takes_part(term)
        if (narrows(f) or free_variables(f) - {term}) and not self.board.understands(f):
            raise Unclear
        if self.mentioned and not self.board.understands(f):
            parts = [p for p in conjuncts(f) if self._names_beside(p, term)]
            if parts and self.board.understands(conjoin(*parts)):
                return conjoin(*parts)
            return self.board.link(term, *dict.fromkeys(self.mentioned))
        if (owner := self._owner(term)) and not self.board.mentioned_in(self.description):
            return self.board.link(term, owner)
        if not self.board.understands(f):
            return takes_part
        has_verb = any(isinstance(n, Atom) and n.predicate.kind != "noun" for n in subformulas(f))
        return f if has_verb else conjoin(f, takes_part)

    def _owner(self, term: Term) -> Const | None:
        """The one member that the list is of: "the make-up of team 2"."""
        named = list(dict.fromkeys(self.mentioned))
        is_apart = (
            isinstance(term, Const) and len(named) == 1 and named[0] not in self.board.fellows(term)
        )
        return named[0] if is_apart else None

    def _names_beside(self, f: Formula, term: Term) -> bool:
        return any(name != term for name in self.board.mentioned_in(f))

    def between(self, first: Item, second: Item, how: str) -> Formula:
        def relate(x: Term, y: Term) -> Formula:
            if how == "before":
                return self.board.before(x, y)
            return self.board.link(x, y, *self._occasion(x, y))

        fresh = self.board.fresh
        return first.said(lambda x: second.said(lambda y: relate(x, y), fresh), fresh)

    def _occasion(self, *things: Term) -> list[Const]:
        """The round of "the teams in round 1", where each thing takes part in several."""
        own = self.board.fellows(*(thing for thing in things if isinstance(thing, Const)))
        others = [name for name in dict.fromkeys(self.mentioned) if name not in own]
        return others if len(others) == 1 and len(self.board.world.layout.hub) > 1 else []

    def together(self, cell: Cell) -> Iterator[Formula]:
        return (self.between(a, b, "with") for a, b in combinations(cell, 2))


def _says_of(f: Formula, var: Term) -> bool:
    return any(isinstance(node, Atom) and var in node.args for node in subformulas(f))


def size_of(items: Cell) -> int:
    """How many things some noun phrases are in all."""
    return sum(map(_size, items))


def _size(item: Item) -> int:
    q = item.formula
    if isinstance(q, Quant) and q.count and q.count.low == q.count.high:
        return q.count.low
    if isinstance(q, Quant) and q.kind not in ("the", "exists"):
        raise Unclear
    return 1
