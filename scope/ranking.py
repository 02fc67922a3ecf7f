"""Merges a sentence's equivalent candidates into readings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from grammar.terms import Formula, Quant
from scope.coherence import Link, echo, links_of
from scope.logic import merge
from scope.places import places, source_of
from scope.reader import Candidate

_INVERSE_ODDS = {  # what is left of a reading's odds when such a word outscopes an earlier quantifier
    **dict.fromkeys(("a", "an", "some", "someone", "somebody", "something"), 0.03),
    **dict.fromkeys(("every", "everyone", "everybody", "everything"), 0.25),
}
_BEAM = 60


class Merged(NamedTuple):
    """A reading: the likeliest of some equivalent candidates, and the probability of them all."""

    candidate: Candidate
    probability: float


class Joint(NamedTuple):
    """A way to read several sentences: the index of a reading for each."""

    picks: tuple[int, ...]
    probability: float


def merged_readings(candidates: Sequence[Candidate]) -> list[Merged]:
    """Best first. A reading's probability sums over its trees and its scopings."""
    alike: dict[Formula, list[Candidate]] = {}
    for candidate in candidates:
        alike.setdefault(candidate.formula, []).append(candidate)
    classes: dict[int, list[Candidate]] = {}
    firsts = merge(list(alike)) if len(alike) > 1 else range(len(alike))
    for first, members in zip(firsts, alike.values(), strict=True):
        classes.setdefault(first, []).extend(members)
    readings = (Merged(c[0], min(1.0, sum(m.probability for m in c))) for c in classes.values())
    return sorted(readings, key=lambda reading: -reading.probability)


def in_written_order(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Rank again, for an argument, where quantifiers tend to scope as they are written.

    That shifts probability only among the scopings of one tree.
    """
    trees: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        trees.setdefault(id(candidate.parse), []).append(candidate)
    again = []
    for scopings in trees.values():
        odds = [c.probability * min(_inversions(c.scoping.formula), default=1) for c in scopings]
        scale = sum(c.probability for c in scopings) / sum(odds)
        again += [replace(c, probability=scale * o) for o, c in zip(odds, scopings, strict=True)]
    return sorted(again, key=lambda candidate: -candidate.probability)


def joint_readings(
    sentences: Sequence[Sequence[Merged]], heard: frozenset[Link] = frozenset()
) -> list[Joint]:
    """The likeliest ways to read the sentences together, after what has been `heard`. Best first."""
    beam = [(1.0, tuple[int, ...](), heard)]
    for readings in sentences:
        linked = [(chance, links_of(candidate.parse)) for candidate, chance in readings]
        longer = (
            (odds * chance * echo(links, before), (*picks, index), before | links)
            for odds, picks, before in beam
            for index, (chance, links) in enumerate(linked)
        )
        beam = nlargest(_BEAM, longer, key=itemgetter(0))
        total = sum(odds for odds, _, _ in beam)
        beam = [(odds / total, picks, before) for odds, picks, before in beam]
    return [Joint(picks, odds) for odds, picks, _ in beam]


def _inversions(scoped: Formula) -> Iterator[float]:
    for place in places(scoped):
        inner = place.source
        if isinstance(place.node, Quant) and inner.words and "definite" not in inner.traits:
            for outer in map(source_of, place.above):
                if outer.span > inner.span and "donkey" not in outer.traits:
                    odds = _INVERSE_ODDS.get(outer.words, 1)
                    yield odds**3 if inner.words.startswith("some") else odds  # "some" stays put
