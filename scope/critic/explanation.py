"""Why the critic put a reading's operators in their order."""

import re
from dataclasses import dataclass
from math import tanh

from scope.critic.contests import Claim, claims
from scope.critic.features import features
from scope.critic.model import Critic, shipped
from scope.critic.profiles import Profile
lazy from scope.reader import Candidate


@dataclass(frozen=True, slots=True)
class Reason:
    """A feature and its weight in log odds: positive for the verdict, negative against it."""

    feature: str
    weight: float


@dataclass(frozen=True, slots=True)
class Verdict:
    """One thing that the reading takes to be so, with the weightiest reason first."""

    statement: str
    probability: float
    reasons: tuple[Reason, ...]


def explain(candidate: Candidate, critic: Critic | None = None) -> list[Verdict]:
    """Outermost first. It is empty where the sentence left no choice."""
    made = (c for d, index in candidate.scoping.decisions for c in claims(d)[index])
    text = candidate.parse.parses.text
    verdicts = (_verdict(claim, critic or shipped(), text) for claim in dict.fromkeys(made))
    return list({verdict.statement: verdict for verdict in verdicts}.values())


def _verdict(claim: Claim, critic: Critic, text: str) -> Verdict:
    contest, yes = claim
    upper, lower = _name(contest.upper, text), _name(contest.lower, text)
    if contest.question == "escape":
        statement = f"{lower} {'leaves' if yes else 'stays in'} {contest.setting}"
    elif contest.question == "cumulative":
        statement = f"{upper} and {lower} {'give' if yes else 'do not just give'} totals"
    else:
        statement = f"{lower} outscopes {upper}" if yes else f"{upper} outscopes {lower}"
    sign = 1 if yes else -1
    reasons = [
        Reason(_worded(feature, upper, lower), sign * weight)
        for feature in features(contest)
        if (weight := critic.weights.get(feature))
    ]
    reasons.sort(key=lambda reason: -abs(reason.weight))
    return Verdict(statement, (1 + tanh(sign * critic.odds(contest) / 2)) / 2, tuple(reasons))


def _name(operator: Profile, text: str) -> str:
    """The user's own words, up to the noun where it follows closely."""
    start, end = operator.span
    stem = re.escape(operator.noun[:3])
    noun = re.compile(rf"(?: [\w-]+){{0,4}}? {stem}\w*", re.IGNORECASE).match(text, end)
    return f"[{text[start : noun.end() if stem and noun else end] or operator.word}]"


def _worded(feature: str, upper: str, lower: str) -> str:
    """The feature, with the user's own phrases for "upper" and "lower"."""
    names = {"upper": upper, "lower": lower, "upper's": f"{upper}'s"}
    return " ".join(names.get(word, word) for word in feature.split(" "))
