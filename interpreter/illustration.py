"""Worlds that a person can picture. The prover's own are least, so in them Ann may be a book."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from grammar.operations import conjoin
from grammar.terms import TRUE, Atom, Formula, Not, Quant, Var
from interpreter.worlds import World
from scope.logic.lexical_axioms import meaning_axioms
from scope.logic.vocabulary import vocabulary
lazy from scope.logic.search import Search

_NOUNS = 5  # past this many, a world is too big to picture anyway
_SPARE_THINGS = 6


def illustrate(found: World | None, *facts: Formula) -> World | None:
    """Another world of the facts, in which each noun has things of its own as far as they allow."""

    if found is None:
        return None
    search, required = Search(), [*facts, *meaning_axioms(facts)]
    sizes = range(len(found.things), len(found.things) + _SPARE_THINGS)
    for wish in _wishes(facts):
        if model := search.model([*required, wish], sizes):
            required.append(wish)
            found = World.of(model, facts)
    return found


def _wishes(facts: Sequence[Formula]) -> Iterator[Formula]:
    x, words = Var(0), vocabulary(facts)
    nouns = [p for p in words.predicates if p.kind == "noun" and len(p.roles) == 1]
    if len(nouns) <= _NOUNS:
        yield from (Quant("exists", x, Atom(noun, (x,)), TRUE) for noun in nouns)
        for pair in combinations(nouns, 2):
            yield Not(Quant("exists", x, conjoin(*(Atom(noun, (x,)) for noun in pair)), TRUE))
