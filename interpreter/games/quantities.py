"""What a quantifier makes of the values that fit it."""

from collections.abc import Callable

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    free_variables,
)
from grammar.terms import (
    Count,
    Quant,
)
from interpreter.games.asides import without_asides
from interpreter.games.constraints import (
    Constraint,
    all_of,
    any_of,
    counted,
    implies,
    weighted,
)
from interpreter.games.domains import Domain
from interpreter.games.evidence import description
from interpreter.games.game import Ungrounded
from interpreter.games.runs import in_a_row
from interpreter.games.world import Entity, World
from scope.places import source_of


def combiner(
    world: World, q: Quant, domain: Domain, run: int
) -> Callable[[dict[Entity, tuple[Constraint, Constraint]]], Constraint]:
    """Takes whether each value fits the restrictor and the body."""
    count = q.count
    if run:
        return lambda said: in_a_row(world, q, run, {v: all_of(said[v]) for v in said})
    if q.kind == "forall":
        return lambda said: all_of(implies(*pair) for pair in said.values())
    if q.kind in ("exists", "the"):
        return lambda said: any_of(map(all_of, said.values()))
    if count:
        size = size_of(world, domain)
        return lambda said: weighted(((size(v), all_of(said[v])) for v in said), count)
    if q.kind == "most":
        return lambda said: weighted(
            [term for pair in said.values() for term in ((2, all_of(pair)), (-1, pair[0]))],
            Count(1, None),
        )
    raise Ungrounded(q.kind)


def size_of(world: World, domain: Domain) -> Callable[[Entity], int]:
    """How much a value counts for: a rating of three is three stars."""
    sort = world.cast.sorts[domain.sorts[0]]
    if (numbers := sort.numbers) and sort.unit and sort.unit in domain.nouns:
        return lambda value: numbers[value[0].place]
    return lambda _: 1


def sign_of(q: Quant) -> int:
    """How the truth of a quantifier's body bears on its own."""
    if q.count is None or q.count.high is None:
        return 1
    return 0 if q.count.low else -1


def total(world: World, q: Quant) -> Constraint | None:
    """ "The cooks get nine awards in all" counts an award once for each cook who gets it."""
    if not q.count or len(world.cast.sorts) != 2 or any(constants(q)):
        return None
    parts = conjuncts(without_asides(conjoin(q.restrictor, q.body)))
    each = next((part for part in parts if isinstance(part, Quant)), None)
    if not (each and each.kind == "forall" and "definite" in source_of(each).traits):
        return None
    nouns = description(q.restrictor, q.var)[0]
    if not nouns or world.cast.sorts_named(nouns[0]) or q.var not in free_variables(each.body):
        return None
    values = [member for column in world.columns for member in world.cast.members(column)]
    return counted((world.cell(row, value) for row in world.rows for value in values), q.count)
