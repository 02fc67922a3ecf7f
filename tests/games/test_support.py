"""Which answers are trusted, by how their model did on the other questions."""

import pytest

from interpreter.games.game import Game
from interpreter.games.questions import Outcome
from interpreter.games.questions.verdicts import Verdict
from interpreter.games.search import Trial
from interpreter.games.solving import solve
from interpreter.games.support import is_supported
from scope.reader import Reader

PASSAGE = "Three cooks—Al, Bo, and Cy—arrive one at a time. Al arrives before Bo."
MODEL = solve(Reader(), Game("", PASSAGE)).model
FAILING = Outcome(None, "fails", "must be true")


def passing(kind="must be true"):
    return Outcome(0, "passes", kind, verdicts=(Verdict(True, True, ()),))


@pytest.mark.parametrize(
    ("kind", "cost", "trusted"),
    [("how many", 5.0, False), ("how many", 1.0, True), ("must be true", 5.0, True)],
)
def test_a_number_is_not_taken_from_an_unlikely_model(kind, cost, trusted):
    outcomes = (passing(kind), *[passing()] * 5)
    assert is_supported([Trial(MODEL, cost, outcomes, setup_cost=cost)], 0) == trusted


@pytest.mark.parametrize(("cost", "trusted"), [(5.0, False), (1.0, True)])
def test_an_unlikely_model_that_fails_two_questions_answers_none(cost, trusted):
    outcomes = (*[passing()] * 5, FAILING, FAILING)
    assert is_supported([Trial(MODEL, cost, outcomes, setup_cost=cost)], 0) == trusted


@pytest.mark.parametrize(
    ("outcomes", "convincing"),
    [
        ([passing()] * 4, True),
        ([passing()] * 3, False),
        ([*[passing()] * 3, passing("how many")], False),
        ([*[passing()] * 5, FAILING], False),
    ],
)
def test_only_a_model_that_four_questions_bear_out_ends_the_search(outcomes, convincing):
    assert Trial(MODEL, 0.0, tuple(outcomes)).is_convincing == convincing
