"""Where an evaluation's report goes: to the terminal, and to an HTML page."""

from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from interpreter.commands import options
from interpreter.evaluation.report import Report
from interpreter.files import write_text
lazy from interpreter.display.reports import show_report
lazy from interpreter.evaluation.page import page


@dataclass(frozen=True)
class Reporting:
    page: Path | None
    misses: bool

    def check(self, *inputs: Path | None) -> None:
        if self.page:
            options.check_writable(self.page, *inputs)

    def deliver(self, report: Report, as_text: bool) -> None:
        if self.page:
            write_text(self.page, page(report))
        if as_text:
            show_report(report, self.misses)


def with_reporting(command: options.Command) -> options.Command:
    """Passes `reporting`."""

    @click.option("--misses", is_flag=True, help="List each miss, with its cause.")
    @click.option("--report", "page", type=options.NEW_FILE, help="Also write this HTML page.")
    @wraps(command)
    def wrapped(page: Path | None, misses: bool, **rest: Any) -> None:
        command(reporting=Reporting(page, misses), **rest)

    return wrapped
