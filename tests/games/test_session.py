"""The shortcuts around Z3 give the verdicts of Z3 alone."""

import random

import pytest

from grammar.terms import Count
from interpreter.games.constraints import all_of, any_of, counted, negate
from interpreter.games.session import Session

CELLS = [f"c{n}" for n in range(6)]


def constraint(dice, depth):
    if not depth:
        return dice.choice(CELLS)
    parts = [constraint(dice, dice.randrange(depth)) for _ in range(dice.randint(2, 4))]
    least = dice.randint(0, 2)
    between = Count(least, least + dice.randint(0, 1))
    return dice.choice([all_of(parts), any_of(parts), negate(parts[0]), counted(parts, between)])


@pytest.mark.parametrize("seed", range(5))
def test_remembered_arrangements_and_cores_change_no_verdict(seed):
    dice = random.Random(seed)
    constraints = [constraint(dice, 3) for _ in range(14)]
    session, plain, verdicts = Session(CELLS), Session(CELLS), set()
    for _ in range(80):
        some = dice.sample(constraints, dice.randint(1, 5))
        possible = plain.arrangement(some) is not None
        verdicts.add(possible)
        assert session.possible(some) == possible
        if not possible:
            assert plain.arrangement(some[i] for i in session.conflict(some)) is None
    assert verdicts == {True, False}
