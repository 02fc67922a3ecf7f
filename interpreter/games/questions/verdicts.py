"""What is known of a test, and why. With rules left out, some tests stay open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from grammar.terms import Formula
from interpreter.games.constraints import Constraint
from interpreter.games.model import Rule
from interpreter.games.session import Arrangement, Session


@dataclass(frozen=True)
class Finding:
    """One check: whether a `claim` is `possible` under some rules and what is supposed.

    A "must" is checked by its denial, which is then the claim.
    """

    possible: bool
    claim: Constraint
    formula: Formula | None
    rules: tuple[Rule, ...]
    supposed: tuple[Constraint, ...]
    session: Session

    def witness(self) -> Arrangement | None:
        """An arrangement in which the claim holds."""
        rules = (rule.constraint for rule in self.rules)
        return self.session.arrangement([*rules, *self.supposed, self.claim])

    def core(self) -> tuple[Rule, ...]:
        """A least set of the game's own rules that exclude the claim, beside its set-up."""
        if self.possible:
            return ()
        own = [rule for rule in self.rules if rule.kind == "rule"]
        rest = [rule.constraint for rule in self.rules if rule.kind != "rule"]
        given = [*rest, *self.supposed, self.claim]
        return tuple(own[i] for i in self.session.needed([r.constraint for r in own], given))


@dataclass(frozen=True)
class Verdict:
    """`holds` under the rules that were read; `sure` if no further rule could change that."""

    holds: bool
    sure: bool = True
    findings: tuple[Finding, ...] = ()

    def __invert__(self) -> Verdict:
        return replace(self, holds=not self.holds)


def every(verdicts: Iterable[Verdict]) -> Verdict:
    """The conjunction. It stops at the first part that surely fails."""
    seen: list[Verdict] = []
    for verdict in verdicts:
        if verdict.sure and not verdict.holds:
            return verdict
        seen.append(verdict)
    if failed := next((verdict for verdict in seen if not verdict.holds), None):
        return failed
    findings = tuple(finding for verdict in seen for finding in verdict.findings)
    return Verdict(True, all(verdict.sure for verdict in seen), findings)


def some(verdicts: Iterable[Verdict]) -> Verdict:
    return ~every(~verdict for verdict in verdicts)


def exactly(number: int, verdicts: Iterable[Verdict]) -> Verdict:
    """That so many of them hold."""
    seen = list(verdicts)
    certain = sum(verdict.sure and verdict.holds for verdict in seen)
    open_ = sum(not verdict.sure for verdict in seen)
    findings = tuple(finding for verdict in seen for finding in verdict.findings)
    sure = not open_ or not certain <= number <= certain + open_
    return Verdict(sum(verdict.holds for verdict in seen) == number, sure, findings)
