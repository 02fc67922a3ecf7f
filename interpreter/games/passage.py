"""Reads a passage twice: once for its cast, and again with the cast as names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammar.errors import LimitError
from grammar.sentences import split_sentences
from grammar.terms import Formula
from interpreter.games.casting import build_cast
from interpreter.games.contexts import opening_context, passed_on
from interpreter.games.evidence import listings
from interpreter.games.sorts import Cast, key
from scope.context import Context
from scope.reader import Analysis, Reader

MAX_SENTENCES = 300
_SCOPINGS = 16


@dataclass(frozen=True)
class Passage:
    """The first `setup` sentences describe the game; the rest are its rules."""

    sentences: tuple[Analysis, ...]
    setup: int
    casts: tuple[Cast, ...]  # likeliest first
    context: Context  # in which the questions are read


def read_passage(reader: Reader, text: str) -> Passage:
    texts = split_sentences(text)
    if len(texts) > MAX_SENTENCES:
        raise LimitError(f"A passage may have at most {MAX_SENTENCES} sentences.")
    sentences, _ = _read(reader, texts, opening_context((), None))
    setup = _end_of_setup(sentences)
    casts = _casts(reader, sentences, setup)
    names = _names(casts[0])
    again, context = _read(reader, texts, opening_context(names, casts[0]))
    # A sentence that was read the first time may not be once its nouns are names.
    sentences = [
        new if new.candidates or not old.candidates else old
        for old, new in zip(sentences, again, strict=True)
    ]
    return Passage(tuple(sentences), setup, casts, replace(context, names=names))


def _read(reader: Reader, texts: Sequence[str], context: Context) -> tuple[list[Analysis], Context]:
    sentences = []
    for text in texts:
        try:
            analysis = reader.analyse(text, context, scopings=_SCOPINGS)
        except LimitError:
            analysis = Analysis(text, trouble=(0, len(text)))
        sentences.append(analysis)
        for candidate in analysis.candidates[:1] or analysis.pieces[:1]:
            context = passed_on(candidate.context)
    return sentences, context


def best_formulas(analysis: Analysis) -> list[Formula]:
    """The best reading, or else the pieces, with groups undistributed."""
    return [c.scoping.formula for c in analysis.candidates[:1] or analysis.pieces]


def _end_of_setup(sentences: Sequence[Analysis]) -> int:
    announcing = [n for n, sentence in enumerate(sentences, 1) if sentence.text.endswith(":")]
    if announcing:
        return announcing[-1]
    casting = [
        n
        for n, sentence in enumerate(sentences, 1)
        if any(listing.closed for f in best_formulas(sentence) for listing in listings(f))
    ]
    return max(casting, default=1)


def _richest(reader: Reader, analysis: Analysis) -> list[Formula]:
    """Of the likely readings of a set-up sentence, the first that lists the most."""

    def listed(f: Formula) -> int:
        return len({key(name) for each in listings(f) if each.closed for name in each.members})

    if analysis.pieces:
        rolls = (reader.phrases(analysis.text, kind, Context()) for kind in ("CountedRoll", "Roll"))
        return [
            *(roll.scoping.formula for some in rolls for roll in some),
            *best_formulas(analysis),
        ]
    likely = [c.scoping.formula for c in analysis.candidates if c.probability > 0.02]
    return [max(likely, key=listed)] if likely else best_formulas(analysis)


def _casts(reader: Reader, sentences: Sequence[Analysis], setup: int) -> tuple[Cast, ...]:
    described = [f for sentence in sentences[:setup] for f in _richest(reader, sentence)]
    rules = [f for sentence in sentences[setup:] for f in best_formulas(sentence)]
    united, apart = (build_cast(described, rules, unite) for unite in (True, False))
    return (united,) if united.sorts == apart.sorts else (united, apart)


def _names(cast: Cast) -> tuple[str, ...]:
    """The members' names, in the singular and the plural."""
    names = []
    for sort in cast.sorts:
        if not (sort.quality or sort.numbers):
            for name in sort.members:
                names.append(name)
                if name.islower() and key(name) != name.replace("-", " "):
                    names.append(key(name))
    return tuple(dict.fromkeys(names))
