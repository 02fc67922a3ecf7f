"""What follows from the meanings of particular words: having, people, opposites."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from grammar.people import names_people
from grammar.terms import Atom, Formula, Not, Predicate, Var
from scope.logic.axioms import general, rule

PERSON = Predicate("person", "noun", ("subj",))
_HAVE = Predicate("have", "verb", ("subj", "obj"))
WITH = Predicate("be", "verb", ("subj", "with"))
_TRUE_OF_ALL = (Predicate("thing", "noun", ("subj",)), Predicate("exist", "verb", ("subj",)))
_OWNING = ("own", "possess")
_NEGATIVE_PREFIXES = ("un", "non-", "non", "dis", "il", "im", "in", "ir")
_NOT_NEGATIVE = frozenset({"different", "famous", "flammable", "habitable", "valuable"})
_OPPOSITES = frozenset(
    tuple(pair.split("/"))
    for pair in (
        "absent/present alive/dead asleep/awake cheap/expensive clean/dirty cold/hot dry/wet "
        "empty/full even/odd false/true fast/slow guilty/innocent happy/sad heavy/light "
        "married/single poor/rich short/tall long/short strong/weak old/young new/old female/male"
    ).split()
)
_X, _Y = Var(0), Var(1)


def word_axioms(predicates: Sequence[Predicate]) -> Iterator[Formula]:
    yield from _possession(predicates)
    if PERSON in predicates:
        people = (p for p in predicates if p.kind == "noun" and names_people(p.name))
        yield from (rule([general(p)], general(PERSON)) for p in people if p.name != "person")
    yield from (rule([], general(p)) for p in predicates if p in _TRUE_OF_ALL)
    for one, other in permutations(predicates, 2):
        if one.kind == "noun" and other == Predicate(one.name.title(), "adjective", one.roles):
            yield from _nationality(one, other, predicates)
        elif one.name == f"un{other.participle}" and len(one.roles) == len(other.roles) == 1:
            yield rule([general(one)], Not(general(other)))  # unmarried, married
        elif replace(one, name=other.name) == other:
            if _excludes(one, other):
                yield rule([general(one)], Not(general(other)))
                if one.name.endswith(("able", "ible")):  # nothing lies between these two
                    yield rule([Not(general(other))], general(one))
            elif one.kind == "verb" and one.name in _OWNING and other.name == "have":
                yield rule([general(one)], general(other))


def _possession(predicates: Sequence[Predicate]) -> Iterator[Formula]:
    """Al's sister is a sister that Al has, and a boat that he owns is his."""
    verbs = [p for p in predicates if replace(p, name="have") == _HAVE]
    if WITH in predicates and _HAVE in predicates:  # a cook with a van has one
        yield rule([general(WITH)], general(_HAVE))
        yield rule([general(_HAVE)], general(WITH))
    for noun in (p for p in predicates if p.kind == "noun" and p.roles == ("subj", "of")):
        plain = general(replace(noun, roles=("subj",)))
        for verb in verbs:
            if verb.name in ("have", *_OWNING):
                yield rule([plain, Atom(verb, (_Y, _X))], general(noun))
            if verb.name == "have":
                yield rule([general(noun)], Atom(verb, (_Y, _X)))


def _nationality(
    noun: Predicate, adjective: Predicate, predicates: Sequence[Predicate]
) -> Iterator[Formula]:
    """A Greek is Greek, and so is a Greek poet a Greek."""
    yield rule([general(noun)], general(adjective))
    for person in (p for p in predicates if p.kind == "noun" and names_people(p.name)):
        yield rule([general(person), general(adjective)], general(noun))


def _excludes(one: Predicate, other: Predicate) -> bool:
    if one.modifiers or (one.kind != "adjective" and "subj" in one.roles):
        return False
    if (one.name, other.name) in _OPPOSITES:
        return True
    negated = (prefix + other.name for prefix in _NEGATIVE_PREFIXES)
    return one.kind == "adjective" and one.name in negated and other.name not in _NOT_NEGATIVE
