"""What an argument takes for granted about the things that its plurals range over."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grammar.operations import conjoin, conjuncts, free_variables, renumber, subformulas
from grammar.terms import TRUE, Atom, Formula, Quant, QuantKind
from scope.context import predicates_of
from scope.nouns import TIMES
from scope.places import source_of

_PRESUPPOSING = frozenset({"definite", "partitive", "supposed"})


def inhabited(settled: Sequence[Formula]) -> Formula:
    """That "the cooks", in "all of the cooks" too, are more than none, and so are the mornings.

    A plural that is only ever spoken of as a whole behaves as one thing: "the cooks" strike or
    they do not, and no case lies between.
    """
    wholes = _wholes(settled)
    return conjoin(*dict.fromkeys(claim for f in settled for claim in _claims(f, wholes)))


def _claims(f: Formula, wholes: set[str]) -> Iterator[Formula]:
    quantifiers = [q for q in subformulas(f) if isinstance(q, Quant)]
    for q in quantifiers:
        source = source_of(q)
        is_a_time = source.noun in TIMES and isinstance(q.restrictor, Atom)
        if q.kind == "the" or not (source.traits & _PRESUPPOSING or is_a_time):
            continue
        kind: QuantKind = "the" if source.noun in wholes else "exists"
        claim = Quant(kind, q.var, q.restrictor, TRUE)
        for owner in reversed(quantifiers):  # "the windows of the chapel"
            has_its_own = owner.kind == "forall" and "owned" in source.traits  # "their keys"
            if (owner.kind == "the" or has_its_own) and owner.var in free_variables(claim):
                claim = Quant(owner.kind, owner.var, owner.restrictor, claim)
        if q.var in free_variables(q.restrictor) and not free_variables(claim):
            yield renumber(claim)


def _wholes(formulas: Sequence[Formula]) -> set[str]:
    """The nouns that occur in nothing but one plain definite plural."""
    nodes = [node for f in formulas for node in subformulas(f)]
    uses = Counter(node.predicate.name for node in nodes if isinstance(node, Atom))
    plurals: dict[str, list[Quant]] = {}
    for node in nodes:
        if isinstance(node, Quant) and _is_plain_plural(node):
            plurals.setdefault(source_of(node).noun, []).append(node)
    return {
        noun
        for noun, phrases in plurals.items()
        if len(phrases) == uses[noun]
        and len({frozenset(predicates_of(q.restrictor)) for q in phrases}) == 1
    }


def _is_plain_plural(q: Quant) -> bool:
    source = source_of(q)
    is_plain = source.words == "the" or "owned" in source.traits
    is_described = all(isinstance(part, Atom | Quant) for part in conjuncts(q.restrictor))
    is_whole = "definite" in source.traits and not source.traits & {"distributed", "partitive"}
    return q.kind == "forall" and source.plural and is_plain and is_whole and is_described
