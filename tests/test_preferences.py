"""The best reading of sentences in the style of logic games. The formulas are model-labelled."""

from pathlib import Path

import pytest

from grammar.english import load_english
from grammar.preferences.base import BY_RULE
from interpreter import Interpreter, workbench

SCOPAL = Interpreter()
ENTRIES = workbench.read_entries(Path(__file__).parent / "data/game_english.jsonl")


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.text)
def test_best_reading(entry):
    best = str(SCOPAL.read(entry.text).readings[0].formula)
    assert workbench.is_among(best, entry.readings), best


def test_preferences_name_rules_that_exist():
    assert set(BY_RULE) <= set(load_english().sources)
