"""What a session holds. It is immutable, so an interrupted command leaves it as it was."""

from dataclasses import dataclass

from grammar.errors import InputError
from interpreter.discourse import Passage, Statement, context_after
from interpreter.games.model import GameModel
from interpreter.games.solving import Solution
from interpreter.results import Sentence, Verdict
from scope.context import Context
from scope.reader import Candidate


@dataclass(frozen=True)
class Current:
    """The last sentence that was read, and the index of the reading that is picked."""

    sentence: Sentence
    statement: Statement
    picked: int = 0

    def index(self, number: str) -> int:
        """Of the reading with this number or, without one, of the picked reading."""
        return numbered(number, len(self.sentence.readings), "reading") if number else self.picked

    def candidate(self, number: str) -> Candidate:
        return self.statement.readings[self.index(number)].candidate


@dataclass(frozen=True)
class Loaded:
    """A game. `model` is the solution's, with what the user has supposed since."""

    solution: Solution
    model: GameModel
    context: Context


@dataclass(frozen=True)
class State:
    """`asked` is the last question, until the premises change or a sentence is read."""

    format: str
    top: int = 10
    read: Current | None = None
    premises: tuple[Passage, ...] = ()
    asked: Verdict | None = None
    loaded: Loaded | None = None
    before: State | None = None  # what :undo goes back to
    change: str = ""  # the line that led from there to here

    @property
    def current(self) -> Current:
        if self.read is None:
            raise InputError("There is no sentence to work on. Type one first.")
        return self.read

    @property
    def game(self) -> Loaded:
        if self.loaded is None:
            raise InputError("There is no game. :game FILE loads one.")
        return self.loaded

    @property
    def context(self) -> Context:
        return context_after(self.premises)


def numbered(number: str, count: int, noun: str) -> int:
    """The index of what the user calls by its number."""
    if number not in map(str, range(1, count + 1)):
        choice = (
            f"Give a number from 1 to {count}." if count > 1 else f"There is {count or 'none'}."
        )
        raise InputError(f'There is no {noun} "{number}". {choice}')
    return int(number) - 1
