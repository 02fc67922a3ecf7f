"""Why a game came out as it did, as plain data that holds no solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from grammar import terms
from grammar.errors import LimitError
from grammar.operations import free_variables, transform
from grammar.printing import show
from interpreter.games.model import GameModel, Omission, Rule
from interpreter.games.questions import Finding, Verdict
from interpreter.games.solving import Solved
from interpreter.games.tables import Table, arrangement_table
from interpreter.games.world import World
from scope.settling import settle


@dataclass(frozen=True)
class Group:
    """A sort, or some of its members that a word is true of."""

    name: str
    members: tuple[str, ...]
    ordered: bool = False


@dataclass(frozen=True)
class Statement:
    text: str
    formula: str


@dataclass(frozen=True)
class ModelAccount:
    """How the passage was read. `axioms` were assumed, and add something to what it states."""

    cast: tuple[Group, ...]
    subtypes: tuple[Group, ...]
    setup: tuple[Statement, ...]
    rules: tuple[Statement, ...]
    axioms: tuple[str, ...]
    omitted: tuple[Omission, ...]


@dataclass(frozen=True)
class Evidence:
    """An `arrangement` in which a claim holds, or else a least set of `rules` that exclude it.

    With neither, the set-up and the supposition exclude it alone. A "must" is shown by its denial.
    """

    claim: str
    arrangement: Table | None = None
    rules: tuple[str, ...] = ()


@dataclass(frozen=True)
class OptionAccount:
    """`passes` is None if the option was not understood, or turns on a rule that was left out."""

    letter: str
    text: str
    passes: bool | None
    evidence: tuple[Evidence, ...] = ()
    cut: bool = False  # whether the evidence took too much effort to find


@dataclass(frozen=True)
class AnswerAccount:
    kind: str = ""
    supposed: tuple[str, ...] = ()
    suspended: tuple[str, ...] = ()
    options: tuple[OptionAccount, ...] = ()


def letter(index: int) -> str:
    """A, B and so on, and AA after Z."""
    rounds, place = divmod(index, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[place]


def explain_model(model: GameModel) -> ModelAccount:
    cast = model.world.cast

    def statements(kind: str) -> tuple[Statement, ...]:
        return tuple(_statement(rule) for rule in model.rules if rule.kind == kind)

    return ModelAccount(
        tuple(Group(sort.name, tuple(sort.members), sort.ordered) for sort in cast.sorts),
        tuple(
            Group(word, tuple(map(cast.name, sorted(them)))) for word, them in cast.subtypes.items()
        ),
        statements("setup"),
        statements("rule"),
        tuple(axiom.text for axiom in _assumed(model)),
        model.omitted,
    )


def explain_answer(solved: Solved) -> AnswerAccount:
    outcome, model = solved.outcome, solved.model
    if outcome is None or model is None:
        return AnswerAccount()
    options = zip(solved.question.options, outcome.verdicts, strict=False)
    return AnswerAccount(
        outcome.kind,
        tuple(map(_shown, outcome.premise.supposed if outcome.premise else ())),
        tuple(rule.text for rule in outcome.suspended),
        tuple(_option(model.world, index, *option) for index, option in enumerate(options)),
    )


def _assumed(model: GameModel) -> list[Rule]:
    stated = [rule.constraint for rule in model.rules if rule.kind == "setup"]
    axioms = [rule for rule in model.rules if rule.kind == "axiom"]
    try:
        return [
            a for a in axioms if a.is_remark or not model.session.necessary(a.constraint, stated)
        ]
    except LimitError:  # some of them may then add nothing
        return axioms


def _option(world: World, index: int, text: str, verdict: Verdict | None) -> OptionAccount:
    if verdict is None or not verdict.sure:
        return OptionAccount(letter(index), text, None)
    try:
        evidence = tuple(_evidence(world, finding) for finding in _telling(verdict.findings))
    except LimitError:
        return OptionAccount(letter(index), text, verdict.holds, cut=True)
    return OptionAccount(letter(index), text, verdict.holds, evidence)


def _telling(findings: Sequence[Finding]) -> Sequence[Finding]:
    """That a member is of its own sort goes without saying."""
    kept = [f for f in findings if f.possible or not isinstance(f.formula, terms.Not) or f.core()]
    return kept or findings


def _evidence(world: World, finding: Finding) -> Evidence:
    claim = _shown(finding.formula)
    if finding.possible and (witness := finding.witness()) is not None:
        return Evidence(claim, arrangement_table(world, witness))
    return Evidence(claim, None, tuple(rule.text for rule in finding.core()))


def as_stated(raw: terms.Formula) -> terms.Formula:
    """In a game, "can" speaks of the arrangements, so it leaves no mark on its verb."""
    plain = transform(raw, lambda f: f.body if isinstance(f, terms.Modal) else f)
    return plain if free_variables(plain) else settle(plain)


def _shown(raw: terms.Formula | None) -> str:
    return "" if raw is None or raw == terms.TRUE else show(as_stated(raw))


def _statement(rule: Rule) -> Statement:
    only_announces = rule.constraint is True and rule.text.endswith(":")
    return Statement(rule.text, "" if only_announces else _shown(rule.formula))
