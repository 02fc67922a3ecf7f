"""Tests critics on sentences that they were not trained on, through the whole reader."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from random import Random
from statistics import fmean

from grammar.english import English
from grammar.errors import LimitError
from interpreter.batch.workers import ALONE, Workers
from interpreter.evaluation.scope.results import MISSING, Bin, CriticReport, CurvePoint, Miss, Score
from interpreter.evaluation.scope.splits import deal, word_pairs
from scope.context import Context
from scope.critic import Critic
from scope.critic.examples import Example
from scope.critic.training import train
from scope.determiners import determiners, word_class
from scope.labels import LABELS, ORDERED, Label, Labelled, Pair, label_of, overlap
from scope.pairs import operator_pairs, pairs
from scope.ranking import merged_readings
from scope.reader import SCOPINGS, Analysis, Candidate, Reader

MAIN, HELD_OUT = "critic", "held out"
NO_CORPUS, UNSEEN = "trained without the own corpus", "quantifier words unseen as a pair"
FORCED = "first or second, with no other answer allowed"
CURVE = (0.0, 0.1, 0.25, 0.5)  # shares of the labelled sentences, trained on without the corpus
_BINS = 10
_Training = tuple[Sequence[Example], Sequence[Example]]  # labelled sentences, and the own corpus


@dataclass(frozen=True, slots=True)
class Outcome:
    """One labelled pair. `others` has the labels that other critics than the main one gave."""

    sentence: Labelled
    pair: Pair
    status: str
    got: Label | None
    confidence: float
    cause: str
    others: Mapping[str | float, Label | None]
    order: Label | None  # where it may answer only FIRST or SECOND, as in the papers

    @property
    def right(self) -> bool:
        return self.got == self.pair.label


def critics(
    examples: Sequence[Example],
    corpus: Sequence[Example],
    folds: Sequence[int],
    held: Sequence[bool],
    unseen: Sequence[bool],
    workers: Workers = ALONE,
) -> list[dict[str | float, Critic]]:
    """The critics that may judge each sentence. `unseen` marks those to try with new word pairs."""
    plans: list[tuple[str | float, _Training, Sequence[bool]]] = []

    def add(name: str | float, training: _Training, tested: Sequence[bool]) -> None:
        plans.append((name, training, tested))

    def rest(tested: Sequence[bool]) -> list[Example]:
        return [e for e, is_tested in zip(examples, tested, strict=True) if not is_tested]

    for fold in sorted(set(folds)):
        tested = [other == fold for other in folds]
        training = rest(tested)
        add(MAIN, (training, corpus), tested)
        add(NO_CORPUS, (training, ()), tested)
        Random(fold).shuffle(shuffled := list(training))
        for share in CURVE:
            add(share, (shuffled[: round(share * len(training))], ()), tested)
    add(HELD_OUT, (rest(held), corpus), held)
    words = [
        word_pairs(e.sentence)[0] if u else None for e, u in zip(examples, unseen, strict=True)
    ]
    dealt = deal(words, len(set(folds)) + 1)
    for fold in sorted({fold for fold, key in zip(dealt, words, strict=True) if key}):
        hidden = {key for other, key in zip(dealt, words, strict=True) if other == fold and key}
        real, own = (
            [e for e in some if hidden.isdisjoint(word_pairs(e.sentence))]
            for some in (examples, corpus)
        )
        add(UNSEEN, (real, own), [key in hidden for key in words])
    found: list[dict[str | float, Critic]] = [{} for _ in examples]
    trained = workers.map(_trained, [training for _, training, _ in plans])
    for (name, _, chosen), critic in zip(plans, trained, strict=True):
        for judges in compress(found, chosen):
            judges[name] = critic
    return found


def _trained(training: _Training) -> Critic:
    return train(*training)


def analyse(text: str, english: English, critic: Critic) -> Analysis:
    try:
        return Reader(english, critic).analyse(text)
    except LimitError:
        return Analysis("")


def outcomes(
    sentence: Labelled, analysis: Analysis, english: English, judges: Mapping[str | float, Critic]
) -> Iterator[Outcome]:
    """The analysis is the main critic's. The others rank its trees anew."""
    readings = _readings(analysis, sentence)
    parses = list({id(c.parse): c.parse for c in analysis.candidates}.values())
    others = {}
    for name, critic in judges.items():
        if name != MAIN:
            ranked, _ = Reader(english, critic).candidates(parses, Context(), SCOPINGS)
            others[name] = _readings(
                replace(analysis, candidates=ranked, scorer=critic), sentence, 1
            )[0][1]
    by_logic = operator_pairs(analysis.candidates[0]) if analysis.candidates else None
    for pair in sentence.pairs:
        labels = [(probability, label_of(pair, found)) for probability, found in readings]
        got = labels[0][1]
        confidence = sum(probability for probability, label in labels if label == got)
        spans = determiners(sentence.text)
        guessed = judges[MAIN].guess(sentence.text, pair.first, pair.second, spans)
        if got is None:
            cause = "the words were not read as two quantifiers"
        elif not (by_logic and label_of(pair, by_logic)):
            cause = (
                "a word has no quantifier of its own"
                if by_logic is not None
                else "the sentence has no full reading"
            )
            confidence = guessed[got]
        elif any(label == pair.label for _, label in labels):
            cause = "a reading with the label was ranked lower"
        else:
            cause = "no likely reading has the label"
        rest = {name: label_of(pair, found) for name, found in others.items()}
        order = got and _likelier_order(labels, guessed)
        yield Outcome(
            sentence, pair, analysis.status, got, min(confidence, 1.0), cause, rest, order
        )


def _likelier_order(
    labels: Sequence[tuple[float, Label | None]], guessed: Mapping[Label, float]
) -> Label:
    """By the readings, and by the words alone where no reading has either order."""
    return max(ORDERED, key=lambda one: (sum(p for p, x in labels if x == one), guessed[one]))


def _readings(
    analysis: Analysis, sentence: Labelled, top: int | None = None
) -> list[tuple[float, list[Pair]]]:
    """Each reading's probability and pairs: as `scopal read` gives them, and those of negations."""
    negations = _negations(sentence)

    def labelled(candidate: Candidate) -> list[Pair]:
        wider = operator_pairs(candidate) if negations else []
        extra = [
            p for p in wider if any(overlap(s, n) for s in (p.first, p.second) for n in negations)
        ]
        return [*pairs(analysis, candidate), *extra]

    try:
        merged = merged_readings(analysis.candidates)[:top]
    except LimitError:
        return [(1.0, [])]
    return [(p, labelled(c)) for c, p in merged] or [(1.0, pairs(analysis, None))]


def _negations(sentence: Labelled) -> list[tuple[int, int]]:
    spans = (span for pair in sentence.pairs for span in (pair.first, pair.second))
    return [span for span in spans if word_class(sentence.text[slice(*span)]) == "not"]


def report(found: Sequence[Outcome], trained_on: float) -> CriticReport:
    def under(name: str | float) -> Score:
        return Score.of(o.others[name] == o.pair.label for o in found if name in o.others)

    subsets = {
        "read in full": Score.of(o.right for o in found if o.status == "ok"),
        "partial or failed": Score.of(o.right for o in found if o.status != "ok"),
        "three or more quantifiers": Score.of(o.right for o in found if len(o.sentence.pairs) > 1),
        "negation against a quantifier": Score.of(
            o.right for o in found if {o.pair.first, o.pair.second} & {*_negations(o.sentence)}
        ),
        FORCED: Score.of(o.order == o.pair.label for o in found if o.pair.label in ORDERED),
        UNSEEN: under(UNSEEN),
        NO_CORPUS: under(NO_CORPUS),
    }
    counts = Counter((o.pair.label, o.got or MISSING) for o in found)
    present = [label for label in LABELS if any(o.pair.label == label for o in found)]
    bins = calibration([(o.confidence, o.right) for o in found if o.got])
    curve = [CurvePoint(round(share * trained_on), under(share)) for share in CURVE]
    return CriticReport(
        {label: Score.of(o.right for o in found if o.pair.label == label) for label in present},
        {name: score for name, score in subsets.items() if score.total},
        {gold: {got: counts[gold, got] for got in (*LABELS, MISSING)} for gold in present},
        bins,
        calibration_error(bins),
        (*curve, CurvePoint(round(trained_on), under(NO_CORPUS))),
        tuple(
            Miss(
                o.sentence.text,
                o.pair.first,
                o.pair.second,
                o.pair.label,
                o.got or MISSING,
                o.status,
                o.cause,
            )
            for o in found
            if not o.right
        ),
    )


def calibration(claims: Sequence[tuple[float, bool]]) -> tuple[Bin, ...]:
    """Bins of equal width, from each label's probability and whether it was right."""
    bins: dict[int, list[tuple[float, bool]]] = {}
    for claim in claims:
        bins.setdefault(min(int(claim[0] * _BINS), _BINS - 1), []).append(claim)
    return tuple(
        Bin(n / _BINS, (n + 1) / _BINS, len(some), *map(fmean, zip(*some, strict=True)))
        for n, some in sorted(bins.items())
    )


def calibration_error(bins: Sequence[Bin]) -> float:
    gaps = sum(b.pairs * abs(b.confidence - b.accuracy) for b in bins)
    return gaps / max(sum(b.pairs for b in bins), 1)
