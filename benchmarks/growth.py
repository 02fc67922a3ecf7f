"""How time and memory grow: with a file's length, with quantifiers, with a cast, with processes."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.inputs import SENTENCE, Inputs, endless_sentences, many_quantifiers, ordering_game
from benchmarks.measuring import SCOPAL, Cost, Row, cpu_time, duration, process
from interpreter.batch import Setup

_FLAT = 1.2  # the most that a cost may grow by
_SPEED_UP = 1.7


def _read(file: Path, *options: str) -> Cost:
    return process((*SCOPAL, "read", "--json", "--file", file, *options))


def long_files(inputs: Inputs) -> Iterator[Row]:
    start = _read(inputs.file("one.txt", [SENTENCE])).cpu
    first = None
    for count in (2_000, 20_000, 200_000) if inputs.full else (200, 2_000):
        cost = _read(inputs.file("long.txt", list(islice(endless_sentences(), count))))
        each = (cost.cpu - start) / count
        work = f"A sentence in a file of {count:,}"
        row = Row(work, f"{duration(each)}, {cost.megabytes:.0f} MB")
        if first:
            growth = max(each / first[0], cost.megabytes / first[1])
            row = row._replace(ratio=f"{growth:.2f}", target=f"≤ {_FLAT}", met=growth <= _FLAT)
        first = first or (each, cost.megabytes)
        yield row


def large_inputs(inputs: Inputs) -> Iterator[Row]:
    scopal = Setup().interpreter()
    for count in (2, 5, 10):
        read = partial(scopal.read, many_quantifiers(count))
        assert read().status == "ok"
        yield Row(f"The top readings of {count} quantifiers", duration(cpu_time(read, 3)))
    for size in (6, 60):
        cost = process((*SCOPAL, "solve", "--json", inputs.file("game.txt", [ordering_game(size)])))
        answers = [json.loads(line)["answer"] for line in cost.output.splitlines()]
        work = f"`scopal solve`, an order of {size}"
        taken = f"{duration(cost.cpu)}, {cost.megabytes:.0f} MB"
        yield Row(work, taken, target="answered", met=answers == ["B", "C"])


def two_jobs(inputs: Inputs) -> Iterator[Row]:
    """By the clock on the wall, so it needs two idle cores."""
    sentences = inputs.some(inputs.sentences(), 600)
    file = inputs.file("jobs.txt", sentences)
    one, two = _read(file), _read(file, "--jobs", "2")
    assert one.output == two.output
    ratio = one.wall / two.wall
    yield Row(
        f"Read {len(sentences):,} sentences with `--jobs 2`, elapsed",
        duration(two.wall),
        f"one process: {duration(one.wall)}",
        f"{ratio:.2f}",
        str(_SPEED_UP),
        ratio >= _SPEED_UP,
    )
