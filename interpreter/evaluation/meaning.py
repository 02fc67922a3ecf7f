"""Marks verdicts against labelled inferences."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grammar.errors import InputError
from interpreter.evaluation.marking import mark
from interpreter.evaluation.workings import discourse_workings
from interpreter.inferences import Inference, Prove, read_inferences
from interpreter.interpreter import Interpreter
from interpreter.results import Verdict

COLUMNS = ("id", "topic", "key", "answer", "outcome", "cause", "text")
GROUPINGS = ("topic",)
_LABELS = ("entailed", "contradicted", "neutral")


def labelled_inferences(path: Path) -> list[Inference]:
    """A score over some of a file would mislead, so a line without a label stops the run."""
    inferences = list(read_inferences(path))
    for item in inferences:
        if item.fault:
            raise InputError(item.fault)
        if item.label not in _LABELS:
            raise InputError(f'{path}, id {item.id}: "label" must be one of {", ".join(_LABELS)}.')
    if not inferences:
        raise InputError(f"{path}: there is no inference in it.")
    return inferences


@dataclass(frozen=True)
class MarkInference:
    """The batch task. If `detailed`, a miss comes with its workings."""

    detailed: bool

    def run(self, interpreter: Interpreter, item: Inference) -> dict[str, Any]:
        verdict = Prove().run(interpreter, item)
        record = _record(item, verdict)
        if self.detailed and verdict.verdict != item.label:
            texts = [*item.premises, item.hypothesis]
            record["workings"] = list(discourse_workings(interpreter.reader, texts))
        return record

    def failed(self, item: Inference, reason: str) -> dict[str, Any]:
        return _record(item, Prove().failed(item, reason))


def _record(item: Inference, verdict: Verdict) -> dict[str, Any]:
    marked = {
        "id": item.id,
        "topic": item.topic or "none",
        "text": " ".join([*item.premises, "⊢", item.hypothesis]),
        **mark(item.label, None if verdict.verdict == "unknown" else verdict.verdict),
        "cause": _cause(item, verdict),
    }
    return {"title": str(item.id), "marks": [marked], "workings": []}


def _cause(item: Inference, verdict: Verdict) -> str:
    if verdict.verdict in (item.label, "unknown"):
        return verdict.reason
    for rival in verdict.rivals:
        if rival.verdict == item.label:
            return f'A reading of "{rival.text}" that gives the right verdict did not rank first.'
    return "No likely reading gives the right verdict."
