"""What follows from orders, distances and ranks. Orders are strict, and allow ties."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations, product

from grammar.orders import canonical_order, order_of_rank
from grammar.terms import FALSE, Atom, Count, Formula, Not, Predicate, Var
from scope.logic.axioms import general, rule

_ROLES = ("subj", "than")
# Units that count places. Someone's age can lie between two that are one year apart.
_PLACES = ("", "place", "position", "spot", "slot", "space", "seat", "floor", "row", "rank", "day")
_X, _Y, _Z = Var(0), Var(1), Var(2)


@dataclass(frozen=True, slots=True)
class _Order:
    """An order predicate, read forwards or backwards."""

    predicate: Predicate
    converse: bool = False

    def __call__(self, ahead: Var, behind: Var) -> Atom:
        return Atom(self.predicate, (behind, ahead) if self.converse else (ahead, behind))

    def reverse(self) -> _Order:
        return _Order(self.predicate, not self.converse)

    @property
    def gap(self) -> Count:
        distance = self.predicate.distance or Count(1, None)
        return Count(max(distance.low, 1), distance.high)


def order_axioms(predicates: Sequence[Predicate]) -> Iterator[Formula]:
    orders = dict.fromkeys(
        replace(p, roles=_ROLES, modifiers=())
        for p in predicates
        if p.kind == "order" and set(_ROLES) <= set(p.roles)
    )
    ranks = [p for p in predicates if p.kind == "rank"]
    used = {p.name for p in orders} | {order_of_rank(p.name) for p in ranks}
    families: dict[str, list[_Order]] = {}
    for p in orders:
        name, converse = canonical_order(p.name, used)
        families.setdefault(name, []).append(_Order(p, converse))
    ends: dict[str, list[tuple[Predicate, bool]]] = {}
    for p in ranks:
        if len(p.roles) == 1 and not p.modifiers:
            name, converse = canonical_order(order_of_rank(p.name), used)
            ends.setdefault(name, []).append((p, converse))
    for name, family in families.items():
        plain = [order for order in family if order.predicate.distance is None]
        base = plain[0] if plain else _Order(Predicate(name, "order", _ROLES))
        measured = [order for order in family if order not in plain]
        yield rule([base(_X, _X)], FALSE)
        yield rule([base(_X, _Y), base(_Y, _Z)], base(_X, _Z))
        if name.endswith("er") or name.startswith("more_"):  # any two degrees can be compared
            yield rule([base(_X, _Z), Not(base(_X, _Y))], base(_Y, _Z))
        yield from (rule([order(_X, _Y)], base(_X, _Y)) for order in family if order != base)
        yield from (rule([base(_X, _Y)], order(_X, _Y)) for order in plain[1:])
        yield from _distances(base, measured)
        from_front = [rank for rank, converse in ends.get(name, ()) if not converse]
        from_back = [rank for rank, converse in ends.get(name, ()) if converse]
        yield from _ranks(from_front, base, measured)
        yield from _ranks(from_back, base.reverse(), [order.reverse() for order in measured])
    for one, other in combinations(ranks, 2):
        if replace(one, distance=other.distance) == other and _place(one) != _place(other):
            yield rule([general(one)], Not(general(other)))


def _decided(conditions: Sequence[Formula], gap: Count, order: _Order, atom: Atom) -> list[Formula]:
    """The rule for `atom`, if a distance within `gap` settles whether `order` holds."""
    wanted = order.gap
    if gap.low in wanted and (wanted.high is None or (gap.high is not None and gap.high in wanted)):
        return [rule(conditions, atom)]
    if gap.low not in wanted and wanted.low not in gap:
        return [rule(conditions, Not(atom))]
    return []


def _distances(base: _Order, measured: Sequence[_Order]) -> Iterator[Formula]:
    for order in measured:
        if order.predicate.unit in _PLACES:
            yield from _decided([base(_X, _Y)], Count(1, None), order, order(_X, _Y))
            yield from _decided([base(_X, _Y), base(_Y, _Z)], Count(2, None), order, order(_X, _Z))
    for unit in dict.fromkeys(_scale(order) for order in measured):
        alike = [order for order in measured if _scale(order) == unit]
        for one, other in permutations(alike, 2):
            yield from _decided([one(_X, _Y)], one.gap, other, other(_X, _Y))
        for one, other in product(alike, alike):
            yield from _two_steps(base, one, other, alike)


def _scale(order: _Order) -> str:
    """A day can have several places, but places, spots and seats are one measure."""
    unit = order.predicate.unit
    return "" if unit in _PLACES and unit != "day" else unit


def _two_steps(
    base: _Order, one: _Order, other: _Order, alike: Sequence[_Order]
) -> Iterator[Formula]:
    """Distances add up along a chain, and subtract where they share an end."""
    near, far = one.gap, other.gap
    total = Count(near.low + far.low, near.high and far.high and near.high + far.high)
    for order in alike:
        yield from _decided([one(_X, _Y), other(_Y, _Z)], total, order, order(_X, _Z))
    if near.high is None or near.high > far.low:
        return
    rest = Count(far.low - near.high, far.high and far.high - near.low)
    for shared, (ahead, behind) in (
        ([one(_X, _Y), other(_X, _Z)], (_Y, _Z)),
        ([one(_Y, _X), other(_Z, _X)], (_Z, _Y)),
    ):
        if rest.low:
            yield rule(shared, base(ahead, behind))
            for order in alike:
                yield from _decided(shared, rest, order, order(ahead, behind))
        elif not _scale(one):
            yield rule(shared, Not(base(behind, ahead)))


def _place(rank: Predicate) -> Count:
    return rank.distance or Count(1, 1)


def _ranks(ranks: Sequence[Predicate], base: _Order, steps: Sequence[_Order]) -> Iterator[Formula]:
    """Ranks that count from the end at which `base` starts."""
    places = {rank: _place(rank).low for rank in ranks if _place(rank).low == _place(rank).high}
    steps = [step for step in steps if not _scale(step)]
    for rank, place in places.items():
        if place == 1:
            yield rule([Atom(rank, (_Y,))], Not(base(_X, _Y)))
        if place == 2:
            yield rule([Atom(rank, (_Z,)), base(_Y, _Z)], Not(base(_X, _Y)))
    for (one, here), (other, there) in product(places.items(), repeat=2):
        x, y, apart = Atom(one, (_X,)), Atom(other, (_Y,)), there - here
        if apart == 0:
            yield rule([x, y], Not(base(_X, _Y)))
        elif apart > 0:
            yield rule([x, y], base(_X, _Y))
            if apart == 1:
                yield rule([x, y, base(_X, _Z)], Not(base(_Z, _Y)))
            for step in steps:
                yield from _decided([x, y], Count(apart, apart), step, step(_X, _Y))
                if step.gap == Count(apart, apart):
                    yield rule([x, step(_X, _Y)], y)
                    yield rule([y, step(_X, _Y)], x)
