"""Takes lines from a terminal or a pipe."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from interpreter.display.parts import show, text
from interpreter.files import STANDARD_INPUT, filled_lines
from interpreter.interpreter import Interpreter
from interpreter.repl.session import step
from interpreter.repl.state import State
lazy from interpreter.repl.prompt import editor


def run(interpreter: Interpreter, format: str = "unicode") -> None:
    state = State(format)
    with suppress(EOFError):
        for line in _typed() if sys.stdin.isatty() and sys.stdout.isatty() else _piped():
            state = step(interpreter, state, line)


def _typed() -> Iterator[str]:

    prompt = editor()
    show(text('Type a sentence, such as "Each guard watches a gate.", or :help.', "dim"))
    while True:
        try:
            entered = prompt.prompt()
        except KeyboardInterrupt:
            continue
        yield from entered.splitlines()  # a paste may have several


def _piped() -> Iterator[str]:
    """Each line is echoed, so that the output reads as a transcript."""
    for _, line in filled_lines(STANDARD_INPUT):
        show(text(f"scopal> {line}", "bold"))
        yield line
