"""Mends slips of typing and scanning. It is asked only about text that cannot be read as it stands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from grammar.inflection import known_forms
from grammar.lexicon import Lexicon
from grammar.tokens import Token, tokenize

_MOST_VERSIONS = 4
# Slips that are words themselves, which no dictionary can catch.
_CONFUSED = {
    "l": "1",
    "I": "1",
    "most": "must",
    "though": "through",
    "form": "from",
    "than": "then",
}
_OPENINGS = ("if", "which", "what", "each", "how", "the", "suppose")


def mended(text: str, lexicon: Lexicon, names: Sequence[str]) -> list[str]:
    """What the text may have been meant to be: with every slip mended, then with each alone."""
    repairs = [
        (token, word)
        for index, token in enumerate(tokenize(text))
        for word in list(_meant(token.text, index == 0, lexicon, names))[:1]
    ]
    batches = [repairs, *([repair] for repair in repairs)] if repairs else []
    return list(dict.fromkeys(_with(text, batch) for batch in batches))[:_MOST_VERSIONS]


def _meant(word: str, opens: bool, lexicon: Lexicon, names: Sequence[str]) -> Iterator[str]:
    if word in names:
        return
    if word in _CONFUSED:
        yield _CONFUSED[word]
    if word.endswith("s") and word[:-1] in names and word[0].isupper():
        yield f"{word[:-1]}'s"
    lowered = word.lower()
    if not word.isalpha() or lowered in lexicon.reserved or lowered in lexicon.phrases:
        return
    if opens and word.islower():  # its first letters were cut off
        yield from (opening for opening in _OPENINGS if opening.endswith(word))
    if len(word) > 3 and (opens or word.islower()) and not known_forms(lowered):
        yield from get_close_matches(lowered, [*sorted(lexicon.reserved), *lexicon.phrases], 1, 0.8)


def _with(text: str, repairs: Sequence[tuple[Token, str]]) -> str:
    for token, word in reversed(repairs):
        text = text[: token.start] + word + text[token.end :]
    return text
