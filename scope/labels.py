"""Pairs of quantifiers, their labels, and files of labelled sentences."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from grammar.errors import InputError
from grammar.terms import Span

Label = Literal["FIRST", "SECOND", "EQUIVALENT", "INDEPENDENT"]
LABELS: tuple[Label, ...] = get_args(Label)
ORDERED: tuple[Label, ...] = ("FIRST", "SECOND")


@dataclass(frozen=True, slots=True)
class Pair:
    """Two quantifiers in the order of the text, each given by the offsets of its determiner."""

    first: Span
    second: Span
    label: Label


@dataclass(frozen=True, slots=True)
class Labelled:
    """A sentence with some of its pairs. Sentences of one `game` stay together in a split."""

    text: str
    pairs: tuple[Pair, ...]
    game: str = ""


def overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def label_of(wanted: Pair, found: Iterable[Pair]) -> Label | None:
    """The label that the same two quantifiers have among those found."""
    for pair in found:
        if overlap(pair.first, wanted.first) and overlap(pair.second, wanted.second):
            return pair.label
    return None


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def read_labelled(path: Path) -> list[Labelled]:
    """A JSON Lines file of `text` and `pairs`. It may give `game`, and more pairs as `negation`."""
    sentences = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            sentences += [_sentence(json.loads(line))] if line.strip() else []
        except (ValueError, RecursionError) as error:
            cause = f"not JSON ({error.msg})" if isinstance(error, json.JSONDecodeError) else error
            raise InputError(f"{path}, line {number}: {cause}") from None
    if not any(sentence.pairs for sentence in sentences):
        raise InputError(f"{path}: there are no labelled pairs")
    return sentences


def _sentence(row: Any) -> Labelled:
    match row:
        case {"text": str(text), "pairs": list(pairs)}:
            if not isinstance(negations := row.get("negation", []), list):
                raise ValueError('"negation" must be a list of pairs')
            found = tuple(_pair(pair, text) for pair in (*pairs, *negations))
            return Labelled(text, found, str(row.get("game") or ""))
    raise ValueError('expected an object with "text" and "pairs"')


def _pair(item: Any, text: str) -> Pair:
    match item:
        case {"first": [int(a), int(b)], "second": [int(c), int(d)], "label": label}:
            if label not in LABELS:
                raise ValueError(f"the label must be one of {', '.join(LABELS)}")
            if not 0 <= a < b <= c < d <= len(text):
                raise ValueError('"first" and "second" must lie in the text, in that order')
            return Pair((a, b), (c, d), label)
    raise ValueError('a pair needs "first" and "second", each [start, end], and a "label"')
