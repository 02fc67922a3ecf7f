"""Only and except."""

from __future__ import annotations

from grammar.operations import conjoin, subformulas, transform
from grammar.semantics.base import Mismatch, Property, fresh, primitive
from grammar.semantics.groups import Group, asides_of, one_of
from grammar.semantics.phrases import Phrase, Quantified, narrowed, with_asides
from grammar.terms import TRUE, Count, Formula, Iff, Modal, Not, Quant, Source

_EXHAUSTIVE = Source("only", (0, 0), traits=frozenset({"only"}))


@primitive
def only(phrase: Phrase) -> Phrase:
    """ "Only cooks sing" limits the singers; "only Al sings" also says that he does."""
    if isinstance(phrase, Quantified) and phrase.determiner.kind == "count":
        raise Mismatch  # "only two" is a determiner

    def focused(body: Property) -> Formula:
        x = fresh()
        said, allowed = body(x), one_of(phrase, x)
        if _names_no_one(phrase) or any(map(_is_permission, subformulas(said))):
            return Quant("forall", x, said, allowed)
        return Quant("forall", x, TRUE, Iff(said, allowed), None, _EXHAUSTIVE)

    return lambda body: with_asides(asides_of(phrase), focused(body))


def _names_no_one(phrase: Phrase) -> bool:
    if isinstance(phrase, Group):
        return phrase.connective != "and" or any(map(_names_no_one, phrase.members))
    return isinstance(phrase, Quantified) and not phrase.has("definite")


def _is_permission(node: Formula) -> bool:
    return isinstance(node, Modal) and node.force == "can"


@primitive
def permitted(clause: Formula) -> Formula:
    """ "Can sing only arias" limits what is sung, and says of nothing that it is."""

    def limit(node: Formula) -> Formula:
        if isinstance(node, Quant) and node.source is _EXHAUSTIVE and isinstance(node.body, Iff):
            return Quant("forall", node.var, node.body.left, node.body.right)
        return node

    return Modal("can", transform(clause, limit))


@primitive
def excepting(phrase: Phrase, exceptions: Phrase) -> Phrase:
    """ "Every cook except Al" leaves him out, and says the opposite of him."""
    rest = narrowed(phrase, lambda x: Not(one_of(exceptions, x)))
    negative = rest.determiner.count == Count(0, 0)
    if rest.determiner.kind != "forall" and not negative:
        raise Mismatch
    if rest.has("any") or _names_no_one(exceptions):
        return rest
    assert isinstance(phrase, Quantified)

    def opposite(body: Property) -> Property:
        return lambda x: conjoin(phrase.nominal.of(x), body(x) if negative else Not(body(x)))

    return lambda body: conjoin(rest(body), exceptions(opposite(body)))


@primitive
def including(phrase: Phrase, examples: Phrase) -> Phrase:
    """ "Several cooks, including Al": he is a cook, and what is said of them is said of him."""
    if not isinstance(phrase, Quantified):
        raise Mismatch
    negative = phrase.determiner.count == Count(0, 0)
    kinds = TRUE if _names_no_one(examples) else examples(phrase.nominal.of)
    return lambda body: conjoin(
        phrase(body), kinds, examples(lambda x: Not(body(x)) if negative else body(x))
    )


@primitive
def actual(clause: Formula) -> Formula:
    """ "Can sing only if" sets a condition on singing."""
    return transform(clause, lambda n: n.body if isinstance(n, Modal) and n.force == "can" else n)
