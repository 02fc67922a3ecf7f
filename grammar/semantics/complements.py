"""Gerunds and embedded questions. First-order logic has no propositions, so each makes a new verb."""

from collections.abc import Callable
from dataclasses import replace

from grammar.lexicon import Word
from grammar.operations import conjoin, subformulas
from grammar.semantics.base import Property, anything, exists, marked, primitive, store
from grammar.semantics.clauses import embedded
from grammar.semantics.nominals import Nominal
from grammar.semantics.phrases import Determiner, Named, Phrase
from grammar.semantics.predicates import (
    Clause,
    Predication,
    Role,
    themed,
)
from grammar.terms import Atom, Const, Formula, Given, Source, Term
from grammar.unscoped import Island, Stored

_IN_FORCE = ("apply", "hold", "obtain")


@primitive
def taken_as_fact(_verb: Word, clause: Formula) -> Formula:
    """What is known or scheduled is stated, as it is after "will"."""
    return clause


@primitive
def by_doing(preposition: Source, doing: Predication) -> Callable[[Clause], Formula]:
    """ "By mixing paints" is done; "for mixing paints" is only what something is for."""

    def condition(verb: str, subject: Term, _object: Term | None) -> Formula:
        done = doing((), subject)
        return done if preposition.words in ("by", "while") else embedded(verb, done, preposition)

    return lambda clause: clause((themed(condition),))


@primitive
def each_of(source: Source, nominal: Nominal, body: Property) -> Formula:
    """To ask which cooks sing is to ask of each cook whether he does."""
    return Determiner("forall", marked(source, "pinned"))(nominal)(body)


@primitive
def the_way(word: Source, clause: Clause) -> Phrase:
    """ "How Al votes" is the way in which he does."""
    label = {"how": "in", "where": "at", "when": "occasion"}[word.words]
    source = marked(word, "definite")
    return lambda body: store("the", source, lambda x: Island(clause((Role(label, x),))), body)


@primitive
def the_question(source: Source, _inquiry: object) -> Phrase:
    """ "Who sings" as a subject is a thing of its own."""
    return Named(Const(source.words, proper=False))


@primitive
def holding(condition: Property) -> object:
    """Something more that is said of the clause's subject."""
    return themed(lambda _verb, subject, _object: condition(subject))


@primitive
def said_of_object(quality: Predication) -> object:
    """What is rated "as good" is good."""
    return themed(lambda _verb, subject, theme: quality((), theme or subject))


@primitive
def with_each(clause: Formula, more: Formula) -> Formula:
    """Both. A numeral of the clause stays on top, where it can be shared out with the subject."""
    if isinstance(clause, Stored) and (count := clause.quant.count) and count.low > 1:
        return Stored(replace(clause.quant, body=with_each(clause.quant.body, more)))
    return conjoin(clause, more)


@primitive
def done_in_order_to(purpose: Property, clause: Formula, subject: Term) -> Formula:
    """The subject has the aim, unless it does nothing: it is a rule, or the object of a passive."""
    atoms = (n for n in subformulas(clause) if isinstance(n, Atom) and subject in n.args)
    atom = next(atoms, None)
    if atom and (atom.role("obj") == subject or atom.predicate.name in _IN_FORCE):
        return Given(exists(anything, lambda agent: embedded("aim", purpose(agent))), clause)
    return conjoin(embedded("aim", purpose(subject)), clause)
