"""What a stem that cannot be read must be asking, to judge by its options and by one phrase of it.

Each such test is strict enough that an option which alone passes it is the answer to the stem itself.
"""

from collections.abc import Sequence

from grammar.markers import STATEMENT, marker
from grammar.terms import TRUE, Modal, Quant, Var
from interpreter.games.questions.layout import Layout
from interpreter.games.questions.odds import Ranked, ranked
from interpreter.games.questions.parsing import Parser
from interpreter.games.questions.pruning import Loss, can_be_lost
from interpreter.games.questions.shapes import are_tables
from interpreter.games.questions.stems import Premise, Test, parted
from scope.context import Context

_THING = Var(0)
_SOME_TABLE = Test(
    Modal("can", Quant("which", _THING, marker("listed", words=("table", "partial")), TRUE))
)
_SOME_ORDER = Test(
    Modal("can", Quant("which", _THING, marker("listed", words=("order",)), TRUE)),
    (("either_way", TRUE),),
)
_SETTLES_ALL = Test(Quant("which", _THING, marker("determined"), TRUE), conditions=(STATEMENT,))
SAME_EFFECT = Test(marker("same_effect"))
_MOST_QUOTATIONS = 3


def replaced_rules(parser: Parser, context: Context, text: str) -> Ranked[Premise]:
    """The rule that is quoted, if the stem speaks of replacing one to the same effect."""
    if not all(parser.spans(text, context, name) for name in ("Replacing", "Unchanged")):
        return ()
    spans = parser.spans(text, context, "Quoted")
    whole = [
        (s, e)
        for s, e in spans
        if can_be_lost(text[:s] + text[e:], context.cast, Loss.SUBSTITUTION)
    ]
    sentences = (f"{text[start:end]} is dropped" for start, end in whole[-_MOST_QUOTATIONS:])
    found = (parted(parser.as_written(each, context, "Supposition"))[0] for each in sentences)
    return ranked(premises[0] for premises in found if premises and premises[0][1].suspended)


def gist(
    parser: Parser, context: Context, text: str, layouts: Sequence[Layout | None]
) -> Test | None:
    cast = context.cast
    if are_tables(layouts):
        return _SOME_TABLE if can_be_lost(text, cast, Loss.ANY) else None
    if _are_orders(layouts):
        return _SOME_ORDER if can_be_lost(text, cast, Loss.ORDER) else None
    settles = any(parser.spans(text, context, name) for name in ("Determine", "JustOne"))
    if settles and can_be_lost(text, cast, Loss.ORDER):
        return _SETTLES_ALL
    return None


def _are_orders(layouts: Sequence[Layout | None]) -> bool:
    """Whether every option has the same names once each, so that only their order can differ."""
    lists = [[item.name for item in each.rows[0].items] for each in layouts if each]
    if len(lists) < max(len(layouts), 2) or len({frozenset(names) for names in lists}) > 1:
        return False
    return all(None not in names and len(set(names)) == len(names) > 3 for names in lists)
