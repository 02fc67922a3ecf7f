"""Reads a passage: its cast, and its sentences with the cast as names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from grammar.operations import constants
from grammar.sentences import check_length, split_sentences
from grammar.tokens import tokenize
from interpreter.games.cast.boundary import announcement, first_rule, last_with_list
from interpreter.games.cast.building import casts
from interpreter.games.cast.findings import best_formulas, findings
from interpreter.games.cast.gathering import gather
from interpreter.games.contexts import opening_context, passed_on
from interpreter.games.sorts import Cast, Sort, key
from scope.context import Context, predicates_of
from scope.reader import Analysis, Reader

__all__ = ["Passage", "best_formulas", "read_passage"]

_SCOPINGS = 16
_REFERRING = frozenset({"he", "she", "him", "her", "his", "them", "other", "others", "another"})


@dataclass(frozen=True)
class Passage:
    """The first `setup` sentences describe the game; the rest are its rules."""

    sentences: tuple[Analysis, ...]
    setup: int
    casts: tuple[Cast, ...]  # likeliest first
    context: Context  # in which the questions are read


def read_passage(reader: Reader, text: str) -> Passage:
    check_length(text)
    texts = split_sentences(text)
    # The rules are read with the cast that the opening gives, which is mostly the whole cast.
    opening = announcement(texts) or 1
    first = _read(reader, texts[:opening], opening_context((), None))
    described = [findings(reader, sentence.analysis) for sentence in first]
    opened = casts(gather(described, [], " ".join(texts[opening:])))[0]
    first += _read(reader, texts[opening:], _following(first, _context(opened)))
    analyses = [sentence.analysis for sentence in first]
    listed = announcement(texts) or last_with_list(analyses)
    described += [findings(reader, analysis) for analysis in analyses[opening:listed]]
    setup = announcement(texts) or first_rule(analyses, listed, casts(gather(described, [], ""))[0])
    described += [findings(reader, analysis) for analysis in analyses[listed:setup]]
    evidence = partial(gather, described, analyses[setup:], " ".join(texts[setup:]))
    found = casts(evidence(), evidence(as_read=True))
    context = _context(found[0])
    for index, (old, earlier) in enumerate(first):
        if _is_stale(old, earlier, context):
            again = _analyse(reader, old.text, context)
            # A sentence that was read the first time may not be once its nouns are names.
            analyses[index] = again if again.candidates or not old.candidates else old
        context = _after(analyses[index], context)
    return Passage(tuple(analyses), setup, found, context)


class _Reading(NamedTuple):
    analysis: Analysis
    context: Context


def _read(reader: Reader, texts: Sequence[str], context: Context) -> list[_Reading]:
    readings = []
    for text in texts:
        readings.append(_Reading(_analyse(reader, text, context), context))
        context = _after(readings[-1].analysis, context)
    return readings


def _analyse(reader: Reader, text: str, context: Context) -> Analysis:
    return reader.analyse(text, context, scopings=_SCOPINGS)


def _context(cast: Cast) -> Context:
    return opening_context(_names(cast.sorts), cast)


def _following(readings: Sequence[_Reading], context: Context) -> Context:
    return _after(readings[-1].analysis, context) if readings else context


def _after(sentence: Analysis, before: Context) -> Context:
    """What the sentence passes on, under the cast of `before`, with which it need not have been read."""
    read = sentence.candidates[:1] or sentence.pieces[:1]
    after = read[0].context if read else before
    return passed_on(replace(after, names=before.names, cast=before.cast))


def _is_stale(sentence: Analysis, old: Context, new: Context) -> bool:
    """Whether a sentence could be read otherwise with the cast as it is now."""

    def spaced(text: str) -> str:
        return " ".join(["", *(token.text.lower() for token in tokenize(text)), ""])

    def is_cast(context: Context, word: str) -> bool:
        return context.cast is not None and context.cast.sort_of(word) is not None

    text = spaced(sentence.text)
    best = [candidate.scoping.formula for candidate in sentence.candidates[:1]]
    taken = {constant.name for f in best for constant in constants(f)}
    changed = (set(new.names) - set(old.names) - taken) | (set(old.names) - set(new.names))
    if any(spaced(name) in text for name in changed if len(name) > 1):
        return True
    if old.cast:
        return any(is_cast(old, word) != is_cast(new, word) for word in text.split())
    verbs = (p.name for f in best for p in predicates_of(f) if p.kind == "verb")
    refers = not (best and _REFERRING.isdisjoint(text.split())) or _borrows_noun(sentence)
    return refers or any(is_cast(new, verb) for verb in verbs)


def _borrows_noun(sentence: Analysis) -> bool:
    """Whether its best reading has a noun from an earlier sentence: "two are green"."""
    words = {word for token in tokenize(sentence.text) for word in key(token.text).split()}
    nouns = (p for p in predicates_of(sentence.candidates[0].scoping.formula) if p.kind == "noun")
    return any(words.isdisjoint(key(noun.name).split()) for noun in nouns)


def _names(sorts: Iterable[Sort]) -> tuple[str, ...]:
    """The members' names, in the singular and the plural."""
    names = []
    for sort in sorts:
        if not (sort.quality or sort.numbers):
            for name in sort.members:
                names.append(name)
                if name.islower():
                    names += _inflections(name)
    return tuple(dict.fromkeys(names))


def _inflections(name: str) -> list[str]:
    """The singular of a plural, or the plural of a singular."""
    if key(name) != name.replace("-", " "):
        return [key(name)]
    plurals = (name + "es", name + "s", name.removesuffix("y") + "ies")
    return [plural for plural in plurals if key(plural) == key(name)]
