"""Questions whose option is a number, or the place nearest an end."""

from dataclasses import replace

from grammar.lexicon import Word
from grammar.markers import blank, marker, marker_name, note_of, with_note
from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    replace_node,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.base import Mismatch, Property, fresh, primitive
from grammar.semantics.nominals import Nominal, noun_named, restrict
from grammar.semantics.predicates import adjective
from grammar.semantics.questions import (
    SIZES,
    asked_items,
    asking,
    has_modal,
    is_misparsed,
    with_modal,
)
from grammar.terms import (
    Atom,
    Equal,
    Formula,
    Given,
    Modal,
    Quant,
    Source,
    Term,
)
from grammar.unscoped import Stored


@primitive
def is_number(how: str, things: Nominal) -> Formula:
    """That the option is the number of such things: the "exact" one, the "most" or the "least"."""
    if is_misparsed(things):
        raise Mismatch
    x = fresh()
    return Quant("how_many", x, marker(how, words=(things.head,)), things.of(x))


@primitive
def places_where(condition: Property) -> Nominal:
    return restrict(noun_named("position"), condition)


@primitive
def are_numbers(first: str, second: str, things: Nominal) -> Formula:
    """That the option is two such numbers, in order."""
    return conjoin(is_number(first, things), is_number(second, things))


@primitive
def is_extreme(end: Property, things: Property) -> Formula:
    """That the option is the one of these things that is nearest an end: "the latest day"."""
    x = fresh()
    return with_note("from", end(blank(0)), Quant("which", x, marker("extreme"), things(x)))


@primitive
def counted_in_place(clause: Formula) -> Formula:
    """A clause with a "how many" somewhere inside it, as the question that it asks."""
    for node in subformulas(asking(clause)):
        if isinstance(node, Given) and (note := note_of(node)) and note[0] == "counted":
            assert isinstance(q := note[1], Quant)
            said = substitute(replace_node(clause, node, node.body), {blank(0): q.var})
            return replace(q, body=conjoin(q.body, said))
    raise Mismatch


@primitive
def with_bound(question: Formula, how: str) -> Formula:
    """A plain "how many" with an "at most" or an "at least" that stands apart from it."""
    for q in subformulas(question):
        if isinstance(q, Quant) and marker_name(q.restrictor) == "exact":
            assert isinstance(q.restrictor, Atom)
            bound = marker(how, words=q.restrictor.predicate.modifiers)
            return replace_node(question, q, replace(q, restrictor=bound))
    raise Mismatch


@primitive
def is_number_of_sets(
    how: str, nouns: tuple[Word, Nominal], source: Source, said: Property
) -> Formula:
    """That the option is the number of such pairs or trios. Their members are its blanks."""
    size, things = nouns
    each = asked_items(size, source)(lambda x: _as_one_of_them(said(x), x))
    return Quant("how_many", fresh(), marker(how, words=(things.head, size.lemma)), each)


def _as_one_of_them(f: Formula, x: Term) -> Formula:
    """Each member of "the pair hired" is hired."""

    def plain(node: Formula) -> Formula:
        if not (isinstance(node, Stored) and (q := node.quant).body == Equal(x, q.var)):
            return node
        parts = conjuncts(q.restrictor)
        rest = (p for p in parts if not (isinstance(p, Atom) and p.predicate.name in SIZES))
        return substitute(conjoin(*rest), {q.var: x})

    return transform(f, plain)


@primitive
def no_number(things: Nominal) -> Nominal:
    """ "The greatest possible number of" asks for a count, and for no place."""
    if things.head == "number":
        raise Mismatch
    return things


@primitive
def with_could(things: Nominal) -> Nominal:
    with_modal(things.of(blank(0)))
    return things


@primitive
def possible_ones(things: Nominal) -> Nominal:
    return restrict(things, lambda x: adjective("possible")((), x))


@primitive
def in_any_one(places: Nominal, source: Source, said: Property) -> Formula:
    x = fresh()
    return Quant("exists", x, places.of(x), said(x), source=replace(source, words="any one"))


@primitive
def nearest(end: Property, test: Formula) -> Formula:
    """That the option is the place nearest an end that could pass a test."""
    if blank(1) in constants(test) or blank(0) not in constants(test):
        raise Mismatch
    could = test if has_modal(test) else Modal("can", test)
    return is_extreme(end, lambda x: substitute(could, {blank(0): x}))
