"""What it is for an option to be a table of an arrangement."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from grammar.markers import blank, marker_name
from grammar.operations import conjoin, constants, subformulas, substitute
from grammar.semantics.asked_lists import ORDERS
from grammar.terms import TRUE, Atom, Const, Count, Formula, Not, Quant, Term
from interpreter.games.questions.board import Unclear
from interpreter.games.questions.layout import Item, Row
from interpreter.games.questions.listings import Listing, size_of
from interpreter.games.questions.sequences import Sequences
from interpreter.games.questions.statements import has_verb

Placing = Callable[..., Formula]


class Tables:
    def __init__(self, stem: Listing) -> None:
        self.stem, self.board = stem, stem.board
        self.sequences = Sequences(stem)

    def fits(self, rows: Sequence[Row]) -> Iterator[Formula]:
        if any(
            isinstance(node, Not) and has_verb(node) for node in subformulas(self.stem.description)
        ):
            raise Unclear  # a table shows what is so
        labels = [item.name for row in rows for item in row.label]
        if len({self.board.fellows(label) for label in labels if label} - {()}) > 1:
            raise Unclear  # the rows have been cut apart in the wrong places
        names = [item.name for row in rows for item in row.items if item.name]
        inside = self.board.fellows(*names, *filter(None, labels))
        outside = list(dict.fromkeys(name for name in self.stem.mentioned if name not in inside))
        columns = self._columns(rows, outside, inside)
        setting = [name for name in outside if name not in columns]
        rows_are_ordered = not columns and self._orders_rows(rows)
        is_whole = not self.stem.is_partial and len(set(labels)) == len(labels)
        for row in rows:
            label = self._as_heading(row)

            def at(term: Term, *more: Term, label: Item = label) -> Formula:
                if blank(0) in constants(label.formula):  # "not hired: Al"
                    is_there = [self.board.link(term, *more)] if more else []
                    return conjoin(substitute(label.formula, {blank(0): term}), *is_there)
                return label.said(
                    lambda y: self.board.link(term, y, *setting, *more), self.board.fresh
                )

            yield from (item.said(at, self.board.fresh) for item in row.items)
            own = [item.name for item in row.items if item.name]
            if any(len(cell) > 1 for cell in row.cells):
                yield from (f for cell in row.cells for f in self.stem.together(cell))
            elif is_whole and not names and self._counts_hub(row):
                var, total = self.board.fresh(), size_of(row.items)
                yield Quant("count", var, TRUE, at(var), Count(total, total))
            elif is_whole and len(own) == len(row.items):
                yield from (Not(at(m)) for m in self.board.fellows(*names) if m not in own)
            if columns:
                yield from self._under(columns, row, names, at)
            elif len(row.cells) > 1 and (
                row.in_sequence or self._speaks_of_order() and not rows_are_ordered
            ):
                yield from self._row_in_order(row, own, at)
        if rows_are_ordered:
            repeats = len(set(labels)) < len(labels)
            yield from self.sequences.chain(
                [row.cells[0] if repeats else row.label for row in rows]
            )

    def _as_heading(self, row: Row) -> Item:
        """Under "nurses" stand the nurses themselves, and not things that go with one."""
        q = row.label[0].formula
        if not (isinstance(q, Quant) and isinstance(noun := q.restrictor, Atom)) or q.count:
            return row.label[0]
        own = self.board.things(noun) if noun.predicate.kind == "noun" else ()
        if not (row.items and all(item.name in own for item in row.items)):
            return row.label[0]
        is_one = substitute(noun, {q.var: blank(0)})
        return Item(conjoin(is_one, self.board.takes_part(blank(0))))

    def _columns(
        self, rows: Sequence[Row], outside: Sequence[Const], inside: Sequence[Const]
    ) -> Sequence[Const]:
        """The members that the cells of each row go with, where the stem names them in turn."""
        sizes = {len(row.cells) for row in rows}
        first = [
            m for f in self.stem.test.noted("first_in_row") for m in self.board.mentioned_in(f)
        ]
        if first := [member for member in dict.fromkeys(first) if member not in inside]:
            rest = [member for member in self.board.fellows(*first) if member not in first]
            columns = [*first, *rest] if len(rest) < 2 else []
        else:
            columns = list(outside) if self.stem.is_ordered else []
        is_one_sort = len({self.board.fellows(column) for column in columns}) == 1
        return columns if is_one_sort and len(columns) > 1 and sizes == {len(columns)} else []

    def _under(
        self, columns: Sequence[Const], row: Row, names: Sequence[Const], at: Placing
    ) -> Iterator[Formula]:
        for cell, column in zip(row.cells, columns, strict=True):
            in_column = partial(_in_column, at, column)
            yield from (item.said(in_column, self.board.fresh) for item in cell)
            yield from (Not(in_column(m)) for m in self.board.fellows(*names) if not cell)

    def _row_in_order(self, row: Row, own: Sequence[Const], at: Placing) -> Iterator[Formula]:
        label = row.label[0].name
        slots = self.sequences.scale(len(row.cells), [*own, *filter(None, [label])])
        if slots and len(own) == len(row.items):
            yield from self._under(slots, row, own, at)
        elif label and len(own) == len(row.cells):
            yield from (self.board.before(a, b, label) for a, b in pairwise(own))
        else:
            raise Unclear

    def _counts_hub(self, row: Row) -> bool:
        """ "Bay 1: two red vans" has no other van."""
        counted = all(isinstance(i.formula, Quant) and i.formula.count for i in row.items)
        return counted and row.label[0].name not in (None, *self.board.hub())

    def _speaks_of_order(self) -> bool:
        return self.stem.is_ordered or self.stem.noun in ORDERS

    def _orders_rows(self, rows: Sequence[Row]) -> bool:
        """Whether "listed in order" speaks of the rows, and not of the cells within each."""
        label = rows[0].label[0].name
        if not self._speaks_of_order() or label is None:
            return False
        if self.board.fellows(label) in self.board.scales() or self.stem.test.noted("first_in_row"):
            return False
        if any(self.board.fellows(i.name) in self.board.scales() for i in rows[0].items if i.name):
            return False
        sorts = {self.board.fellows(item.name) for row in rows for item in row.items if item.name}
        if len(sorts) == 1 and label not in self.board.hub():
            if len({len(row.cells) for row in rows}) == 1 < len(rows[0].cells):
                return False
        nouns = [noun for f in self.stem.test.noted("topic") for noun in _entry_nouns(f)]
        if nouns:
            return not any(item.name in self.board.things(nouns[0]) for item in rows[0].items)
        return all(len(row.cells) == 1 for row in rows) or (
            len(rows) > 2 and len({len(row.cells) for row in rows}) > 1
        )


def _in_column(at: Placing, column: Const, term: Term) -> Formula:
    return at(term, column)


def _entry_nouns(topic: Formula) -> list[str]:
    """What "each hall's talks" are: talks. A clause gives all its nouns."""
    atoms = [node for node in subformulas(topic) if isinstance(node, Atom)]
    nouns = [atom for atom in atoms if atom.predicate.kind == "noun"]
    entries = [atom.args[0] for atom in atoms if marker_name(atom) == "entry"]
    return [noun.predicate.name for noun in nouns if not entries or noun.args[0] in entries]
