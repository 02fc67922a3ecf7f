"""Shorter versions of a stem that cannot be read, for tests that their last words cannot turn."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from grammar import numbers
from grammar.tokens import tokenize
from scope.context import Casting

_BREAKS = frozenset(
    ", ( of for in to that and with on which how when where whether what who".split()
)
_TURNING = frozenset(
    "not no never none neither nor without except if unless other remaining partial must".split()
)
_ORDERING = frozenset(
    """last reverse backward backwards before after earlier later earliest latest than least most
    lowest highest descending decreasing increasing ascending only some any one""".split()
)
_OF_RULES = frozenset(
    """suppose assume replaced suspended removed changed instead rather longer false impossible
    unacceptable violate violates inconsistent many number""".split()
)
_FORMER = (("instead", "of"), ("rather", "than"))
_JOINING = frozenset(["and", "but", "if", "while"])  # these may start another supposition
_MOST_VERSIONS = 8


class Loss(Enum):
    """The words that a test can do without."""

    IDLE = auto()  # those that tell of no member and no order
    ORDER = auto()  # those of order too: more tables then pass, and no fewer
    ANY = auto()  # a rule's stand-in has the same effect on whatever the stem goes on to name
    SUBSTITUTION = auto()  # all but a denial and the members, which would be a part of the rule


def shortened(text: str, cast: Casting | None, loss: Loss) -> list[str]:
    """The stem without ever more of its end."""
    return [f"{text[:cut].rstrip(' ,')}?" for cut in _cuts(text, cast, loss)][:_MOST_VERSIONS]


def can_be_lost(text: str, cast: Casting | None, loss: Loss) -> bool:
    """Whether a test can do without all of these words."""
    words = [token.text for token in tokenize(text)]
    words[:1] = map(str.lower, words[:1])
    if loss is Loss.SUBSTITUTION:
        named = (word for word in words if word not in _ORDERING and _is_member(word, cast))
        return not any(named) and {"not", "except"}.isdisjoint(map(str.lower, words))
    return not any(word in _OF_RULES or _could_matter(word, cast, loss) for word in words)


def _cuts(text: str, cast: Casting | None, loss: Loss) -> Iterator[int]:
    tokens = tokenize(text)
    for place in reversed(range(1, len(tokens))):
        is_reciprocal = (tokens[place - 1].text, tokens[place].text) == ("each", "other")
        if _could_matter(tokens[place].text, cast, loss) and not is_reciprocal:
            return
        if tokens[place].text in _BREAKS and tokens[place - 1].text != ",":
            yield tokens[place].start


def _could_matter(word: str, cast: Casting | None, loss: Loss) -> bool:
    if loss is Loss.ANY:
        return word.lower() in _TURNING
    orders = word.lower() in _ORDERING or bool(numbers.ordinal(word.lower()))
    if orders:
        return loss is Loss.IDLE
    is_name = word.isalnum() and not word.islower() or _is_member(word, cast)
    return is_name or word.lower() in _TURNING


def _is_member(word: str, cast: Casting | None) -> bool:
    return bool(cast and cast.is_member(word))


def without_former(text: str) -> str:
    """A supposition without its "instead of" phrase. The rule that it overturns is found without that."""
    tokens = tokenize(text)
    words = [token.text.lower() for token in tokens]
    start = next((i for i, pair in enumerate(pairwise(words)) if pair in _FORMER), 0)
    end = next((i for i in range(start, len(words)) if words[i] in ",.;"), len(words))
    is_set_off = words[start - 1] in (",", "that") if start else True
    if not start or not is_set_off and _JOINING.intersection(words[start:end]):
        return text
    before, after = text[: tokens[start].start].rstrip(", "), text[tokens[end - 1].end :]
    return before + (after.removeprefix(",") if is_set_off and after.strip(", ") else after)
