"""The first reading of sentences whose plurals, pronouns and definites `scope` has to settle."""

from pathlib import Path

import pytest

from interpreter import Interpreter, workbench

ENTRIES = workbench.read_entries(Path(__file__).parents[1] / "data/readings.jsonl")
SCOPAL = Interpreter()


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.text)
def test_best_reading(entry):
    best = str(SCOPAL.read(entry.text).readings[0].formula)
    assert workbench.is_among(best, entry.readings), best
