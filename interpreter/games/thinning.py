"""Reads a rule without a few words that keep it from being parsed, and that tell of no member.

Only the game's questions can show that the words added nothing.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from grammar import numbers
from grammar.errors import LimitError
from grammar.inflection import known_forms
from grammar.terms import Span
from grammar.tokens import DASH, Token, tokenize
from interpreter.games.game import Question
from interpreter.games.passage import Passage
from interpreter.games.questions import ReadQuestion, read_question
from interpreter.games.sorts import Cast, key
from interpreter.games.words import DENYING, LOGICAL, NEVER_IDLE, SPATIAL
from scope.context import Context
from scope.reader import Analysis, Reader

_LONGEST = 4  # words, unless marks set them off
_MOST_TRIED = 40
_KEPT = 4
_SCOPINGS = 8
_COST = 2.0
_COST_OF_WORD = 0.5
_COST_OF_ASIDE = 3.5
_CLOSING = {",": (",", "."), DASH: (DASH, "."), "(": (")",)}


class Version(NamedTuple):
    cost: float
    dropped: str
    analysis: Analysis


@dataclass(frozen=True)
class Thinned(Analysis):
    """Its candidates are those of the first of its `versions`."""

    versions: tuple[Version, ...] = ()


def with_rules_thinned(reader: Reader, passage: Passage) -> Passage:
    """Only the rules that cannot be parsed as they stand."""

    def again(sentence: Analysis) -> Analysis:
        if sentence.candidates:
            return sentence
        context = replace(passage.context, referents=())
        versions = tuple(_versions(reader, sentence.text, context, passage.casts[0]))
        if not versions:
            return sentence
        return Thinned(sentence.text, versions[0].analysis.candidates, versions=versions)

    setup, rules = passage.sentences[: passage.setup], passage.sentences[passage.setup :]
    return replace(passage, sentences=(*setup, *map(again, rules)))


def read_as_rules_were(reader: Reader, passage: Passage, question: Question) -> ReadQuestion:
    """A question that cannot be read may have the same words in its way as the rules had."""
    read = read_question(reader, passage.context, question)
    thinned = (s for s in passage.sentences if isinstance(s, Thinned))
    dropped = sorted({words for s in thinned if (words := s.versions[0].dropped).isalpha()})
    if not dropped or (not read.unread and all(read.options)):
        return read
    pattern = re.compile(rf" (?:{'|'.join(dropped)})\b")
    stem = pattern.sub("", question.text) if read.unread else question.text
    options = tuple(pattern.sub("", option) for option in question.options)
    again = read_question(reader, passage.context, replace(question, text=stem, options=options))
    return again if not again.unread and all(again.options) else read


def _versions(reader: Reader, text: str, context: Context, cast: Cast) -> list[Version]:
    """The versions of a sentence that can be read whole, cheapest first."""
    found: list[Version] = []
    spans: list[Span] = []
    for cost, (start, end) in sorted(_spans(tokenize(text), cast))[:_MOST_TRIED]:
        if len(found) == _KEPT:
            break
        if any(start <= first and last <= end for first, last in spans):
            continue
        blanked = text[:start] + " " * (end - start) + text[end:]  # so that offsets hold
        with suppress(LimitError):
            analysis = reader.analyse(blanked, context, scopings=_SCOPINGS, salvage=False)
            if analysis.candidates:
                found.append(Version(cost, text[start:end].strip(f",() {DASH}") or ",", analysis))
                spans.append((start, end))
    return found


def _spans(tokens: Sequence[Token], cast: Cast) -> Iterator[tuple[float, Span]]:
    named = [_tells_of_cast(token.text, cast) for token in tokens]
    needed = [n or _is_logical(t.text.lower()) for n, t in zip(named, tokens, strict=True)]
    for first, opening in enumerate(tokens[:-1]):
        for last in range(first, min(first + _LONGEST + 2, len(tokens) - 1)):
            words = sum(token.text[0].isalnum() for token in tokens[first : last + 1])
            if needed[last] or words > _LONGEST:
                break
            if last > first or opening.text not in ("is", "are"):
                yield _COST + _COST_OF_WORD * words, (opening.start, tokens[last].end)
        closers = _CLOSING.get(opening.text, ())
        last = next((i for i in range(first + 1, len(tokens)) if tokens[i].text in closers), 0)
        if last and not any(named[first:last]):
            closing = tokens[last - (tokens[last].text == ".")]
            yield _COST_OF_ASIDE, (opening.start, closing.end)


def _tells_of_cast(word: str, cast: Cast) -> bool:
    is_number = bool(numbers.cardinal([word.lower()]) or numbers.ordinal(word.lower()))
    return is_number or bool(cast.named(word)) or key(word) in cast.subtypes


def _is_logical(word: str) -> bool:
    compares = any(tag in ("JJR", "JJS", "RBR", "RBS") for tag, _ in known_forms(word))
    return compares or any(word in words for words in (LOGICAL, DENYING, NEVER_IDLE, SPATIAL))
