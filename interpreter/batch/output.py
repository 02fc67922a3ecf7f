"""Writes results to standard output as they come, as JSON Lines or as CSV."""

import csv
import io
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from interpreter.escaping import csv_cell, json_line

Record = dict[str, Any]


def speaks_unicode() -> bool:
    return (sys.stdout.encoding or "utf-8").lower().startswith("utf")


def write_json(record: Record) -> None:
    sys.stdout.write(json_line(record, ascii_only=not speaks_unicode()) + "\n")
    sys.stdout.flush()


def write_records(
    records: Iterable[Record],
    output: str,
    columns: Sequence[str],
    rows: Callable[[Record], Iterable[Record]] = lambda record: [record],
) -> Record:
    """As "json", or as "csv" with these columns of each record's `rows`. Returns the last."""
    writer, record = csv.writer(sys.stdout, lineterminator="\n"), {}
    if output == "csv":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # CSV has no escapes to fall back on
        writer.writerow(columns)
    for record in records:
        if output == "csv":
            writer.writerows([csv_cell(row.get(name)) for name in columns] for row in rows(record))
            sys.stdout.flush()
        else:
            write_json(record)
    return record
