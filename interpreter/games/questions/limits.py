"""Options that give a bound: "Al can work on at most" two days, or "no later than" Friday."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from grammar.operations import conjoin, map_children, subformulas, transform
from grammar.semantics.questions import has_modal
from grammar.terms import TRUE, Count, Formula, Modal, Not, Quant
from interpreter.games.constraints import all_of, negate
from interpreter.games.questions.board import Board
from interpreter.games.questions.verdicts import Verdict

_ENOUGH = 3  # options that differ in nothing but the bound


def shared_bounds(options: Sequence[Formula]) -> set[Count] | None:
    """The bounds that the options have in common, if they differ just in another."""
    shapes = Counter(transform(f, _unbounded) for f in set(options))
    for shape, size in shapes.most_common(1):
        if size >= _ENOUGH:
            return set.intersection(
                *(_bounds(f) for f in options if transform(f, _unbounded) == shape)
            )
    return None


def tightest(f: Formula, shared: set[Count]) -> Formula:
    """A looser bound holds as well, so the one that is meant is the last that does."""
    own = _bounds(f) - shared
    if len(own) != 1:
        return f
    bound = own.pop()
    if not has_modal(f):
        f = Modal("must", f)
    elif not any(map(_is_reached, subformulas(f))):
        f = _as_limit(f)
    neighbours = (transform(f, partial(_moved, bound, step)) for step in (-1, 1))
    return conjoin(f, Not(conjoin(*neighbours)))


def _bounds(f: Formula) -> set[Count]:
    counts = (node.count for node in subformulas(f) if isinstance(node, Quant))
    return {count for count in counts if count and (count.low == 0 or count.high is None)}


def _unbounded(f: Formula) -> Formula:
    return replace(f, count=Count(0, None)) if isinstance(f, Quant) and f.count in _bounds(f) else f


def _is_reached(f: Formula) -> bool:
    """What "can be as many as three" need not be."""
    return isinstance(f, Quant) and f.source is not None and f.source.words.startswith("as ")


def _as_limit(f: Formula) -> Formula:
    """What "can be at most two" cannot be more. A denied "can" is a limit as it stands."""
    if isinstance(f, Modal):
        return Modal("must", f.body)
    return f if isinstance(f, Not) else map_children(f, _as_limit)


def _moved(bound: Count, step: int, f: Formula) -> Formula:
    if not (isinstance(f, Quant) and f.count == bound):
        return f
    if bound.high is None:
        return replace(f, count=Count(max(bound.low + step, 0), None))
    return replace(f, count=Count(0, bound.high + step)) if bound.high + step >= 0 else Not(TRUE)


def with_tightest_only(
    board: Board, verdicts: tuple[Verdict | None, ...]
) -> tuple[Verdict | None, ...]:
    """Of options that rule out ever more, as places after "no later than" do, one is meant."""
    denials = [v for v in verdicts if v and [f.possible for f in v.findings] == [not v.holds]]
    passing = [v for v in denials if v.holds]
    if len(denials) < max(len(verdicts), _ENOUGH) or len(passing) < 2 or board.is_incomplete:
        return verdicts

    def covers(wide: Verdict, narrow: Verdict) -> bool:
        beyond = all_of((narrow.findings[0].claim, negate(wide.findings[0].claim)))
        return not board.set_up_allows(beyond)

    if not all(covers(a, b) or covers(b, a) for a, b in pairwise(denials)):
        return verdicts
    looser = [v for v in passing if not all(covers(v, other) for other in passing)]
    return tuple(~v if v and v in looser else v for v in verdicts)
