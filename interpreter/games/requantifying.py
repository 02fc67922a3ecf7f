"""Quantifiers that say more or less in a game than their formulas do."""

from dataclasses import replace

from grammar.numbers import cardinal
from grammar.operations import conjoin, conjuncts, constants, subformulas, substitute
from grammar.terms import TRUE, Atom, Count, Equal, Not, Quant
from interpreter.games.atoms import Atoms
from interpreter.games.domains import Domain, is_placing
from interpreter.games.evidence import description
from interpreter.games.sorts import key
from interpreter.games.steps import Setting
from interpreter.games.words import LIMITING
from interpreter.games.world import World
from scope.places import source_of


def as_meant(atoms: Atoms, q: Quant, domain: Domain, at: Setting) -> Quant:
    if (atoms.lenient and _is_cumulative(q, domain, at)) or _is_some(atoms.world, q, domain):
        return replace(q, kind="exists", count=None)
    if q.count is None or cardinal(source_of(q).words.split()) is None:
        return q
    if _is_limit(q):
        return replace(q, count=Count(0, q.count.high))
    is_denied = at.denied and q.count.low > 1  # "cannot read two"
    return replace(q, count=Count(q.count.low, None)) if is_denied or _is_mutual(q) else q


def counts_all_of(size: Quant, q: Quant) -> bool:
    """Whether an aside gives the number of all that a quantifier's bare noun is true of."""
    noun = q.restrictor
    if size.body != TRUE or not isinstance(noun, Atom):
        return False
    is_bare = len(noun.args) == 1 and not noun.predicate.modifiers
    return is_bare and substitute(size.restrictor, {size.var: q.var}) == noun


def is_more_than(domain: Domain, size: Quant) -> bool:
    """ "Each of exactly two parks", where there are three, is some two of them."""
    is_sort = description(size.restrictor, size.var)[0][:1] == [*domain.nouns[:1]] != []
    return is_sort and not domain.loose and bool(size.count and size.count.low < len(domain.values))


def _is_some(world: World, q: Quant, domain: Domain) -> bool:
    """ "Red lamps light bay 3" is not about all red lamps."""
    is_bare = q.kind == "forall" and "bare" in source_of(q).traits and domain.loose
    names = constants(q.body) if isinstance(q.body, Atom) and not is_placing(q.body) else ()
    return is_bare and any(world.entity(name.name) in domain.values for name in names)


def is_whole_kind(world: World, q: Quant) -> bool:
    """ "The silverware" is all of it."""
    noun = q.restrictor
    if q.kind != "the" or not isinstance(noun, Atom) or len(noun.args) > 1 or world.layout.selects:
        return False
    equated = any(isinstance(n, Equal) and q.var in (n.left, n.right) for n in subformulas(q))
    kind = world.cast.subtypes.get(key(noun.predicate.name), frozenset())
    return len(kind) > 1 and not (equated or world.cast.sorts[min(kind).sort].ordered)


def _is_limit(q: Quant) -> bool:
    """ "The crew is limited to four", "the van has room for three"."""
    atoms = [node for node in subformulas(q.body) if isinstance(node, Atom)]
    words = {atom.predicate.name for atom in atoms}
    roles = {role for atom in atoms for role in ("to", "for") if atom.role(role) == q.var}
    return ("to" in roles and bool(words & LIMITING)) or (
        "for" in roles and {"have", "room"} <= words
    )


def _is_mutual(q: Quant) -> bool:
    """ "One oak faces another oak" is as true of the other, so its number is not exact."""
    own = description(q.restrictor, q.var)
    return any(
        isinstance(other, Quant)
        and other.kind == "exists"
        and Not(Equal(other.var, q.var)) in conjuncts(other.restrictor)
        and description(other.restrictor, other.var) == own
        for other in subformulas(conjoin(q.restrictor, q.body))
    )


def _is_cumulative(q: Quant, domain: Domain, at: Setting) -> bool:
    """ "The bands perform in six slots", where there are six, gives each band only some of them."""
    whole = Count(len(domain.values), len(domain.values))
    return q.count == whole and any(outer.sorts for outer in at.scope.values()) and whole.low > 1
