"""The file that lets an interrupted run go on: a heading, then a line for each finished item."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from grammar.errors import InputError

FORMAT = 1


class Journal:
    """`run` describes the command and its options. Another run's journal is refused."""

    def __init__(self, path: Path, file: BinaryIO, run: object) -> None:
        self._path, self._file = path, file
        heading = {"journal": "scopal", "format": FORMAT, "run": digest(run)}
        file.seek(0)
        if not (first := file.readline()):
            self._write(heading)
        elif (found := _parsed(first)) != heading:
            if found.get("journal") != "scopal":
                raise InputError(f"{path}: not a journal of scopal's. Give --resume a new file.")
            raise self._mismatch("another command, other options or another version")

    def finished(self, items: Iterator[object]) -> Iterator[Any]:
        """The recorded results. It takes one item for each, and leaves the rest."""
        while (line := self._file.readline()).endswith(b"\n"):
            entry, item = _parsed(line), next(items, None)
            if item is None:
                return
            if entry.get("item") != digest(item) or "result" not in entry:
                raise self._mismatch("other input")
            yield entry["result"]
        self._file.truncate(self._file.tell() - len(line))  # a line that the interruption cut

    def record(self, item_digest: str, result: object) -> None:
        self._write({"item": item_digest, "result": result})

    def _write(self, entry: object) -> None:
        self._file.write(json.dumps(entry).encode() + b"\n")
        self._file.flush()

    def _mismatch(self, what: str) -> InputError:
        return InputError(f"{self._path}: this journal is for {what}. Delete it to start again.")


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        entry = json.loads(line)
    except ValueError, RecursionError:
        return {}
    return entry if isinstance(entry, dict) else {}
