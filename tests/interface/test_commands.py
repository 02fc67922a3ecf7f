import csv
import io
import json

import pytest

from interpreter import Interpreter

GUARDS = "Each guard watches a gate."
SALAD = "Gate the of watches."
CATS = ("-p", "Every cat purrs.", "-p", "Tom is a cat.")


def test_read_gives_ranked_readings_and_pairs(run):
    ran = run("read", GUARDS, "--json")
    [record] = ran.records
    assert (ran.status, record["text"], record["status"]) == (0, GUARDS, "ok")
    assert [r["formula"] for r in record["readings"]] == [
        "∀x (guard(x) → ∃y (gate(y) ∧ watch(x, y)))",
        "∃x (gate(x) ∧ ∀y (guard(y) → watch(y, x)))",
    ]
    assert record["pairs"] == [{"first": [0, 4], "second": [19, 20], "label": "FIRST"}]


def test_top_and_format(run):
    [record] = run("read", GUARDS, "--json", "--top", 1, "--format", "tptp").records
    assert [r["formula"][:4] for r in record["readings"]] == ["fof("]
    assert record["cut"]


@pytest.mark.parametrize("output", [(), ("--json",), ("--csv",)])
def test_one_input_that_is_not_understood_exits_with_1(run, file, output):
    assert run("read", SALAD, *output).status == 1
    assert run("prove", SALAD, *CATS, *output).status == 1
    assert run("solve", file(SALAD), *output).status == 1


def test_a_batch_exits_with_0_and_keeps_a_line_for_each_item(run, file):
    ran = run("read", "--file", file(f"{SALAD}\n{GUARDS}\n{'word ' * 5000}\n"), "--json")
    assert ran.status == 0
    assert [record["status"] == "ok" for record in ran.records] == [False, True, False]


def test_a_fault_in_one_item_costs_no_other(run, file, monkeypatch):
    read = Interpreter.read
    monkeypatch.setattr(
        Interpreter, "read", lambda s, t, n: read(s, t, n) if t == GUARDS else 1 / 0
    )
    first, second = run("read", "--file", file(f"Tom purrs.\n{GUARDS}"), "--json").records
    assert "ZeroDivisionError" in first["problem"]["message"]
    assert second["status"] == "ok"


@pytest.mark.parametrize(
    "arguments",
    [
        ("read",),
        ("read", GUARDS, "--json", "--csv"),
        ("read", GUARDS, "--top", 0),
        ("read", "--file", "absent.txt"),
        ("prove", *CATS),
        ("solve",),
        ("frobnicate",),
    ],
)
def test_a_bad_call_exits_with_2(run, arguments):
    ran = run(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert "Error" in ran.err


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        (("read", "--file"), b"Tom purrs.\nZo\xeb sings.", "line 2, column 3: not UTF-8"),
        (("prove", "--file"), "{}".encode("utf-16"), "line 1, column 1: not UTF-8"),
        (("solve",), '[\n{"passage": }]', "line 2, column 13: not valid JSON"),
        (("solve",), "\n", "there is no game"),
        (("eval", "meaning"), '{"premises": [], "hypothesis": "Tom purrs."}', '"label" must be'),
        (("eval", "games"), "Tom purrs.\n\n1. Who?\n(A) Tom\n(B) Ann", "question 1: no key"),
    ],
)
def test_an_unreadable_file_is_named_with_the_place_and_cause(run, file, command, content, message):
    path = file(content)
    ran = run(*command, path, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert str(path) in ran.err
    assert message in ran.err


def test_prove_names_the_premises_it_needs(run):
    [record] = run("prove", "Tom purrs.", "-p", "Ann sings.", *CATS, "--json").records
    assert (record["verdict"], record["needed"]) == ("entailed", [1, 2])
    assert "premises 1 and 2" in run("prove", "Tom purrs.", *CATS).out


def test_a_bad_line_of_inferences_gets_its_own_result(run, file):
    good = json.dumps({"id": "7", "premises": ["No cat barks."], "hypothesis": "A cat barks."})
    ran = run("prove", "--file", file(f"{{oops\n{good}\n[]"), "--json")
    found = [(record["id"], record["verdict"]) for record in ran.records]
    assert found == [("1", "unknown"), ("7", "contradicted"), ("3", "unknown")]
    assert "line 1, column 2" in ran.records[0]["reason"]


def test_solve_never_reads_the_key(run, file):
    question = {"id": "q1", "question": "Which one of the following must be true?", "answer": "A"}
    question["options"] = ["Ann sings third.", "Ann sings first."]
    passage = (
        "Three singers—Ann, Bo, and Cy—each sing exactly once, one at a time, subject to the "
        "following conditions: Ann sings before Bo. Bo sings before Cy."
    )
    games = [{"passage": passage, "questions": [question]}, {"questions": [{"id": "q2"}]}]
    ran = run("solve", file(json.dumps(games)), "--json")
    assert ran.status == 0
    assert [(r["id"], r["answer"]) for r in ran.records] == [("q1", "B"), ("q2", None)]


def test_users_text_stays_text(run, file):
    path = file('=1+1\n[bold]cat[/bold] \x1b[31m\n"a", b')
    rows = list(csv.DictReader(io.StringIO(run("read", "--file", path, "--csv").out)))
    assert [row["text"] for row in rows] == ["'=1+1", "[bold]cat[/bold] \ufffd[31m", '"a", b']
    shown = run("read", "--file", path).out
    assert "[bold]cat[/bold]" in shown
    assert "\x1b" not in shown
