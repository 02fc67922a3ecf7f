"""The nodes that only an unscoped meaning has. `scope` removes all of them."""

from dataclasses import dataclass

from grammar.terms import Formula, Quant, Term, Var


@dataclass(frozen=True, slots=True)
class Stored(Formula):
    """A quantifier in storage, kept at the place where its phrase stands.

    Its body is the core beneath it; quantifiers stored in its restrictor are its nested store.
    """

    quant: Quant


@dataclass(frozen=True, slots=True)
class Island(Formula):
    """A clause that only an indefinite can scope out of."""

    body: Formula


@dataclass(frozen=True, slots=True)
class Slot(Formula):
    """In a group's restrictor, the place where the group's body is said of one member."""

    group: Var
    member: Term


@dataclass(frozen=True, slots=True)
class Contrast(Formula):
    """The body said of `other` in place of one of its participants: "before Bo", "as Bo".

    `kept` is the place or time that is compared, which is never the one replaced.
    """

    body: Formula
    other: Term
    kept: Var
    role: str = ""  # a preposition or "subject", where the text shows which one is replaced
