"""`scopal prove`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from interpreter import Interpreter


@click.command()
@click.argument("hypothesis", required=False)
@click.option("--premise", "premises", multiple=True)
@click.option("--file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each input.")
def prove(
    hypothesis: str | None, premises: tuple[str, ...], file: Path | None, as_json: bool
) -> None:
    """Say whether premises entail a hypothesis."""
    interpreter = Interpreter()
    cases = [{"premises": premises, "hypothesis": hypothesis}]
    if file:
        cases = [json.loads(line) for line in file.read_text(encoding="utf-8-sig").splitlines()]
    for case in cases:
        verdict = interpreter.prove(case["premises"], case["hypothesis"])
        print(json.dumps({"id": case.get("id"), **verdict.to_json()}, ensure_ascii=False))
