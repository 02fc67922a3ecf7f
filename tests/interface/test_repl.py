import os
import re
import subprocess
import sys

import pexpect
import pytest

from interpreter.repl.session import COMMANDS, step
from interpreter.repl.state import State

GUARDS = "Each guard watches a gate."
COLOUR = re.compile(r"\x1b\[(\d+;)*(3[0-8]|9[0-7])[;m]")


@pytest.fixture
def say(scopal, capsys):
    """Types lines into one session, and returns what the last one showed."""
    state = State("unicode")

    def typed(*lines):
        nonlocal state
        for line in lines:
            state = step(scopal, state, line)
            shown = capsys.readouterr().out
            assert "fault in scopal" not in shown
        return shown

    return typed


@pytest.fixture
def terminal(tmp_path):
    started = []

    def start(columns=80, **variables):
        env = {**os.environ, "XDG_STATE_HOME": str(tmp_path), "TERM": "xterm"}
        env.pop("NO_COLOR", None)
        env.update(PROMPT_TOOLKIT_NO_CPR="1", COLUMNS=str(columns), **variables)
        settings = {"env": env, "dimensions": (40, columns), "encoding": "utf-8", "timeout": 120}
        started.append(child := pexpect.spawn(sys.executable, ["-m", "interpreter"], **settings))
        child.expect_exact("scopal>")
        return child

    yield start
    for child in started:
        child.close(force=True)


def enter(child, keys, last_words):
    child.send(f"{keys}\r")
    child.expect_exact(last_words)
    shown = child.before
    child.expect_exact("scopal>")
    return shown


def test_a_terminal_has_completion_history_and_control_keys(terminal):
    child = terminal()
    assert COLOUR.search(enter(child, GUARDS, "outscopes"))
    child.send(":sto\t")
    child.expect_exact("re")
    enter(child, "", "Core")
    child.send("half a line\x03")
    child.expect_exact("scopal>")
    enter(child, ":pick 2", "Picked reading 2")
    child.sendeof()
    assert child.wait() == 0
    later = terminal()
    later.send("\x1b[A")
    later.expect_exact(":pick 2")


def test_a_narrow_terminal_without_colour(terminal):
    shown = enter(terminal(30, NO_COLOR="1"), GUARDS, "outscopes")
    assert not COLOUR.search(shown)
    output = shown[shown.rindex("\n", 0, shown.index("%")) :]
    lines = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", output).splitlines()
    assert max(map(len, lines)) <= 30
    assert "watch(y,x)" in "".join("".join(lines).split())


def test_ctrl_c_stops_a_computation_and_keeps_the_state(terminal, tmp_path):
    os.mkfifo(never_ending := tmp_path / "game.txt")
    child = terminal()
    enter(child, ":assert Tom purrs.", "purr(Tom)")
    child.send(f":game {never_ending}\r")
    with never_ending.open("w"):  # it opens once the session is reading
        child.sendintr()
        # A signal that comes just before the read begins does not end it.
        if child.expect_exact(["Stopped.", pexpect.TIMEOUT], timeout=5):
            child.sendintr()
            child.expect_exact("Stopped.")
    child.expect_exact("scopal>")
    assert "purr(Tom)" in enter(child, "Does Tom purr?", "Entailed")


def test_a_pipe_gets_a_transcript():
    command = [sys.executable, "-m", "interpreter"]
    done = subprocess.run(command, input=b":assert Tom purrs.\r\n:oops\r\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode().splitlines()[:3] == [
        "scopal> :assert Tom purrs.",
        "Premise 1  Tom purrs.",
        "           purr(Tom)",
    ]


def test_the_workings_of_a_sentence(say):
    assert "For each guard x, there is a gate y" in say(GUARDS)
    assert "NOUN guard" in say(":tree")
    assert '"Each" x: guard(x)' in say(":store")
    assert "[Each guard] outscopes [a gate]" in say(":why")
    assert "Reading 2 is stronger" in say(":compare 1 2")


def test_the_picked_reading_is_asserted_until_it_is_undone(say):
    assert "Entailed" in say(GUARDS, ":pick 2", ":assert", "Is there a gate?")
    assert "conjecture" in say(":export tptp")
    assert "Neutral" in say(":undo", "Is there a gate?")


def test_inconsistent_premises_are_flagged(say):
    assert "inconsistent" in say(":assert Tom purrs.", ":assert Tom does not purr.")
    assert "Contradicted" in say(":retract 1", ":ask Tom purrs.")


def test_export_spares_a_file_that_exists(say, file, tmp_path):
    assert "exists already" in say(GUARDS, f":export ascii {file('precious')}")
    say(f":export ascii {tmp_path / 'new'}")
    assert (tmp_path / "new").read_text().startswith("all x")


def test_questions_to_a_game(say, games):
    refusal = say(f":game {games / 'ordering.txt'}", "Could Dara perform first?")
    assert "No. It cannot be true." in refusal
    assert "Bruna performs before Dara." in refusal
    assert "No. It could be true" in say("Must Abel perform fourth?")
    assert "Yes." in say(":suppose Fern performs first.", ":must Abel performs fourth.")
    assert "1 arrangement fits" in say(":deduce")
    assert "No." in say(":undo", ":must Abel performs fourth.")


@pytest.mark.parametrize("argument", ["", "99", "-1", "of the [/red]"])
def test_no_command_is_upset_by_a_bad_argument(say, argument):
    for command in COMMANDS:
        if command.name != "quit":
            assert say(GUARDS, f":{command.name} {argument}")


def test_an_interrupted_line_changes_nothing(say, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("interpreter.repl.premises.satisfiable", interrupt)
    assert "Stopped" in say(":assert Tom purrs.")
    assert "no premises" in say(":premises")
