"""Signs that a formula is not what its sentence meant."""

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    subformulas,
    substitute,
)
from grammar.terms import (
    Atom,
    Const,
    Count,
    Equal,
    Formula,
    Not,
    Quant,
)
from interpreter.games.domains import Domain, is_placing
from interpreter.games.evidence import description
from interpreter.games.sorts import key
from interpreter.games.world import World
from scope.places import source_of


def compares_itself(order: Atom, whole: Formula) -> bool:
    """Whether it puts a thing before itself, as when "it" is given the wrong antecedent."""
    if len(order.args) != 2:
        return False
    occasions = [
        substitute(q.restrictor, {q.var: Const("")})
        for q in subformulas(whole)
        if isinstance(q, Quant) and q.var in order.args and isinstance(q.restrictor, Atom)
        if q.restrictor.role("occasion") == q.var and q.source is None
    ]
    return order.args[0] == order.args[1] or (len(occasions) == 2 and occasions[0] == occasions[1])


def is_odd_description(world: World, q: Quant, domain: Domain) -> bool:
    """Whether a description picks out nothing ("the race", of four), or a member twice over."""
    noun = q.restrictor
    if len(domain.values) == 1:
        atoms = [part for part in conjuncts(noun) if isinstance(part, Atom)]
        return {"noun", "order"} <= {atom.predicate.kind for atom in atoms}
    if not (isinstance(noun, Atom) and len(noun.args) == 1 and noun.predicate.kind == "noun"):
        return False
    sort = world.cast.sorts[domain.sorts[0]]
    # "The colour is red" is about whatever colour a thing has.
    equated = any(isinstance(n, Equal) and q.var in (n.left, n.right) for n in subformulas(q))
    words = {key(noun.predicate.name), *map(key, noun.predicate.modifiers)}
    return words <= {*sort.nouns, *sort.words} and not equated


def is_only_setting(world: World, q: Quant, domain: Domain) -> bool:
    """Whether "the group" is the whole that the game is about, though a sort has that noun too."""
    if domain.loose or len(domain.sorts) != 1 or not is_odd_description(world, q, domain):
        return False
    (sort,), nouns = domain.sorts, world.cast.sorts[domain.sorts[0]].nouns
    is_second_name = bool(domain.nouns) and domain.nouns[0] in nouns[1:] and world.layout.selects
    return sort in world.fixed or is_second_name


def is_some(world: World, q: Quant, domain: Domain) -> bool:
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


def is_one_of_several(q: Quant) -> bool:
    """ "One oak faces another oak" is as true of the other, so it cannot mean exactly one."""
    if q.count != Count(1, 1) or source_of(q).words != "one":
        return False
    own = description(q.restrictor, q.var)
    return any(
        isinstance(other, Quant)
        and other.kind == "exists"
        and Not(Equal(other.var, q.var)) in conjuncts(other.restrictor)
        and description(other.restrictor, other.var) == own
        for other in subformulas(conjoin(q.restrictor, q.body))
    )
