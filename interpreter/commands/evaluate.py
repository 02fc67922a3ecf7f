"""`scopal eval games`, `scopal eval meaning` and `scopal eval parser`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from interpreter.batch import Batch
from interpreter.batch.output import Record, write_json, write_records
from interpreter.batch.workers import Workers
from interpreter.commands import options
from interpreter.commands.reporting import Reporting, with_reporting
from interpreter.evaluation.marking import NO_ANSWER, Marks
from interpreter.evaluation.report import Case, Miss, Report, Table
from interpreter.results import FORMAT
lazy from grammar.pcfg_file import load_pcfg
lazy from interpreter.evaluation import games, meaning
lazy from interpreter.evaluation.parser import evaluate_parser


@click.command()
@click.argument("file", type=options.FILE_OR_PIPE)
@options.cross_check
@with_reporting
@options.with_batch
def eval_games(
    file: Path, cross_check: bool, reporting: Reporting, batch: Batch, output: options.Output
) -> None:
    """Mark the answers to logic games, by game structure and by kind of question.

    FILE is AR-LSAT JSON, or typed games with a line such as "Answer: B" after each question.
    """

    reporting.check(file, batch.journal, *batch.setup.files)
    items = games.keyed_games(file)
    records = batch.run(games.MarkGame(cross_check, bool(reporting.page)), items, len(items))
    title = f"Logic games in {file.name}, with{'out' * (not cross_check)} the cross-check"
    _mark(title, records, games.COLUMNS, games.GROUPINGS, reporting, output)


@click.command()
@click.argument("file", type=options.FILE_OR_PIPE)
@with_reporting
@options.with_batch
def eval_meaning(file: Path, reporting: Reporting, batch: Batch, output: options.Output) -> None:
    """Mark verdicts against labelled inferences, by topic.

    FILE is JSON Lines of id, premises, hypothesis, label and perhaps topic.
    """

    reporting.check(file, batch.journal, *batch.setup.files)
    items = meaning.labelled_inferences(file)
    records = batch.run(meaning.MarkInference(bool(reporting.page)), items, len(items))
    title = f"Inferences in {file.name}"
    _mark(title, records, meaning.COLUMNS, meaning.GROUPINGS, reporting, output)


def _mark(
    title: str,
    records: Iterable[Record],
    columns: Sequence[str],
    groupings: Sequence[str],
    reporting: Reporting,
    output: options.Output,
) -> None:
    marks: list[Record] = []
    cases: list[Case] = []

    def noted() -> Iterator[Record]:
        for record in records:
            marks.extend(record["marks"])
            if misses := [_miss(m) for m in record["marks"] if m["outcome"] != "right"]:
                cases.append(Case(record["title"], misses, record["workings"]))
            yield from record["marks"]

    if output == "csv":
        write_records(noted(), output, columns)
    else:
        list(noted())
    found = Marks.of(marks, groupings)
    if output == "json":
        missed = {"misses": [m for m in marks if m["outcome"] != "right"]}
        write_json({"format": FORMAT, **asdict(found), **(missed if reporting.misses else {})})
    reporting.deliver(Report(title, found.tables(), cases=cases), output == "text")


def _miss(mark: Record) -> Miss:
    return Miss(mark["text"], mark["key"], mark["answer"] or NO_ANSWER, mark["cause"])


@click.command()
@click.argument("treebank", type=options.FILE_OR_FOLDER)
@click.option("--grammar", type=options.FILE, help="Score this PCFG, on all the trees.")
@click.option(
    "--max-tokens", default=40, show_default=True, type=click.IntRange(1, 200), metavar="N",
    help="Leave out longer sentences.",
)  # fmt: skip
@click.option("--report", "page", type=options.NEW_FILE, help="Also write this HTML page.")
@options.with_output
@options.with_workers
def eval_parser(
    treebank: Path,
    grammar: Path | None,
    max_tokens: int,
    page: Path | None,
    output: options.Output,
    workers: Workers,
) -> None:
    """Give labelled bracket scores on Penn trees, parsing from their tags.

    Every tenth tree is held out, and a PCFG is induced from the rest.
    """

    reporting = Reporting(page, misses=False)
    reporting.check(treebank, grammar)
    found = evaluate_parser(treebank, load_pcfg(grammar) if grammar else None, max_tokens, workers)
    if output != "text":
        write_records([{"format": FORMAT, **asdict(found)}], output, list(asdict(found)))
    counts = (found.sentences, found.parsed, found.exact, found.too_long)
    shares = [f"{100 * share:.1f}" for share in (found.precision, found.recall, found.f1)]
    tables = [
        Table("Labelled brackets, per cent", ("Precision", "Recall", "F1"), [shares]),
        Table("Sentences", ("Scored", "Parsed", "Exactly right", "Too long"), [counts]),
    ]
    reporting.deliver(Report(f"Parses of {treebank.name}", tables), output == "text")
