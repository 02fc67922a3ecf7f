"""Ranks within a description: "the first cook" need not be first of all."""

from collections.abc import Callable

from grammar.operations import (
    conjoin,
    conjuncts,
    transform,
)
from grammar.orders import order_of_rank
from grammar.terms import (
    Atom,
    Const,
    Count,
    Equal,
    Formula,
    Predicate,
    Quant,
    Term,
    Var,
)
from interpreter.games.atoms import Atoms
from interpreter.games.constraints import (
    Constraint,
    all_of,
    counted,
)
from interpreter.games.domains import Domain, Scope
from interpreter.games.placing import as_rank, named_place
from interpreter.games.steps import Fits, Values
from interpreter.games.world import Entity, World
from scope.logic.word_axioms import PERSON

_IN = Predicate("be", "verb", ("subj", "in"))


def with_ranks_in_groups(f: Formula, world: World) -> Formula:
    """To be "last in the express line" is to be the last of those in it, where all have one order."""
    scale, rows = world.layout.scale, len(world.rows)
    if len(scale) != 1 or not world.cast.sorts[scale[0]].anonymous or len(world.times) != rows:
        return f

    def is_group(term: Term | None) -> bool:
        sorts = Domain([world.entity(term.name)]).sorts if isinstance(term, Const) else ()
        groups = (world.cast.sorts[sort] for sort in sorts if sort in world.columns)
        return any(not g.quality and 1 < len(g.members) <= rows // 2 for g in groups)

    def within(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and isinstance(q.restrictor, Atom)):
            return q
        said, rank = q.restrictor, q.body
        is_ranked = (
            isinstance(rank, Atom) and rank.predicate.kind == "rank" and rank.args == (q.var,)
        )
        group = said.role("in")
        if not (is_ranked and group and is_group(group) and said.role("occasion") == q.var):
            return q
        among = conjoin(Atom(PERSON, (q.var,)), Atom(_IN, (q.var, group)), rank)
        return Quant("exists", q.var, among, Equal(q.var, said.args[0]))

    return transform(f, within) if (scale[0],) != world.layout.hub else f


def ranked(
    atoms: Atoms, q: Quant, domain: Domain, scope: Scope, test: Callable[[Formula], Fits]
) -> Fits:
    """When each value fits the restrictor. "The first cook" ranks only those that fit the rest."""
    restrictor = transform(q.restrictor, lambda n: as_rank(n) if isinstance(n, Atom) else n)
    parts = conjuncts(restrictor)
    ranks = [p for p in parts if isinstance(p, Atom) and p.predicate.kind == "rank"]
    absolute = test(restrictor)
    if len(ranks) != 1 or ranks[0].args != (q.var,) or named_place(atoms, ranks[0].predicate):
        return absolute
    rank, world = ranks[0].predicate, atoms.world
    rest = test(conjoin(*(p for p in parts if p is not ranks[0])))
    assert rank.distance
    around = _around(atoms, q, domain, scope)
    word, ahead = order_of_rank(rank.name), Count(rank.distance.low - 1, rank.distance.low - 1)

    def fits(values: Values) -> dict[Entity, Constraint]:
        others = rest(values)
        if len(others) == len(domain.values) and all(
            fit is True or fit == world.link(value) for value, fit in others.items()
        ):
            return absolute(values)

        def has_rank(value: Entity) -> Constraint:
            line = _value(world, around, values) if around else ()
            leads = (
                all_of((others[v], world.order(word, (*v, *line), (*value, *line))))
                for v in others
                if v != value
            )
            return counted(leads, ahead)

        return {v: all_of((fit, world.link(v), has_rank(v))) for v, fit in others.items()}

    return fits


def _value(world: World, term: Term, values: Values) -> Entity:
    if isinstance(term, Const):
        return world.entity(term.name)
    assert isinstance(term, Var)
    return values[term.index]


def _around(atoms: Atoms, q: Quant, domain: Domain, scope: Scope) -> Term | None:
    """The line of a grid within which things are ranked: "the last film on Friday"."""
    hub = atoms.world.layout.hub
    links = (a for a in conjuncts(q.restrictor) if isinstance(a, Atom) and q.var in a.args)
    for term in (term for atom in links for term in atom.args if len(hub) > 1):
        sorts = atoms.domain(term, scope).sorts
        if len(sorts) == 1 == len(domain.sorts) and sorts[0] in hub and sorts != domain.sorts:
            return term
    return None
