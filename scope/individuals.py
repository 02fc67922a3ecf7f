"""What a reader assumes of the names in a text."""

from collections.abc import Sequence

from grammar.inflection import inflect
from grammar.numbers import is_point_on_scale
from grammar.operations import conjoin, conjuncts, constants, subformulas, substitute
from grammar.people import may_name_people, sex_of
from grammar.terms import TRUE, Atom, Const, Equal, Formula, Term
from scope.logic.word_axioms import PERSON


def one_spelling(formulas: Sequence[Formula]) -> list[Formula]:
    """ "Jazz" at the start of a sentence and "jazz" within one are the same thing."""
    names = sorted({c for f in formulas for c in constants(f)}, key=lambda c: (c.name, c.proper))
    spelling = {(name.name.lower(), name.proper): name for name in names}
    same: dict[Term, Term] = {n: spelling[n.name.lower(), n.proper] for n in names}
    return [substitute(f, same) for f in formulas]


def with_aliases(formulas: Sequence[Formula], premises: int) -> list[Formula]:
    """Distinct names are distinct things, unless one of the first formulas says that they are not."""
    aliases: dict[Term, Term] = {}
    for part in conjuncts(conjoin(*formulas[:premises])):
        match part:
            case Equal(Const(_, True), Const(name, True) as alias) if not is_point_on_scale(name):
                aliases[alias] = Const(name, proper=False)
    return [substitute(f, aliases) for f in formulas]


def personhood(formulas: Sequence[Formula]) -> Formula:
    """That "someone" and "everyone" cover the names that seem to be people's.

    Such a name does or is something, stands where "someone" does, or is a common given name,
    and no noun makes it a thing.
    """
    atoms = [n for f in formulas for n in subformulas(f) if isinstance(n, Atom)]
    if all(atom.predicate != PERSON for atom in atoms):
        return TRUE
    subjects = {atom.role("subj") for atom in atoms}
    people = {atom.args[0] for atom in atoms if atom.predicate == PERSON}
    filled = [(atom.predicate, *each) for atom in atoms for each in enumerate(atom.args)]
    personal = {(predicate, place) for predicate, place, arg in filled if arg in people}
    subjects |= {arg for predicate, place, arg in filled if (predicate, place) in personal}
    things = {
        atom.args[0]
        for atom in atoms
        if atom.predicate.kind == "noun" and not may_name_people(atom.predicate.name)
    }

    def seems_personal(name: Const) -> bool:
        if name.name in ("he", "she", "we", "you") or sex_of(name.name):
            return True
        capitalised = name.name[0].isupper() and not is_point_on_scale(name.name)
        return capitalised and name in subjects and name not in things

    names = dict.fromkeys(arg for atom in atoms for arg in atom.args if isinstance(arg, Const))
    return conjoin(*(Atom(PERSON, (name,)) for name in names if seems_personal(name)))


def samples(formulas: Sequence[Formula]) -> Formula:
    """That the name "butter" or "pears" is that of some butter, or of a pear."""
    names = {c.name.lower(): c for f in formulas for c in constants(f)}
    atoms = (n for f in formulas for n in subformulas(f) if isinstance(n, Atom))
    nouns = dict.fromkeys(a.predicate for a in atoms if a.predicate.kind == "noun")
    return conjoin(
        *(
            Atom(noun, (names[form],))
            for noun in nouns
            if len(noun.roles) == 1 and not noun.modifiers
            for form in (noun.name, inflect(noun.name, "NNS"))
            if form in names
        )
    )
