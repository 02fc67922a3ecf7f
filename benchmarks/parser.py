"""Time the ten best parses of 20 tags beside the one best of NLTK's ViterbiParser.

    python benchmarks/parser.py TREEBANK

Both parse the same sentence: the first of that length that every grammar derives. Times are CPU
time; ours is the median of warm runs, and NLTK, which takes seconds, runs once.
"""

from __future__ import annotations

import math
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import click
from nltk import ViterbiParser

from grammar import Pcfg
from grammar.errors import InputError
from grammar.treebank import induce_pcfg, read_treebank

PARSES = 10
RUNS = 31


def time_scopal(pcfg: Pcfg, tags: Sequence[str]) -> tuple[float, float]:
    """Seconds, and the best log probability."""
    times = []
    for _ in range(RUNS):
        began = time.process_time()
        parses = pcfg.parse(tags, k=PARSES)
        times.append(time.process_time() - began)
    return statistics.median(times), parses[0].log_probability


def time_nltk(pcfg: Pcfg, tags: Sequence[str]) -> tuple[float, float]:
    """Seconds, and the best log probability."""
    parser = ViterbiParser(pcfg.to_nltk(), max_time=None)
    began = time.process_time()
    (tree,) = parser.parse(tags)
    return time.process_time() - began, math.log(tree.prob())


@click.command(help=__doc__)
@click.argument("treebank", type=click.Path(exists=True, path_type=Path))
@click.option("--length", default=20, show_default=True, help="Tags in the sentence.")
def main(treebank: Path, length: int) -> None:
    try:
        trees = read_treebank(treebank)
        grammars = {
            "every rule": induce_pcfg(trees, keep_unaries=True, min_count=1, max_length=None),
            "Higgins and Sadock": induce_pcfg(trees),
        }
    except InputError as error:
        raise click.UsageError(str(error)) from error
    sentences = ([tag for _, tag in tree.pos()] for tree in trees if len(tree.leaves()) == length)
    tags = next((s for s in sentences if all(g.parse(s, k=1) for g in grammars.values())), None)
    if tags is None:
        raise click.UsageError(f"No sentence of {length} tags has a parse.")

    click.echo(f"{'grammar':<20}{'rules':>7}{'scopal ms':>12}{'NLTK ms':>12}{'ratio':>9}")
    for name, pcfg in grammars.items():
        (ours, best), (theirs, expected) = time_scopal(pcfg, tags), time_nltk(pcfg, tags)
        if not math.isclose(best, expected):
            raise click.ClickException(f"The best scores differ: {best}, and NLTK's {expected}.")
        times = f"{ours * 1000:>12,.2f}{theirs * 1000:>12,.0f}{theirs / ours:>9,.0f}"
        click.echo(f"{name:<20}{len(pcfg.rules):>7,}{times}")


if __name__ == "__main__":
    main()
