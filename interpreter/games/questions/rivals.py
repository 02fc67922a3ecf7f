"""A question under the less likely readings of one of its parts, each with its odds."""

from collections.abc import Iterator
from dataclasses import replace

from interpreter.games.questions.odds import Ranked, rescaled
from interpreter.games.questions.reading import ReadQuestion
from interpreter.games.questions.shapes import Content
from interpreter.games.questions.stems import Test

MARGIN = 4.0  # by which the likeliest answer must outweigh the others
LEAST_FOR_NUMBERS = 0.05  # whatever is counted, some one option is likely to be its number
Rivals = Iterator[tuple[float, ReadQuestion]]


def with_other_premises(question: ReadQuestion) -> Rivals:
    for odds, premise in question.premises[1:]:
        yield odds, replace(question, premises=((1.0, premise),))


def with_other_tests(question: ReadQuestion) -> Rivals:
    for odds, test in question.tests[1:]:
        kept = ((reading for reading in each if reading[1][0] == test) for each in question.options)
        yield odds, replace(question, options=tuple(map(rescaled, map(tuple, kept))))


def with_other_options(question: ReadQuestion) -> Rivals:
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
