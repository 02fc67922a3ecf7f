"""Things that each group has so many of, and that no number counts in all."""

from dataclasses import replace

from grammar.operations import subformulas
from grammar.people import names_people
from grammar.terms import Quant
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.numbering import numbered
from interpreter.games.cast.sizes import Size
from interpreter.games.cast.tallies import DISTRIBUTING
from interpreter.games.cast.usage import Usage
from interpreter.games.evidence import description
from interpreter.games.sorts import Cast, Sort, key

_MOST = 12


def with_tokens(sorts: list[Sort], evidence: Evidence) -> list[Sort] | None:
    """Three baskets with two fruits each hold six, if the rules allow for two of a kind."""
    nodes = (node for f in evidence.rules for node in subformulas(f) if isinstance(node, Quant))
    several = (q for q in nodes if q.count and max(q.count.low, q.count.high or 0) > 1)
    counted = {noun for q in several for noun in description(q.restrictor, q.var)[0][:1]}
    for size in (
        size for size in evidence.sizes if not (size.in_order or names_people(size.nouns[0]))
    ):
        shares = [s for s in sorts if s.anonymous and s.nouns == size.nouns]
        listed = [sort for sort in sorts if sort not in shares]
        if len(listed) != 2 or not (groups := _holder(size, listed, evidence)):
            continue
        kinds = next(sort for sort in listed if sort is not groups)
        total = size.number * len(groups.members)
        is_wanted = any(map(Cast([kinds]).named, counted)) or _is_share(size, shares, evidence)
        is_wanted |= any(other[:2] == (size.nouns, total) for other in evidence.sizes)
        if is_wanted and not kinds.ordered and len(kinds.members) < total <= _MOST:
            own = [n for n in size.nouns if n != "kind"]
            bare = [replace(s, nouns=[n for n in s.nouns if n not in own]) for s in listed]
            bare = [sort if sort.nouns else replace(sort, nouns=["kind"]) for sort in bare]
            return [*bare, replace(numbered((1, total), own), in_order=False)]
    return None


def _is_share(size: Size, shares: list[Sort], evidence: Evidence) -> bool:
    """Whether the number for each was taken for a sort, though nothing puts these things in order."""
    return any(len(sort.members) == size.number for sort in shares) and not evidence.orders


def _holder(size: Size, sorts: list[Sort], evidence: Evidence) -> Sort | None:
    """The first sort in the sentence that gives the number to each of something."""
    for sentence in map(Usage, evidence.sentences):
        words = list(map(key, sentence.words))
        counted = f"{size.number} {size.nouns[0]}"
        picked_from = sentence.count(f"of {counted}") + sentence.count(f"of the {counted}")
        if sentence.count(counted) > picked_from and not DISTRIBUTING.isdisjoint(words):
            named = (sort for word in words for sort in sorts if word in sort.nouns[:1])
            return next((sort for sort in named if sort.name not in size.nouns), None)
    return None
