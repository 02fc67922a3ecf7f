"""What the atoms of one formula share: their terms, the words that may be idle, and relatedness."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import product

from grammar.operations import subformulas
from grammar.terms import Atom, Const, Formula, Term, Var
from interpreter.games.constraints import Constraint, all_of, any_of
from interpreter.games.domains import Domain, Scope
from interpreter.games.game import Ungrounded, UnknownWord
from interpreter.games.sorts import Member, key
from interpreter.games.words import (
    IDLE,
    NEVER_IDLE,
    SPATIAL,
)
from interpreter.games.world import Entity, World

Meaning = Callable[[tuple[Entity, ...]], Constraint]  # of the entities that the arguments are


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

    def related(self, entities: Iterable[Entity], fellows: bool) -> Constraint:
        members = members_of(entities)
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


def members_of(entities: Iterable[Entity]) -> list[Member]:
    return list(dict.fromkeys(member for entity in entities for member in entity))


def is_own_part(entities: tuple[Entity, ...]) -> bool:
    """Whether a pair is only said to have its own members: Monday morning is on Monday."""
    return len(entities[0]) > 1 and set() < set(members_of(entities[1:])) < set(entities[0])
