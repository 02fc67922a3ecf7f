"""What an atom says of the members that take part in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, product

from grammar.operations import constants, subformulas
from grammar.terms import Atom, Const, Count, Formula, Predicate, Term, Var
from interpreter.games.cast.gathering import CHOOSING
from interpreter.games.constraints import Constraint, all_of, any_of, counted, negate, weighted
from interpreter.games.domains import Domain, Scope, is_placing, takes_fellows
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.game import Ungrounded, UnknownWord
from interpreter.games.plans import across, apart, in_plan
from interpreter.games.sorts import Member, key
from interpreter.games.words import (
    ACROSS,
    ALONE,
    CLOSING,
    DENYING,
    FELLOWS,
    GENERAL_NOUNS,
    IDLE,
    IN_A_ROW,
    LINKING,
    NEVER_IDLE,
    OPENING,
    SIDES,
    SIZES,
    SPATIAL,
)
from interpreter.games.world import Entity, World

Meaning = Callable[[tuple[Entity, ...]], Constraint]  # of the entities that the arguments are
_SWITCHING = ("be", "turn", "switch", "shut", "leave", "keep", "stay", "remain", "have")
_LEAVING_OUT = ("out", "leave", "sit", "keep", "be", "stay")
_ENDS = ("top", "bottom", "highest", "lowest", "leftmost", "rightmost", "front", "back", "rear")


class Atoms:
    """`touched` collects the sorts that the atoms were about, `unlikely` the words that are odd."""

    def __init__(self, world: World, lenient: bool) -> None:
        self.world, self.cast, self.lenient = world, world.cast, lenient
        self.touched: set[int] = set()
        self.unlikely: list[str] = []
        self.uses = Counter[Term]()  # of each name, in the whole formula

    def domain(self, term: Term, scope: Scope) -> Domain:
        if isinstance(term, Var):
            if term not in scope:
                raise Ungrounded("it")
            return scope[term]
        assert isinstance(term, Const)
        entity = self.world.entity(term.name)
        if not (entity or self.lenient or self._is_scenery(term)):
            raise UnknownWord(term.name)
        return Domain([entity])

    def _is_scenery(self, name: Const) -> bool:
        if not name.proper:
            return name.name in ("he", "she", "it", "there", "here")  # whoever runs the game
        if name.name in self.world.layout.idle or name.name in IDLE:
            return True
        known = {part for word in self.cast.scenery for part in word.split()}
        words = key(name.name).split()
        return known.issuperset(words) and not (len(words) > 1 and any(map(self.cast.named, words)))

    def skip(self, word: str) -> None:
        """A word may go without a meaning only if the set-up brought it in."""
        word = key(word)
        known = word in IDLE or word in self.world.layout.idle or self._is_in_setup(word)
        if not self.lenient and (word in NEVER_IDLE or not known):
            raise (Ungrounded if word in NEVER_IDLE | SPATIAL else UnknownWord)(word)

    def _is_in_setup(self, word: str) -> bool:
        scenery = self.cast.scenery
        return word in scenery or (word.isalpha() and any(word in name.split() for name in scenery))

    def require_known(self, description: Formula) -> None:
        for atom in subformulas(description):
            if isinstance(atom, Atom) and atom.predicate.kind not in ("noun", "verb"):
                self.skip(atom.predicate.name)

    def meaning(self, atom: Atom, domains: list[Domain], describing: bool) -> Meaning:
        """All that does not depend on the values is settled here, once."""
        self.touched.update(sort for domain in domains for sort in domain.sorts)
        predicate = atom.predicate
        if is_placing(atom):
            return self._placed(predicate, domains)
        words = [predicate.name, predicate.participle, *predicate.modifiers, *predicate.roles]
        peers = _peers(atom, domains)
        if isinstance(first := atom.args[0], Const) and not domains[0].sorts:
            self.unlikely += [first.name] * bool(self.cast.sorts_named(first.name))  # a stray label
        if peers and self.world.layout.network and self._is_edge(atom, domains[peers[0][0]]):
            return self._edge(atom, domains, *peers[0])
        if peers and (spatial := SPATIAL.intersection(words)):
            if not spatial & ACROSS:
                raise Ungrounded(min(spatial))
            return lambda e: across(self.world, e[peers[0][0]], e[peers[0][1]])
        if self.world.times and (way := _journey(atom, peers)):
            step = Count(1, 1) if {"directly", "immediately", "straight"} & set(words) else None
            return lambda e: self.world.order("before", e[way[0]], e[way[1]], step)
        is_next = "directly" in words and "to" in words and bool(self.world.times)  # "coupled"
        if peers and (is_next or not IN_A_ROW.isdisjoint(words)):  # "numbered consecutively with"
            return lambda e: apart(self.world, e[peers[0][0]], e[peers[0][1]])
        fellows = takes_fellows(atom) and not any(map(self.cast.named, set(SIDES) & set(words)))
        if describing and constants(atom) and (predicate.kind == "noun" or predicate.name == "be"):
            peers = []  # "the essay by Koh", where the essays go by their authors' names
        if predicate.kind == "verb":
            if not fellows and any(self._clash(atom, domains, *pair) for pair in peers):
                if self.lenient or all(len(domains[i].values) == 1 for i in peers[0]):
                    raise Ungrounded(predicate.name)
                self.unlikely.append(predicate.name)
            said = self._verb(atom, domains, fellows)
        else:
            if peers and not fellows and key(predicate.name) not in KIND_NOUNS:
                self.unlikely += [predicate.name] * self._clash(atom, domains, *peers[0])
            said = self._said_of(predicate, domains, describing)
        denying = DENYING | self.world.layout.denying
        if "off" in predicate.modifiers and predicate.name not in _SWITCHING:
            denying -= {"off"}  # "takes off"
        denials = [word for word in words if word in denying and not self.cast.named(word)]
        left_out = not {"out", "out_of"}.isdisjoint(words) and predicate.name in _LEAVING_OUT
        if bool(denials and not (peers and fellows)) != left_out:
            return lambda entities: negate(said(entities))
        return said

    def _is_edge(self, atom: Atom, own: Domain) -> bool:
        is_kind = key(atom.predicate.name) in KIND_NOUNS or "as" in atom.predicate.roles
        return own.sorts == self.world.layout.hub and not (own.loose or is_kind)

    def _edge(self, atom: Atom, domains: list[Domain], first: int, second: int) -> Meaning:
        if sum(bool(domain.sorts) for domain in domains) > 2:
            raise Ungrounded(atom.predicate.name)
        return lambda e: self.world.edge(e[first][0], e[second][0])

    def _clash(self, atom: Atom, domains: list[Domain], first: int, second: int) -> bool:
        """Whether two things of one sort are related, as in a wrong parse: "Al is in Bo"."""
        pair = (domains[first], domains[second])
        if "as" in atom.predicate.roles or any(domain.loose for domain in pair):
            return False
        if isinstance(atom.args[first], Const) and isinstance(atom.args[second], Const):
            return pair[0].values != pair[1].values
        # One sort may go by two nouns: "the voyage in week 3".
        synonyms = len(self.cast.sorts[pair[0].sorts[0]].nouns) > 1
        return not synonyms or pair[0].nouns[:1] == pair[1].nouns[:1]

    def _placed(self, predicate: Predicate, domains: list[Domain]) -> Meaning:
        world, name = self.world, predicate.name
        if len(domains) != 1 + (predicate.kind != "rank") or not all(d.sorts for d in domains):
            raise Ungrounded(name)
        if predicate.kind == "rank":
            if members := self.named_place(predicate):
                return lambda e: world.at(e[0], (members[0],))
            assert predicate.distance
            number = predicate.distance.low
            return lambda e: world.rank(name, number, e[0])
        if name == "adjacent":
            return lambda e: apart(world, e[0], e[1])
        if name in SIZES and self._are_groups(domains):
            return partial(self._larger, name)
        units = [s for s in self.cast.sorts_named(predicate.unit) if self.cast.sorts[s].ordered]
        scale = tuple(units[:1])

        def in_order(e: tuple[Entity, ...]) -> Constraint:
            if (spatial := in_plan(world, name, e[0], e[1], predicate.distance)) is not None:
                return spatial
            return world.order(name, e[0], e[1], predicate.distance, scale, predicate.unit)

        return in_order

    def _are_groups(self, domains: list[Domain]) -> bool:
        sorts = {domain.sorts for domain in domains}
        is_column = len(sorts) == 1 and set(min(sorts)) <= set(self.world.columns)
        return is_column and len(self.world.rows) > len(self.cast.members(min(sorts)[0]))

    def _larger(self, word: str, groups: tuple[Entity, ...]) -> Constraint:
        large, small = groups if SIZES[word] else groups[::-1]
        rows = self.world.rows
        terms = [
            (sign, self.world.at(row, g)) for sign, g in ((1, large), (-1, small)) for row in rows
        ]
        return weighted(terms, Count(1, None))

    def named_place(self, rank: Predicate) -> list[Member]:
        """The member that "top" or "last" is the name of."""
        plain = rank.distance and rank.distance.low == 1 and not key(rank.name).isdecimal()
        return self.cast.named(rank.name) if plain else []

    def _verb(self, atom: Atom, domains: list[Domain], fellows: bool) -> Meaning:
        predicate, cast = atom.predicate, self.cast
        words = (predicate.participle, predicate.name)
        named = [m for word in words for m in cast.named(word) if cast.sorts[m.sort].quality][:1]
        taken = {sort for domain in domains for sort in domain.sorts}
        named = named or [m for m in cast.doing(predicate.name) if m.sort not in taken]
        named += [m for role in predicate.roles if role in SIDES for m in cast.named(role)]
        reflexive = atom.role("to" if predicate.name == "have" else "by")  # "has a room to itself"
        alone = reflexive in atom.args[:1] and len(atom.args) > 1
        for word in predicate.modifiers:
            if word in ALONE:
                alone = True
            elif cast.named(word):
                named += cast.named(word)[:1]
            elif word not in DENYING and not (word == "again" and self.world.times):
                self.skip(word)
        cast_members = [index for index, domain in enumerate(domains) if domain.sorts]
        if not cast_members:
            if predicate.name != "be" and not self.lenient:
                raise Ungrounded(predicate.name)
            return lambda _: True
        if self.lenient and len(cast_members) == 1 and not named and self._is_listed_only(domains):
            return lambda _: True  # "five talks are held" does not give each an audience
        if predicate.name in LINKING and len(atom.args) == 1 and not predicate.modifiers:
            if (
                domains[0].sorts != self.world.layout.hub
                or self.cast.sorts[domains[0].sorts[0]].ordered
            ):
                return lambda _: True  # "is left empty"
        if len(cast_members) == 1 and (kind := next(filter(cast.subtypes.get, words), "")):
            fits = self._word(kind, domains[cast_members[0]], True, False)  # "experienced"
            return lambda e: fits(e[cast_members[0]])
        roles = [predicate.roles[i] for i in cast_members]
        is_thing = not cast.sorts[domains[cast_members[0]].sorts[0]].ordered
        is_stop = roles in (["in"], ["at"]) and is_thing
        # "Al opens the show", "Al leads the parade"
        is_part = roles == ["subj"] and is_thing and atom.role("obj") and bool(self.world.times)
        is_end = predicate.name in OPENING | CLOSING and (roles == ["with"] or is_stop or is_part)
        if not self.lenient and (is_end or (is_part and predicate.name == "lead" and not named)):
            end = "last" if predicate.name in CLOSING else "first"
            return lambda e: self.world.rank(end, 1, e[cast_members[0]])
        timed = [i for i in cast_members if domains[i].sorts == self.world.layout.scale]
        if (
            predicate.name in OPENING | CLOSING
            and len(cast_members) == 2
            and timed == cast_members[1:]
        ):
            return lambda e: self._at_edge(predicate.name in OPENING, *(e[i] for i in cast_members))
        if predicate.name == "win" and len(cast_members) == 1 and self._is_race():
            return lambda e: self.world.rank("first", 1, e[cast_members[0]])
        if predicate.name == "tie" and self.world.times:
            return lambda e: self.world.tied(*(e[index] for index in cast_members[:2]))
        if alone and not self.lenient:
            return lambda e: self.world.alone(e[cast_members[0]], _members(e))
        if "again" in predicate.modifiers and self._is_repeated(atom, domains):
            return self._twice
        if predicate.name in CHOOSING and atom.role("from") and self.world.layout.selects:
            chosen = cast_members[0]
            return lambda e: all_of((self._related(e, fellows), self.world.link(e[chosen])))
        extra = tuple(named)
        if predicate.name == "be" and not extra:
            return lambda entities: _is_part(entities) or self._related(entities, fellows)
        return lambda entities: self._related((*entities, extra), fellows)

    def _is_listed_only(self, domains: list[Domain]) -> bool:
        sorts = {sort for domain in domains for sort in domain.sorts}
        return sorts <= set(self.world.columns) and all(self.cast.sorts[s].ordered for s in sorts)

    def _is_repeated(self, atom: Atom, domains: list[Domain]) -> bool:
        """Whether "again" says so itself, there being no other time that the atom names."""
        scale = self.world.layout.scale
        times = [t for t, d in zip(atom.args, domains, strict=True) if set(d.sorts) & set(scale)]
        return not times or self.uses[times[0]] > len(times)

    def _twice(self, entities: tuple[Entity, ...]) -> Constraint:
        things = tuple(m for m in _members(entities) if m.sort not in self.world.layout.scale)
        return counted((self.world.at(things, time) for time in self.world.times), Count(2, None))

    def _at_edge(self, begins: bool, thing: Entity, time: Entity) -> Constraint:
        """What lasts begins only once."""
        times = self.world.times if begins else self.world.times[::-1]
        beyond = times[: times.index(time)][-1:]
        outside = negate(any_of(self.world.at(thing, other) for other in beyond))
        return all_of((self.world.at(thing, time), outside))

    def _is_race(self) -> bool:
        world = self.world
        return len(world.times) == len(world.rows) and not (world.layout.selects or self.lenient)

    def _related(self, entities: Iterable[Entity], fellows: bool) -> Constraint:
        members = _members(entities)
        by_sort: dict[int, list[Member]] = {}
        for member in members:
            by_sort.setdefault(member.sort, []).append(member)
        if len(by_sort) == len(members):
            return self.world.link(members)
        if not fellows:
            return False  # "Ida gives Bo's talk"
        if len(by_sort) == 1:
            return self.world.together(members)
        if len(hub := self.world.layout.hub) > 1 and set(by_sort) == set(hub):  # "in round 2"
            lines = list(product(*by_sort.values()))
            groups = [m for sort in self.world.columns[:1] for m in self.cast.members(sort)]
            if groups:
                return any_of(all_of(self.world.link([*row, g]) for row in lines) for g in groups)
        return all_of(map(self.world.link, product(*by_sort.values())))

    def _said_of(self, predicate: Predicate, domains: list[Domain], describing: bool) -> Meaning:
        """A noun or an adjective, with its modifiers and whatever else it relates its thing to."""
        own, name = domains[0], key(predicate.name)
        others = [index for index, domain in enumerate(domains) if index and domain.sorts]
        if not own.sorts:
            if predicate.kind == "adjective" and not others:
                self.skip(name)
            return lambda _: True
        whole = " ".join((*predicate.modifiers, predicate.name))
        first_parts = " ".join(predicate.modifiers)
        words = [first_parts] if self.cast.named(first_parts) else [*predicate.modifiers]
        if self.cast.named(whole) and (predicate.modifiers or name not in own.nouns):
            words = [whole]
        elif name not in own.nouns:
            words.append(name)
        tests = [self._word(key(word), own, describing, bool(others)) for word in words]
        places = (
            {"in", "on", "of"} if name in ("member", "part") and not describing else {"in", "on"}
        )
        if self.world.layout.selects and not others and places.intersection(predicate.roles):
            tests.append(self.world.link)  # "is a plant in the bog"
        same_kind = others and name in KIND_NOUNS and domains[others[0]].sorts == own.sorts

        is_role = name in FELLOWS or bool(self.cast.named(name))  # "Al's deputy" is with Al

        def holds(entities: tuple[Entity, ...]) -> Constraint:
            parts = [test(entities[0]) for test in tests]
            if same_kind:
                parts.append(entities[others[0]] == entities[0])
            elif others and name in FELLOWS and entities[0] == entities[others[0]]:
                return False
            elif others:
                parts.append(_is_part(entities) or self._related(entities, is_role))
            return all_of(parts)

        return holds

    def _word(
        self, word: str, own: Domain, describing: bool, relational: bool
    ) -> Callable[[Entity], Constraint]:
        cast, world = self.cast, self.world

        def among(members: Iterable[Member]) -> Callable[[Entity], Constraint]:
            places = sorted(members)
            return lambda thing: any_of(world.at(thing, (member,)) for member in places)

        if word in cast.subtypes:
            return among(cast.subtypes[word])
        if word in GENERAL_NOUNS or any(
            word in (*cast.sorts[sort].nouns, *cast.sorts[sort].words) for sort in own.sorts
        ):
            return lambda _: True
        if members := cast.named(word):
            near = [member for member in members if member.sort in own.sorts] or members
            self.touched.add(near[0].sort)
            return among(near[:1])
        if sorts := cast.sorts_named(word):
            return (lambda _: True) if describing else among(cast.members(sorts[0]))
        if word in ("odd numbered", "even numbered", "odd", "even", "end", "middle"):
            scale = world.scale_of(own.values[0])
            chosen = {"odd": scale[::2], "even": scale[1::2], "end": [scale[0], scale[-1]]}
            middle = scale[(len(scale) - 1) // 2 : len(scale) // 2 + 1]
            places = chosen.get(word.split()[0], middle)
            return lambda thing: any_of(world.at(thing, place) for place in places)
        if word in ALONE:
            return lambda thing: world.alone(thing, thing)
        if word == "tied" and world.times:
            return world.tied
        if word in DENYING or (not describing and not relational and world.layout.selects):
            return world.link
        if word.split()[0] in _ENDS and world.times:
            return partial(world.rank, word.split()[0], 1)
        number = word.partition(" ")[0]
        if number.isdecimal() and (
            members := [m for m in cast.named(number) if m.sort in own.sorts]
        ):
            return among(members)  # "a three-year lease"
        if members := cast.find(word):  # "Austrian", for Austria
            return among(members[:1])
        if not relational or word in NEVER_IDLE:
            self.skip(word)
        return lambda _: True


def as_rank(atom: Atom) -> Atom:
    """ "Top" and "highest-ranking" are ranks, though they are not superlatives in form."""
    predicate = atom.predicate
    end = key(predicate.name).split()[0] if predicate.kind == "adjective" else ""
    if end not in _ENDS or len(atom.args) > 1:
        return atom
    return Atom(Predicate(end, "rank", predicate.roles, distance=Count(1, 1)), atom.args)


def _members(entities: Iterable[Entity]) -> list[Member]:
    return list(dict.fromkeys(member for entity in entities for member in entity))


def _journey(atom: Atom, peers: list[tuple[int, int]]) -> list[int]:
    """The two stops of "goes from the mill to the forge"."""
    roles = atom.predicate.roles
    way = [roles.index(role) for role in ("from", "to") if role in roles]
    return way if atom.predicate.kind == "verb" and tuple(sorted(way)) in peers else []


def _is_part(entities: tuple[Entity, ...]) -> bool:
    """Whether a pair is only said to have its own members: Monday morning is on Monday."""
    return len(entities[0]) > 1 and set() < set(_members(entities[1:])) < set(entities[0])


def _peers(atom: Atom, domains: list[Domain]) -> list[tuple[int, int]]:
    """The pairs of different arguments that are of one sort."""
    return [
        (first, second)
        for first, second in combinations(range(len(domains)), 2)
        if atom.args[first] != atom.args[second]
        and len(domains[first].sorts) == 1
        and domains[first].sorts == domains[second].sorts
    ]
