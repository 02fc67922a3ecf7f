"""Sets up the board for a stem: what it supposes is added, and what it suspends is taken away."""

from dataclasses import replace
from functools import partial

from grammar.operations import (
    conjoin,
    conjuncts,
    disjoin,
    free_variables,
    subformulas,
    substitute,
    transform,
)
from grammar.terms import Formula, Quant
from interpreter.games.constraints import iff, negate
from interpreter.games.model import GameModel, Rule
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.counting import utmost
from interpreter.games.questions.modality import could, described
from interpreter.games.questions.stems import Premise, label_of
from interpreter.games.questions.subtypes import with_kinds_spelt_out


def board_for(
    model: GameModel, premise: Premise, tolerant: bool = False
) -> tuple[Board, tuple[Rule, ...]]:
    """The board, and the rules that are suspended. Raises `Ungrounded` or `Unclear`."""
    board = Board(model, model.rules, tolerant=tolerant)
    if any(_restated(board, quotation) is None for quotation in premise.suspended):
        clauses = replace(
            board, rules=tuple(c for rule in board.rules for c in _clauses(board, rule))
        )
        if all(_restated(clauses, quotation) for quotation in premise.suspended):
            board = clauses
    suspended = tuple(_quoted(board, quotation) for quotation in premise.suspended)
    board = board.without(suspended)
    for f in sorted(premise.supposed, key=lambda f: any(map(label_of, subformulas(f)))):
        board = board.supposing(transform(with_kinds_spelt_out(board, f), partial(_settled, board)))
    if premise.overrides and not suspended and not board.possible().holds:
        suspended = _overridden(board)
        board = board.without(suspended)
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


def _own_rules(board: Board) -> list[Rule]:
    return [rule for rule in board.rules if rule.kind == "rule"]


def _clauses(board: Board, rule: Rule) -> list[Rule]:
    """A stem may quote one half of "Al sings, and Bo dances"."""
    parts = conjuncts(rule.formula) if rule.kind == "rule" and rule.formula else ()
    if len(parts) < 2 or not all(map(board.understands, parts)):
        return [rule]
    return [replace(rule, constraint=board.constraint(part), formula=part) for part in parts]


def _restated(board: Board, quotation: Formula) -> Rule | None:
    if not board.understands(quotation):
        return None
    rules, quoted = _own_rules(board), board.constraint(quotation)
    setup = board.without(rules)
    same = (r for r in rules if not setup.allows(negate(iff(r.constraint, quoted))).holds)
    return next(same, None)


def _quoted(board: Board, quotation: Formula) -> Rule:
    """The rule that a stem quotes, perhaps in other words; else the only one about the same members."""
    if rule := _restated(board, quotation):
        return rule
    rules = _own_rules(board)
    named = set(board.members_in(quotation))
    alike = [r for r in rules if r.formula and set(board.members_in(r.formula)) == named]
    if len(alike) != 1 or not named or board.model.omitted:
        raise Unclear
    return alike[0]


def _overridden(board: Board) -> tuple[Rule, ...]:
    """The rules that contradict the supposition by themselves."""
    rules = _own_rules(board)
    setup = board.without(rules)
    if not setup.possible().holds:
        return ()
    return tuple(rule for rule in rules if not setup.allows(rule.constraint).holds)
