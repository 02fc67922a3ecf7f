"""Wordings of one rule get one meaning. The groups are model-written, and the grammar was mended on them."""

import json
from pathlib import Path

import pytest

from scope.logic import equivalent
from scope.reader import Reader

READER = Reader()
LINES = (
    (Path(__file__).parents[1] / "data/rule_english.jsonl").read_text(encoding="utf-8").splitlines()
)
GROUPS = [json.loads(line) for line in LINES]


def best_reading(text):
    candidates = READER.analyse(text, salvage=False).candidates
    assert candidates, text
    return candidates[0].formula


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group["plain"])
def test_wordings_mean_the_same(group):
    meant = best_reading(group["plain"])
    assert [text for text in group["wordings"] if not equivalent(best_reading(text), meant)] == []
