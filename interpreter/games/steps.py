"""The pieces into which a formula is compiled, and what they know of their place in it."""

from collections.abc import Callable
from typing import NamedTuple

from grammar.operations import (
    free_variables,
    subformulas,
)
from grammar.terms import (
    Quant,
)
from interpreter.games.constraints import (
    Constraint,
)
from interpreter.games.domains import Scope
from interpreter.games.stepping import is_step
from interpreter.games.world import Entity

Values = dict[int, Entity]  # by the index of the variable
Step = Callable[[Values], Constraint]
Fits = Callable[[Values], dict[Entity, Constraint]]


class Setting(NamedTuple):
    """A part of a formula is `describing` inside a restrictor, and `denied` under a negation.

    `sign` is 1 where a truer part makes the whole truer, -1 where it makes it less true, or else 0.
    """

    scope: Scope
    describing: bool = False
    denied: bool = False
    sign: int = 1

    def times(self, sign: int) -> Setting:
        return self._replace(sign=self.sign * sign)


def remembered[Result](q: Quant, step: Callable[[Values], Result]) -> Callable[[Values], Result]:
    """A quantifier is expanded once for each value of the variables around it."""
    known: dict[tuple[Entity, ...], Result] = {}
    index = q.var.index
    # "The next day" depends on a variable that it does not mention.
    steps = any(map(is_step, subformulas(q)))
    around = [var.index for var in free_variables(q)]

    def remembering(values: Values) -> Result:
        situation = tuple([values[i] for i in (values if steps else around)])
        if situation not in known:
            hidden = values.get(index, ())
            known[situation] = step(values)
            values[index] = hidden
        return known[situation]

    return remembering
