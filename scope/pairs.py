"""Labels every two quantifiers of a sentence, from the logic of one of its readings."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from grammar.operations import subformulas
from grammar.terms import Not, Quant, Source, Span
from grammar.tokens import tokenize
from scope.critic import Critic, shipped
from scope.determiners import determiners
from scope.labels import Label, Pair, label_of, overlap
from scope.nesting import Nesting, nestings
from scope.operators import Operator
from scope.reader import Analysis, Candidate
from scope.retrieval import Scorer

__all__ = ["Pair", "operator_pairs", "pairs"]

_CORRELATIVES = ("both", "either", "neither")
_NOT_QUANTIFIERS = frozenset({"bare", "pronoun", "definite"})
_FLOATED = ("each", "all", "both")


def pairs(
    analysis: Analysis, candidate: Candidate | None, scorer: Scorer | None = None
) -> list[Pair]:
    """In the order of the text. With no candidate, the critic judges from the words alone."""
    if candidate:
        return _pairs(candidate, everything=False)
    critic = scorer if isinstance(scorer, Critic) else shipped()
    read = [pair for piece in analysis.pieces for pair in _pairs(piece, everything=False)]
    spans = determiners(analysis.text)
    guesses = []
    for first, second in combinations(spans, 2):
        chances = critic.guess(analysis.text, first, second, spans)
        guesses.append(Pair(first, second, max(chances, key=chances.__getitem__)))
    return [Pair(p.first, p.second, label_of(p, read) or p.label) for p in guesses]


def operator_pairs(candidate: Candidate) -> list[Pair]:
    """The pairs of all that takes scope: also negations, coordinations and plurals."""
    return _pairs(candidate, everything=True)


def _pairs(candidate: Candidate, everything: bool) -> list[Pair]:
    text, formula = candidate.parse.parses.text, candidate.scoping.formula
    spans: dict[Source, list[Span]] = {}
    for node in subformulas(formula):
        if isinstance(node, Quant | Not) and node.source and node.source not in spans:
            spans[node.source] = list(_spans(node, node.source, text, everything))
    owners = {span: source for source, own in spans.items() for span in own}
    if len(owners) < 2:
        return []
    nested: dict[tuple[Span, Span], Nesting] = {}
    for (outer, inner), nesting in (nestings(formula) | _cumulations(candidate)).items():
        for key in ((a, b) for a in spans[outer] for b in spans[inner]):
            if nested.get(key) != "outscopes":
                nested[key] = nesting
    return [
        Pair(a, b, _label(nested.get((a, b)), nested.get((b, a))))
        for a, b in combinations(sorted(owners), 2)
        if owners[a] is not owners[b] and not overlap(a, b)
    ]


def _label(forward: Nesting | None, backward: Nesting | None) -> Label:
    if forward == "outscopes":
        return "FIRST"
    if backward == "outscopes":
        return "SECOND"
    return "EQUIVALENT" if forward or backward else "INDEPENDENT"


def _spans(node: Quant | Not, source: Source, text: str, everything: bool) -> Iterator[Span]:
    """Where the operator's own words stand, if they are in this sentence."""
    start, end = source.span
    words = [token.text.lower() for token in tokenize(text[start:end])]
    if not words or (" ".join(words) != source.words and source.words != "not"):
        return
    if isinstance(node, Not):
        if everything:
            yield source.span
    elif node.kind == "group":
        if words[0] in (*_CORRELATIVES, *_FLOATED):
            yield start, start + len(words[0])
        elif everything:
            joints = [t for t in tokenize(text[start:end]) if t.text in ("and", "or")]
            yield from ((start + t.start, start + t.end) for t in joints[-1:])
    elif node.kind != "the" and (
        everything or words[0] in _FLOATED or source.traits.isdisjoint(_NOT_QUANTIFIERS)
    ):
        yield source.span
    if source.floated:
        yield source.floated.span


def _cumulations(candidate: Candidate) -> dict[tuple[Source, Source], Nesting]:
    """In a cumulative reading the smaller number counts as outer: it shares out the larger."""
    found: dict[tuple[Source, Source], Nesting] = {}
    for decision, index in candidate.scoping.decisions:
        if len(both := decision.moves[index].operators) == 2:
            outer, inner = sorted(both, key=_size)
            found[outer.source, inner.source] = "outscopes"
    return found


def _size(operator: Operator) -> int:
    count = operator.place.quant.count
    return count.low if count else 0
