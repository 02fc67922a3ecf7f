"""Clocks, and the rows that the benchmarks give."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

SCOPAL = (sys.executable, "-m", "interpreter")
_USAGE = (sys.executable, "-I", "-S", Path(__file__).with_name("usage.py"))
_NOT_UNDERSTOOD = 1


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


class Skipped(Exception):
    """A peer or its data is absent."""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str


def cpu_time(work: Callable[[], object], runs: int = 1) -> float:
    """The median, in seconds."""
    times = []
    for _ in range(runs):
        began = process_time()
        work()
        times.append(process_time() - began)
    return median(times)


def process(
    command: Sequence[str | Path], typed: str = "", environment: Mapping[str, str] | None = None
) -> Cost:
    """What a whole process takes. `typed` is its standard input."""
    # Idle BLAS threads spin, which would count as CPU time.
    variables = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **(environment or {})}
    ran = subprocess.run(
        (*_USAGE, *command), input=typed, env=variables, capture_output=True, encoding="utf-8"
    )
    if ran.returncode not in (0, _NOT_UNDERSTOOD) or "Traceback" in ran.stderr:
        raise RuntimeError(f"{command} failed: {ran.stderr}")
    cpu, wall, megabytes = map(float, ran.stderr.split()[-3:])
    return Cost(cpu, wall, megabytes, ran.stdout)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def beside(work: str, ours: float, peer: str, theirs: float, target: float) -> Row:
    """`target` is the least ratio of the peer's time to ours."""
    ratio = theirs / ours
    shown = f"{ratio:,.0f}" if ratio >= 20 else f"{ratio:.2f}"
    beside_it = f"{peer}: {duration(theirs)}"
    return Row(work, duration(ours), beside_it, shown, f"{target:,g}", ratio >= target)
