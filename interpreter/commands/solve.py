"""`scopal solve`."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import click

from interpreter import Game, Interpreter, SolvedGame
from interpreter.batch import Batch
from interpreter.batch.output import Record, write_records
from interpreter.batch.running import Mapped
from interpreter.commands import options
from interpreter.files import whole_text
from interpreter.games.files import parse_games
lazy from interpreter.display.games import solved_game
lazy from interpreter.display.parts import indented, show, text

_COLUMNS = ("game", "id", "answer", "kind", "reason")


@dataclass(frozen=True)
class Solve:
    explain: bool
    cross_check: bool

    def run(self, interpreter: Interpreter, item: Game) -> SolvedGame:
        return interpreter.solve(item, explain=self.explain, cross_check=self.cross_check)

    def failed(self, item: Game, reason: str) -> SolvedGame:
        return SolvedGame.refused(item, reason)


@dataclass(frozen=True)
class _AsJson:
    def __call__(self, item: Game, solved: SolvedGame) -> list[Record]:
        """A line for each question, with what is known of its game. With none, the game's line."""
        whole = solved.to_json()
        answers = whole.pop("answers") or [{"id": item.id, "answer": None, **whole}]
        shared: Record = {name: whole[name] for name in ("omitted", "reading") if name in whole}
        return [{**answer, "game": item.id, **shared} for answer in answers]


@click.command()
@click.argument("file", type=options.FILE_OR_PIPE)
@click.option("--explain", is_flag=True, help="Show how the game was read, and why each answer.")
@options.cross_check
@options.with_batch
def solve(
    file: Path, explain: bool, cross_check: bool, batch: Batch, output: options.Output
) -> None:
    """Answer the questions of logic games, typed as text or in AR-LSAT JSON.

    For a game without questions, say what can go where.
    """
    options.require_data_for_resuming(batch, output)
    if explain and output == "csv":
        raise click.UsageError("CSV has no room for --explain. Use --json.")
    content = whole_text(file)
    games, task = parse_games(content, str(file)), Solve(explain, cross_check)
    if output == "text":
        understood = _show(batch.run(task, games, len(games)), headed=len(games) > 1)
    else:
        lines = batch.run(Mapped(task, _AsJson()), games, len(games))
        understood = _write(lines, output)
    is_single = len(games) == 1 and not re.match(r"\s*\[\s*\{", content)  # a list is a batch
    sys.exit(int(is_single and not understood))


def _write(games: Iterable[list[Record]], output: options.Output) -> bool:
    understood = False

    def lines() -> Iterator[Record]:
        nonlocal understood
        for line in chain.from_iterable(games):
            understood |= bool(line["answer"] or line.get("deductions"))
            yield line

    write_records(lines(), output, _COLUMNS)
    return understood


def _show(games: Iterable[SolvedGame], headed: bool) -> bool:

    understood = False
    for solved in games:
        understood = bool(solved.deductions or any(found.answer for found in solved.answers))
        parts = solved_game(solved)
        show(*([text(solved.game.id, "bold"), *map(indented, parts), ""] if headed else parts))
    return understood
