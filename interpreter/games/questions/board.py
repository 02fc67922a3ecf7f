"""A game's model as a question sees it: the rules in force, what is supposed, and the cast."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product, starmap
from typing import Any
from weakref import WeakKeyDictionary

from grammar.markers import marker_name
from grammar.operations import conjoin, constants, subformulas
from grammar.orders import order_of_rank
from grammar.terms import TRUE, Atom, Const, Formula, Predicate, Quant, Term, Var
from interpreter.games.constraints import Constraint, negate
from interpreter.games.domains import sort_named
from interpreter.games.evidence import description
from interpreter.games.game import Ungrounded
from interpreter.games.grounding import ground
from interpreter.games.model import GameModel, Rule
from interpreter.games.questions.verdicts import Finding, Verdict
from interpreter.games.ranges import domain_of
from interpreter.games.session import Session
from interpreter.games.sorts import Member, key
from interpreter.games.variables import Variable
from interpreter.games.words import BEFORE
from interpreter.games.world import World

_UNUSED_INDEX = 10**5  # above every variable of a reading
# The search tries many models of one world, and the same questions under each.
_GROUNDED: WeakKeyDictionary[World, dict[Hashable, Constraint | _Refusal]] = WeakKeyDictionary()
_BUILT: WeakKeyDictionary[World, dict[Hashable, tuple[Any, int, object]]] = WeakKeyDictionary()
_WAYS: WeakKeyDictionary[Session, dict[Hashable, tuple[int, int]]] = WeakKeyDictionary()


class Unclear(Exception):
    """An option does not fit what the stem asks for."""


@dataclass(frozen=True)
class _Refusal:
    word: str  # that has no meaning in the game


@dataclass
class _Tally:
    variables: int = 0
    checks: int = 0  # against the rules


@dataclass(frozen=True)
class Board:
    """Members are constants, in one spelling each. Grounding may raise `Ungrounded`."""

    model: GameModel
    rules: tuple[Rule, ...]
    supposed: tuple[Constraint, ...] = ()
    tolerant: bool = False  # of readings that are odd
    in_doubt: bool = False  # more may have been supposed than was understood
    spoken_of: tuple[Const, ...] = ()  # the members that the suppositions name
    said: tuple[Formula, ...] = ()  # the suppositions as they were read
    _tally: _Tally = field(default_factory=_Tally)

    @property
    def world(self) -> World:
        return self.model.world

    @property
    def is_incomplete(self) -> bool:
        """Whether the game may have fewer arrangements than the board."""
        return self.in_doubt or bool(self.model.omitted)

    @property
    def own_rules(self) -> list[Rule]:
        """Those that are not of the set-up."""
        return [rule for rule in self.rules if rule.kind == "rule"]

    @property
    def given(self) -> list[Constraint]:
        return [*(rule.constraint for rule in self.rules), *self.supposed]

    def fresh(self) -> Var:
        self._tally.variables += 1
        return Var(_UNUSED_INDEX + self._tally.variables - 1)

    def afresh(self) -> Board:
        """The same board with its variables unused, so that a test comes out the same each time."""
        return replace(self, _tally=_Tally())

    def once[Built](self, build: Callable[..., Built], *parts: object) -> Built:
        """`build(self, *parts)`, kept for the world's other models unless it consults the rules."""
        tally, known = self._tally, _BUILT.setdefault(self.world, {})
        key = (
            build,
            self.tolerant,
            self.supposed,
            self.spoken_of,
            tally.variables,
            *map(id, parts),
        )
        built: Built
        if key in known:
            built, tally.variables, _ = known[key]
            return built
        checks, built = tally.checks, build(self, *parts)
        if checks == tally.checks:
            known[key] = built, tally.variables, parts  # which keeps their ids in use
        return built

    def constraint(self, f: Formula) -> Constraint:
        found = self._grounded(f, False)
        if isinstance(found, _Refusal) and self.tolerant:
            found = self._grounded(f, True)
        if isinstance(found, _Refusal):
            raise Ungrounded(found.word)
        return found

    def _grounded(self, f: Formula, tolerant: bool) -> Constraint | _Refusal:
        known = _GROUNDED.setdefault(self.world, {})
        if (found := known.get((f, tolerant))) is None:
            try:
                if word := next(filter(None, map(marker_name, subformulas(f))), ""):
                    raise Ungrounded(word)  # a question within a question
                found = ground(self.world, f, tolerant)
            except Ungrounded as error:
                found = _Refusal(str(error))
            known[f, tolerant] = found
        return found

    def understands(self, f: Formula) -> bool:
        try:
            self.constraint(f)
        except Ungrounded:
            return False
        return True

    def supposing(self, *formulas: Formula) -> Board:
        supposed = (*self.supposed, *map(self.constraint, formulas))
        spoken_of = (*self.spoken_of, *self.members_in(conjoin(*formulas)))
        return replace(self, supposed=supposed, spoken_of=spoken_of, said=(*self.said, *formulas))

    def without(self, rules: Sequence[Rule]) -> Board:
        return replace(self, rules=tuple(rule for rule in self.rules if rule not in rules))

    def possible(self, *formulas: Formula) -> Verdict:
        f = conjoin(*formulas)
        return self.allows(self.constraint(f), f)

    def allows(self, claim: Constraint, formula: Formula | None = None) -> Verdict:
        """More rules could only make it impossible."""
        self._tally.checks += 1
        holds = claim is not False and self.model.session.possible([*self.given, claim])
        finding = Finding(holds, claim, formula, self.rules, self.supposed, self.model.session)
        return Verdict(holds, not (holds and self.is_incomplete), (finding,))

    def ways(self, watched: Sequence[Constraint], limit: int) -> int:
        """In how many ways these can come out, counted up to a limit."""
        self._tally.checks += 1
        known, asked = _WAYS.setdefault(self.model.session, {}), (*self.given, None, *watched)
        ways, sought = known.get(asked, (0, 0))
        if ways == sought < limit:
            sought = limit if limit <= 2 else 2 * limit  # the next option will ask for more
            ways = len(self.model.session.valuations(self.given, watched, sought))
            known[asked] = ways, sought
        return min(ways, limit)

    def is_open(self, claim: Constraint) -> bool:
        """Whether the set-up leaves it open, as it does whatever is worth asking or supposing."""
        return self.set_up_allows(claim) and self.set_up_allows(negate(claim))

    def set_up_allows(self, claim: Constraint) -> bool:
        setup = [rule.constraint for rule in self.rules if rule.kind != "rule"]
        return self.model.session.possible([*setup, claim])

    def cells_of(
        self, names: Sequence[Const] = (), among: Sequence[Const] = ()
    ) -> list[Constraint]:
        """What an arrangement settles about some members, or about all. `among` narrows it to others."""
        world = self.world
        members = [member for name in names if (member := world.resolve(name.name))]
        others = [member for name in among if (member := world.resolve(name.name))]
        subjects = [(member,) for member in members] or world.rows
        pairs = [(*s, o) for s in subjects for o in others if all(m.sort != o.sort for m in s)]
        if pairs:
            return list(map(world.link, pairs))
        about = set(members)
        return [cell for cell, related in world.cells.items() if not about or about & set(related)]

    def member(self, name: Const) -> Const | None:
        """Two members may go as one: "Monday morning"."""
        entity = self.world.entity(name.name)
        return self._name(*entity) if entity else None

    def members_in(self, f: Formula) -> list[Const]:
        return [member for name in constants(f) if (member := self.member(name))]

    def mentioned_in(self, f: Formula) -> list[Const]:
        """The members that a description names, or whose names it uses as words."""
        names = [self.member(term) for term in constants(f)]
        for atom in subformulas(f):
            if isinstance(atom, Atom) and atom.predicate.kind in ("noun", "adjective"):
                words = (*atom.predicate.modifiers, atom.predicate.name)
                names += [self.named(word) for word in words if not self.things(word)]
        return list(filter(None, names))

    def named(self, words: str) -> Const | None:
        """The member that has just this name."""
        return next(map(self._name, self.world.cast.named(words)), None)

    def _name(self, *members: Member) -> Const:
        return Const(" ".join(map(self.world.cast.name, members)))

    def _sort(self, *sorts: int) -> tuple[Const, ...]:
        return tuple(starmap(self._name, product(*map(self.world.cast.members, sorts))))

    def fellows(self, *names: Const) -> tuple[Const, ...]:
        """All the members of the sorts of these."""
        found = filter(None, (self.world.entity(name.name) for name in names))
        kinds = dict.fromkeys(tuple(member.sort for member in entity) for entity in found)
        return tuple(member for sorts in kinds for member in self._sort(*sorts))

    def things(self, noun: Atom | str) -> tuple[Const, ...]:
        """The sort that a noun names, or whose subtype it names."""
        cast = self.world.cast
        nouns, words = (
            ([key(noun)], []) if isinstance(noun, str) else description(noun, noun.args[0])
        )
        sort = sort_named(self.world, nouns, words)
        if sort is None and nouns and nouns[0] in cast.subtypes:
            sort = min(cast.subtypes[nouns[0]]).sort
        return () if sort is None else self._sort(sort)

    def range_of(self, var: Var, description: Formula) -> tuple[Const, ...]:
        """The sort that the grounder would take a description to be of, where its noun names none."""
        q = Quant("exists", var, description, TRUE)
        try:
            domain = domain_of(Variable(self.world, q, {}, self.world.layout.senses))
        except Ungrounded:
            return ()
        return self._sort(*domain.sorts) if len(domain.sorts) == 1 and not domain.alias else ()

    def knows(self, noun: Atom) -> bool:
        """Whether a noun names a sort, a subtype or a member."""
        return bool(self.things(noun) or self.of_kind(noun.predicate.name))

    def has_heard(self, f: Formula) -> bool:
        """Whether it is anything but a verb that the set-up never used."""
        verb = f.predicate.name if isinstance(f, Atom) and f.predicate.kind == "verb" else "be"
        return verb in ("be", "have") or verb in self.world.cast.scenery

    def is_listed(self, noun: str) -> bool:
        """Whether the passage names the members of this noun's sort."""
        cast = self.world.cast
        return any(not cast.sorts[sort].anonymous for sort in cast.sorts_named(noun))

    def of_kind(self, word: str) -> list[Const]:
        """The members of a subtype, or the one member that the word is the name of."""
        cast = self.world.cast
        if cast.sorts_named(word):
            return []
        members = sorted(cast.subtypes.get(key(word), ())) or cast.named(word)[:1]
        return list(map(self._name, members))

    def sorts(self) -> list[tuple[Const, ...]]:
        return [self._sort(sort) for sort in range(len(self.world.cast.sorts))]

    def qualities(self) -> list[tuple[Const, ...]]:
        return [self._sort(i) for i, sort in enumerate(self.world.cast.sorts) if sort.quality]

    def hub(self) -> tuple[Const, ...]:
        return self._sort(self.world.layout.hub[0])

    def scales(self) -> list[tuple[Const, ...]]:
        """The ordered sorts, those that order words run along first; then two of them as one."""
        cast = self.world.cast
        ordered = [index for index, sort in enumerate(cast.sorts) if sort.ordered]
        sorts = list(dict.fromkeys([*self.world.layout.scale, *ordered]))
        return [*map(self._sort, sorts), *([self._sort(*sorts)] if len(sorts) == 2 else [])]

    def places(self) -> tuple[Const, ...]:
        """The members along which order words run."""
        return tuple(member for sort in self.world.layout.scale for member in self._sort(sort))

    def counts_up(self, rank: Predicate) -> bool:
        """Whether a rank is counted from the start of a scale."""
        return self.world.to_start(order_of_rank(rank.name))

    def at_rank(self, scale: Sequence[Const], rank: Predicate) -> Const | None:
        place = rank.distance.low if rank.distance else 1
        if place == 1 and not key(rank.name).isdecimal() and (named := self.named(rank.name)):
            return named
        if place > len(scale):
            return None
        return scale[place - 1] if self.counts_up(rank) else scale[-place]

    @staticmethod
    def link(first: Term, *others: Term) -> Formula:
        """That things go together, whatever the verb."""
        return Atom(Predicate("be", "verb", ("subj", *("with" for _ in others))), (first, *others))

    def takes_part(self, term: Term) -> Formula:
        return self.link(term)

    def before(self, first: Term, second: Term, place: Term | None = None) -> Formula:
        """That one thing comes before another, in some `place` if one is given."""
        if place is None:
            return Atom(BEFORE, (first, second))
        happens = Predicate("be", "verb", ("subj", "on", "occasion"))
        t, u = self.fresh(), self.fresh()
        later = Quant("exists", u, Atom(happens, (second, place, u)), Atom(BEFORE, (t, u)))
        return Quant("exists", t, Atom(happens, (first, place, t)), later)
