"""Whether an option could stand in for one of the rules."""

from grammar.terms import Formula, Not
from interpreter.games.constraints import iff, negate
from interpreter.games.model import Rule
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.suspensions import in_clauses
from interpreter.games.questions.verdicts import Verdict, some


def substitutes(board: Board, option: Formula, suspended: tuple[Rule, ...]) -> Verdict:
    """With none `suspended`, the stem's rule was not found, and any rule or clause of one will do."""
    if len(suspended) == 1:
        return _stands_in(board, option, suspended[0])
    if suspended or board.is_incomplete:
        raise Unclear
    if (refuted := board.possible(Not(option))).holds:
        return ~refuted
    each = ((b.without([r]), r) for b in (board, in_clauses(board)) for r in b.own_rules)
    needed = ((rest, rule) for rest, rule in each if rest.allows(negate(rule.constraint)).holds)
    return some(_stands_in(rest, option, rule) for rest, rule in needed)


def _stands_in(rest: Board, option: Formula, rule: Rule) -> Verdict:
    return ~rest.allows(negate(iff(rest.constraint(option), rule.constraint)))
