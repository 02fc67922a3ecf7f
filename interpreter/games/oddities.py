"""Signs that a formula is not what its sentence meant."""

from grammar.operations import (
    conjuncts,
    subformulas,
    substitute,
)
from grammar.terms import (
    Atom,
    Const,
    Equal,
    Formula,
    Quant,
)
from interpreter.games.domains import Domain
from interpreter.games.sorts import key
from interpreter.games.world import World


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
