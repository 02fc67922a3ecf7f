import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from interpreter import Interpreter
from interpreter.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def scopal():
    return Interpreter()


@pytest.fixture(scope="session")
def games():
    return Path(__file__).parents[2] / "examples" / "games"


@pytest.fixture
def run(monkeypatch, capsys):
    """The command, in this process."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["scopal", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return command


@pytest.fixture
def file(tmp_path):
    def write(content, name="input.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
