"""The list that a stem asks for, and the things that it is of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammar.markers import blank, marker, with_note
from grammar.operations import (
    conjoin,
    constants,
    disjoin,
    substitute,
    transform,
)
from grammar.semantics.base import (
    Mismatch,
    Property,
    anything,
    fresh,
    primitive,
)
from grammar.semantics.groups import Group, members_of, one_of
from grammar.semantics.lists import chain
from grammar.semantics.membership import definite_things
from grammar.semantics.nominals import Nominal, restrict, thing
from grammar.semantics.phrases import Phrase, Quantified
from grammar.semantics.predicates import Words, lemma
from grammar.semantics.questions import SIZES, Wrapper, chained, has_modal, is_name, noting
from grammar.terms import (
    TRUE,
    Atom,
    Equal,
    Formula,
    Iff,
    Quant,
    Term,
)
from grammar.unscoped import Stored

ORDERS = frozenset({"order", "ordering", "sequence", "ranking", "itinerary", "route"})
UNNAMED = "unnamed"  # marks a listing whose noun is not known to mean one


@primitive
def plural_things() -> Nominal:
    return replace(thing(), plural=True)


@primitive
def things_of(phrase: Phrase) -> Nominal:
    """The things that a noun phrase ranges over, whatever its determiner."""
    if isinstance(phrase, Quantified):
        count = phrase.determiner.count
        _refuse_listed(phrase.nominal)
        if count and count.high == 0:
            raise Mismatch
        if phrase.has("anaphoric") and phrase.nominal.size:  # "those two cooks"
            return replace(phrase.nominal, holds=lambda _, x: one_of(phrase, x))
        if phrase.determiner.source.words in ("any", "any one", "one"):
            return restrict(phrase.nominal, lambda _: with_note("any_one", TRUE, TRUE))
        if count and phrase.nominal.part:  # "two of the cooks hired"
            return restrict(phrase.nominal, lambda _: with_note("partial", TRUE, TRUE))
        nominal = phrase.nominal
        return replace(nominal, holds=lambda items, x: _without_peers(nominal(items, x), x))
    if isinstance(phrase, Group):
        return Nominal(lambda _, x: one_of(phrase, x), plural=True)
    return Nominal(lambda _, x: with_note("about", phrase(lambda y: marker("entry", y)), TRUE))


@primitive
def described_things(phrase: Phrase) -> Nominal:
    """The same, of a plural with "the"."""
    definite_things(phrase)
    return things_of(phrase)


def _refuse_listed(nominal: Nominal) -> None:
    """In "the songs played on Monday, Tuesday, and Friday", the last two are not the songs.

    Nor is "any one of which could" a remark in passing.
    """
    remarks = (f for f in nominal.asides if not (isinstance(f, Quant) and f.body == TRUE))
    if nominal.members or any(map(has_modal, remarks)):
        raise Mismatch


def _without_peers(f: Formula, x: Term) -> Formula:
    """In a list of "the cooks who work together", each is simply one who works."""

    def alone(node: Formula) -> Formula:
        if (
            isinstance(node, Stored)
            and (source := node.quant.source)
            and source.words == "together"
        ):
            return substitute(node.quant.body, {node.quant.var: x})
        return node

    return transform(f, alone)


@dataclass(frozen=True, slots=True)
class Listing:
    """What an option is said to be: "an accurate list of the cooks hired, in order"."""

    words: tuple[str, ...]  # the noun, then its adjectives
    things: Property = anything
    notes: tuple[Wrapper, ...] = ()


@primitive
def listing(noun: Words, qualities: Sequence[Words] = ()) -> Listing:
    return Listing((lemma(noun), *map(lemma, qualities)))


@primitive
def unnamed_listing(nominal: Nominal, qualities: Sequence[Words] = ()) -> Listing:
    """Any noun may be the game's own word for an arrangement."""
    if nominal.head in SIZES:
        raise Mismatch
    about = noting("about", nominal.of(blank(0)))
    return Listing((nominal.head, UNNAMED, *map(lemma, qualities)), notes=(about,))


@primitive
def listing_of(listed: Listing, things: Property) -> Listing:
    return replace(listed, things=lambda x: conjoin(listed.things(x), things(x)))


@primitive
def listing_with(listed: Listing, note: Wrapper) -> Listing:
    return replace(listed, notes=(*listed.notes, note))


@primitive
def is_listing(listed: Listing) -> Formula:
    """That the option is such a list."""
    x = fresh()
    test = Quant("which", x, marker("listed", words=listed.words), listed.things(x))
    return chained(*listed.notes)(test)


@primitive
def spelt_out(listed: Listing, names: Phrase) -> Formula:
    """That such a list is these names: "the order of the songs is A, B, C"."""
    x = fresh()
    description = listed.things(x)
    if listed.words[0] in ORDERS:
        if any(map(is_name, constants(description))) or listed.notes:
            raise Mismatch  # it is one of several orders, or may run backwards
        return chain(names)
    if not any(map(is_name, constants(description))):
        raise Mismatch
    return Quant(
        "forall", x, TRUE, Iff(description, disjoin(*(Equal(x, m) for m in members_of(names))))
    )


@primitive
def stretch(start: Formula, end: Formula) -> Wrapper:
    """ "From bay 1 to bay 4", "from first to last": two names, or two descriptions."""
    if isinstance(start, Atom) != isinstance(end, Atom) and constants(end):
        raise Mismatch
    return chained(noting("from", start), noting("to", end))


@primitive
def as_complete_list(test: Formula) -> Formula:
    """That the option lists all the things that pass a test."""
    if blank(1) in constants(test) or blank(0) not in constants(test):
        raise Mismatch
    return is_listing(Listing(("list",), lambda x: substitute(test, {blank(0): x})))
