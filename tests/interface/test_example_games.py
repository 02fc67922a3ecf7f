from pathlib import Path

import pytest

from interpreter.games.files import load_keys

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "games").iterdir())


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_is_answered_as_its_key_says(scopal, path):
    solved = scopal.solve(path.read_text("utf-8"), explain=True)
    assert solved.omitted == ()
    assert [tuple(found.answer for found in solved.answers)] == load_keys(path)
    for found in solved.answers:
        assert [o.letter for o in found.explanation.options if o.passes] == [found.answer]


@pytest.fixture(scope="module")
def festival(games):
    return (games / "ordering.txt").read_text("utf-8")


def test_an_explanation_has_the_cast_and_each_rule(scopal, festival):
    reading = scopal.solve(festival, explain=True).reading
    assert reading.cast[0].members == ("Abel", "Bruna", "Cato", "Dara", "Emil", "Fern")
    assert len(reading.rules) == 4
    assert "perform(Bruna, x)" in reading.rules[0].formula


def test_an_option_is_ruled_out_by_the_least_rules_or_shown_by_an_arrangement(scopal, festival):
    options = scopal.solve(festival, explain=True).answers[2].explanation.options
    [abel_first], [dara_first] = options[0].evidence, options[3].evidence
    assert dara_first.rules == ("Bruna performs before Dara.",)
    assert abel_first.arrangement.rows[:2] == (("1", "Abel"), ("2", "Cato"))


def test_a_game_without_questions_gives_its_deductions(scopal):
    found = scopal.solve(
        "Three singers—Ann, Bo, and Cy—each sing exactly once, one at a time, subject to the "
        "following conditions: Ann sings before Bo. Ann sings before Cy."
    ).deductions
    assert found.arrangements == 2
    assert found.table.rows == (("Ann", "must: 1"), ("Bo", "can: 2, 3"), ("Cy", "can: 2, 3"))


def test_a_rule_that_is_not_understood_is_named_and_not_guessed(run, file, festival):
    salad = "Emil of the either unless."
    path = file(festival.replace("Emil performs either first or last.", salad))
    assert f'Left out: "{salad}"' in run("solve", path).out
    given = [record["answer"] for record in run("solve", path, "--json").records]
    assert all(answer in (key, None) for answer, key in zip(given, "BCDB", strict=True))
    assert None in given
