"""The line editor: history, and completion of commands, formats, files and words."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from interpreter.formats import FORMATS
from interpreter.repl.session import COMMANDS

_WORD = re.compile(r"[^\W\d_]{3,}")


class _Completer(Completer):
    """In a sentence, it offers the words of earlier lines."""

    def __init__(self, history: History) -> None:
        self.history = history

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        name, space, rest = document.text_before_cursor.lstrip().partition(" ")
        if name.startswith(":") and not space:
            for command in COMMANDS:
                if f":{command.name}".startswith(name):
                    yield Completion(f":{command.name}", -len(name), display_meta=command.summary)
        elif name == ":game" or (name == ":export" and " " in rest):
            file = rest if name == ":game" else rest.partition(" ")[2]
            yield from PathCompleter(expanduser=True).get_completions(Document(file), event)
        elif name in (":format", ":export"):
            yield from _starting(rest, FORMATS)
        elif name == ":help":
            yield from _starting(rest, (command.name for command in COMMANDS))
        elif start := document.get_word_before_cursor():
            lines = reversed(self.history.get_strings())
            yield from _starting(start, (word for line in lines for word in _WORD.findall(line)))


def _starting(start: str, words: Iterable[str]) -> Iterator[Completion]:
    return (Completion(w, -len(start)) for w in dict.fromkeys(words) if w.startswith(start))


def editor() -> PromptSession[str]:
    history = _history(user_state_path("scopal") / "history")
    return PromptSession(
        [("bold", "scopal> ")],
        history=history,
        completer=_Completer(history),
        complete_while_typing=False,
    )


def _history(path: Path) -> History:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:  # a read-only home costs only the history of earlier sessions
        return InMemoryHistory()
    return FileHistory(path)
