"""Finds the member of the cast that an item of an option stands for."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.markers import marker
from grammar.operations import conjoin, conjuncts, constants
from grammar.terms import Atom, Const, Predicate, Quant, Term
from interpreter.games.questions.board import Board
from interpreter.games.questions.layout import Cell, Item, Layout, Row
from interpreter.games.words import PLACE_NOUNS


def named_layout(board: Board, layout: Layout, nouns: Sequence[str]) -> Layout:
    """The layout with each item as a plain name where it is one. `nouns` say what the stem asks for."""

    def cell(items: Cell) -> Cell:
        return tuple(named(board, item, nouns) for item in items)

    rows = (Row(cell(r.label), tuple(map(cell, r.cells)), r.in_sequence) for r in layout.rows)
    return replace(layout, rows=tuple(rows))


def named(board: Board, item: Item, nouns: Sequence[str] = ()) -> Item:
    if member := _member(board, item, nouns):
        return Item(marker("entry", member))
    if item.rank and isinstance(q := item.formula, Quant):
        kinds = [noun_atom(noun, q.var) for noun in nouns if board.things(noun)]
        return Item(replace(q, restrictor=conjoin(*kinds[:1], q.restrictor)))
    return item


def noun_atom(noun: str, term: Term) -> Atom:
    return Atom(Predicate(noun, "noun", ("subj",)), (term,))


def _member(board: Board, item: Item, nouns: Sequence[str]) -> Const | None:
    if name := item.name:
        spellings = [*(Const(f"{noun} {name.name}") for noun in nouns), name]
        return next(filter(None, map(board.member, spellings)), None)
    q = item.formula
    if isinstance(q, Quant) and (member := _kind_named(board, q)):
        return member
    if not (isinstance(q, Quant) and q.kind == "the" and isinstance(q.body, Atom)):
        return None
    if q.source and q.source.words == "'s" and len(owners := constants(q)) == 1:
        return board.member(owners[0])
    atoms = [part for part in conjuncts(q.restrictor) if isinstance(part, Atom)]
    ranks = [atom for atom in atoms if atom.predicate.kind == "rank"]
    own = [atom.predicate.name for atom in atoms if atom.predicate.kind == "noun"]
    if len(ranks) != 1 or len(ranks) + len(own) != len(conjuncts(q.restrictor)) or constants(q):
        return None
    sorts = [members for noun in own or nouns if (members := board.things(noun))]
    scales = [sort for sort in sorts if sort in board.scales()] or (
        board.scales() if PLACE_NOUNS.issuperset(own) else []
    )
    return board.at_rank(scales[0], ranks[0].predicate) if scales else None


def _kind_named(board: Board, q: Quant) -> Const | None:
    """The member that "wrens", "the cedar" or "the cedar hut" stands for."""
    is_one = q.source is not None and not q.source.traits.isdisjoint({"numeral", "one"})
    atoms = [part for part in conjuncts(q.restrictor) if isinstance(part, Atom)]
    if q.count or is_one or len(atoms) != len(conjuncts(q.restrictor)) or constants(q):
        return None
    if not isinstance(q.body, Atom) or any(len(atom.args) > 1 for atom in atoms):
        return None
    nouns = [atom.predicate for atom in atoms if atom.predicate.kind == "noun"]
    others = [atom.predicate for atom in atoms if atom.predicate.kind != "noun"]
    if len(nouns) != 1 or any(other.kind == "rank" for other in others):
        return None
    words = [*(other.name for other in others), *nouns[0].modifiers, nouns[0].name]
    return board.named(" ".join(words))
