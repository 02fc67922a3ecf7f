"""`make bench`: prints a Markdown table, a row as each is measured."""

import os
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import equivalence, features, games, growth, parser, reading, scoping
from benchmarks.inputs import ROOT, Inputs
from benchmarks.measuring import Skipped
from interpreter.batch import Setup

PARTS = {
    "parser": parser.ten_best,
    "reading": reading.throughput,
    "scoping": scoping.scopings,
    "equivalence": equivalence.pairs,
    "start": reading.start_up,
    "games": games.games,
    "files": growth.long_files,
    "large": growth.large_inputs,
    "jobs": growth.two_jobs,
    "features": features.features,
}
_MARKS = {None: "", True: "yes", False: "NO"}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=ROOT.parent / "shared" / "data",
    help="A folder with games-train.json (AR-LSAT) and treebank/ (Penn trees).",
)
@click.option("--full", is_flag=True, help="All the data, and files of up to 200,000 sentences.")
def main(parts: tuple[str, ...], data: Path, full: bool) -> None:
    """Time scopal beside its peers, by CPU time: every part, or those named."""
    Setup().interpreter()  # compiles the grammar
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    click.echo(f"{machine}, load {os.getloadavg()[0]:.1f}, Python {platform.python_version()}\n")
    click.echo("| Work | scopal | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for name in parts or PARTS:
            try:
                for *cells, met in PARTS[name](Inputs(data, Path(scratch), full)):
                    click.echo(f"| {' | '.join([*cells, _MARKS[met]])} |")
            except Skipped as reason:
                click.echo(f"| Skipped in {name}: {reason} | | | | | |")


main()
