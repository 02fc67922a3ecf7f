"""A rule with words in its way is read without them, if the questions bear that out."""

from interpreter.games.game import Game, Question
from interpreter.games.solving import solve
from scope.reader import Reader

READER = Reader()
SETUP = (
    "Four acts—Ada, Bix, Cyd, and Dov—perform one at a time. The following rules apply: "
    "Cyd performs before Dov. Bix performs before Cyd. "
)
NAMES = ("Ada", "Bix", "Cyd", "Dov")
QUESTIONS = tuple(
    Question(place, f"Which one of the following must perform {place}?", NAMES)
    for place in ("first", "second", "third", "fourth")
)
GARBLED = "Ada performs the of before Bix."


def test_the_words_that_were_dropped_are_named():
    assert not READER.analyse(GARBLED).candidates
    solution = solve(READER, Game("", SETUP + GARBLED, QUESTIONS))
    assert [solved.answer for solved in solution.answers] == [0, 1, 2, 3]
    assert any(rule.text.endswith(f'adds nothing to "{GARBLED}"') for rule in solution.model.rules)


def test_few_questions_cannot_bear_it_out():
    solution = solve(READER, Game("", SETUP + GARBLED, QUESTIONS[:3]))
    assert [omission.text for omission in solution.model.omitted] == [GARBLED]


def test_a_negation_is_never_dropped():
    rule = "Ada performs before not not Bix not."
    solution = solve(READER, Game("", SETUP + rule, QUESTIONS))
    assert [omission.text for omission in solution.model.omitted] == [rule]
