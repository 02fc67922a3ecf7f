"""Puts an option's own words where the stem says "which one of the following"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grammar.tokens import tokenize
from interpreter.games.questions.parsing import Parser
from scope.context import Context

_MOST_SLOTS = 3


class Insertion(NamedTuple):
    """A sentence for each option. With `excepted`, the answer is the one that does not hold."""

    sentences: tuple[str, ...]
    excepted: bool


def insertions(
    parser: Parser, context: Context, text: str, options: Sequence[str]
) -> Iterator[Insertion]:
    """One for each place at which the question word's noun could end."""
    text = text.rstrip("?:. ")
    excepts = [start for start, end in parser.spans(text, context, "Except") if end == len(text)]
    text = text[: excepts[0]] if excepts else text
    phrases = list(map(as_phrase, options))
    for start, end in parser.spans(text, context, "Slot")[:_MOST_SLOTS]:
        sentences = tuple(f"{text[:start]}{phrase}{text[end:]}" for phrase in phrases)
        yield Insertion(sentences, bool(excepts))


def as_phrase(option: str) -> str:
    """ "Al, Bo" is Al and Bo."""
    tokens = tokenize(option)
    commas = [token for token in tokens if token.text == ","]
    if not commas or any(token.text in ("and", "or", "nor") for token in tokens):
        return option
    return f"{option[: commas[-1].start]} and{option[commas[-1].end :]}"
