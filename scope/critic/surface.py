"""Features of two determiners from the words alone, for sentences that have no full reading."""

import re
from collections.abc import Sequence

from grammar.terms import Span
from scope.determiners import word_class

_WORD = re.compile(r"[^\W_]+|[^\w\s]")
_FAMILIES = {
    "universal": ("each", "every", "all", "per", "both"),
    "existential": ("a", "some", "at least one"),
    "negative": ("no", "neither"),
    "any": ("any", "either"),
}
_LINKS = frozenset(
    ("and", "or", "but", "if", "then", "unless", "that", "which", "who", "of", "in", "to", "for")
    + ("on", "at", "with", "by", "from", "not", "than", "is", "are", ",", ";", ":", "—")
)
_CLAUSE_END = re.compile(r";|, (?:and|but|while|whereas|though|although) (?=[a-z])")
_JOINTS = ("and", "or", "but", ";", "whereas", "while")


def surface_features(text: str, first: Span, second: Span, spans: Sequence[Span]) -> list[str]:
    (a, family_a), (b, family_b) = _classes(text, first), _classes(text, second)
    before, after = _words(text[: first[0]]), _words(text[second[1] :])
    between = _words(text[first[1] : second[0]])
    families = f"{family_a} then {family_b}"
    previous = between[-1] if between else ""
    others = [_classes(text, span) for span in spans if first < span < second]
    joined = any(
        word in _JOINTS and (index >= len(between) - 3 or word == ";")
        for index, word in enumerate(between)
    )
    found = [
        "bias",
        families,
        f"{a} then {b}",
        f"first {a}",
        f"second {b}",
        f"first {family_a}",
        f"second {family_b}",
        f"before first {before[-1] if before else ''}",
        f"before first {before[-1] if before else ''}, second {family_b}",
        f"before second {previous}",
        f"before second {' '.join(between[-2:])}",
        f"{families}, after second {after[0] if after else ''}",
        f"{families}, before second {previous}",
        f"{families}, opening {len(before) < 2}",
        f"first {family_a}, opening {len(before) < 2}",
        f"{families}, joined {joined}",
        f"joined {joined}, opening {len(before) < 2}",
        f"alike {a == b}, joined {joined}",
        f"distance {len(between).bit_length()}",
        f"after first {between[0] if between else ''}",
        f"after second {after[0] if after else ''}",
        f"others between {min(len(others), 2)}",
        *(f"{families}, across {family}" for _, family in others),
        *(f"across another {word}" for word, _ in others if word in (a, b)),
        *(f"between {word}" for word in between if word in _LINKS),
        *(["conditional"] if "if" in before else []),
        *(["clauses apart"] if _CLAUSE_END.search(text, first[1], second[0]) else []),
        *(["alike"] if family_a == family_b else []),
    ]
    return list(dict.fromkeys(found))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _classes(text: str, span: Span) -> tuple[str, str]:
    word = word_class(text[slice(*span)])
    if word == "at least" and _words(text[span[0] :])[2:3] in (["one"], ["once"]):
        word = "at least one"
    return word, next((name for name, words in _FAMILIES.items() if word in words), "count")
