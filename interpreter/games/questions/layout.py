"""The layout of an option that is not a sentence: its items, bundles and rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeGuard

from grammar.markers import label_of, marker_name
from grammar.operations import conjoin, conjuncts, rename_bound, subformulas, transform
from grammar.terms import TRUE, Atom, Const, Formula, Quant, Term, Var

_NODES = ("list", "table", "row", "bundle", "item", "labels", "remark")
_FLAGS = ("columns", "only")


@dataclass(frozen=True)
class Item:
    """A noun phrase, as a formula with an `entry` marker where something is said of it."""

    formula: Formula

    def said(self, body: Callable[[Term], Formula], fresh: Callable[[], Var]) -> Formula:
        def fill(node: Formula) -> Formula:
            is_entry = isinstance(node, Atom) and marker_name(node) == "entry"
            return body(node.args[0]) if isinstance(node, Atom) and is_entry else node

        return transform(rename_bound(self.formula, fresh), fill)

    @property
    def name(self) -> Const | None:
        f = self.formula
        term = f.args[0] if isinstance(f, Atom) and marker_name(f) == "entry" else None
        return term if isinstance(term, Const) else None

    @property
    def number(self) -> int | None:
        return int(self.name.name) if self.name and self.name.name.isdecimal() else None

    @property
    def rank(self) -> Atom | None:
        """The rank of "the third", which has no noun."""
        f = self.formula
        if isinstance(f, Quant) and isinstance(atom := f.restrictor, Atom):
            return atom if atom.predicate.kind == "rank" else None
        return None


Cell = tuple[Item, ...]  # one item, several that go together, or none


@dataclass(frozen=True)
class Row:
    """`in_sequence` says that the text orders the cells: "Al, then Bo"."""

    label: Cell
    cells: tuple[Cell, ...]
    in_sequence: bool = False

    @property
    def items(self) -> Cell:
        return tuple(item for cell in self.cells for item in cell)


@dataclass(frozen=True)
class Layout:
    """A list is one row with no label."""

    rows: tuple[Row, ...]
    in_columns: bool = False  # its cells stand under headings
    remark: Formula = TRUE  # what else it says of the arrangement
    is_closed: bool = False  # by "only"

    @property
    def is_table(self) -> bool:
        return bool(self.rows[0].label)


def layout_of(option: Formula) -> Layout | None:
    """None if a quantifier has left its item, so that the layout is lost."""
    if label_of(option) not in ("list", "table") or not all(map(_is_intact, subformulas(option))):
        return None
    if label_of(option) == "list":
        remarks = [part.body for part in _parts(option) if _is_remark(part)]
        cells = [p for p in _parts(option) if not _is_remark(p) and marker_name(p) not in _FLAGS]
        flags = set(map(marker_name, _parts(option)))
        return Layout(
            (_row((), tuple(cells)),), "columns" in flags, conjoin(*remarks), "only" in flags
        )
    rows = [_parts(row) for row in _parts(option)]
    return Layout(tuple(_row(label, row[1:]) for row in rows for label in _labels(row[0])))


def _labels(f: Formula) -> list[Cell]:
    """ "Al, Bo: Monday" is a row for each."""
    return [_cell(part) for part in _parts(f)] if label_of(f) == "labels" else [_cell(f)]


def _is_remark(f: Formula) -> TypeGuard[Quant]:
    return label_of(f) == "remark"


def _parts(f: Formula) -> tuple[Formula, ...]:
    assert isinstance(f, Quant)
    return conjuncts(f.body)


def _is_intact(f: Formula) -> bool:
    if label_of(f) not in _NODES or label_of(f) in ("item", "remark"):
        return True
    return all(label_of(p) in _NODES or marker_name(p) in ("then", *_FLAGS) for p in _parts(f))


def _row(label: Cell, parts: tuple[Formula, ...]) -> Row:
    cells = tuple(cell for part in parts if label_of(part) for cell in _apart(_cell(part)))
    return Row(label, cells, not all(map(label_of, parts)))


def _apart(cell: Cell) -> list[Cell]:
    """Names that were read as one noun phrase are a list all the same."""
    parts = conjuncts(cell[0].formula) if len(cell) == 1 else ()
    if parts and all(marker_name(part) == "entry" for part in parts):
        return [(Item(part),) for part in parts]
    return [cell]


def _cell(f: Formula) -> Cell:
    assert isinstance(f, Quant)
    if label_of(f) == "item":
        return () if f.body == TRUE else (Item(f.body),)
    return tuple(item for part in _parts(f) if label_of(part) for item in _cell(part))
