"""The rungs that need Z3: looking for a finite model, and proving that there is no model."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import z3

from grammar.terms import Formula
from scope.logic.finite import Expansion, TooLarge
from scope.logic.models import Model
from scope.logic.quantified import Translation
from scope.logic.vocabulary import Vocabulary, vocabulary

# Efforts are in Z3's resource units, which unlike seconds are the same on every run.
QUICK_PROOF = 60_000
_THOROUGH_PROOF = 2_000_000
_MODEL_EFFORT = 1_500_000
_LARGEST_DOMAIN = 1100


class Search:
    """A series of questions to Z3.

    Z3's answers depend on what its context did before, and a context cannot be shared between
    threads. So each public call makes a `Search` of its own, and drops it afterwards.
    """

    def __init__(self) -> None:
        self._context = z3.Context()

    def decide(self, formulas: Sequence[Formula]) -> Model | Literal[False] | None:
        """A model of the formulas; False if there is provably none; None if undecided."""
        words = vocabulary(formulas)
        small, large = _sizes(words)
        if model := self._model(formulas, words, small):
            return model
        if self.refutes(formulas, QUICK_PROOF):
            return False
        if model := self._model(formulas, words, large):
            return model
        return False if self.refutes(formulas, _THOROUGH_PROOF) else None

    def refutes(self, formulas: Sequence[Formula], effort: int) -> bool:
        """Whether the formulas were proved to have no model, of any size."""
        for script in Translation(formulas, vocabulary(formulas)).scripts():
            if _check(z3.SimpleSolver(ctx=self._context), script, effort) == z3.unsat:
                return True
        return False

    def model(self, formulas: Sequence[Formula], sizes: Iterable[int]) -> Model | None:
        """A model of the first of these sizes that has one."""
        return self._model(formulas, vocabulary(formulas), sizes)

    def _model(
        self, formulas: Sequence[Formula], words: Vocabulary, sizes: Iterable[int]
    ) -> Model | None:
        for size in sizes:
            try:
                expansion = Expansion(formulas, words, size)
            except TooLarge:
                break
            solver = z3.SimpleSolver(ctx=self._context)
            if _check(solver, expansion.script, _MODEL_EFFORT) == z3.sat:
                found = solver.model()
                return expansion.model({d.name() for d in found.decls() if z3.is_true(found[d])})
        return None


def _check(solver: Any, script: str, effort: int) -> Any:
    # Z3 would otherwise swallow Ctrl-C, and report it as a check that gave up.
    solver.set("rlimit", effort, "ctrl_c", False)
    solver.from_string(script)
    return solver.check()


def _sizes(words: Vocabulary) -> tuple[list[int], list[int]]:
    """The domain sizes to try before a proof is attempted, and those to try after."""
    names = len(words.names)
    least = max(names, 1)
    numerals = [n for n in words.thresholds if n <= _LARGEST_DOMAIN]
    top = max(numerals, default=0)
    large = {least + 3, least + 5, top, top + 1, names + top + 2, names + 2 * top}
    large.update(numerals, [names + sum(numerals)])
    return [least, least + 1, least + 2], sorted(
        size for size in large if least + 2 < size <= _LARGEST_DOMAIN
    )
