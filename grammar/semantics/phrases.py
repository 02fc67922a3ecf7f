"""Determiners and noun phrases. A phrase is a function from a property to a formula, open to inspection."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce

from grammar.lexicon import Word
from grammar.numbers import ordinal
from grammar.operations import conjuncts, disjoin, map_children
from grammar.semantics.base import (
    Mismatch,
    Property,
    anything,
    marked,
    primitive,
    store,
)
from grammar.semantics.nominals import (
    Nominal,
    pin_plurals,
    restrict,
)
from grammar.terms import And, Const, Count, Formula, Given, QuantKind, Source, Term
from grammar.unscoped import Slot, Stored
lazy from grammar.semantics.comparison import Matched

Phrase = Callable[[Property], Formula]


def with_asides(asides: tuple[Formula, ...], body: Formula) -> Formula:
    return reduce(lambda inner, aside: Given(aside, inner), reversed(asides), body)


@dataclass(frozen=True, slots=True)
class Named:
    term: Term

    def __call__(self, body: Property) -> Formula:
        return body(self.term)


@dataclass(frozen=True, slots=True)
class Pronoun:
    source: Source

    def __call__(self, body: Property) -> Formula:
        return store("the", self.source, anything, body)


@dataclass(frozen=True, slots=True)
class Determiner:
    kind: QuantKind
    source: Source
    count: Count | None = None

    def __call__(self, nominal: Nominal) -> Quantified:
        return Quantified(self, nominal)

    @property
    def picks_one(self) -> bool:
        """Whether it is singular even before "of the cooks"."""
        words = self.source.words
        ends_so = words.endswith(("each", "one", " 1")) and not words.endswith("than one")
        return ends_so or words == "any"


@dataclass(frozen=True, slots=True)
class Quantified:
    determiner: Determiner
    nominal: Nominal

    def __call__(self, body: Property) -> Formula:
        determiner, nominal = self.determiner, self.nominal
        words = determiner.source
        source = Source(words.words, words.span, nominal.head, nominal.plural, words.traits)
        if words.words in ("either", "neither"):
            source = replace(source, plural=False)
        elif nominal.size == 2:
            source = marked(source, "two")
        if nominal.size:
            source = marked(source, f"size:{nominal.size}")
        if nominal.elided:
            source = marked(source, "elided")
        if nominal.part and nominal.plural:
            source = replace(marked(source, "partitive"), plural=not determiner.picks_one)
        stored = store(determiner.kind, source, nominal.of, body, determiner.count)
        return with_asides(nominal.asides, stored)

    def has(self, trait: str) -> bool:
        return trait in self.determiner.source.traits


@primitive
def individual(term: Term) -> Named:
    return Named(term)


@primitive
def name(*words: Word) -> Named:
    """A name, or a noun with its label: "Ida", "bay 3"."""
    return Named(Const(" ".join(word.lemma for word in words), position=words[0].span[0]))


@primitive
def determiner(kind: QuantKind, source: Source, traits: str = "") -> Determiner:
    return Determiner(kind, marked(source, traits))


@primitive
def bare(nominal: Nominal, source: Source) -> Quantified:
    """A plural with no determiner, which an ordinal would need."""
    if ordinal(source.words.split()[0]) and len(source.words.split()) == 2:
        raise Mismatch
    return determiner("exists", source, "bare")(nominal)


@primitive
def counting(amount: Count, source: Source, traits: str = "") -> Determiner:
    if amount == Count(1, None):
        return determiner("exists", source, traits)
    return Determiner("count", marked(source, traits), amount)


@primitive
def the(source: Source, nominal: Nominal, traits: str = "") -> Quantified:
    """One presupposed thing, or all of the things."""
    holds = nominal.holds
    kind: QuantKind = "exists" if nominal.plural else "forall"
    nominal = replace(nominal, holds=lambda items, x: pin_plurals(holds(items, x), kind))
    return determiner("forall" if nominal.plural else "the", source, f"definite {traits}")(nominal)


@primitive
def pronoun(source: Source, traits: str) -> Phrase:
    """A quantifier that `scope` replaces with its antecedent."""
    return Pronoun(marked(source, f"pronoun {traits}"))


@primitive
def as_subject(phrase: Phrase) -> Phrase:
    """A bare plural is universal as a subject, and "a" may be."""

    if isinstance(phrase, Pronoun):
        return Pronoun(marked(phrase.source, "subject"))
    if isinstance(phrase, Matched) and "compared" in phrase.source.traits and phrase.nominal.plural:
        raise Mismatch  # "adjacent seats" are then compared with each other
    if not isinstance(phrase, Quantified):
        return phrase
    if phrase.has("apiece"):  # after a subject, "each" belongs to the verb phrase
        raise Mismatch
    old = phrase.determiner
    kind, nominal = old.kind, phrase.nominal
    if phrase.has("bare"):
        holds = nominal.holds
        kind, nominal = "forall", replace(nominal, holds=lambda r, x: _at_either(holds(r, x)))
    return Determiner(kind, marked(old.source, "subject"), old.count)(nominal)


def _at_either(description: Formula) -> Formula:
    """ "Vans in bays 1 and 2" are in one or the other."""
    if isinstance(description, And):
        return map_children(description, _at_either)
    if isinstance(description, Stored) and (source := description.quant.source):
        names = conjuncts(description.quant.restrictor)
        if "and" in source.traits and all(isinstance(name, Slot) for name in names):
            source = replace(source, traits=source.traits - {"and"} | {"or", "pinned"})
            return Stored(replace(description.quant, restrictor=disjoin(*names), source=source))
    return description


@primitive
def narrowed(phrase: Phrase, condition: Property) -> Quantified:
    """Restrict the noun of a finished noun phrase."""
    if not isinstance(phrase, Quantified):
        raise Mismatch
    return replace(phrase, nominal=restrict(phrase.nominal, condition))


@primitive
def unmarked_singular(nominal: Nominal, source: Source) -> Quantified:
    """A singular with a complement and no article: "part of the lake", "service on a jury"."""
    if source.words.endswith(nominal.head):
        raise Mismatch  # a bare noun is a name
    return determiner("exists", source, "pinned")(nominal)


@primitive
def fused(
    quantifier: Determiner, nominal: Nominal
) -> Callable[[Callable[[Nominal], Nominal]], Phrase]:
    """ "Someone", waiting for what modifies it."""
    return lambda modify: quantifier(modify(nominal))


def is_known_plural(phrase: Quantified) -> bool:
    nominal = phrase.nominal
    return nominal.plural and (phrase.has("definite") or bool(nominal.members and not nominal.part))


@primitive
def so_many(amount: Count, number: Word, nominal: Nominal) -> Quantified:
    return counting(amount, Source(number.form, number.span), "numeral")(nominal)


@primitive
def pinned(phrase: Phrase) -> Phrase:
    """The same phrase, unable to outscope what stands over it."""
    if not isinstance(phrase, Quantified) or phrase.has("definite") or phrase.has("any"):
        return phrase
    source = marked(phrase.determiner.source, "pinned")
    return replace(phrase, determiner=replace(phrase.determiner, source=source))


@primitive
def with_aside(phrase: Quantified, *asides: Formula) -> Quantified:
    return replace(
        phrase, nominal=replace(phrase.nominal, asides=(*phrase.nominal.asides, *asides))
    )
