"""Splits a sentence into tokens that remember where they stand in the user's text."""

import re
import unicodedata
from typing import NamedTuple

DASH = "—"


class Token(NamedTuple):
    text: str
    start: int
    end: int


# One character for one, so that offsets hold.
_PLAIN = str.maketrans("‘’ʼ“”‐‑\ufeff\u200b", "'''\"\"--  ")
_UNSET = str.maketrans({"\xad": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_LETTER = r"[^\W_][\u0300-\u036f\xad]*"  # with its accents, and perhaps a soft hyphen
_CLITIC = r"(?i:'s|n't|'m|'re|'ve|'ll|(?<=[ieuy])'d)\b"
_TOKEN = re.compile(
    rf"""
    (?P<meridiem>(?i:[ap]\.\s?m\b\.?)|(?<=\d)\s?(?i:[ap]m)\b)
    | (?P<numero>\b(?i:no)\.(?=\s?\d))
    | (?P<title>\b(?:Mr|Mrs|Ms|Dr|St|Mt|Prof)\.|\b(?:[A-Z]\.){{2,}}|\b(?:i\.e|e\.g)\.)
    | (?P<number>\d{{1,2}}:\d\d|\d{{1,3}}(?:,\d{{3}})+(?!,?\d)|\d+\.\d+|\d+(?=(?i:[ap]m)\b))
    | (?P<range>(?<=\d)–(?=\d))
    | (?P<dash>[—–―]|-{{2,}}|(?<=\s)-(?=\s))
    | (?P<cannot>(?i:can)(?=(?i:not)\b))
    | (?P<clitic>{_CLITIC})
    | (?P<word>{_LETTER}(?:(?!{_CLITIC})(?:[-'&]?{_LETTER}))*)
    | \S
    """,
    re.VERBOSE,
)
_SPELT_OUT = {"'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_NEVER_OWNERS = ("he", "she", "it", "there", "that", "who", "what")
_PERFECT = re.compile(r"\s+(?:been|got|had)\b")
_BEFORE_NT = {"ca": "can", "wo": "will", "sha": "shall"}


def tokenize(text: str) -> list[Token]:
    """The tokens, with one spelling for each dash, contraction and time of day."""
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text.translate(_PLAIN)):
        word = unicodedata.normalize("NFC", found.group().translate(_UNSET))
        match found.lastgroup:
            case "meridiem":
                word = word.strip()[0].upper() + ".M."
            case "numero":
                word = "number"
            case "range":
                word = "through"
            case "dash":
                word = DASH
            case "clitic" if word.lower() == "n't" and tokens:
                host = tokens[-1]
                tokens[-1] = host._replace(text=_BEFORE_NT.get(host.text.lower(), host.text))
                word = "not"
            case "clitic" if word.lower() in _SPELT_OUT:
                word = _SPELT_OUT[word.lower()]
            case "clitic" if tokens and tokens[-1].text.lower() in _NEVER_OWNERS:
                word = "has" if _PERFECT.match(text, found.end()) else "is"
            case None if word in ('"', ""):
                continue  # quotation marks round a word change nothing in its logic
            case None if word == "'" and tokens and tokens[-1].end == found.start():
                if tokens[-1].text.endswith("in"):  # a dropped g, as in "Walkin'"
                    tokens[-1] = tokens[-1]._replace(end=found.end())
                    continue
                word = "'s" if tokens[-1].text.endswith("s") else word
        tokens.append(Token(word, *found.span()))
    return tokens
