"""Each kind of question and option, asked of small games. The first option is the right one."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from interpreter.games.game import Question
from interpreter.games.passage import read_passage
from interpreter.games.questions import answer, read_question
from interpreter.games.search import Search, spaces
from scope.reader import Reader

GAMES = tomllib.loads(Path(__file__).with_name("questions.toml").read_text("utf-8"))["game"]
PASSAGES = {game["name"]: game["passage"] for game in GAMES}
CASES = [(game["name"], stem, options) for game in GAMES for stem, *options in game["cases"]]


@cache
def understood(name):
    """The game's likeliest model, found without any question."""
    passage = read_passage(Reader(), PASSAGES[name])
    return passage.context, Search(spaces(passage), []).run()[0].model


def ask(name, stem, options):
    context, model = understood(name)
    return answer(read_question(Reader(), context, Question("1", stem, tuple(options))), model)


@pytest.mark.parametrize(("name", "stem", "options"), CASES, ids=[case[1] for case in CASES])
def test_only_the_right_option_passes(name, stem, options):
    outcome = ask(name, stem, options)
    verdicts = [verdict and verdict.holds for verdict in outcome.verdicts]
    assert verdicts == [True] + [False] * (len(options) - 1), outcome.reason
    assert outcome.answer == 0
