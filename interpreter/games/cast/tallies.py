"""What to make of a numeral and a noun that were picked out of a sentence."""

from itertools import takewhile

from grammar.numbers import cardinal
from grammar.operations import constants
from grammar.terms import Span
from grammar.tokens import tokenize
from interpreter.games.cast.sizes import Size, sizes
from interpreter.games.sorts import is_plural, key
from scope.context import predicates_of
from scope.reader import Analysis, Candidate

DISTRIBUTING = frozenset({"each", "every", "per", "any", "apiece"})
_UNINFLECTED = frozenset({"fish", "species", "series", "sheep", "deer", "aircraft", "staff"})


def counted_by(tally: Candidate, text: str) -> list[Size]:
    whole = _is_of_all(text, tally.span)
    return [size._replace(whole=whole) for size in sizes(tally.scoping.formula)]


def is_count(tally: Candidate, analysis: Analysis, verbs: set[str]) -> bool:
    """Whether a numeral counts the noun after it, unlike that of "bays 2 and 3 hold vans"."""
    number, *modifiers, noun = analysis.text[slice(*tally.span)].split()
    lemmas = {predicate.name for predicate in predicates_of(tally.scoping.formula)}
    is_irregular = noun not in lemmas and not noun.endswith("s")  # "criteria"
    if not (is_plural(noun) or is_irregular or noun in _UNINFLECTED):
        return False
    if key(noun) in verbs and any(map(is_plural, modifiers)):
        return False
    read = analysis.candidates[:1] or analysis.pieces
    labels = {c.name.rpartition(" ")[2] for r in read for c in constants(r.scoping.formula)}
    return number not in labels


def _is_of_all(text: str, tally: Span) -> bool:
    """Whether a number is of all the things, and not of so many for each of something."""
    before, after = (
        [token.text.lower() for token in tokenize(part) if token.text != "exactly"]
        for part in (text[: tally[0]], text[tally[1] :])
    )
    own = takewhile(lambda word: word != "," and cardinal([word]) is None, after)
    return before[-2:] == ["each", "of"] or DISTRIBUTING.isdisjoint((*before, *own))
