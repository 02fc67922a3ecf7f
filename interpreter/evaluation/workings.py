"""How a sentence was read, as plain data for a report."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from grammar.errors import LimitError
from grammar.printing import show
from grammar.sentences import split_sentences
from interpreter.reading import problem_of
from scope.context import Context
from scope.ranking import merged_readings
from scope.reader import Analysis, Candidate, Reader

_READINGS_SHOWN = 3


def working(analysis: Analysis, candidates: Sequence[Candidate]) -> dict[str, Any]:
    """The first candidate is the one that was taken."""
    return {
        "text": analysis.text,
        "formulas": [show(candidate.formula) for candidate in candidates[:_READINGS_SHOWN]],
        "tree": candidates[0].parse.tree.outline() if candidates else None,
        "problem": "" if analysis.candidates else problem_of(analysis).message,
    }


def discourse_workings(reader: Reader, texts: Iterable[str]) -> Iterator[dict[str, Any]]:
    context = Context()
    for sentence in (sentence for text in texts for sentence in split_sentences(text)):
        try:
            analysis = reader.analyse(sentence, context)
            candidates = [merged.candidate for merged in merged_readings(analysis.candidates)]
        except LimitError as error:
            yield {"text": sentence, "formulas": [], "tree": None, "problem": str(error)}
            continue
        yield working(analysis, candidates)
        context = candidates[0].context if candidates else context
