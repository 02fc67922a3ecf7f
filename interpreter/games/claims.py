"""Tests a single sentence against a game's model, with no options to choose among."""

from dataclasses import dataclass

from grammar.errors import InputError
from interpreter.games.constraints import Constraint, negate
from interpreter.games.explaining import Evidence
from interpreter.games.game import Ungrounded
from interpreter.games.grounding import ground
from interpreter.games.model import GameModel, Rule
from interpreter.games.questions import Finding
from interpreter.games.tables import arrangement_table
from scope.reader import Analysis


@dataclass(frozen=True)
class Standing:
    """For each truth value of a claim, an arrangement that has it or the rules that forbid it."""

    true: Evidence
    false: Evidence


def rule_of(analysis: Analysis, model: GameModel) -> Rule:
    """The likeliest reading that has a meaning in the game."""
    strange = []
    for candidate in analysis.candidates:
        try:
            return Rule("rule", analysis.text, ground(model.world, candidate.raw), candidate.raw)
        except Ungrounded as error:
            strange.append(error)
    raise InputError(f'The game gives no meaning to "{strange[0]}".')


def standing(claim: Constraint, model: GameModel) -> Standing:
    def evidence(case: Constraint) -> Evidence:
        arrangement = model.session.arrangement([*model.constraints, case])
        if arrangement is not None:
            return Evidence("", arrangement_table(model.world, arrangement))
        core = Finding(False, case, None, model.rules, (), model.session).core()
        return Evidence("", None, tuple(rule.text for rule in core))

    return Standing(evidence(claim), evidence(negate(claim)))
