"""What the quantifiers of a rule suggest about how many cells may hold."""

from dataclasses import dataclass, field
from itertools import product

from grammar.operations import (
    subformulas,
)
from grammar.terms import (
    Atom,
    Const,
    Quant,
    Term,
)
from interpreter.games.atoms import Atoms
from interpreter.games.domains import Domain, is_placing
from interpreter.games.quantities import size_of
from interpreter.games.steps import Setting


@dataclass(frozen=True)
class Hints:
    """Each sort with one of which it may have several, and the sorts of which a row may have none.

    `tied` has the sets of sorts that some clause of the set-up relates, and `one_way` the verbs
    that link one row to another but not back.
    """

    plural: set[tuple[int, int]] = field(default_factory=set)
    optional: set[int] = field(default_factory=set)
    tied: set[frozenset[int]] = field(default_factory=set)
    one_way: set[str] = field(default_factory=set)

    def take(self, other: Hints) -> None:
        self.plural.update(other.plural)
        self.optional.update(other.optional)
        self.tied.update(other.tied)
        self.one_way.update(other.one_way)


def hints_of(atoms: Atoms, q: Quant, domain: Domain, at: Setting) -> Hints:
    hints = Hints()
    if size_of(atoms.world, domain)(domain.values[-1]) > 1:
        return hints
    words = q.source.words if q.source else ""
    if q.kind == "forall":
        several, f = words in ("any", "every"), q.restrictor
    elif q.count:
        is_ruled_out = at.denied and q.count.high in (None, q.count.low)
        most = q.count.low - 1 if is_ruled_out else q.count.high
        several, f = most is None or most > 1, q.body
    else:
        several, f = words.startswith(("at least", "one or more")), q.body
    related = (n for n in subformulas(f) if isinstance(n, Atom) and not is_placing(n))
    partners = [term for atom in related if q.var in atom.args for term in atom.args]
    known = (t for t in partners if t in at.scope or isinstance(t, Const))
    owners = {sort for term in known for sort in _sorts_of(atoms, term, at)} - set(domain.sorts)
    if several:
        hints.plural.update(product(owners, domain.sorts))
    if owners and words.startswith("at most"):
        hints.optional.update(domain.sorts)
    return hints


def _sorts_of(atoms: Atoms, term: Term, at: Setting) -> tuple[int, ...]:
    if isinstance(term, Const):
        return Domain([atoms.world.entity(term.name)]).sorts
    return atoms.domain(term, at.scope).sorts
