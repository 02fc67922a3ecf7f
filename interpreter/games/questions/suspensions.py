"""Finds the rules that a stem sets aside, by quoting, contradicting or relaxing them."""

from dataclasses import replace

from grammar.markers import marker_name
from grammar.operations import (
    conjoin,
    conjuncts,
    substitute,
)
from grammar.terms import And, Atom, Formula, Modal, Not, Or, Quant
from interpreter.games.constraints import all_of, iff, negate
from interpreter.games.model import Rule
from interpreter.games.questions.board import Board
from interpreter.games.questions.modality import candidates
from interpreter.games.questions.verdicts import Verdict


def forbidding(board: Board, f: Formula) -> list[Rule]:
    """To suppose that Al "can now sing on any day" lifts the rule against it, and puts him nowhere."""
    if not (isinstance(f, Modal) and f.force == "can") or board.possible(f).holds:
        return []
    setup = board.without(board.own_rules)
    choices = [board.constraint(choice) for choice in _choices(board, f.body)]
    allowed = [choice for choice in choices if setup.allows(choice).holds]
    return [
        rule
        for rule in board.own_rules
        if not all(setup.allows(all_of((rule.constraint, each))).holds for each in allowed)
    ]


def _choices(board: Board, f: Formula) -> list[Formula]:
    """The things that a permission allows, each in its own arrangement."""
    if isinstance(f, And | Or):
        return [choice for part in f.parts for choice in _choices(board, part)]
    if isinstance(f, Quant) and f.kind == "forall":
        members = candidates(board, f.var, f.restrictor)
        return [substitute(conjoin(f.restrictor, f.body), {f.var: m}) for m in members]
    return [f]


def in_clauses(board: Board) -> Board:
    """A stem may quote one half of "Al sings, and Bo dances"."""
    return replace(board, rules=tuple(c for rule in board.rules for c in _clauses(board, rule)))


def _clauses(board: Board, rule: Rule) -> list[Rule]:
    parts = conjuncts(rule.formula) if rule.kind == "rule" and rule.formula else ()
    if len(parts) < 2 or not all(map(board.understands, parts)):
        return [rule]
    return [replace(rule, constraint=board.constraint(part), formula=part) for part in parts]


def stands_in(rest: Board, f: Formula, rule: Rule) -> Verdict:
    """Whether it has the same effect as a rule, beside the `rest`."""
    return ~rest.allows(negate(iff(rest.constraint(f), rule.constraint)))


def restated(board: Board, quotation: Formula) -> Rule | None:
    if not board.understands(quotation):
        return None
    rules = board.own_rules
    setup = board.without(rules)
    return next((rule for rule in rules if stands_in(setup, quotation, rule).holds), None)


def quoted_rule(board: Board, quotation: Formula) -> Rule | None:
    """The rule that a stem quotes, perhaps in other words; else the only one about the same members."""
    if rule := restated(board, quotation):
        return rule
    rules = board.own_rules
    match conjuncts(quotation):
        case [kind, Atom(rank)] if marker_name(kind) == "rule" and rank.distance:
            in_order = rules if rank.name == "first" else rules[::-1]
            is_sure = not board.model.omitted and rank.distance.low <= len(rules)
            return in_order[rank.distance.low - 1] if is_sure else None
    if board.understands(quotation) and board.possible(Not(quotation)).holds:
        return None  # the rules say no such thing
    named = set(board.members_in(quotation))
    alike = [r for r in rules if r.formula and set(board.members_in(r.formula)) == named]
    return alike[0] if len(alike) == 1 and named and not board.model.omitted else None


def overridden(board: Board) -> tuple[Rule, ...]:
    """The rules that contradict the supposition by themselves."""
    rules = board.own_rules
    setup = board.without(rules)
    if not setup.possible().holds:
        sentences = (rule for rule in setup.rules if rule.kind == "setup")
        return tuple(rule for rule in sentences if setup.without([rule]).possible().holds)[:1]
    return tuple(rule for rule in rules if not setup.allows(rule.constraint).holds)
