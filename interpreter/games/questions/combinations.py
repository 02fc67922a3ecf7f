"""How many pairs or trios of members fit a description."""

from itertools import combinations

from grammar.markers import is_blank, label_of, marker
from grammar.operations import constants, transform
from grammar.terms import Atom, Const, Count, Formula, Quant
from interpreter.games.constraints import counted
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.filling import filled, without_modals
from interpreter.games.questions.layout import Item
from interpreter.games.questions.modality import decide
from interpreter.games.questions.verdicts import Verdict, every, exactly


def counts_sets(q: Quant) -> bool:
    return any(map(is_blank, constants(q.body)))


def are_so_many_sets(board: Board, q: Quant, number: int, severally: bool) -> Verdict:
    """A "maximum" is of one arrangement, unless the set-up lets that have only one such set."""
    claims = _claims(board, q)
    at_once = [board.constraint(without_modals(claim)) for claim in claims]
    several = counted(at_once, Count(2, None))
    if label_of(q) == "exact" or severally or not board.set_up_allows(several):
        return exactly(number, (decide(board, claim) for claim in claims))
    reached = board.allows(counted(at_once, Count(number, number)))
    if label_of(q) == "least" and number == 0:
        return reached
    beyond = Count(number + 1, None) if label_of(q) == "most" else Count(0, number - 1)
    return every([reached, ~board.allows(counted(at_once, beyond))])


def _claims(board: Board, q: Quant) -> list[Formula]:
    assert isinstance(q.restrictor, Atom)
    size = len(set(filter(is_blank, constants(q.body))))
    named = board.members_in(q.body)  # Al is not of a pair that works with Al
    members = [m for m in board.things(q.restrictor.predicate.modifiers[0]) if m not in named]
    if not members:
        raise Unclear
    return [_of_set(board, q.body, each) for each in combinations(members, size)]


def _of_set(board: Board, f: Formula, members: tuple[Const, ...]) -> Formula:
    def mutual(node: Formula) -> Formula:
        """Two towns that "are linked" are linked to each other."""
        is_bare = isinstance(node, Atom) and node.predicate.kind != "noun" and len(node.args) == 1
        return board.link(*members) if is_bare and board.world.layout.network else node

    items = [Item(marker("entry", member)) for member in members]
    return transform(filled(board, f, items, "unordered"), mutual)
