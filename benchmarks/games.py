"""Whole games, from text to answers.

They are solved in a process of their own, `python -m benchmarks.games FILE`, so that its memory is theirs.
"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.inputs import EXAMPLES, Inputs, game_record
from benchmarks.measuring import Row, cpu_time, duration, process
from interpreter.batch import Setup
from interpreter.games.files import load_games


def games(inputs: Inputs) -> Iterator[Row]:
    kind, found = inputs.games()
    file = inputs.file("games.jsonl", [game_record(game) for game in inputs.some(found, 21)])
    cost = process((sys.executable, "-m", "benchmarks.games", file))
    times = [float(line) for line in cost.output.split()]
    middle, worst, memory = median(times), max(times), cost.megabytes
    work = f"Median of {len(times)} {kind} games"
    yield Row(work, duration(middle), target="500 ms", met=middle <= 0.5)
    yield Row("The slowest of them", duration(worst), target="10 s", met=worst <= 10)
    yield Row("Their peak memory", f"{memory:.0f} MB", target="500 MB", met=memory < 500)


if __name__ == "__main__":
    scopal = Setup().interpreter()
    scopal.solve((EXAMPLES / "puzzle.txt").read_text("utf-8"))
    for game in load_games(Path(sys.argv[1])):
        print(cpu_time(partial(scopal.solve, game)))
