"""Only and except."""

from dataclasses import replace

from grammar.lexicon import Word
from grammar.numbers import WEEKDAYS
from grammar.operations import (
    conjoin,
    conjuncts,
    free_variables,
    replace_node,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.base import Mismatch, Property, forall, fresh, primitive
from grammar.semantics.groups import Group, asides_of, members_of, one_of
from grammar.semantics.nominals import Nominal
from grammar.semantics.phrases import Phrase, Quantified, narrowed, with_asides
from grammar.terms import TRUE, Const, Count, Formula, Iff, Modal, Not, Quant, Source
from grammar.unscoped import Island, Stored

_EXHAUSTIVE = Source("only", (0, 0), traits=frozenset({"only"}))


@primitive
def only(phrase: Phrase) -> Phrase:
    """ "Only cooks sing" limits the singers; "only Al sings" also says that he does."""
    if isinstance(phrase, Quantified) and phrase.determiner.kind == "count":
        raise Mismatch  # "only two" is a determiner

    def focused(body: Property) -> Formula:
        x = fresh()
        said, allowed = body(x), one_of(phrase, x)
        if isinstance(phrase, Quantified) and phrase.determiner.source.words in ("each", "every"):
            return Quant("forall", x, TRUE, Iff(said, phrase.nominal.of(x)), None, _EXHAUSTIVE)
        if _has_a_count(phrase):  # "Al and three others"
            return conjoin(phrase(body), Quant("forall", x, said, allowed))
        if _names_no_one(phrase) or any(map(_is_permission, subformulas(said))):
            return Quant("forall", x, said, allowed)
        return Quant("forall", x, TRUE, Iff(said, allowed), None, _EXHAUSTIVE)

    return lambda body: with_asides(asides_of(phrase), focused(body))


@primitive
def wholly(parts: Phrase) -> Phrase:
    """What consists solely of some things has them, and no others."""
    return lambda body: conjoin(parts(body), forall(body, lambda x: one_of(parts, x)))


def _has_a_count(phrase: Phrase) -> bool:
    members = phrase.members if isinstance(phrase, Group) and phrase.connective == "and" else ()
    return any(
        isinstance(m, Quantified) and m.has("numeral") and not m.nominal.members for m in members
    )


@primitive
def the_only(phrase: Phrase, description: Property) -> Formula:
    """ "Al is the only cook on a shift" speaks of some one shift."""
    x = fresh()
    described = description(x)
    stored = (part for part in conjuncts(described) if isinstance(part, Stored))
    some = next(
        (
            s
            for s in stored
            if _is_some_one(s.quant) and x not in free_variables(s.quant.restrictor)
        ),
        None,
    )
    if some is None:
        return only(phrase)(description)
    there = replace_node(described, some, some.quant.body)
    return Stored(replace(some.quant, body=only(phrase)(lambda y: substitute(there, {x: y}))))


def _is_some_one(q: Quant) -> bool:
    return q.kind == "exists" and q.source is not None and not q.source.plural


@primitive
def excepted(exceptions: Phrase, clause: Formula) -> Formula:
    """ "Except for Sunday, one cook works each day": the clause's universal leaves them out."""
    stored = (node for node in subformulas(clause) if isinstance(node, Stored))
    each = next((s for s in stored if s.quant.kind == "forall" and s.quant.source), None)
    if each is None or (each.quant.source and "subject" in each.quant.source.traits):
        raise Mismatch
    return _narrowed_in(clause, each, exceptions)


def _narrowed_in(clause: Formula, each: Stored, exceptions: Phrase) -> Formula:
    q = each.quant
    rest = replace(q, restrictor=conjoin(q.restrictor, Not(one_of(exceptions, q.var))))
    return with_asides(asides_of(exceptions), replace_node(clause, each, Stored(rest)))


def _names_no_one(phrase: Phrase) -> bool:
    if isinstance(phrase, Group):
        return phrase.connective != "and" or any(map(_names_no_one, phrase.members))
    if not isinstance(phrase, Quantified):
        return False
    return not phrase.has("definite") or phrase.determiner.source.words == "those"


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

    def excepted_from(body: Property) -> Formula:
        said = rest(body)
        if negative and any(map(_is_permission, subformulas(said))):
            return said  # "no one but Al can sing" leaves him free not to
        return conjoin(said, exceptions(opposite(body)))

    return excepted_from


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


@primitive
def leaving_out(phrase: Phrase, exceptions: Phrase) -> Phrase:
    """An exception made in passing says nothing of those it leaves out."""
    return narrowed(phrase, lambda x: Not(one_of(exceptions, x)))


@primitive
def exempting(phrase: Phrase, exceptions: Phrase) -> Phrase:
    """What must hold of "all except Al" may hold of him too."""
    if not (isinstance(phrase, Quantified) and phrase.determiner.kind == "forall"):
        raise Mismatch
    return leaving_out(phrase, exceptions)


@primitive
def within_field(field: Nominal, clause: Formula) -> Formula:
    """In "of the cooks, Al greets two", the numeral takes its noun from the field."""
    stored = (node for node in subformulas(clause) if isinstance(node, Stored))
    part = next((s for s in stored if s.quant.source and "elided" in s.quant.source.traits), None)
    if part is None or part.quant.source is None or part.quant.kind == "the":
        raise Mismatch
    source = replace(
        part.quant.source, noun=field.head, traits=part.quant.source.traits - {"elided"}
    )
    said = (p for p in conjuncts(part.quant.restrictor) if isinstance(p, Island))
    picked = replace(part.quant, restrictor=conjoin(field.of(part.quant.var), *said), source=source)
    return with_asides(field.asides, replace_node(clause, part, Stored(picked)))


@primitive
def about_field(field: Nominal, clause: Formula) -> Formula:
    """ "Of the wines, the port is served last" only says what is being spoken of."""
    if field.members:
        raise Mismatch
    return with_asides(field.asides, clause)


@primitive
def not_said_of(exceptions: Phrase, clause: Formula, kind: Nominal | None = None) -> Formula:
    """The clause's universal leaves them out: that of times if they are times, else the first."""
    stored = (node for node in subformulas(clause) if isinstance(node, Stored))
    universals = [
        (node, source.noun)
        for node in stored
        if (source := node.quant.source) and not source.traits & {"floated", "peers"}
        if node.quant.kind == "forall" or node.quant.count == Count(0, 0)
    ]
    if not universals:
        raise Mismatch
    names = [term.name for term in members_of(exceptions) if isinstance(term, Const)]
    kind = exceptions.nominal if isinstance(exceptions, Quantified) else kind
    noun = kind.head if kind else ""
    if names:
        noun = "day" if names[0] in WEEKDAYS else names[0].rpartition(" ")[0]
    each = next((node for node, own in universals if own == noun), universals[0][0])
    return _narrowed_in(clause, each, exceptions)


@primitive
def no_more_than(phrase: Phrase, number: Word) -> Phrase:
    """ "Two of the vans, and only two"."""
    exact = Count(number.number, number.number)
    if not isinstance(phrase, Quantified):
        raise Mismatch
    if phrase.determiner.count != exact and not (phrase.has("one") and exact.low == 1):
        raise Mismatch
    return replace(phrase, determiner=replace(phrase.determiner, kind="count", count=exact))
