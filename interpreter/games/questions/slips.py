"""Mends slips of typing and scanning."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise
from operator import ne
from string import ascii_uppercase

from grammar.inflection import known_forms
from grammar.lexicon import Lexicon
from grammar.numbers import MONTHS, WEEKDAYS, cardinal, ordinal
from grammar.tokens import Token, tokenize
from scope.context import Casting, Context

_MOST_VERSIONS = 4
_ALIKE = 0.75
# Slips that are words themselves, which no dictionary can catch.
_CONFUSED = {
    "l": "1",
    "lf": "If",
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


def in_full(text: str, lexicon: Lexicon, context: Context) -> str:
    """The text with the names as the passage has them."""
    text = _with_figures(text, context.cast) if context.cast else text
    text = _with_apostrophes(_with_whole_days(text, context.names), context.names)
    return _with_names_spelt(text, lexicon, context.names)


def tidied(options: Sequence[str], cast: Casting | None) -> list[str]:
    """The options without letters before them or stray marks, and with any comma that one has lost."""
    lettered = [f"({letter})" for letter in ascii_uppercase[: len(options)]]
    if all(map(str.startswith, options, lettered)):
        options = list(map(str.removeprefix, options, lettered))
    options = [option.replace(",,", ",").strip(" ,;") for option in options]
    if cast is None:
        return options
    options = [_unhyphenated(option, cast) for option in options]
    with_commas = [_with_commas(option, cast) for option in options]
    are_few = 2 * sum(map(ne, options, with_commas)) < len(options)  # or else they are columns
    return with_commas if are_few else options


def _unhyphenated(option: str, cast: Casting) -> str:
    parts = option.split("-")
    is_list = len(parts) > 2 and all(map(cast.is_member, parts)) and not cast.is_member(option)
    return ", ".join(parts) if is_list else option


def _with_commas(option: str, cast: Casting) -> str:
    """Only in a list of names of one sort."""
    words = [token.text for token in tokenize(option) if token.text not in ",."]
    is_list = all(map(cast.is_member, words)) and len(set(map(cast.sort_of, words))) == 1
    return ", ".join(words) if is_list and "," in option and words[2:] else option


def _with_names_spelt(text: str, lexicon: Lexicon, names: Sequence[str]) -> str:
    """A word that is unknown, and nearly a name, could only be read as a stranger."""
    words = sorted({word for name in names for word in name.split() if word.istitle()})
    strangers = (
        token
        for token in tokenize(text)
        if len(token.text) > 3
        and token.text.isalpha()
        and token.text.istitle()
        and token.text not in words
        and not _is_english(token.text.lower(), lexicon)
    )
    matches = ((token, get_close_matches(token.text, words, 2, _ALIKE)) for token in strangers)
    return _with(
        text, [(token, near[0]) for token, near in matches if _is_one_slip(token.text, near)]
    )


def _is_english(word: str, lexicon: Lexicon) -> bool:
    is_number = bool(cardinal([word]) or ordinal(word)) or word.title() in (*WEEKDAYS, *MONTHS)
    return (
        is_number or word in lexicon.reserved or word in lexicon.phrases or bool(known_forms(word))
    )


def _is_one_slip(word: str, near: Sequence[str]) -> bool:
    return len(near) == 1 and abs(len(near[0]) - len(word)) <= 1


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
        for cut in range(2, len(word) - 1):  # a space was lost
            parts = word[:cut], word[cut:]
            if all(
                p in names or p in lexicon.reserved or len(p) > 3 and known_forms(p) for p in parts
            ):
                yield " ".join(parts)


def _with(text: str, repairs: Sequence[tuple[Token, str]]) -> str:
    for token, word in reversed(repairs):
        text = text[: token.start] + word + text[token.end :]
    return text
