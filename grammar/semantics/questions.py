"""Questions and their options. A question is a test of an option, for which it leaves blanks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grammar.lexicon import Word
from grammar.markers import STATEMENT, blank, is_blank, marker, note_of, with_note
from grammar.numbers import MAX_RANGE
from grammar.operations import (
    conjoin,
    constants,
    disjoin,
    free_variables,
    map_children,
    replace_node,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.base import (
    PRIMITIVES,
    Mismatch,
    Property,
    anything,
    fresh,
    primitive,
    with_trait,
)
from grammar.semantics.clauses import GAP
from grammar.semantics.groups import Group, join, members_of, one_of
from grammar.semantics.lists import chain
from grammar.semantics.membership import definite_things
from grammar.semantics.nominals import Nominal, noun_named, restrict, thing
from grammar.semantics.phrases import Named, Phrase, Quantified
from grammar.semantics.predicates import Words, lemma, rank
from grammar.terms import (
    TRUE,
    Atom,
    Const,
    Equal,
    Formula,
    Iff,
    Modal,
    Not,
    Quant,
    Source,
    Term,
)
from grammar.unscoped import Stored

Wrapper = Callable[[Formula], Formula]
_MOST_BLANKS = 8
SIZES = {"pair": 2, "couple": 2, "trio": 3, "triple": 3}
ORDERS = frozenset({"order", "ordering", "sequence", "ranking", "itinerary", "route"})
UNNAMED = "unnamed"  # marks a listing whose noun is not known to mean one
_COLLECTIONS = frozenset({"group", "combination", "set", "list", "selection"})

PRIMITIVES["the_statement"] = STATEMENT
PRIMITIVES["deadlock"] = DEADLOCK = marker("deadlock")
PRIMITIVES["the_item"] = blank(0)
PRIMITIVES["the_other_item"] = blank(1)
WHOEVER = PRIMITIVES["whoever"] = Const(
    "it", proper=False
)  # runs the game, and is none of its cast


@primitive
def noting(label: Words, content: Formula = TRUE) -> Wrapper:
    return lambda body: with_note(lemma(label), content, body)


@primitive
def chained(*wrappers: Wrapper) -> Wrapper:
    def wrap(body: Formula) -> Formula:
        for wrapper in reversed(wrappers):
            body = wrapper(body)
        return body

    return wrap


@primitive
def asked_item(kind: Nominal | None = None) -> Phrase:
    """ "Which one of the following cooks". The noun is presupposed."""
    if kind is None:
        return Named(blank(0))
    if kind.head in SIZES or is_misparsed(kind):
        raise Mismatch
    if kind.head in _COLLECTIONS:
        return lambda body: with_note("exhaustive", word_marker("noun", kind.head), body(blank(0)))
    return lambda body: with_note("kind", marker("noun", words=(kind.head,)), body(blank(0)))


def is_misparsed(kind: Nominal) -> bool:
    """ "One of the following" is part of the question word, and no noun."""
    return any(name.name == "following" for name in constants(kind.of(blank(0))))


@primitive
def asked_items(size: Word | int, source: Source, connective: str = "and") -> Phrase:
    """ "Which pair". The members stay together under each modal: "cannot both be hired"."""
    count = size if isinstance(size, int) else size.number or SIZES.get(size.lemma, 0)
    if not 2 <= count <= _MOST_BLANKS:
        raise Mismatch
    members = Group(connective, tuple(Named(blank(index)) for index in range(count)), source)

    def phrase(body: Property) -> Formula:
        x = fresh()

        def said_of_all(f: Formula) -> Formula:
            return members(lambda y: substitute(f, {x: y}))

        def lower(f: Formula) -> Formula:
            if x not in free_variables(f):
                return f
            if isinstance(f, Modal):
                return Modal(f.force, said_of_all(f.body))
            floats = isinstance(f, Stored) and x in free_variables(f.quant.restrictor)
            if has_modal(f) and not floats:
                return map_children(f, lower)
            return said_of_all(f)

        return lower(body(x))

    return phrase


@primitive
def asking(clause: Formula) -> Formula:
    """A clause whose gap is a question word that stands in its own place."""
    if GAP in constants(clause):
        raise Mismatch
    return clause


@primitive
def asking_which(clause: Formula) -> Formula:
    """The same, where that word is no "how many"."""
    if any((note := note_of(node)) and note[0] == "counted" for node in subformulas(clause)):
        raise Mismatch
    return asking(clause)


def has_modal(f: Formula) -> bool:
    return any(isinstance(node, Modal) for node in subformulas(f))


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
        if any(map(_is_name, constants(description))) or listed.notes:
            raise Mismatch  # it is one of several orders, or may run backwards
        return chain(names)
    if not any(map(_is_name, constants(description))):
        raise Mismatch
    return Quant(
        "forall", x, TRUE, Iff(description, disjoin(*(Equal(x, m) for m in members_of(names))))
    )


def _is_name(term: Const) -> bool:
    return term.proper and not is_blank(term)


@primitive
def is_determined(things: Property) -> Formula:
    """That every arrangement agrees on which things these are."""
    x = fresh()
    return Quant("which", x, marker("determined"), things(x))


@primitive
def entry(phrase: Phrase) -> Formula:
    return phrase(lambda y: marker("entry", y))


@primitive
def stretch(start: Formula, end: Formula) -> Wrapper:
    """ "From bay 1 to bay 4", "from first to last": two names, or two descriptions."""
    if isinstance(start, Atom) != isinstance(end, Atom) and constants(end):
        raise Mismatch
    return chained(noting("from", start), noting("to", end))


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
def word_marker(name: str, *words: Words) -> Formula:
    return marker(name, words=tuple(map(lemma, words)))


@primitive
def each_of_two(connective: str) -> Phrase:
    """A pair whose members are tested one by one."""
    return lambda body: join(connective, [body(blank(0)), body(blank(1))])


@primitive
def resumed(clause: Formula, x: Term) -> Formula:
    """The clause with its first "they" standing for x, or its "both" for the pair."""
    for node in subformulas(clause):
        if isinstance(node, Stored) and node.quant.source and node.quant.source.words == "both":
            each = (substitute(node.quant.body, {node.quant.var: blank(n)}) for n in range(2))
            return replace_node(clause, node, conjoin(*each))
        if isinstance(node, Stored) and node.quant.source and "plural" in node.quant.source.traits:
            return replace_node(clause, node, substitute(node.quant.body, {node.quant.var: x}))
    raise Mismatch


@primitive
def particular(clause: Formula) -> Formula:
    """ "In which Al sings first" picks out some arrangements; "in which Al sings the songs" does not."""
    stored = (node.quant for node in subformulas(clause) if isinstance(node, Stored))
    if any(q.kind == "forall" or q.source and "plural" in q.source.traits for q in stored):
        raise Mismatch
    atoms = (node for node in subformulas(clause) if isinstance(node, Atom))
    if all(len(atom.args) == 1 and atom.predicate.kind == "verb" for atom in atoms):
        raise Mismatch  # "in which Al and Bo sing"
    return about_names(clause)


@primitive
def said_of(clause: Formula, x: Term) -> Formula:
    """The clause with its first pronoun, or its first bare "the cook", standing for x."""
    for node in subformulas(clause):
        if isinstance(node, Stored) and (q := node.quant).kind == "the":
            if q.source and q.source.words == "both":
                raise Mismatch  # it is `resumed`
            if q.restrictor == TRUE or isinstance(q.restrictor, Atom) and not q.restrictor.args[1:]:
                return replace_node(clause, node, substitute(q.body, {q.var: x}))
    raise Mismatch


@primitive
def in_some_one(description: Formula) -> Formula:
    """ "The only cook on one of the shifts" is alone on some shift, as a list of those on it shows."""
    return with_trait(description, "one")


@primitive
def about_names(clause: Formula) -> Formula:
    """A clause that picks out some arrangements, and does not merely say what they are of."""
    if not any(map(_is_name, constants(clause))):
        raise Mismatch
    return without_modal(clause)


@primitive
def without_modal(f: Formula) -> Formula:
    if has_modal(f):
        raise Mismatch
    return f


@primitive
def with_modal(f: Formula) -> Formula:
    """ "The first day" is an extreme over arrangements only beside a "could"."""
    if not has_modal(f):
        raise Mismatch
    return f


@primitive
def each_entry(phrase: Phrase) -> list[Formula]:
    """The members of "bays 1 and 4", each as an item."""
    if not (isinstance(phrase, Group) and phrase.connective == "and"):
        raise Mismatch
    return [labelled_as("item", [entry(member)]) for member in phrase.members]


@primitive
def nameless(f: Formula) -> Formula:
    """Words that can be set aside, since they pick out no member."""
    if any(map(_is_name, constants(f))):
        raise Mismatch
    return f


@primitive
def reversed_order(rule: Formula) -> Formula:
    """The rule with its one order word turned round."""
    orders = [n for n in subformulas(rule) if isinstance(n, Atom) and n.predicate.kind == "order"]
    if len(orders) != 1 or len(orders[0].args) != 2:
        raise Mismatch
    return replace_node(rule, orders[0], replace(orders[0], args=orders[0].args[::-1]))


@primitive
def described(things: Nominal) -> Nominal:
    """A noun with a clause that picks some of its things out."""
    atoms = (node for node in subformulas(things.of(blank(0))) if isinstance(node, Atom))
    if all(atom.predicate.kind == "noun" for atom in atoms):
        raise Mismatch
    return things


@primitive
def as_complete_list(test: Formula) -> Formula:
    """That the option lists all the things that pass a test."""
    if blank(1) in constants(test) or blank(0) not in constants(test):
        raise Mismatch
    return is_listing(Listing(("list",), lambda x: substitute(test, {blank(0): x})))


@primitive
def denied_by(claim: Formula) -> Formula:
    """What a "cannot" rules out."""
    for node in subformulas(claim):
        if isinstance(node, Not) and isinstance(node.body, Modal) and node.body.force == "can":
            return replace_node(claim, node, node.body.body)
        if isinstance(node, Modal) and node.force == "can" and isinstance(node.body, Not):
            return replace_node(claim, node, node.body.body)
    raise Mismatch


@primitive
def same_things(first: Nominal, second: Nominal) -> Formula:
    x = fresh()
    kind = noun_named(first.head).of(x)
    return Quant("forall", x, kind, Iff(described(first).of(x), described(second).of(x)))


@primitive
def ranks_between(first: Word, last: Word) -> Property:
    if not 0 < last.number - first.number < MAX_RANGE:
        raise Mismatch
    return lambda x: disjoin(*(rank("first", n)(x) for n in range(first.number, last.number + 1)))


@primitive
def rule_at(end: str, place: Word | int = 1) -> Formula:
    """A rule that is known by its place among the rules."""
    return conjoin(marker("rule"), rank(end, place)(WHOEVER))
