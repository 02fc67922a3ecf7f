"""The readings of one stretch of a question's text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf, log

from grammar.errors import LimitError
from grammar.operations import subformulas
from grammar.semantics.questions import has_modal
from grammar.sentence_parser import Parses
from grammar.terms import Formula, Modal, Not, Quant, Span
from interpreter.games.demands import outscopes_denial
from interpreter.games.questions.misreadings import describes_option, is_misread
from interpreter.games.questions.slips import mended
from interpreter.games.questions.statements import has_verb
from scope.context import Context
from scope.reader import Candidate, Reader

_SCOPINGS = 16
_ODD = 0.02
# The effort and the beam of each search. A wider one is made only if the last came to nothing.
_SEARCHES = ((1, log(0.007)), (3, log(1e-6)))
_THOROUGH = ((3, log(1e-4)), (3, log(1e-6)))


@dataclass(frozen=True)
class Parser:
    """A `thorough` one also finds the far-fetched readings of a text that has likely ones.

    Only the meanings that are `wanted` count as readings.
    """

    reader: Reader
    thorough: bool = False
    wanted: Callable[[Formula], bool] = bool

    def candidates(self, text: str, context: Context, start: str) -> Sequence[Candidate]:
        """Slips are mended only in a text that cannot be read as it stands."""
        if found := self.as_written(text, context, start):
            return found
        versions = mended(text, self.reader.english.lexicon, context.names)
        return next(filter(None, (self.as_written(v, context, start) for v in versions)), ())

    def spans(self, text: str, context: Context, category: str) -> list[Span]:
        """The stretches that have the form of a category, longest first."""
        english = self.reader.english
        try:
            parses = Parses(english, text, context.names)
        except LimitError:
            return []
        if not (tokens := parses.tokens):
            return []
        starts, ends = (parses.chart.best_table(english.symbols[category]) > -inf).nonzero()
        found = ((tokens[s].start, tokens[e - 1].end) for s, e in zip(starts, ends, strict=True))
        return sorted(found, key=lambda span: span[0] - span[1])

    def as_written(self, text: str, context: Context, start: str) -> Sequence[Candidate]:
        for effort, beam in _THOROUGH if self.thorough else _SEARCHES:
            try:
                analysis = self.reader.analyse(
                    text,
                    context,
                    start,
                    _SCOPINGS * effort,
                    salvage=False,
                    beam=beam,
                    effort=effort,
                    suits=lambda f: self.wanted(f) and not is_misread(f, context.cast),
                )
            except LimitError:
                return ()
            found = [c for c in analysis.candidates if not _splits_cannot(c.raw, text)]
            if found := [c for c in found if not describes_option(c.raw)]:
                return [_reweighed(candidate) for candidate in found]
        return ()


def _reweighed(candidate: Candidate) -> Candidate:
    """ "Neither gets a prize" is seldom about one certain prize."""
    odd = any(outscopes_denial(f) or _is_generic(f) for f in subformulas(candidate.raw))
    return replace(candidate, probability=candidate.probability * _ODD) if odd else candidate


def _is_generic(f: Formula) -> bool:
    """Nor does "a red van comes on Monday" speak of every red van."""
    if not (
        isinstance(f, Quant) and f.kind == "forall" and f.source and f.source.words in ("a", "an")
    ):
        return False
    return not has_modal(f) and not has_verb(f.restrictor)


def _splits_cannot(raw: Formula, text: str) -> bool:
    """ "Cannot" never says that something can fail to be so."""
    return any(
        isinstance(inner, Not)
        and inner.source is not None
        and text[: inner.source.span[0]].lower().rstrip().endswith(("can", "could", "may"))
        for node in subformulas(raw)
        if isinstance(node, Modal) and node.force == "can"
        for inner in subformulas(node.body)
    )
