"""A comparison of amounts that the game does not count is an order: "Al gets more votes than Bo"."""

from collections.abc import Iterator
from functools import partial

from grammar.operations import conjoin, subformulas, transform
from grammar.terms import Atom, Compare, Count, Formula, Not, Predicate, Term
from interpreter.games.evidence import description, words_of
from interpreter.games.sorts import Cast
from interpreter.games.words import AMOUNT_NOUNS, GENERAL_NOUNS

_MORE = Predicate("more", "order", ("subj", "than"))


def with_amounts_ordered(f: Formula, cast: Cast) -> Formula:
    has_places = len(cast.sorts) == 1 or all(sort.ordered for sort in cast.sorts[1:])
    is_counted = any(sort.unit or not sort.numbers for sort in cast.sorts[1:])
    is_paid = any(sort.is_money for sort in cast.sorts)
    if is_paid and not AMOUNT_NOUNS.isdisjoint(words_of(f)):
        return transform(f, partial(_ordered, cast))
    return transform(f, partial(_ordered, cast)) if has_places and not is_counted else f


def _ordered(cast: Cast, f: Formula) -> Formula:
    if not isinstance(f, Compare) or f.factor != 1:
        return f
    nouns = description(f.left, f.var)[0]
    if not nouns or nouns != description(f.right, f.var)[0] or nouns[0] in GENERAL_NOUNS:
        return f
    if cast.sorts_named(nouns[0]) or cast.named(nouns[0]) or nouns[0] in cast.subtypes:
        return f
    left, right = (dict.fromkeys(_terms(side)) for side in (f.left, f.right))
    pair = tuple(term for term in {**left, **right} if (term in left) != (term in right))
    if len(pair) != 2 or pair[0] not in left or pair[1] not in right:
        return f
    more, less = Atom(_MORE, pair), Atom(_MORE, pair[::-1])
    return {
        Count(1, None): more,
        Count(0, None): Not(less),
        Count(0, 0): conjoin(Not(more), Not(less)),
    }.get(f.excess, f)


def _terms(f: Formula) -> Iterator[Term]:
    return (term for node in subformulas(f) if isinstance(node, Atom) for term in node.args)
