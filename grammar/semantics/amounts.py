"""Numerals and the ranges that "at least" and its kin make of them."""

from grammar.lexicon import Word
from grammar.semantics.base import Mismatch, primitive
from grammar.terms import Count

Number = Word | int


@primitive
def value(number: Number) -> int:
    return number if isinstance(number, int) else number.number


@primitive
def exactly(number: Number) -> Count:
    return Count(value(number), value(number))


@primitive
def at_least(number: Number) -> Count:
    return Count(value(number), None)


@primitive
def more_than(number: Number) -> Count:
    return Count(value(number) + 1, None)


@primitive
def at_most(number: Number) -> Count:
    return Count(0, value(number))


@primitive
def fewer_than(number: Number) -> Count:
    return between(0, value(number) - 1)


@primitive
def between(low: Number, high: Number) -> Count:
    if value(low) > value(high):
        raise Mismatch
    return Count(value(low), value(high))


@primitive
def both_bounds(first: Count, second: Count) -> Count:
    """ "At least one but no more than three"."""
    highs = [count.high for count in (first, second) if count.high is not None]
    if len(highs) != 1:
        raise Mismatch
    return between(max(first.low, second.low), highs[0])


@primitive
def outside(bound: Count) -> Count:
    """The numbers that a bound rules out."""
    if bound.high is None and bound.low:
        return Count(0, bound.low - 1)
    if bound.high is None or bound.low:
        raise Mismatch
    return Count(bound.high + 1, None)


@primitive
def either_amount(first: Count, second: Count) -> Count:
    """ "Two or three". The two must leave no gap."""
    if first.high is None or first.high + 1 != second.low:
        raise Mismatch
    return Count(first.low, second.high)


@primitive
def the_one_number(first: Number, again: Number) -> Count:
    """ "Two and only two"."""
    if value(first) != value(again):
        raise Mismatch
    return exactly(first)


@primitive
def in_letters(number: Word) -> Word:
    """Figures with "to" between them are labels: "1 to 5"."""
    if number.form[0].isdigit():
        raise Mismatch
    return number
