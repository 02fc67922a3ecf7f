"""Noun phrases. Each is a function from a property to a formula, which other primitives can inspect."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from grammar.lexicon import Word
from grammar.numbers import ordinal
from grammar.operations import conjoin, conjuncts, disjoin, map_children, subformulas
from grammar.semantics.base import (
    Mismatch,
    Property,
    Scene,
    anything,
    fresh,
    marked,
    primitive,
    store,
)
from grammar.semantics.nominals import (
    Nominal,
    extend,
    is_ranked,
    pin_plurals,
    restrict,
    sized,
    thing,
)
from grammar.semantics.predicates import Role, Roles, be
from grammar.terms import And, Atom, Const, Count, Equal, Formula, Given, QuantKind, Source, Term
from grammar.unscoped import Slot, Stored
lazy from grammar.semantics.comparison import Matched
lazy from grammar.semantics.groups import Group

Phrase = Callable[[Property], Formula]
_QUALITIES = ("color", "colour", "kind", "type", "size", "shape", "style", "flavor", "variety")
_MEASURES = ("minute", "hour", "day", "week", "month", "semester", "year", "mile", "meter", "page")
_PORTIONS = ("pair", "couple", "subset", "combination")
_OCCURRENCES = ("storm", "flood", "earthquake", "accident", "election", "audit", "review")
_FLOATING = ("both", "all", "either")
_DISTRIBUTIVE = ("each", "every", "no")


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
def possessed(owner: Phrase, nominal: Nominal, source: Source) -> Quantified:
    x = fresh()
    atoms = (node for node in subformulas(nominal.of(x)) if isinstance(node, Atom))
    if any(atom.args[0] == x and atom.role("of") for atom in atoms):  # "Al's time of arrival"
        return the(
            source, restrict(nominal, lambda x: owner(lambda y: be((Role("of", y),), x))), "owned"
        )
    return the(source, belonging(nominal, owner), "owned")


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
def predicative(phrase: Phrase) -> Callable[[Roles, Term], Formula]:
    """ "Is a cook" says what the subject is; "is the cook" says who."""

    if isinstance(phrase, Matched):
        return phrase.as_predicate
    if isinstance(phrase, Quantified) and phrase.determiner.source.words in _FLOATING:
        if not phrase.nominal.part:
            raise Mismatch  # in "are both cooks", the word is no determiner
    if isinstance(phrase, Quantified) and _is_counted_quality(phrase):
        return lambda items, x: phrase(lambda y: be((Role("of", y), *items), x))
    if isinstance(phrase, Quantified) and (phrase.has("indefinite") or phrase.has("bare")):
        return lambda items, x: with_asides(phrase.nominal.asides, phrase.nominal(items, x))
    if isinstance(phrase, Quantified) and _is_some_of(phrase):
        return predicative(determiner("exists", phrase.determiner.source, "bare")(phrase.nominal))
    if isinstance(phrase, Quantified) and phrase.has("owned") and not phrase.nominal.elided:
        # "Is Al's son" leaves room for another.
        return predicative(determiner("exists", phrase.determiner.source, "bare")(phrase.nominal))
    if isinstance(phrase, Quantified) and phrase.has("definite") and phrase.nominal.plural:
        return predicative(determiner("exists", phrase.determiner.source, "bare")(phrase.nominal))
    if isinstance(phrase, Group):
        parts = [predicative(member) for member in phrase.members]
        # Who "are the teams from Leeds and York" are each from one of the two.
        are_several = phrase.connective == "and" and all(
            isinstance(member, Quantified) and _is_known_plural(member) for member in phrase.members
        )
        are_several |= phrase.connective == "and" and all(map(_is_a_name, phrase.members))
        join = replace(phrase, connective="or").join if are_several else phrase.join
        return lambda items, x: join([part(items, x) for part in parts])
    return lambda items, x: conjoin(phrase(lambda y: Equal(x, y)), be(items, x))


def _is_a_name(phrase: Phrase) -> bool:
    term = phrase.term if isinstance(phrase, Named) else None
    return isinstance(term, Const) and not term.name.islower()


def _is_some_of(phrase: Quantified) -> bool:
    """Who "are two of the cooks" are cooks."""
    plain = phrase.has("numeral") and " " not in phrase.determiner.source.words
    return phrase.nominal.part and (phrase.has("one") or (plain and not phrase.nominal.elided))


def _is_counted_quality(phrase: Quantified) -> bool:
    """A van that "is exactly one color" is no color, but has one."""
    if phrase.nominal.head in _MEASURES:  # nor is a term that "is three months" a month
        return phrase.has("numeral") and not phrase.nominal.part
    return phrase.nominal.head in _QUALITIES and (phrase.has("numeral") or phrase.has("one"))


@primitive
def narrowed(phrase: Phrase, condition: Property) -> Quantified:
    """Restrict the noun of a finished noun phrase."""
    if not isinstance(phrase, Quantified):
        raise Mismatch
    return replace(phrase, nominal=restrict(phrase.nominal, condition))


@primitive
def remarked(phrase: Phrase, remark: Property) -> Phrase:
    """A noun phrase with something said of it in passing: "Ida, who sings,"."""
    if isinstance(phrase, Named):
        return lambda body: Given(remark(phrase.term), body(phrase.term))
    if isinstance(phrase, Quantified) and phrase.determiner.kind in ("exists", "count"):
        return narrowed(phrase, remark)
    if isinstance(phrase, Quantified) and _is_known_plural(phrase):
        asides = (*phrase.nominal.asides, phrase(remark))
        return replace(phrase, nominal=replace(phrase.nominal, asides=asides))
    return lambda body: Given(phrase(remark), phrase(body))


@primitive
def apposed(first: Phrase, second: Phrase) -> Phrase:
    """A name beside a description, in either order: "Ida, a cook,", "the cook, Ida,"."""
    named, description = (first, second) if isinstance(first, Named) else (second, first)
    if not (isinstance(named, Named) and isinstance(description, Quantified)):
        raise Mismatch
    if isinstance(named.term, Const) and named.term.name.islower() and " " in named.term.name:
        if not named.term.name[-1].isdigit():
            raise Mismatch  # common words without an article are no name
    return remarked(named, lambda x: predicative(description)((), x))


@primitive
def equated(phrase: Phrase, gloss: Phrase) -> Phrase:
    """A phrase with another name for the same thing: "one top shelf (the fifth shelf)"."""
    if isinstance(phrase, Named) != isinstance(gloss, Named):
        return apposed(phrase, gloss)
    return lambda body: phrase(lambda x: conjoin(body(x), gloss(lambda y: Equal(x, y))))


@primitive
def unmarked_singular(nominal: Nominal, source: Source) -> Quantified:
    """A singular with a complement and no article: "part of the lake", "service on a jury"."""
    if source.words.endswith(nominal.head):
        raise Mismatch  # a bare noun is a name
    return determiner("exists", source, "pinned")(nominal)


@primitive
def bare_noun(word: Word) -> Named:
    return substance(Source(word.form, word.span))


@primitive
def substance(source: Source) -> Named:
    """A noun with no determiner names a kind or a stuff: "jazz", "hot water"."""
    if source.words.rpartition(" ")[2] == "one":
        raise Mismatch
    return Named(Const(source.words, position=source.span[0]))


@primitive
def in_words(number: Word) -> Named:
    """The label of "bay three"."""
    if number.form[0].isdigit():
        raise Mismatch
    return name(number)


@primitive
def not_all(quantifier: Any) -> Any:
    """The determiners that "not" can stand before."""
    if isinstance(quantifier, Quantified):
        return replace(quantifier, determiner=not_all(quantifier.determiner))
    if not (isinstance(quantifier, Determiner) and quantifier.kind in ("forall", "many")):
        raise Mismatch
    return Determiner(quantifier.kind, marked(quantifier.source, "pinned"))


@primitive
def possessed_so_many(owner: Phrase, nominal: Nominal, number: Word, source: Source) -> Quantified:
    owned = possessed(owner, nominal, source)
    return replace(owned, nominal=sized(owned.nominal, number))


@primitive
def fused(
    quantifier: Determiner, nominal: Nominal
) -> Callable[[Callable[[Nominal], Nominal]], Phrase]:
    """ "Someone", waiting for what modifies it."""
    return lambda modify: quantifier(modify(nominal))


@primitive
def participant(source: Source) -> Named:
    """Those who speak and are spoken to."""
    persons = {"i": "I", "me": "I", "my": "I", "us": "we", "our": "we", "your": "you"}
    persons |= {"mine": "I", "ours": "we", "yours": "you"}
    person = persons.get(source.words, source.words)
    return Named(Const(person, proper=person == "I"))


@primitive
def region(part: Source, place: Word) -> Named:
    return Named(Const(f"{part.words} {place.lemma}", position=part.span[0]))


@primitive
def distributive(phrase: Phrase) -> Phrase:
    """A subject with "each", "every" or "no", which stays singular when joined to another."""
    if not isinstance(phrase, Quantified) or phrase.determiner.source.words not in _DISTRIBUTIVE:
        raise Mismatch
    return as_subject(phrase)


@primitive
def definite(phrase: Phrase) -> Phrase:
    if not (isinstance(phrase, Quantified) and phrase.has("definite")):
        raise Mismatch
    return phrase


@primitive
def last_owned(scene: Scene, owner: Phrase, number: str) -> Nominal:
    """The noun of "Bo's": that of the sentence's last possessive, else the last one."""
    phrases = (p for p in scene.of_this_sentence("Simple") if isinstance(p, Quantified))
    last = next((p.nominal for p in phrases if p.determiner.source.words == "'s"), thing())
    head = last.head or None
    own = owner.nominal.head if isinstance(owner, Quantified) else ""
    nouns = [n for n in scene.latest("Head") if n.head not in ("", own)]
    ranked = [n for n in scene.of_this_sentence("Premodified") if n.head == head and is_ranked(n)]
    kept = ranked if is_ranked(last) else []  # "Al's first song is longer than Bo's"
    owned = next((n for n in [*kept, *nouns] if n.head == head), nouns[0] if nouns else thing())
    return Nominal(owned.holds, owned.head, number == "pl")


@primitive
def belonging(nominal: Nominal, owner: Phrase) -> Nominal:
    """ "The talks of the six cooks" are those of any of them."""
    several = nominal.plural or nominal.head in _PORTIONS
    if several and isinstance(owner, Quantified) and _is_known_plural(owner):
        nominal = replace(nominal, asides=(*nominal.asides, *owner.nominal.asides))
        owner = any_one_of(replace(owner, nominal=replace(owner.nominal, asides=())))
    return extend(nominal, (lambda k: owner(lambda y: k((Role("of", y),))),))


def _is_known_plural(phrase: Quantified) -> bool:
    nominal = phrase.nominal
    return nominal.plural and (phrase.has("definite") or bool(nominal.members and not nominal.part))


@primitive
def any_one_of(phrase: Phrase) -> Phrase:
    """For "the cooks", one of them. Any other phrase stays as it is."""
    if not (isinstance(phrase, Quantified) and _is_known_plural(phrase)):
        return phrase
    source = replace(phrase.determiner.source, traits=frozenset({"pinned"}))
    return Determiner("exists", source)(phrase.nominal)


@primitive
def no_article(quantifier: Any) -> Any:
    if isinstance(quantifier, Determiner) and quantifier.source.words in ("a", "an", "the", "this"):
        raise Mismatch
    return quantifier


@primitive
def on_the_clock(time: Named) -> Named:
    if not (isinstance(time.term, Const) and time.term.name[0].isdigit()):
        raise Mismatch
    return time


@primitive
def uncounted(phrase: Phrase) -> Phrase:
    """ "Only one of the vans" is a number, and excludes nothing else."""
    if isinstance(phrase, Quantified) and (phrase.has("one") or phrase.has("numeral")):
        raise Mismatch
    return phrase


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
def personal(phrase: Phrase) -> Phrase:
    """A name, a pronoun or a definite: what can stand before another object."""
    if isinstance(phrase, Quantified) and not phrase.has("definite"):
        raise Mismatch
    return phrase


@primitive
def limiting(phrase: Phrase) -> Phrase:
    """A phrase that says how many at most."""
    count = phrase.determiner.count if isinstance(phrase, Quantified) else None
    if count is None or count.low:
        raise Mismatch
    return phrase


@primitive
def of_an_occurrence(phrase: Phrase) -> Phrase:
    """What happens by itself, so that "after a flood" compares no one with it."""
    if not (isinstance(phrase, Quantified) and phrase.nominal.head.endswith(_OCCURRENCES)):
        raise Mismatch
    return phrase


@primitive
def apiece(quantifier: Any) -> Determiner:
    """A numeral that "each" follows."""
    if not (isinstance(quantifier, Determiner) and quantifier.count):
        raise Mismatch
    return replace(quantifier, source=marked(quantifier.source, "pinned apiece"))
