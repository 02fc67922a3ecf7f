"""Labels every two quantifiers of a sentence, from the logic of one of its readings."""

from collections.abc import Iterator
from itertools import combinations
from operator import itemgetter

from grammar.operations import subformulas
from grammar.terms import Not, Quant, Source, Span
from grammar.tokens import tokenize
from scope.critic import Critic, shipped
from scope.determiners import (
    are_one_phrase,
    determiners,
    numeral_after,
    surely_quantifies,
    word_class,
)
from scope.labels import Label, Pair, label_of, overlap
from scope.nesting import Nesting, nestings
from scope.operators import Operator
from scope.reader import Analysis, Candidate

__all__ = ["Pair", "operator_pairs", "pairs"]

_CORRELATIVES = ("both", "either", "neither")
_NOT_QUANTIFIERS = frozenset({"bare", "pronoun", "definite"})
_NEGATIVES = ("no", "not", "neither")
_FLOATED = ("each", "all", "both")


def pairs(analysis: Analysis, candidate: Candidate | None) -> list[Pair]:
    """In the order of the text.

    The critic judges from the words alone where there is no candidate, and where a determiner has
    no quantifier of its own in the formula, as in "at least two days before".
    """
    text = analysis.text
    words = determiners(text)
    if candidate:
        owners = _owners(candidate, everything=False)
        read = _pairs(candidate, owners)
        taken = [*owners]
        spans = taken + [
            span
            for span in words
            if not any(overlap(span, other) for other in taken) and surely_quantifies(text, span)
        ]
        if len(spans) == len(taken):
            return read
    else:
        read = [p for piece in analysis.pieces for p in _pairs(piece, _owners(piece, False))]
        taken, spans = [], words
    guessed = (
        Pair(a, b, _guess(analysis, a, b, words))
        for a, b in combinations(sorted(spans), 2)
        if not ((a in taken and b in taken) or are_one_phrase(text, a, b))
    )
    if candidate:
        return sorted([*read, *guessed], key=lambda pair: (pair.first, pair.second))
    return [Pair(p.first, p.second, label_of(p, read) or p.label) for p in guessed]


def operator_pairs(candidate: Candidate) -> list[Pair]:
    """By logic alone, and of all that takes scope: also negations, coordinations and plurals."""
    return _pairs(candidate, _owners(candidate, everything=True))


def _guess(analysis: Analysis, first: Span, second: Span, words: list[Span]) -> Label:
    critic = analysis.scorer if isinstance(analysis.scorer, Critic) else shipped()
    chances = critic.guess(analysis.text, first, second, words)
    return max(chances, key=chances.__getitem__)


def _owners(candidate: Candidate, everything: bool) -> dict[Span, Source]:
    """The operator that each determiner stands for."""
    text = candidate.parse.parses.text
    words = determiners(text)
    owners: dict[Span, Source] = {}
    for node in subformulas(candidate.scoping.formula):
        if isinstance(node, Quant | Not) and node.source:
            for span in _spans(node, node.source, text, everything):
                owners.setdefault(_with_bound(span, words), node.source)
            if floated := node.source.floated:  # its source may be the whole verb phrase
                inside = (w for w in words if overlap(w, floated.span))
                span = next((w for w in inside if text[slice(*w)] in _FLOATED), floated.span)
                owners.setdefault(span, floated)
    return owners


def _with_bound(span: Span, words: list[Span]) -> Span:
    """The "two" of "exactly two, four or six" takes in the word before it."""
    return next((word for word in words if word[0] < span[0] and word[1] == span[1]), span)


def _pairs(candidate: Candidate, owners: dict[Span, Source]) -> list[Pair]:
    if len(owners) < 2:
        return []
    nested = nestings(candidate.scoping.formula) | _cumulations(candidate)
    nested = dict(map(_any_under_negation, nested.items()))
    return [
        Pair(a, b, _label(nested.get((first, second)), nested.get((second, first))))
        for (a, first), (b, second) in combinations(sorted(owners.items(), key=itemgetter(0)), 2)
        if second not in (first, first.floated) and first != second.floated and not overlap(a, b)
    ]


def _any_under_negation(
    found: tuple[tuple[Source, Source], Nesting],
) -> tuple[tuple[Source, Source], Nesting]:
    """A universal "any" over an earlier negation means the same as an existential under it."""
    (outer, inner), nesting = found
    licensed = word_class(inner.words) in _NEGATIVES and inner.span < outer.span
    return ((inner, outer), nesting) if licensed and word_class(outer.words) == "any" else found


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
    if isinstance(node, Quant) and node.kind == "forall":
        yield from filter(None, [numeral_after(text, start + len(words[0]))])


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
