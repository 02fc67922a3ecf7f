"""What the lists and descriptions within a rule add to it."""

from grammar.operations import (
    children,
    conjoin,
    conjuncts,
    constants,
    replace_node,
    requantify,
    subformulas,
    substitute,
    transform,
)
from grammar.terms import (
    TRUE,
    Atom,
    Formula,
    Given,
    Iff,
    Quant,
)
from interpreter.games.domains import sort_named
from interpreter.games.evidence import description
from interpreter.games.world import World


def narrowed(f: Formula, listing: Quant) -> Formula:
    """ "Two of the areas L, M and R" counts only those, though the cast has more areas."""
    assert isinstance(listing.body, Iff)
    for q in subformulas(f):
        if isinstance(q, Quant) and q.body != TRUE:
            noun, among = (
                substitute(side, {listing.var: q.var}) for side in children(listing.body)
            )
            if set(conjuncts(noun)) <= set(conjuncts(q.restrictor)):
                return replace_node(f, q, requantify(q, conjoin(q.restrictor, among), q.body))
    return f


def is_casting(aside: Formula) -> bool:
    """Whether an aside only lists or counts the cast."""
    return isinstance(aside, Quant) and (isinstance(aside.body, Iff) or aside.body == TRUE)


def is_open_number(world: World, size: Quant) -> bool:
    """Whether an aside counts those of a sort that fit something more, which the game leaves open."""
    nouns, words = description(size.restrictor, size.var)
    is_cast = sort_named(world, nouns, words) is not None or world.cast.subtypes.keys() & nouns
    if size.body != TRUE or not is_cast:
        return False
    if any(tells_of_cast(world, part) for part in conjuncts(size.restrictor)):
        return True
    return not world.layout.selects and any(map(world.cast.named, words))


def tells_of_cast(world: World, part: Formula) -> bool:
    is_noun = isinstance(part, Atom) and part.predicate.kind != "verb"
    return not is_noun and any(world.entity(name.name) for name in constants(part))


def without_asides(f: Formula) -> Formula:
    return transform(f, lambda node: node.body if isinstance(node, Given) else node)
