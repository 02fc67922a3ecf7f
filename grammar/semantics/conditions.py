"""What is added to a whole rule: "and vice versa", "in which case"."""

from dataclasses import replace

from grammar.operations import conjoin, constants, disjoin, rename_bound, subformulas, substitute
from grammar.semantics.base import Mismatch, Property, fresh, primitive, with_trait
from grammar.semantics.groups import Group
from grammar.semantics.phrases import Determiner, Phrase, Quantified, determiner
from grammar.semantics.predicates import Clause, Role, Roles
from grammar.terms import Atom, Count, Formula, Iff, Implies, Modal, Not, Source
from grammar.unscoped import Island


@primitive
def both_ways(rule: Formula, words: Source) -> Formula:
    """A conditional with its converse, or a clause with its two names exchanged."""
    if isinstance(rule, Implies):
        return Iff(rule.condition, rule.consequence)
    names = [name for name in constants(rule) if name.proper]
    if len(names) != 2:
        raise Mismatch
    first, second = names
    converse = substitute(rename_bound(rule, fresh), {first: second, second: first})
    is_choice = " or vice versa" in words.words and " not " not in words.words
    return (disjoin if is_choice else conjoin)(rule, converse)


@primitive
def in_that_case(rule: Formula, then: Formula) -> Formula:
    """The case is the one that "unless" excepts."""
    if not (isinstance(rule, Implies) and isinstance(rule.condition, Not)):
        raise Mismatch
    return conjoin(rule, Implies(rename_bound(rule.condition.body, fresh), then))


@primitive
def if_there_is_one(phrase: Phrase) -> Phrase:
    """A definite that no longer says that there is such a thing."""
    if not (isinstance(phrase, Quantified) and phrase.determiner.kind == "the"):
        return phrase
    return determiner("forall", replace(phrase.determiner.source, traits=frozenset()))(
        phrase.nominal
    )


@primitive
def unbroken(rule: Formula, words: Source) -> Formula:
    """A condition that follows its clause ends at a semicolon."""
    if ";" in words.words:
        raise Mismatch
    return rule


@primitive
def lacking_such(setting: Roles, clause: Clause) -> Clause:
    """A clause that has no time or place of its own where the setting would go."""
    names = {item.name for item in setting if isinstance(item, Role)}
    atoms = (node for node in subformulas(clause(())) if isinstance(node, Atom))
    if not names or any(names.intersection(atom.predicate.roles) for atom in atoms):
        raise Mismatch
    return clause


@primitive
def universal(word: Source) -> Determiner:
    return determiner("forall", word, "any" if word.words == "any" else "")


@primitive
def mutual(clause: Formula) -> Formula:
    """A clause that relates the members of its subject to each other."""
    return with_trait(clause, "peers")


@primitive
def ruled(clause: Formula) -> Formula:
    """A clause with "must" or "can"."""
    if not any(isinstance(node, Modal) for node in subformulas(clause)):
        raise Mismatch
    return clause


@primitive
def kept_from_each_other(clause: Formula) -> Formula:
    """A clause that denies something of a pair."""
    if not any(isinstance(node, Not) for node in subformulas(clause)):
        raise Mismatch
    return Island(with_trait(clause, "peers"))


@primitive
def of_any_one(clause: Formula) -> Formula:
    return with_trait(clause, "any")


def _is_denial(subject: Phrase) -> bool:
    if isinstance(subject, Group):
        return subject.connective == "nor"
    return isinstance(subject, Quantified) and subject.determiner.count == Count(0, 0)


@primitive
def denying(subject: Phrase) -> Phrase:
    if not _is_denial(subject):
        raise Mismatch
    return subject


@primitive
def provided(subject: Phrase, condition: Property, said: Property) -> Formula:
    """In "neither Al nor Bo, if hired, sings", the condition is not denied."""
    link = conjoin if _is_denial(subject) else Implies
    return subject(lambda x: link(condition(x), said(x)))
