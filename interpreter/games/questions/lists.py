"""What it is for an option to be a list, a sequence or a table of an arrangement."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    disjoin,
    replace_node,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.questions import has_modal
from grammar.terms import TRUE, Atom, Const, Count, Formula, Not, Predicate, Quant, Term
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.filling import by_key
from interpreter.games.questions.layout import Cell, Item, Layout, Row
from interpreter.games.questions.modality import candidates
from interpreter.games.questions.naming import named
from interpreter.games.questions.statements import nouns_of
from interpreter.games.questions.stems import Test

_ORDERS = frozenset({"order", "ordering", "sequence", "ranking", "itinerary"})
_SETS = frozenset(
    {"selection", "group", "set", "combination", "roster", "team", "committee", "crew", "panel"}
)
_FIRST = Predicate("first", "rank", ("subj",), distance=Count(1, 1))


class Listing:
    """The stem's description of the options: `listed` binds a variable for the things listed."""

    def __init__(self, board: Board, test: Test, listed: Quant) -> None:
        assert isinstance(listed.restrictor, Atom)
        self.board, self.test, self.var = board, test, listed.var
        self.listed = listed
        self.noun, *self.qualities = listed.restrictor.predicate.modifiers
        self.is_partial = "partial" in self.qualities or bool(test.noted("partial"))
        asides = [f for f in test.noted("about") if self._names(f)]
        said = conjoin(listed.body, *(f for f in asides if _says_of(f, listed.var)))
        self.description = transform(said, _with_any_of)
        self.mentioned = [name for f in (listed.body, *asides) for name in self._names(f)]
        self.starts, self.ends = (
            [named(board, Item(f)) if Item(f).rank is None else Item(f) for f in test.noted(label)]
            for label in ("from", "to")
        )
        self.is_ordered = bool(self.starts or test.noted("ordered") or test.noted("respectively"))

    def fits(self, layout: Layout) -> Formula:
        """That the option is what the stem describes."""
        if layout.is_table:
            return conjoin(*self._table(layout.rows))
        row = layout.rows[0]
        if versions := self._for_some_one(row):
            return disjoin(*(Listing(self.board, self.test, v).fits(layout) for v in versions))
        if self._is_sequence(row):
            return conjoin(*self._sequence(row.cells))
        if any(len(cell) > 1 for cell in row.cells):
            return conjoin(*(f for cell in row.cells for f in self._together(cell)))
        return conjoin(*self._set(row.items))

    def _for_some_one(self, row: Row) -> list[Quant]:
        """ "The cooks on one of the shifts" are those of any one shift."""
        board, body = self.board, self.listed.body
        own = board.fellows(*(item.name for item in row.items if item.name))
        if has_modal(body) or self.is_ordered or not own:
            return []
        for q in subformulas(body):
            if isinstance(q, Quant) and _is_any_one(q):
                members = [m for noun in nouns_of(q.restrictor, q.var) for m in board.things(noun)]
                if members and members[0] not in own:
                    each = (substitute(conjoin(q.restrictor, q.body), {q.var: m}) for m in members)
                    return [replace(self.listed, body=replace_node(body, q, f)) for f in each]
        if self.test.noted("any_one"):
            members = [m for noun in nouns_of(body, self.var) for m in board.things(noun)]
            others = (board.link(self.var, member) for member in members if member not in own)
            return [replace(self.listed, body=f) for f in others]
        return []

    def _names(self, f: Formula) -> list[Const]:
        """The members that a description names, or whose names it uses as words."""
        board = self.board
        names = [board.member(term) for term in constants(f)]
        for atom in subformulas(f):
            if isinstance(atom, Atom) and atom.predicate.kind in ("noun", "adjective"):
                words = (*atom.predicate.modifiers, atom.predicate.name)
                names += [board.named(word) for word in words if not board.things(word)]
        return list(filter(None, names))

    def _described(self, term: Term) -> Formula:
        return substitute(self.description, {self.var: term})

    def _belongs(self, term: Term) -> Formula:
        """That a thing is one of those listed. A description with no names in it may be a mere title."""
        f = self._described(term)
        if has_modal(f):
            return f
        takes_part = self.board.takes_part(term)
        if self.mentioned and not self.board.understands(f):
            parts = [p for p in conjuncts(f) if self._names_beside(p, term)]
            if parts and self.board.understands(conjoin(*parts)):
                return conjoin(*parts)
            return self.board.link(term, *dict.fromkeys(self.mentioned))
        if not self.board.understands(f):
            return takes_part
        has_verb = any(isinstance(n, Atom) and n.predicate.kind != "noun" for n in subformulas(f))
        return f if has_verb or self.mentioned else conjoin(f, takes_part)

    def _names_beside(self, f: Formula, term: Term) -> bool:
        return any(name != term for name in self._names(f))

    def _set(self, items: Cell) -> Iterator[Formula]:
        names = [item.name for item in items if item.name]
        if len(names) < len(items):
            yield from self._counted_set(items)
            return
        yield from map(self._belongs, names)
        if not self.is_partial:
            everyone = self.board.fellows(*names) if names else self._range()
            # Al need not be on a list of those who work with Al.
            left_out = (m for m in everyone if m not in names and m not in self._fellows_named())
            yield from (Not(self._belongs(member)) for member in left_out)

    def _fellows_named(self) -> list[Const]:
        return list(filter(None, map(self.board.member, constants(self.listed.body))))

    def _range(self) -> tuple[Const, ...]:
        return candidates(self.board, self.var, self.description)

    def _counted_set(self, items: Cell) -> Iterator[Formula]:
        """ "One red van and two blue vans": each holds, and together they are all."""
        if has_modal(self.description):
            raise Unclear
        yield from (item.said(self._described, self.board.fresh) for item in items)
        if not self.is_partial:
            total = sum(map(_size, items))
            yield Quant("count", self.var, self.description, TRUE, Count(total, total))

    def _is_sequence(self, row: Row) -> bool:
        if self.test.noted("unordered") or has_modal(self.description) and self.noun not in _ORDERS:
            return False
        if self.is_ordered or row.in_sequence or self.noun in _ORDERS:
            return True
        names = [item.name for item in row.items if item.name]
        if self.noun in _SETS or not names:
            return False
        if len(set(names)) < len(names):
            return True
        if self.noun == "list":
            return False
        fills_a_scale = bool(self._scale(len(row.cells), names)) and not self.mentioned
        return fills_a_scale or len(names) == len(self.board.fellows(*names))

    def _scale(self, size: int, names: Sequence[Const]) -> tuple[Const, ...]:
        """The slots that so many cells fill, in the order in which they are listed."""
        start, end = (ends[0] if ends else None for ends in (self.starts, self.ends))
        if start and end and start.name and end.name:
            scale = self.board.fellows(start.name)
            if end.name in scale:
                low, high = scale.index(start.name), scale.index(end.name)
                span = scale[low : high + 1] if low <= high else scale[high : low + 1][::-1]
                return span if len(span) == size else ()
        for scale in self.board.scales():
            if len(scale) == size and not set(scale) & set(names):
                return scale if self._ascends() else scale[::-1]
        return ()

    def _start(self) -> Predicate:
        ranks = (
            n for item in self.starts for n in subformulas(item.formula) if isinstance(n, Atom)
        )
        return next((atom.predicate for atom in ranks if atom.predicate.kind == "rank"), _FIRST)

    def _ascends(self) -> bool:
        if (
            self.starts
            and self.ends
            and (start := self.starts[0].name)
            and (end := self.ends[0].name)
        ):
            scale = self.board.fellows(start)
            return end not in scale or scale.index(start) < scale.index(end)
        return self.board.counts_up(self._start())

    def _sequence(self, cells: Sequence[Cell]) -> Iterator[Formula]:
        names = [item.name for cell in cells for item in cell if item.name]
        if len(cells) > 1 and (keyed := self._keyed(len(cells), names)):
            for cell, said in zip(cells, keyed, strict=True):
                yield from self._cell(cell, said, names)
            return
        slots = self._scale(len(cells), names)
        everyone = names and sorted(names, key=str) == sorted(self.board.fellows(*names), key=str)
        unplaced = (name not in self.board.fellows(*slots) for name in self.mentioned)
        only_some = any(unplaced) and not everyone
        belongs = self.description if only_some else TRUE
        if only_some and names:
            belongs = substitute(self._belongs(names[0]), {names[0]: self.var})
        repeats = len(set(names)) < len(names)
        bounded = bool(self.starts and self.starts[0].name)
        if slots and (bounded or repeats or not only_some):
            for cell, slot in zip(cells, slots, strict=True):
                yield from self._cell(
                    cell, conjoin(self.board.link(self.var, slot), belongs), names
                )
        elif repeats or len(names) < len(cells) or self._is_numbered(len(cells)):
            for offset, cell in enumerate(cells):
                rank = Atom(_shifted(self._start(), offset), (self.var,))
                yield from self._cell(cell, conjoin(rank, belongs), names)
        else:
            yield from self._chain(cells)
            if only_some or len(names) < len(self.board.fellows(*names)):
                yield from self._some_of(names, only_some)

    def _some_of(self, names: Sequence[Const], only_some: bool) -> Iterator[Formula]:
        """A sequence of some members: just those described, unless the rest are placed otherwise."""
        yield from map(self._belongs, names)
        rest = [Not(self._belongs(m)) for m in self.board.fellows(*names) if m not in names]
        if not self.is_partial and (only_some or self.board.possible(*rest).holds):
            yield from rest

    def _is_numbered(self, size: int) -> bool:
        """ "From third to fifth" of all the things, not of some that the stem picks out."""
        last = self.ends[0].rank if self.ends else None
        if self.mentioned or last is None or last.predicate.name != self._start().name:
            return False
        return last.predicate == _shifted(self._start(), size - 1)

    def _keyed(self, size: int, names: Sequence[Const]) -> list[Formula] | None:
        """ "On Monday and Friday, respectively": what is said of the item at each place."""
        parts = conjuncts(self.description)
        places = [p for p in parts if isinstance(p, Atom) and p.predicate.kind == "verb"]
        if len(places) == size and len({place.predicate.name for place in places}) == 1:
            if names and all(self.board.understands(_of(p, self.var, names[0])) for p in places):
                return list(places)
        versions = by_key(self.board, self.description, size)
        if (
            versions
            and names
            and all(self.board.understands(substitute(f, {self.var: names[0]})) for f in versions)
        ):
            if not any(f == TRUE or self._is_idle(f) for f in versions):
                return versions
        keys = list(dict.fromkeys(self.mentioned))
        for key in keys:
            alike = [other for other in keys if other in self.board.fellows(key)]
            if len(alike) == size and key not in self.board.fellows(*names):
                rest = [other for other in keys if other not in alike]
                return [self.board.link(self.var, each, *rest) for each in alike]
        return versions

    def _is_idle(self, f: Formula) -> bool:
        """The things are the keys themselves, as in "a schedule for the days Monday and Friday"."""
        return not any(isinstance(n, Atom) and len(n.args) > 1 for n in subformulas(f)) and bool(
            constants(f)
        )

    def _cell(self, cell: Cell, said: Formula, names: Sequence[Const]) -> Iterator[Formula]:
        of = partial(_of, said, self.var)
        yield from (item.said(of, self.board.fresh) for item in cell)
        if not cell:
            yield from (Not(of(member)) for member in self.board.fellows(*names))

    def _chain(self, cells: Sequence[Cell]) -> Iterator[Formula]:
        ordered = cells if self._ascends() else cells[::-1]
        for earlier, later in pairwise(ordered):
            yield self._between(earlier[0], later[0], "before")
        for cell in cells:
            yield from self._together(cell)

    def _between(self, first: Item, second: Item, how: str) -> Formula:
        relate = self.board.before if how == "before" else self.board.link
        fresh = self.board.fresh
        return first.said(lambda x: second.said(lambda y: relate(x, y), fresh), fresh)

    def _together(self, cell: Cell) -> Iterator[Formula]:
        return (self._between(a, b, "with") for a, b in combinations(cell, 2))

    def _table(self, rows: Sequence[Row]) -> Iterator[Formula]:
        labels = [item.name for row in rows for item in row.label]
        if len({self.board.fellows(label) for label in labels if label} - {()}) > 1:
            raise Unclear  # the rows have been cut apart in the wrong places
        names = [item.name for row in rows for item in row.items if item.name]
        inside = self.board.fellows(*names, *filter(None, labels))
        setting = list(dict.fromkeys(name for name in self.mentioned if name not in inside))
        rows_are_ordered = self._orders_rows(rows)
        is_whole = not self.is_partial and len(set(labels)) == len(labels)
        for row in rows:
            label = row.label[0]

            def at(term: Term, *more: Term, label: Item = label) -> Formula:
                return label.said(
                    lambda y: self.board.link(term, y, *setting, *more), self.board.fresh
                )

            yield from (item.said(at, self.board.fresh) for item in row.items)
            own = [item.name for item in row.items if item.name]
            if any(len(cell) > 1 for cell in row.cells):
                yield from (f for cell in row.cells for f in self._together(cell))
            elif is_whole and len(own) == len(row.items):
                yield from (Not(at(m)) for m in self.board.fellows(*names) if m not in own)
            if len(row.cells) > 1 and (row.in_sequence or self.is_ordered and not rows_are_ordered):
                yield from self._row_in_order(row, own, at)
        if rows_are_ordered:
            repeats = len(set(labels)) < len(labels)
            yield from self._chain([row.cells[0] if repeats else row.label for row in rows])

    def _row_in_order(self, row: Row, own: Sequence[Const], at: Placing) -> Iterator[Formula]:
        label = row.label[0].name
        slots = self._scale(len(row.cells), [*own, *filter(None, [label])])
        if slots and len(own) == len(slots):
            yield from (at(name, slot) for name, slot in zip(own, slots, strict=True))
        elif label and len(own) == len(row.cells):
            yield from (self.board.before(a, b, label) for a, b in pairwise(own))
        else:
            raise Unclear

    def _orders_rows(self, rows: Sequence[Row]) -> bool:
        """Whether "listed in order" speaks of the rows, and not of the cells within each."""
        label = rows[0].label[0].name
        if not (self.is_ordered or self.noun in _ORDERS) or label is None:
            return False
        if self.board.fellows(label) in self.board.scales() or self.test.noted("first_in_row"):
            return False
        if any(self.board.fellows(i.name) in self.board.scales() for i in rows[0].items if i.name):
            return False
        topics = (n for f in self.test.noted("topic") for n in subformulas(f))
        nouns = [
            n.predicate.name for n in topics if isinstance(n, Atom) and n.predicate.kind == "noun"
        ]
        if nouns:
            return not any(item.name in self.board.things(nouns[0]) for item in rows[0].items)
        return all(len(row.cells) == 1 for row in rows) or (
            len(rows) > 2 and len({len(row.cells) for row in rows}) > 1
        )


Placing = Callable[..., Formula]


def _of(f: Formula, var: Term, term: Term) -> Formula:
    return substitute(f, {var: term})


def _with_any_of(f: Formula) -> Formula:
    """Each of "the cooks on the early shifts" is on one of them, not on all."""
    if isinstance(f, Quant) and f.kind == "forall" and f.source and "definite" in f.source.traits:
        return replace(f, kind="exists")
    return f


def _is_any_one(q: Quant) -> bool:
    words = q.source.words if q.source else ""
    return words in ("one", "any", "any one", "a single", "a given")


def _says_of(f: Formula, var: Term) -> bool:
    return any(isinstance(node, Atom) and var in node.args for node in subformulas(f))


def _shifted(rank: Predicate, offset: int) -> Predicate:
    place = (rank.distance.low if rank.distance else 1) + offset
    return replace(rank, distance=Count(place, place))


def _size(item: Item) -> int:
    q = item.formula
    if isinstance(q, Quant) and q.count and q.count.low == q.count.high:
        return q.count.low
    if isinstance(q, Quant) and q.kind not in ("the", "exists"):
        raise Unclear
    return 1
