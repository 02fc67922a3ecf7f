"""The examples in the README and the manual, run from the project's root."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from interpreter.repl.session import step
from interpreter.repl.state import State

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S), 1
        )
    ]


def exchanges(block, prompt):
    _, *parts = re.split(rf"^{re.escape(prompt)}(.*)\n", block, flags=re.M)
    return zip(parts[::2], parts[1::2], strict=True)


def assert_shows(shown, documented):
    """Probabilities move whenever the weights are trained, so they are not compared."""
    want, got = (re.sub(r"[<>]?\d+\.\d%", "P", text) for text in (documented, shown))
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(want, got, flags), shown


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_python_examples(page):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


@pytest.mark.parametrize("block", blocks("console"))
def test_shell_examples(run, block):
    for arguments, documented in exchanges(block, "$ scopal "):
        assert_shows(run(*shlex.split(arguments)).out, documented)


@pytest.mark.parametrize("block", blocks("repl"))
def test_repl_transcripts(scopal, capsys, block):
    state = State("unicode")
    for line, documented in exchanges(block, "scopal> "):
        state = step(scopal, state, line)
        assert_shows(capsys.readouterr().out, documented)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\(([^)#:]+)[)#]", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
