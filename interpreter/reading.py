"""Turns the analysis of a sentence into the result that users see."""

from grammar.errors import LimitError
from interpreter.formula import Formula
from interpreter.results import Problem, Reading, Sentence
from scope.context import Context
from scope.pairs import pairs
from scope.ranking import Merged, merged_readings
from scope.reader import SCOPINGS, Analysis, Reader

MAX_READINGS = 1000
_VAGUE = {
    "shortly": 'Try "immediately" or leave it out.',
    "approximately": 'Try "between … and …".',
    "roughly": 'Try "between … and …".',
}


def read_sentence(
    reader: Reader, text: str, top: int, context: Context
) -> tuple[Sentence, list[Merged]]:
    """The result, and the workings behind each of its readings."""
    if top not in range(1, MAX_READINGS + 1):
        raise LimitError(f"The number of readings must lie between 1 and {MAX_READINGS}.")
    try:
        analysis = reader.analyse(text, context, scopings=max(SCOPINGS, 4 * top))
        merged = merged_readings(analysis.candidates)
    except LimitError as error:
        return Sentence.refused(text, str(error)), []
    if not merged:
        labels = tuple(pairs(analysis, None))
        return Sentence(text, analysis.status, pairs=labels, problem=problem_of(analysis)), []
    best = merged[0].candidate
    return Sentence(
        text,
        "ok",
        tuple(Reading(Formula(c.formula), p, c.parse.tree) for c, p in merged[:top]),
        tuple(pairs(analysis, best)),
        best.parse.guessed,
        analysis.cut or len(merged) > top,
    ), merged[:top]


def problem_of(analysis: Analysis) -> Problem:
    assert analysis.trouble is not None
    words = analysis.text[slice(*analysis.trouble)]
    if not words:
        message = "There is nothing to read."
    elif hint := _VAGUE.get(words.lower()):
        message = f'"{words}" is vague. {hint}'
    else:
        message = f'Reading stopped at "{words}". Check the words there, or say it more plainly.'
    return Problem(analysis.text, analysis.trouble, message, tuple(p.span for p in analysis.pieces))
