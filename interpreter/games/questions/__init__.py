"""Reads a question once, and answers it under any model of its passage."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from interpreter.games.game import Question
from interpreter.games.model import GameModel
from scope.context import Context
from scope.reader import Reader


@dataclass(frozen=True)
class ReadQuestion:
    question: Question


@dataclass(frozen=True)
class Outcome:
    """`fit` says what the question tells of the model.

    "passes": exactly one option does. "fails": none or several do, or the supposition is impossible.
    "silent": it was not understood, or rules that were left out could explain the failure.
    """

    answer: int | None
    fit: Literal["passes", "fails", "silent"]
    kind: str = ""
    reason: str = ""


def read_question(reader: Reader, context: Context, question: Question) -> ReadQuestion:
    return ReadQuestion(question)


def answer(question: ReadQuestion, model: GameModel) -> Outcome:
    return Outcome(None, "silent", reason="The question is not understood.")
