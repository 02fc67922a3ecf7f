"""Deeds as subjects, settings, and the members of a run."""

from collections.abc import Callable

from grammar.operations import conjoin, subformulas
from grammar.semantics.base import Mismatch, exists, forall, primitive, with_trait
from grammar.semantics.groups import Group, one_of
from grammar.semantics.nominals import Nominal, pin_plurals
from grammar.semantics.phrases import Phrase, with_asides
from grammar.semantics.predicates import Ordering
from grammar.terms import Atom, Count, Equal, Formula, Not, Term
from grammar.unscoped import Island


@primitive
def with_a_known_object(doing: Formula, deed: Term) -> Formula:
    """ "Mixing the paints" is something done, where "mixing paints" only names an activity."""
    atoms = (node for node in subformulas(doing) if isinstance(node, Atom))
    if not any(atom.role("subj") == deed and atom.role("obj") for atom in atoms):
        raise Mismatch
    return with_trait(doing, "definite")


@primitive
def somewhere_there(placed: Formula) -> Formula:
    """What is "in the towns" is in one of them."""
    return pin_plurals(placed, "exists")


@primitive
def one_and_another(things: Nominal, said: Callable[[Term, Term], Formula]) -> Formula:
    def of_another(one: Term) -> Formula:
        return exists(lambda y: conjoin(things.of(y), Not(Equal(y, one))), lambda y: said(one, y))

    return with_asides(things.asides, exists(things.of, of_another))


@primitive
def among_all(things: Phrase, x: Term) -> Formula:
    """Being one of "Al and Bo", or of "the talks given by Al and Bo"."""
    if isinstance(things, Group):
        return one_of(things, x)
    return Not(Island(things(lambda y: Not(Equal(x, y)))))


@primitive
def in_turn(things: Nominal, said: Callable[[Term, Term], Formula]) -> Formula:
    """Said of any two whose numbers follow each other."""
    lower = Ordering("lower_numbered", Count(1, 1))

    def with_the_next(x: Term) -> Formula:
        return forall(lambda y: conjoin(things.of(y), lower(x, y)), lambda y: said(x, y))

    return forall(things.of, with_the_next)
