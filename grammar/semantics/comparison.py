"""Same, different, each other, and comparisons of places and of counts.

A standard is what follows "as" or "than". It takes the clause's property of the compared thing,
and a function that is given the matching property for the standard.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from grammar.lexicon import Word
from grammar.operations import conjoin, free_variables, replace_node, subformulas, transform
from grammar.semantics.base import (
    Mismatch,
    Property,
    Scene,
    anything,
    forall,
    fresh,
    marked,
    primitive,
    store,
)
from grammar.semantics.nominals import Nominal, thing
from grammar.semantics.phrases import Phrase, with_asides
from grammar.semantics.predicates import Clause, Order, Role, Roles, Words, be, lemma, verb
from grammar.terms import TRUE, Atom, Compare, Count, Formula, Iff, Not, Quant, Source, Term, Var
from grammar.unscoped import Contrast, Stored

Standard = Callable[[Property, Callable[[Property], Formula]], Formula]
_RIVALS = ("any", "each", "every", "either")


@primitive
def peers(source: Source, traits: str = "") -> Phrase:
    """The other members of the clause's plural: "each other". "optional" if there may be none."""
    return lambda body: store("forall", marked(source, f"peers {traits}"), anything, body)


@primitive
def cued(role: Words, phrase: Phrase) -> Phrase:
    """A standard that shows whom it stands in for: "than in Rome", "than Bo does"."""

    def tag(other: Term, f: Formula) -> Formula:
        def retag(n: Formula) -> Formula:
            return (
                replace(n, role=lemma(role)) if isinstance(n, Contrast) and n.other == other else n
            )

        return transform(f, retag)

    return lambda body: phrase(lambda other: tag(other, body(other)))


@primitive
def instead(others: Phrase) -> Standard:
    """The same clause, said of others."""

    def theirs(body: Property, other: Term) -> Property:
        def holds(y: Term) -> Formula:
            assert isinstance(y, Var)
            return Contrast(body(y), other, y)

        return holds

    return lambda body, then: others(lambda other: then(theirs(body, other)))


@primitive
def parallel(clause: Clause) -> Standard:
    """Another clause, in which the compared thing has the role that it has in this one."""

    def standard(body: Property, then: Callable[[Property], Formula]) -> Formula:
        x = fresh()
        atoms = (n for n in subformulas(body(x)) if isinstance(n, Atom) and x in n.args)
        role = next((atom.predicate.roles[atom.args.index(x)] for atom in atoms), "subj")
        if role in ("subj", "obj"):
            raise Mismatch  # that takes a clause with a gap
        return then(lambda y: clause((Role(role, y),)))

    return standard


@dataclass(frozen=True)
class Matched:
    """Something of which the clause holds, and which is linked to what the standard has."""

    nominal: Nominal
    standard: Standard
    source: Source
    link: Callable[[Var, Property], Formula]

    def __call__(self, body: Property) -> Formula:
        x, nominal = fresh(), self.nominal
        said = conjoin(body(x), self.standard(body, lambda theirs: self.link(x, theirs)))
        pinned = replace(marked(self.source, "pinned"), noun=nominal.head)
        stored = Stored(Quant("exists", x, nominal.of(x), said, None, pinned))
        return with_asides(nominal.asides, stored)

    def as_predicate(self, items: tuple[object, ...], x: Term) -> Formula:
        """ "Is the same colour as" is about the colour that a thing has."""
        return self(lambda y: be((Role("of", y), *items), x))


def _some(nominal: Nominal, theirs: Property, condition: Property) -> Formula:
    y = fresh()
    return Quant("exists", y, nominal.of(y), conjoin(theirs(y), condition(y)))


@primitive
def same(nominal: Nominal, standard: Standard, source: Source) -> Matched:
    return Matched(nominal, standard, marked(source, "same"), lambda x, theirs: theirs(x))


@primitive
def same_set(nominal: Nominal, standard: Standard) -> Phrase:
    """ "Exactly the same tools as Bo": each is had by both or by neither."""
    return lambda body: standard(
        body, lambda theirs: forall(nominal.of, lambda x: Iff(body(x), theirs(x)))
    )


@primitive
def other_set(nominal: Nominal, standard: Standard) -> Phrase:
    return same_set(nominal, _denied(standard))


def _denied(standard: Standard) -> Standard:
    return lambda body, then: standard(body, lambda theirs: Not(then(theirs)))


@primitive
def different(nominal: Nominal, standard: Standard, source: Source) -> Matched:
    def link(x: Var, theirs: Property) -> Formula:
        return conjoin(_some(nominal, theirs, anything), Not(theirs(x)))

    return Matched(nominal, standard, marked(source, "different"), link)


@primitive
def compared(nominal: Nominal, order: Order, standard: Standard, source: Source) -> Matched:
    """ "An earlier day than Bo", "consecutive days"."""

    def link(x: Var, theirs: Property) -> Formula:
        return _some(nominal, theirs, lambda y: order(x, y))

    return Matched(nominal, standard, marked(source, "compared"), link)


@primitive
class Excess(NamedTuple):
    """How two counts compare: the first, less `factor` times the second, lies in `amount`."""

    amount: Count
    factor: int = 1
    swapped: bool = False


@primitive
def fewer(excess: Excess) -> Excess:
    return excess._replace(swapped=not excess.swapped)


@primitive
def compare(excess: Excess, first: Property, second: Property) -> Formula:
    x = fresh()
    ours, theirs = first(x), second(x)
    # In "more than any other cook has", it is the comparison that holds of each.
    rivals = (n for n in subformulas(theirs) if isinstance(n, Stored) and n.quant.source)
    rival = next((n for n in rivals if n.quant.source and n.quant.source.words in _RIVALS), None)
    if rival and x not in free_variables(rival.quant.restrictor):
        theirs = replace_node(theirs, rival, rival.quant.body)
    else:
        rival = None
    left, right = (theirs, ours) if excess.swapped else (ours, theirs)
    compared = Compare(x, left, right, excess.amount, excess.factor)
    return Stored(replace(rival.quant, body=compared)) if rival else compared


@dataclass(frozen=True)
class _Outnumbering:
    excess: Excess
    nominal: Nominal
    standard: Standard

    def __call__(self, body: Property) -> Formula:
        def among(condition: Property) -> Property:
            return lambda x: conjoin(self.nominal.of(x), condition(x))

        said = self.standard(body, lambda theirs: compare(self.excess, among(body), among(theirs)))
        return with_asides(self.nominal.asides, said)


@primitive
def outnumbering(excess: Excess, nominal: Nominal, standard: Standard) -> Phrase:
    """ "More tools than Bo"."""
    return _Outnumbering(excess, nominal, standard)


@primitive
def comparing(phrase: Phrase) -> Phrase:
    """A phrase that has a standard."""
    if not isinstance(phrase, Matched | _Outnumbering):
        raise Mismatch
    return phrase


@primitive
def unequal(nominal: Nominal, standard: Standard) -> Phrase:
    """ "A different number of tools from Bo"."""
    return outnumbering(Excess(Count(0, 0)), nominal, _denied(standard))


@primitive
def placed(phrase: Phrase, preposition: Words, place: Phrase) -> Phrase:
    """In "a higher grade in art than in music", the place belongs to the clause that is compared."""

    def said(body: Property) -> Formula:
        def add(node: Formula, x: Term, y: Term) -> Formula:
            if not (isinstance(node, Atom) and x in node.args and node.predicate.kind == "verb"):
                return node
            old = map(Role, node.predicate.roles, node.args)
            return verb(node.predicate.name, (*old, Role(lemma(preposition), y)))

        return place(lambda y: phrase(lambda x: transform(body(x), lambda n: add(n, x, y))))

    return said


@primitive
def tallied_before(scene: Scene) -> Nominal:
    """The noun that "the number hired in May" leaves out."""
    counted = ("Headcount", "Tallied", "Numerous")
    heads = [n.head for category in counted for n in scene.of_this_sentence(category)]
    return next((n for n in scene.latest("Head") if n.head in heads), thing())


@primitive
def compared_again(scene: Scene) -> Nominal:
    """The noun of "…but fewer than Bo"."""
    if not (earlier := scene.latest("Tallied")):
        raise Mismatch
    nominal: Nominal = earlier[0]
    return nominal


@primitive
def against_number(
    exceeding: Callable[[Property, Property], Formula],
    counted: Property,
    number: Word,
    source: Source,
) -> Formula:
    """ "The number of cooks is greater than three": a comparison whose second count is known."""

    def known(node: Formula) -> Formula:
        if not isinstance(node, Compare):
            return node
        if node.factor != 1:
            raise Mismatch
        n, (low, high) = number.number, (node.excess.low, node.excess.high)
        if node.right == TRUE:
            things, count = node.left, Count(n + low, None if high is None else n + high)
        else:
            things, count = node.right, Count(0 if high is None else n - high, n - low)
        return Stored(Quant("count", node.var, things, TRUE, count, marked(source, "pinned")))

    return transform(exceeding(counted, anything), known)


@primitive
def companion(items: Roles) -> Term:
    """Whom an adjunct says that something is done with."""
    match items:
        case [Role("with", other)]:
            return other
    raise Mismatch
