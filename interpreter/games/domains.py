"""Works out what each variable of a formula ranges over."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from grammar.operations import conjoin, conjuncts, constants, free_variables, own_terms, subformulas
from grammar.people import names_people
from grammar.terms import TRUE, Among, Atom, Const, Equal, Not, Or, Quant, Term, Var
from interpreter.games.evidence import KIND_NOUNS, description
from interpreter.games.game import Ungrounded
from interpreter.games.sorts import Member, Sort, key
from interpreter.games.stepping import is_step
from interpreter.games.words import FELLOWS, GENERAL_NOUNS, IDLE, PLACE_NOUNS
from interpreter.games.world import Entity, Sense, World
from scope.places import source_of

_PARTS_OF_LINE = ("end", "middle", "front", "rear", "back", "top", "bottom")
_SPANS = ("week", "month", "year", "season", "semester", "period")
SCENERY: list[Entity] = [()]


class Domain(NamedTuple):
    """`nouns` are those that the domain accounts for, so that their atoms say nothing more.

    The values of a `loose` one stand in for things that the cast does not name: Ida for her talk.
    `doubt` is the cost of the guess that was made. An `alias` is the one term that it stands for.
    `rivals` are the other senses that its noun could have.
    """

    values: list[Entity]
    nouns: tuple[str, ...] = ()
    loose: bool = False
    doubt: float = 0.0
    alias: Term | None = None
    rivals: tuple[Sense, ...] = ()

    @property
    def sorts(self) -> tuple[int, ...]:
        return tuple(member.sort for member in self.values[0]) if self.values else ()


Scope = Mapping[Var, Domain]


def sort_named(world: World, nouns: list[str], words: list[str]) -> int | None:
    """The sort that these nouns fit best."""
    sorts = world.cast.sorts
    if len(nouns) > 1 and nouns[0] in KIND_NOUNS and not world.cast.sorts_named(nouns[0]):
        nouns = nouns[1:]
    if not nouns:
        return None
    fitting = [index for index, sort in enumerate(sorts) if nouns[0] in (*sort.nouns, sort.unit)]
    if not fitting and len(nouns[0]) > 3 and nouns[0] not in world.cast.subtypes:
        # A racehorse is a horse.
        fitting = [i for i, s in enumerate(sorts) if any(n.endswith(nouns[0]) for n in s.nouns)]
    said = {*nouns, *words}
    return max(fitting, key=lambda s: len(said & {*sorts[s].nouns, *sorts[s].words}), default=None)


def is_placing(atom: Atom) -> bool:
    return atom.predicate.kind in ("order", "rank") or atom.predicate.name == "adjacent"


def takes_fellows(atom: Atom) -> bool:
    predicate = atom.predicate
    return not FELLOWS.isdisjoint((predicate.name, *predicate.roles, *predicate.modifiers))


class Variable:
    """The evidence about one variable: its nouns, and the terms that share an atom with it."""

    def __init__(self, world: World, q: Quant, outer: Scope, senses: Mapping[str, Sense]) -> None:
        self.world, self.cast, self.q, self.outer = world, world.cast, q, outer
        self.senses = senses
        self.nodes = list(subformulas(conjoin(q.restrictor, q.body)))
        self.atoms = [n for n in self.nodes if isinstance(n, Atom) and q.var in n.args]
        self.nouns, self.words = description(q.restrictor, q.var)
        if not self.nouns:
            self.nouns = [n for n in description(q.body, q.var)[0] if self.cast.sorts_named(n)]

    def domain(self) -> Domain:
        world, var = self.world, self.q.var
        if any(atom.role("occasion") == var for atom in self.atoms):
            return Domain(world.times or SCENERY, loose=True)
        if self.nouns and self.nouns[0] in self.senses:
            return self._in_sense(self.senses[self.nouns[0]])
        found = self._likeliest()
        others = (s for s in self._senses() if self._in_sense(s).values != found.values)
        return found._replace(rivals=tuple(others))

    def is_guess(self, domain: Domain) -> bool:
        """Whether its noun is not the cast's, and was taken for some of the cast all the same."""
        is_known = not self.nouns or self.cast.find(self.nouns[0]) or self.nouns[0] in GENERAL_NOUNS
        return not is_known and len(domain.rivals) > 1 and domain.values != SCENERY

    def sets_scene(self) -> bool:
        """Whether it is one thing, of no sort, that a set-up mentions by the way: "a garden"."""
        cast, noun = self.cast, "".join(self.nouns[:1])
        known = cast.find(noun) or noun in cast.subtypes or noun in GENERAL_NOUNS | PLACE_NOUNS
        if (
            not noun
            or known
            or noun in self.senses
            or sort_named(self.world, self.nouns, []) is not None
        ):
            return False
        is_one = self.q.kind in ("exists", "the") and not source_of(self.q).plural
        around = free_variables(self.q.restrictor) if self.q.kind == "the" else self.outer
        return is_one and not any(self.outer[var].sorts for var in around if var in self.outer)

    def _in_sense(self, sense: Sense) -> Domain:
        if isinstance(sense, int):
            return self._of_sort(sense)
        values = {"scenery": SCENERY, "rows": self.world.rows, "times": self.world.times}[sense]
        nouns = (n for n in self.nouns if not (self.cast.named(n) or n in self.cast.subtypes))
        return Domain(values, tuple(nouns), loose=sense != "scenery")

    def _senses(self) -> list[Sense]:
        """A noun of the cast may stand for its tokens. Any other could be for anything."""
        world, cast, noun = self.world, self.cast, "".join(self.nouns[:1])
        if not noun or noun in cast.subtypes:
            return []
        if sorts := cast.sorts_named(noun) or [member.sort for member in cast.named(noun)]:
            return [] if (sorts[0],) in (world.layout.hub, world.layout.scale) else ["rows"]
        others = [s for s in range(len(cast.sorts)) if (s,) != world.layout.hub]
        times: list[Sense] = ["times"] if len(world.layout.scale) > 1 else []
        return ["rows", "scenery", *others, *times]

    def _likeliest(self) -> Domain:
        world = self.world
        if not self.nouns and self.q.kind == "the" and (owner := self._alias()):
            return Domain(SCENERY, alias=owner)  # "Ida's"
        if self._is_in_grid():
            return self._in_sense("rows")._replace(values=world.pairs)
        if self.nouns[:1] == ["time"] and "day" in map(key, (*self.nouns, *self._said())):
            if morning := self.cast.named("morning"):
                return self._of_sort(morning[0].sort)
        if (sort := sort_named(world, self.nouns, self.words)) is not None:
            if self._is_token(sort):
                return Domain(world.rows, tuple(self.nouns), loose=True)
            if not self._borrowed_noun():
                return self._of_sort(sort)
            return self._of_sort(self._remaining_sort(set(self._partners().values())))
        subtypes = [
            self.cast.subtypes[w] for w in (*self.nouns, *self.words) if w in self.cast.subtypes
        ]
        if subtypes:
            found = self._of_sort(min(subtypes[0]).sort)
            return found._replace(nouns=tuple(n for n in self.nouns if n not in self.cast.subtypes))
        if named := self._named():
            return named
        if GENERAL_NOUNS.issuperset(self.nouns):
            return self._of_anything()
        return self._of_unknown_noun()

    def _is_in_grid(self) -> bool:
        """Whether it is one pair of a grid: "the afternoon of day 2", "the desk in office 1"."""
        grid, cast = self.world.grid, self.cast
        own = [m.sort for noun in self.nouns[:1] for m in cast.named(noun)[:1]]
        part = [sort for noun in self.nouns[:1] for sort in cast.sorts_named(noun)[:1]]
        if not {*own, *part} & set(grid):
            return False
        if part and cast.sorts[part[0]].parts_of is not None:
            return True
        links = (
            n for n in subformulas(self.q.restrictor) if n in self.atoms and isinstance(n, Atom)
        )
        owners = {
            sort
            for atom in links
            if atom.predicate.kind == "noun" or (own and atom.predicate.name == "be")
            for term in atom.args[1:]
            for sort in self._sorts_of(term)
        }
        owners |= {m.sort for word in self.words if own for m in cast.named(word)[:1]}
        smaller = min(grid, key=lambda sort: len(cast.sorts[sort].members))
        return {*own, *part, *owners} == set(grid) and (bool(own) or part == [smaller])

    def _of_sort(self, sort: int) -> Domain:
        return Domain([(member,) for member in self.cast.members(sort)], tuple(self.nouns))

    def _is_token(self, sort: int) -> bool:
        """Whether "a live interview" is one of the interviews, rather than the kind "live"."""
        kinds, world = self.cast.sorts[sort], self.world
        if sort in world.layout.hub or kinds.ordered:
            return False
        recurs = len(kinds.members) <= len(world.times) and any(map(self.cast.named, self._said()))
        if recurs and self.q.kind == "forall" and any(map(is_step, self.nodes)):
            return True
        if not all(map(str.islower, kinds.members)):
            return False
        occasions = (
            self._binder(t) for a in self.atoms if len(a.args) == 2 and (t := a.role("occasion"))
        )
        is_compared = any(binder and binder.source is None for binder in occasions)  # not "once"
        timed = is_compared or any(map(is_placing, self.atoms))
        several = self.q.count is not None and any(map(self.cast.named, self.words))
        return several or (timed and len(kinds.members) < len(world.times))

    def _said(self) -> list[str]:
        return [*self.words, *(name.name for name in constants(self.q.restrictor))]

    def _borrowed_noun(self) -> bool:
        """Whether "the one built in 1990" got the noun of a thing that it is related to."""
        if "elided" not in source_of(self.q).traits or len(self.cast.sorts) < 2:
            return False
        return sort_named(self.world, self.nouns, []) in self._partners(fellows=False).values()

    def _named(self) -> Domain | None:
        """ "A rose": the kind itself, or a row that has it. "Monday morning" names two members."""
        own = (a.predicate for a in self.atoms if a.args[0] == self.q.var)
        noun = next((predicate for predicate in own if predicate.kind == "noun"), None)
        if noun is None or not self.nouns:
            return None
        names = (" ".join((*noun.modifiers, noun.name)), noun.name)
        member = next((m for name in names for m in self.cast.named(name)), None)
        if member is None:  # a driver, where some drive; an operation, for operating
            alike = self.cast.find(noun.name)
            member = next((m for m in alike if not self.cast.name(m).istitle()), None)
        if member is None:
            return None
        hub = self.world.layout.hub
        nouns = tuple(n for n in self.nouns if not self.cast.find(n))
        if (member.sort,) == hub:
            return Domain([(member,)], nouns)
        partnered = any(sort in hub and sort != member.sort for sort in self._partners().values())
        is_time = self.cast.sorts[member.sort].ordered and not self.q.count
        equated = any(isinstance(n, Equal) and self.q.var in own_terms(n) for n in self.nodes)
        if equated and (self._partners() or len(self.cast.members(member.sort)) == 1):
            return Domain(self.world.rows, nouns, loose=True)  # "is the captain of team 1"
        is_office = len(self.cast.members(member.sort)) == 1
        if not (partnered or is_time or (self.q.kind == "the" and not is_office)):
            return Domain(self.world.rows, nouns, loose=True)
        others = [m for word in self.words for m in self.cast.named(word)[:1]]
        entity = {m.sort: m for m in (*others, member)}
        if self.q.kind != "the" and not is_time and len(entity) > 1:
            return Domain(self.world.rows, nouns, loose=True)
        if self.q.count and self.q.count.low > 1 and not partnered:
            return Domain(self.world.rows, nouns, loose=True)
        return Domain([tuple(sorted(entity.values()))], nouns, loose=len(entity) > 1)

    def _of_anything(self) -> Domain:
        """For "two", "someone" or "a person"."""
        for node in self.nodes:
            if isinstance(node, Among | Equal) and self.q.var in (terms := own_terms(node)):
                sorts = (self._sorts_of(term) for term in terms if term != self.q.var)
                if found := next(filter(None, sorts), None):
                    return self._of_sort(found[0])
        only_placed = self.world.times and self.atoms and all(map(is_placing, self.atoms))
        if not self.nouns and (self._is_place() or (only_placed and self.q.kind == "exists")):
            return Domain(self.world.times, loose=True)
        apart = set(self._partners(fellows=False).values())
        if len(apart) == len(self.cast.sorts) == 1 and not (self.nouns or self.q.count):
            return Domain(SCENERY)  # "wherever"
        return self._of_sort(self._remaining_sort(apart))

    def _remaining_sort(self, taken: set[int]) -> int:
        sorts, hub = self.cast.sorts, self.world.layout.hub
        return min(
            range(len(sorts)),
            key=lambda s: (s in taken, sorts[s].ordered or sorts[s].quality, s not in hub),
        )

    def _of_unknown_noun(self) -> Domain:
        world, q, nouns = self.world, self.q, tuple(self.nouns)
        partners = self._partners()
        sorts = list(partners.values())
        ranked = any(map(is_placing, self.atoms))
        if nouns[0] == "occasion" and world.times:
            return Domain(world.times, nouns, loose=True)
        if nouns[0] in FELLOWS and sorts:  # "Flo's opponent"
            return self._of_sort(sorts[0])
        if world.times and PLACE_NOUNS.intersection(nouns):
            return Domain(world.times, nouns, loose=True)
        if world.times and nouns[0] in _PARTS_OF_LINE:
            return Domain(world.times, loose=True)
        is_headcount = nouns[0] == "number" and isinstance(q.restrictor, Quant)
        if is_headcount or self._is_landmark():
            raise Ungrounded(nouns[0])
        free = [s for s, sort in enumerate(self.cast.sorts) if s not in sorts and sort.members[1:]]
        if nouns[0] in _SPANS and nouns[0] in self.cast.scenery and self._is_whole_span():
            return Domain(SCENERY, nouns)
        if self._is_shared(partners):  # "the same team", "a group of three"
            free.sort(key=lambda s: (bool(self.cast.sorts[s].nouns), self.cast.sorts[s].ordered))
            free.sort(key=lambda s: s != world.layout.owners.get(nouns[0]))
            return self._of_sort(free[0])._replace(doubt=0.3) if free else Domain(SCENERY, nouns)
        if free and self._is_matched():  # "Monday's special is the same as Friday's"
            free.sort(key=lambda s: s not in world.layout.scale)
            return self._of_sort(free[0])._replace(doubt=0.3)
        if q.kind == "the" and (alias := self._alias()):
            return Domain(SCENERY, nouns, alias=alias)
        if world.times and ranked and (not partners or self._is_place()):
            return Domain(world.times, nouns, loose=True, doubt=1.0)
        described = self._mentions_cast()
        people = [sort for sort in free if _are_people(self.cast.sorts[sort])]
        if people and names_people(nouns[0]) and q.kind != "the" and not described:
            return self._of_sort(people[0])._replace(doubt=0.3)
        if not (described or ranked) and self._is_background():
            return Domain(SCENERY, nouns)
        single = q.kind in ("the", "exists") or (q.count is not None and q.count.high == 1)
        has_row = set(world.layout.hub) <= set(sorts)
        if has_row and free and not ranked and not described and (q.count or q.kind == "forall"):
            nameless = [s for s in free if not self.cast.sorts[s].nouns]
            if nameless or not (single or q.kind == "forall"):
                return self._of_sort((nameless or free)[0])._replace(doubt=0.3)
        if has_row and not ranked and len(set(sorts)) == len(world.layout.hub):
            if not (described and world.columns):
                return Domain(SCENERY, nouns)
        if single and not described and not ranked and not (q.count and sorts):
            if len(set(sorts)) < 2 or any(self._has_all(atom, partners) for atom in self.atoms):
                return Domain(SCENERY, nouns)
        return Domain(world.rows, nouns, loose=True, doubt=0.3)

    def _is_landmark(self) -> bool:
        """Whether things come before or after it, though it is not in the cast: "the interval"."""
        noun = self.q.restrictor
        if self.q.kind != "the" or not isinstance(noun, Atom) or len(noun.args) > 1:
            return False
        alone = [a for a in self.atoms if len(a.args) == 2 and a.role("occasion")]
        ordered = any(atom.predicate.kind == "order" for atom in self.atoms)
        return not noun.predicate.modifiers and bool(alone or ordered)

    def _is_whole_span(self) -> bool:
        """ "During the year", "each week": the time that the whole game takes."""
        is_bare = isinstance(self.q.restrictor, Atom) and len(self.q.restrictor.args) == 1
        is_all = self.q.kind in ("the", "forall") and not any(map(is_placing, self.atoms))
        return (
            is_bare and is_all and all(sort.nouns or not sort.ordered for sort in self.cast.sorts)
        )

    def _is_background(self) -> bool:
        """Whether the members around it are related without it: "the train stops at P on trip 1"."""
        if self.q.count or any(
            isinstance(n, Equal) and self.q.var in own_terms(n) for n in self.nodes
        ):
            return False
        if self.q.kind == "the" and isinstance(self.q.restrictor, Atom):
            if len(self.q.restrictor.args) == 1 and self.nouns[0] in self.cast.scenery:
                return True
        verbs = [atom for atom in self.atoms if atom.predicate.kind == "verb"]
        around = ({s for t in a.args if t != self.q.var for s in self._sorts_of(t)} for a in verbs)
        enough = max(2, len(self.world.layout.hub) + 1)
        return bool(verbs) and all(len(sorts) >= enough for sorts in around)

    def _is_matched(self) -> bool:
        """Whether it is said to be the same as another thing of its noun that has another owner."""
        pairs = (own_terms(n) for n in self.nodes if isinstance(n, Equal))
        others = [t for pair in pairs if self.q.var in pair for t in pair if t != self.q.var]
        for other in others:
            if isinstance(other, Var) and other in self.outer:
                known = self.outer[other]
                if not known.loose and known.nouns == tuple(self.nouns):
                    return True
            elif (binder := self._binder(other)) and _described(binder)[0] == self.nouns:
                rivals, own = (
                    Variable(self.world, replace(q, body=TRUE), self.outer, self.senses)._partners()
                    for q in (binder, self.q)
                )
                if own and list(own.values()) == list(rivals.values()):
                    return True
        return False

    def _has_all(self, atom: Atom, partners: dict[Term, int]) -> bool:
        """Whether one atom relates all that the variable does, so that it ties nothing together."""
        return set(partners) <= set(atom.args)

    def _is_shared(self, partners: dict[Term, int]) -> bool:
        """Whether several members of one sort stand in the same relation to it."""
        apart = self._partners(fellows=False)
        sorts = list(apart.values())
        is_setting = self.q.kind == "the" and not self._mentions_cast()
        if is_setting or not partners:
            return False
        counted = any(
            isinstance(n, Quant) and n.var in apart and n.count and n.count.low > 1
            for n in self.nodes
        )
        if self.q.kind == "exists" and self.q.source and "same" not in self.q.source.words:
            return len(sorts) > len(set(sorts)) and len(set(sorts)) == 1
        return counted or len(sorts) > len(set(sorts))

    def _alias(self) -> Term | None:
        """The one member by which "Ida's talk" or "the cedar hut" is picked out."""
        found: set[Term] = set()
        for node in subformulas(self.q.restrictor):
            if isinstance(node, Not | Or | Equal | Among):
                return None
            if isinstance(node, Quant) and sort_named(self.world, *_described(node)) is not None:
                return None
            if not isinstance(node, Atom):
                continue
            if is_placing(node):
                return None
            found |= {t for t in node.args if t != self.q.var and self._sorts_of(t)}
            predicate = node.predicate
            said = [*predicate.modifiers]
            if predicate.kind != "verb" and (node.args[0] != self.q.var or len(node.args) == 1):
                said.append(predicate.name)
            if self.cast.named(whole := " ".join(predicate.modifiers)):
                said = [whole, *said[len(predicate.modifiers) :]]
            for word in said:
                if self.cast.named(word):
                    found.add(Const(word))
                elif key(word) in self.cast.subtypes or not (
                    key(word) in self.cast.scenery or key(word) in (*self.nouns, *IDLE)
                ):
                    return None
        return found.pop() if len(found) == 1 else None

    def _binder(self, term: Term) -> Quant | None:
        return next((n for n in self.nodes if isinstance(n, Quant) and n.var == term), None)

    def _sorts_of(self, term: Term) -> tuple[int, ...]:
        if isinstance(term, Const):
            return tuple(member.sort for member in self.world.entity(term.name))
        if isinstance(term, Var) and term in self.outer:
            return self.outer[term].sorts
        if (binder := self._binder(term)) is None:
            return ()
        nouns, words = _described(binder)
        if nouns and nouns[0] in self.senses:
            return self._in_sense(self.senses[nouns[0]]).sorts
        if (sort := sort_named(self.world, nouns, words)) is not None:
            return (sort,)
        members: list[Member] = [
            member
            for word in (*nouns, *words)
            for member in (*self.cast.named(word), *sorted(self.cast.subtypes.get(word, ())))
        ]
        return tuple(member.sort for member in members[:1])

    def _partners(self, fellows: bool = True) -> dict[Term, int]:
        """The terms of the cast that it is related to, other than by order, with their sorts."""
        atoms = [a for a in self.atoms if not is_placing(a) and (fellows or not takes_fellows(a))]
        terms = dict.fromkeys(t for atom in atoms for t in atom.args if t != self.q.var)
        return {term: sorts[0] for term in terms if (sorts := self._sorts_of(term))}

    def _mentions_cast(self) -> bool:
        """Whether its description picks it out by a member: "Ida's talk", "a cedar hut"."""
        atoms = [node for node in subformulas(self.q.restrictor) if isinstance(node, Atom)]
        words = [w for a in atoms for w in (a.predicate.name, *a.predicate.modifiers)]
        words += [" ".join(atom.predicate.modifiers) for atom in atoms]
        return any(
            self._sorts_of(term) for atom in atoms for term in atom.args if term != self.q.var
        ) or any(self.cast.named(word) for word in words if not key(word).isdecimal())

    def _is_place(self) -> bool:
        """Whether it is ranked, and things are said to be in or on it rather than it anywhere."""
        var = self.q.var
        owned = any(isinstance(a, Atom) and a.role("of") for a in conjuncts(self.q.restrictor))
        return (
            bool(self.world.times)
            and not owned
            and any(map(is_placing, self.atoms))
            and any(
                atom.predicate.kind == "verb" and var in atom.args[1:] and atom.role("obj") != var
                for atom in self.atoms
            )
        )


def _are_people(sort: Sort) -> bool:
    named = sort.members[0].istitle() and not sort.nouns
    return not sort.quality and (named or any(map(names_people, sort.nouns)))


def _described(q: Quant) -> tuple[list[str], list[str]]:
    return description(q.restrictor, q.var)
