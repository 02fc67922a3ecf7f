"""`scopal eval scope`, `scopal train critic`, `scopal harvest` and `scopal kappa`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click
lazy from rich.console import Console

from grammar.errors import InputError
from interpreter.batch.output import Record, write_records
from interpreter.batch.setup import Setup
from interpreter.batch.workers import Workers
from interpreter.commands import options
from interpreter.commands.reporting import Reporting, with_reporting
lazy from interpreter.evaluation.scope import evaluate_scope
lazy from interpreter.evaluation.scope.tables import as_report
lazy from scope.baselines.agreement import agreement, shared_labels
lazy from scope.baselines.harvest import harvest as harvested
lazy from scope.baselines.trees import read_labels
lazy from scope.critic import Critic, shipped
lazy from scope.critic.examples import example, own_corpus
lazy from scope.critic.training import train
lazy from scope.labels import read_labelled, read_text
lazy from scope.reader import Reader

_SCORE_COLUMNS = ("file", "model", "task", "right", "total", "accuracy", "low", "high")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE_OR_FOLDER)
@click.option("--folds", default=10, show_default=True, type=click.IntRange(2, 100))
@click.option("--treebank", type=_FILE_OR_FOLDER, help="Trees for the PCFG that parses .mrg files.")
@with_reporting
@options.with_output
@options.with_workers
@options.with_setup
def eval_scope(
    files: tuple[Path, ...],
    folds: int,
    treebank: Path | None,
    reporting: Reporting,
    output: options.Output,
    workers: Workers,
    setup: Setup,
) -> None:
    """Cross-validate the critic and the two papers' scope models.

    FILES hold labelled sentences as JSON Lines, or Penn trees (.mrg) tagged Q1 and Q2.
    """

    if setup.critic:
        raise InputError("Cross-validation trains its own critics, so it takes no --critic.")
    reporting.check(*files)
    reader = setup.interpreter().reader
    with Console(stderr=True).status("Reading") as status:
        report = evaluate_scope(files, folds, treebank, reader.english, status.update, workers)
    if output != "text":
        write_records([asdict(report)], output, _SCORE_COLUMNS, _score_rows)
    reporting.deliver(as_report(report, reader if reporting.page else None), output == "text")


def _score_rows(report: Record) -> Iterator[Record]:
    for file in report["files"]:
        for model in file["models"]:
            for task, score in model["scores"].items():
                yield {"file": file["file"], "model": model["model"], "task": task, **score}


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--output", "-o", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--fresh", is_flag=True, help="Start from the defaults, not the shipped weights.")
@_json
@options.with_setup
def train_critic(
    files: tuple[Path, ...], output: Path, fresh: bool, as_json: bool, setup: Setup
) -> None:
    """Train a critic on labelled sentences, for use with --critic.

    It adapts the shipped critic, or that of --critic. With --fresh it learns from FILES and
    scopal's own corpus alone.
    """

    if output.exists() and any(map(output.samefile, files)):
        raise InputError(f"{output}: the weights would overwrite the labelled sentences.")
    sentences = [sentence for file in files for sentence in read_labelled(file)]
    english = setup.interpreter().reader.english
    start = Critic.load(setup.critic) if setup.critic else shipped()
    examples = [example(sentence, english) for sentence in sentences]
    corpus = own_corpus(english, without=sentences) if fresh else []
    train(examples, corpus, None if fresh else start).save(output)
    telling = sum(bool(e.options) for e in examples)
    if as_json:
        print(json.dumps({"output": str(output), "sentences": len(examples), "telling": telling}))
    else:
        print(
            f"Wrote {output}. The labels chose a scoping in {telling} of {len(examples)} sentences."
        )


@click.command()
@click.argument("file", type=_FILE)
@_json
def harvest(file: Path, as_json: bool) -> None:
    """List the two-quantifier sentences of logic games, as Andrew and MacCartney did.

    FILE is AR-LSAT JSON, or plain text. With --json, each line is ready for its label.
    """

    reader, seen = Reader(), set()
    for game, passage, questions in list(_games(file)):
        for one in harvested(passage, questions, reader):
            if one.text not in seen:
                seen.add(one.text)
                pair = {"first": one.first, "second": one.second, "label": None}
                row = {"game": game, "text": one.text, "pairs": [pair], "method": one.method}
                print(json.dumps(row, ensure_ascii=False) if as_json else one.text)


def _games(file: Path) -> Iterator[tuple[str, str, list[str]]]:

    text = read_text(file)
    if file.suffix != ".json":
        yield file.stem, text, []
        return
    try:
        for number, game in enumerate(json.loads(text), 1):
            questions = [str(question["question"]) for question in game.get("questions", ())]
            yield str(game.get("id", number)), str(game["passage"]), questions
    except ValueError as error:
        raise InputError(f"{file}: not JSON: {error}") from None
    except AttributeError, KeyError, TypeError:
        raise InputError(f'{file}: expected a list of games, each with its "passage".') from None


@click.command()
@click.argument("first", type=_FILE_OR_FOLDER)
@click.argument("second", type=_FILE_OR_FOLDER)
@_json
def kappa(first: Path, second: Path, as_json: bool) -> None:
    """Cohen's kappa between two labellings: JSON Lines, or Penn trees tagged Q1 and Q2."""

    found = agreement(shared_labels(read_labels(first), read_labels(second)))
    if as_json:
        print(json.dumps(asdict(found)))
        return
    print(f"The labels agree on {found.agreement:.1%} of {found.pairs} shared pairs.")
    if found.interval:
        low, high = found.interval
        print(f"Cohen's kappa is {found.kappa:.3f} (95% interval {low:.3f} to {high:.3f}).")
    else:
        print("Cohen's kappa is undefined: both files have one label throughout.")
