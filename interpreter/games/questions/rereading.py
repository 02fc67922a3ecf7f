"""Gives a question that no option suits a second hearing, under its less likely readings.

That is safe only once the game's other questions have vouched for the model.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from grammar.errors import LimitError
from grammar.operations import transform
from interpreter.games.model import GameModel
from interpreter.games.questions.answering import Outcome, answer
from interpreter.games.questions.board import Board
from interpreter.games.questions.interpretations import interpretations, with_any_named
from interpreter.games.questions.odds import Ranked, rescaled
from interpreter.games.questions.reading import ReadQuestion
from interpreter.games.questions.shapes import Content
from interpreter.games.questions.stems import Test

_LEAST_ODDS = 0.002
_LEAST_FOR_NUMBERS = 0.05  # whatever is counted, some one option is likely to be its number
_MARGIN = 4.0  # by which the likeliest answer must outweigh all others
_OTHER_WAY = 0.3  # the odds of reading the text in another way
_MOST_TRIED = 150
Rivals = Iterator[tuple[float, ReadQuestion]]


def reread(question: ReadQuestion, model: GameModel) -> Outcome | None:
    """The outcome under other readings, if those that give an answer agree on it."""
    ways = [(1.0, question), *((_OTHER_WAY, other) for other in question.others())]
    odds: dict[ReadQuestion, float] = {}
    for prior, way in ways:
        for likelihood, rival in _rivals(Board(model, model.rules), way):
            rival = _as_first_read(rival)
            rival = replace(rival, as_supposed=rival.premises == question.premises[:1])
            odds[rival] = max(odds.get(rival, 0.0), prior * likelihood)
    least = _LEAST_FOR_NUMBERS if question.asks_a_number else _LEAST_ODDS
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
    if best is None or votes[best] < _MARGIN * (sum(votes.values()) - votes[best]):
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
    asked = [(1.0, question), *_tests(board, question), *_options(question)]
    for p, premise in premises:
        for q, rival in asked:
            if p * q >= _LEAST_ODDS:
                yield p * q, replace(rival, premises=((1.0, premise),))


def _tests(board: Board, question: ReadQuestion) -> Rivals:
    options = question.options
    for odds, test in question.tests[1:]:
        kept = ((reading for reading in each if reading[1][0] == test) for each in options)
        yield odds, replace(question, options=tuple(map(rescaled, map(tuple, kept))))
    if question.unfinished or question.test is None:
        return
    for odds, test in interpretations(board, question.test):
        anew = (
            tuple((p, (test, content)) for p, (old, content) in each if old == question.test)
            for each in options
        )
        yield odds, replace(question, options=tuple(anew))


def _options(question: ReadQuestion) -> Rivals:
    """One option is read anew; or all that can be, since they are often built alike."""
    options = [
        tuple(each for each in readings if question.unfinished or each[1][0] == question.test)
        or readings
        for readings in question.options
    ]
    for place, readings in enumerate(options):
        for odds, reading in readings[1:]:
            other = (*question.options[:place], ((1.0, reading),), *question.options[place + 1 :])
            yield odds, replace(question, options=other)
    for rank in (1, 2):
        if len(changed := [each[rank][0] for each in options if len(each) > rank]) > 1:
            later = tuple(_from(rank, each) for each in options)
            yield max(changed), replace(question, options=later)


def _from(rank: int, readings: Ranked[tuple[Test, Content]]) -> Ranked[tuple[Test, Content]]:
    return rescaled(readings[rank:]) or readings
