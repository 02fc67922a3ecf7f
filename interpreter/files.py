"""Reads users' files. An error names the file, the place and the cause."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grammar.errors import InputError, LimitError

STANDARD_INPUT = Path("-")
MAX_LINE = 1_000_000  # characters
MAX_FILE = 200_000_000  # characters, of a file that is read whole
_UNDECODED = re.compile("[\0\udc80-\udcff]")


def lines(path: Path, longest: int = MAX_LINE) -> Iterator[tuple[int, str]]:
    """Each line with its number, one at a time. The path "-" is standard input."""
    piped = path == STANDARD_INPUT
    try:
        source = sys.stdin.fileno() if piped else path
        # Undecodable bytes are let through, so that the error can name their line.
        with open(
            source, encoding="utf-8-sig", errors="surrogateescape", closefd=not piped
        ) as file:
            for number, line in enumerate(iter(lambda: file.readline(longest + 1), ""), 1):
                if found := _UNDECODED.search(line):
                    place = f"{path}, line {number}, column {found.start() + 1}"
                    cause = "a NUL character, so not" if found[0] == "\0" else "not"
                    raise InputError(f"{place}: {cause} UTF-8 text. Save the file as UTF-8.")
                if len(line := line.removesuffix("\n")) > longest:
                    raise LimitError(f"{path}, line {number}: over {longest:,} characters long.")
                yield number, line
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def filled_lines(path: Path) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in lines(path) if line.strip())


def count_filled_lines(path: Path) -> int | None:
    """None for a pipe, which can be read only once. It finds an unreadable file before any work."""
    if path == STANDARD_INPUT or (path.exists() and not path.is_file()):
        return None
    return sum(1 for _ in filled_lines(path))


def whole_text(path: Path) -> str:
    parts, size = [], 0
    for _, line in lines(path, MAX_FILE):
        if (size := size + len(line) + 1) > MAX_FILE:
            raise LimitError(f"{path}: over {MAX_FILE:,} characters long. Split it.")
        parts.append(line)
    return "\n".join(parts)


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        # NaN and Infinity are not JSON, so they must not travel on to the output as numbers.
        return json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{path}, {place}: not JSON ({error.msg}).") from None
    except RecursionError, ValueError:
        cause = "the JSON nests too deeply, or has too long a number"
        raise LimitError(f"{path}, line {first_line}: {cause}.") from None


def write_text(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
