"""Puts one option to the test of a stem."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from grammar.markers import STATEMENT, is_blank, label_of, marker_name
from grammar.operations import conjoin, conjuncts, constants, replace_node, subformulas, transform
from grammar.semantics.asked_lists import UNNAMED
from grammar.semantics.questions import DEADLOCK, has_modal
from grammar.terms import Atom, Const, Equal, Formula, Modal, Not, Quant
from interpreter.games.model import Rule
from interpreter.games.questions.backreference import looking_back, with_steps_anchored
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.counting import (
    is_extreme,
    is_number,
    is_total,
    so_many,
)
from interpreter.games.questions.filling import exhaustive, filled, without_modals
from interpreter.games.questions.interpretations import as_options_demand
from interpreter.games.questions.layout import Cell, Item, Layout, Row
from interpreter.games.questions.listings import Listing
from interpreter.games.questions.lists import Lists
from interpreter.games.questions.modality import decide
from interpreter.games.questions.naming import named_layout
from interpreter.games.questions.possibilities import with_could
from interpreter.games.questions.settings import asked_in_setting, circumstances, in_setting
from interpreter.games.questions.shapes import Content
from interpreter.games.questions.statements import (
    APPROVING,
    as_members,
    in_context,
    without_own_rival,
    without_self_comparison,
)
from interpreter.games.questions.stems import Test, asked_in
from interpreter.games.questions.subtypes import with_kinds_spelt_out
from interpreter.games.questions.suspensions import stands_in
from interpreter.games.questions.topics import counts_arrangements, is_determined
from interpreter.games.questions.verdicts import Verdict, every


def judge(board: Board, test: Test, content: Content, suspended: tuple[Rule, ...]) -> Verdict:
    """Raises `Ungrounded` or `Unclear`. EXCEPT negates the whole test, modal included."""
    verdict = _verdict(board.afresh(), test, content, suspended)
    return ~verdict if len(test.noted("except")) % 2 else verdict


def _verdict(board: Board, test: Test, content: Content, suspended: tuple[Rule, ...]) -> Verdict:
    board = board.supposing(*circumstances(board, test))
    test = board.once(_in_this_game, test)
    content = board.once(_named, test, content)
    if marker_name(test.formula) == "same_effect" and isinstance(content, Formula):
        if len(suspended) != 1:
            raise Unclear
        return stands_in(board, content, suspended[0])
    if isinstance(content, Layout) and _lists_all(test):
        test = as_options_demand(board, test, content)
    if not test.conditions:
        return _passes(board, test, content)
    board = board.supposing(*(_with_option(board, test, f, content) for f in test.conditions))
    consistent = board.possible()
    if test.formula == DEADLOCK:
        return ~consistent
    if not consistent.holds:
        return consistent
    # No test offers an option that the rules exclude as one that settles something.
    return _passes(board, test, content if any(map(is_blank, constants(test.formula))) else None)


def _lists_all(test: Test) -> bool:
    return bool(test.noted("closed") or test.noted("uneven"))


def _in_this_game(board: Board, test: Test) -> Test:
    formula = with_kinds_spelt_out(board, looking_back(board, test.formula))
    formula = transform(transform(formula, without_own_rival), _with_members_of_option)
    if (asked := asked_in(formula)) and label_of(asked) == "listed":
        formula = replace_node(formula, asked, with_could(board, asked))
    if not test.takes_statement and test.noted("setting"):
        formula = asked_in_setting(board, test, formula)
    return test if formula is test.formula else replace(test, formula=formula)


def _with_members_of_option(f: Formula) -> Formula:
    """ "The cooks of which crew could include Al" asks whether he could be one of them."""
    is_of_option = isinstance(f, Quant) and any(map(is_blank, constants(f.restrictor)))
    return as_members(f) if is_of_option else f


def _named(board: Board, test: Test, content: Content) -> Content:
    if isinstance(content, Formula):
        content = in_setting(board, test, with_kinds_spelt_out(board, content))
        content = with_steps_anchored(board, content)
        return without_self_comparison(board, in_context(content, test.noted("topic")))
    counts = (
        any(label_of(node) in ("exact", "most", "least") for node in subformulas(test.formula))
        and not test.conditions
    )
    if isinstance(content, Layout) and not counts:
        content = named_layout(board, content, _nouns(test))
    return content


def _passes(board: Board, test: Test, content: Content) -> Verdict:
    f = test.formula
    asked = asked_in(f)
    if test.noted("from") and not _has_order(board, asked):
        raise Unclear
    if asked is None:
        return decide(board, board.once(_with_option, test, f, content))
    label = label_of(asked)
    if label == "determined":
        if isinstance(content, Layout):  # "for which cook is the shift determined"
            names = _names(content)
            others = [m for m in board.fellows(*names) if m not in names and _lists_all(test)]
            left_open = (~is_determined(board, asked, [other]) for other in others)
            return every(chain([is_determined(board, asked, names)], left_open))
        return is_determined(board, asked)
    if not isinstance(content, Layout):
        raise Unclear
    if label == "listed":
        return decide(board, board.once(_listed, test, asked, content))
    items = content.rows[0].items
    if label == "exact" and has_modal(f) and not has_modal(asked) and not content.is_table:
        return decide(board, replace_node(f, asked, so_many(board, asked, items)))
    if content.is_table or len(items or [0]) != len(conjuncts(f)):
        raise Unclear
    if len(items) > 1:  # "the least and the greatest number"
        parts = zip(_each_alone(test), items, strict=True)
        return every(_passes(board, part, Layout((Row((), ((item,),)),))) for part, item in parts)
    if label == "extreme" and items and items[0].name:
        return is_extreme(board, asked, test.noted("from")[0], items[0].name)
    number = items[0].number if items else 0
    if label == "extreme" or number is None:
        raise Unclear
    if test.noted("together") and board.sorts()[1:] and not board.members_in(asked.body):
        raise Unclear  # it does not say where
    if test.noted("in_all"):
        return is_total(board, asked, number)
    return is_number(board, _besides(board, test, asked), number, bool(test.noted("severally")))


def _each_alone(test: Test) -> Iterator[Test]:
    """Of "the earliest and the latest day", each has its own end."""
    ends = [note for note in test.notes if note[0] == "from"]
    for place, part in enumerate(conjuncts(test.formula)):
        yield replace(test, formula=part, notes=(*ends[place : place + 1], *test.notes))


def _has_order(board: Board, asked: Quant | None) -> bool:
    """Whether "from first to last" can be said of what is asked for."""
    if asked is None or asked.kind != "how_many":
        return asked is not None
    return counts_arrangements(board, asked)


def _besides(board: Board, test: Test, asked: Quant) -> Quant:
    others = (Not(Equal(asked.var, member)) for member in board.spoken_of)
    return replace(asked, body=conjoin(asked.body, *others)) if test.noted("besides") else asked


def _listed(board: Board, test: Test, asked: Quant, layout: Layout) -> Formula:
    """ "Is a list of those that could" looks across arrangements; any other list is of one."""
    f = test.formula
    assert isinstance(asked.restrictor, Atom)
    noun, *qualities = asked.restrictor.predicate.modifiers
    if UNNAMED in qualities and not layout.is_table and board.things(noun):
        raise Unclear
    if collects(test, asked):
        return Lists(Listing(board, test, asked)).fits(layout)
    of_one = replace(asked, body=without_modals(asked.body))
    fits = Lists(Listing(board, test, of_one)).fits(layout)
    if f == Modal("must", asked) and APPROVING.intersection(qualities):
        return Modal("can", fits)  # "would be an acceptable rota"
    f = replace_node(f, asked, fits)
    return f if has_modal(f) else Modal("can", f)


def collects(test: Test, asked: Quant) -> bool:
    assert isinstance(asked.restrictor, Atom)
    is_list = (
        asked.restrictor.predicate.modifiers[0] in ("list", "listing") and test.formula is asked
    )
    return has_modal(asked.body) and (is_list or bool(test.noted("severally")))


def _with_option(board: Board, test: Test, f: Formula, content: Content) -> Formula:
    if isinstance(content, Formula):
        return transform(f, lambda node: content if node == STATEMENT else node)
    if content is None:
        return f
    if content.is_table:
        raise Unclear
    items = tuple(_as_one(board, cell) for cell in content.rows[0].cells if cell)
    if any(_is_no_member(board, noun, items) for noun in test.noted("exhaustive")):
        return exhaustive(board, f, items)
    order = next(filter(test.noted, ("unordered", "respectively", "ordered")), "")
    return filled(board, f, items, order)


def _is_no_member(board: Board, noun: Formula, items: Sequence[Item]) -> bool:
    """ "Which group" asks for all of one, unless the options are the game's own groups."""
    words = noun.predicate.modifiers if isinstance(noun, Atom) else ()
    return not any(item.name in board.things(word) for word in words for item in items)


def _as_one(board: Board, cell: Cell) -> Item:
    """ "The waltz with Bo" is the waltz, and Bo goes with it."""
    first, *rest = cell
    if rest and first.name is None:
        raise Unclear
    company = (
        item.said(partial(board.link, first.name), board.fresh) for item in rest if first.name
    )
    return Item(conjoin(first.formula, *company))


def _nouns(test: Test) -> list[str]:
    """What the stem calls the options."""
    said = [f.predicate.modifiers[0] for f in test.noted("kind") if isinstance(f, Atom)]
    for node in subformulas(test.formula):
        if label_of(node) in ("listed", "extreme") and isinstance(node, Quant):
            said += [
                atom.predicate.name
                for atom in subformulas(node.body)
                if isinstance(atom, Atom)
                and atom.predicate.kind == "noun"
                and atom.args[0] == node.var
            ]
    return said


def _names(layout: Layout) -> list[Const]:
    names = [item.name for item in layout.rows[0].items if item.name]
    if layout.is_table or not names or len(names) < len(layout.rows[0].items):
        raise Unclear
    return names
