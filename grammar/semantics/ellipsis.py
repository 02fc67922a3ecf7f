"""Clauses that take their verb from the one before."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from grammar.lexicon import Word
from grammar.operations import conjoin, subformulas
from grammar.semantics.base import Mismatch, Property, Scene, fresh, primitive, recall
from grammar.semantics.comparison import Matched
from grammar.semantics.groups import Group, floated, members_of
from grammar.semantics.nominals import Nominal, restrict
from grammar.semantics.phrases import Named, Phrase, Quantified, as_subject
from grammar.semantics.predicates import Clause, Order, Predication, Role, Roles, contrasted, verb
from grammar.terms import Atom, Const, Count, Formula, Implies, Not, Source, Term
from grammar.unscoped import Stored

Transitive = Callable[[Roles, Term, Term], Formula]
ENCLOSED = "enclosed"  # in a scene: so many of the phrases before lie inside one noun phrase
_RECENT = 6  # noun phrases


@primitive
def said_before(scene: Scene, categories: str = "Core Joined Equated") -> Any:
    """The last predicate. One inside a noun phrase counts only if the sentence has no other."""
    wanted, inside = categories.split(), 0
    for category, meaning in reversed(scene.phrases[scene.first_own :]):
        if inside:
            inside -= 1
        elif category == ENCLOSED:
            inside = meaning
        elif category in wanted:
            return meaning
    return recall(scene, categories)


@primitive
def alike(predicate: Predication, subject: Phrase) -> Clause:
    return lambda items: as_subject(subject)(lambda x: predicate(items, x))


@primitive
def negated_of(predicate: Predication, subject: Phrase) -> Clause:
    return lambda items: subject(lambda x: Not(predicate(items, x)))


@primitive
def regapped(verb: Transitive, subject: Phrase, object: Phrase) -> Clause:
    return lambda items: subject(lambda x: object(lambda y: verb(items, x, y)))


@primitive
def readjoined(scene: Scene, subject: Phrase, adjunct: Any) -> Clause:
    """ "Al sings in May, and Bo in June": the last predicate, with its last adjunct exchanged."""
    predicate = exchanged(scene, adjunct)
    return lambda items: subject(lambda x: predicate(items, x))


@primitive
def exchanged(scene: Scene, adjunct: Any) -> Predication:
    last = said_before(scene, "Core")
    if not isinstance(last, Adjoined):
        raise Mismatch
    return Adjoined(last.predicate, adjunct)


@primitive
@dataclass(frozen=True, slots=True)
class Adjoined:
    """A predicate with one more adjunct, which gapping can exchange."""

    predicate: Predication
    adjunct: Any

    def __call__(self, items: Roles, x: Term) -> Formula:
        return self.predicate((self.adjunct, *items), x)


@primitive
def inverting(words: Source, clause: Formula) -> Formula:
    """A phrase inverts the clause that it is put before if it is negative or has "only"."""
    if words.words.startswith("only "):
        return clause
    quantifiers = (node.quant for node in subformulas(clause) if isinstance(node, Stored))
    if not isinstance(clause, Not) and not any(q.count == Count(0, 0) for q in quantifiers):
        raise Mismatch
    return clause


@primitive
def failing(rule: Formula, otherwise: Formula) -> Formula:
    """A conditional, and what holds where its condition does not."""
    if not isinstance(rule, Implies):
        raise Mismatch
    return conjoin(rule, Implies(Not(rule.condition), otherwise))


@primitive
def after_a_predicate(scene: Scene, subject: Phrase, predicate: Predication) -> Clause:
    """ "Al is a cook, and Bo a waiter"."""
    if said_before(scene, "Core Equated") is not recall(scene, "Equated"):
        raise Mismatch
    return alike(predicate, subject)


@primitive
def after_an_adjective(scene: Scene, subject: Phrase, predicate: Predication) -> Clause:
    """ "Two vans are red, and one green"."""
    if said_before(scene) is not recall(scene, "AdjP"):
        raise Mismatch
    return alike(predicate, subject)


@primitive
def denied_of_all(
    modal: Callable[[Formula], Formula], word: Source, predicate: Predication, denial: Source
) -> Predication:
    """ "They cannot both be"."""
    return lambda items, x: Not(modal(floated(word, x, lambda y: predicate(items, y))), denial)


@primitive
def replaceable(scene: Scene, subject: Phrase, predicate: Predication) -> Callable[[Any], Clause]:
    """A clause with another adjunct in place of its last one, or as it is."""
    last = said_before(scene, "Core")
    if not isinstance(last, Adjoined):
        raise Mismatch

    def clause(adjunct: Any) -> Clause:
        said = Adjoined(last.predicate, adjunct) if adjunct else predicate
        return lambda items: subject(lambda x: said(items, x))

    return clause


@primitive
def in_order_with(order: Order, other: Phrase) -> Callable[[Clause], Formula]:
    """The adjunct of "…and two after", with the landmark that went before."""
    return lambda clause: other(lambda y: clause((contrasted(order, y),)))


@primitive
def placed_by(predicate: Predication) -> Predication:
    """Only a participle with an adjunct can come before its subject."""
    if not isinstance(predicate, Adjoined):
        raise Mismatch
    return predicate


@primitive
def partner_of(scene: Scene, one: Phrase) -> Phrase:
    """The other one of the pair that the sentence has named."""
    for pair in scene.of_this_sentence("Coordination"):
        if len(members := list(getattr(pair, "members", ()))) == 2 and one in members:
            partner: Phrase = members[members[0] == one]
            return partner
    raise Mismatch


@primitive
def shared_before(scene: Scene, nominal: Nominal) -> Nominal:
    """The noun of "that team", where the sentence has spoken of "the same team"."""
    phrases = scene.latest("Simple")[:_RECENT]
    if not any(isinstance(p, Matched) and p.nominal.head == nominal.head for p in phrases):
        raise Mismatch
    return nominal


@primitive
def with_remark_on_it(phrase: Phrase, remark: Property) -> Phrase:
    """ "The same team, which is not team 3"."""
    if not isinstance(phrase, Matched):
        raise Mismatch
    return replace(phrase, nominal=restrict(phrase.nominal, remark))


@primitive
def contrary(description: Property) -> Property:
    return lambda x: Not(description(x))


@primitive
def last_named_group(scene: Scene) -> Phrase:
    """The names that "those days" points back to, however they were joined."""
    latest = scene.latest("Coordination Simple")[:_RECENT]
    names = next((p for p in latest if isinstance(p, Group) and members_of(p)), None)
    if names is None:
        raise Mismatch
    return names


@primitive
def scale_again(scene: Scene, words: Source) -> Source:
    """In "farther from the door than Al but closer to it than Bo", "it" is the door."""
    landmarks = (scale.words.partition(" ")[2] for scale in scene.of_this_sentence("Scale"))
    return replace(words, words=f"{words.words.split()[0]} {next(landmarks, 'it')}")


@primitive
def named_before(scene: Scene) -> Nominal:
    """After "one of Al, Bo, and Cy sings", "at least one" is one of them again."""
    subject = recall(scene, "Subject")
    if not (isinstance(subject, Quantified) and subject.nominal.part and subject.nominal.members):
        raise Mismatch
    return subject.nominal


@primitive
def readjoined_twice(scene: Scene, subject: Phrase, first: Any, second: Any) -> Clause:
    """ "Al sings in Rome on Monday, and Bo in Oslo on Friday"."""
    last = said_before(scene, "Core")
    if not (isinstance(last, Adjoined) and isinstance(last.predicate, Adjoined)):
        raise Mismatch
    return alike(Adjoined(Adjoined(last.predicate.predicate, first), second), subject)


@primitive
def adding(verb: Transitive, adjunct: Any) -> Transitive:
    return lambda items, x, y: verb((adjunct, *items), x, y)


@primitive
def as_many_as_named(scene: Scene, number: Word, nominal: Nominal) -> Nominal:
    """In "Al and Bo sing on two different days", each has one of the days."""
    subject = recall(scene, "Subject")
    size = subject.nominal.size if isinstance(subject, Quantified) else None
    if isinstance(subject, Quantified) and subject.has("definite") and subject.nominal.plural:
        size = size or number.number
    if number.number != (len(subject.members) if isinstance(subject, Group) else size):
        raise Mismatch
    return nominal


@primitive
def exchanged_alike(scene: Scene, adjunct: Any) -> Predication:
    """ "Does so on Friday" replaces an earlier "on Monday", but not an "in Rome"."""
    last = said_before(scene, "Core")
    if not (isinstance(last, Adjoined) and _roles_of(last.adjunct) == _roles_of(adjunct)):
        raise Mismatch
    return Adjoined(last.predicate, adjunct)


def _roles_of(adjunct: Any) -> set[str]:
    said = subformulas(verb("do", (Role("subj", fresh()), adjunct)))
    atoms = (node for node in said if isinstance(node, Atom) and node.predicate.name == "do")
    return {role for atom in atoms for role in atom.predicate.roles}


@primitive
def just_transitive(scene: Scene) -> Transitive:
    """The verb of the last clause, if that has an object."""
    since = takewhile(lambda phrase: phrase[0] != "Subject", reversed(scene.phrases))
    found: Transitive | None = next((m for category, m in since if category == "Transitive"), None)
    if found is None:
        raise Mismatch
    return found


@primitive
def time_before(scene: Scene) -> Any:
    """The adjunct that "then" stands for."""
    adjunct = recall(scene, "Single")
    if _roles_of(adjunct) not in (
        {"subj", "in"},
        {"subj", "on"},
        {"subj", "at"},
        {"subj", "during"},
    ):
        raise Mismatch
    return adjunct


@primitive
def taken_for_granted(scene: Scene, noun: str) -> Callable[[Clause], Formula]:
    """ "That week", where the sentence has named none, is when everything happens."""
    phrases = scene.of_this_sentence("Simple")
    names = (p.term.name for p in phrases if isinstance(p, Named) and isinstance(p.term, Const))
    nouns = (n.head for n in scene.of_this_sentence("Head"))
    if any(noun in said for said in (*names, *nouns)):
        raise Mismatch
    return lambda clause: clause(())
