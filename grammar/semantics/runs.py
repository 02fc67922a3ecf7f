"""Runs of consecutive things."""

from collections.abc import Callable

from grammar.lexicon import Word
from grammar.operations import conjoin
from grammar.semantics.base import Mismatch, Property, exists, forall, fresh, primitive
from grammar.semantics.comparison import Excess, compare
from grammar.semantics.nominals import Nominal, restrict
from grammar.semantics.phrases import Phrase
from grammar.semantics.predicates import Ordering, lies_between
from grammar.terms import Among, Count, Formula, Quant, Source, Term

_LONGEST = 4  # a longer one is the whole of a scale: "six consecutive days"
_JUST_BEFORE = Ordering("before", Count(1, 1))
_STRETCH = Source("", (0, 0), traits=frozenset({"stretch"}))
_Binder = Callable[[Property, Property], Formula]


def _along(
    bind: _Binder, nominal: Nominal, length: int, then: Callable[[tuple[Term, ...]], Formula]
) -> Formula:
    if not 2 <= length <= _LONGEST:
        raise Mismatch

    def extend(so_far: tuple[Term, ...]) -> Formula:
        if len(so_far) == length:
            return then(so_far)
        return bind(
            lambda x: conjoin(nominal.of(x), *(_JUST_BEFORE(last, x) for last in so_far[-1:])),
            lambda x: extend((*so_far, x)),
        )

    return extend(())


@primitive
def run(nominal: Nominal, length: int) -> Phrase:
    """Some consecutive things, of each of which the clause holds."""
    if length > _LONGEST:
        raise Mismatch
    return lambda body: _along(exists, nominal, length, lambda things: conjoin(*map(body, things)))


@primitive
def in_each_run(part: Callable[[Nominal], Phrase], nominal: Nominal, length: int) -> Phrase:
    def of(things: tuple[Term, ...]) -> Phrase:
        return part(restrict(nominal, lambda x: Among(x, things)))

    return lambda body: _along(forall, nominal, length, lambda things: of(things)(body))


@primitive
def so_often_in_each_run(times: Count, nominal: Nominal, length: int, body: Property) -> Formula:
    """ "At least once in any three successive shifts"."""

    def among(things: tuple[Term, ...]) -> Formula:
        x = fresh()
        return Quant("count", x, conjoin(nominal.of(x), Among(x, things)), body(x), times)

    return _along(forall, nominal, length, among)


@primitive
def over_days(times: Property, body: Property) -> Formula:
    """ "Monday through Friday". `scope` tells whether it is on some of the days or on all."""
    x = fresh()
    return Quant("exists", x, times(x), body(x), None, _STRETCH)


@primitive
def longer(number: Word, more: int) -> int:
    return number.number + more


@primitive
def equal_gaps(a: Term, b: Term, c: Term, d: Term) -> Formula:
    """As many things lie between the first two as between the others."""
    return compare(
        Excess(Count(0, 0)), lambda z: lies_between(z, a, b), lambda z: lies_between(z, c, d)
    )
