"""The interactive session."""

from interpreter.repl.loop import run

__all__ = ["run"]
