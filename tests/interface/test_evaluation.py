import csv
import io
import json
from html.parser import HTMLParser

import pytest

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def inferences(file):
    given = ["Every cat purrs.", "Tom is a cat."]
    rows = [
        ("right", "cats", "Tom purrs.", "entailed"),
        ("wrong", "Cats ", "Tom barks.", "entailed"),
        (HOSTILE, HOSTILE, f"Tom {HOSTILE}", "neutral"),
    ]
    names = ("id", "topic", "hypothesis", "label")
    records = ({"premises": given, **dict(zip(names, row, strict=True))} for row in rows)
    return file("\n".join(map(json.dumps, records)))


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_meaning_is_marked_right_wrong_or_unanswered(run, inferences):
    [found] = run("eval", "meaning", inferences, "--json").records
    overall = found["overall"]
    assert (overall["right"]["right"], overall["wrong"], overall["unanswered"]) == (1, 1, 1)
    assert overall["right_when_answered"]["accuracy"] == 0.5
    assert found["by"]["topic"]["cats"]["right"]["total"] == 2
    assert found["confusion"]["entailed"] == {"entailed": 1, "neutral": 1, "none": 0}


def test_csv_has_a_row_for_each_item(run, inferences):
    rows = csv.DictReader(io.StringIO(run("eval", "meaning", inferences, "--csv").out))
    assert [row["outcome"] for row in rows] == ["right", "wrong", "unanswered"]


def test_misses_are_listed_only_on_request(run, inferences):
    assert "Tom barks." not in run("eval", "meaning", inferences).out
    assert "Tom barks." in run("eval", "meaning", inferences, "--misses").out


def test_the_page_is_self_contained_and_shows_each_miss(run, inferences, tmp_path):
    run("eval", "meaning", inferences, "--report", tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    assert not page.tags & {"script", "link", "img"}
    assert not page.attributes & {"src", "href"}
    assert {"svg", "text"} <= page.tags
    for expected in (HOSTILE, "bark(Tom)", "The hypothesis is not understood"):
        assert expected in page.text


def test_the_page_never_overwrites_its_input(run, inferences):
    before = inferences.read_text()
    assert run("eval", "meaning", inferences, "--report", inferences).status == 2
    assert inferences.read_text() == before


@pytest.mark.parametrize("check", ["--cross-check", "--no-cross-check"])
def test_games_are_marked_by_structure_and_kind(run, file, games, tmp_path, check):
    ordering = (games / "ordering.txt").read_text("utf-8").replace("Answer: C", "Answer: A")
    path = file(f"{ordering}\n{(games / 'groups.txt').read_text('utf-8')}")
    [found] = run("eval", "games", path, check, "--json", "--report", tmp_path / "a.html").records
    assert set(found["by"]["structure"]) == {"ordering", "grouping"}
    assert found["by"]["structure"]["ordering"]["wrong"] == 1
    assert found["by"]["kind"]["must be true"]["wrong"] == 1
    assert "perform(Bruna, x)" in Page(tmp_path / "a.html").text


def test_a_finished_evaluation_is_replayed_from_its_journal(run, inferences, tmp_path):
    arguments = ("eval", "meaning", inferences, "--misses", "--resume", tmp_path / "journal")
    assert run(*arguments) == run(*arguments) == run(*arguments[:-2])


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_parser_is_scored_on_held_out_trees(run, file, jobs):
    tree = "((S (NP (DT a) (NN cat)) (VP (VBZ sees) (NP (DT a) (NN dog)))))\n"
    [found] = run("eval", "parser", file(tree * 20, "trees.mrg"), "--json", "-j", jobs).records
    assert (found["sentences"], found["f1"]) == (2, 1.0)
