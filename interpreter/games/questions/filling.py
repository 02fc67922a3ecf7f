"""Puts an option's items into the blanks of a test."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations, starmap

from grammar.markers import blank, is_blank
from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    disjoin,
    map_children,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.questions import has_modal
from grammar.terms import TRUE, Atom, Const, Formula, Given, Modal, Not, Or, Predicate, Quant, Term
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.layout import Item


def filled(board: Board, f: Formula, items: Sequence[Item], order: str = "") -> Formula:
    """The test with the items in it. Several items in one blank all pass it together.

    With a note on their `order`, they go one each with the names or the ranks that it has.
    """
    blanks = sorted({term.name for term in constants(f) if is_blank(term)})
    if not items or len(blanks) not in (1, len(items)):
        raise Unclear
    if has_modal(f):  # the noun of "a pair of cooks who could" is the stem's word for the options
        f = conjoin(*(part for part in conjuncts(f) if not _is_noun(part)))

    def fill(clause: Formula) -> Formula:
        def of_one(said: Formula, term: Term) -> Formula:
            return substitute(said, {Const(name): term for name in blanks})

        def in_turn(item: Item, said: Formula) -> Formula:
            return item.said(partial(of_one, said), board.fresh)

        if order and (versions := by_key(board, clause, len(items))):
            orders = permutations(items) if order == "unordered" and len(items) < 5 else [items]
            return disjoin(*(conjoin(*map(in_turn, order, versions)) for order in orders))
        if order == "ordered" and len(blanks) > 1:
            clause = conjoin(clause, *starmap(board.before, pairwise(map(Const, blanks))))
        if len(blanks) == 1:
            return conjoin(*(item.said(partial(of_one, clause), board.fresh) for item in items))
        for index, item in enumerate(items):
            if blank(index) in constants(clause):
                clause = item.said(partial(_with_term, clause, blank(index)), board.fresh)
        return clause

    return _under_modals(_under_one_modal(f) if order else f, fill)


def _under_one_modal(f: Formula) -> Formula:
    """ "Al and Bo cannot be in these bays, respectively" denies the two together."""
    if isinstance(f, Quant) and f.kind == "forall" and isinstance(f.body, Modal):
        return Modal(f.body.force, replace(f, body=f.body.body))
    parts = conjuncts(f)
    denied = [part.body for part in parts if isinstance(part, Not)]
    if len(parts) > 1 and len(denied) == len(parts) and all(map(has_modal, denied)):
        return Not(_under_one_modal(conjoin(*denied)))
    modals = [part for part in parts if isinstance(part, Modal)]
    if len(modals) == len(parts) > 1:
        return Modal(modals[0].force, conjoin(*(modal.body for modal in modals)))
    return f


def _is_noun(f: Formula) -> bool:
    return isinstance(f, Atom) and f.predicate.kind == "noun" and len(f.args) == 1


def _with_term(f: Formula, old: Term, new: Term) -> Formula:
    return substitute(f, {old: new})


def _under_modals(f: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Change each largest part that has a blank and no modal."""
    if has_modal(f) or _is_of_some_one(f):
        return map_children(f, lambda child: _under_modals(child, change))
    return change(f) if any(map(is_blank, constants(f))) else f


def _is_of_some_one(f: Formula) -> bool:
    """What "one of the crews" could include, it includes all together."""
    if isinstance(f, Given):
        return _is_of_some_one(f.body) and not any(map(is_blank, constants(f.aside)))
    if not (isinstance(f, Quant) and f.kind == "exists" and f.source):
        return False
    return "one" in f.source.traits and not any(map(is_blank, constants(f.restrictor)))


def exhaustive(board: Board, f: Formula, items: Sequence[Item]) -> Formula:
    """ "Could pick which group": the items, and no others of their sorts."""
    names = [item.name for item in items if item.name]
    others = [m for m in board.fellows(*names) if m not in names]

    def fill(clause: Formula) -> Formula:
        rest = (Not(substitute(clause, {blank(0): other})) for other in others)
        return conjoin(filled(board, clause, items), *rest)

    return _under_modals(f, fill)


def by_key(board: Board, f: Formula, count: int) -> list[Formula] | None:
    """For "respectively": a formula said of so many names or ranks, as one formula for each."""
    ranks = list(
        dict.fromkeys(n.predicate for n in subformulas(f) if _is_rank(n) and isinstance(n, Atom))
    )
    if len(ranks) == count > 1:
        if all(rank.name == "last" for rank in ranks):  # "the last three" are listed forwards
            ranks.sort(key=lambda rank: -rank.distance.low if rank.distance else 0)
        return [transform(f, partial(_with_rank, rank)) for rank in ranks]
    named = [term for term in constants(f) if not is_blank(term) and board.member(term)]
    for name in reversed(named):
        keys = [other for other in named if board.fellows(other) == board.fellows(name)]
        if len(keys) == count > 1:
            keys.sort(key=lambda key: key.position)
            return [substitute(f, dict.fromkeys(keys, key)) for key in keys]
    orders = [n for n in subformulas(f) if isinstance(n, Atom) and n.predicate.kind == "order"]
    if len({order.predicate for order in orders}) == len(orders) == count > 1:
        return [transform(f, partial(_with_order, order)) for order in orders]
    return None


def _with_order(kept: Atom, f: Formula) -> Formula:
    if isinstance(f, Or) and TRUE in f.parts:
        return disjoin(*(part for part in f.parts if part != TRUE))
    return TRUE if isinstance(f, Atom) and f.predicate.kind == "order" and f != kept else f


def _with_rank(rank: Predicate, f: Formula) -> Formula:
    return Atom(rank, f.args) if isinstance(f, Atom) and _is_rank(f) else f


def _is_rank(f: Formula) -> bool:
    return isinstance(f, Atom) and f.predicate.kind == "rank"


def without_modals(f: Formula) -> Formula:
    """What need not be so is not thereby denied."""

    if isinstance(f, Not) and isinstance(f.body, Modal) and f.body.force == "must":
        return TRUE
    return without_modals(f.body) if isinstance(f, Modal) else map_children(f, without_modals)
