"""Adjuncts that place something beside the subject: "has Al on her left"."""

from collections.abc import Callable

from grammar.operations import subformulas
from grammar.semantics.base import Mismatch, fresh, primitive
from grammar.semantics.predicates import Clause, be
from grammar.terms import Atom, Formula, Source

type Adjunct = Callable[[Clause], Formula]

_ENDINGS = ("her", "him", "it", "left", "right")
_IN_TIME = frozenset({"before", "after", "earlier", "later"})


def _orders(adjunct: Adjunct) -> set[str]:
    atoms = (node for node in subformulas(be((adjunct,), fresh())) if isinstance(node, Atom))
    predicates = (atom.predicate for atom in atoms)
    return {p.name for p in predicates if p.kind == "order" or p.name == "adjacent"}


@primitive
def beside_oneself(adjunct: Adjunct, words: Source) -> Adjunct:
    """ "Ahead of her", "to his left"."""
    if words.words.split()[-1] not in _ENDINGS or not _orders(adjunct):
        raise Mismatch
    return adjunct


@primitive
def in_space(adjunct: Adjunct) -> Adjunct:
    if _orders(adjunct) & _IN_TIME:
        raise Mismatch
    return adjunct
