"""The clauses within a stem: what they are said of, and which of them tell anything."""

from grammar.lexicon import Word
from grammar.markers import blank
from grammar.numbers import MAX_RANGE
from grammar.operations import (
    conjoin,
    constants,
    disjoin,
    replace_node,
    subformulas,
    substitute,
)
from grammar.semantics.base import (
    Mismatch,
    Property,
    fresh,
    primitive,
    with_trait,
)
from grammar.semantics.nominals import Nominal, noun_named
from grammar.semantics.predicates import rank
from grammar.semantics.questions import is_name, without_modal
from grammar.terms import (
    TRUE,
    Atom,
    Formula,
    Iff,
    Modal,
    Not,
    Quant,
    Term,
)
from grammar.unscoped import Stored


@primitive
def resumed(clause: Formula, x: Term) -> Formula:
    """The clause with its first "they" standing for x, or its "both" for the pair."""
    for node in subformulas(clause):
        if isinstance(node, Stored) and node.quant.source and node.quant.source.words == "both":
            each = (substitute(node.quant.body, {node.quant.var: blank(n)}) for n in range(2))
            return replace_node(clause, node, conjoin(*each))
        if isinstance(node, Stored) and node.quant.source and "plural" in node.quant.source.traits:
            return replace_node(clause, node, substitute(node.quant.body, {node.quant.var: x}))
    raise Mismatch


@primitive
def said_of(clause: Formula, x: Term) -> Formula:
    """The clause with its first pronoun, or its first bare "the cook", standing for x."""
    for node in subformulas(clause):
        if isinstance(node, Stored) and (q := node.quant).kind == "the":
            if q.source and q.source.words == "both":
                raise Mismatch  # it is `resumed`
            if q.restrictor == TRUE or isinstance(q.restrictor, Atom) and not q.restrictor.args[1:]:
                return replace_node(clause, node, substitute(q.body, {q.var: x}))
    raise Mismatch


@primitive
def particular(clause: Formula) -> Formula:
    """ "In which Al sings first" picks out some arrangements; "in which Al sings the songs" does not."""
    stored = (node.quant for node in subformulas(clause) if isinstance(node, Stored))
    if any(q.kind == "forall" or q.source and "plural" in q.source.traits for q in stored):
        raise Mismatch
    atoms = (node for node in subformulas(clause) if isinstance(node, Atom))
    if all(len(atom.args) == 1 and atom.predicate.kind == "verb" for atom in atoms):
        raise Mismatch  # "in which Al and Bo sing"
    return about_names(clause)


@primitive
def about_names(clause: Formula) -> Formula:
    """A clause that picks out some arrangements, and does not merely say what they are of."""
    if not any(map(is_name, constants(clause))):
        raise Mismatch
    return without_modal(clause)


@primitive
def nameless(f: Formula) -> Formula:
    """Words that can be set aside, since they pick out no member."""
    if any(map(is_name, constants(f))):
        raise Mismatch
    return f


@primitive
def in_some_one(description: Formula) -> Formula:
    """ "The only cook on one of the shifts" is alone on some shift, as a list of those on it shows."""
    return with_trait(description, "one")


@primitive
def denied_by(claim: Formula) -> Formula:
    """What a "cannot" rules out."""
    for node in subformulas(claim):
        if isinstance(node, Not) and isinstance(node.body, Modal) and node.body.force == "can":
            return replace_node(claim, node, node.body.body)
        if isinstance(node, Modal) and node.force == "can" and isinstance(node.body, Not):
            return replace_node(claim, node, node.body.body)
    raise Mismatch


@primitive
def described(things: Nominal) -> Nominal:
    """A noun with a clause that picks some of its things out."""
    atoms = (node for node in subformulas(things.of(blank(0))) if isinstance(node, Atom))
    if all(atom.predicate.kind == "noun" for atom in atoms):
        raise Mismatch
    return things


@primitive
def same_things(first: Nominal, second: Nominal) -> Formula:
    x = fresh()
    kind = noun_named(first.head).of(x)
    return Quant("forall", x, kind, Iff(described(first).of(x), described(second).of(x)))


@primitive
def ranks_between(first: Word, last: Word) -> Property:
    if not 0 < last.number - first.number < MAX_RANGE:
        raise Mismatch
    return lambda x: disjoin(*(rank("first", n)(x) for n in range(first.number, last.number + 1)))
