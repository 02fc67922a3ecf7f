"""What it is for an option to give things in their order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    subformulas,
    substitute,
)
from grammar.semantics.asked_lists import ORDERS
from grammar.semantics.questions import has_modal
from grammar.terms import TRUE, Atom, Const, Count, Formula, Not, Predicate, Term
from interpreter.games.questions.filling import by_key
from interpreter.games.questions.layout import Cell, Row
from interpreter.games.questions.listings import Listing

_SETS = frozenset(
    {"selection", "group", "set", "combination", "roster", "team", "committee", "crew", "panel"}
)
_FIRST = Predicate("first", "rank", ("subj",), distance=Count(1, 1))


class Sequences:
    def __init__(self, stem: Listing) -> None:
        self.stem, self.board = stem, stem.board

    def suits(self, row: Row) -> bool:
        if (
            self.stem.test.noted("unordered")
            or not (self.board.scales() or self.stem.is_ordered)  # an "order" may be a purchase
            or has_modal(self.stem.description)
            and self.stem.noun not in ORDERS
        ):
            return False
        if self.stem.is_ordered or row.in_sequence or self.stem.noun in ORDERS:
            return True
        names = [item.name for item in row.items if item.name]
        if self.stem.noun in _SETS or not names:
            return False
        if len(set(names)) < len(names):
            return True
        if self.stem.noun == "list":
            return False
        fills_a_scale = bool(self.scale(len(row.cells), names)) and not self.stem.mentioned
        return fills_a_scale or len(names) == len(self.board.fellows(*names))

    def scale(self, size: int, names: Sequence[Const]) -> tuple[Const, ...]:
        """The slots that so many cells fill, in the order in which they are listed."""
        start, end = (ends[0] if ends else None for ends in (self.stem.starts, self.stem.ends))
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
            n for item in self.stem.starts for n in subformulas(item.formula) if isinstance(n, Atom)
        )
        return next((atom.predicate for atom in ranks if atom.predicate.kind == "rank"), _FIRST)

    def _ascends(self) -> bool:
        if (
            self.stem.starts
            and self.stem.ends
            and (start := self.stem.starts[0].name)
            and (end := self.stem.ends[0].name)
        ):
            scale = self.board.fellows(start)
            return end not in scale or scale.index(start) < scale.index(end)
        return self.board.counts_up(self._start())

    def fits(self, cells: Sequence[Cell]) -> Iterator[Formula]:
        names = [item.name for cell in cells for item in cell if item.name]
        if len(cells) > 1 and (keyed := self._keyed(len(cells), names)):
            for cell, said in zip(cells, keyed, strict=True):
                yield from self._cell(cell, said, names)
            return
        slots = self.scale(len(cells), names)
        everyone = names and sorted(names, key=str) == sorted(self.board.fellows(*names), key=str)
        unplaced = (name not in self.board.fellows(*slots) for name in self.stem.mentioned)
        only_some = any(unplaced) and not everyone
        belongs = self.stem.description if only_some else TRUE
        if only_some and names:
            belongs = substitute(self.stem.belongs(names[0]), {names[0]: self.stem.var})
        repeats = len(set(names)) < len(names)
        bounded = bool(self.stem.starts and self.stem.starts[0].name)
        # Those of one day fill its hours.
        within = any(self.board.fellows(m) in self.board.scales() for m in self.stem.mentioned)
        if slots and (bounded or repeats or within or not only_some):
            for cell, slot in zip(cells, slots, strict=True):
                yield from self._cell(
                    cell, conjoin(self.board.link(self.stem.var, slot), belongs), names
                )
        elif repeats or len(names) < len(cells) or self._is_numbered(len(cells)):
            for offset, cell in enumerate(cells):
                rank = Atom(_shifted(self._start(), offset), (self.stem.var,))
                yield from self._cell(cell, conjoin(rank, belongs), names)
        else:
            yield from self.chain(cells)
            if only_some or len(names) < len(self.board.fellows(*names)):
                yield from self._some_of(names, only_some)

    def _some_of(self, names: Sequence[Const], only_some: bool) -> Iterator[Formula]:
        """A sequence of some members: just those described, unless the rest are placed otherwise."""
        yield from map(self.stem.belongs, names)
        exempt = (*names, *self.stem.mentioned)
        rest = [Not(self.stem.belongs(m)) for m in self.board.fellows(*names) if m not in exempt]
        if not self.stem.is_partial and (only_some or self.board.possible(*rest).holds):
            yield from rest

    def _is_numbered(self, size: int) -> bool:
        """ "From third to fifth" of all the things, not of some that the stem picks out."""
        last = self.stem.ends[0].rank if self.stem.ends else None
        if self.stem.mentioned or last is None or last.predicate.name != self._start().name:
            return False
        return last.predicate == _shifted(self._start(), size - 1)

    def _keyed(self, size: int, names: Sequence[Const]) -> list[Formula] | None:
        """ "On Monday and Friday, respectively": what is said of the item at each place."""
        parts = conjuncts(self.stem.description)
        places = [p for p in parts if isinstance(p, Atom) and p.predicate.kind == "verb"]
        if len(places) == size and len({place.predicate.name for place in places}) == 1:
            if names and all(
                self.board.understands(_of(p, self.stem.var, names[0])) for p in places
            ):
                return list(places)
        peers = [m for m in self.stem.mentioned if m in self.board.fellows(*names)]
        if peers and not self.stem.test.noted("respectively"):
            return None  # "between Al and Bo" is said of each alike
        versions = by_key(self.board, self.stem.description, size)
        if (
            versions
            and names
            and all(
                self.board.understands(substitute(f, {self.stem.var: names[0]})) for f in versions
            )
        ):
            if not any(f == TRUE or self._is_idle(f) for f in versions):
                return versions
        keys = list(dict.fromkeys(self.stem.mentioned))
        for key in keys:
            alike = [other for other in keys if other in self.board.fellows(key)]
            if len(alike) == size and key not in self.board.fellows(*names):
                rest = [other for other in keys if other not in alike]
                return [self.board.link(self.stem.var, each, *rest) for each in alike]
        return versions

    def _is_idle(self, f: Formula) -> bool:
        """The things are the keys themselves, as in "a schedule for the days Monday and Friday"."""
        return not any(isinstance(n, Atom) and len(n.args) > 1 for n in subformulas(f)) and bool(
            constants(f)
        )

    def _cell(self, cell: Cell, said: Formula, names: Sequence[Const]) -> Iterator[Formula]:
        of = partial(_of, said, self.stem.var)
        yield from (item.said(of, self.board.fresh) for item in cell)
        if not cell:
            yield from (Not(of(member)) for member in self.board.fellows(*names))

    def chain(self, cells: Sequence[Cell]) -> Iterator[Formula]:
        ordered = cells if self._ascends() else cells[::-1]
        for earlier, later in pairwise(ordered):
            yield self.stem.between(earlier[0], later[0], "before")
        for cell in cells:
            yield from self.stem.together(cell)


def _of(f: Formula, var: Term, term: Term) -> Formula:
    return substitute(f, {var: term})


def _shifted(rank: Predicate, offset: int) -> Predicate:
    place = (rank.distance.low if rank.distance else 1) + offset
    return replace(rank, distance=Count(place, place))
