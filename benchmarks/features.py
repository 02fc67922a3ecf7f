"""Every feature through each of its ways in, on one item and on many.

The command and the REPL are whole processes, start-up included. The library is warm.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.inputs import CORPUS, EXAMPLES, INFERENCES, TREEBANK, Inputs, lines_of, spread
from benchmarks.measuring import SCOPAL, Row, Skipped, cpu_time, duration, process
from interpreter.batch import Setup

_FULL = 10  # times as many items


@dataclass(frozen=True)
class _Feature:
    """Each item is the text of one input. The `command` takes a file of them last."""

    name: str
    items: Sequence[str]
    many: int
    command: Sequence[str | Path]
    repl: Callable[[str], list[str]] | None = None
    library: Callable[[str], object] | None = None
    few: int = 1
    suffix: str = ".jsonl"


def _features(inputs: Inputs) -> list[_Feature]:
    scopal = Setup().interpreter()
    sentences, inferences = inputs.sentences(), lines_of(INFERENCES)
    games = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.txt"))]
    games = [game for game in games if "Answer:" in game]
    everyday = [json.loads(line)["hypothesis"] for line in inferences]
    output = ("--output", inputs.scratch / "trained.json")

    def prove(line: str) -> object:
        inference = json.loads(line)
        return scopal.prove(inference["premises"], inference["hypothesis"])

    def ask(line: str) -> list[str]:
        inference = json.loads(line)
        premises = (f":assert {premise}" for premise in inference["premises"])
        return [":clear", *premises, f":ask {inference['hypothesis']}"]

    def play(game: str) -> list[str]:
        return [f":game {inputs.file(f'game{games.index(game)}.txt', [game])}", ":solve"]

    def export(text: str) -> object:
        return scopal.read(text).to_json("smtlib")

    exporting = ("read", "--json", "--format", "smtlib", "--file")
    return [
        _Feature("read", sentences, 30, ("read", "--file"), lambda s: [s], scopal.read),
        _Feature("prove", inferences, 15, ("prove", "--file"), ask, prove),
        _Feature("solve", games, 3, ("solve",), play, scopal.solve, suffix=".txt"),
        _Feature("export", everyday, 30, exporting, lambda s: [s, ":export smtlib"], export),
        _Feature("eval meaning", inferences, 15, ("eval", "meaning")),
        _Feature("eval games", games, 3, ("eval", "games"), suffix=".txt"),
        _Feature("eval scope", lines_of(CORPUS), 60, ("eval", "scope", "--folds", "2"), few=60),
        _Feature("train critic", lines_of(CORPUS), 60, ("train", "critic", *output), few=5),
        _Feature("train grammar", lines_of(TREEBANK), 30, ("train", "grammar", *output)),
    ]


def _times(feature: _Feature, items: Sequence[str], inputs: Inputs) -> Iterator[tuple[str, float]]:
    file = inputs.file(f"items{feature.suffix}", items)
    yield "command", process((*SCOPAL, *feature.command, file)).cpu
    if feature.repl:
        typed = "".join(f"{line}\n" for item in items for line in feature.repl(item))
        yield "REPL", process(SCOPAL, typed).cpu
    if call := feature.library:
        yield "library", sum(cpu_time(partial(call, item)) for item in items)


def features(inputs: Inputs) -> Iterator[Row]:
    Setup().interpreter().prove(["Some owl hoots."], "An owl hoots.")  # loads the lexicon and Z3
    for feature in _features(inputs):
        many = feature.many * (_FULL if inputs.full else 1)
        for count in dict.fromkeys((feature.few, many)):
            items = spread(feature.items, count)
            times = (f"{way} {duration(time)}" for way, time in _times(feature, items, inputs))
            yield Row(f"{feature.name}, {len(items)}", ", ".join(times))
    if not (files := sorted((inputs.data / "treebank").glob("*.mrg"))):
        raise Skipped(f"`eval parser` needs Penn trees in {inputs.data / 'treebank'}")
    for path in (max(files, key=lambda file: file.stat().st_size), files[0].parent):
        cost = process((*SCOPAL, "eval", "parser", path))
        yield Row(f"eval parser, {path.name}", f"command {duration(cost.cpu)}")
