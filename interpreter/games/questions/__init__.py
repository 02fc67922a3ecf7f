"""Reads a question once, and answers it under any model of its passage."""

from interpreter.games.questions.answering import Outcome, answer
from interpreter.games.questions.reading import ReadQuestion, read_question
from interpreter.games.questions.rereading import reread
from interpreter.games.questions.verdicts import Finding, Verdict

__all__ = ["Finding", "Outcome", "ReadQuestion", "Verdict", "answer", "read_question", "reread"]
