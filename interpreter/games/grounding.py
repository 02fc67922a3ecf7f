"""Expands a formula over a game's sorts into a constraint on the cells of its world."""

from __future__ import annotations

from collections.abc import Mapping

from grammar.errors import LimitError
from grammar.operations import conjoin, conjuncts, constants, free_variables
from grammar.orders import order_of_rank
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Count,
    Equal,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Var,
)
from interpreter.games.atoms import Atoms, Bindings
from interpreter.games.constraints import (
    Constraint,
    all_of,
    any_of,
    counted,
    iff,
    implies,
    negate,
    weighted,
)
from interpreter.games.domains import SCENERY, Domain, domain_of
from interpreter.games.game import Ungrounded
from interpreter.games.world import Entity, World
from scope.places import source_of

MAX_STEPS = 100_000  # nodes visited for one formula


def ground(
    world: World, f: Formula, values: Mapping[Var, Entity] | None = None, lenient: bool = False
) -> Constraint:
    """The constraint that a raw formula states, with modals erased. Raises `Ungrounded`.

    `lenient` is for the set-up, whose unknown words are scenery.
    """
    values = dict(values or {})
    domains = {var: Domain([value]) for var, value in values.items()}
    return Grounder(world, lenient).ground(f, Bindings(values, domains))


class Grounder:
    """`plural` collects the sorts of which the formulas allow one thing to have several."""

    def __init__(self, world: World, lenient: bool = False) -> None:
        self.world = world
        self.atoms = Atoms(world, lenient)
        self.plural: set[int] = set()
        self._domains: dict[int, tuple[Formula, Domain]] = {}
        self._free: dict[int, tuple[Quant, tuple[Var, ...]]] = {}
        self._expanded: dict[tuple[object, ...], Constraint] = {}
        self._steps = 0

    def ground(self, f: Formula, bound: Bindings, describing: bool = False) -> Constraint:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise LimitError("A rule has too many combinations to expand.")

        def inner(g: Formula) -> Constraint:
            return self.ground(g, bound, describing)

        match f:
            case Atom():
                return self.atoms.atom(f, bound, describing)
            case Quant():
                return self._remembered(f, bound, describing)
            case And():
                return all_of(map(inner, f.parts))
            case Or():
                return any_of(map(inner, f.parts))
            case Not():
                return negate(inner(f.body))
            case Equal():
                return self.atoms.equal(f.left, f.right, bound)
            case Among():
                return any_of(self.atoms.equal(f.term, member, bound) for member in f.members)
            case Implies():
                return implies(inner(f.condition), inner(f.consequence))
            case Iff():
                return iff(inner(f.left), inner(f.right))
            case Modal():
                return inner(f.body)
            case Given():
                return all_of((self._aside(f.aside, bound), inner(f.body)))
            case Compare():
                return self._compared(f, bound)
        raise Ungrounded(type(f).__name__)

    def _remembered(self, q: Quant, bound: Bindings, describing: bool) -> Constraint:
        """A quantifier is expanded once for each value of the variables that it uses."""
        if id(q) not in self._free:
            self._free[id(q)] = (q, tuple(free_variables(q)))
        situation = (id(q), describing, *map(bound.values.get, self._free[id(q)][1]))
        if situation not in self._expanded:
            self._expanded[situation] = self._quantified(q, bound, describing)
        return self._expanded[situation]

    def _aside(self, aside: Formula, bound: Bindings) -> Constraint:
        if isinstance(aside, Quant) and aside.kind == "count" and aside.body == TRUE:
            try:  # "the five cooks" may count those chosen, or those of some kind
                return self.ground(aside, bound) or True
            except Ungrounded:
                return True
        return self.ground(aside, bound)

    def _domain(
        self, node: Formula, var: Var, restrictor: Formula, body: Formula, bound: Bindings, single: bool = False
    ) -> Domain:
        if id(node) not in self._domains:
            domain = domain_of(self.world, var, restrictor, body, bound.domains, single)
            self._domains[id(node)] = (node, domain)  # holding the node keeps its id its own
        return self._domains[id(node)][1]

    def _quantified(self, q: Quant, bound: Bindings, describing: bool) -> Constraint:
        single = q.kind in ("the", "exists") or "definite" in source_of(q).traits
        domain = self._domain(q, q.var, q.restrictor, q.body, bound, single)
        if domain.values == SCENERY:
            return self._of_scenery(q, bound.binding(q.var, (), domain), describing)
        fits = self._fitting(q, domain, bound)
        said = [
            (fit, self.ground(q.body, bound.binding(q.var, value, domain), describing))
            for value, fit in fits.items()
        ]
        if q.kind == "forall":
            return all_of(implies(fit, body) for fit, body in said)
        both = [all_of(pair) for pair in said]
        words = q.source.words if q.source else ""
        if q.kind in ("exists", "the"):
            if words.startswith(("at least", "one or more")) and q.source and bound.values:
                self.plural.update(domain.sorts)
            return any_of(both)
        if q.count:
            if (q.count.high is None or q.count.high > 1) and q.body != TRUE and _relates(q, bound):
                self.plural.update(domain.sorts)
            return counted(both, q.count)
        if q.kind == "most":
            return weighted(
                [*((2, c) for c in both), *((-1, c) for c in fits.values())], Count(1, None)
            )
        raise Ungrounded(q.kind)

    def _of_scenery(self, q: Quant, bound: Bindings, describing: bool) -> Constraint:
        self.atoms.require_known(q.restrictor)
        if q.count is not None and q.count.low != 1:
            raise Ungrounded(q.source.words if q.source else "a count")
        return self.ground(q.body, bound, describing)

    def _fitting(self, q: Quant, domain: Domain, bound: Bindings) -> dict[Entity, Constraint]:
        """When each value fits the restrictor. "The first cook" ranks only those that fit the rest."""

        def fitting(f: Formula) -> dict[Entity, Constraint]:
            found = (
                (v, self.ground(f, bound.binding(q.var, v, domain), True)) for v in domain.values
            )
            return {value: fit for value, fit in found if fit is not False}

        parts = conjuncts(q.restrictor)
        ranks = [p for p in parts if isinstance(p, Atom) and p.predicate.kind == "rank"]
        if len(ranks) != 1 or ranks[0].args != (q.var,) or self.atoms.names_place(ranks[0], domain):
            return fitting(q.restrictor)
        rank = ranks[0].predicate
        others = fitting(conjoin(*(part for part in parts if part is not ranks[0])))
        world = self.world
        if len(others) == len(domain.values) and all(
            fit is True or fit == world.link(value) for value, fit in others.items()
        ):
            return fitting(q.restrictor)
        assert rank.distance
        word, ahead = order_of_rank(rank.name), Count(rank.distance.low - 1, rank.distance.low - 1)

        def has_rank(value: Entity) -> Constraint:
            rivals = (
                all_of((fit, world.order(word, v, value)))
                for v, fit in others.items()
                if v != value
            )
            return counted(rivals, ahead)

        return {v: all_of((fit, world.link(v), has_rank(v))) for v, fit in others.items()}

    def _compared(self, f: Compare, bound: Bindings) -> Constraint:
        terms = []
        for weight, side in ((1, f.left), (-f.factor, f.right)):
            domain = self._domain(side, f.var, side, TRUE, bound)
            if domain.values == SCENERY:
                raise Ungrounded("a comparison")
            self.plural.update(domain.sorts)
            terms += [
                (weight, self.ground(side, bound.binding(f.var, v, domain))) for v in domain.values
            ]
        return weighted(terms, f.excess)


def _relates(q: Quant, bound: Bindings) -> bool:
    """Whether a count is of what some one thing has, rather than of how many there are in all."""
    return any(bound.values.get(var) for var in free_variables(q)) or bool(constants(q.body))
