"""What follows from the roles and modifiers of atoms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from grammar.operations import subformulas
from grammar.terms import (
    TRUE,
    Atom,
    Compare,
    Count,
    Equal,
    Formula,
    Not,
    Predicate,
    Quant,
    Term,
    Var,
)
from scope.abilities import deed_of
from scope.logic.axioms import general, rule
from scope.logic.order_axioms import order_axioms
from scope.logic.vocabulary import vocabulary
from scope.logic.word_axioms import word_axioms


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A former judge need not be a judge, and who almost wins does not win.
_NON_INTERSECTIVE = _words(
    "alleged allegedly almost apparent apparently artificial counterfeit ex fake false falsely "
    "former formerly future hardly imaginary imitation maybe mock nearly non ostensibly perhaps "
    "possible possibly potential potentially presumably probably prospective purported "
    "purportedly rarely reportedly scarcely seemingly seldom so-called supposed supposedly toy "
    "vice virtually would-be"
)
# Verbs whose "with" names a partner, not a tool or a topic.
_COMITATIVE = _words(
    "argue associate chat collaborate collide compete converse cooperate correspond dance dine "
    "live lunch meet negotiate pair partner perform rehearse ride room serve share sing sit speak "
    "stay study swim talk team train travel walk work"
)
_MUTUAL_VERBS = _words("adjoin border equal marry meet resemble touch")
_MUTUAL_NOUNS = _words(
    "classmate colleague cousin neighbor neighbour partner relative roommate sibling spouse "
    "teammate twin"
)
_MUTUAL_ADJECTIVES = _words(
    "adjacent close consecutive different distinct equal identical married near next opposite "
    "parallel related similar"
)
_MUTUAL_PREPOSITIONS = _words("alongside beside near next_to opposite with")
_MUTUAL_PASSIVES = {(verb, ("obj", "to")) for verb in ("connect", "engage", "marry", "relate")}
_IMPLICIT_ROLES = ("subj", "occasion")


def background(formulas: Sequence[Formula]) -> list[Formula]:
    """What the prover knows of the formulas' words, and that their names are distinct."""
    names = vocabulary(formulas).names
    return [*meaning_axioms(formulas), *(Not(Equal(*pair)) for pair in combinations(names, 2))]


def meaning_axioms(formulas: Sequence[Formula]) -> list[Formula]:
    predicates = list(vocabulary(formulas).predicates)
    axioms = [axiom for p in predicates for axiom in _locations(p)]
    axioms += [axiom for p in predicates for axiom in _ability(p)]
    axioms += [axiom for pair in permutations(predicates, 2) for axiom in _description(*pair)]
    axioms += order_axioms(predicates)
    axioms += word_axioms(predicates)
    predicates = list(vocabulary([*formulas, *axioms]).predicates)
    axioms += [axiom for pair in permutations(predicates, 2) for axiom in _weakening(*pair)]
    axioms += [axiom for p in predicates for axiom in _symmetry(p)]
    repeated = _repeated_verbs(formulas)
    axioms += [_happens_once(p) for p in predicates if _names_event(p, predicates, repeated)]
    return list(dict.fromkeys(axioms))


def _weakening(strong: Predicate, weak: Predicate) -> Iterator[Formula]:
    """Roles and modifiers can be dropped, and an unspoken agent or occasion still exists."""
    if (strong.name, strong.kind) != (weak.name, weak.kind):
        return
    if (strong.distance, strong.unit) != (weak.distance, weak.unit):
        return  # distances belong to the axioms of orders
    dropped = set(strong.modifiers) - set(weak.modifiers)
    if not set(weak.modifiers) <= set(strong.modifiers) or dropped & _NON_INTERSECTIVE:
        return
    added = [role for role in weak.roles if role not in strong.roles]
    if any(role not in _IMPLICIT_ROLES for role in added):
        return
    premise = general(strong)
    fillers = {role: Var(place) for place, role in enumerate(added, len(strong.roles))}
    known = dict(zip(_numbered(strong.roles), premise.args, strict=True))
    args = (known.get(key) or fillers.get(key[0]) for key in _numbered(weak.roles))
    filled = tuple(arg for arg in args if arg is not None)
    if len(filled) == len(weak.roles):
        conclusion: Formula = Atom(weak, filled)
        for filler in fillers.values():
            conclusion = Quant("exists", filler, TRUE, conclusion)
        yield rule([premise], conclusion)


def _ability(p: Predicate) -> Iterator[Formula]:
    """What is done can be done."""
    if deed := deed_of(p):
        yield rule([general(deed)], general(p))


def _description(compound: Predicate, adjective: Predicate) -> Iterator[Formula]:
    """A book that is good is a good book."""
    if (compound.kind, adjective.kind, adjective.roles) != ("noun", "adjective", ("subj",)):
        return
    if adjective.name in set(compound.modifiers) - _NON_INTERSECTIVE:
        rest = tuple(m for m in compound.modifiers if m != adjective.name)
        noun = general(replace(compound, modifiers=rest))
        yield rule([noun, general(adjective)], general(compound))


def _numbered(roles: Sequence[str]) -> list[tuple[str, int]]:
    """Tell apart the uses of a preposition that occurs twice."""
    return [(role, roles[:place].count(role)) for place, role in enumerate(roles)]


def _locations(p: Predicate) -> Iterator[Formula]:
    """To be in Rome with Bo is to be in Rome and to be with Bo."""
    if _is_location(p) and len(p.roles) > 2:
        whole = general(p)
        parts = [
            Atom(replace(p, roles=("subj", role)), (whole.args[0], arg))
            for role, arg in zip(p.roles[1:], whole.args[1:], strict=True)
        ]
        yield rule(parts, whole)
        yield from (rule([whole], part) for part in parts)


def _is_location(p: Predicate) -> bool:
    plain = p.roles[:1] == ("subj",) and "occasion" not in p.roles and not p.modifiers
    return (p.name, p.kind) == ("be", "verb") and plain


def _symmetry(p: Predicate) -> Iterator[Formula]:
    if (p.name, p.roles) in _MUTUAL_PASSIVES:
        yield rule([general(p)], Atom(p, general(p).args[::-1]))
    if p.roles[:1] != ("subj",) or len(p.roles) < 2 or _NON_INTERSECTIVE.intersection(p.modifiers):
        return
    if p.kind == "verb" and p.name in _COMITATIVE and "with" in p.roles:
        partner = p.roles.index("with")
    elif _is_mutual(p):
        partner = 1
    else:
        return
    atom = general(p)
    swapped = list(atom.args)
    swapped[0], swapped[partner] = swapped[partner], swapped[0]
    yield rule([atom], Atom(p, tuple(swapped)))
    if p.name == "adjacent":
        yield rule([atom], Not(Equal(*atom.args)))


def _is_mutual(p: Predicate) -> bool:
    """Whether its first two participants can change places."""
    if p.kind == "verb" and p.name in _MUTUAL_VERBS:
        return p.roles[1] == "obj"
    return len(p.roles) == 2 and (
        (p.kind == "noun" and p.name in _MUTUAL_NOUNS and p.roles[1] == "of")
        or (p.kind == "adjective" and p.name in _MUTUAL_ADJECTIVES and p.roles[1] in ("to", "from"))
        or (_is_location(p) and p.roles[1] in _MUTUAL_PREPOSITIONS)
    )


def _repeated_verbs(formulas: Sequence[Formula]) -> set[str]:
    """The verbs whose occasions are counted."""
    return {
        atom.predicate.name
        for f in formulas
        for binder in subformulas(f)
        if isinstance(binder, Quant | Compare) and _counts(binder)
        for atom in subformulas(binder)
        if isinstance(atom, Atom) and atom.role("occasion") == binder.var
    }


def _counts(binder: Quant | Compare) -> bool:
    if isinstance(binder, Compare):
        return True
    return binder.kind not in ("exists", "the") and binder.count != Count(0, 0)


def _names_event(p: Predicate, predicates: Sequence[Predicate], repeated: set[str]) -> bool:
    """Beside "plays the waltz" and "plays the polka", a bare "plays" names no one event."""
    if "occasion" not in p.roles or p.name in repeated:
        return False
    detail = {*p.roles, *p.modifiers}
    return not any(
        other.name == p.name and "occasion" in other.roles
        for other in predicates
        if detail < {*other.roles, *other.modifiers}
    )


def _happens_once(p: Predicate) -> Formula:
    once, place, again = general(p), p.roles.index("occasion"), Var(len(p.roles))
    args: tuple[Term, ...] = (*once.args[:place], again, *once.args[place + 1 :])
    return rule([once, Atom(p, args)], Equal(once.args[place], again))
