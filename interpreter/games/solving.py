"""Answers a game's questions, or says why not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import is_not

from grammar.errors import LimitError
from interpreter.games.cast.prohibitions import forbids_what_follows
from interpreter.games.game import Game, Question
from interpreter.games.model import GameModel
from interpreter.games.passage import read_passage
from interpreter.games.questions import Outcome, ReadQuestion, reread
from interpreter.games.search import CONVINCING, UNLIKELY, Search, Trial
from interpreter.games.session import TOO_HARD
from interpreter.games.spaces import spaces
from interpreter.games.support import has_rival, is_supported
from interpreter.games.thinning import read_as_rules_were, with_rules_thinned
from interpreter.games.widening import wider_spaces, with_more_readings
from scope.reader import Reader

_ENOUGH_TO_WIDEN = 4  # with fewer questions, a far-fetched model may suit them by luck
_UNSUITED = "No reading of the passage suits its other questions."
_DOUBTFUL = "Too much of the game is in doubt."
_NO_CAST = "No cast could be read from the passage."
_FORBIDDING = "The passage lists what is forbidden. State each rule as what must hold."
_NO_MODEL = "No reading of the passage was found under which its rules can hold."


@dataclass(frozen=True)
class Solved:
    """`answer` indexes the options, or is None for a `reason`. `model` is the reading that was taken."""

    question: Question
    answer: int | None
    reason: str = ""
    outcome: Outcome | None = None
    model: GameModel | None = None


@dataclass(frozen=True)
class Solution:
    """`model` is the best reading of the passage; without one, `reason` says why."""

    game: Game
    answers: tuple[Solved, ...]
    model: GameModel | None = None
    reason: str = ""
    cost: float = 0.0  # how unlikely that reading is in itself, as a negative log probability


def solve(reader: Reader, game: Game, cross_check: bool = True) -> Solution:
    """With `cross_check`, one reading of the passage has to suit all the questions."""
    if game.fault:
        return _unsolved(game, game.fault)
    try:
        passage = read_passage(reader, game.passage)
        if any(map(forbids_what_follows, passage.sentences)):
            return _unsolved(game, _FORBIDDING)
        if cross_check and len(game.questions) >= _ENOUGH_TO_WIDEN:
            passage = with_rules_thinned(reader, passage)
        found = spaces(passage)
    except LimitError as error:
        return _unsolved(game, str(error))
    questions = [read_as_rules_were(reader, passage, question) for question in game.questions]
    batches = [questions] if cross_check or not questions else [[q] for q in questions]
    runs = [Search(batch) for batch in batches]
    searches = [search.run(found) for search in runs]
    if len(batches[0]) >= _ENOUGH_TO_WIDEN and searches[0] and _is_wanting(searches[0][0]):
        wider = wider_spaces(with_more_readings(reader, passage), runs[0].attempts)
        searches[0] = runs[0].run(wider)
    if any(run.gave_up and not _suits(trials) for run, trials in zip(runs, searches, strict=True)):
        return _unsolved(game, TOO_HARD)
    if not all(searches):
        return _unsolved(game, _NO_MODEL if found else _NO_CAST)
    searches = [[_reread(s[0], b), *s[1:]] for s, b in zip(searches, batches, strict=True)]
    outcomes = [(trials, index) for trials in searches for index in range(len(trials[0].outcomes))]
    answers = (_decide(q, *outcome) for q, outcome in zip(game.questions, outcomes, strict=True))
    return Solution(game, tuple(answers), searches[0][0].model, cost=searches[0][0].cost)


def _is_wanting(trial: Trial) -> bool:
    if trial.model.omitted or any(outcome.fit == "fails" for outcome in trial.outcomes):
        return True
    return trial.cost > UNLIKELY and trial.telling < CONVINCING


def _suits(trials: Sequence[Trial]) -> bool:
    """Whether the best model is good enough to stand although the search was cut short."""
    return any(
        not best.model.omitted or any(outcome.fit == "passes" for outcome in best.outcomes)
        for best in trials[:1]
    )


def _reread(trial: Trial, questions: Sequence[ReadQuestion]) -> Trial:
    """Where most questions suit a whole model, the others were probably misread themselves."""
    passing = sum(outcome.fit == "passes" for outcome in trial.outcomes)
    if trial.model.omitted or passing < max(2, len(questions) / 2):
        return trial
    outcomes = tuple(
        outcome if outcome.fit == "passes" else reread(question, trial.model) or outcome
        for question, outcome in zip(questions, trial.outcomes, strict=True)
    )
    reheard = tuple(map(is_not, outcomes, trial.outcomes))
    return replace(trial, outcomes=outcomes, reheard=reheard)


def _unsolved(game: Game, reason: str) -> Solution:
    return Solution(game, tuple(Solved(q, None, reason) for q in game.questions), None, reason)


def _decide(question: Question, trials: Sequence[Trial], index: int) -> Solved:
    if question.fault:
        return Solved(question, None, question.fault)
    best = trials[0]
    outcome = best.outcomes[index]
    reason = outcome.reason
    if outcome.answer is not None:
        if has_rival(trials, index):
            reason = "Equally likely readings of the passage give different answers."
        elif not is_supported(trials, index):
            reason = _UNSUITED if any(o.fit == "fails" for o in best.outcomes) else _DOUBTFUL
        else:
            return Solved(question, outcome.answer, "", outcome, best.model)
    return Solved(question, None, reason, outcome, best.model)
