"""A game's answers, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Column, Table
from rich.text import Text

from interpreter.display.parts import FORMULA, indented, listing, stacked, text
from interpreter.games import tables
from interpreter.games.explaining import AnswerAccount, Evidence, ModelAccount, Statement, letter
from interpreter.games.model import Omission
from interpreter.solutions import Answer, SolvedGame

_WIDEST_SKETCH = 100
_PASSES = {
    True: ("[stands]", "green"),
    False: ("[eliminated]", "red"),
    None: ("[undecided]", "yellow"),
}


def solved_game(solved: SolvedGame) -> Iterator[RenderableType]:
    if solved.reason and not solved.answers:
        yield text(solved.reason, "red")
    if solved.reading:
        yield from reading(solved.reading)
    yield from omissions(solved.omitted)
    if solved.deductions:
        yield from deductions(solved.deductions, sure=not solved.omitted)
    for found in solved.answers:
        if solved.reading:
            yield ""
        yield from answer(found)


def reading(account: ModelAccount) -> Iterator[RenderableType]:
    yield text("Cast", "bold")
    groups = (
        (text(group.name), text(", ".join(group.members) + " (in order)" * group.ordered))
        for group in (*account.cast, *account.subtypes)
    )
    yield indented(listing(groups, justify_labels=False))
    yield from _statements("Set-up", account.setup)
    yield from _statements("Rules", account.rules)
    if account.axioms:
        yield text("Assumed", "bold")
        yield _bullets(account.axioms)


def _statements(title: str, statements: Sequence[Statement]) -> Iterator[RenderableType]:
    if statements:
        yield text(title, "bold")
        yield indented(listing((text("-"), _beside_formula(s)) for s in statements))


def _beside_formula(statement: Statement) -> Text:
    words = text(statement.text)
    return stacked(words, text(statement.formula, FORMULA)) if statement.formula else words


def _bullets(sentences: Sequence[str]) -> RenderableType:
    return indented(listing((text("-"), text(sentence)) for sentence in sentences))


def omissions(omitted: Sequence[Omission]) -> Iterator[RenderableType]:
    for rule in omitted:
        yield text(f'Left out: "{rule.text}" {rule.reason}', "yellow")


def deductions(found: tables.Deductions, sure: bool) -> Iterator[RenderableType]:
    count = f"{'' if found.complete else 'More than '}{found.arrangements:,}"
    fit = "arrangement fits" if found.arrangements == 1 else "arrangements fit"
    yield text(f"{count} {fit} the rules{'' if sure else ' that were read'}.", "bold")
    yield indented(_table(found.table))


def answer(found: Answer) -> Iterator[RenderableType]:
    question = found.question
    options = {letter(index): option for index, option in enumerate(question.options)}
    if found.answer:
        said = text(f"({found.answer}) {options[found.answer]}", "bold green")
    else:
        said = text(f"No answer. {found.reason}", "yellow")
    yield listing([(text(question.id, "bold"), stacked(text(question.text), said))])
    if found.explanation:
        yield from map(indented, _explanation(found.explanation))


def _explanation(account: AnswerAccount) -> Iterator[RenderableType]:
    for supposed in account.supposed:
        yield text("Supposing ") + text(supposed, FORMULA)
    for rule in account.suspended:
        yield text(f'Without the rule "{rule}"')
    for option in account.options:
        yield text(f"({option.letter}) {option.text} ") + text(*_PASSES[option.passes])
        if option.cut:
            yield indented(
                text("Showing why takes more effort than the solver is allowed.", "yellow")
            )
        for found in option.evidence:
            # The formula of a whole arrangement says no more than the option does.
            as_formula = found.claim and account.kind != "acceptability"
            claim = text(found.claim, FORMULA) if as_formula else text("It")
            yield from map(indented, evidence(found, claim))


def evidence(found: Evidence, claim: Text) -> Iterator[RenderableType]:
    if found.arrangement:
        yield claim + text(" holds in this arrangement:", "default")
        yield indented(_Compact(found.arrangement))
    elif found.rules:
        yield claim + text(" is ruled out by:", "default")
        yield _bullets(found.rules)
    else:
        yield claim + text(" is ruled out before any rule applies.", "default")


@dataclass(frozen=True)
class _Compact:
    """A table on its side, as a student would sketch it, where there is room."""

    table: tables.Table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = [self.table.header, *self.table.rows]
        header, *rows = zip(*lines, strict=True)
        width = 1 + sum(3 + max(map(cell_len, line)) for line in lines)
        fits = width <= min(options.max_width, _WIDEST_SKETCH)
        yield _table(tables.Table(header, tuple(rows)) if fits else self.table)


def _table(found: tables.Table) -> Table:
    columns = (Column(text(name), overflow="fold") for name in found.header)
    table = Table(*columns, box=box.SQUARE, border_style="dim")
    for row in found.rows:
        table.add_row(*map(text, row))
    return table
