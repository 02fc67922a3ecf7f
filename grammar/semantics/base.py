"""What all the primitives share: their registry, fresh variables, and the scene."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from itertools import count
from typing import Any

from grammar.errors import LimitError
from grammar.markers import FRAGMENT
from grammar.operations import conjoin, disjoin, subformulas
from grammar.terms import (
    FALSE,
    TRUE,
    Count,
    Equal,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Quant,
    QuantKind,
    Source,
    Term,
    Var,
)
from grammar.unscoped import Island, Stored

Property = Callable[[Term], Formula]
Memory = tuple[tuple[str, Any], ...]  # (category, meaning) of phrases, in the order they ended

PRIMITIVES: dict[str, Any] = {
    **{node.__name__: node for node in (Count, Equal, Given, Iff, Implies, Island, Modal, Not)},
    "conjoin": conjoin,
    "disjoin": disjoin,
    "true": TRUE,
    "false": FALSE,
    "none": None,
}
MAX_VARIABLES = 150
_REMEMBERED = 200  # phrases


def primitive[Primitive: Callable[..., Any]](function: Primitive) -> Primitive:
    """Let the rules call a function or class by its name."""
    assert function.__name__ not in PRIMITIVES, function.__name__
    PRIMITIVES[function.__name__] = function
    return function


class Mismatch(Exception):
    """The parts of a tree do not fit, as when a list is longer than its numeral. The tree is dropped."""


# An elided phrase runs closures of an earlier sentence, so the supply cannot belong to one.
# Every finished meaning is renumbered, so no result depends on it.
_indices = count()


_allowance: ContextVar[Iterator[int] | None] = ContextVar("allowance", default=None)


@contextmanager
def bounded() -> Iterator[None]:
    """Limit the variables of one meaning. Phrases that copy their clause multiply when they stack."""
    token = _allowance.set(count(MAX_VARIABLES, -1))
    try:
        yield
    finally:
        _allowance.reset(token)


def fresh() -> Var:
    if (left := _allowance.get()) and next(left) <= 0:
        raise LimitError(f"A sentence's meaning may have at most {MAX_VARIABLES} variables.")
    return Var(next(_indices))


class Scene:
    """The phrases composed so far, where an ellipsis finds its antecedent."""

    def __init__(self, earlier: Memory) -> None:
        self.phrases = list(earlier)
        self.first_own = len(earlier)

    def record(self, category: str, meaning: Any) -> None:
        self.phrases.append((category, meaning))

    def latest(self, categories: str) -> list[Any]:
        """The meanings of these categories, latest first."""
        wanted = categories.split()
        return [meaning for category, meaning in reversed(self.phrases) if category in wanted]

    def of_this_sentence(self, category: str) -> list[Any]:
        """The meanings of a category, latest first, without those of earlier sentences."""
        return [m for name, m in reversed(self.phrases[self.first_own :]) if name == category]

    def memory(self) -> Memory:
        return tuple(self.phrases[-_REMEMBERED:])


@primitive
def recall(scene: Scene, categories: str) -> Any:
    """The meaning of the last complete phrase of one of these categories."""
    if not (found := scene.latest(categories)):
        raise Mismatch
    return found[0]


@primitive
def marked(source: Source, traits: str) -> Source:
    return replace(source, traits=source.traits.union(traits.split()))


@primitive
def store(
    kind: QuantKind,
    source: Source,
    restrictor: Property,
    body: Property,
    amount: Count | None = None,
) -> Formula:
    """A quantifier whose scope is left open."""
    x = fresh()
    return Stored(Quant(kind, x, restrictor(x), body(x), amount, source))


@primitive
def exists(restrictor: Property, body: Property) -> Formula:
    """An existential that stays where it is."""
    x = fresh()
    return Quant("exists", x, restrictor(x), body(x))


@primitive
def forall(restrictor: Property, body: Property) -> Formula:
    """A universal that stays where it is."""
    x = fresh()
    return Quant("forall", x, restrictor(x), body(x))


@primitive
def anything(_: Term) -> Formula:
    return TRUE


@primitive
def last_word(source: Source, place: int) -> str:
    """A word of a phrase, counted from its end."""
    return source.words.split()[-place]


@primitive
def first_word(source: Source) -> Source:
    word = source.words.split()[0]
    return Source(word, (source.span[0], source.span[0] + len(word)))


@primitive
def fragment(_phrase: Any) -> Formula:
    return FRAGMENT


@primitive
def second_word(source: Source) -> str:
    return source.words.split()[1]


def with_trait(f: Formula, trait: str) -> Formula:
    """The formula, if one of its stored phrases has the trait."""
    sources = (node.quant.source for node in subformulas(f) if isinstance(node, Stored))
    if not any(source and trait in source.traits for source in sources):
        raise Mismatch
    return f
