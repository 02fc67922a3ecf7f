"""What an atom says of the members that take part in it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from grammar.operations import subformulas
from grammar.terms import Atom, Const, Formula, Predicate, Term, Var
from interpreter.games.constraints import Constraint, all_of, any_of, negate
from interpreter.games.domains import Domain
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.game import Ungrounded
from interpreter.games.sorts import Member, key
from interpreter.games.world import Entity, World

# Words that deny what their opposites say.
_DENYING = frozenset(
    [
        "off",
        "against",
        "absent",
        "empty",
        "vacant",
        "unoccupied",
        "unassigned",
        "unused",
        "unfilled",
        "unavailable",
        "unselected",
        "exclude",
        "omit",
        "reject",
        "eliminate",
        "lack",
        "miss",
        "skip",
        "oppose",
    ]
)
_WITH = frozenset(["accompany", "partner", "join", "pair", "teammate", "roommate", "classmate"])
# Words that tell nothing about who goes where, and words that tell something that the model lacks.
_IDLE = frozenset(
    [
        "also",
        "directly",
        "immediately",
        "exactly",
        "individually",
        "entirely",
        "completely",
        "fully",
        "solely",
        "out",
        "up",
        "down",
        "simultaneously",
        "given",
        "particular",
        "single",
        "entire",
        "whole",
        "individual",
        "specific",
        "certain",
        "numbered",
        "possible",
        "original",
        "same",
        "respective",
        "only",
    ]
)
_NEVER_IDLE = frozenset(["consecutive", "consecutively", "successive", "next", "previous", "alone"])
_SPATIAL = frozenset(
    [
        "near",
        "across",
        "across_from",
        "opposite",
        "beyond",
        "under",
        "over",
        "around",
        "face",
        "connect",
    ]
)


class Bindings(NamedTuple):
    values: dict[Var, Entity]
    domains: dict[Var, Domain]

    def binding(self, var: Var, value: Entity, domain: Domain) -> Bindings:
        return Bindings({**self.values, var: value}, {**self.domains, var: domain})


class Atoms:
    """`touched` collects the sorts that the atoms were about."""

    def __init__(self, world: World, lenient: bool) -> None:
        self.world, self.cast, self.lenient = world, world.cast, lenient
        self.touched: set[int] = set()
        self._names: dict[str, Entity] = {}
        self._known: dict[object, Constraint] = {}

    def entity(self, term: Term, bound: Bindings) -> Entity:
        if isinstance(term, Var):
            return bound.values[term]
        assert isinstance(term, Const)
        if term.name not in self._names:
            member = self.world.resolve(term.name)
            if member is None and not (self.lenient or self._is_scenery(term)):
                raise Ungrounded(term.name)
            self._names[term.name] = (member,) if member else ()
        return self._names[term.name]

    def _is_scenery(self, name: Const) -> bool:
        if not name.proper:
            return name.name in ("he", "she")  # whoever runs the game
        return all(word in self.cast.scenery for word in [key(name.name)]) or any(
            key(name.name) in word.split() for word in self.cast.scenery
        )

    def require_known(self, description: Formula) -> None:
        """Scenery in a rule must be what the set-up brought in, or a mere setting."""
        for atom in subformulas(description):
            if isinstance(atom, Atom) and atom.predicate.kind != "noun":
                if atom.predicate.kind != "verb":
                    self._skip(atom.predicate.name)

    def _skip(self, word: str) -> None:
        word = key(word)
        if word in _NEVER_IDLE and not self.lenient:
            raise Ungrounded(word)
        if not (self.lenient or word in _IDLE or word in self.cast.scenery):
            raise Ungrounded(word)

    def equal(self, left: Term, right: Term, bound: Bindings) -> Constraint:
        first, second = self.entity(left, bound), self.entity(right, bound)
        if not (first and second):
            raise Ungrounded("is")
        self.touched.update(member.sort for member in (*first, *second))
        return self.world.at(first, second)

    def atom(self, atom: Atom, bound: Bindings, describing: bool) -> Constraint:
        entities = tuple(self.entity(term, bound) for term in atom.args)
        subject = bound.domains.get(atom.args[0]) if isinstance(atom.args[0], Var) else None
        accounted = subject.nouns if subject else ()
        situation = (atom.predicate, entities, accounted, describing)
        if situation not in self._known:
            self.touched.update(member.sort for entity in entities for member in entity)
            self._known[situation] = self._meaning(atom.predicate, entities, accounted, describing)
        return self._known[situation]

    def _meaning(
        self,
        predicate: Predicate,
        entities: tuple[Entity, ...],
        accounted: tuple[str, ...],
        describing: bool,
    ) -> Constraint:
        world, name = self.world, predicate.name
        if predicate.kind in ("order", "rank") or name == "adjacent":
            return self._placed(predicate, entities)
        words = [name, *predicate.modifiers, *predicate.roles]
        if spatial := _SPATIAL.intersection(words):
            pair = [entity for entity in entities if entity]
            if len(pair) == 2 and pair[0][0].sort == pair[1][0].sort:
                if world.layout.circular and spatial & {
                    "across",
                    "across_from",
                    "opposite",
                    "face",
                }:
                    return world.apart(pair[0], pair[1], len(world.times) // 2)
                raise Ungrounded(min(spatial))
        if predicate.kind == "verb":
            said = self._verb(predicate, entities)
        else:
            said = self._said_of(predicate, entities, accounted, describing)
        denied = any(word in _DENYING and not self.cast.named(word) for word in words)
        return negate(said) if denied != (name == "out") else said

    def _placed(self, predicate: Predicate, entities: tuple[Entity, ...]) -> Constraint:
        world, name = self.world, predicate.name
        if predicate.kind == "rank" and (members := self._named_place(predicate)):
            if entities[0]:
                return world.at(entities[0], (members[0],))
        if not all(entities) or len(entities) != 1 + (predicate.kind != "rank"):
            raise Ungrounded(name)
        if predicate.kind == "rank":
            assert predicate.distance
            return world.rank(name, predicate.distance.low, entities[0])
        if name == "adjacent":
            return world.apart(entities[0], entities[1])
        units = [s for s in self.cast.sorts_named(predicate.unit) if self.cast.sorts[s].ordered]
        scale: list[Entity] | None = [(m,) for m in self.cast.members(units[0])] if units else None
        return world.order(name, entities[0], entities[1], predicate.distance, scale)

    def _named_place(self, rank: Predicate) -> list[Member]:
        return self.cast.named(rank.name) if rank.distance and rank.distance.low == 1 else []

    def names_place(self, rank: Atom, domain: Domain) -> bool:
        return bool(self._named_place(rank.predicate))

    def _verb(self, predicate: Predicate, entities: tuple[Entity, ...]) -> Constraint:
        name = predicate.participle or predicate.name
        named = [
            m
            for word in (name, predicate.name)
            for m in self.cast.named(word)
            if self.cast.sorts[m.sort].quality
        ]
        for word in predicate.modifiers:
            if word not in _DENYING:
                self._skip(word)
        taking_part = [entity for entity in entities if entity] + [(m,) for m in named[:1]]
        if not taking_part:
            if not self.lenient and predicate.name != "be":
                self._skip(predicate.name)
            return True
        fellows = "with" in predicate.roles or predicate.name in _WITH
        return self._related(taking_part, fellows)

    def _related(self, entities: Iterable[Entity], fellows: bool) -> Constraint:
        by_sort: dict[int, dict[Member, None]] = {}
        for member in (member for entity in entities for member in entity):
            by_sort.setdefault(member.sort, {})[member] = None
        groups = [list(members) for members in by_sort.values()]
        if all(len(group) == 1 for group in groups):
            return self.world.link(group[0] for group in groups)
        if not fellows:
            return False  # "Ida gives Bo's talk"
        if len(groups) == 1:
            return self.world.together(groups[0])
        return all_of(self.world.link(members) for members in product(*groups))

    def _said_of(
        self,
        predicate: Predicate,
        entities: tuple[Entity, ...],
        accounted: tuple[str, ...],
        describing: bool,
    ) -> Constraint:
        """A noun or an adjective, with its modifiers and whatever else it relates its thing to."""
        thing, others = entities[0], [entity for entity in entities[1:] if entity]
        name = key(predicate.name)
        if not thing:
            if predicate.kind == "adjective" and not others:
                self._skip(name)
            return True
        whole = " ".join((*predicate.modifiers, predicate.name))
        words = [whole] if self.cast.named(whole) else [*predicate.modifiers, predicate.name]
        if name in accounted and words != [whole]:
            words.pop()
        elif name in accounted and not predicate.modifiers:
            words = []
        parts = [self._word(key(word), thing, describing, bool(others)) for word in words]
        if others and name in KIND_NOUNS and others[0][0].sort == thing[0].sort:
            parts.append(others[0] == thing)
        elif others:
            parts.append(self._related([thing, *others], name in _WITH))
        return all_of(parts)

    def _word(self, word: str, thing: Entity, describing: bool, relational: bool) -> Constraint:
        cast, world = self.cast, self.world
        own = [cast.sorts[member.sort] for member in thing]
        if word in cast.subtypes:
            return any_of(world.at(thing, (member,)) for member in sorted(cast.subtypes[word]))
        if any(word in sort.nouns or word in sort.words for sort in own):
            return True
        if members := cast.named(word):
            near = [m for m in members if m.sort in [member.sort for member in thing]] or members
            self.touched.add(near[0].sort)
            return world.at(thing, (near[0],))
        if sorts := cast.sorts_named(word):
            if describing:
                return True
            return any_of(world.at(thing, (member,)) for member in cast.members(sorts[0]))
        if word in ("odd numbered", "even numbered", "odd", "even", "end", "middle"):
            scale = world.scale_of(thing)
            chosen = {"odd": scale[::2], "even": scale[1::2], "end": [scale[0], scale[-1]]}
            middle = scale[(len(scale) - 1) // 2 : len(scale) // 2 + 1]
            return any_of(world.at(thing, place) for place in chosen.get(word.split()[0], middle))
        if word in _DENYING or (not describing and not relational and world.layout.selects):
            return world.link(thing)
        if not (relational and word in _WITH):
            self._skip(word)
        return True
