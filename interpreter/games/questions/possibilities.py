"""A "could" that is said with an adjective or a noun: "Al's possible shifts", "the candidates for bay 1"."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts
from grammar.semantics.questions import has_modal
from grammar.terms import TRUE, Atom, Formula, Modal, Quant
from interpreter.games.questions.board import Board
from interpreter.games.questions.statements import nouns_of

_NOUNS = frozenset(["possibility", "candidate", "option", "choice", "alternative"])


def with_could(board: Board, asked: Quant) -> Quant:
    """The things that are asked for, with a modal in place of such words."""
    parts = conjuncts(asked.body)
    said = tuple(_without_possibility(board, part) for part in parts)
    if said == parts:
        return asked
    if has_modal(asked.body):
        return replace(asked, body=conjoin(*said))
    nouns = [noun for noun in nouns_of(conjoin(*said), asked.var) if len(noun.args) == 1]
    could = Modal("can", conjoin(*(part for part in said if part not in nouns)))
    return replace(asked, body=conjoin(*nouns, could))


def _without_possibility(board: Board, f: Formula) -> Formula:
    if not isinstance(f, Atom):
        return f
    is_noun = f.predicate.kind == "noun" and f.predicate.name in _NOUNS and not board.knows(f)
    if not (is_noun or f.predicate.name == "possible"):
        return f
    return board.link(*f.args) if f.args[1:] else TRUE
