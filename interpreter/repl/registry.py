"""The table of commands, from which help and completion are made."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from inspect import cleandoc
from pathlib import Path

from grammar.errors import InputError
from interpreter.interpreter import Interpreter
from interpreter.repl.state import State

# It shows its result, and returns the next state if there is a new one.
Action = Callable[[Interpreter, State, str], State | None]


@dataclass(frozen=True)
class Command:
    """In `arguments`, brackets mark what may be left out."""

    name: str
    arguments: str
    action: Action
    undoable: bool = False

    @property
    def usage(self) -> str:
        return f":{self.name} {self.arguments}".rstrip()

    @property
    def help(self) -> str:
        return cleandoc(self.action.__doc__ or "")

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    def check(self, argument: str) -> None:
        required = self.arguments and not self.arguments.startswith("[")
        if (required and not argument) or (argument and not self.arguments):
            raise InputError(f"The command is {self.usage}")


def find(commands: list[Command], name: str) -> Command:
    """By its name, or by the start of a name that only one has."""
    fitting = [c for c in commands if c.name == name.lower()]
    fitting = fitting or [c for c in commands if c.name.startswith(name.lower())]
    if len(fitting) == 1:
        return fitting[0]
    close = [c.name for c in fitting if name] or get_close_matches(name, [c.name for c in commands])
    hint = f"Did you mean :{' or :'.join(close)}?" if close else ":help lists the commands."
    raise InputError(f"There is no command :{name}. {hint}")


def path_of(argument: str) -> Path:
    """A file's name as a shell would take it: perhaps in quotes, perhaps under ~."""
    path = Path(argument.strip("'\""))
    return path.expanduser() if path.parts[:1] == ("~",) else path
