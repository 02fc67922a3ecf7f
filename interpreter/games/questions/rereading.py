"""Gives a question that no option suits a second hearing, under its less likely readings.

That is safe only once the game's other questions have vouched for the model.
"""

from dataclasses import replace
from itertools import islice

from grammar.errors import LimitError
from grammar.operations import transform
from interpreter.games.model import GameModel
from interpreter.games.questions.answering import Outcome, answer
from interpreter.games.questions.board import Board
from interpreter.games.questions.interpretations import interpretations, with_any_named
from interpreter.games.questions.reading import ReadQuestion
from interpreter.games.questions.rivals import (
    LEAST_FOR_NUMBERS,
    MARGIN,
    Rivals,
    with_other_options,
    with_other_tests,
)

_LEAST_ODDS = 0.002
_OTHER_WAY = 0.3  # the odds of reading the text in another way
_MOST_TRIED = 150


def reread(question: ReadQuestion, model: GameModel) -> Outcome | None:
    """The outcome under other readings, if those that give an answer agree on it."""
    ways = [(1.0, question), *((_OTHER_WAY, other) for other in question.others())]
    odds: dict[ReadQuestion, float] = {}
    for prior, way in ways:
        for likelihood, rival in _rivals(Board(model, model.rules), way):
            rival = _as_first_read(rival)
            rival = replace(rival, as_supposed=rival.premises == question.premises[:1])
            odds[rival] = max(odds.get(rival, 0.0), prior * likelihood)
    least = LEAST_FOR_NUMBERS if question.asks_a_number else _LEAST_ODDS
    votes: dict[int, float] = {}
    outcomes: dict[int, Outcome] = {}
    for rival in islice(sorted(odds, key=lambda rival: -odds[rival]), _MOST_TRIED):
        if odds[rival] < least:
            break
        try:
            outcome = answer(rival, model)
        except LimitError:
            return None
        if outcome.answer is not None and all(outcome.verdicts):
            votes[outcome.answer] = votes.get(outcome.answer, 0.0) + odds[rival]
            outcomes.setdefault(outcome.answer, outcome)
    best = max(votes, key=votes.__getitem__, default=None)
    if best is None or votes[best] < MARGIN * (sum(votes.values()) - votes[best]):
        return None
    return outcomes[best]


def _as_first_read(question: ReadQuestion) -> ReadQuestion:
    tests, premises = question.tests[:1], question.premises[:1]
    return replace(question, tests=tests, premises=premises, reheard=True)


def _rivals(board: Board, question: ReadQuestion) -> Rivals:
    """The question with its supposition read anew, or what it asks, or both."""
    premises = list(question.premises)
    for odds, premise in question.premises[:1]:
        loose = tuple(transform(f, with_any_named) for f in premise.supposed)
        premises.append((0.3 * odds, replace(premise, supposed=loose)))
    asked = [
        (1.0, question),
        *with_other_tests(question),
        *_interpreted(board, question),
        *with_other_options(question),
    ]
    for p, premise in premises:
        for q, rival in asked:
            if p * q >= _LEAST_ODDS:
                yield p * q, replace(rival, premises=((1.0, premise),))


def _interpreted(board: Board, question: ReadQuestion) -> Rivals:
    if question.unfinished or question.test is None:
        return
    for odds, test in interpretations(board, question.test):
        anew = (
            tuple((p, (test, content)) for p, (old, content) in each if old == question.test)
            for each in question.options
        )
        yield odds, replace(question, options=tuple(anew))
