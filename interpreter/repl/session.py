"""Carries out one line at a time."""

from dataclasses import replace

from grammar.errors import InputError
from interpreter.batch.running import cause_of
from interpreter.display.parts import indented, listing, show, text
from interpreter.interpreter import Interpreter
from interpreter.reading import MAX_READINGS
from interpreter.repl import games, premises, sentences
from interpreter.repl.registry import Command, find
from interpreter.repl.state import State


def step(interpreter: Interpreter, state: State, line: str) -> State:
    """The state after a line. One that fails or is interrupted changes nothing."""
    try:
        return _carry_out(interpreter, state, line.strip()) or state
    except KeyboardInterrupt:
        show("", text("Stopped. Nothing has changed.", "yellow"))
    except EOFError, BrokenPipeError:
        raise
    except Exception as error:  # no line may cost the user the session
        show(text(cause_of(error), "red"))
    return state


def _carry_out(interpreter: Interpreter, state: State, line: str) -> State | None:
    if line.lower() in ("help", "?", "quit", "exit"):
        line = ":quit" if line.lower() in ("quit", "exit") else ":help"
    if not line or line.startswith("#"):
        return None
    if line.endswith("?") and not line.startswith(":"):
        return (games.ask if state.loaded else premises.ask)(interpreter, state, line)
    if not line.startswith(":"):
        return sentences.read(interpreter, state, line)
    name, *rest = line.split(maxsplit=1)
    command, argument = find(COMMANDS, name[1:]), "".join(rest)
    command.check(argument)
    after = command.action(interpreter, state, argument)
    return replace(after, before=state, change=line) if after and command.undoable else after


def _undo(interpreter: Interpreter, state: State, _: str) -> State:
    """Take back the last change to the pick, the premises or the game."""
    if state.before is None:
        raise InputError("There is nothing to undo.")
    show(text(f"Undid {state.change}"))
    return replace(state.before, format=state.format, top=state.top)


def _clear(interpreter: Interpreter, state: State, _: str) -> State:
    """Forget the premises and the game."""
    show(text("Cleared."))
    return State(state.format, state.top)


def _format(interpreter: Interpreter, state: State, name: str) -> State:
    """Show formulas in unicode, ascii, latex, nltk, tptp or smtlib."""
    state = replace(state, format=premises.format_named(name))
    show(text(f"Formulas are now shown in {state.format}."))
    return state


def _top(interpreter: Interpreter, state: State, number: str) -> State:
    """Show up to N readings of a sentence."""
    if number not in map(str, range(1, MAX_READINGS + 1)):
        raise InputError(f"Give a number from 1 to {MAX_READINGS}.")
    show(text(f"A sentence now shows up to {number} of its readings."))
    return replace(state, top=int(number))


def _help(interpreter: Interpreter, state: State, name: str) -> None:
    """List the commands, or explain one."""
    if name:
        command = find(COMMANDS, name.removeprefix(":"))
        show(text(command.usage, "bold"), indented(text(" ".join(command.help.split()))))
        return
    show(text("Type a sentence to see its readings, or a yes-or-no question to have it answered."))
    for title, commands in _SECTIONS.items():
        rows = ((text(command.usage.ljust(21)), text(command.summary)) for command in commands)
        show(text(title, "bold"), indented(listing(rows, justify_labels=False)))


def _quit(interpreter: Interpreter, state: State, _: str) -> None:
    """Leave, as Ctrl-D does. Ctrl-C only stops a computation."""
    raise EOFError


_SECTIONS = {
    "The last sentence": sentences.COMMANDS,
    "Premises": premises.COMMANDS,
    "Games": games.COMMANDS,
    "The session": [
        Command("undo", "", _undo),
        Command("clear", "", _clear, undoable=True),
        Command("format", "FORMAT", _format),
        Command("top", "N", _top),
        Command("help", "[COMMAND]", _help),
        Command("quit", "", _quit),
    ],
}
COMMANDS = [command for commands in _SECTIONS.values() for command in commands]
