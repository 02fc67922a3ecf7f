"""From a sentence to its scoped formulas, ranked by P(tree) · P(scoping | tree)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from math import exp, log
from typing import Literal

from grammar.english import English, load_english
from grammar.sentence_parser import MAX_TREES, Parse, Parses
from grammar.terms import Formula, Span
from scope.choices import Run, explore
from scope.coherence import links_of
from scope.context import Context
from scope.critic import shipped
from scope.resolution import resolve
from scope.retrieval import Retrieval, Scoping, Scorer
from scope.settling import distribute, settle
from scope.totals import read_totals

Status = Literal["ok", "partial", "failed"]
TREES = 10
SCOPINGS = 40
BEAM = log(1e-4)
CROWDED = 24  # tokens; beyond that, trees with no meaning can fill the first search
DOUBTFUL = log(0.06)  # if a preference speaks so against the best tree, a better may lie far on


@dataclass(frozen=True)
class Candidate:
    """One scoping of one tree. `resolved` is the tree's meaning with its store still full."""

    probability: float
    parse: Parse
    resolved: Formula
    scoping: Scoping
    before: Context = field(repr=False)

    @cached_property
    def raw(self) -> Formula:
        return distribute(self.scoping.formula)

    @cached_property
    def formula(self) -> Formula:
        return settle(self.raw)

    @cached_property
    def context(self) -> Context:
        """The context of the next sentence."""
        after = self.before.after(self.scoping.formula, self.parse.memory)
        return replace(after, heard=after.heard | links_of(self.parse))

    @property
    def span(self) -> Span:
        return self.parse.span


@dataclass(frozen=True)
class Analysis:
    """Either `candidates`, best first, or the `pieces` that were read and the words in `trouble`.

    `cut` says that there are likely candidates beyond those listed.
    """

    text: str
    candidates: tuple[Candidate, ...] = ()
    cut: bool = False
    pieces: tuple[Candidate, ...] = ()
    trouble: Span | None = None
    scorer: Scorer | None = field(default=None, repr=False, compare=False)

    @property
    def status(self) -> Status:
        return "ok" if self.candidates else "partial" if self.pieces else "failed"


class Reader:
    """It keeps nothing from one sentence to the next, so threads may share it."""

    def __init__(self, english: English | None = None, scorer: Scorer | None = None) -> None:
        self.english = english or load_english()
        self.scorer = scorer or shipped()

    def analyse(
        self,
        text: str,
        context: Context = Context(),  # noqa: B008 (immutable)
        start: str = "Sentence",
        scopings: int = SCOPINGS,
        *,
        salvage: bool = True,
        beam: float = BEAM,
        trees: int = TREES,
        effort: int = 1,
        suits: Callable[[Formula], bool] | None = None,
    ) -> Analysis:
        """Read the text as a category whose meanings are formulas. May raise `LimitError`.

        Without `salvage`, a text that cannot be read whole is not searched for pieces.
        `beam` is the log of the least odds, against the best, of a reading worth having.
        `effort` multiplies the trees that are drawn. An unscoped meaning is kept only if it `suits`.
        """
        nouns = context.cast.nouns if context.cast else frozenset()
        parses = Parses(self.english, text, context.names, context.memory, nouns)
        wanted, drawn = trees * effort, MAX_TREES * effort
        best = parses.best(start, wanted, trees=drawn, beam=beam, suits=suits)
        if _is_doubtful(best, parses):
            best = _together(best, parses.preferred(start, wanted, drawn, suits))
        candidates, cut = self.candidates(best, context, scopings, beam)
        if candidates or not salvage:
            return Analysis(text, candidates, cut or parses.cut, scorer=self.scorer)
        pieces = self._first_of_each(parses.pieces(), context)
        trouble = parses.trouble([piece.span for piece in pieces])
        return Analysis(text, pieces=pieces, trouble=trouble, scorer=self.scorer)

    def phrases(self, analysis: Analysis, categories: Iterable[str]) -> list[tuple[Candidate, ...]]:
        """For each category, the longest stretches of a sentence that can be read as one."""
        read = analysis.candidates[:1] or analysis.pieces[:1]
        parses = read[0].parse.parses if read else Parses(self.english, analysis.text)
        return [self._first_of_each(parses.pieces(name), Context()) for name in categories]

    def _first_of_each(self, pieces: list[Parse], context: Context) -> tuple[Candidate, ...]:
        return tuple(c for piece in pieces for c in self.candidates([piece], context, 4)[0][:1])

    def candidates(
        self, parses: list[Parse], context: Context, scopings: int, beam: float = BEAM
    ) -> tuple[tuple[Candidate, ...], bool]:
        def resolution(parse: Parse, run: Run) -> tuple[Parse, Formula]:
            return parse, read_totals(resolve(parse.meaning, context, run), run)

        def scoping(parse: Parse, scope: Retrieval, run: Run) -> tuple[Parse, Formula, Scoping]:
            return parse, scope.meaning, scope(run)

        resolutions = explore(
            [(parse.log_probability, partial(resolution, parse)) for parse in parses],
            scopings,
            beam,
        )
        found, cut = explore(
            [
                (score, partial(scoping, parse, Retrieval(f, self.scorer, parse.parses.text)))
                for score, (parse, f) in resolutions.found
            ],
            scopings,
            beam,
        )
        weights = [exp(score - found[0][0]) for score, _ in found]
        total = sum(weights)
        candidates = (
            Candidate(weight / total, *result, context)
            for weight, (_, result) in zip(weights, found, strict=True)
        )
        return tuple(candidates), cut or resolutions.cut


def _is_doubtful(best: list[Parse], parses: Parses) -> bool:
    if not best:
        return len(parses.tokens) > CROWDED
    return parses.preferences.doubt(best[0].derivation) < DOUBTFUL


def _together(*searches: list[Parse]) -> list[Parse]:
    """Best first, with each meaning as the search that made the most of it has it."""
    found: dict[Formula, Parse] = {}
    for parse in sorted(chain(*searches), key=lambda parse: -parse.log_probability):
        found.setdefault(parse.meaning, parse)
    return list(found.values())
