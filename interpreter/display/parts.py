"""The console, and the pieces that every display is made of."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from grammar.terms import Span
from interpreter.escaping import printable

FORMULA = "cyan"
_PIPED_WIDTH = 10_000  # so that a formula stays on its line for the next program


def show(*parts: RenderableType) -> None:
    """Print to standard output, without the spaces that pad a table to its width."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not sys.stdout.isatty():
        console.width = _PIPED_WIDTH
    with console.capture() as capture:
        console.print(Group(*parts))
    lines = capture.get().split("\n")
    sys.stdout.write("\n".join(line.rstrip(" ") for line in lines))
    sys.stdout.flush()


def text(words: object, style: str = "") -> Text:
    return Text(printable(str(words)), style, overflow="fold")


def stacked(*lines: Text) -> Text:
    return Text("\n", overflow="fold").join(lines)


def indented(part: RenderableType) -> Padding:
    return Padding(part, (0, 0, 0, 2), expand=False)


def percent(probability: float) -> str:
    """Never 0% or 100% for what is merely very unlikely or very likely."""
    if 0 < probability < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < probability < 1 - 1e-9 else f"{probability:.1%}"


def listing(rows: Iterable[Sequence[Text]], justify_labels: bool = True) -> Table:
    """Short labels, and a last column that wraps."""
    grid = Table.grid(padding=(0, 2))
    for row in rows:
        if not grid.columns:
            for _ in row[:-1]:
                grid.add_column(justify="right" if justify_labels else "left", no_wrap=True)
            grid.add_column(overflow="fold")
        grid.add_row(*row)
    return grid


def table(
    title: str, columns: Sequence[str], rows: Sequence[Sequence[object]]
) -> list[RenderableType]:
    """The title is apart, since a table would wrap it to its own width."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for index, name in enumerate(columns):
        counts = bool(rows) and isinstance(rows[0][index], int)
        made.add_column(text(name), justify="right" if counts else "left", overflow="fold")
    for row in rows:
        made.add_row(*map(text, row))
    return [text(title, "bold"), made, ""]


@dataclass(frozen=True)
class Pointer:
    """A sentence with carets under some words, wherever the lines break."""

    sentence: str
    span: Span

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        whole = text(self.sentence.replace("\n", " "))
        offset = 0
        for line in whole.wrap(console, options.max_width):
            offset = whole.plain.find(line.plain, offset)
            start, end = (max(0, edge - offset) for edge in self.span)
            yield line
            if marked := line.plain[start:end].rstrip():
                yield text(" " * cell_len(line.plain[:start]) + "^" * cell_len(marked), "bold red")
            offset += len(line.plain)
