"""What a variable ranges over, and the sort that its nouns name."""

from collections.abc import Mapping
from typing import NamedTuple

from grammar.terms import Atom, Term, Var
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.sorts import Cast, Member
from interpreter.games.words import BELONGING, FELLOWS
from interpreter.games.world import Entity, Sense, World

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


def is_belonging(cast: Cast, noun: str) -> bool:
    """Whether a noun says only that a thing takes part: "member", where the cast has no such word."""
    return noun in BELONGING and not (
        cast.sorts_named(noun) or cast.named(noun) or noun in cast.subtypes
    )


def deed(cast: Cast, verb: str) -> list[Member]:
    """The member that is named after a verb, as "cooking", "driver" and "passed" are."""
    stems = (verb, verb.removesuffix("e"), verb + verb[-1])
    return cast.doing(verb) or next(filter(None, (cast.named(s + "ed") for s in stems)), [])[:1]


def is_placing(atom: Atom) -> bool:
    return atom.predicate.kind in ("order", "rank") or atom.predicate.name == "adjacent"


def takes_fellows(atom: Atom) -> bool:
    predicate = atom.predicate
    return not FELLOWS.isdisjoint((predicate.name, *predicate.roles, *predicate.modifiers))
