"""Each kind of question and option, asked of small games. The first option is the right one."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from interpreter.games.game import Question
from interpreter.games.model import Omission
from interpreter.games.passage import read_passage
from interpreter.games.questions import answer, read_question, reread
from interpreter.games.search import Search
from interpreter.games.spaces import spaces
from scope.reader import Reader

GAMES = tomllib.loads(Path(__file__).with_name("questions.toml").read_text("utf-8"))["game"]
PASSAGES = {game["name"]: game["passage"] for game in GAMES}
CASES = [(game["name"], stem, options) for game in GAMES for stem, *options in game["cases"]]


@cache
def understood(name):
    """The game's likeliest model, found without any question."""
    passage = read_passage(Reader(), PASSAGES[name])
    return passage.context, Search([]).run(spaces(passage))[0].model


def read(name, stem, options):
    return read_question(Reader(), understood(name)[0], Question("1", stem, tuple(options)))


def ask(name, stem, options):
    return answer(read(name, stem, options), understood(name)[1])


@pytest.mark.parametrize(("name", "stem", "options"), CASES, ids=[case[1] for case in CASES])
def test_only_the_right_option_passes(name, stem, options):
    outcome = ask(name, stem, options)
    verdicts = [verdict and verdict.holds for verdict in outcome.verdicts]
    assert verdicts == [True] + [False] * (len(options) - 1), outcome.reason
    assert outcome.answer == 0


@pytest.mark.parametrize(
    ("stem", "options", "fit"),
    [
        ("Which of of the be?", ["Kite", "Lark"], "silent"),
        ("If Zebra performs first, which band must perform second?", ["Kite", "Lark"], "silent"),
        ("If Pike performs first, which band must perform second?", ["Kite", "Lark"], "fails"),
        ("Which band could perform first?", ["Kite", "Lark"], "fails"),
        ("Which band could perform first?", ["Moth", "Newt"], "fails"),
    ],
)
def test_a_question_without_one_right_option_has_no_answer(stem, options, fit):
    outcome = ask("order", stem, options)
    assert (outcome.answer, outcome.fit) == (None, fit)
    assert outcome.reason


@pytest.mark.parametrize(
    ("stem", "options", "expected"),
    [
        ("Which band must perform last?", ["Kite", "Pike", "Moth"], 1),
        ("Which band could perform first?", ["Moth", "Kite", "Newt"], 1),
        ("How many of the bands could perform first?", ["one", "two", "three"], None),
    ],
)
def test_with_a_rule_left_out_only_what_it_cannot_change_is_answered(stem, options, expected):
    model = replace(understood("order")[1], omitted=(Omission("A rule.", "Not understood."),))
    assert answer(read("order", stem, options), model).answer == expected


def test_a_less_likely_supposition_is_taken_when_the_likeliest_suits_no_option():
    stem, options = "If {} performs second, which band must perform third?", ["Kite", "Lark"]
    vague, telling = (read("order", stem.format(band), options) for band in ("Kite", "Newt"))
    question = replace(vague, premises=(vague.premises[0], (0.2, telling.premises[0][1])))
    model = understood("order")[1]
    assert answer(question, model).answer is None
    assert reread(question, model).answer == 1


@pytest.mark.parametrize(
    ("name", "stem", "options"),
    [
        ("order", "Which bands could perform first?", ["Kite and Lark", "Kite and Moth"]),
        (
            "order",
            "Which one of the following could be a list of the slots in which Kite and Newt perform?",
            ["1, 4", "1, 5"],
        ),
        (
            "matrix",
            "What is the maximum total number of servings that the cafes could have?",
            ["six", "five"],
        ),
    ],
)
def test_a_second_hearing_finds_another_interpretation(name, stem, options):
    question, model = read(name, stem, options), understood(name)[1]
    assert answer(question, model).answer is None
    assert reread(question, model).answer == 0


@pytest.mark.parametrize(
    "stem",
    [
        "If Pike performs after Kite, which one of the following could be the order of the bands?",
        "Which one of the following could be the order of the bands, from first to last, Kite to of the be?",
    ],
)
def test_a_stem_is_not_answered_when_words_that_matter_may_have_been_lost(stem):
    outcome = ask("order", stem, ["Kite, Lark, Newt, Moth, Pike", "Newt, Kite, Lark, Moth, Pike"])
    assert (outcome.answer, outcome.fit) == (None, "silent")


def test_a_list_whose_order_is_given_does_without_the_idle_end_of_its_stem():
    stem = "Which one of the following could be the order of the bands, from first to last, to of the be?"
    question = read("order", stem, ["Kite, Lark, Newt, Moth, Pike", "Newt, Kite, Lark, Moth, Pike"])
    assert question.pruned
    assert answer(question, understood("order")[1]).answer == 0


def test_no_option_is_chosen_when_most_are_not_understood():
    outcome = ask("order", "Which band could perform first?", ["Kite", "of the be", "the of to"])
    assert (outcome.answer, outcome.fit) == (None, "silent")


def test_a_rival_supposition_that_adds_nothing_gives_no_answer():
    stem = "If Kite performs {}, which one of the following must be true?"
    options = ["Moth performs before Pike.", "Kite performs before Lark."]
    first, idle = (read("order", stem.format(when), options) for when in ("first", "before Newt"))
    question = replace(first, premises=(first.premises[0], (0.5, idle.premises[0][1])))
    assert reread(question, understood("order")[1]) is None


def test_a_count_with_an_unknown_verb_has_no_answer():
    outcome = ask("order", "At most how many of the bands predate Moth?", ["zero", "one", "three"])
    assert (outcome.answer, outcome.fit) == (None, "silent")


@pytest.mark.parametrize("rule", ["Moth and Pike bring the house down", "Kite performs after Newt"])
def test_nothing_is_substituted_for_a_rule_that_the_game_lacks(rule):
    stem = f"Which, if substituted for the condition that {rule}, would have the same effect?"
    options = ["Pike performs later than both Moth and Newt.", "Newt cannot perform before Kite."]
    assert [ask("order", stem, [each, "Moth performs first."]).answer for each in options] == [
        None,
        None,
    ]


@pytest.mark.parametrize(("odds", "expected"), [(0.5, None), (0.1, 0)])
def test_a_number_is_given_only_if_the_likely_readings_agree(odds, expected):
    stem, options = "If {}, how many of the bands could perform third?", ["three", "one"]
    clauses = ("Kite performs first", "Newt performs second")
    first, rival = (read("order", stem.format(clause), options) for clause in clauses)
    question = replace(first, premises=(first.premises[0], (odds, rival.premises[0][1])))
    assert answer(question, understood("order")[1]).answer == expected


def test_a_number_that_is_not_understood_is_not_chosen_as_the_last_one_left():
    outcome = ask(
        "order", "How many of the bands could perform first?", ["one", "three", "of the be"]
    )
    assert (outcome.answer, outcome.fit) == (None, "silent")


def test_a_list_is_not_taken_to_be_of_everyone_when_its_description_is_not_understood():
    stem = "Which one of the following could be a complete list of the runners who are not frobbed?"
    assert ask("selection", stem, ["Abe, Bea, Dot", "Abe, Cal, Dot"]).answer is None
