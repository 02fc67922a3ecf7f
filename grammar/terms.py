"""The term language: immutable first-order formulas with restricted and counting quantifiers.

`==` is structural, and ignores where in the text a node came from.
"""

from dataclasses import dataclass, field
from typing import Literal

Span = tuple[int, int]  # character offsets


@dataclass(frozen=True, slots=True)
class Count:
    """A range of whole numbers; `high` is None where there is no upper bound."""

    low: int
    high: int | None

    def __contains__(self, number: int) -> bool:
        return self.low <= number and (self.high is None or number <= self.high)


@dataclass(frozen=True, slots=True)
class Source:
    """The words that a quantifier or a negation came from."""

    words: str  # lower case: "each", "exactly two"
    span: Span
    noun: str = ""
    plural: bool = False
    traits: frozenset[str] = frozenset()
    floated: Source | None = None  # the "each" of "five cooks each"


class Term:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Var(Term):
    index: int

    def __hash__(self) -> int:
        return self.index


@dataclass(frozen=True, slots=True)
class Const(Term):
    """An individual, as written: "Ida", "bay 3", "1991". Distinct proper names are distinct things."""

    name: str
    proper: bool = True
    position: int = field(default=-1, compare=False, repr=False)


class Formula:
    __slots__ = ()


AtomKind = Literal["noun", "verb", "adjective", "order", "rank", "plain"]


@dataclass(frozen=True, slots=True)
class Predicate:
    """Everything about an atom but its arguments. Equal predicates denote the same relation.

    `roles` label the arguments: "subj", "obj", the prepositions in alphabetical order, "occasion".
    `modifiers` are the adverbs of a verb or the first parts of a compound noun.
    An "order" has the roles "subj" and "than", and its `distance` in `unit`s if the text gives one.
    A "rank" counts `distance` places from the end that `name` gives: "first", "last", "newest".
    """

    name: str
    kind: AtomKind
    roles: tuple[str, ...]
    modifiers: tuple[str, ...] = ()
    distance: Count | None = None
    unit: str = ""
    participle: str = field(default="", compare=False, repr=False)  # names an agentless passive


@dataclass(frozen=True, slots=True)
class Atom(Formula):
    predicate: Predicate
    args: tuple[Term, ...]

    def role(self, name: str) -> Term | None:
        roles = self.predicate.roles
        return self.args[roles.index(name)] if name in roles else None


@dataclass(frozen=True, slots=True)
class Equal(Formula):
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Among(Formula):
    """The term is one of the members, which keep the order of the text."""

    term: Term
    members: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Not(Formula):
    body: Formula
    source: Source | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class And(Formula):
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Or(Formula):
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Implies(Formula):
    condition: Formula
    consequence: Formula


@dataclass(frozen=True, slots=True)
class Iff(Formula):
    left: Formula
    right: Formula


QuantKind = Literal[
    "forall", "exists", "count", "the", "most", "many", "few", "which", "how_many", "group"
]


@dataclass(frozen=True, slots=True)
class Quant(Formula):
    """A restricted quantifier.

    "count" says that the number of satisfiers lies in `count`; "no" is `Count(0, 0)`.
    "the" says that exactly one thing fits the restrictor, and that it fits the body.
    "which" and "how_many" occur only in questions, and "group" only until it is distributed.
    """

    kind: QuantKind
    var: Var
    restrictor: Formula
    body: Formula
    count: Count | None = None
    source: Source | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Compare(Formula):
    """|{var: left}| - factor * |{var: right}| lies in `excess`; "more than" is `Count(1, None)`."""

    var: Var
    left: Formula
    right: Formula
    excess: Count
    factor: int = 1


@dataclass(frozen=True, slots=True)
class Modal(Formula):
    """Erased in a statement, interpreted in a question. "Cannot" is `Not(Modal("can", ...))`."""

    force: Literal["can", "must"]
    body: Formula


@dataclass(frozen=True, slots=True)
class Given(Formula):
    """The body, with an aside that holds whatever surrounds it: a cast list, an appositive."""

    aside: Formula
    body: Formula


TRUE: Formula = And(())
FALSE: Formula = Or(())
