"""How far an answer can be trusted, by how well its model did on the game's other questions.

The weights are those of a logistic regression on right and wrong answers, rounded.
Those for an option that was not understood, and for each further failure, were set by judgement.
"""

from collections.abc import Sequence

from interpreter.games.choices import OMIT_RULE
from interpreter.games.search import CLOSE, CONVINCING, COUNTS, UNLIKELY, Trial

_PLAIN = 1.5  # a whole model that costs less is simply what the passage says
_CLEAR_MARGIN = 4.0
_ENOUGH = 1.6  # log odds


def has_rival(trials: Sequence[Trial], index: int) -> bool:
    return _margin(trials, index) < CLOSE


def is_supported(trials: Sequence[Trial], index: int) -> bool:
    best = trials[0]
    outcome, fits = best.outcomes[index], [other.fit for other in best.outcomes]
    omitted = len(best.model.omitted)
    is_whole = not omitted and "fails" not in fits and all(outcome.verdicts)
    # Questions that make no sense under a model hint at a fault that a count would not show.
    is_clear = fits.count("silent") <= (0 if outcome.kind in COUNTS else 1)
    if is_whole and is_clear and best.cost - 0.6 * best.setup_cost < _PLAIN:
        return True
    reheard = best.reheard or (False,) * len(fits)
    if reheard[index] and "fails" in fits:
        return False
    if best.cost > UNLIKELY and (fits.count("fails") > 1 or outcome.kind in COUNTS):
        return False  # a wrong model gives a number too, and suits some questions by luck
    telling = best.telling
    if is_whole and telling >= CONVINCING and outcome.kind not in COUNTS:
        return True
    if is_whole and best.is_convincing:
        return True
    verdict = outcome.verdicts[outcome.answer] if outcome.answer is not None else None
    odds = 0.5 + 0.4 * telling - 0.6 * fits.count("fails") - 0.2 * fits.count("silent")
    odds -= 0.25 * (best.cost - OMIT_RULE * omitted - best.setup_cost) + 0.15 * best.setup_cost
    odds += 0.7 * bool(verdict and verdict.sure and verdict.holds)  # and is not just the last left
    odds += 0.3 * min(_margin(trials, index), _CLEAR_MARGIN) - 0.8 * omitted
    odds -= 1.5 * (outcome.kind in COUNTS) + 0.5 * reheard[index]
    odds -= 0.5 * (not all(outcome.verdicts)) + 0.3 * max(0, fits.count("fails") - 1)
    return odds > _ENOUGH


def _margin(trials: Sequence[Trial], index: int) -> float:
    """By how much the best model leads the best that gives another answer."""
    given = trials[0].outcomes[index].answer
    rivals = (t.score for t in trials if t.outcomes[index].answer not in (None, given))
    return min(rivals, default=trials[0].score + _CLEAR_MARGIN) - trials[0].score
