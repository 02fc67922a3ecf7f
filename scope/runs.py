"""No one thing is consecutive: the word says that the things which it describes form a run."""

from dataclasses import replace
from itertools import pairwise

from grammar.operations import (
    conjoin,
    conjuncts,
    rename_bound,
    renumber,
    subformulas,
    substitute,
    transform,
    variables_from,
)
from grammar.semantics.predicates import Ordering
from grammar.terms import TRUE, Among, And, Atom, Count, Formula, Iff, Quant

_IN_A_RUN = frozenset({"consecutive", "successive", "sequential"})
_JUST_BEFORE = Ordering("before", Count(1, 1))
_UNUSED_INDEX = 10**6


def spell_out_runs(f: Formula) -> Formula:
    """State each run once, where its things are listed or counted, and drop the adjective."""
    if not any(map(_says_run, subformulas(f))):
        return f
    stated: set[str] = set()  # the nouns

    def state(node: Formula) -> Formula:
        match node:
            case Quant("forall", x, _, Iff(described, Among(_, members))):
                run = conjoin(*(_JUST_BEFORE(*pair) for pair in pairwise(members)))
            case Quant("count", x, restrictor, body, Count(low, _)) if low > 1:
                described, run = conjoin(restrictor, body), _linked(node)
            case _:
                return node
        if not any(_says_run(part) and part.args == (x,) for part in _atoms(described)):
            return node
        noun = _noun(described)
        is_new = noun not in stated or (node.kind == "count" and node.body == TRUE)
        stated.add(noun)
        return conjoin(node, run) if is_new else node

    def drop(node: Formula) -> Formula:
        if isinstance(node, And) and _noun(node) in stated:
            return conjoin(*(part for part in node.parts if not _says_run(part)))
        if isinstance(node, Quant) and _says_run(node.body) and _noun(node.restrictor) in stated:
            return replace(node, body=TRUE)
        return node

    return renumber(transform(transform(f, state), drop))


def _linked(q: Quant) -> Formula:
    """Of so many in a run, all but one come just before another."""
    assert q.count is not None
    fresh = variables_from(_UNUSED_INDEX)
    y = fresh()
    said = conjoin(*(p for p in conjuncts(conjoin(q.restrictor, q.body)) if not _says_run(p)))
    second = substitute(rename_bound(said, fresh), {q.var: y})
    followed = Quant("exists", y, second, _JUST_BEFORE(q.var, y))
    links = Count(q.count.low - 1, q.count.high and q.count.high - 1)
    if links == Count(1, None):
        return Quant("exists", q.var, said, followed)
    return Quant("count", q.var, said, followed, links)


def _says_run(node: Formula) -> bool:
    if not isinstance(node, Atom):
        return False
    p = node.predicate
    return p.kind == "adjective" and p.name in _IN_A_RUN and len(p.roles) == 1


def _atoms(description: Formula) -> list[Atom]:
    return [part for part in conjuncts(description) if isinstance(part, Atom)]


def _noun(description: Formula) -> str:
    nouns = (atom.predicate for atom in _atoms(description) if atom.predicate.kind == "noun")
    return next((noun.name for noun in nouns), "")
