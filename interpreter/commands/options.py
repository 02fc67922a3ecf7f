"""The options that several commands share. Each decorator hands its command one object."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, Literal

import click

from interpreter.batch import Batch, Setup
from interpreter.batch.output import speaks_unicode
from interpreter.batch.workers import Workers

Command = Callable[..., None]
Output = Literal["text", "json", "csv"]

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE_OR_PIPE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
FORMATS = click.Choice(["unicode", "ascii", "latex", "nltk", "tptp", "smtlib"], False)

cross_check = click.option(
    "--cross-check/--no-cross-check",
    default=True,
    help="Whether one reading of a passage must suit all its questions. It must by default.",
)


def default_format() -> str:
    return "unicode" if speaks_unicode() else "ascii"


def with_setup(command: Command) -> Command:
    """Passes `setup`. Its options may also stand before the command's name."""

    @click.option("--rules", type=FILE, multiple=True, help="Add words and rules of your own.")
    @click.option("--critic", type=FILE, help="Weights from `scopal train critic`.")
    @click.option("--weights", type=FILE, help="Weights from `scopal train grammar`.")
    @wraps(command)
    def wrapped(
        rules: tuple[Path, ...], critic: Path | None, weights: Path | None, **rest: Any
    ) -> None:
        context = click.get_current_context()
        outer = context.find_object(Setup) or Setup()
        context.obj = Setup(
            (*outer.rules, *rules), critic or outer.critic, weights or outer.weights
        )
        command(setup=context.obj, **rest)

    return wrapped


def with_output(command: Command) -> Command:
    """Passes `output`."""

    @click.option("--json", "as_json", is_flag=True, help="Print JSON, an object on each line.")
    @click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
    @wraps(command)
    def wrapped(as_json: bool, as_csv: bool, **rest: Any) -> None:
        if as_json and as_csv:
            raise click.UsageError("Give either --json or --csv.")
        command(output="json" if as_json else "csv" if as_csv else "text", **rest)

    return wrapped


def with_workers(command: Command) -> Command:
    """Passes `workers`."""

    @click.option(
        "--jobs", "-j", default=1, type=click.IntRange(0), metavar="N",
        help="Work in N processes; 0 is one for each core.",
    )  # fmt: skip
    @click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
    @wraps(command)
    def wrapped(jobs: int, scheduler: str | None, **rest: Any) -> None:
        cores = os.cpu_count() or 1
        command(workers=Workers(min(jobs, 4 * cores) or cores, scheduler), **rest)

    return wrapped


def with_batch(command: Command) -> Command:
    """Passes `batch` and `output`."""

    @with_output
    @with_workers
    @click.option(
        "--resume", type=NEW_FILE, metavar="JOURNAL",
        help="Keep finished items in this file, and skip those that it has.",
    )  # fmt: skip
    @with_setup
    @wraps(command)
    def wrapped(setup: Setup, workers: Workers, resume: Path | None, **rest: Any) -> None:
        command(batch=Batch(setup, workers, resume), **rest)

    return wrapped


def require_data_for_resuming(batch: Batch, output: Output) -> None:
    if batch.journal and output == "text":
        raise click.UsageError("--resume needs --json or --csv.")


def check_writable(target: Path, *inputs: Path | None) -> None:
    """Before a long run, so that it is not lost and costs no input."""
    if not target.parent.is_dir():
        raise click.UsageError(f"{target}: there is no such folder.")
    if any(file and target.resolve() == file.resolve() for file in inputs):
        raise click.UsageError(f"{target}: writing it would overwrite an input.")
