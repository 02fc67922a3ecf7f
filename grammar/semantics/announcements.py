"""A sentence that points to the text after it."""

from grammar.semantics.base import primitive
from grammar.semantics.predicates import Role, verb
from grammar.terms import Const, Formula, Given

WHAT_FOLLOWS_HOLDS = verb("hold", (Role("subj", Const("following", proper=False)),))


@primitive
def announcing(said: Formula) -> Formula:
    """What is done "according to the following rules" is done, and the rules hold."""
    return Given(WHAT_FOLLOWS_HOLDS, said)
