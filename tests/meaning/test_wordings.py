"""Wordings of one rule get one meaning. The groups are model-written, and the grammar was mended on them."""

import json
from pathlib import Path

import pytest

from scope.context import Context
from scope.logic import equivalent
from scope.reader import Reader

READER = Reader()
LINES = (
    (Path(__file__).parents[1] / "data/rule_english.jsonl").read_text(encoding="utf-8").splitlines()
)
GROUPS = [json.loads(line) for line in LINES]


def best_reading(text, names=()):
    candidates = READER.analyse(text, Context(names), salvage=False).candidates
    assert candidates, text
    return candidates[0].formula


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group["plain"])
def test_wordings_mean_the_same(group):
    meant = best_reading(group["plain"])
    assert [text for text in group["wordings"] if not equivalent(best_reading(text), meant)] == []


@pytest.mark.parametrize(
    "text",
    [
        "The map tour is before both the coin and the lace tour.",
        "The map tour is before the coin tour and before the lace.",
    ],
)
def test_a_name_may_leave_its_last_word_to_another(text):
    names = ("map tour", "coin tour", "lace tour")
    plain = "The map tour is before the coin tour and before the lace tour."
    assert equivalent(best_reading(text, names), best_reading(plain, names))


def test_a_time_keeps_its_distance_from_an_event():
    reading = best_reading("Kay sings on the day two days before Lou sings.")
    assert not equivalent(reading, best_reading("Kay sings on the day one day before Lou sings."))
