"""Input past each limit is refused, in a process whose memory and CPU time are capped."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.inputs import many_quantifiers, ordering_game
from interpreter import Interpreter
from interpreter.games import session

MEMORY = 2 << 30
SECONDS = 30
TRIO = "Three singers—Al, Bo, and Cy—perform "

SENTENCES = {
    "at most 2000 characters": "a" * 900_000,
    "at most 150 words": "Al sings" + " and dances" * 80,
    "at most 15 digits": f"Exactly {'9' * 16} guards sing.",
    "A range may have at most 100": "Al sings on days 1 through 1000000.",
    "at most 100 members": "Al is one of the first 1000000 singers.",
    "at most 150 variables": "More dogs than cats sing" + " with more dogs than cats" * 25,
    "more than 5000 combinations": "Al sings" + " with either Bo or Cy but not both" * 16,
}
ARGUMENTS = {"at most 300 sentences": ["Al sings."] * 4000, "100,000 characters": ["A: " * 50_000]}
GAMES = {
    "at most 300 sentences": "Al sings. " * 400,
    "100,000 characters": "Al sings. " * 50_000,
    "at most 150 words": TRIO + "here" + " and there" * 80 + ".",
    "at most 100 members": TRIO + "on days 1 through 1000000.",
}
FORMULAS = {"at most 100 deep": "¬" * 5000 + "p(a)", "100,000 characters": "p(a) ∧ " * 50_000}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def capped(*arguments, given=""):
    return subprocess.run(
        [sys.executable, *arguments],
        input=given,
        capture_output=True,
        encoding="utf-8",
        preexec_fn=cap,
        cwd=Path(__file__).parents[2],
    )


def records(*arguments, lines):
    ran = capped("-m", "interpreter", *arguments, "--json", given="\n".join(lines))
    assert ran.returncode == 0, ran.stderr
    return [json.loads(line) for line in ran.stdout.splitlines()]


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each would reserve memory


@pytest.fixture(scope="module")
def scopal():
    return Interpreter()


def test_sentences_past_a_limit_are_refused():
    results = records("read", "--file", "-", lines=SENTENCES.values())
    for cause, result in zip(SENTENCES, results, strict=True):
        assert result["status"] == "failed"
        assert cause in result["problem"]["message"]


def test_arguments_past_a_limit_are_refused():
    items = ({"id": c, "premises": p, "hypothesis": "Al sings."} for c, p in ARGUMENTS.items())
    results = records("prove", "--file", "-", lines=map(json.dumps, items))
    for cause, result in zip(ARGUMENTS, results, strict=True):
        assert result["verdict"] == "unknown"
        assert cause in result["reason"]


def test_games_past_a_limit_are_refused():
    question = {"question": "Which could be true?", "options": ["Al sings.", "Bo sings."]}
    items = ({"passage": passage, "questions": [question]} for passage in GAMES.values())
    results = records("solve", "-", lines=map(json.dumps, items))
    for cause, result in zip(GAMES, results, strict=True):
        assert result["answer"] is None
        assert cause in result["reason"]


@pytest.mark.parametrize("cause", FORMULAS)
def test_formulas_past_a_limit_are_refused(cause):
    script = "from interpreter import Formula; Formula.parse(input())"
    last = capped("-c", script, given=FORMULAS[cause]).stderr.splitlines()[-1]
    assert "LimitError" in last and cause in last


def test_a_line_past_the_limit_stops_the_run():
    ran = capped("-m", "interpreter", "read", "--file", "-", given="a" * 2_000_000)
    assert ran.returncode == 2
    assert "line 1: over 1,000,000 characters" in ran.stderr


def test_a_million_is_read_and_reasoned_about_but_not_spelt_out():
    text = "Exactly a million guards sing."
    (read,) = records("read", "--format", "tptp", "--file", "-", lines=[text])
    assert read["status"] == "ok"
    assert read["readings"][0]["formula"] is None and "30" in read["readings"][0]["error"]
    item = {"id": "1", "premises": [text], "hypothesis": "At least 999999 guards sing."}
    assert records("prove", "--file", "-", lines=[json.dumps(item)])[0]["verdict"] == "entailed"


def test_ten_quantifiers_give_a_list_that_says_it_is_cut():
    short, long = records("read", "--file", "-", lines=map(many_quantifiers, (2, 10)))
    assert not short["cut"]
    assert long["cut"] and len(long["readings"]) == 10


def test_a_list_that_lacks_likely_trees_says_so(scopal):
    sentence = scopal.read("Al sees Bo" + " with a hat on a hill" * 4, top=1000)
    assert sentence.cut and len(sentence.readings) < 1000


def test_a_table_past_the_limit_is_refused(scopal):
    text = "Each of 90 crates, numbered 1 through 90, is put on one of 80 shelves, numbered 1 through 80."
    assert "at most 5,000 cells" in scopal.solve(text).reason


def test_a_game_past_the_solvers_effort_says_so(scopal, monkeypatch):
    monkeypatch.setattr(session, "EFFORT", 1)
    answers = scopal.solve(ordering_game(6)).answers
    assert [(found.answer, found.reason) for found in answers] == [(None, session.TOO_HARD)] * 2


def test_an_explanation_past_the_solvers_effort_says_so(scopal, monkeypatch):
    def too_hard(*_):
        raise session.LimitError(session.TOO_HARD)

    monkeypatch.setattr(session.Session, "needed", too_hard)
    first = scopal.solve(ordering_game(6), explain=True).answers[0]
    assert first.answer == "B"
    assert [option.cut for option in first.explanation.options] == [True, False, True]


def test_a_count_of_arrangements_that_stopped_says_so(scopal):
    deductions = scopal.solve("- ".join(ordering_game(7).split("- ")[:2])).deductions
    assert (deductions.arrangements, deductions.complete) == (1000, False)


def test_a_game_of_four_times_the_usual_cast_is_answered(scopal):
    assert [found.answer for found in scopal.solve(ordering_game(24)).answers] == ["B", "C"]


@pytest.mark.parametrize(
    ("words", "meaning", "cause"),
    [
        ('"a"? ' * 40, "true", "line 2: a rule may have at most 10,000 variants"),
        ("", "~" * 3000 + "true", "line 2: a meaning may nest at most 50 deep"),
        ("", r"(\x. x(x))(\x. x(x))", "rule zork, or of one beneath it, is ill-typed"),
    ],
    ids=["variants", "depth", "endless"],
)
def test_rules_past_a_limit_are_refused(tmp_path, monkeypatch, words, meaning, cause):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    rules = tmp_path / "mine.rules"
    rules.write_text(f'format 1;\nzork: Sentence -> "zork" {words} {{ {meaning} }} "zork"')
    ran = capped("-m", "interpreter", "read", "--rules", rules, "zork")
    assert ran.returncode and cause in " ".join((ran.stdout + ran.stderr).split())


@pytest.mark.parametrize(
    "sentence",
    [
        "Red vans leave on the first and fourth days, and no other vans leave on those two days.",
        "Lea sends exactly three cards to Bo, and at least one to each of her cousins.",
    ],
    ids=["phrases that refer to each other", "a share with no portion"],
)
def test_an_unlikely_reading_that_cannot_be_resolved_is_dropped(sentence):
    read = f"Reader().analyse({sentence!r}, scopings=60).candidates[0]"
    script = f"from scope.reader import Reader; print({read})"
    assert capped("-c", script).returncode == 0
