"""Turns a labelled sentence into what training needs: its scopings, and which fit the labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import log
from pathlib import Path

from grammar.english import English
from grammar.errors import LimitError
from scope.critic.contests import Claim, Contest, claims
from scope.critic.defaults import DEFAULTS
from scope.critic.model import Critic
from scope.labels import Labelled, label_of, overlap, read_labelled
from scope.pairs import operator_pairs
from scope.reader import Analysis, Candidate, Reader

CORPUS = Path(__file__).parents[1] / "data" / "corpus.jsonl"
_SCOPINGS = 60
_OPEN_MINDED = Critic({feature: weight / 3 for feature, weight in DEFAULTS.items()})


@dataclass(frozen=True, slots=True)
class Option:
    """A scoping: the log probability of its tree, and its moves as (decision, move) indices."""

    prior: float
    moves: tuple[tuple[int, int], ...]
    fits: bool


@dataclass(frozen=True, slots=True)
class Example:
    """It has no `options` where the labels prefer none of the scopings to another."""

    sentence: Labelled
    decisions: tuple[list[list[Claim]], ...] = ()
    options: tuple[Option, ...] = ()

    def bears_on(self, contest: Contest) -> bool:
        """Whether the labels speak of the contest's operators. Plurals are seldom labelled."""
        if not self.sentence.pairs:
            return True  # whole scopings were judged
        spans = [span for pair in self.sentence.pairs for span in (pair.first, pair.second)]
        sides = [side for side in (contest.upper, contest.lower) if side.family != "a plural"]
        return bool(sides) and all(any(overlap(side.span, s) for s in spans) for side in sides)


def example(sentence: Labelled, english: English) -> Example:
    """No trained weights have a part in it, so one example serves every fold."""
    try:
        analysis = Reader(english, _OPEN_MINDED).analyse(sentence.text, scopings=_SCOPINGS)
    except LimitError:
        return Example(sentence)
    hits = [_hits(candidate, sentence) for candidate in analysis.candidates]
    if len(set(hits)) < 2:
        return Example(sentence)
    fits = [count == max(hits) for count in hits]
    return replace(of_candidates(analysis, fits, _OPEN_MINDED), sentence=sentence)


def of_candidates(analysis: Analysis, fits: Sequence[bool], critic: Critic) -> Example:
    """For candidates that `critic` ranked, each of which is known to be right or wrong."""
    decisions: dict[tuple[tuple[Claim, ...], ...], int] = {}
    options = []
    for candidate, fit in zip(analysis.candidates, fits, strict=True):
        prior, moves = log(candidate.probability), []
        for decision, index in candidate.scoping.decisions:
            made = claims(decision)
            prior -= critic.judge(made)[index]
            moves.append((decisions.setdefault(tuple(map(tuple, made)), len(decisions)), index))
        options.append(Option(prior, tuple(moves), fit))
    sentence = Labelled(analysis.text, ())
    return Example(sentence, tuple(list(map(list, made)) for made in decisions), tuple(options))


def own_corpus(english: English, without: Iterable[Labelled] = ()) -> list[Example]:
    """The package's model-labelled sentences, less any that are among the others."""
    taken = {sentence.text for sentence in without}
    return [example(s, english) for s in read_labelled(CORPUS) if s.text not in taken]


def _hits(candidate: Candidate, sentence: Labelled) -> int:
    found = operator_pairs(candidate)
    return sum(label_of(pair, found) == pair.label for pair in sentence.pairs)
