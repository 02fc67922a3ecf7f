"""The ways in which a cast could make a table, each with a cost for how unlikely it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations
from math import prod

from grammar.operations import subformulas
from grammar.orders import order_of_rank
from grammar.terms import Atom, Const, Formula, Quant
from interpreter.games.directions import glosses, is_default
from interpreter.games.evidence import description, words_of
from interpreter.games.passage import Passage, best_formulas
from interpreter.games.sorts import Cast, Sort
from interpreter.games.traits import with_kinds, with_traits
from interpreter.games.world import Layout, World
from scope.places import places

MAX_ROWS = 100
_TURN = "turn"  # the noun for places within a place: the first or second talk of a day
_ROUND = frozenset({"circular", "circle", "round", "clockwise", "counterclockwise"})
_RANKING = frozenset({"rank", "ranking", "place", "finish", "rate", "position", "standing"})


def worlds(passage: Passage) -> list[tuple[float, World]]:
    """Likeliest first."""
    setup = [f for s in passage.sentences[: passage.setup] for f in best_formulas(s)]
    rules = [
        c.raw for s in passage.sentences[passage.setup :] for c in s.candidates[:1] or s.pieces
    ]
    found = [
        (2.0 * index + extra + cost, world)
        for index, listed in enumerate(passage.casts)
        if listed.sorts
        for extra, cast in [(0.0, listed), *with_traits(listed, rules)]
        for cost, world in _worlds(with_kinds(cast, rules), setup, rules)
    ]
    return sorted(found, key=lambda option: option[0])


def _worlds(
    cast: Cast, setup: list[Formula], rules: list[Formula]
) -> Iterator[tuple[float, World]]:
    everything = [*setup, *rules]
    atoms = [node for f in rules for node in subformulas(f) if isinstance(node, Atom)]
    words = {word for f in everything for word in words_of(f)}
    glossed = glosses(setup)
    orders = [
        order_of_rank(p.name) if p.kind == "rank" else p.name
        for p in (atom.predicate for atom in atoms)
        if p.kind in ("order", "rank")
    ]
    is_ordering = bool(orders) or any(atom.predicate.name == "adjacent" for atom in atoms)
    for cast_cost, scaled in _with_scale(cast, is_ordering, setup):
        for hub_cost, hub in _hubs(scaled):
            for scale_cost, scale in _scales(scaled, hub, is_ordering):
                for selects_cost, selects in _selection(scaled, hub, setup, atoms):
                    layout = Layout(
                        hub,
                        scale,
                        selects,
                        circular=not words.isdisjoint(_ROUND),
                        numeric=bool(scale)
                        and scaled.sorts[scale[0]].nouns != ["place"]
                        and words.isdisjoint(_RANKING - {"position", "place"}),
                        glosses=glossed,
                    )
                    cost = cast_cost + hub_cost + scale_cost + selects_cost
                    yield cost, World(scaled, layout)
                    if any(is_default(word, glossed) for word in orders):
                        yield cost + 1.0, World(scaled, replace(layout, flipped=True))


def _items(cast: Cast) -> Sort:
    return max(
        cast.sorts, key=lambda sort: (not sort.ordered and not sort.quality, len(sort.members))
    )


def _chosen(cast: Cast, sort: Sort, setup: list[Formula]) -> int | None:
    """How many of a sort the set-up picks, if that is fewer than all."""
    for f in setup:
        for q, above in places(f):
            if any(
                isinstance(n, Quant) and n.kind == "forall" and _is_cast(cast, n) for n in above
            ):
                continue  # so many for each of something
            if isinstance(q, Quant) and q.count and q.source and q.count.low == q.count.high:
                nouns = description(q.restrictor, q.var)[0]
                if 2 < q.count.low < len(sort.members) and not set(nouns).isdisjoint(sort.nouns):
                    said = [
                        a for a in subformulas(q.body) if isinstance(a, Atom) and q.var in a.args
                    ]
                    if any(a.predicate.kind == "verb" and a.predicate.name != "be" for a in said):
                        return q.count.low
    return None


def _is_cast(cast: Cast, q: Quant) -> bool:
    return any(map(cast.sorts_named, description(q.restrictor, q.var)[0]))


def chosen_sizes(passage: Passage) -> dict[int, float]:
    """The numbers of the set-up, with the cost of taking each for how many are chosen."""
    sizes: dict[int, float] = {}
    for f in (f for s in passage.sentences[: passage.setup] for f in best_formulas(s)):
        for node in subformulas(f):
            if isinstance(node, Quant) and node.count and node.count.low == node.count.high:
                sizes.setdefault(node.count.low, 1.2)
        for word in words_of(f):  # "a five-person committee"
            number, _, noun = word.partition(" ")
            if number.isdecimal() and noun in ("person", "member", "man", "woman", "player"):
                sizes[int(number)] = -1.0
    return sizes


def _with_scale(
    cast: Cast, is_ordering: bool, setup: list[Formula]
) -> Iterator[tuple[float, Cast]]:
    """The cast, with places added where things are ordered and the text names no scale."""
    items = _items(cast)
    size = _chosen(cast, items, setup) or len(items.members)
    scales = [len(sort.members) for sort in cast.sorts if sort.ordered]
    if scales or not is_ordering:
        yield 0.0, cast
    if not is_ordering:
        return

    def extended(size: int, noun: str) -> Cast:
        added = Sort([str(n + 1) for n in range(size)], [noun], anonymous=True)
        return replace(cast, sorts=[*cast.sorts, added])

    if not scales:
        yield 0.0, extended(size, "place")
        others = {len(sort.members) for sort in cast.sorts if not sort.quality} - {size}
        yield from ((1.5, extended(other, "place")) for other in sorted(others) if other > 2)
        yield 3.0, cast
    elif not items.ordered and size not in scales:
        yield 3.0, extended(size, "place")
        if len(scales) == 1 and scales[0] < size and not size % scales[0]:
            yield 2.0, extended(size // scales[0], _TURN)


def _is_choice(cast: Cast, sort: Sort) -> bool:
    """Whether a quality has values between which things vary."""
    return sort.quality and len(sort.members) > 1 and sort.members[0] not in cast.subtypes


def _hubs(cast: Cast) -> Iterator[tuple[float, tuple[int, ...]]]:
    """The largest sort is likeliest to have one of each of the others."""
    sorts = cast.sorts
    able = [index for index, sort in enumerate(sorts) if not sort.quality] or [0]
    able.sort(key=lambda s: (-len(sorts[s].members), sorts[s].ordered))
    able = [s for s in able if sorts[s].nouns not in (["place"], [_TURN]) or not sorts[s].anonymous]
    for index, sort in enumerate(able[:3]):
        yield (1.2 if len(sorts) > 2 else 2.0) * index, (sort,)
    kinds = [s for s in range(len(sorts)) if s in able or _is_choice(cast, sorts[s])]
    for pair in combinations(kinds, 2):
        if prod(len(sorts[s].members) for s in pair) <= MAX_ROWS // 2:
            yield 2.2 + 1.5 * any(sorts[s].quality for s in pair), pair


def _scales(
    cast: Cast, hub: tuple[int, ...], is_ordering: bool
) -> Iterator[tuple[float, tuple[int, ...]]]:
    sorts = cast.sorts
    ordered = [index for index, sort in enumerate(sorts) if sort.ordered]
    ordered.sort(key=lambda s: -len(sorts[s].members))
    if not ordered:
        yield 0.0, ()
    if sorts[-1].nouns == [_TURN] and sorts[-1].anonymous:
        yield 0.0, (next(s for s in ordered if s != len(sorts) - 1), len(sorts) - 1)
        return
    rows = prod(len(sorts[s].members) for s in hub)
    for index, sort in enumerate(ordered[: 2 if is_ordering else 1]):
        yield 1.0 * index, (sort,)
    for slow, fast in permutations(ordered, 2):
        size = len(sorts[slow].members) * len(sorts[fast].members)
        if (
            is_ordering
            and slow not in hub
            and len(sorts[fast].members) <= 3
            and len(sorts[slow].members) < rows <= size + 2
        ):
            yield (
                (0.5 if len(sorts[slow].members) < len(sorts[fast].members) else -0.3),
                (slow, fast),
            )


def _selection(
    cast: Cast, hub: tuple[int, ...], setup: list[Formula], atoms: Sequence[Atom]
) -> Iterator[tuple[float, bool]]:
    """Whether rows may be left out."""
    if (
        len(cast.sorts) == len(hub)
        or all(s.quality for i, s in enumerate(cast.sorts) if i not in hub)
        and len(hub) == 1
        and _speaks_of_presence(cast, hub, atoms)
    ):
        yield 0.0, True
        return
    likely = len(hub) == 1 and bool(
        _chosen(cast, cast.sorts[hub[0]], setup) or _speaks_of_presence(cast, hub, atoms)
    )
    yield 0.0, likely
    yield (1.8 if likely else 2.3), not likely


def _speaks_of_presence(cast: Cast, hub: tuple[int, ...], atoms: Sequence[Atom]) -> bool:
    """Whether a rule says of a member only that it is chosen, or present, or the like."""
    for atom in atoms:
        if (
            atom.predicate.kind == "verb"
            and len(atom.args) == 1
            and isinstance(atom.args[0], Const)
        ) and any(member.sort in hub for member in cast.find(atom.args[0].name)):
            return not cast.named(atom.predicate.participle)
    return False
