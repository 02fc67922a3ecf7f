"""What the text before a sentence gives it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from grammar.operations import conjoin, constants, free_variables, own_terms, subformulas, transform
from grammar.semantics.base import Memory
from grammar.terms import (
    TRUE,
    Atom,
    Const,
    Formula,
    Not,
    Predicate,
    Quant,
    Source,
)
from scope.coherence import Link
from scope.places import Place, asserts, is_negative, places

_REMEMBERED = 30


@dataclass(frozen=True, slots=True)
class Referent:
    """Something that a later pronoun may stand for: a name, or a closed description."""

    source: Source
    value: Const | Quant


class Casting(Protocol):
    """What is known of the things that a text is about, where it lists them."""

    @property
    def nouns(self) -> frozenset[str]:
        """The nouns for them, which are then unlikely to be verbs."""

    def sort_of(self, word: str) -> int | None:
        """The sort that a name belongs to, or that a noun names."""

    def is_member(self, name: str) -> bool: ...

    def is_person(self, sort: int) -> bool | None:
        """None where nothing tells."""


@dataclass(frozen=True, slots=True)
class Context:
    """`names` are read as proper names, however they are spelt.

    A pronoun for an earlier "a tractor" means the tractor of which that sentence was true, or,
    if `brief`, just the tractor. `heard` holds the links of the earlier sentences.
    """

    names: tuple[str, ...] = ()
    referents: tuple[Referent, ...] = ()  # latest first
    memory: Memory = ()
    brief: bool = False
    heard: frozenset[Link] = frozenset()
    cast: Casting | None = None
    named: tuple[Const, ...] = ()  # in the last sentence

    def after(self, scoped: Formula, memory: Memory) -> Context:
        """The context that a sentence with this reading leaves."""
        found = {r.source.span: r for place in places(scoped) for r in self._referents(place)}
        latest = (found[span] for span in sorted(found, reverse=True))
        referents = (*latest, *self.referents)[:_REMEMBERED]
        named = tuple(dict.fromkeys(constants(scoped)))
        return replace(self, referents=referents, memory=memory, named=named)

    def _referents(self, place: Place) -> Iterator[Referent]:
        q = place.node
        yield from (Referent(source, name) for name, source in names_in(q))
        if not (isinstance(q, Quant) and q.source) or is_negative(q):
            return
        kind, description = q.kind, q.restrictor
        if kind not in ("the", "forall", "group"):
            if not all(map(asserts, place.above)):
                return
            kind = "forall" if q.source.plural else "the"
            if not self.brief:
                description = place.replaced(conjoin(q.restrictor, q.body))
        if free_variables(description) <= {q.var}:
            yield Referent(q.source, Quant(kind, q.var, transform(description, _unsourced), TRUE))


def predicates_of(f: Formula) -> set[Predicate]:
    return {node.predicate for node in subformulas(f) if isinstance(node, Atom)}


def names_in(node: Formula) -> Iterator[tuple[Const, Source]]:
    """The names that a node holds, each with its place in the text and whether it is the subject."""
    for index, term in enumerate(own_terms(node)):
        if isinstance(term, Const) and term.position >= 0:
            is_said = isinstance(node, Atom) and (
                node.predicate.kind != "noun" or len(node.args) > 1
            )
            subject = index == 0 and is_said
            span = (term.position, term.position + len(term.name))
            yield term, Source(term.name, span, traits=frozenset({"subject"} if subject else ()))


def _unsourced(node: Formula) -> Formula:
    if isinstance(node, Quant):
        return replace(node, source=None)
    return Not(node.body) if isinstance(node, Not) else node
