"""Entailment from premises, with what the prover knows of their words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grammar.terms import Formula, Not
from scope.logic.equivalence import new_search
from scope.logic.lexical_axioms import meaning_axioms
from scope.logic.models import Model

Verdict = Literal["entailed", "contradicted", "neutral", "inconsistent", "unknown"]


@dataclass(frozen=True, slots=True)
class Proof:
    """A verdict and its evidence.

    `premises` are the indices of those that the verdict needs, or that are inconsistent.
    In both worlds the premises hold; the hypothesis holds in `example`, and fails in the other.
    """

    verdict: Verdict
    premises: tuple[int, ...] = ()
    example: Model | None = None
    counterexample: Model | None = None
    reason: str = ""  # for "unknown"


def satisfiable(formulas: Sequence[Formula]) -> bool | None:
    """Whether the formulas can all be true, given their words' meanings; None if undecided."""
    outcome = new_search().decide([*formulas, *meaning_axioms(formulas)])
    return None if outcome is None else bool(outcome)


def prove(
    premises: Sequence[Formula], hypothesis: Formula, presupposed: Sequence[Formula] = ()
) -> Proof:
    """Whether the premises settle the hypothesis. What is `presupposed` is assumed, unlisted."""
    search = new_search()
    known = [*presupposed, *meaning_axioms([*premises, hypothesis, *presupposed])]

    def needed(*claims: Formula) -> tuple[int, ...]:
        """A set of premises that refutes the claims, and would not with any left out."""
        kept = list(range(len(premises)))
        run = max(1, len(kept) // 4)
        while run:  # long runs first, since most premises of a long list are idle
            for dropped in [kept[start : start + run] for start in range(0, len(kept), run)][::-1]:
                rest = [index for index in kept if index not in dropped]
                if search.decide([*(premises[index] for index in rest), *claims, *known]) is False:
                    kept = rest
            run //= 2
        return tuple(kept)

    example = search.decide([*premises, hypothesis, *known])
    counterexample = search.decide([*premises, Not(hypothesis), *known])
    if example is False and counterexample is False:
        return Proof("inconsistent", needed())
    if counterexample is False:
        return Proof("entailed", needed(Not(hypothesis)), example=example or None)
    if example is False:
        return Proof("contradicted", needed(hypothesis), counterexample=counterexample)
    if example and counterexample:
        return Proof("neutral", (), example, counterexample)
    sought = "the hypothesis " + ("fails" if example else "holds")
    world = sought if example or counterexample else "the premises hold"
    reason = f"The search ended with no proof, and with no small world in which {world}."
    return Proof("unknown", (), example, counterexample, reason)
