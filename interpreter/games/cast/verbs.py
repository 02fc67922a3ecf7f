"""Sorts of verbs, where the rules tell of two different things that the cast does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from grammar.operations import subformulas
from grammar.terms import Atom, Const, Formula, Implies, Not, Quant, Term
from grammar.unscoped import Slot
from interpreter.games.cast.gathering import CHOOSING, Evidence
from interpreter.games.evidence import description, words_of
from interpreter.games.sorts import Cast, Sort
from scope.places import places

_EMPTY = CHOOSING | {"be", "have", "do", "include", "assign", "schedule", "place", "occur"}


class Deed(NamedTuple):
    """A verb of a rule. It `places` its subject if it links two sorts or ranks it.

    It is `optional` if it is said of the subject alone, and is denied or supposed.
    """

    verb: str
    names: frozenset[str]
    places: bool
    optional: bool
    is_value: bool  # "sliced", where that is a member


def side_deeds(cast: Cast, evidence: Evidence) -> list[Sort]:
    """ "Ida confessed", where all are also questioned on some day: what each may do or not."""
    deeds = list(_deeds(cast, evidence))
    picks = evidence.selects or any(
        size.whole and 2 < size.number < len(cast.members(sort))
        for size in evidence.sizes
        for sort in cast.sorts_named(size.nouns[0])
    )
    if picks or len(cast.sorts) < 2:
        return []
    placing = {deed.verb for deed in deeds if deed.places}
    optional = dict.fromkeys(deed.verb for deed in deeds if deed.optional)
    placing |= {deed.verb for deed in deeds if deed.is_value}
    verbs = [verb for verb in optional if verb not in placing | _EMPTY]
    return [Sort([verb], quality=True) for verb in verbs[:2]]


def rival_deeds(cast: Cast, evidence: Evidence) -> list[Sort]:
    """ "Graduates in" and "buys a car in", or "rides in" and "drives": two links between two sorts."""
    deeds = [deed for deed in _deeds(cast, evidence) if deed.places and deed.verb not in _EMPTY]
    common = [verb for verb, count in Counter(deed.verb for deed in deeds).items() if count > 1]
    if len(common) != 2 or len(cast.sorts) != 2:
        return []
    doers = [{name for deed in deeds if deed.verb == v for name in deed.names} for v in common]
    if doers[0] & doers[1]:
        return [Sort(common, quality=True)]
    opening = {word for f in evidence.setup[:1] for word in words_of(f)}
    return [Sort([verb], quality=True) for verb in common if verb not in opening]


def _deeds(cast: Cast, evidence: Evidence) -> Iterator[Deed]:
    for f in evidence.rules:
        atoms = [(p.node, p.above) for p in places(f) if isinstance(p.node, Atom)]
        ranked = {atom.args[0] for atom, _ in atoms if atom.predicate.kind == "rank"}
        for atom, above in atoms:
            sorts = {_sort_of(cast, term, f) for term in atom.args} - {None}
            if sorts and atom.predicate.kind == "verb":
                names = frozenset(t.name for t in atom.args[:1] if isinstance(t, Const))
                placing = len(sorts) > 1 or not ranked.isdisjoint(atom.args)
                unsure = any(isinstance(node, Not | Implies) for node in above)
                verb, optional = atom.predicate.name, unsure and len(atom.args) == 1
                is_value = any(
                    cast.named(word) or word in cast.subtypes
                    for word in (verb, atom.predicate.participle)
                )
                yield Deed(verb, names, placing, optional, is_value)


def _sort_of(cast: Cast, term: Term, f: Formula) -> int | None:
    if isinstance(term, Const):
        return next((member.sort for member in cast.find(term.name)), None)
    binders = (q for q in subformulas(f) if isinstance(q, Quant) and q.var == term)
    for q in binders:
        names = [n for n in subformulas(q.restrictor) if isinstance(n, Slot)]
        if names and isinstance(names[0].member, Const):
            return _sort_of(cast, names[0].member, f)
        for noun in description(q.restrictor, term)[0]:
            return next(iter(cast.sorts_named(noun)), None)
    return None
