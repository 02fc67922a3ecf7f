"""What a rule may mean beyond its formula, where logic and everyday use part ways.

Each variant has a cost. Only the game's questions can speak for one.
"""

from collections.abc import Iterator
from dataclasses import replace

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    disjoin,
    replace_node,
    subformulas,
    transform,
    under_modal,
)
from grammar.terms import Atom, Count, Equal, Formula, Iff, Implies, Or, Quant
from interpreter.games.domains import is_placing
from interpreter.games.generalising import in_every_line
from interpreter.games.plurals import differ_by_name
from interpreter.games.stepping import at_every_time, is_step, with_steps_in_scope
from interpreter.games.words import TAKES_PART
from interpreter.games.world import World
from scope.places import source_of


def variants(f: Formula, world: World) -> Iterator[tuple[float, Formula]]:
    if (timed := at_every_time(f, world)) != f:
        yield 1.0, timed
    yield from ((0.7, each) for each in in_every_line(f, world))
    f = with_steps_in_scope(f)
    for q in dict.fromkeys(node for node in subformulas(f) if isinstance(node, Quant)):
        for cost, other in _requantified(q):
            yield cost, replace_node(f, q, other)
    if (each := transform(f, _some_for_each_part)) != f:
        yield 1.0, each
    if (always := transform(f, _on_all_occasions)) != f:
        yield 2.0, always
    if world.layout.selects:
        yield from _if_present(f, world)


def near_variants(f: Formula) -> Iterator[tuple[float, Formula]]:
    """Those that are too usual to wait for the wider search."""
    if (limited := transform(f, _as_limit)) != f:
        yield 1.5, limited
    if (summed := transform(f, _as_sum)) != f:
        yield 1.5, summed


def _as_sum(f: Formula) -> Formula:
    """ "Four go to Oslo and Rome", "two of them are Al and Bo": so many between the two."""
    if not (isinstance(f, Quant) and f.count and f.count.low > 1):
        return f
    parts = conjuncts(under_modal(f.body))
    is_listed = all(any(isinstance(n, Equal) for n in subformulas(part)) for part in parts)
    if len(parts) > 1 and (is_listed or differ_by_name(parts, f)):
        return replace(f, body=disjoin(*parts))
    return f


def _as_limit(f: Formula) -> Formula:
    """ "Al plays only bass and drums" need not say that he plays both."""
    if isinstance(f, Quant) and f.kind == "forall" and isinstance(f.body, Iff):
        if isinstance(f.body.right, Or) and all(isinstance(p, Equal) for p in f.body.right.parts):
            return replace(f, body=Implies(f.body.left, f.body.right))
    return f


def _requantified(q: Quant) -> Iterator[tuple[float, Quant]]:
    source = source_of(q)
    steps = (p for p in conjuncts(q.restrictor) if isinstance(p, Atom) and p.predicate.distance)
    if q.kind == "exists" and any(step.predicate.kind == "order" for step in steps):
        yield 1.5, replace(q, kind="forall")  # the last stop has no stop after it
    elif q.kind == "the" and not isinstance(q.restrictor, Atom):
        # There may be no "next stop", or several "days on which Al sings".
        yield (
            (1.0 if any(map(is_step, conjuncts(q.restrictor))) else 2.0),
            replace(q, kind="forall"),
        )
    elif q.kind == "the" and len(getattr(q.restrictor, "args", ())) > 1:
        yield 2.0, replace(q, kind="forall")
    elif q.kind == "forall" and (source.words == "any" or source.traits & {"definite", "bare"}):
        yield 2.5, replace(q, kind="exists")
    elif q.kind == "exists" and (source.words in ("a", "an", "any") or "bare" in source.traits):
        yield 3.0, replace(q, kind="forall")
    elif q.count and q.count.low == q.count.high != 0 and " " not in source.words:
        yield 2.5, replace(q, count=Count(q.count.low, None))


def _some_for_each_part(f: Formula) -> Formula:
    """ "Pears are sold on Monday and Friday" need not be the same pears, nor all of them."""
    if not (isinstance(f, Quant) and f.kind == "forall" and "bare" in source_of(f).traits):
        return f
    parts = conjuncts(under_modal(f.body))
    kinds = (replace(f, kind="exists") if isinstance(part, Atom) else f for part in parts)
    return conjoin(*(replace(q, body=part) for q, part in zip(kinds, parts, strict=True)))


def _on_all_occasions(f: Formula) -> Formula:
    """ "Al sings before Bo", where they sing more than once."""
    if isinstance(f, Quant) and f.kind == "exists" and isinstance(f.restrictor, Atom):
        if f.restrictor.role("occasion") == f.var:
            return replace(f, kind="forall")
    return f


def _if_present(f: Formula, world: World) -> Iterator[tuple[float, Formula]]:
    """ "Al sings before Bo" may bind them only if both are chosen."""
    if not any(isinstance(n, Atom) and (is_placing(n) or len(n.args) > 1) for n in subformulas(f)):
        return
    parts = []
    for part in conjuncts(f):
        named = [c for c in constants(part) if world.entity(c.name) in world.rows]
        present = (Atom(TAKES_PART, (name,)) for name in dict.fromkeys(named))
        parts.append(Implies(conjoin(*present), part) if named else part)
    yield 1.5, conjoin(*parts)
