""" "No one", where the cast has pilots and stewards apart, is no pilot and no steward."""

from dataclasses import replace
from functools import partial

from grammar.operations import conjoin, constants, disjoin, subformulas, transform
from grammar.terms import TRUE, Atom, Formula, Given, Quant
from interpreter.games.domains import sort_named
from interpreter.games.evidence import description
from interpreter.games.guesses import are_people
from interpreter.games.words import BELONGING
from interpreter.games.world import World
from scope.logic.word_axioms import PERSON

_ANYONE = BELONGING | {PERSON.name, "individual"}


def with_all_people(f: Formula, world: World) -> Formula:
    people = [i for i, sort in enumerate(world.cast.sorts) if sort.nouns and are_people(sort)]
    return transform(f, partial(_spelt_out, world, people)) if len(people) > 1 else f


def _spelt_out(world: World, people: list[int], f: Formula) -> Formula:
    total = sum(len(world.cast.members(sort)) for sort in people)
    match f:
        case Given(Quant("count") as size, Quant("forall") as q) if q.restrictor == TRUE:
            if size.count and size.count.low == total:  # "each of the six"
                return _of_each_sort(world, people, q)
        case Quant(restrictor=Atom(noun, (_,))) if noun.name in _ANYONE:
            if not world.cast.sorts_named(noun.name) and not any(
                map(world.cast.named, noun.modifiers)
            ):
                return _of_each_sort(world, people, f)
    return f


def _of_each_sort(world: World, people: list[int], q: Quant) -> Formula:
    """A clause that has one of the sorts in it already is about the other."""
    is_universal = q.kind == "forall" or (q.count is not None and q.count.high == 0)
    binders = (node for node in subformulas(q.body) if isinstance(node, Quant))
    spoken = {sort_named(world, *description(n.restrictor, n.var)) for n in binders}
    spoken |= {member.sort for name in constants(q) for member in world.entity(name.name)}
    if not (is_universal or q.kind == "exists") or not spoken.isdisjoint(people):
        return q
    nouns = (replace(PERSON, name=world.cast.sorts[sort].nouns[0]) for sort in people)
    each = (replace(q, restrictor=Atom(noun, (q.var,))) for noun in nouns)
    return (conjoin if is_universal else disjoin)(*each)
