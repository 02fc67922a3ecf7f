"""What it is for an option to be the list that a stem describes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import starmap

from grammar.markers import marker
from grammar.operations import (
    conjoin,
    disjoin,
    replace_node,
    subformulas,
    substitute,
)
from grammar.semantics.questions import has_modal
from grammar.terms import TRUE, Const, Count, Formula, Not, Quant
from interpreter.games.questions.board import Unclear
from interpreter.games.questions.layout import Cell, Item, Layout, Row, layout_of
from interpreter.games.questions.listings import Listing, size_of
from interpreter.games.questions.modality import candidates
from interpreter.games.questions.naming import named_layout
from interpreter.games.questions.rows import Tables
from interpreter.games.questions.sequences import Sequences
from interpreter.games.questions.statements import is_any_one, is_shared, nouns_of


class Lists:
    def __init__(self, stem: Listing) -> None:
        self.stem, self.board = stem, stem.board
        self.sequences = Sequences(stem)

    def fits(self, layout: Layout) -> Formula:
        """That the option is what the stem describes."""
        return conjoin(self._fits(layout), layout.remark)

    def _fits(self, layout: Layout) -> Formula:
        if layout.is_table:
            return conjoin(*Tables(self.stem).fits(layout.rows))
        row = layout.rows[0]
        if layout.in_columns:
            return self._columns(row)
        if self._is_one_entry(row):
            return conjoin(*self.stem.together(row.items))
        if versions := self._for_some_one(row):
            return disjoin(
                *(Lists(Listing(self.board, self.stem.test, v)).fits(layout) for v in versions)
            )
        if self.stem.test.noted("either_way"):
            ways = (row.cells, row.cells[::-1])
            return disjoin(*(conjoin(*self.sequences.chain(cells)) for cells in ways))
        if self.sequences.suits(row):
            return conjoin(*self.sequences.fits(row.cells))
        if any(len(cell) > 1 for cell in row.cells):
            together = (f for cell in row.cells for f in self.stem.together(cell))
            heads = tuple(cell[0] for cell in row.cells) if self._are_remarks(row) else ()
            return conjoin(*together, *(self._set(heads) if heads else ()))
        return conjoin(*self._set(row.items))

    def _are_remarks(self, row: Row) -> bool:
        """ "Al (chair), Bo, Cy" lists three people, and says more of one."""
        sorts = [[self.board.fellows(i.name) if i.name else () for i in cell] for cell in row.cells]
        if not all(sorts) or len({cell[0] for cell in sorts}) > 1 or not sorts[0][0]:
            return False
        return any(len(cell) == 1 for cell in sorts) and all(c[0] not in c[1:] for c in sorts)

    def _columns(self, row: Row) -> Formula:
        """Each cell holds the members of a sort, or those that go with its heading."""
        sorts = [self.board.fellows(*(i.name for i in cell if i.name)) for cell in row.cells]
        if len(set(sorts)) == len(sorts):
            is_entry = len(row.items) == len(row.cells)
            return conjoin(*(self.stem.together if is_entry else self._set)(row.items))
        headings = self._headings(len(row.cells), sorts[0])
        labels = ((Item(marker("entry", heading)),) for heading in headings)
        rows = zip(labels, (tuple((item,) for item in cell) for cell in row.cells), strict=True)
        return conjoin(*Tables(self.stem).fits(tuple(starmap(Row, rows))))

    def _headings(self, size: int, own: Sequence[Const]) -> Sequence[Const]:
        """Those that follow the stem, or else the one other sort that has so many members."""
        for layout in filter(None, map(layout_of, self.stem.test.noted("headings"))):
            items = named_layout(self.board, layout, ()).rows[0].items
            names = [item.name for item in items if item.name and self.board.member(item.name)]
            if len(names) == len(items) == size:
                return names
        sorts = [sort for sort in self.board.sorts() if len(sort) == size and sort != own]
        if len(sorts) != 1:
            raise Unclear
        return sorts[0]

    def _is_one_entry(self, row: Row) -> bool:
        """ "Al, bay 3" is one line of an assignment."""
        sorts = [self.board.fellows(item.name) if item.name else () for item in row.items]
        is_matching = self.stem.noun in ("assignment", "matching", "pairing", "placement")
        return is_matching and all(sorts) and len(set(sorts)) == len(sorts) > 1

    def _for_some_one(self, row: Row) -> list[Quant]:
        """ "The cooks on one of the shifts" are those of any one shift."""
        board, body = self.board, self.stem.listed.body
        own = board.fellows(*(item.name for item in row.items if item.name))
        if has_modal(body) or self.stem.is_ordered or not own:
            return []
        # Where some are left out, those "on a shift" may be all who are on any.
        words = ("one", "any") if board.world.layout.selects else ("one", "any", "a", "an")
        for q in subformulas(body):
            if isinstance(q, Quant) and (
                is_any_one(q) or is_shared(q) or q.source and q.source.words in words
            ):
                members = [m for noun in nouns_of(q.restrictor, q.var) for m in board.things(noun)]
                if members and members[0] not in own:
                    each = (substitute(conjoin(q.restrictor, q.body), {q.var: m}) for m in members)
                    return [replace(self.stem.listed, body=replace_node(body, q, f)) for f in each]
        groups: Sequence[Const] = ()
        if self.stem.test.noted("any_one"):
            groups = [m for noun in nouns_of(body, self.stem.var) for m in board.things(noun)]
        elif body == TRUE and not self.stem.mentioned:  # "an acceptable crew", of several
            groups = board.things(self.stem.noun)
        others = (board.link(self.stem.var, group) for group in groups if group not in own)
        return [replace(self.stem.listed, body=f) for f in others]

    def _set(self, items: Cell) -> Iterator[Formula]:
        names = [item.name for item in items if item.name]
        if len(names) < len(items):
            yield from self._counted_set(items)
            return
        yield from map(self.stem.belongs, names)
        peers = set(self.board.members_in(self.stem.listed.body)) & set(self.board.fellows(*names))
        if has_modal(self.stem.description) and len(peers) == 1 and peers.issubset(names):
            yield Not(TRUE)  # Al is not one of those who could work with Al
        if not self.stem.is_partial:
            everyone = self.board.fellows(*names) if names else self._range()
            # Al need not be on a list of those who work with Al.
            exempt = (*names, *self._fellows_named())
            left_out = (member for member in everyone if member not in exempt)
            yield from (Not(self.stem.belongs(member)) for member in left_out)

    def _fellows_named(self) -> list[Const]:
        """With "could also", neither need those that the supposition has named."""
        besides = self.board.spoken_of if self.stem.test.noted("besides") else ()
        return [*self.board.members_in(self.stem.listed.body), *besides]

    def _range(self) -> tuple[Const, ...]:
        return candidates(self.board, self.stem.var, self.stem.description)

    def _counted_set(self, items: Cell) -> Iterator[Formula]:
        """ "One red van and two blue vans": each holds, and together they are all."""
        if has_modal(self.stem.description):
            raise Unclear
        yield from (item.said(self.stem.described, self.board.fresh) for item in items)
        if not self.stem.is_partial:
            total = size_of(items)
            yield Quant("count", self.stem.var, self.stem.description, TRUE, Count(total, total))
