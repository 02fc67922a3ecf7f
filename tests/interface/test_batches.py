import json
import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest
from distributed import LocalCluster

from interpreter import Interpreter
from interpreter.batch.workers import Workers

NOUNS = ("guard", "cook", "pilot", "judge", "nurse", "baker")
SENTENCES = [f"Each {a} meets at least {n} {b}s." for a in NOUNS for b in NOUNS for n in (2, 3, 4)]


@pytest.fixture
def sentences(file):
    return file("\n".join(SENTENCES))


def test_workers_give_the_same_results_in_the_same_order(run, sentences):
    alone = run("read", "--file", sentences, "--json")
    assert [record["text"] for record in alone.records] == SENTENCES
    assert run("read", "--file", sentences, "--json", "--jobs", 2) == alone


@pytest.mark.parametrize("jobs", [1, 2])
def test_input_is_streamed(jobs):
    assert list(islice(Workers(jobs).map(str, count()), 3)) == ["0", "1", "2"]


def test_a_cluster_outlives_a_killed_worker(run, sentences):
    expected = run("read", "--file", sentences, "--json").out
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster:
        command = [sys.executable, "-m", "interpreter", "read", "--file", "-", "--json"]
        command += ["--scheduler", cluster.scheduler_address]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen(command, **pipes) as process:
            print(*SENTENCES[:50], sep="\n", file=process.stdin, flush=True)
            tasks = cluster.scheduler.task_prefixes
            while process.poll() is None and not any(t.duration for t in list(tasks.values())):
                time.sleep(0.01)
            psutil.Process(cluster.workers[0].pid).kill()
            output, _ = process.communicate("\n".join(SENTENCES[50:]))
    assert (process.returncode, output) == (0, expected)


def test_an_interrupted_run_resumes(run, file, tmp_path, monkeypatch):
    path, journal = file("\n".join(SENTENCES[:4])), tmp_path / "journal"
    expected = run("read", "--file", path, "--json").out
    read, seen = Interpreter.read, []

    def interrupted_once(self, text, top):
        seen.append(text)
        if len(seen) == 3:
            raise KeyboardInterrupt
        return read(self, text, top)

    monkeypatch.setattr(Interpreter, "read", interrupted_once)
    stopped = run("read", "--file", path, "--json", "--resume", journal)
    assert (stopped.status, len(stopped.records)) == (130, 2)
    with journal.open("a") as half_written:
        half_written.write('{"item": "')
    assert run("read", "--file", path, "--json", "--resume", journal).out == expected
    assert seen == [*SENTENCES[:3], *SENTENCES[2:4]]


def test_a_journal_serves_only_its_own_run(run, file, tmp_path):
    path, journal = file("Tom purrs.\nAnn sings."), tmp_path / "journal"
    arguments = ("read", "--file", path, "--json", "--resume", journal)
    assert run(*arguments).status == 0
    assert "other options" in run(*arguments, "--top", 1).err
    file("Bo sings.\nAnn sings.")
    assert "other input" in run(*arguments).err


def test_resume_spares_a_file_that_is_no_journal(run, file):
    other = file(json.dumps({"precious": True}), "other.json")
    assert run("read", "Tom purrs.", "--json", "--resume", other).status == 2
    assert json.loads(other.read_text()) == {"precious": True}
