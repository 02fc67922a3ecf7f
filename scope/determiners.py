"""Finds the quantifier words of a text without parsing it, and sorts them into classes."""

import re
from functools import lru_cache

from grammar.terms import Span

_NUMBER = (
    r"(?:\d+|(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:-\w+)?|one|two|three|four"
    r"|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen)"
)
_AMOUNT = rf"(?:{_NUMBER}|once|twice)"
_CLASSES = {
    "at most": r"at most|not? more than|fewer than|less than|up to",
    "at least": r"at least|no fewer than|no less than",
    "more than": r"more than",
    "exactly": r"exactly|precisely",
}
_BOUND = "|".join(_CLASSES.values())
_DETERMINER = re.compile(
    rf"(?<![\w-])(?:(?:{_BOUND})(?: {_AMOUNT})?|a few|no two|{_AMOUNT}|each(?! other)|every|all"
    r"|any|an?|some|several|most|many|few|none|no|neither|either|both|per"
    r"|(?:every|some|any|no)(?:one|body|thing))(?![\w-])",
    re.IGNORECASE,
)
_SAME_AS = {
    "an": "a",
    "none": "no",
    "a few": "several",
    "once": "one",
}
_SAME_AS |= dict.fromkeys(("n't", "n’t", "cannot", "never"), "not")
_NOT_A_DETERMINER = re.compile(r"(?:the|these|those|its|their|his|her) $", re.IGNORECASE)
_NEXT_NUMERAL = re.compile(rf" +(?:({_NUMBER})|of (exactly {_NUMBER}))(?![\w-])")
_PREDICATES = re.compile(r"(?:\b(?:is|are|was|were|be|been|being|as|not|also)|[,—:(]) ?$")
_COUNTED = re.compile(r" consecutive\b| [a-z]{3,}s\b(?![—:])")
_IDIOM = re.compile(r" (?:time|total|minimum|maximum|lot|result)\b")


def determiners(text: str) -> list[Span]:
    """Leaves out numerals that label ("bay 3") or follow "the", and the letter A as a name."""
    found = []
    for match in _DETERMINER.finditer(text):
        word, before = match.group(), text[: match.start()]
        if word.lower() in ("most", "few") or re.fullmatch(_NUMBER, word, re.IGNORECASE):
            if _NOT_A_DETERMINER.search(before) or (word.isdigit() and before.strip()):
                continue
        elif word == "A" and before.rstrip()[-1:] not in ("", ".", ":"):
            continue
        if not word.endswith(" than"):  # with no amount it compares: "costs more than any"
            found.append(match.span())
    return found


def numeral_after(text: str, position: int) -> Span | None:
    """The size that follows a universal: "the five cooks", "each of exactly five cooks"."""
    found = _NEXT_NUMERAL.match(text, position)
    return found.span(found.lastindex or 0) if found else None


def surely_quantifies(text: str, span: Span) -> bool:
    """Not a numeral with no noun, a correlative, or the "a" of a predicate or an idiom."""
    word = word_class(text[slice(*span)])
    if word == "a":
        return not (_PREDICATES.search(text, 0, span[0]) or _IDIOM.match(text, span[1]))
    if word == "both":
        return " and " not in text[span[1] :]
    if word == "numeral":
        return bool(_COUNTED.match(text, span[1]))
    return word not in ("one", "either", "neither", "most", "many", "few")


def are_one_phrase(text: str, first: Span, second: Span) -> bool:
    """The halves of a partitive, "each of exactly six", or of a range."""
    between = text[first[1] : second[0]].replace(",", "").split()
    a, b = (word_class(text[slice(*span)]) for span in (first, second))
    if between in (["but"], ["and"]):
        return {a, b} == {"at least", "at most"}
    if between == ["of"]:
        return b in ("numeral", "exactly")
    return not between and b in ("numeral", "one")


@lru_cache(maxsize=1024)
def word_class(words: str) -> str:
    """The determiner without its number: "exactly" for "exactly six", "numeral" for "six"."""
    words = " ".join(words.lower().split())
    words = _SAME_AS.get(words, words)
    for name, pattern in _CLASSES.items():
        if re.match(pattern, words):
            return name
    if words != "one" and re.match(rf"{_AMOUNT}\b", words):
        return "numeral"
    if compound := re.fullmatch(r"(every|some|any|no) ?(?:one|body|thing|where)", words):
        return compound.group(1)
    return _SAME_AS.get(first := words.partition(" ")[0], first)
