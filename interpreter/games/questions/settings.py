"""What "true of Monday" or "true in the second week" adds to an option that does not say where."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from grammar.markers import blank, label_of, marker
from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    replace_node,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.questions import has_modal
from grammar.terms import Atom, Const, Formula, Modal, Quant
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.layout import Item
from interpreter.games.questions.naming import named
from interpreter.games.questions.statements import has_verb, nouns_of, without_role
from interpreter.games.questions.stems import Test, asked_in


def in_setting(board: Board, test: Test, statement: Formula) -> Formula:
    for place in places_of(board, test):
        sort = board.fellows(place)
        nouns = (n for n in subformulas(statement) if _is_kind(n, "noun") and isinstance(n, Atom))
        said = [*board.members_in(statement), *(m for noun in nouns for m in board.things(noun))]
        if not any(member in sort for member in said):
            statement = transform(statement, partial(_at, place))
    return statement


def asked_in_setting(board: Board, test: Test, f: Formula) -> Formula:
    """ "On Monday, who could sing?" The things of a list go with the setting, whatever its verb."""
    asked = asked_in(f)
    if (
        asked
        and label_of(asked) != "determined"
        and all(_orders(board, s) for s in test.noted("setting"))
    ):
        when = conjoin(*(substitute(s, {blank(0): asked.var}) for s in test.noted("setting")))
        return replace_node(f, asked, replace(asked, body=_within_modal(asked.body, when)))
    if asked is None and not has_verb(f) and blank(0) in constants(f):
        there = (board.link(blank(0), place) for place in places_of(board, test))
        return _within_modal(f, conjoin(*there))
    if asked is None or has_verb(asked.body) or label_of(asked) == "determined":
        return in_setting(board, test, f)
    there = (board.link(asked.var, place) for place in places_of(board, test))
    return replace_node(f, asked, replace(asked, body=conjoin(asked.body, *there)))


def _orders(board: Board, setting: Formula) -> bool:
    """ "After Al but before Bo" is said of the things themselves."""
    orders = any(_is_kind(node, "order") for node in subformulas(setting))
    return orders and not _is_circumstance(board, setting)


def _within_modal(f: Formula, more: Formula) -> Formula:
    if not has_modal(f):
        return conjoin(f, more)
    return transform(
        f, lambda n: Modal(n.force, conjoin(n.body, more)) if isinstance(n, Modal) else n
    )


def circumstances(board: Board, test: Test) -> Iterator[Formula]:
    """What "in any week in which Al sings" supposes, where the game has no weeks."""
    for q in test.noted("setting"):
        if isinstance(q, Quant) and _is_circumstance(board, q):
            nouns = nouns_of(q.restrictor, q.var)
            said = conjoin(*(part for part in conjuncts(q.restrictor) if part not in nouns))
            yield transform(said, partial(without_role, q.var))


def _is_circumstance(board: Board, f: Formula) -> bool:
    if not (isinstance(f, Quant) and has_verb(f.restrictor)):
        return False
    nouns = nouns_of(f.restrictor, f.var)
    return bool(nouns) and not any(map(board.knows, nouns))


def places_of(board: Board, test: Test) -> list[Const]:
    """Raises `Unclear` for a setting that names a member and is none itself."""
    places = []
    for setting in (f for f in test.noted("setting") if not _is_circumstance(board, f)):
        place = named(board, Item(transform(setting, _as_entry))).name
        if place and board.member(place):
            places.append(place)
        elif board.members_in(setting):
            raise Unclear
    topics = (named(board, Item(topic)).name for topic in test.noted("topic"))
    times = [member for scale in board.scales() for member in scale]
    return [*places, *(topic for topic in topics if topic and topic in times)]


def _as_entry(f: Formula) -> Formula:
    if isinstance(f, Atom) and f.args[:1] == (blank(0),) and len(f.args) == 2:
        return marker("entry", f.args[1])
    return f


def _is_kind(f: Formula, kind: str) -> bool:
    return isinstance(f, Atom) and f.predicate.kind == kind


def _at(place: Const, f: Formula) -> Formula:
    if not (isinstance(f, Atom) and _is_kind(f, "verb")):
        return f
    predicate = replace(f.predicate, roles=(*f.predicate.roles, "during"))
    return Atom(predicate, (*f.args, place))
