"""`scopal read`."""

from __future__ import annotations

import json
import sys
from pathlib import Path

import click

from interpreter import Interpreter


@click.command()
@click.argument("sentence", required=False)
@click.option("--file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--top", default=10, help="How many readings to give.")
@click.option("--format", "notation", default="unicode")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each input.")
def read(sentence: str | None, file: Path | None, top: int, notation: str, as_json: bool) -> None:
    """Read a sentence, or each line of a file, into ranked formulas."""
    if (sentence is None) == (file is None):
        raise click.UsageError("Give either a sentence or --file.")
    interpreter = Interpreter()
    for text in file.read_text(encoding="utf-8-sig").splitlines() if file else [sentence or ""]:
        result = interpreter.read(text, top)
        print(json.dumps(result.to_json(notation), ensure_ascii=False))
    sys.exit(int(file is None and result.status != "ok"))
