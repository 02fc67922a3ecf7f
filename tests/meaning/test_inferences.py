"""Floors on model-labelled inferences. The grammar was mended against nearly all of these files."""

from pathlib import Path

import pytest

from interpreter import Interpreter
from interpreter.inferences import read_inferences

DATA = Path(__file__).parents[1] / "data"
SCOPAL = Interpreter()


@pytest.mark.parametrize(
    ("name", "least_right", "most_wrong"),
    [
        ("meaning", 0.97, 0),
        ("inferences-a", 0.96, 4),
        ("inferences-b", 0.96, 3),
        ("inferences-c", 0.97, 2),
        ("inferences-d", 0.94, 8),
        ("inferences-e", 0.96, 4),
        ("inferences-f", 0.97, 3),
        ("inferences-g", 0.97, 3),
        ("inferences-h", 0.98, 2),
        ("inferences-i", 0.98, 2),
        ("inferences-j", 0.98, 2),
        ("inferences-k", 0.98, 2),
        ("inferences-l", 0.95, 6),
        ("inferences-m", 0.96, 3),
        ("inferences-n", 0.93, 2),
        ("inferences-o", 0.96, 3),
        ("inferences-p", 0.96, 2),
        ("everyday", 0.92, 8),
    ],
)
def test_floor(name, least_right, most_wrong):
    items = list(read_inferences(DATA / f"{name}.jsonl"))
    verdicts = [SCOPAL.prove(item.premises, item.hypothesis).verdict for item in items]
    missed = {i.id: v for i, v in zip(items, verdicts, strict=True) if v != i.label}
    assert len(missed) <= (1 - least_right) * len(items), missed
    assert sum(verdict != "unknown" for verdict in missed.values()) <= most_wrong, missed
