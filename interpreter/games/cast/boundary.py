"""Where the set-up of a passage ends and its rules begin."""

from collections.abc import Sequence

from grammar.operations import constants, subformulas
from grammar.terms import Quant
from interpreter.games.cast.findings import best_formulas
from interpreter.games.cast.listings import listings
from interpreter.games.cast.usage import Usage
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.evidence import words_of
from interpreter.games.sorts import Cast
from scope.context import predicates_of
from scope.reader import Analysis


def announcement(texts: Sequence[str]) -> int:
    """The number of the sentence that announces the rules, or 0."""
    return max((n for n, text in enumerate(texts, 1) if text.endswith(":")), default=0)


def last_with_list(sentences: Sequence[Analysis]) -> int:
    casting = [
        n
        for n, sentence in enumerate(sentences, 1)
        if ": " in sentence.text
        or any(listing.closed for f in best_formulas(sentence) for listing in listings(f))
    ]
    return max(casting, default=1)


def first_rule(sentences: Sequence[Analysis], start: int, cast: Cast) -> int:
    """Where nothing announces the rules, they begin with the first sentence about certain members."""
    rules = (n for n in range(start, len(sentences)) if _is_rule(sentences[n], cast))
    return next(rules, start)


def _is_rule(sentence: Analysis, cast: Cast) -> bool:
    formulas, usage = best_formulas(sentence), Usage(sentence.text)
    if not formulas:
        return True
    listed = [each for f in formulas for each in listings(f)]
    kinds = {p.kind for f in formulas for p in predicates_of(f)}
    if kinds <= {"noun", "adjective"}:  # "F and G are tankers"
        if any(is_meaningless(cast, noun) for each in listed for noun in each.nouns):
            return False
    if not kinds.isdisjoint(("order", "rank")):
        return True
    words = [word for f in formulas for word in words_of(f) if usage.count(word)]
    if any(cast.named(word) and not word.isdecimal() for word in words):
        return True
    names = {c.name for f in formulas for c in constants(f) if c.proper and usage.count(c.name)}
    if any(isinstance(q, Quant) and q.kind == "forall" for f in formulas for q in subformulas(f)):
        names -= {name for each in listed for name in each.members}  # "each sits in row G or row H"
    return any(name[0].isupper() for name in names)
