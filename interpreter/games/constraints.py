"""Boolean constraints: True, False, or SMT-LIB text. The builders fold constants."""

from collections.abc import Iterable

from grammar.terms import Count

Constraint = bool | str
_LONG = 60  # characters


def negate(c: Constraint) -> Constraint:
    if isinstance(c, bool):
        return not c
    return c[5:-1] if c.startswith("(not ") else f"(not {c})"


def _join(operator: str, decisive: bool, parts: Iterable[Constraint]) -> Constraint:
    open_parts: dict[str, None] = {}
    for part in parts:
        if part is decisive:
            return decisive
        if isinstance(part, str):
            open_parts[part] = None
    if len(open_parts) < 2:
        return next(iter(open_parts), not decisive)
    return f"({operator} {' '.join(open_parts)})"


def all_of(parts: Iterable[Constraint]) -> Constraint:
    return _join("and", False, parts)


def any_of(parts: Iterable[Constraint]) -> Constraint:
    return _join("or", True, parts)


def implies(condition: Constraint, consequence: Constraint) -> Constraint:
    return any_of((negate(condition), consequence))


def iff(left: Constraint, right: Constraint) -> Constraint:
    if isinstance(left, bool):
        return right if left else negate(right)
    if isinstance(right, bool):
        return left if right else negate(left)
    return left == right or f"(= {left} {right})"


def counted(parts: Iterable[Constraint], count: Count) -> Constraint:
    """The number of the parts that hold lies in `count`."""
    return weighted(((1, part) for part in parts), count)


def weighted(terms: Iterable[tuple[int, Constraint]], count: Count) -> Constraint:
    """The sum of the weights of the constraints that hold lies in `count`."""
    base = 0
    weights: dict[str, int] = {}
    for weight, c in terms:
        if weight < 0:
            base, weight, c = base + weight, -weight, negate(c)
        if isinstance(c, str):
            weights[c] = weights.get(c, 0) + weight
        else:
            base += weight * c
    most = sum(weights.values())
    low = count.low - base
    high = most if count.high is None else count.high - base
    if low > most or high < 0:
        return False

    def bound(operator: str, limit: int) -> str:
        return (
            f"((_ {operator} {limit} {' '.join(map(str, weights.values()))}) {' '.join(weights)})"
        )

    at_least = low <= 0 or (any_of(weights) if low == 1 else bound("pbge", low))
    at_most = high >= most or (negate(any_of(weights)) if high == 0 else bound("pble", high))
    return all_of((at_least, at_most))


class Definitions:
    """Short names for long constraints, so that one which recurs is spelt out only once."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self._names: dict[str, str] = {}

    def short(self, constraint: Constraint) -> Constraint:
        if isinstance(constraint, bool) or len(constraint) < _LONG:
            return constraint
        if (name := self._names.get(constraint)) is None:
            name = self._names[constraint] = f"d{len(self._names)}"
            self.texts[name] = constraint
        return name
