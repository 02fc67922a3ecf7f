"""Definitions of a word, for one thing or for a pair."""

from grammar.operations import conjoin, subformulas, substitute, transform
from grammar.semantics.base import Mismatch, Property, forall, primitive
from grammar.semantics.groups import Group
from grammar.semantics.nominals import Nominal
from grammar.semantics.phrases import Named, determiner
from grammar.semantics.predicates import Predication, Role
from grammar.terms import Equal, Formula, Iff, Not, Source, Term
from grammar.unscoped import Island, Stored


@primitive
def defined_of_each(nominal: Nominal, source: Source, definition: Property) -> Formula:
    return determiner("forall", source, "subject free_choice")(nominal)(definition)


@primitive
def defined_of_pairs(
    nominal: Nominal, source: Source, defined: Predication, condition: Formula
) -> Formula:
    """The "they" of the condition is the pair."""
    if not any(_has(node, "plural") for node in subformulas(condition)):
        raise Mismatch

    def of_pair(x: Term, y: Term) -> Formula:
        def resume(node: Formula) -> Formula:
            if not (isinstance(node, Stored) and _has(node, "plural")):
                return node
            q = node.quant
            pair = Group("or" if _has(node, "domain") else "and", (Named(x), Named(y)), source)
            return pair(lambda member: substitute(q.body, {q.var: member}))

        said = Group("and", (Named(x), Named(y)), source)(lambda member: defined((), member))
        if not any(_has(node, "peers") for node in subformulas(said)):
            said = defined((Role("with", y),), x)
        return Iff(Island(said), Island(transform(condition, resume)))

    def with_another(x: Term) -> Formula:
        return forall(lambda y: conjoin(nominal.of(y), Not(Equal(y, x))), lambda y: of_pair(x, y))

    return forall(nominal.of, with_another)


def _has(node: Formula, trait: str) -> bool:
    source = node.quant.source if isinstance(node, Stored) else None
    return source is not None and trait in source.traits
