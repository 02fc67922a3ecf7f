"""Mends slips of typing and scanning."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise

from grammar.inflection import known_forms
from grammar.lexicon import Lexicon
from grammar.numbers import MONTHS, WEEKDAYS
from grammar.tokens import Token, tokenize
from scope.context import Casting, Context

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
# Words that may have dropped out, with those that they stood between.
_DROPPED = {
    "the": ("of", "following"),
    "of": ("one which each any all list order", "the"),
    "be": ("could can must not", "true false the a an"),
}
_OPENINGS = ("if", "which", "what", "each", "how", "the", "suppose")


def mended(text: str, lexicon: Lexicon, names: Sequence[str]) -> list[str]:
    """What an unreadable text may have meant: with every slip mended, then with each alone."""
    repairs = [
        (token, word)
        for index, token in enumerate(tokenize(text))
        for word in list(_meant(token.text, index == 0, lexicon, names))[:1]
    ]
    repairs = sorted([*repairs, *_restored(text)], key=lambda repair: repair[0].start)
    batches = [repairs, *([repair] for repair in repairs)] if repairs else []
    return list(dict.fromkeys(_with(text, batch) for batch in batches))[:_MOST_VERSIONS]


def _restored(text: str) -> Iterator[tuple[Token, str]]:
    for first, second in pairwise(tokenize(text)):
        for word, (before, after) in _DROPPED.items():
            if first.text.lower() in before.split() and second.text in after.split():
                yield first._replace(start=first.end), f" {word}"


def in_full(text: str, context: Context) -> str:
    """The text with the names as the passage has them."""
    text = _with_figures(text, context.cast) if context.cast else text
    return _with_apostrophes(_with_whole_days(text, context.names), context.names)


def _with_figures(text: str, cast: Casting) -> str:
    """ "Bay l" and "bay I" are bay 1."""
    ones = (
        one
        for noun, one in pairwise(tokenize(text))
        if one.text in ("I", "l")
        and not cast.is_member(one.text)
        and cast.is_member(f"{noun.text} 1")
    )
    return _with(text, [(token, "1") for token in ones])


def _with_whole_days(text: str, names: Sequence[str]) -> str:
    """ "Mon." and "Sept." are short for the members that they begin."""
    dates = [name for name in names if name in (*WEEKDAYS, *MONTHS)]
    repairs = []
    for token, after in pairwise(tokenize(text)):
        whole = [date for date in dates if date.startswith(token.text) and len(token.text) > 2]
        if whole and token.text not in names and after.text in (".", ":"):
            repairs.append(
                (token._replace(end=after.end) if after.text == "." else token, whole[0])
            )
    return _with(text, repairs)


def _with_apostrophes(text: str, names: Sequence[str]) -> str:
    """ "Idas talk" could be read, but only as a name that the game does not have."""
    owners = {f"{name}s" for name in names if name.istitle() and len(name) > 2}.difference(names)
    tokens = tokenize(text)
    lost = (t for t, after in pairwise(tokens) if t.text in owners and after.text != "'s")
    return _with(text, [(token, f"{token.text[:-1]}'s") for token in lost])


def _meant(word: str, opens: bool, lexicon: Lexicon, names: Sequence[str]) -> Iterator[str]:
    if word in names:
        return
    if word in _CONFUSED:
        yield _CONFUSED[word]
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
