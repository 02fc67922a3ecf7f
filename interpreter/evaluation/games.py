"""Marks the answers to logic games against their keys, which the solver never sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grammar.errors import InputError
from interpreter.evaluation.marking import mark
from interpreter.evaluation.workings import working
from interpreter.files import whole_text
from interpreter.games.files import parse_games, parse_keys
from interpreter.games.game import Game
from interpreter.games.passage import read_passage
from interpreter.games.solving import Solution, solve
from interpreter.interpreter import Interpreter
from interpreter.solutions import Answer, SolvedGame

COLUMNS = ("game", "id", "structure", "kind", "key", "answer", "outcome", "cause")
GROUPINGS = ("structure", "kind")
_UNREAD = "not read"


@dataclass(frozen=True)
class KeyedGame:
    game: Game
    keys: tuple[str, ...]


def keyed_games(path: Path) -> list[KeyedGame]:
    """A score over some of a file would mislead, so a question without a key stops the run."""
    text = whole_text(path)
    games = list(map(KeyedGame, parse_games(text, str(path)), parse_keys(text, str(path))))
    for item in games:
        for question, key in zip(item.game.questions, item.keys, strict=True):
            if not key:
                hint = 'Give its letter as "answer" in JSON, or on a line such as "Answer: B".'
                raise InputError(f"{path}, {item.game.id}, question {question.id}: no key. {hint}")
    if not any(item.keys for item in games):
        raise InputError(f"{path}: there is no question in it.")
    return games


@dataclass(frozen=True)
class MarkGame:
    """The batch task. If `detailed`, a game with a miss comes with its workings."""

    cross_check: bool
    detailed: bool

    def run(self, interpreter: Interpreter, item: KeyedGame) -> dict[str, Any]:
        solution = solve(interpreter.reader, item.game, self.cross_check)
        record = _record(item, SolvedGame.of(solution, explain=False))
        if self.detailed and any(m["outcome"] != "right" for m in record["marks"]):
            record["workings"] = list(_workings(interpreter, solution))
        return record

    def failed(self, item: KeyedGame, reason: str) -> dict[str, Any]:
        return _record(item, SolvedGame.refused(item.game, reason))


def _record(item: KeyedGame, solved: SolvedGame) -> dict[str, Any]:
    marks = [
        {
            "game": item.game.id,
            "id": found.question.id,
            "structure": solved.structure or _UNREAD,
            "kind": found.kind or _UNREAD,
            "text": found.question.text,
            **mark(key, found.answer),
            "cause": _cause(found, key, solved),
        }
        for found, key in zip(solved.answers, item.keys, strict=True)
    ]
    return {"title": item.game.id, "marks": marks, "workings": []}


def _cause(found: Answer, key: str, solved: SolvedGame) -> str:
    if found.answer in (None, key):
        return found.reason
    if solved.omitted:
        return "Another option was proved, with a rule left out."
    return "Another option was proved, so something was misread or wrongly assumed."


def _workings(interpreter: Interpreter, solution: Solution) -> Iterator[dict[str, Any]]:
    model = solution.model
    if model is None:
        return
    taken = [rule.formula for rule in model.rules]
    omitted = {rule.text: f"Left out. {rule.reason}" for rule in model.omitted}
    for analysis in read_passage(interpreter.reader, solution.game.passage).sentences:
        chosen = [c for c in analysis.candidates if c.raw in taken] or analysis.candidates
        shown = working(analysis, chosen[:1])
        yield {**shown, "problem": omitted.get(analysis.text, shown["problem"])}
    for rule in model.rules:
        if rule.kind == "axiom":
            yield {"text": f"Assumed: {rule.text}", "formulas": [], "tree": None, "problem": ""}
