"""Runs a task on each item of a batch."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol
lazy from importlib.metadata import version

from grammar.errors import ScopalError
from interpreter.batch.journal import Journal, digest
from interpreter.batch.setup import Setup
from interpreter.batch.workers import ALONE, Workers
from interpreter.interpreter import Interpreter
lazy from interpreter.display.progress import tracked


class Task[Item, Result](Protocol):
    """A frozen dataclass, whose fields are the options that its results depend on."""

    def run(self, interpreter: Interpreter, item: Item) -> Result: ...

    def failed(self, item: Item, reason: str) -> Result: ...


@dataclass(frozen=True)
class Mapped[Item, Inner, Result]:
    """A task whose results are converted in the worker. `convert` is a frozen dataclass too."""

    task: Task[Item, Inner]
    convert: Callable[[Item, Inner], Result]

    def run(self, interpreter: Interpreter, item: Item) -> Result:
        return self.convert(item, self.task.run(interpreter, item))

    def failed(self, item: Item, reason: str) -> Result:
        return self.convert(item, self.task.failed(item, reason))


@dataclass(frozen=True)
class Batch:
    """With a `journal`, the task's results must be plain data."""

    setup: Setup
    workers: Workers = ALONE
    journal: Path | None = None

    def run[Item, Result](
        self, task: Task[Item, Result], items: Iterable[Item], total: int | None = None
    ) -> Iterator[Result]:
        """One result for each item, in order."""
        self.setup.interpreter()  # a bad rule file stops the run, and the workers find the cache
        if total == 1:
            return self._results(task, iter(items))

        return tracked(self._results(task, iter(items)), total)

    def _results[Item, Result](
        self, task: Task[Item, Result], items: Iterator[Item]
    ) -> Iterator[Result]:
        done = self.workers.map(partial(_attempt, self.setup, task), items)
        with closing(done):
            if not self.journal:
                yield from (result for _, result in done)
                return

            with self.journal.open("a+b") as file:
                journal = Journal(self.journal, file, (version("scopal"), self.setup.digest, task))
                yield from journal.finished(items)
                for item_digest, result in done:
                    journal.record(item_digest, result)
                    yield result


def _attempt[Item, Result](
    setup: Setup, task: Task[Item, Result], item: Item
) -> tuple[str, Result]:
    interpreter = setup.interpreter()
    try:
        result = task.run(interpreter, item)
    except Exception as error:  # whatever one item does, it must not cost the others
        result = task.failed(item, cause_of(error))
    return digest(item), result


def cause_of(error: Exception) -> str:
    if isinstance(error, ScopalError):
        return str(error)
    return f"This is a fault in scopal ({type(error).__name__}: {error})."


def paired[Item, Inner](item: Item, result: Inner) -> tuple[Item, Inner]:
    """For `Mapped`, where the caller needs each item beside its result."""
    return item, result
