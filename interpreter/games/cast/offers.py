"""Lists from which each thing gets one, so that two things may get the same."""

from itertools import permutations

from grammar.operations import subformulas
from grammar.terms import Formula, Or, Quant
from interpreter.games.cast.gathering import Evidence
from interpreter.games.cast.sizes import TIMES
from interpreter.games.cast.usage import Usage
from interpreter.games.evidence import description, words_of
from interpreter.games.sorts import Sort, key

_FEW = 3
_ONE_TO_ONE = frozenset({"different", "distinct", "separate", "same", "once", "own"})


def mark_pickers(sorts: list[Sort], evidence: Evidence) -> None:
    for things, values in permutations(sorts, 2):
        if len(things.members) == len(values.members) and TIMES.isdisjoint(things.nouns):
            things.picks |= is_offered(values, things.name, evidence)


def is_offered(sort: Sort, noun: str, evidence: Evidence) -> bool:
    """A long list, or one of proper names, is hardly as long as that of the things by chance."""
    if len(sort.members) > _FEW or sort.members[0].istitle():
        return False
    if not _ONE_TO_ONE.isdisjoint(Usage(evidence.description).words):
        return False
    nodes = (node for f in evidence.setup for node in subformulas(f) if isinstance(node, Quant))
    bodies = (
        q.body
        for q in nodes
        if q.kind == "forall" and description(q.restrictor, q.var)[0][:1] == [noun]
    )
    return any(_offers(node, sort) for body in bodies for node in subformulas(body))


def _offers(f: Formula, sort: Sort) -> bool:
    """ "Red, white, or blue", or "one of three colors". "One of five weeks" is a place to fill."""
    if isinstance(f, Or):
        return set(map(key, sort.members)) <= set(words_of(f))
    if not isinstance(f, Quant) or f.kind == "forall":
        return False
    return not (sort.ordered or set(description(f.restrictor, f.var)[0]).isdisjoint(sort.nouns))
