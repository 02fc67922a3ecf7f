"""One Z3 solver for a game's model. Every constraint is an assumption, so checks are cheap."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import z3

from grammar.errors import LimitError
from interpreter.games.constraints import Constraint, all_of, negate
from interpreter.games.pool import Pool

EFFORT = 2_000_000  # Z3's rlimit for one check
_USUAL_CELLS = 400  # a larger table is allowed more effort in proportion
_MOST_ALLOWANCE = 10
TOO_HARD = "The game takes more effort than the solver is allowed."
_OPTIONS = "(set-option :produce-unsat-assumptions true)(set-logic QF_FD)"
Arrangement = frozenset[str]  # the cells that hold


class Session:
    """It belongs to one thread. A check past `EFFORT` raises `LimitError`."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = tuple(cells)
        self._literals: dict[Constraint, str] = {cell: cell for cell in cells}
        self._pool = Pool(cells)
        self._cores: dict[str, list[frozenset[str]]] = {}  # by their latest literal
        self.effort = 0  # Z3's so far, in the units of `EFFORT`
        declarations = "".join(f"(declare-const {cell} Bool)" for cell in cells)
        self._allowance = min(1 + len(cells) // _USUAL_CELLS, _MOST_ALLOWANCE)
        self._pending = [f"(set-option :rlimit {EFFORT * self._allowance}){_OPTIONS}{declarations}"]

    @cached_property
    def _context(self) -> z3.Context:
        return z3.Context()

    def _run(self, command: str) -> str:
        script, self._pending = "".join([*self._pending, command]), []
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), script))

    def _literal(self, constraint: Constraint) -> str:
        if (name := self._literals.get(constraint)) is None:
            name = self._literals[constraint] = f"k{len(self._literals)}"
            text = str(constraint).lower() if isinstance(constraint, bool) else constraint
            self._pending.append(f"(declare-const {name} Bool)(assert (=> {name} {text}))")
        return name

    def _check(self, literals: Iterable[str]) -> bool:
        try:
            answer = self._run(f"(check-sat-assuming ({' '.join(literals)}))").strip()
        except z3.Z3Exception:
            answer = "unknown"
        self.effort = int(self._run("(get-info :rlimit)").split()[1].rstrip(")")) // self._allowance
        if answer not in ("sat", "unsat"):
            raise LimitError(TOO_HARD)
        return answer == "sat"

    def possible(self, constraints: Iterable[Constraint]) -> bool:
        wanted = list(constraints)
        if False in wanted:
            return False
        texts = [c for c in wanted if isinstance(c, str)]
        known = {self._literals[c] for c in texts if c in self._literals}
        if any(self._cores_among(known)):
            return False
        if self._pool.meets(texts):
            return True
        if self._check(map(self._literal, texts)):
            self._pool.add(self._holding(), texts)
            return True
        core = re.findall(r"\w+", self._run("(get-unsat-assumptions)"))
        self._cores.setdefault(max(core, key=lambda name: (len(name), name)), []).append(
            frozenset(core)
        )
        return False

    def conflict(self, constraints: Sequence[Constraint]) -> list[int]:
        """The indices of some constraints that cannot hold together; none if all can."""
        if self.possible(constraints):
            return []
        if False in constraints:
            return [constraints.index(False)]
        names = [self._literals.get(c, "") for c in constraints]
        core = min(self._cores_among(set(names)), key=len)
        return [index for index, name in enumerate(names) if name in core]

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
        values = self._run(f"(get-value ({' '.join(self.cells)}))") if self.cells else ""
        return frozenset(re.findall(r"\((\w+) true\)", values))

    def valuations(
        self, constraints: Iterable[Constraint], watched: Sequence[Constraint], limit: int
    ) -> list[tuple[bool, ...]]:
        """Up to `limit` different ways for the watched constraints to come out."""
        assumed = [self._literal(c) for c in constraints if c is not True]
        open_ones = list(dict.fromkeys(c for c in watched if isinstance(c, str)))
        found: list[tuple[bool, ...]] = []
        while len(found) < limit and self._check(assumed):
            values = self._values(open_ones)
            found.append(tuple(c if isinstance(c, bool) else values[c] for c in watched))
            seen = all_of(c if value else negate(c) for c, value in values.items())
            assumed.append(self._literal(negate(seen)))
        return found

    def _values(self, constraints: Sequence[str]) -> dict[str, bool]:
        if set(constraints) <= set(self.cells):
            holding = self._holding()
            return {cell: cell in holding for cell in constraints}
        text = self._run("".join(f"(eval {c} :completion true)" for c in constraints))
        return {c: word == "true" for c, word in zip(constraints, text.split(), strict=True)}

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
