"""An evaluation's tables in the terminal."""

from interpreter.display.parts import show, table
from interpreter.evaluation.report import Report, misses_table


def show_report(report: Report, misses: bool) -> None:
    tables = [*report.tables, *([misses_table(report.cases)] if misses and report.cases else [])]
    for one in tables:
        show(*table(one.title, one.columns, one.rows))
