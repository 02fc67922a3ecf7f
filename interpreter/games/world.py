"""A game's model: a table with a row for each member of the hub sort, and a cell for each other member.

Whatever the verb, members are related when one row has them all. That one notion covers orderings,
groups, selections, matrices and attributes; they differ only in how many cells of a row or a column
may hold. A hub of two sorts has a row for each pair, which gives grids.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations, permutations, product
from typing import Literal

from grammar.orders import order_of_rank
from grammar.terms import Count
from interpreter.games.constraints import Constraint, Definitions, all_of, any_of, counted, negate
from interpreter.games.directions import dimension, points_to_start
from interpreter.games.game import Ungrounded
from interpreter.games.series import is_part_of_day
from interpreter.games.sorts import Cast, Member
from interpreter.games.words import GROUP_NOUNS

Entity = tuple[Member, ...]  # one member; a row or a time made of several; or, for scenery, none
Sense = int | Literal["scenery", "rows", "times"]  # what a noun ranges over; a number is a sort


@dataclass(frozen=True)
class Layout:
    """`scale` lists the sorts that order words run along, the slower one first.

    `senses` settles what some nouns range over, and `idle` has words that are taken to add nothing.
    `measures` has the orders that run along another sort than the scale: age beside price.
    `owners` gives the sort whose members have one each of some noun: "each flight has a crew".
    The `denying` words say that a thing is left out. With `sides`, the scale has lines that face
    each other, one for each member of that sort. If the places are numbered right through, `lines`
    has those of each.
    """

    hub: tuple[int, ...]
    scale: tuple[int, ...] = ()
    selects: bool = False  # whether a row may be left out
    circular: bool = False
    numeric: bool = False  # whether "higher" means a higher number
    flipped: bool = False
    network: bool = False  # whether rows may be linked to each other
    glosses: dict[str, bool] = field(default_factory=dict, hash=False)
    senses: dict[str, Sense] = field(default_factory=dict, hash=False)
    idle: frozenset[str] = frozenset()
    denying: frozenset[str] = frozenset()
    sides: int | None = None
    lines: tuple[tuple[int, ...], ...] = ()
    measures: dict[str, int] = field(default_factory=dict, hash=False)
    owners: dict[str, int] = field(default_factory=dict, hash=False)


class World:
    def __init__(self, cast: Cast, layout: Layout, definitions: Definitions | None = None) -> None:
        self.cast, self.layout = cast, layout
        self.definitions = definitions or Definitions()
        self.short = self.definitions.short
        self.rows = self._places(layout.hub)
        self.columns = [s for s in range(len(cast.sorts)) if s not in layout.hub]  # sorts
        self.times = self._places(layout.scale) if layout.scale else []
        # A sort whose members are subtypes, which the cast has already given their rows.
        self.fixed = [s for s in self.columns if set(cast.sorts[s].members) <= set(cast.subtypes)]
        self.steps = 0  # taken so far to ground formulas
        self._numbers = {row: number for number, row in enumerate(self.rows)}
        self._links: dict[frozenset[Member], Constraint] = {}
        # Each world has caches of its own, which go with it.
        self.at = cache(self._at)
        self.order = cache(self._order)
        self.entity = cache(self._entity)

    def _places(self, sorts: tuple[int, ...]) -> list[Entity]:
        return list(product(*map(self.cast.members, sorts)))

    @property
    def size(self) -> int:
        """The number of cells, at most."""
        return len(self.rows) * sum(len(self.cast.sorts[sort].members) for sort in self.columns)

    @cached_property
    def cells(self) -> dict[str, Entity]:
        """Each Boolean variable, with the members that it relates."""
        free = (sort for sort in self.columns if sort not in self.fixed)
        others = [member for sort in free for member in self.cast.members(sort)]
        pairs = [(self.cell(row, m), (*row, m)) for row in self.rows for m in others]
        pairs += [(self.present(row), row) for row in self.rows]
        if self.layout.network:
            pairs += [(self.edge(a, b), (a, b)) for (a,), (b,) in product(self.rows, repeat=2)]
        return {cell: members for cell, members in pairs if isinstance(cell, str)}

    @cached_property
    def grid(self) -> tuple[int, ...]:
        """The two sorts whose pairs are things in their own right: "Monday morning", "Al's starter"."""
        ordered = [s for s in self.columns if self.cast.sorts[s].ordered]
        pairs = (self.layout.hub, self.layout.scale, tuple(ordered))
        return next((tuple(sorted(pair)) for pair in pairs if len(pair) == 2), ())

    @cached_property
    def pairs(self) -> list[Entity]:
        return self.rows if self.grid == self.layout.hub else self._places(self.grid)

    @cached_property
    def part_of_day(self) -> int | None:
        """The sort of a grid whose members come round on each day."""
        sorts = self.cast.sorts
        return next((s for s in self.grid if all(map(is_part_of_day, sorts[s].members))), None)

    @property
    def occasions(self) -> list[Entity]:
        """Twice on one day is twice, where the days have parts."""
        is_finer = self.part_of_day is not None and set(self.layout.scale) < set(self.grid)
        return self.pairs if is_finer and self.times else self.times

    @property
    def recurs_in_turns(self) -> bool:
        """Whether each day has an order of its own."""
        scale = self.layout.scale
        return len(scale) == len(self.layout.hub) == 2 and self.cast.sorts[scale[1]].anonymous

    @property
    def may_end_early(self) -> bool:
        """Whether the places are only counted, and the things may be too few for them."""
        scale = self.layout.scale
        is_counted = len(scale) == 1 and self.cast.sorts[scale[0]].anonymous
        return self.layout.selects and is_counted and len(self.times) >= len(self.rows)

    def present(self, row: Entity) -> Constraint:
        return f"r{self._numbers[row]}" if self.layout.selects else True

    def cell(self, row: Entity, member: Member) -> Constraint:
        if member.sort in self.layout.hub:
            return member in row
        if member.sort in self.fixed:
            return any_of(
                self.cell(row, m) for m in sorted(self.cast.subtypes[self.cast.name(member)])
            )
        return f"r{self._numbers[row]}s{member.sort}m{member.place}"

    def edge(self, first: Member, second: Member) -> Constraint:
        """That one row of a network is linked to another."""
        return first != second and f"r{first.place}n{second.place}"

    def link(self, members: Iterable[Member]) -> Constraint:
        """That one row has all these members. For one member alone, that it takes part."""
        wanted = frozenset(members)
        if self.layout.lines and sorted(m.sort for m in wanted) == sorted(self._plan):
            place, side = sorted(wanted, key=lambda member: self._plan.index(member.sort))
            return place.place in self.layout.lines[side.place]
        if wanted not in self._links:
            ordered = sorted(wanted)
            # A row that is left out still has its qualities.
            needs_row = len({member.sort in self.layout.hub for member in ordered}) < 2
            some_row = any_of(
                all_of(
                    [
                        *(self.cell(row, m) for m in ordered),
                        self.present(row) if needs_row else True,
                    ]
                )
                for row in self.rows
            )
            self._links[wanted] = self.short(some_row)
        return self._links[wanted]

    @cached_property
    def _plan(self) -> tuple[int, ...]:
        return (*self.layout.scale, self.layout.sides or 0)

    def together(self, members: Iterable[Member]) -> Constraint:
        """That members of one sort have something in common, or else just that all take part."""
        members = list(members)
        sort = members[0].sort
        if sort not in self.layout.hub or len(self.layout.hub) > 1:
            return self.link(members)
        if self.layout.network and not self._groups:
            return all_of(self.edge(a, b) for a, b in combinations(members, 2))
        groups = self._groups
        has_no_room = self.layout.selects and 2 * len(groups) >= len(self.rows)
        if not groups or (has_no_room and (groups[0].sort,) == self.layout.scale):
            return all_of(self.link([member]) for member in members)
        return any_of(all_of(self.link([m, g]) for m in members) for g in groups)

    @cached_property
    def _groups(self) -> list[Member]:
        """The members of the sort in which rows are likeliest to be together."""
        sorts = self.cast.sorts
        groups = [s for s in self.columns if not (sorts[s].quality or s in self.fixed)]
        spare = [s for s in groups if len(sorts[s].members) >= len(self.rows)]
        groups.sort(key=lambda s: (s in spare, not sorts[s].nouns, s in self.layout.scale))
        groups.sort(key=lambda s: GROUP_NOUNS.isdisjoint(sorts[s].nouns) or s in spare)
        return self.cast.members(groups[0]) if groups else []

    def of_rows(
        self, first: Entity, second: Entity, related: Callable[[Entity, Entity], Constraint]
    ) -> Constraint:
        """That a row with the first is related to another row with the second."""
        return any_of(
            all_of((self.at(a, first), self.at(b, second), related(a, b)))
            for a, b in permutations(self.rows, 2)
        )

    def share(self, first: Entity, second: Entity, groups: list[Member]) -> Constraint:
        """That two different things have one of these in common."""
        both = (all_of(self.at(thing, (group,)) for thing in (first, second)) for group in groups)
        return first != second and any_of(both)

    @cached_property
    def couples(self) -> list[Member]:
        """The groups that the set-up has already filled."""
        sorts = (s for s in self.fixed if not GROUP_NOUNS.isdisjoint(self.cast.sorts[s].nouns))
        return [member for sort in list(sorts)[:1] for member in self.cast.members(sort)]

    @cached_property
    def bouts(self) -> list[Member]:
        """The members of a column that has room for the rows in twos."""
        columns = map(self.cast.members, self.columns if len(self.layout.hub) == 1 else ())
        return next((members for members in columns if 2 * len(members) == len(self.rows)), [])

    def alone(self, thing: Entity, members: Iterable[Member]) -> Constraint:
        """That these members go together, with nothing else of the thing's sort."""
        rest = [member for member in members if member not in thing]
        others = [member for member in self.cast.members(thing[0].sort) if member not in thing]
        company = (self.link([o, *rest]) if rest else self.together([*thing, o]) for o in others)
        return all_of((self.link([*thing, *rest]), negate(any_of(company))))

    def tied(self, thing: Entity, rival: Entity = ()) -> Constraint:
        """That a thing has the same place as its rival, or as any other of its sort."""
        rivals = [rival] if rival else [(m,) for m in self.cast.members(thing[0].sort)]
        return any_of(
            all_of((self.at(thing, time), self.at(other, time)))
            for time in self.times
            for other in rivals
            if other != thing
        )

    def _entity(self, name: str) -> Entity:
        """What a name stands for. "Monday morning" is two members, and scenery is none."""
        words = name.split()
        if not self.cast.named(name):
            for cut in range(1, len(words)):
                halves = [self.cast.named(" ".join(half)) for half in (words[:cut], words[cut:])]
                if all(halves) and halves[0][0].sort != halves[1][0].sort:
                    return tuple(sorted(half[0] for half in halves))
        member = self.resolve(name)
        if member is None:  # "Gillom High", for Gillom
            parts = (self.cast.named(" ".join(words[:cut])) for cut in range(len(words) - 1, 0, -1))
            member = next((found[0] for found in parts if found and name[0].isupper()), None)
        return (member,) if member else ()

    def resolve(self, name: str) -> Member | None:
        """The member that a name, an alias or a number stands for."""
        found = self.cast.find(name)
        return next((m for m in found if m.sort in self.layout.scale), found[0] if found else None)

    def scale_of(self, *entities: Entity) -> list[Entity]:
        """The places along which these are compared: their own sort's if it is ordered."""
        sorts = {tuple(member.sort for member in entity) for entity in entities}
        if len(sorts) > 1:  # a thing beside a place
            sorts = {s for s in sorts if len(s) == 1 and s[0] in self.layout.scale}
        if len(sorts) == 1 and len(own := sorts.pop()) == 1 and self.cast.sorts[own[0]].ordered:
            if own[0] in self.layout.scale or own != self.layout.hub:
                return [(member,) for member in self.cast.members(own[0])]
        if not self.times:
            raise Ungrounded("an order, where nothing is ordered")
        return self.times

    def _at(self, entity: Entity, place: Entity) -> Constraint:
        own = {member.sort: member for member in entity}
        if any(own.get(member.sort, member) != member for member in place):
            return False
        return set(place) <= set(entity) or self.link((*entity, *place))

    def measure(self, order: str) -> tuple[int, ...]:
        sort = self.layout.measures.get(dimension(order))
        return () if sort is None else (sort,)

    def to_start(self, word: str) -> bool:
        layout = self.layout
        return points_to_start(word, layout.glosses, layout.numeric, layout.flipped)

    def _order(
        self,
        word: str,
        first: Entity,
        second: Entity,
        distance: Count | None = None,
        along: tuple[int, ...] = (),
        unit: str = "",
    ) -> Constraint:
        """ "First is `word` than second", by so many places or `unit`s if `distance` is given."""
        low, high = (first, second) if self.to_start(word) else (second, first)
        along = along or self.measure(word)
        scale = self._places(along) if along else self.scale_of(first, second)
        steps = distance or Count(1, None)
        wraps = self.layout.circular and distance is not None

        amounts = self.cast.sorts[scale[0][0].sort].amounts(unit) if len(scale[0]) == 1 else None

        def fits(i: int, j: int) -> bool:
            if amounts and distance:
                return i < j and abs(amounts[j] - amounts[i]) in steps
            return i != j and ((j - i) % len(scale) if wraps else j - i) in steps

        in_order = any_of(
            all_of((here, any_of(self.at(high, q) for j, q in enumerate(scale) if fits(i, j))))
            for i, p in enumerate(scale)
            if (here := self.at(low, p)) is not False
        )
        return self.short(in_order)

    def place(self, end: str, number: int, scale: list[Entity]) -> Entity | None:
        """The place so many from an end: "first", "last", "left", "heaviest"."""
        if not 1 <= number <= len(scale):
            return None
        return scale[number - 1] if self.to_start(order_of_rank(end)) else scale[-number]

    def rank(self, end: str, number: int, entity: Entity) -> Constraint:
        if self.recurs_in_turns:
            return self._turn(self.to_start(order_of_rank(end)), number, entity)
        along = self.measure(order_of_rank(end))
        scale = self._places(along) if along else self.scale_of(entity)
        labels = self.cast.sorts[scale[0][0].sort].numbers if len(scale[0]) == 1 else None
        if end == "first" and labels and number in labels and number > len(scale):
            return self.at(entity, scale[labels.index(number)])  # "the ninth century"
        if scale == self.times and self.may_end_early and not self.to_start(order_of_rank(end)):
            taken = list(map(self.link, scale))  # "last" is the last that is there
            return any_of(
                all_of((self.at(entity, row), counted(taken[index:], Count(number, number)), here))
                for index, (row, here) in enumerate(zip(scale, taken, strict=True))
            )
        place = self.place(end, number, scale)
        return place is not None and self.at(entity, place)

    def _turn(self, from_start: bool, number: int, entity: Entity) -> Constraint:
        """That a thing is so many from the start of its day, or from the end."""
        days, turns = map(self.cast.members, self.layout.scale)
        if from_start:
            return number <= len(turns) and self.at(entity, (turns[number - 1],))
        return any_of(
            all_of((self.at(entity, (day, turn)), counted(taken[place:], Count(number, number))))
            for day in days
            for taken in [[self.link((day, turn)) for turn in turns]]
            for place, turn in enumerate(turns)
        )

    def untied(self) -> Constraint:
        """That no two things have the same place."""
        items = self.rows if set(self.layout.hub).isdisjoint(self.layout.scale) else []
        return all_of(
            negate(all_of((self.at(a, time), self.at(b, time))))
            for time in self.times
            for a, b in combinations(items, 2)
        )
