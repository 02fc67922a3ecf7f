"""Picks the option that passes, if the verdicts leave no doubt."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from grammar.operations import conjuncts, subformulas
from grammar.terms import Atom, Formula, Quant
from interpreter.games.constraints import all_of
from interpreter.games.game import Ungrounded
from interpreter.games.model import GameModel, Rule
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.judging import judge
from interpreter.games.questions.kinds import kind_of
from interpreter.games.questions.limits import with_tightest_only
from interpreter.games.questions.odds import Ranked
from interpreter.games.questions.premises import board_for
from interpreter.games.questions.reading import ReadQuestion
from interpreter.games.questions.rivals import (
    LEAST_FOR_NUMBERS,
    MARGIN,
    with_other_premises,
    with_other_tests,
)
from interpreter.games.questions.shapes import Content
from interpreter.games.questions.stems import Premise, Test
from interpreter.games.questions.verdicts import Finding, Verdict

_PLAUSIBLE = 0.005  # a reading this much less likely than the best is not tried
_AS_IN_A_TEST = 4  # options; with fewer, the right one may well be obvious
Fit = Literal["passes", "fails", "silent"]
_Choice = tuple[int | None, Fit, str]  # with the reason why there is none


@dataclass(frozen=True)
class Outcome:
    """`fit` says what the question tells of the model.

    "passes": exactly one option does. "fails": none or several do, or the supposition is impossible.
    "silent": it was not understood, or rules that were left out could explain the failure.
    `verdicts` has None for an option that was not understood.
    """

    answer: int | None
    fit: Fit
    kind: str = ""
    reason: str = ""
    verdicts: tuple[Verdict | None, ...] = ()
    premise: Premise | None = None
    suspended: tuple[Rule, ...] = ()


def answer(question: ReadQuestion, model: GameModel) -> Outcome:
    """Some option is the number of whatever is counted, so likely readings must agree on it."""
    if not question.asks_a_number:
        return _likeliest(question, model)
    question = question.no_less_likely_than(LEAST_FOR_NUMBERS)
    outcome = _likeliest(question, model)
    if outcome.answer is None or question.reheard:
        return outcome
    rivals = chain(with_other_premises(question), with_other_tests(question))
    others = (_answer(rival, model, False) for odds, rival in rivals if odds * MARGIN > 1)
    if any(other.answer not in (None, outcome.answer) for other in others):
        return replace(outcome, answer=None, reason="Likely readings of it give different answers.")
    return outcome


def _likeliest(question: ReadQuestion, model: GameModel) -> Outcome:
    """By the likeliest readings that have a meaning in the game, and odd ones only if need be."""
    outcome = _answer(question, model, False)
    if question.unread or (outcome.verdicts and all(outcome.verdicts)) or outcome.fit == "fails":
        return outcome
    return _answer(question, model, True)


def _answer(question: ReadQuestion, model: GameModel, tolerant: bool) -> Outcome:
    kind = kind_of(question)
    outcome = Outcome(None, "silent", kind, f'"{question.unread}" is not understood.')
    whole = Board(model, model.rules)
    for rank, premise in enumerate(_by_sense(whole, question.premises, _supposed)):
        try:
            board, suspended = board_for(model, premise, tolerant)
        except (Ungrounded, Unclear) as error:
            outcome = Outcome(None, "silent", kind, _reason(error)) if rank == 0 else outcome
            continue
        if not board.possible().holds:
            outcome = Outcome(None, "fails", kind, "What it supposes is impossible.")
            continue
        if _adds_nothing(board) and question.as_supposed:
            board = replace(board, in_doubt=True)
        elif _adds_nothing(board):
            outcome = Outcome(None, "silent", kind, "What it supposes holds anyway.")
            continue
        elif any(_is_lost(board, part) for said in board.said for part in conjuncts(said)):
            board = replace(board, in_doubt=True)
        judged = [_judged(board, readings, suspended) for readings in question.options]
        verdicts = tuple(v if isinstance(v, Verdict) else None for v in judged)
        choice, fit, reason = _choose(verdicts)
        is_plain = len(verdicts) >= _AS_IN_A_TEST and bool(question.test and question.test.is_plain)
        if fit == "fails" and is_plain and question.test and not question.test.takes_statement:
            verdicts = with_tightest_only(board, verdicts)
            choice, fit, reason = _choose(verdicts)
        if fit == "fails" and question.reheard and is_plain and not board.is_incomplete:
            choice, fit, reason = _among_the_open(board, verdicts)
        is_exact = len(verdicts) >= _AS_IN_A_TEST and kind == "how many"
        if choice is not None and question.asks_a_number and verdicts[choice] is None:
            choice, fit = None, "silent"  # the others would fail under a misreading too
        if choice is not None and (is_plain or is_exact) and _is_foregone(board, verdicts[choice]):
            choice, fit, reason = (
                None,
                "silent",
                "The option that passes does so whatever the rules.",
            )
        if fit == "fails" and question.pruned:
            fit, reason = "silent", "The end of its stem is not understood."
        if fit == "silent":
            reason = next((v for v in judged if isinstance(v, str)), reason)
        return Outcome(choice, fit, kind, reason, verdicts, premise, suspended)
    return outcome


def _by_sense[Reading](
    board: Board, readings: Ranked[Reading], claims: Callable[[Reading], Sequence[Formula]]
) -> Iterator[Reading]:
    """The plausible readings. Those that the set-up alone makes true or false come last."""
    plausible = [reading for odds, reading in readings if odds >= _PLAUSIBLE]
    senseless = []
    for reading in plausible:
        said = filter(board.understands, claims(reading) if plausible[1:] else ())
        if all(board.is_open(board.constraint(f)) for f in said):
            yield reading
        else:
            senseless.append(reading)
    yield from senseless


def _supposed(premise: Premise) -> Sequence[Formula]:
    return premise.supposed


def _stated(reading: tuple[Test, Content]) -> Sequence[Formula]:
    test, content = reading
    if content is None:
        return [test.formula]
    return [content] if isinstance(content, Formula) else []


def _adds_nothing(board: Board) -> bool:
    """A question seldom supposes what the rules already say, so a word of it may have been lost."""
    return bool(board.supposed) and board.model.session.necessary(
        all_of(board.supposed), [rule.constraint for rule in board.rules]
    )


def _is_lost(board: Board, clause: Formula) -> bool:
    """Whether a clause that places a member has come to say nothing in the game."""
    places = any(
        isinstance(n, Atom) and n.predicate.kind in ("rank", "order") for n in subformulas(clause)
    )
    tells = len(set(board.members_in(clause))) + places > 1
    return tells and board.understands(clause) and board.constraint(clause) is True


def _is_foregone(board: Board, verdict: Verdict | None) -> bool:
    """Whether the set-up alone decides it. Of a right answer, that shows a misreading."""
    findings = verdict.findings if verdict and verdict.holds else ()
    if len(findings) != 1 or board.is_open(findings[0].claim):
        return False
    return not _is_arithmetic(board, findings[0])


def _is_arithmetic(board: Board, finding: Finding) -> bool:
    """That "some cook works exactly two shifts" may follow from the set-up's numbers, and still be news."""
    f = finding.formula
    if f is None or isinstance(finding.claim, bool) or board.mentioned_in(f):
        return False
    return any(isinstance(n, Quant) and n.count and n.count.low > 1 for n in subformulas(f))


def _among_the_open(board: Board, verdicts: Sequence[Verdict | None]) -> _Choice:
    """Of several options that pass, the one that needs the rules to do so."""
    passing = [i for i, v in enumerate(verdicts) if v and v.holds and not _is_foregone(board, v)]
    return (passing[0], "passes", "") if len(passing) == 1 else _choose(verdicts)


def _reason(error: Exception) -> str:
    if isinstance(error, Ungrounded):
        return f'The game gives no meaning to "{error}".'
    return "What it asks is not understood."


def _judged(
    board: Board, readings: Ranked[tuple[Test, Content]], suspended: tuple[Rule, ...]
) -> Verdict | str:
    """The verdict on the likeliest reading that has a meaning in the game, or why there is none."""
    reason = ""
    for each in (replace(board, tolerant=False), board) if board.tolerant else (board,):
        for test, content in _by_sense(board, readings, _stated):
            try:
                return judge(each, test, content, suspended)
            except (Ungrounded, Unclear) as error:
                reason = reason or _reason(error)
    return reason or "An option is not understood."


def _choose(verdicts: Sequence[Verdict | None]) -> _Choice:
    """A question has one right option: the one that surely passes, or the last one left."""
    passing = [i for i, v in enumerate(verdicts) if v and v.sure and v.holds]
    undecided = [i for i, v in enumerate(verdicts) if not (v and v.sure)]
    if len(passing) > 1:
        return None, "fails", "Several options pass."
    if 2 * sum(verdict is None for verdict in verdicts) > len(verdicts):
        return None, "silent", "Most options are not understood."
    if len(left := passing or undecided) == 1:
        return left[0], "passes", ""
    if not left:
        return None, "fails", "No option passes."
    return None, "silent", "It depends on a rule that was left out."
