"""`scopal read`."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from interpreter import Interpreter, Sentence
from interpreter.batch import Batch
from interpreter.batch.output import Record, write_records
from interpreter.batch.running import Mapped
from interpreter.commands import options
from interpreter.files import count_filled_lines, filled_lines
from interpreter.reading import MAX_READINGS
lazy from interpreter.display.parts import indented, show, text
lazy from interpreter.display.sentences import readings

_COLUMNS = ("text", "status", "rank", "probability", "formula", "error")


@dataclass(frozen=True)
class _Read:
    top: int

    def run(self, interpreter: Interpreter, item: str) -> Sentence:
        return interpreter.read(item, self.top)

    def failed(self, item: str, reason: str) -> Sentence:
        return Sentence.refused(item, reason)


@dataclass(frozen=True)
class _AsJson:
    format: str

    def __call__(self, item: str, sentence: Sentence) -> Record:
        return sentence.to_json(self.format)


@click.command()
@click.argument("sentence", required=False)
@click.option("--file", type=options.FILE_OR_PIPE, help='A sentence on each line; "-" is stdin.')
@click.option(
    "--top", default=10, type=click.IntRange(1, MAX_READINGS), metavar="N",
    help="Give the N best readings, not ten.",
)  # fmt: skip
@click.option("--format", type=options.FORMATS, help="The notation of the formulas.")
@options.with_batch
def read(
    sentence: str | None,
    file: Path | None,
    top: int,
    format: str | None,
    batch: Batch,
    output: options.Output,
) -> None:
    """Read a sentence, or each line of a file, into ranked formulas."""
    if (sentence is None) == (file is None):
        raise click.UsageError("Give either a sentence or --file.")
    options.require_data_for_resuming(batch, output)
    texts = (line for _, line in filled_lines(file)) if file else [sentence or ""]
    total = count_filled_lines(file) if file else 1
    if output == "text":
        results = batch.run(_Read(top), texts, total)
        status = _show(results, format or options.default_format(), headed=bool(file))
    else:
        records = batch.run(Mapped(_Read(top), _AsJson(format or "unicode")), texts, total)
        status = write_records(records, output, _COLUMNS, _rows).get("status")
    sys.exit(int(not file and status != "ok"))


def _show(sentences: Iterable[Sentence], format: str, headed: bool) -> str | None:

    status = None
    for sentence in sentences:
        status, parts = sentence.status, readings(sentence, format)
        show(*([text(sentence.text, "bold"), *map(indented, parts), ""] if headed else parts))
    return status


def _rows(record: Record) -> Iterator[Record]:
    if record["problem"]:
        yield {**record, "error": record["problem"]["message"]}
    for rank, reading in enumerate(record["readings"], 1):
        yield {**record, "rank": rank, **reading}
