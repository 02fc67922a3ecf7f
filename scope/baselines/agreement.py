"""Cohen's kappa between two sets of labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from grammar.errors import InputError
from scope.labels import Labelled, label_of


@dataclass(frozen=True, slots=True)
class Agreement:
    """`kappa` and its 95% interval are None where both gave one label throughout."""

    pairs: int
    agreement: float
    kappa: float | None
    interval: tuple[float, float] | None


def shared_labels(first: Sequence[Labelled], second: Sequence[Labelled]) -> list[tuple[str, str]]:
    """The two labels of each pair that both have, matched by text and offsets."""
    theirs = {sentence.text: sentence.pairs for sentence in second}
    return [
        (pair.label, other)
        for sentence in first
        for pair in sentence.pairs
        if (other := label_of(pair, theirs.get(sentence.text, ())))
    ]


def agreement(labels: Sequence[tuple[str, str]]) -> Agreement:
    if not (total := len(labels)):
        raise InputError("The two files have no pair in common.")
    observed = sum(a == b for a, b in labels) / total
    firsts, seconds = Counter(a for a, _ in labels), Counter(b for _, b in labels)
    chance = sum(count * seconds[label] for label, count in firsts.items()) / total**2
    if chance == 1:
        return Agreement(total, observed, None, None)
    kappa = (observed - chance) / (1 - chance)
    margin = 1.96 * sqrt(observed * (1 - observed) / total) / (1 - chance)  # Cohen (1960)
    return Agreement(total, observed, kappa, (max(kappa - margin, -1), min(kappa + margin, 1)))
