"""Other things that a test may mean, where the stem's words leave it open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from grammar.markers import blank, is_blank, label_of, marker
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
from grammar.terms import TRUE, Atom, Count, Formula, Modal, Not, Or, Quant, Var
from interpreter.games.constraints import counted
from interpreter.games.questions.board import Board
from interpreter.games.questions.layout import Layout
from interpreter.games.questions.modality import ARRANGEMENTS
from interpreter.games.questions.naming import noun_atom
from interpreter.games.questions.statements import differ_by_name, without_role
from interpreter.games.questions.stems import Test, asked_in

_LISTED = Var(10**4)  # above every variable of a reading


def interpretations(board: Board, test: Test) -> Iterator[tuple[float, Test]]:
    """Each with its odds against the test as it was read."""
    asked = asked_in(test.formula)
    if (loose := transform(test.formula, with_any_named)) != test.formula:
        yield 0.3, replace(test, formula=loose)
    if (free := transform(test.formula, _with_free_choice)) != test.formula:
        yield 0.2, replace(test, formula=free)
    if (whole := transform(test.formula, _without_whole)) != test.formula:
        yield 0.3, replace(test, formula=whole)
    if asked is None:
        yield from _of_blanks(test)
    elif label_of(asked) == "listed":
        yield from _of_lists(board, test, asked)
    elif label_of(asked) == "determined":
        for topic in (TRUE, noun_atom("order", asked.var)):
            yield 0.1, _with(test, asked, replace(asked, body=topic))
    elif label_of(asked) != "extreme":
        yield 0.1, _toggled(test, "in_all")
        if label_of(asked) != "least" and has_modal(asked):
            yield 0.1, _toggled(test, "severally")
            yield 0.1, _toggled(test, "besides")


def _of_lists(board: Board, test: Test, asked: Quant) -> Iterator[tuple[float, Test]]:
    if has_modal(asked.body):
        yield 0.3, _toggled(test, "besides")
    if has_modal(asked.body) and not test.noted("severally"):
        if not (test.noted("uneven") or any(isinstance(n, Not) for n in subformulas(asked.body))):
            yield 0.2, _as_noun(test, asked, "group")
        yield 0.2, _toggled(test, "severally")
    if not test.noted("from"):
        yield 0.1, _toggled(test, "ordered")
        yield 0.1, _toggled(test, "unordered")
    yield 0.1, _toggled(test, "first_in_row")  # it is the cells that are in order
    assert isinstance(asked.restrictor, Atom)
    if "complete" not in asked.restrictor.predicate.modifiers and not test.noted("severally"):
        yield 0.05, _toggled(test, "partial")
    if not board.mentioned_in(asked.body) and not has_modal(asked.body):  # it may be a mere title
        yield 0.2, _with(test, asked, replace(asked, body=TRUE))


def _of_blanks(test: Test) -> Iterator[tuple[float, Test]]:
    blanks = [name for name in constants(test.formula) if is_blank(name)]
    if not blanks or test.conditions:
        return
    yield 0.1, _toggled(test, "respectively")
    if blanks == [blank(0)]:
        yield 0.1, _toggled(test, "exhaustive")
        if has_modal(test.formula) and not test.noted("except"):  # "which cooks could sing?"
            yield 0.1, replace(test, formula=_listing_all(test.formula))


def _listing_all(f: Formula) -> Formula:
    each = substitute(f, {blank(0): _LISTED})
    return Quant("which", _LISTED, marker("listed", words=("list",)), each)


def as_options_demand(board: Board, test: Test, layout: Layout) -> Test:
    """ "Which cooks could sing?" asks for all of them, if an option says "only" or only one can at a time."""
    f, items = test.formula, layout.rows[0].items
    is_open = [name for name in constants(f) if is_blank(name)] == [blank(0)] and not asked_in(f)
    if (
        not (is_open and has_modal(f) and items and items[0].name)
        or test.conditions
        or test.noted("except")
    ):
        return test
    if not isinstance(f, Modal) or f.force != "can":
        return replace(test, formula=_listing_all(f)) if test.noted("closed") else test
    claims = [board.constraint(substitute(f, {blank(0): m})) for m in board.fellows(items[0].name)]
    if claims and not board.set_up_allows(counted(claims, Count(2, None))):
        return replace(test, formula=_listing_all(f))
    return (
        _toggled(test, "exhaustive")
        if test.noted("closed") and not test.noted("exhaustive")
        else test
    )


def with_any_named(f: Formula) -> Formula:
    """ "The bays in which Al and Bo work" may be his and hers, with no bay that they share."""
    if not (isinstance(f, Quant) and f.kind in ("exists", "forall", "which")):
        return f
    description = f.body if f.kind == "which" else f.restrictor
    named = [part for part in conjuncts(description) if constants(part)]
    if not differ_by_name(named) or any(isinstance(n, Not) for n in subformulas(named[0])):
        return f
    rest = (part for part in conjuncts(description) if part not in named)
    loose = conjoin(*rest, disjoin(*named))
    return replace(f, body=loose) if f.kind == "which" else replace(f, restrictor=loose)


def _without_whole(f: Formula) -> Formula:
    """Two that are "in the same program" may just both be in the arrangement."""
    if isinstance(f, Quant) and f.kind == "exists" and isinstance(f.restrictor, Atom):
        if f.restrictor.predicate.name in ARRANGEMENTS:
            return transform(f.body, partial(without_role, f.var))
    return f


def _with_free_choice(f: Formula) -> Formula:
    """Who "could work in either bay 1 or bay 2" could work in each."""
    if isinstance(f, Modal) and f.force == "can" and isinstance(f.body, Or):
        return conjoin(*(Modal("can", part) for part in f.body.parts))
    return f


def _toggled(test: Test, label: str) -> Test:
    kept = tuple(note for note in test.notes if note[0] != label)
    return replace(test, notes=kept if kept != test.notes else (*kept, (label, TRUE)))


def _with(test: Test, old: Formula, new: Formula) -> Test:
    return replace(test, formula=replace_node(test.formula, old, new))


def _as_noun(test: Test, asked: Quant, noun: str) -> Test:
    return _with(test, asked, replace(asked, restrictor=marker("listed", words=(noun,))))
