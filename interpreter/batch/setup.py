"""The files that an interpreter is built from, in a form that can be sent to a worker."""

import gc
import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from interpreter.interpreter import Interpreter

_COLLECT_AFTER = (100_000, 1, 1)  # new objects, and then young collections, between collections


@dataclass(frozen=True)
class Setup:
    rules: tuple[Path, ...] = ()
    critic: Path | None = None
    weights: Path | None = None

    @property
    def files(self) -> list[Path]:
        return [file for file in (*self.rules, self.critic, self.weights) if file]

    @cached_property
    def digest(self) -> str:
        """It changes with the content of the files."""
        return hashlib.sha256(b"\0".join(file.read_bytes() for file in self.files)).hexdigest()

    def interpreter(self) -> Interpreter:
        """Built once in each process. A cluster's worker outlives a run, hence the digest."""
        return _built(self, self.digest)


@lru_cache(maxsize=2)
def _built(setup: Setup, digest: str) -> Interpreter:
    # Reading makes many short-lived objects; at Python's default, collecting takes a tenth of the time.
    gc.set_threshold(*_COLLECT_AFTER)
    return Interpreter(setup.rules, setup.critic, setup.weights)
