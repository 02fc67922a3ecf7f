"""One Z3 solver for a game's model. Every constraint is an assumption, so checks are cheap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property, partial

import z3

from grammar.errors import LimitError
from interpreter.games.constraints import Constraint, Definitions, all_of, negate
from interpreter.games.pool import Pool

EFFORT = 2_000_000  # Z3's rlimit for one check
_USUAL_CELLS = 400  # a larger table is allowed more effort in proportion
_MOST_ALLOWANCE = 10
_SMALL_CORE = 2
_QUICK = 40
_POOLED = 20  # of the arrangements that one count finds
_READING_OUT = 10  # the effort for each variable of an arrangement, which Z3 does not count
TOO_HARD = "The game takes more effort than the solver is allowed."
_DEFINED = re.compile(r"\bd\d+")
_TRUE_CELL = re.compile(r"\(define-fun (\w+) \(\) Bool\s+true\)")
Arrangement = frozenset[str]  # the cells that hold


class Session:
    """It belongs to one thread. A check past `EFFORT` raises `LimitError`.

    A context takes 20 MB, so the sessions of a game share one.
    """

    def __init__(
        self,
        cells: Sequence[str],
        context: z3.Context | None = None,
        definitions: Definitions | None = None,
    ) -> None:
        self._definitions = (definitions or Definitions()).texts
        self._defined: set[str] = set()
        self._context = context or z3.Context()
        # Any thread's garbage collection may free another session of the context.
        z3.Z3_enable_concurrent_dec_ref(self._context.ref())
        self.cells = tuple(cells)
        self._literals: dict[Constraint, str] = {cell: cell for cell in cells}
        self._pool = Pool(cells, self._definitions)
        self._cores: dict[str, list[frozenset[str]]] = {}  # by their latest literal
        self._least: set[frozenset[str]] = set()  # the cores with nothing to spare
        self._too_hard: dict[frozenset[str], int] = {}  # with the effort that was not enough
        self._counts = 0
        self._share = 1  # the next check gets this part of the usual effort
        self._limit = 0  # as the solver has it, which takes long to change
        self.effort = 0  # Z3's so far, in the units of `EFFORT`
        self.allowance = min(1 + len(cells) // _USUAL_CELLS, _MOST_ALLOWANCE)
        self._pending = [f"(declare-const {cell} Bool)" for cell in cells]
        self._constants = cache(partial(z3.Bool, ctx=self._context))

    @cached_property
    def _solver(self) -> z3.Solver:
        return z3.SolverFor("QF_FD", ctx=self._context)

    def _spent(self) -> int:
        """By all the sessions of the context."""
        return int(getattr(self._solver.statistics(), "rlimit_count", 0))

    def _literal(self, constraint: Constraint) -> str:
        if (name := self._literals.get(constraint)) is None:
            self._define(_text(constraint))
            name = self._literals[constraint] = f"k{len(self._literals)}"
            self._pending.append(
                f"(declare-const {name} Bool)(assert (=> {name} {_text(constraint)}))"
            )
        return name

    def _define(self, constraint: str) -> None:
        """Tells Z3 of the names that a constraint is the first to use."""
        for name in _DEFINED.findall(constraint):
            if name not in self._defined:
                self._defined.add(name)
                self._define(self._definitions[name])
                self._pending.append(f"(define-fun {name} () Bool {self._definitions[name]})")

    def _check(self, literals: Iterable[str]) -> bool:
        names, limit = list(literals), EFFORT * self.allowance // self._share
        if self._too_hard.get(frozenset(names), 0) >= limit:
            raise LimitError(TOO_HARD)
        if limit != self._limit:
            self._solver.set("rlimit", limit)
            self._limit = limit
        assumed = [self._constants(name).ast for name in names]
        if self._pending:
            self._solver.from_string("".join(self._pending))
            self._pending = []
        before = self._spent()
        # `Solver.check` spends longer in casting its arguments than Z3 does in solving.
        answer = z3.Z3_solver_check_assumptions(
            self._context.ref(),
            self._solver.solver,
            len(assumed),
            (z3.Ast * len(assumed))(*assumed),
        )
        self.effort += (self._spent() - before) // self.allowance
        if answer == z3.Z3_L_UNDEF:
            self._too_hard[frozenset(names)] = limit
            raise LimitError(TOO_HARD)
        return bool(answer == z3.Z3_L_TRUE)

    def possible(self, constraints: Iterable[Constraint]) -> bool:
        wanted = list(constraints)
        if False in wanted:
            return False
        texts = [c for c in wanted if isinstance(c, str)]
        known = {self._literals[c] for c in texts if c in self._literals}
        if any(self._cores_among(known)):
            return False
        if self.plainly_possible(texts):
            return True
        if self._check(map(self._literal, texts)):
            self._pool.add(self._holding(), texts)
            return True
        core = re.findall(r"\w+", self._solver.unsat_core().sexpr())[2:]  # after "ast-vector"
        self._cores.setdefault(max(core, key=lambda name: (len(name), name)), []).append(
            frozenset(core)
        )
        return False

    @contextmanager
    def sparing(self, share: int) -> Iterator[None]:
        """Within it, a check gets only this part of the usual effort."""
        usual, self._share = self._share, share
        try:
            yield
        finally:
            self._share = usual

    def plainly_possible(self, constraints: Sequence[Constraint]) -> bool:
        """Whether an arrangement that was found before meets them."""
        texts = [c for c in constraints if isinstance(c, str)]
        return False not in constraints and self._pool.meets(texts)

    def plainly_impossible(self, constraints: Iterable[Constraint]) -> bool:
        """False too where the proof would take long."""
        with self.sparing(_QUICK), suppress(LimitError):
            return not self.possible(constraints)
        return False

    def conflict(self, constraints: Sequence[Constraint]) -> list[int]:
        """The indices of some constraints that cannot hold together; none if all can."""
        if self.possible(constraints):
            return []
        if False in constraints:
            return [constraints.index(False)]
        names = [self._literals.get(c, "") for c in constraints]
        core = min(self._cores_among(set(names)), key=len)
        found = [index for index, name in enumerate(names) if name in core]
        if len(core) > _SMALL_CORE and core not in self._least:
            for index in found[::-1]:
                rest = [other for other in found if other != index]
                found = rest if self.plainly_impossible(constraints[i] for i in rest) else found
            self._least.add(frozenset(names[index] for index in found))
        return found

    def _cores_among(self, names: set[str]) -> Iterator[frozenset[str]]:
        return (
            core for name in sorted(names) for core in self._cores.get(name, ()) if core <= names
        )

    def necessary(self, claim: Constraint, given: Iterable[Constraint]) -> bool:
        return not self.possible([*given, negate(claim)])

    def arrangement(self, constraints: Iterable[Constraint]) -> Arrangement | None:
        if not self._check([self._literal(c) for c in constraints if c is not True]):
            return None
        return self._holding()

    def _holding(self) -> Arrangement:
        self.effort += _READING_OUT * (len(self._literals) + self._counts) // self.allowance
        return frozenset(_TRUE_CELL.findall(self._solver.model().sexpr())).intersection(self.cells)

    def valuations(
        self, constraints: Iterable[Constraint], watched: Sequence[Constraint], limit: int
    ) -> list[tuple[bool, ...]]:
        """Up to `limit` different ways for the watched constraints to come out."""
        given = [c for c in constraints if c is not True]
        open_ones = list(dict.fromkeys(c for c in watched if isinstance(c, str)))
        found = [] if False in given else self._pool.valuations(list(map(str, given)), open_ones)
        if len(found) < limit:
            self._counts += 1
            self._define(" ".join(open_ones))
            unseen = f"u{self._counts}"  # one assumption for all the valuations so far
            self._pending.append(f"(declare-const {unseen} Bool)")
            self._pending += [_excluding(unseen, open_ones, values) for values in found]
            assumed = [*map(self._literal, given), unseen]
            while len(found) < limit and self._check(assumed):
                found.append(self._values(open_ones, given if len(found) < _POOLED else None))
                self._pending.append(_excluding(unseen, open_ones, found[-1]))
        places = {constraint: place for place, constraint in enumerate(open_ones)}
        return [
            tuple(c if isinstance(c, bool) else values[places[c]] for c in watched)
            for values in found[:limit]
        ]

    def _values(self, watched: Sequence[str], met: Sequence[Constraint] | None) -> tuple[bool, ...]:
        """In the solver's arrangement, which is kept if it is known what it has `met`."""
        holding, alone = self._holding(), Pool(self.cells, self._definitions)
        alone.add(holding, ())
        if met is not None:
            self._pool.add(holding, map(str, met))
        return alone.valuations((), watched)[0]

    def needed(self, choices: Sequence[Constraint], given: Sequence[Constraint]) -> list[int]:
        """Indices of choices that cannot hold with the given, and could with any one left out."""
        kept, start = list(range(len(choices))), self.effort
        for index in reversed(range(len(choices))):
            if self.effort - start > EFFORT:
                raise LimitError(TOO_HARD)
            rest = [i for i in kept if i != index]
            if not self.possible([*given, *(choices[i] for i in rest)]):
                kept = rest
        return kept


def _excluding(literal: str, watched: Sequence[str], values: Sequence[bool]) -> str:
    seen = all_of(c if value else negate(c) for c, value in zip(watched, values, strict=True))
    return f"(assert (=> {literal} {_text(negate(seen))}))"


def _text(constraint: Constraint) -> str:
    return str(constraint).lower() if isinstance(constraint, bool) else constraint
