"""`scopal prove`."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import click

from grammar.errors import ScopalError
from interpreter import Verdict
from interpreter.batch import Batch
from interpreter.batch.output import Record, write_records
from interpreter.batch.running import Mapped, paired
from interpreter.commands import options
from interpreter.escaping import printable
from interpreter.files import count_filled_lines
from interpreter.inferences import Inference, Prove, read_inferences
lazy from interpreter.display.parts import indented, show, text
lazy from interpreter.display.verdicts import argument, verdict

_COLUMNS = ("id", "verdict", "reason", "needed", "inconsistent")


@dataclass(frozen=True)
class _AsJson:
    export: str | None

    def __call__(self, item: Inference, verdict: Verdict) -> Record:
        record = {"id": item.id, **verdict.to_json()}
        try:
            return {**record, "export": verdict.export(self.export)} if self.export else record
        except ScopalError as error:
            return {**record, "export": None, "error": str(error)}


@click.command()
@click.argument("hypothesis", required=False)
@click.option("--premise", "-p", "premises", multiple=True, help="Give one for each premise.")
@click.option("--file", type=options.FILE_OR_PIPE, help="JSON Lines of id, premises, hypothesis.")
@click.option("--format", type=options.FORMATS, help="The notation of the formulas shown.")
@click.option("--export", type=options.FORMATS, help="Print the whole problem, for another prover.")
@options.with_batch
def prove(
    hypothesis: str | None,
    premises: tuple[str, ...],
    file: Path | None,
    format: str | None,
    export: str | None,
    batch: Batch,
    output: options.Output,
) -> None:
    """Say whether premises entail a hypothesis, contradict it or leave it open."""
    if (hypothesis is None) == (file is None) or (file and premises):
        raise click.UsageError("Give either a hypothesis with its premises, or --file.")
    if file and export and output == "text":
        raise click.UsageError("With --file, --export needs --json or --csv.")
    options.require_data_for_resuming(batch, output)
    items = read_inferences(file) if file else [Inference("1", premises, hypothesis or "")]
    total = count_filled_lines(file) if file else 1
    if output != "text":
        records = batch.run(Mapped(Prove(), _AsJson(export or format)), items, total)
        columns = (*_COLUMNS, "export", "error") if export else _COLUMNS
        understood = write_records(records, output, columns).get("hypothesis") is not None
    elif export:
        [verdict] = batch.run(Prove(), items, total)
        understood = _export(verdict, export)
    else:
        results = batch.run(Mapped(Prove(), paired), items, total)
        understood = _show(results, format or options.default_format(), headed=bool(file))
    sys.exit(int(not file and not understood))


def _export(verdict: Verdict, format: str) -> bool:
    if verdict.hypothesis is None:
        click.echo(printable(f"scopal: {verdict.reason}"), err=True)
        return False
    print(printable(verdict.export(format).rstrip()))
    return True


def _show(results: Iterable[tuple[Inference, Verdict]], format: str, headed: bool) -> bool:

    understood = False
    for item, found in results:
        understood = found.hypothesis is not None
        parts = [*argument(found, item.premises, item.hypothesis, format), *verdict(found, format)]
        show(*([text(item.id, "bold"), *map(indented, parts), ""] if headed else parts))
    return understood
