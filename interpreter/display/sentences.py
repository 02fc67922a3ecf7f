"""A sentence's readings, or why it has none."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from grammar.errors import ScopalError
from interpreter.display.parts import FORMULA, Pointer, listing, percent, stacked, text
from interpreter.formula import Formula
from interpreter.results import Problem, Sentence

_LABELS = {
    "FIRST": '"{}" outscopes "{}"',
    "SECOND": '"{1}" outscopes "{0}"',
    "EQUIVALENT": '"{}" and "{}" mean the same in either order',
    "INDEPENDENT": '"{}" and "{}" are independent',
}
_PAIRS_SHOWN = 6


def formula(f: Formula, format: str) -> Text:
    try:
        return text(f.export(format).rstrip(), FORMULA)
    except ScopalError as error:
        return text(error, "yellow")


def readings(sentence: Sentence, format: str) -> Iterator[RenderableType]:
    if sentence.problem:
        yield from problem(sentence.problem)
        return
    yield listing(
        (
            text(number, "bold"),
            text(percent(reading.probability)),
            stacked(formula(reading.formula, format), text(reading.formula.paraphrase())),
        )
        for number, reading in enumerate(sentence.readings, 1)
    )
    if 0 < len(sentence.pairs) <= _PAIRS_SHOWN:
        said = (
            _LABELS[p.label].format(*(sentence.text[slice(*span)] for span in (p.first, p.second)))
            for p in sentence.pairs
        )
        yield text(f"In reading 1, {'; '.join(said)}.", "dim")
    if sentence.guessed:
        yield text(f"Not in the dictionary, so guessed: {', '.join(sentence.guessed)}.", "yellow")
    if sentence.cut:
        yield text("The list is cut: there may be more readings than these.", "yellow")


def problem(found: Problem) -> Iterator[RenderableType]:
    start, end = found.span
    if end - start < len(found.text):
        yield Pointer(found.text, found.span)
    yield text(found.message, "red")
    for piece in found.pieces:
        yield text(f'This much can be read: "{found.text[slice(*piece)]}"', "dim")
