"""The layout of an option that is no sentence."""

from collections.abc import Sequence

from grammar.markers import marker
from grammar.operations import (
    conjoin,
)
from grammar.semantics.base import (
    Mismatch,
    Property,
    fresh,
    primitive,
)
from grammar.semantics.groups import Group
from grammar.semantics.phrases import Phrase
from grammar.terms import (
    Formula,
    Quant,
)


@primitive
def entry(phrase: Phrase) -> Formula:
    return phrase(lambda y: marker("entry", y))


@primitive
def ranked_thing(place: Property) -> Phrase:
    """ "The third", with no noun."""

    def phrase(body: Property) -> Formula:
        x = fresh()
        return Quant("the", x, place(x), body(x))

    return phrase


@primitive
def labelled_as(label: str, parts: Sequence[Formula]) -> Formula:
    """A node of an option's layout: its "list", a "row" of its table, a "bundle" or an "item"."""
    return Quant("which", fresh(), marker(label), conjoin(*parts))


@primitive
def each_entry(phrase: Phrase) -> list[Formula]:
    """The members of "bays 1 and 4", each as an item."""
    if not (isinstance(phrase, Group) and phrase.connective == "and"):
        raise Mismatch
    return [labelled_as("item", [entry(member)]) for member in phrase.members]
