"""The sorts of a game and their members, and how the text names them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from grammar import numbers
from grammar.inflection import guessed_forms, known_forms
from interpreter.games.series import NOON, is_part_of_day, is_series
from interpreter.games.words import OFFICES

MAX_MEMBERS = 100  # of one sort
CURRENCIES = "$£€"
_NOON = (NOON, "noon", "12 noon")
_ENDINGS = (
    "ity",
    "ion",
    "ing",
    "ian",
    "ist",
    "ese",
    "ern",
    "al",
    "an",
    "en",
    "ia",
    "a",
    "e",
    "o",
    "y",
)


@lru_cache(maxsize=10_000)
def key(name: str) -> str:
    """One spelling for "Roses", "rose's" and "rose", and for "third", "3rd", "three" and "3"."""
    words = name.lower().replace("-", " ").replace("_", " ").removesuffix("'s").split()
    if words[:1] in (["the"], ["a"], ["an"]) and len(words) > 1:
        del words[0]
    return " ".join(map(_word_key, words))


def is_plural(word: str) -> bool:
    return word.isalpha() and not key(word).isdecimal() and key(word) != word.lower()


def _word_key(word: str) -> str:
    if (number := numbers.ordinal(word) or numbers.cardinal([word.lstrip(CURRENCIES)])) is not None:
        return str(number)
    if len(word) > 2 and word.endswith(("s", "men", "ren", "ple")):
        return dict(known_forms(word) or guessed_forms(word)).get("NNS", word)
    return word.removesuffix(":00").removesuffix("'s")


Sorts = tuple[int, ...]  # by their indices in the cast


class Member(NamedTuple):
    sort: int
    place: int


@dataclass
class Sort:
    """`nouns` name the sort. `words` are all that describe it: "trade", "new".

    An `anonymous` sort was only counted. A `quality` is a set of adjectives or nouns said of things.
    With a `unit`, such as "star", the members are amounts of it. `in_order` is what the text says of
    whether they are listed along a scale; where it is silent, their names tell.
    """

    members: list[str]
    nouns: list[str] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    anonymous: bool = False
    quality: bool = False
    unit: str = ""
    in_order: bool | None = None
    parts_of: int | None = None  # the sort whose members each have one of each
    picks: bool = False  # whether each member has one of a sort as large, perhaps the same one
    matched: list[str] = field(default_factory=list)  # nouns that it took for being as many

    @property
    def name(self) -> str:
        return self.nouns[0] if self.nouns else "value"

    @cached_property
    def numbers(self) -> list[int] | None:
        """The number in each member's name, if each has one: 3 for "bay 3" or "the third bay"."""
        digits = [[int(w) for w in key(name).split() if w.isdecimal()] for name in self.members]
        return [found[0] for found in digits] if all(len(d) == 1 for d in digits) else None

    @property
    def is_money(self) -> bool:
        return self.members[0].startswith(("$", "£", "€"))

    @property
    def is_amount(self) -> bool:
        return bool(self.unit) or self.is_money

    def amounts(self, unit: str) -> list[int] | None:
        """How many of a unit each member is, where "two more" is by value and not by place."""
        if self.is_money and unit in ("dollar", "pound", "euro"):
            figures = [name[1:].replace(",", "") for name in self.members]
            return list(map(int, figures)) if all(map(str.isdecimal, figures)) else None
        return self.numbers if unit and unit in (self.unit, "year") else None

    @cached_property
    def ordered(self) -> bool:
        if self.in_order is not None:
            return self.in_order
        if self.quality and len(self.members) == 2 and not all(map(is_part_of_day, self.members)):
            return False  # "left-handed" and "right-handed"
        if self.numbers or all(map(numbers.is_point_on_scale, self.members)):
            return not all(name.isalnum() and name.isupper() for name in self.members)  # "4B"
        return is_series([key(name).split() for name in self.members])


class Said(NamedTuple):
    """The nouns for what a set-up says that only some things are or have, and for what are many."""

    some_are: frozenset[str] = frozenset()
    some_have: frozenset[str] = frozenset()
    many: frozenset[str] = frozenset()
    one_does: frozenset[str] = frozenset()  # verbs
    some_undergo: frozenset[tuple[str, int]] = frozenset()  # with their number, or 0


@dataclass
class Cast:
    """`subtypes` gives the members that a noun or adjective is known to be true of.

    `scenery` holds the words of the set-up, which rules may use without their meaning anything.
    """

    sorts: list[Sort]
    subtypes: dict[str, frozenset[Member]] = field(default_factory=dict)
    scenery: set[str] = field(default_factory=set)
    said: Said = field(default_factory=Said)
    misfits: bool = False  # whether the rules use its names in a way that suits another cast better

    @property
    def assumptions(self) -> list[str]:
        """What was taken for granted where some things were only counted."""
        matches = ((noun, sort.name) for sort in self.sorts for noun in sort.matched)
        return [f"There is one {noun} for each {name}." for noun, name in matches]

    def cells(self, sorts: Iterable[int]) -> int:
        """How many ways there are to take one member of each."""
        return prod(len(self.sorts[sort].members) for sort in sorts)

    def members(self, sort: int) -> list[Member]:
        return [Member(sort, place) for place in range(len(self.sorts[sort].members))]

    def name(self, member: Member) -> str:
        sort = self.sorts[member.sort]
        name = sort.members[member.place]
        return f"{sort.name} {name}" if name.isdecimal() and sort.nouns else name

    def sorts_named(self, noun: str) -> list[int]:
        return [index for index, sort in enumerate(self.sorts) if key(noun) in sort.nouns]

    @cached_property
    def _aliases(self) -> dict[str, list[Member]]:
        full: dict[str, list[Member]] = {}
        short: dict[str, list[Member]] = {}
        for index, sort in enumerate(self.sorts):
            keys = [key(name).split() for name in sort.members]
            shared = set.intersection(*map(set, keys)) if len(keys) > 1 else set()
            for place, words in enumerate(keys):
                member = Member(index, place)
                own = " ".join(w for w in words if w not in shared and w not in sort.nouns)
                labelled = (f"{noun} {own}" for noun in sort.nouns)
                followed = (f"{own} {noun}" for noun in sort.nouns)
                for alias in dict.fromkeys([" ".join(words), own, *labelled, *followed]):
                    full.setdefault(alias, []).append(member)
                if sort.members[place] in _NOON:
                    short.update({key(name): [member] for name in _NOON})
                if sort.ordered and own.isdecimal():  # "the second-place team"
                    for alias in (f"{own} place", f"{own} ranked"):
                        short.setdefault(alias, []).append(member)
                if sort.quality and own in OFFICES:  # whoever leads is the leader
                    for ending in ("er", "or"):
                        short.setdefault(own.removesuffix("e") + ending, []).append(member)
                for word in words:
                    if len(word) > 3 and word not in sort.words:
                        short.setdefault(word, []).append(member)
        return {word: found for word, found in short.items() if len(found) == 1} | full

    def named(self, name: str) -> list[Member]:
        """The members that a word is the name of. A bare number may fit several sorts."""
        return self._aliases.get(key(name), []) if name else []

    def doing(self, verb: str) -> list[Member]:
        """The member that is named after a verb: "cooking" for "cook", "driver" for "drive"."""
        stems = (verb, verb.removesuffix("e"), verb + verb[-1])
        names = (stem + ending for stem in stems for ending in ("ing", "er", "or"))
        return next(filter(None, map(self.named, names)), [])[:1]

    def find(self, name: str) -> list[Member]:
        """As `named`, but allowing for a label that the cast lacks, and for a slip in spelling."""
        if found := self.named(name):
            return found
        label, _, rest = key(name).rpartition(" ")
        if label and (found := self.named(rest)):
            nameless = [m for m in found if not self.sorts[m.sort].nouns]
            if rest.isdecimal() or len(rest) == 1 or label in self.scenery:
                return nameless or (found if len(found) == 1 else [])
        if rest.endswith("ed") and (found := self.named(label)):  # "steel-hulled"
            return found
        if key(name) in self.scenery or len(name) < 4 or any(map(str.isdigit, name)):
            return []
        kin = [alias for alias in self._aliases if _stem(alias) == _stem(key(name))]
        close = kin or _closest(key(name), tuple(self._aliases))
        return self._aliases[close[0]] if len(close) == 1 else []


@lru_cache(maxsize=10_000)
def _stem(word: str) -> str:
    """One for "wood" and "wooden", "north" and "northern", "Italy" and "Italian"."""
    stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return next((stem for stem in stems if len(stem) > 3), word)


@lru_cache(maxsize=1024)
def _closest(word: str, known: tuple[str, ...]) -> list[str]:
    return get_close_matches(word, known, 2, 0.84)
