"""A comparison of amounts that the game does not count is an order: "Al gets more votes than Bo"."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations

from grammar.operations import (
    conjoin,
    conjuncts,
    own_terms,
    subformulas,
    substitute,
    transform,
    under_modal,
)
from grammar.orders import canonical_order
from grammar.terms import Atom, Compare, Count, Formula, Not, Predicate, Quant, Term
from interpreter.games.evidence import description, words_of
from interpreter.games.sorts import Cast
from interpreter.games.words import AMOUNT_NOUNS, FREQUENCIES, GENERAL_NOUNS

_MORE = Predicate("more", "order", ("subj", "than"))
_LARGER = Predicate("larger", "order", ("subj", "than"))
_NUMEROUS = ("greater", "larger", "higher", "more")


def with_amounts_ordered(f: Formula, cast: Cast) -> Formula:
    f = _with_numbers_compared(f)
    has_places = len(cast.sorts) == 1 or all(sort.ordered for sort in cast.sorts[1:])
    is_counted = any(sort.unit or not sort.numbers for sort in cast.sorts[1:])
    is_paid = any(sort.is_money for sort in cast.sorts)
    is_order = (has_places and not is_counted) or (is_paid and AMOUNT_NOUNS & {*words_of(f)})
    return transform(f, partial(_ordered, cast)) if is_order else f


def _with_numbers_compared(f: Formula) -> Formula:
    """ "The number of Al's pies is the same as the number of Bo's" compares two counts."""

    def compared(first: Formula) -> Formula:
        if not (isinstance(first, Quant) and isinstance(second := under_modal(first.body), Quant)):
            return first
        said, counted = under_modal(second.body), (_counted(first), _counted(second))
        if own_terms(said) == (second.var, first.var):
            counted = counted[::-1]
        elif own_terms(said) != (first.var, second.var):
            return first
        left, right = counted
        if left is None or right is None:
            return first
        excess = Count(0, 0)
        if isinstance(said, Atom):
            order, converse = canonical_order(said.predicate.name)
            if order not in _NUMEROUS:
                return first
            excess = said.predicate.distance or Count(1, None)
            left, right = (right, left) if converse else (left, right)
        alike = substitute(right.restrictor, {right.var: left.var})
        return Compare(left.var, left.restrictor, alike, excess)

    return transform(f, compared)


def with_occasions_compared(f: Formula) -> Formula:
    """ "Al sings more often than Bo" counts their occasions."""

    def compared(first: Formula) -> Formula:
        if not (isinstance(first, Quant) and isinstance(second := first.body, Quant)):
            return first
        is_denied = isinstance(second.body, Not)
        said = second.body.body if isinstance(second.body, Not) else second.body
        if not (isinstance(said, Atom) and said.predicate.name in FREQUENCIES):
            return first
        if set(said.args) != {first.var, second.var}:
            return first
        sides = [first.restrictor, substitute(second.restrictor, {second.var: first.var})]
        if FREQUENCIES[said.predicate.name] != (said.args[0] == first.var):
            sides.reverse()
        more = Compare(first.var, sides[0], sides[1], said.predicate.distance or Count(1, None))
        return Not(more) if is_denied else more

    return transform(f, compared)


def with_sizes_compared(f: Formula, cast: Cast) -> Formula:
    """Of two groups "of the same size", neither is larger."""

    def compared(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and q.kind == "exists" and isinstance(q.restrictor, Atom)):
            return q
        said = [part for part in conjuncts(q.body) if isinstance(part, Atom) and q.var in part.args]
        if q.restrictor.predicate.name != "size" or not 2 == len(said) == len(conjuncts(q.body)):
            return q
        groups = permutations(atom.args[0] for atom in said)
        return conjoin(*(Not(Atom(_LARGER, pair)) for pair in groups))

    return f if cast.sorts_named("size") else transform(f, compared)


def _counted(number: Quant) -> Quant | None:
    """The things that a description is the number of. "The number of Al's seat" has none."""
    things = number.restrictor
    if number.kind != "the" or not isinstance(things, Quant) or things.kind == "the":
        return None
    return (
        things if isinstance(things.body, Atom) and things.body.predicate.name == "number" else None
    )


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
