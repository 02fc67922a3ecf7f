"""Coordinated noun phrases, ranges and partitives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

from grammar.lexicon import Word
from grammar.numbers import series
from grammar.operations import conjoin, conjuncts, disjoin, subformulas, transform
from grammar.semantics.base import (
    Mismatch,
    Property,
    exists,
    fresh,
    marked,
    primitive,
    store,
)
from grammar.semantics.nominals import Nominal, restrict, sized
from grammar.semantics.phrases import Named, Phrase, Quantified, counting, with_asides
from grammar.semantics.predicates import Roles, be
from grammar.semantics.predicatives import predicative
from grammar.terms import Among, Const, Count, Equal, Formula, Given, Not, Quant, Source, Term
from grammar.unscoped import Contrast, Slot, Stored

_MOST_PERMUTED = 4


@primitive
def join(connective: str, parts: Sequence[Formula]) -> Formula:
    """Join formulas by "and", "or", "nor", "xor" (exactly one), or "not" (the first alone)."""
    match connective:
        case "and":
            return conjoin(*parts)
        case "or":
            return disjoin(*parts)
        case "nor":
            return conjoin(*map(Not, parts))
        case "not":
            return conjoin(parts[0], *map(Not, parts[1:]))
    pairs = [conjoin(a, b) for index, a in enumerate(parts) for b in parts[index + 1 :]]
    return conjoin(disjoin(*parts), *map(Not, pairs))


@primitive
def items(*parts: Any) -> list[Any]:
    """The conjuncts of a coordination, from single ones and lists of them."""
    return [item for part in parts for item in (part if type(part) is list else [part])]


@primitive
def joined(connective: str, functions: Sequence[Callable[..., Formula]]) -> Callable[..., Formula]:
    """Coordinate anything that gives a formula: clauses, predicates, adjuncts, orders."""

    def said(*arguments: Any) -> Formula:
        parts = [function(*arguments) for function in functions]
        if connective == "not":
            parts[1:] = [transform(part, _under_its_negation) for part in parts[1:]]
        return join(
            connective, [transform(p, kept_in) for p in parts] if connective == "nor" else parts
        )

    return said


def _under_its_negation(node: Formula) -> Formula:
    """ "…but not before all of them"."""
    if isinstance(node, Stored) and (source := node.quant.source) and source.words == "all":
        return Stored(replace(node.quant, source=marked(source, "pinned")))
    return node


def kept_in(node: Formula) -> Formula:
    """ "Neither in a van nor on a bus" speaks of no certain van."""
    if isinstance(node, Stored) and (source := node.quant.source) and "indefinite" in source.traits:
        return Stored(
            replace(node.quant, source=replace(source, traits=source.traits - {"indefinite"}))
        )
    return node


@dataclass(frozen=True, slots=True)
class Group:
    """Its members share one body, which is said of each once the group's scope is settled."""

    connective: str
    members: tuple[Phrase, ...]
    source: Source
    asides: tuple[Formula, ...] = ()

    def join(self, parts: Sequence[Formula]) -> Formula:
        return join(self.connective, parts)

    def __call__(self, body: Property) -> Formula:
        x = fresh()
        restrictor = self.join([member(lambda y: Slot(x, y)) for member in self.members])
        if self.connective == "or" and sum(map(_is_indefinite, self.members)) > 1:
            restrictor = transform(
                restrictor, kept_in
            )  # no alternative is more certain than another
        if any(isinstance(node, Contrast) for node in subformulas(restrictor)):
            # A comparison copies the clause, so it needs the clause itself.
            return with_asides(self.asides, self.join([member(body) for member in self.members]))
        source = replace(marked(self.source, self.connective), plural=self.connective == "and")
        return with_asides(
            self.asides, Stored(Quant("group", x, restrictor, body(x), None, source))
        )


def _is_indefinite(phrase: Phrase) -> bool:
    return isinstance(phrase, Quantified) and phrase.has("indefinite")


@primitive
def group(connective: str, members: Sequence[Phrase], source: Source) -> Group:
    return Group(connective, tuple(members), source)


@primitive
def rejoined(phrase: Phrase, connective: str) -> Group:
    """A disjunction made exclusive, or otherwise joined anew."""
    if not isinstance(phrase, Group) or phrase.connective != "or":
        raise Mismatch
    return replace(phrase, connective=connective)


@primitive
def through(first: Phrase, last: Phrase, source: Source) -> Group:
    """A range: "bay 1 through bay 4"."""
    match first, last:
        case Named(Const(low, _, position)), Named(Const(high)) if names := series(low, high):
            return Group("and", tuple(Named(Const(n, True, position)) for n in names), source)
    raise Mismatch


@primitive
def labelled(label: Word, labels: Phrase) -> Phrase:
    """ "Bays 1 and 2" are bay 1 and bay 2."""
    match labels:
        case Named(Const(text)):
            return Named(Const(f"{label.lemma} {text}", position=label.span[0]))
        case Group():
            return replace(labels, members=tuple(labelled(label, m) for m in labels.members))
    raise Mismatch


def members_of(phrase: Phrase) -> tuple[Term, ...]:
    """The individuals that a phrase lists by name; none unless it names them all."""
    match phrase:
        case Named():
            return (phrase.term,)
        case Quantified() if size_of(phrase) in (None, len(phrase.nominal.members)):
            return phrase.nominal.members
        case Group() if all(lists := [members_of(member) for member in phrase.members]):
            return tuple(term for terms in lists for term in terms)
    return ()


def asides_of(phrase: Phrase) -> tuple[Formula, ...]:
    if isinstance(phrase, Group):
        return (*(a for member in phrase.members for a in asides_of(member)), *phrase.asides)
    return phrase.nominal.asides if isinstance(phrase, Quantified) else ()


def size_of(phrase: Quantified) -> int | None:
    """How many things the determiner says that there are."""
    count = phrase.determiner.count
    return count.low if count and count.low == count.high and count.low else None


@primitive
def domain(phrase: Phrase) -> Nominal:
    """The things that a partitive picks from: those of "the cooks", "six cooks", "Al and Bo"."""
    if isinstance(phrase, Quantified):
        nominal = phrase.nominal
        if (size := size_of(phrase)) and not nominal.members:
            nominal = sized(nominal, size)
        elif not (size or phrase.has("definite") or phrase.has("bare")):
            raise Mismatch
        return replace(nominal, part=True)
    if isinstance(phrase, Named):
        raise Mismatch
    if isinstance(phrase, Group) and any(
        isinstance(m, Quantified) and m.nominal.part for m in phrase.members
    ):
        raise Mismatch  # "one of the hats and one of the coats" are two phrases
    members = members_of(phrase)

    def is_member(x: Term) -> Formula:
        return Among(x, members) if members else one_of(phrase, x)

    whole = Nominal(be, plural=True, members=members, asides=asides_of(phrase) if members else ())
    return replace(restrict(whole, is_member), part=True)


@primitive
def one_of(phrase: Phrase, x: Term) -> Formula:
    """That x is one of the things that the phrase denotes."""
    match phrase:
        case Group():
            return disjoin(*(one_of(member, x) for member in phrase.members))
        case Quantified() if phrase.nominal.plural or phrase.has("indefinite") or size_of(phrase):
            if not phrase.has("anaphoric"):  # "those two" are the two that were spoken of
                return phrase.nominal.of(x)
    return _as_domain(phrase(lambda y: Equal(x, y)))


def _as_domain(formula: Formula) -> Formula:
    if isinstance(formula, Given):
        return replace(formula, body=_as_domain(formula.body))
    if isinstance(formula, Stored) and (source := formula.quant.source):
        return Stored(replace(formula.quant, source=marked(source, "domain")))
    return formula


@primitive
def by_name(phrase: Phrase) -> Phrase:
    """ "Two cooks—Al and Bo" as "Al and Bo"."""
    if isinstance(phrase, Quantified) and (members := members_of(phrase)):
        return Group("and", tuple(map(Named, members)), phrase.determiner.source, asides_of(phrase))
    return phrase


@primitive
def respectively(
    first: Phrase, second: Phrase, relation: Callable[[Term, Term], Formula]
) -> Formula:
    """Pair off two lists of one length."""
    first, second = by_name(first), by_name(second)
    if not (isinstance(first, Group) and isinstance(second, Group)):
        raise Mismatch
    pairs = each_with(first, second.members, lambda x, other: other(lambda y: relation(x, y)))
    return with_asides((*first.asides, *second.asides), pairs)


@primitive
def floated(source: Source, x: Term, body: Property) -> Formula:
    """A floated "each", "both" or "all". `scope` merges it with the quantifier of x."""
    return store("forall", marked(source, "floated"), lambda y: Equal(y, x), body)


@primitive
def pairwise(source: Source) -> Callable[[Nominal], Phrase]:
    """ "No two": at most one, unless the clause relates the two."""
    return counting(Count(0, 1), source, "pair")


def _of_either(node: Formula) -> Formula:
    """Each of "the seats of Al and Bo", or of "their seats", belongs to one of the two."""
    if not (isinstance(node, Stored) and (source := node.quant.source)):
        return node
    q = node.quant
    if "and" in source.traits:
        source = replace(source, traits=source.traits - {"and"} | {"or", "pinned"})
        return Stored(replace(q, restrictor=disjoin(*conjuncts(q.restrictor)), source=source))
    if {"plural", "owner"} <= source.traits:
        return Stored(replace(q, source=marked(source, "either")))
    return node


@primitive
def two_of(phrase: Phrase, relation: Callable[[Term, Term], Formula]) -> Formula:
    """That the relation holds of a pair, one way round or the other: "between Al and Bo"."""
    if not isinstance(phrase, Group):
        if isinstance(phrase, Named) or (
            isinstance(phrase, Quantified) and not phrase.nominal.plural
        ):
            raise Mismatch

        def is_end(x: Term) -> Formula:
            return transform(one_of(phrase, x), _of_either)

        return exists(is_end, lambda x: exists(is_end, lambda y: relation(x, y)))
    if len(phrase.members) != 2 or phrase.connective != "and":
        raise Mismatch
    first, second = phrase.members
    return first(lambda x: second(lambda y: disjoin(relation(x, y), relation(y, x))))


@primitive
def each_with(
    phrase: Group, partners: Sequence[Any], relation: Callable[[Term, Any], Formula]
) -> Formula:
    """Pair off a group's members with as many other things."""
    if len(phrase.members) != len(partners):
        raise Mismatch

    def pair(member: Phrase, partner: Any) -> Formula:
        return member(lambda x: relation(x, partner))

    return conjoin(*map(pair, phrase.members, partners))


@primitive
def paired(subjects: Phrase, predicates: Phrase, words: Source, items: Roles) -> Formula:
    """ "Al and Bo are, respectively, a cook and the waiter"."""
    if not (isinstance(subjects, Group) and isinstance(predicates, Group)):
        raise Mismatch
    if "respectively" not in words.words:
        raise Mismatch
    return each_with(subjects, predicates.members, lambda x, p: predicative(p)(items, x))


@primitive
def named_only(phrase: Phrase) -> Phrase:
    if not members_of(phrase) or isinstance(phrase, Quantified):
        raise Mismatch
    return phrase


@primitive
def one_of_the_amounts(numbers: Sequence[Word], nominal: Nominal, source: Source) -> Phrase:
    """ "One, two, or three stars" is a range; "two, four, or six stars" is a choice."""
    values = [word.number for word in numbers]
    if values == list(range(values[0], values[-1] + 1)):
        words = source.words.partition(f" {numbers[-1].form}")
        span = (source.span[0], numbers[-1].span[1])
        return counting(Count(values[0], values[-1]), Source("".join(words[:2]), span), "numeral")(
            nominal
        )
    counts = (
        counting(Count(w.number, w.number), Source(w.form, w.span), "numeral") for w in numbers
    )
    return Group("or", tuple(count(nominal) for count in counts), source)


@primitive
def conjuncts_of(phrase: Phrase) -> Sequence[Phrase]:
    if not (isinstance(phrase, Group) and phrase.connective == "and"):
        raise Mismatch
    return phrase.members


@primitive
def in_some_order(
    phrase: Group, partners: Sequence[Any], relation: Callable[[Term, Any], Formula]
) -> Formula:
    """Pair off a group's members with as many other things, in any one of the ways."""
    if len(conjuncts_of(phrase)) > _MOST_PERMUTED:
        raise Mismatch
    return disjoin(*(each_with(phrase, order, relation) for order in permutations(partners)))


@primitive
def with_remark(phrase: Group, remark: Property) -> Group:
    return replace(phrase, asides=(*phrase.asides, phrase(remark)))


@primitive
def each_way_round(pair: Phrase, relation: Callable[[Term, Term], Formula]) -> Formula:
    """ "One of them sings, and the other dances"."""
    if isinstance(pair, Group):
        return two_of(pair, relation)
    return two_of(pair, lambda a, b: conjoin(Not(Equal(a, b)), relation(a, b)))


def how_many(phrase: Phrase) -> int:
    """The number of things that a phrase stands for, or 0 if it does not say."""
    if not isinstance(phrase, Quantified):
        return len(members_of(phrase))
    return size_of(phrase) or phrase.nominal.size or int(not phrase.nominal.plural)
