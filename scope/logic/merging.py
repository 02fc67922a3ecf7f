"""Finding the equivalent readings of a sentence, fast enough to do for every sentence."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from grammar.terms import Formula, Not
from scope.logic.equivalence import new_search
from scope.logic.normal_form import canonical
from scope.logic.sampling import Sample, affordable
from scope.logic.vocabulary import Vocabulary, vocabulary

_SIEVE = (3, 256)  # domain size, models
_FINE_SIEVES = ((2, 2048), (3, 2048), (4, 1024))
_LEAST_EVIDENCE = 16  # models in which a pair is true, and models in which it is false
_MOST_PROOFS = 3
_PROOF_EFFORT = 20_000


def merge(formulas: Sequence[Formula]) -> list[int]:
    """For each formula, the index of the first that was proved equivalent to it.

    The effort is small and bounded, so a few equivalent formulas may stay apart.
    """
    first = list(range(len(formulas)))
    if len(formulas) < 2:
        return first
    proofs_left = _MOST_PROOFS
    for words, alike in _lookalikes(formulas):
        forms = _groups(alike, lambda index: canonical(formulas[index]))
        for form in forms:
            for index in form:
                first[index] = form[0]
        if len(forms) == 1 or not proofs_left:
            continue
        for leader, *others in _suspects([form[0] for form in forms], formulas, words):
            for other in others[:proofs_left]:
                proofs_left -= 1
                if _proved(formulas[leader], formulas[other]):
                    first = [leader if index == other else index for index in first]
    return first


def _groups(indices: Iterable[int], key: Callable[[int], Hashable]) -> list[list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for index in indices:
        groups.setdefault(key(index), []).append(index)
    return list(groups.values())


def _lookalikes(formulas: Sequence[Formula]) -> Iterator[tuple[Vocabulary, list[int]]]:
    """Groups of formulas that have the same words and agree on some random models."""
    each = [vocabulary((f,)) for f in formulas]
    for bucket in _groups(range(len(formulas)), lambda index: _signature(each[index])):
        if len(bucket) == 1:
            continue
        words = each[bucket[0]]
        words.depth = max(each[index].depth for index in bucket)
        size, models = _SIEVE
        groups = [bucket]
        if fitting := next((n for n in (size, size - 1) if affordable(words, n, models)), 0):
            sample = Sample(words, fitting, models, shrink=True)
            truths = {index: sample.truth(formulas[index]) for index in bucket}
            groups = _groups(bucket, truths.__getitem__)
        yield from ((words, group) for group in groups if len(group) > 1)


def _signature(words: Vocabulary) -> Hashable:
    numerals = frozenset(number for number in words.thresholds if number > 2)
    return frozenset(words.predicates), frozenset(words.constants), numerals


def _suspects(
    indices: list[int], formulas: Sequence[Formula], words: Vocabulary
) -> list[list[int]]:
    """Groups that agree on so many models, both ways, that a proof is worth trying."""
    groups = [indices]
    for size, models in _FINE_SIEVES:
        if not groups or not affordable(words, size, models):
            return []
        sample = Sample(words, size, models, shrink=True)
        truths = {index: sample.truth(formulas[index]) for group in groups for index in group}
        groups = [
            part
            for group in groups
            for part in _groups(group, truths.__getitem__)
            if len(part) > 1
            and _LEAST_EVIDENCE <= truths[part[0]].bit_count() <= models - _LEAST_EVIDENCE
        ]
    return groups


def _proved(f: Formula, g: Formula) -> bool:
    search = new_search()
    return all(search.refutes((a, Not(b)), _PROOF_EFFORT) for a, b in ((f, g), (g, f)))
