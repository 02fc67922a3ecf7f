"""A progress bar on standard error."""

import sys
from collections.abc import Iterable, Iterator

lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn


def tracked[Result](results: Iterable[Result], total: int | None) -> Iterator[Result]:
    """There is a bar only on a terminal, and it steps aside for whatever the caller prints."""
    if not sys.stderr.isatty():
        yield from results
        return

    progress = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar, shares_screen = progress.add_task("", total=total), sys.stdout.isatty()
    with progress:
        for result in results:
            progress.advance(bar)
            if shares_screen:
                progress.stop()
            yield result
            progress.start()
