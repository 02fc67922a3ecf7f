"""Sets up the board for a stem: what it supposes is added, and what it suspends is taken away."""

from dataclasses import replace
from functools import partial

from grammar.markers import label_of
from grammar.operations import (
    conjoin,
    disjoin,
    free_variables,
    subformulas,
    substitute,
    transform,
)
from grammar.terms import Formula, Quant
from interpreter.games.model import GameModel, Rule
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.counting import utmost
from interpreter.games.questions.modality import could, described
from interpreter.games.questions.stems import Premise
from interpreter.games.questions.subtypes import with_kinds_spelt_out
from interpreter.games.questions.suspensions import (
    forbidding,
    in_clauses,
    overridden,
    quoted_rule,
    restated,
)


def board_for(
    model: GameModel, premise: Premise, tolerant: bool = False
) -> tuple[Board, tuple[Rule, ...]]:
    """The board, and the rules that are suspended. Raises `Ungrounded` or `Unclear`."""
    board = Board(model, model.rules, tolerant=tolerant)
    if any(restated(board, quotation) is None for quotation in premise.suspended):
        clauses = in_clauses(board)
        if all(restated(clauses, quotation) for quotation in premise.suspended):
            board = clauses
    quoted = [quoted_rule(board, quotation) for quotation in premise.suspended]
    suspended = tuple(filter(None, quoted))
    if not all(quoted) and (suspended or not premise.supposed):
        raise Unclear
    board = board.without(suspended)
    supposed = list(premise.supposed)
    for f in premise.supposed:
        if lifted := forbidding(board, f):
            board, suspended = board.without(lifted), (*suspended, *lifted)
            supposed.remove(f)
    for f in sorted(supposed, key=lambda f: any(map(label_of, subformulas(f)))):
        board = board.supposing(transform(with_kinds_spelt_out(board, f), partial(_settled, board)))
    if (premise.overrides or quoted) and not suspended and not board.possible().holds:
        suspended = overridden(board)
        # A sentence of the set-up may say more than what was overruled.
        in_doubt = any(rule.kind == "setup" for rule in suspended)
        board = replace(board.without(suspended), in_doubt=in_doubt)
    if quoted and not suspended:  # nor does what replaces it show which rule was meant
        raise Unclear
    return board, suspended


def _settled(board: Board, f: Formula) -> Formula:
    """What depends on all the arrangements is worked out first: "the last day that Al could sing"."""
    if not isinstance(f, Quant):
        return f
    if label_of(f):
        return utmost(board, f)
    if f.count or not could(f.restrictor) or free_variables(f.restrictor) != {f.var}:
        return f
    each = (substitute(f.body, {f.var: member}) for member in described(board, f))
    return conjoin(*each) if f.kind == "forall" else disjoin(*each)
