"""A game as it is printed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    options: tuple[str, ...]
    fault: str = ""  # what is wrong with it in its file


@dataclass(frozen=True)
class Game:
    id: str
    passage: str
    questions: tuple[Question, ...] = ()
    fault: str = ""


class Ungrounded(Exception):
    """A formula has no meaning in a game's model. The message names the word at fault."""


class UnknownWord(Ungrounded):
    """The formula would have a meaning without this word."""
