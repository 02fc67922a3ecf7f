"""The truth of a formula in many seeded random models at once.

A truth table is one integer. It has a bit for each model and each assignment to the variables in
scope; the innermost variable is the most significant digit of a bit's place. So a connective is
one operation, and a quantifier cuts the table into a slice for each element.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from hashlib import shake_128
from itertools import product
from operator import and_, or_

from grammar.terms import (
    Among,
    And,
    Atom,
    Compare,
    Const,
    Count,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Quant,
    Term,
    Var,
)
from scope.logic.models import Model, numbered_model, usual_many
from scope.logic.vocabulary import Vocabulary, satisfiers, unsettled

_MOST_BITS = 1 << 20
_MOST_ROWS = 1100  # of one relation
_LONGEST_CACHED_TABLE = 1 << 16
_EQUALITY = -1  # in place of a predicate's number

# An argument is a variable's nesting level, or ~n for constant n.
_Arguments = tuple[int, ...]


def affordable(words: Vocabulary, size: int, models: int) -> bool:
    bits: int = size**words.depth * models
    return bits <= _MOST_BITS and max(size, 2) ** max(words.arity, 2) <= _MOST_ROWS


class Sample:
    """`models` random models with `size` elements each.

    Names are distinct in them only if there are no more names than elements.
    With `shrink`, every numeral above two is read as two, so that small models can satisfy it.
    """

    def __init__(self, words: Vocabulary, size: int, models: int, shrink: bool = False) -> None:
        self._words, self._size, self._models, self._shrink = words, size, models, shrink
        self._widths: list[int] = [models * size**depth for depth in range(words.depth + 1)]
        self._ones: list[int] = [(1 << width) - 1 for width in self._widths]
        names = words.names[:size]
        self._constants = {c: size + number for c, number in words.constants.items()}
        self._constants.update({name: number for number, name in enumerate(names)})

    def truth(self, f: Formula) -> int:
        """Bit n says whether `f` holds in model n."""
        return self._table(f, {}, 0)

    def model(self, number: int) -> Model:
        size, models = self._size, self._models
        denotations = {
            constant: element
            for constant, slot in self._constants.items()
            for element, where in _denotations(slot, size, models)
            if where >> number & 1
        }
        facts = [
            (predicate, row)
            for predicate, slot in self._words.predicates.items()
            for row in product(range(size), repeat=len(predicate.roles))
            if _fact(slot, row, models) >> number & 1
        ]
        return numbered_model(size, denotations, facts)

    def _table(self, f: Formula, levels: Mapping[int, int], depth: int) -> int:
        ones = self._ones[depth]
        match f:
            case Atom():
                return self._atom(self._words.predicates[f.predicate], f.args, levels, depth)
            case Quant():
                inner = {**levels, f.var.index: depth}
                restrictor = self._table(f.restrictor, inner, depth + 1)
                return self._quantify(f, restrictor, self._table(f.body, inner, depth + 1), depth)
            case And():
                return _common([self._table(p, levels, depth) for p in f.parts], ones)
            case Or():
                return _union([self._table(p, levels, depth) for p in f.parts])
            case Not():
                return ones ^ self._table(f.body, levels, depth)
            case Implies():
                fails = ones ^ self._table(f.condition, levels, depth)
                return fails | self._table(f.consequence, levels, depth)
            case Iff(left, right):
                return ones ^ self._table(left, levels, depth) ^ self._table(right, levels, depth)
            case Equal():
                return self._atom(_EQUALITY, (f.left, f.right), levels, depth)
            case Among():
                each = [self._atom(_EQUALITY, (f.term, m), levels, depth) for m in f.members]
                return _union(each)
            case Compare():
                inner = {**levels, f.var.index: depth}
                more, less = (self._table(side, inner, depth + 1) for side in (f.left, f.right))
                return self._compare(more, less, f.excess, f.factor, depth)
        raise unsettled(f)

    def _atom(self, slot: int, args: Sequence[Term], levels: Mapping[int, int], depth: int) -> int:
        pattern = []
        for term in args:
            if isinstance(term, Var) and term.index in levels:
                pattern.append(levels[term.index])
            elif isinstance(term, Const):
                pattern.append(~self._constants[term])
            else:
                raise unsettled(term)
        build = _cached_table if self._widths[depth] <= _LONGEST_CACHED_TABLE else _atom_table
        return build(slot, tuple(pattern), depth, self._size, self._models)

    def _quantify(self, q: Quant, restrictor: int, body: int, depth: int) -> int:
        ones, both = self._ones[depth], restrictor & body
        match q.kind:
            case "forall":
                return ones ^ _union(self._slices(restrictor ^ both, depth))
            case "exists":
                return _union(self._slices(both, depth))
            case "the":
                unique = self._within(restrictor, Count(1, 1), depth)
                return unique & _union(self._slices(both, depth))
            case "most":
                return self._compare(both, restrictor ^ both, Count(1, None), 1, depth)
            case "many" | "few":
                hits = self._at_least(both, self._size, depth)
                totals = enumerate(self._exactly(restrictor, depth))
                many = _union([where & hits[usual_many(total)] for total, where in totals])
                return many if q.kind == "many" else ones ^ many
        number = satisfiers(q)
        return self._within(both, _shrunk(number) if self._shrink else number, depth)

    def _slices(self, table: int, depth: int) -> list[int]:
        width, ones = self._widths[depth], self._ones[depth]
        return [table >> shift & ones for shift in range(0, width * self._size, width)]

    def _at_least(self, table: int, most: int, depth: int) -> list[int]:
        """For each n up to `most`, where at least n elements satisfy the table."""
        reached = [self._ones[depth]] + [0] * most
        for seen, piece in enumerate(self._slices(table, depth), 1):
            for number in range(min(seen, most), 0, -1):
                reached[number] |= reached[number - 1] & piece
        return reached

    def _within(self, table: int, number: Count, depth: int) -> int:
        never = self._size + 1
        low = max(0, min(number.low, never))
        if number.high is None:
            return self._at_least(table, low, depth)[low]
        beyond = max(0, min(number.high + 1, never))
        reached = self._at_least(table, max(low, beyond), depth)
        return reached[low] & ~reached[beyond]

    def _exactly(self, table: int, depth: int) -> list[int]:
        reached = self._at_least(table, self._size + 1, depth)
        return [reached[number] ^ reached[number + 1] for number in range(self._size + 1)]

    def _compare(self, left: int, right: int, excess: Count, factor: int, depth: int) -> int:
        sizes = product(*(enumerate(self._exactly(side, depth)) for side in (left, right)))
        return _union([a & b for (m, a), (n, b) in sizes if m - factor * n in excess])


def _union(tables: Sequence[int]) -> int:
    return reduce(or_, tables, 0)


def _common(tables: Sequence[int], start: int) -> int:
    return reduce(and_, tables, start)


def _shrunk(number: Count) -> Count:
    low = min(number.low, 2)
    return Count(low, None if number.high is None else low + min(number.high - number.low, 1))


def _coins(seed: object, models: int) -> list[int]:
    """Three tosses of a fair coin in each model."""
    bits = int.from_bytes(shake_128(repr(seed).encode()).digest(3 * models // 8))
    return [bits >> toss * models & (1 << models) - 1 for toss in range(3)]


@lru_cache(maxsize=1 << 14)
def _fact(slot: int, row: tuple[int, ...], models: int) -> int:
    """The models in which a predicate holds of a row. Its density varies from model to model."""
    if slot == _EQUALITY:
        return (1 << models) - 1 if row[0] == row[1] else 0
    a, b, c = _coins((slot, row), models)
    p, q, r = _coins(slot, models)
    # Dense relations prevail, since a long conjunction is otherwise false nearly everywhere.
    dense = q & r | a | b | q & c
    sparse = a & (q | b & (r | c))
    return p & dense | ~p & sparse


@lru_cache(maxsize=1024)
def _denotations(slot: int, size: int, models: int) -> tuple[tuple[int, int], ...]:
    """Each element that a constant may denote, with the models in which it does."""
    if slot < size:
        return ((slot, (1 << models) - 1),)
    where = [0] * size
    for model, byte in enumerate(shake_128(f"constant {slot}".encode()).digest(models)):
        where[byte % size] |= 1 << model
    return tuple(enumerate(where))


def _atom_table(slot: int, args: _Arguments, depth: int, size: int, models: int) -> int:
    constants = sorted({arg for arg in args if arg < 0})
    choices = list(product(*(_denotations(~arg, size, models) for arg in constants)))

    def table(level: int, values: dict[int, int]) -> int:
        if level < 0:
            found = 0
            for choice in choices:
                values.update(zip(constants, (element for element, _ in choice), strict=True))
                fact = _fact(slot, tuple([values[arg] for arg in args]), models)
                found |= _common([where for _, where in choice], fact)
            return found
        if level in args:
            slices = [table(level - 1, {**values, level: element}) for element in range(size)]
        else:
            slices = [table(level - 1, values)] * size
        width = models * size**level
        return _union([piece << width * place for place, piece in enumerate(slices)])

    return table(depth - 1, {})


_cached_table = lru_cache(maxsize=1 << 13)(_atom_table)
