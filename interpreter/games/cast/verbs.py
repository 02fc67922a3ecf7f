"""Sorts of verbs, where the rules tell of two different things that the cast does."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from grammar.operations import subformulas
from grammar.terms import Atom, Const, Formula, Quant, Term
from grammar.unscoped import Slot
from interpreter.games.cast.gathering import CHOOSING, Evidence
from interpreter.games.evidence import description
from interpreter.games.sorts import Cast, Sort

_EMPTY = CHOOSING | {"be", "have", "do", "include", "assign", "schedule", "place", "occur"}


class Deed(NamedTuple):
    """A verb of a rule that links two sorts, and its subject."""

    verb: str
    doer: Term


def rival_deeds(cast: Cast, evidence: Evidence) -> list[Sort]:
    """ "Graduates in" and "marries in": two links between the same two sorts."""
    if len(cast.sorts) != 2:
        return []
    deeds = [deed for deed in _deeds(cast, evidence) if deed.verb not in _EMPTY]
    common = [verb for verb, count in Counter(deed.verb for deed in deeds).items() if count > 1]
    doers = [{d.doer for d in deeds if d.verb == v and isinstance(d.doer, Const)} for v in common]
    if len(common) == 2 and (doers[0] & doers[1] or evidence.scenery.issuperset(common)):
        return [Sort(common, quality=True)]
    return []


def _deeds(cast: Cast, evidence: Evidence) -> Iterator[Deed]:
    for f in evidence.rules:
        for atom in subformulas(f):
            if isinstance(atom, Atom) and atom.predicate.kind == "verb":
                if len({sort for term in atom.args for sort in sorts_of(cast, term, f)}) > 1:
                    yield Deed(atom.predicate.name, atom.args[0])


def sorts_of(cast: Cast, term: Term, f: Formula) -> list[int]:
    """The sort of a term of a formula, if it has one."""
    if isinstance(term, Const):
        return [member.sort for member in cast.find(term.name)[:1]]
    for q in (q for q in subformulas(f) if isinstance(q, Quant) and q.var == term):
        names = [n for n in subformulas(q.restrictor) if isinstance(n, Slot)]
        if names and isinstance(names[0].member, Const):
            return sorts_of(cast, names[0].member, f)
        for noun in description(q.restrictor, term)[0]:
            return cast.sorts_named(noun)[:1]
    return []
