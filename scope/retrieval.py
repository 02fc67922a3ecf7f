"""Retrieval from a nested Cooper store: picks the outermost operator, then the next, and so on.

A quantifier stored in another's restrictor can be retrieved only before its host, so no variable is
ever left free (Keller 1988). Negation is an operator like the others.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grammar.operations import bound_variable, conjoin, free_variables, map_children, requantify
from grammar.semantics.base import Mismatch
from grammar.terms import Atom, Formula, Given, Modal, Not, Var
from grammar.unscoped import Island, Stored
from scope.choices import Run
from scope.operators import Move, Operator, Store, moves, passed, read_store
from scope.totals import some_of


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice of what comes next. `outer` holds what is already outside, outermost first."""

    moves: tuple[Move, ...]
    store: Store
    outer: tuple[Formula, ...]
    text: str


_Point = tuple[tuple[int, ...], int]
Scorer = Callable[[Decision], Sequence[float]]  # the log probability of each move


@dataclass(frozen=True, slots=True)
class Scoping:
    """A formula with an empty store, though its groups are not yet distributed."""

    formula: Formula
    decisions: tuple[tuple[Decision, int], ...]  # each with the move that was made


class Retrieval:
    """Gives one scoping of a meaning for each run. The runs share what they have in common."""

    def __init__(self, meaning: Formula, scorer: Scorer, text: str) -> None:
        self.meaning, self.scorer, self.text = meaning, scorer, text
        # By the script so far, and the number of clauses visited since its last choice.
        self._ready: dict[_Point, tuple[Formula, int]] = {}
        self._stops: dict[_Point, Operator | Decision] = {}

    def __call__(self, run: Run) -> Scoping:
        self._run, self._script, self._visits = run, tuple[int, ...](), 0
        self._decisions: list[tuple[Decision, int]] = []
        return Scoping(self.scope(self.meaning, ()), tuple(self._decisions))

    def scope(
        self, f: Formula, outer: tuple[Formula, ...], barred: frozenset[Var] = frozenset()
    ) -> Formula:
        if isinstance(f, Atom):
            return f
        self._visits += 1
        point = self._script, self._visits
        if point in self._ready:
            scoped, self._visits = self._ready[point]
            return scoped
        scoped = self._scope(f, outer, barred, point)
        if self._script is point[0]:  # nothing was chosen in it
            self._ready[point] = scoped, self._visits
        return scoped

    def _scope(
        self, f: Formula, outer: tuple[Formula, ...], barred: frozenset[Var], point: _Point
    ) -> Formula:
        if (stop := self._stops.get(point)) is None:
            store = read_store(f)
            if not store.operators:
                return self._leave(f, outer)
            bound = {var for node in outer if (var := bound_variable(node)) is not None}
            stop = self._stops[point] = _forced(store, bound) or Decision(
                moves(store, bound, barred), store, outer, self.text
            )
        if isinstance(stop, Operator):
            return self._raise(stop, outer, barred)
        decision, options, index = stop, stop.moves, 0
        if not options:
            raise Mismatch
        if len(options) > 1:
            index = self._run.choose(lambda: self.scorer(decision))
            self._decisions.append((decision, index))
            self._script, self._visits = (*self._script, index), 0
        elif len(options[0].operators) == 2:  # totals, which the formula alone does not show
            self._decisions.append((decision, 0))
            self._script, self._visits = (*self._script, 0), 0
        match options[index].operators:
            case (operator,):
                behind = frozenset(o.place.quant.var for o in passed(options[index], options))
                if barred and operator.kind == _last_kind(outer):
                    behind |= barred
                return self._raise(operator, outer, behind)
            case (first, second):
                return self._cumulate(first, second, outer)
        return self._leave(decision.store.clause, outer)

    def _raise(
        self, operator: Operator, outer: tuple[Formula, ...], barred: frozenset[Var]
    ) -> Formula:
        node = operator.node
        inside = (*outer, node)
        match node:
            case Stored(q):
                restrictor = self.scope(q.restrictor, inside)
                return requantify(q, restrictor, self.scope(operator.rest, inside, barred))
            case Given():
                return Given(
                    self.scope(node.aside, inside), self.scope(operator.rest, inside, barred)
                )
        assert isinstance(node, Not | Modal)
        return replace(node, body=self.scope(operator.rest, inside))

    def _cumulate(self, first: Operator, second: Operator, outer: tuple[Formula, ...]) -> Formula:
        """So many of the first take part, and so many of the second."""
        a, b = first.place.quant, second.place.quant
        under_first = second.place._replace(above=second.place.above[len(first.place.above) + 1 :])
        rest = first.place.replaced(under_first.replaced(b.body))
        inside = (*outer, first.node, second.node)
        of_a, of_b = self.scope(a.restrictor, inside), self.scope(b.restrictor, inside)
        body = self.scope(rest, inside)
        return conjoin(
            requantify(a, of_a, some_of(b, of_b, body)),
            requantify(b, of_b, some_of(a, of_a, body)),
        )

    def _leave(self, f: Formula, outer: tuple[Formula, ...]) -> Formula:
        """Keep the chain of operators as it stands, and go on inside what hangs from it."""
        inside = (*outer, f)
        match f:
            case Stored(q):
                return requantify(q, self.scope(q.restrictor, inside), self._leave(q.body, inside))
            case Given():
                return Given(self.scope(f.aside, inside), self._leave(f.body, inside))
            case Not() | Modal():
                return replace(f, body=self._leave(f.body, inside))
            case Island():
                return self.scope(f.body, inside)
        return map_children(f, lambda child: self.scope(child, inside))


def _last_kind(outer: tuple[Formula, ...]) -> str:
    kinds = (node.quant.kind for node in reversed(outer) if isinstance(node, Stored))
    return next((kind for kind in kinds if kind != "the"), "")


def _forced(store: Store, bound: set[Var]) -> Operator | None:
    """What goes next without a choice: an aside, a question word, a modal, a needed definite."""
    for operator in store.chain:
        node = operator.node
        if isinstance(node, Given) and free_variables(node.aside) <= bound:
            return operator
        if isinstance(node, Modal) and not any(o.outranks_modal for o in store.over(operator)):
            return operator
        if isinstance(node, Stored) and operator.needs <= bound:
            if node.quant.kind in ("which", "how_many"):
                return operator
            if operator.is_definite and any(node.quant.var in o.needs for o in store.chain):
                return operator
    return None
