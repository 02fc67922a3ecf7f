"""Finds free supervision: the readings of the rules of a game whose answers all match its key."""

from collections.abc import Iterator, Sequence
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from grammar.errors import LimitError
from grammar.terms import Formula
from interpreter.games.constraints import Constraint
from interpreter.games.demands import demands
from interpreter.games.game import Game, Ungrounded
from interpreter.games.grounding import Grounder
from interpreter.games.model import GameModel
from interpreter.games.passage import read_passage
from interpreter.games.solving import solve
from scope.reader import Analysis, Reader


class Lesson(NamedTuple):
    """For each candidate of a rule, whether it allows the same arrangements as the chosen one."""

    rule: Analysis
    right: tuple[bool, ...]


def lessons(reader: Reader, game: Game, keys: Sequence[str]) -> list[Lesson] | None:
    """None unless every answer is right."""
    solution = solve(reader, game)
    given = [None if a.answer is None else ascii_uppercase[a.answer] for a in solution.answers]
    if not keys or given != list(keys) or solution.model is None:
        return None
    return list(_of_model(read_passage(reader, game.passage).sentences, solution.model))


def _of_model(sentences: Sequence[Analysis], model: GameModel) -> Iterator[Lesson]:
    chosen = {rule.text: rule.constraint for rule in model.rules if rule.kind == "rule"}
    background = [rule.constraint for rule in model.rules if rule.kind != "rule"]

    @cache
    def means(f: Formula, constraint: Constraint) -> bool:
        try:
            grounded = Grounder(model.world, False).ground(demands(f))
            return all(
                model.session.necessary(then, [*background, given])
                for given, then in ((grounded, constraint), (constraint, grounded))
            )
        except Ungrounded, LimitError:
            return False

    for sentence in sentences:
        if sentence.text in chosen:
            right = tuple(means(c.raw, chosen[sentence.text]) for c in sentence.candidates)
            if any(right) and not all(right):
                yield Lesson(sentence, right)
