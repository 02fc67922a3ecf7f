"""Files of inferences: JSON Lines of `id`, `premises`, `hypothesis` and perhaps `label`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize

from grammar.errors import InputError
from interpreter.files import filled_lines, parse_json
from interpreter.interpreter import Interpreter
from interpreter.results import Verdict

_SHAPE = 'expected an object with "premises", a list of strings, and "hypothesis", a string.'


@dataclass(frozen=True)
class Inference:
    """A line that is no inference has a `fault`. One without an id goes by its line number."""

    id: Any
    premises: tuple[str, ...] = ()
    hypothesis: str = ""
    label: str = ""
    topic: str = ""
    fault: str = ""


@dataclass(frozen=True)
class Prove:
    """The batch task."""

    def run(self, interpreter: Interpreter, item: Inference) -> Verdict:
        if item.fault:
            return self.failed(item, item.fault)
        return interpreter.prove(item.premises, item.hypothesis)

    def failed(self, item: Inference, reason: str) -> Verdict:
        return Verdict("unknown", reason)


def read_inferences(path: Path) -> Iterator[Inference]:
    return (_inference(line, path, number) for number, line in filled_lines(path))


def _inference(line: str, path: Path, number: int) -> Inference:
    try:
        row = parse_json(line, path, number)
    except InputError as error:
        return Inference(str(number), fault=str(error))
    row = row if isinstance(row, dict) else {}
    name = row["id"] if isinstance(row.get("id"), str | int) else str(row.get("id") or number)
    premises, hypothesis = row.get("premises"), row.get("hypothesis")
    premises = [premises] if isinstance(premises, str) else premises
    if not isinstance(premises, list) or not all(
        isinstance(s, str) for s in [*premises, hypothesis]
    ):
        return Inference(name, fault=f"{path}, line {number}: {_SHAPE}")
    label, topic = (_folded(row.get(key)) for key in ("label", "topic"))
    return Inference(name, tuple(premises), str(hypothesis), label, topic)


def _folded(value: object) -> str:
    """So that one topic, however it is typed, makes one row of a report."""
    return normalize("NFKC", str(value or "")).strip().rstrip(".").lower()
