"""Gives a question that no option suits a second hearing, under its less likely readings.

That is safe only once the game's other questions have vouched for the model.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from interpreter.games.model import GameModel
from interpreter.games.questions.answering import Outcome, answer
from interpreter.games.questions.odds import rescaled
from interpreter.games.questions.reading import ReadQuestion

_LEAST_ODDS = 0.01
_MARGIN = 4.0  # by which the likeliest answer must outweigh all others


def reread(question: ReadQuestion, model: GameModel) -> Outcome | None:
    """The outcome under another reading of one part, if those that give an answer agree on it."""
    votes: Counter[int] = Counter()
    outcomes: dict[int, Outcome] = {}
    for odds, rival in _rivals(question):
        if odds >= _LEAST_ODDS and (outcome := answer(rival, model)).answer is not None:
            if all(outcome.verdicts):
                votes[outcome.answer] += round(odds / _LEAST_ODDS)
                outcomes.setdefault(outcome.answer, outcome)
    for choice, weight in votes.most_common(1):
        if weight >= _MARGIN * (votes.total() - weight):
            return outcomes[choice]
    return None


def _rivals(question: ReadQuestion) -> Iterator[tuple[float, ReadQuestion]]:
    for odds, premise in question.premises[1:]:
        yield odds, replace(question, premises=((1.0, premise),))
    options = question.options
    for odds, test in question.tests[1:]:
        kept = ((reading for reading in each if reading[1][0] == test) for each in options)
        yield odds, replace(question, options=tuple(map(rescaled, map(tuple, kept))))
    for place, readings in enumerate(options):
        for odds, reading in readings[1:]:
            if question.unfinished or reading[0] == question.test:
                other = ((1.0, reading),)
                yield (
                    odds,
                    replace(question, options=(*options[:place], other, *options[place + 1 :])),
                )
