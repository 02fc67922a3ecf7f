"""Nouns with their modifiers."""

from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from grammar.lexicon import Word
from grammar.operations import conjoin, conjuncts, disjoin, map_children, replace_node, subformulas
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
from grammar.semantics.clauses import embedded
from grammar.semantics.predicates import (
    Order,
    Predication,
    Role,
    Roles,
    Words,
    be,
    manner,
    predication,
)
from grammar.terms import TRUE, Atom, Count, Equal, Formula, Not, Quant, QuantKind, Source, Term
from grammar.unscoped import Island, Stored

_YEARS = range(1001, 2200)


@dataclass(frozen=True, slots=True)
class Nominal:
    """A predicate that remembers its head noun, and what is known of the things that fit it."""

    holds: Predication
    head: str = ""
    plural: bool = False
    size: int | None = None  # "the five cooks"
    members: tuple[Term, ...] = ()
    asides: tuple[Formula, ...] = ()
    elided: bool = False  # its noun is only a guess from what went before
    part: bool = False  # a determiner picks some of these, so a list after it names only those

    def __call__(self, items: Roles, x: Term) -> Formula:
        return self.holds(items, x)

    def of(self, x: Term) -> Formula:
        return self.holds((), x)


@primitive
def noun(word: Word) -> Nominal:
    def holds(items: Roles, x: Term) -> Formula:
        return predication(word.lemma, "noun", (Role("subj", x), *items))

    return Nominal(holds, word.lemma, word.plural)


@primitive
def thing() -> Nominal:
    return Nominal(be)


@primitive
def restrict(nominal: Nominal, condition: Property) -> Nominal:
    return replace(nominal, holds=lambda items, x: conjoin(nominal(items, x), condition(x)))


@primitive
def extend(nominal: Nominal, more: Roles) -> Nominal:
    """Give the noun itself more roles: "of" and the first parts of a compound."""
    return replace(nominal, holds=lambda items, x: nominal(more + items, x))


@primitive
def compounded(nominal: Nominal, *first_parts: Words) -> Nominal:
    parts = tuple(map(manner, first_parts))
    return replace(nominal, holds=lambda items, x: nominal(items + parts, x))


@primitive
def as_written(word: Word) -> str:
    return word.form


@primitive
def whole(nominal: Nominal) -> Nominal:
    """A noun that a list after it may close."""
    return replace(nominal, part=False)


@primitive
def either_noun(first: Nominal, second: Nominal) -> Nominal:
    """ "Dentists and pharmacists", "a dentist or pharmacist"."""
    return replace(second, holds=lambda items, x: disjoin(first(items, x), second(items, x)))


@primitive
def year(figure: Word) -> Word:
    if figure.number not in _YEARS:
        raise Mismatch
    return figure


def pin_plurals(description: Formula, kind: QuantKind) -> Formula:
    """ "The cooks on the two teams" are on either, and "the coach of the two teams" is one coach.

    A relative clause speaks for itself.
    """
    if isinstance(description, Island):
        return description
    f = map_children(description, lambda child: pin_plurals(child, kind))
    if isinstance(f, Stored) and (source := f.quant.source):
        if kind == "forall" and "and" in source.traits:
            return Stored(replace(f.quant, source=marked(source, "pinned")))
        if f.quant.kind == "forall" and "definite" in source.traits:
            kept = source.traits if kind == "forall" else frozenset[str]()
            return Stored(
                replace(f.quant, kind=kind, source=replace(source, traits=kept | {"pinned"}))
            )
    return f


@primitive
def sized(nominal: Nominal, number: Word | int) -> Nominal:
    """Presuppose how many there are."""
    size = number if isinstance(number, int) else number.number
    if size in _YEARS:
        raise Mismatch  # "the 1990 vintages"
    x = fresh()
    described = pin_plurals(nominal.of(x), "exists")
    stored = (part for part in conjuncts(described) if isinstance(part, Stored))
    each = next((s for s in stored if s.quant.source and s.quant.source.words == "each"), None)
    if each:  # "the three lamps on each side" are three to a side
        described = replace_node(described, each, each.quant.body)
    aside: Formula = Quant("count", x, described, TRUE, Count(size, size))
    if each:
        aside = replace(each.quant, body=aside, source=None)
    return replace(nominal, size=size, plural=size != 1, asides=(*nominal.asides, aside))


@primitive
def sized_again(scene: Scene, nominal: Nominal, number: Word) -> Nominal:
    """After "makes two trips", "those two trips" does not say that there are no others."""
    counted = sized(nominal, number)
    said = Count(number.number, number.number)
    phrases = (p for p in scene.of_this_sentence("Simple") if hasattr(p, "determiner"))
    if any(p.nominal.head == nominal.head and p.determiner.count == said for p in phrases):
        return replace(counted, asides=nominal.asides)
    return counted


@primitive
def some_of_the(nominal: Nominal) -> Nominal:
    """A noun that a list after it leaves open."""
    return replace(nominal, part=True)


@primitive
def elided_noun(scene: Scene, number: str, determiner: object = None) -> Nominal:
    """The noun of "each" or "the other three": the last plural one, else the last one, else any thing."""
    named = {getattr(getattr(p, "term", None), "name", "") for p in scene.latest("Simple")}
    nouns = [n for n in scene.latest("Head") if n.head and n.head not in named]
    latest = next((n for n in nouns if n.plural), nouns[0] if nouns else thing())
    kind = getattr(determiner, "kind", "")
    taken = _just_counted(scene) if kind == "forall" else []
    if latest.head in taken:
        latest = next((n for n in nouns if n.plural and n.head not in taken), latest)
    universal = kind == "forall" or not latest.plural
    counted = _last_share(scene, kind) or _last_counted_subject(scene, universal)
    counted = _counted_object(scene, kind) or counted
    if counted is not None and counted not in taken:
        latest = next((n for n in nouns if n.head == counted), latest if counted else thing())
    elif kind == "forall" and _is_of_a_setting(scene, latest):
        latest = thing()
    return Nominal(latest.holds, latest.head, number == "pl", elided=True, part=True)


def _is_of_a_setting(scene: Scene, nominal: Nominal) -> bool:
    """In "for a snack, each eats a pear", there is one snack, which "each" cannot range over."""
    heads = [n.head for n in scene.of_this_sentence("Head")]
    return not nominal.plural and nominal.head in heads and not scene.of_this_sentence("Clause")


@primitive
def noun_of_the_rest(scene: Scene) -> Nominal:
    """The noun of "the rest". After "Al and Bo are cooks", it is not the cooks that remain."""
    since = list(takewhile(lambda phrase: phrase[0] != "Clause", reversed(scene.phrases)))
    subject = next(iter(scene.latest("Subject")), None)
    is_named = all(hasattr(each, "term") for each in getattr(subject, "members", (subject,)))
    if not is_named or any(category == "Subject" for category, _ in since):
        return elided_noun(scene, "pl")
    wholes = (
        phrase.nominal
        for phrase in scene.of_this_sentence("Simple")
        if hasattr(phrase, "determiner") and phrase.nominal.plural and phrase.nominal.head
        if phrase.determiner.count or phrase.has("definite")
    )
    whole = next(wholes, thing())
    latest = next((n for n in scene.latest("Head") if whole.head and n.head == whole.head), thing())
    return Nominal(latest.holds, latest.head, True, elided=True, part=True)


def _just_counted(scene: Scene) -> list[str]:
    """In "sends two cooks to each", the cooks are not what "each" ranges over."""
    ends = ("Transitive", "VP", "Clause")
    since = takewhile(lambda phrase: phrase[0] not in ends, reversed(scene.phrases))
    phrases = (m for category, m in since if category == "Simple" and hasattr(m, "determiner"))
    return [phrase.nominal.head for phrase in phrases if phrase.determiner.count]


def _counted_object(scene: Scene, kind: str) -> str:
    """In "needs one cook for the lunch and one for the dinner", the second "one" is a cook."""
    if kind not in ("count", "exists"):
        return ""
    since = list(takewhile(lambda p: p[0] not in ("Transitive", "Clause"), reversed(scene.phrases)))
    if not any(category in ("Units", "Clusters") for category, _ in since[:4]):
        return ""
    phrases = [m for category, m in since if category == "Simple" and hasattr(m, "determiner")]
    counted = (p.nominal.head for p in phrases if p.determiner.count and not p.nominal.part)
    return next(counted, "")


def _last_share(scene: Scene, kind: str) -> str:
    """The noun that the last bare numeral left out: "two with plums and two with figs"."""
    for phrase in scene.of_this_sentence("Simple") if kind == "count" else ():
        nominal = getattr(phrase, "nominal", None)
        determiner = getattr(phrase, "determiner", None)
        if nominal and nominal.elided and determiner and determiner.kind == "count":
            return str(nominal.head)
    return ""


def _last_counted_subject(scene: Scene, universal: bool) -> str | None:
    """The noun that a parallel clause goes on counting: "one cook is in the vans, and two are…"."""
    finished = dropwhile(lambda phrase: phrase[0] != "Clause", reversed(scene.phrases))
    subject = next((meaning for category, meaning in finished if category == "Subject"), None)
    determiner = getattr(subject, "determiner", None)
    if subject is None or determiner is None:
        return None
    if determiner.kind == "forall":
        is_known = subject.nominal.head or subject.nominal.part
        return str(subject.nominal.head) if universal and is_known else None
    counted = subject.nominal.part or "numeral" in determiner.source.traits
    return str(subject.nominal.head) if counted else None


@primitive
def last_noun(scene: Scene, number: str) -> Nominal:
    """The noun of "the red one", "Bo's" or "that of Bo": that of the last whole phrase."""
    nouns = {n.head: n for n in reversed(scene.latest("Head")) if n.head}
    phrases = (getattr(m, "nominal", m) for m in scene.latest("Head Simple"))
    heads = (n.head for n in phrases if isinstance(n, Nominal) and n.head in nouns)
    latest = nouns.get(next(heads, ""), thing())
    return Nominal(latest.holds, latest.head, number == "pl", elided=True)


@primitive
def noun_named(name: str) -> Nominal:
    return noun(Word(name, name, (0, 0)))


@primitive
def person() -> Nominal:
    return noun_named("person")


@primitive
def other(nominal: Nominal, source: Source) -> Nominal:
    """Not the ones just named, which `scope` finds as it does a pronoun's antecedent."""
    words = replace(marked(source, "pronoun other"), noun=nominal.head)
    return restrict(nominal, lambda x: store("the", words, anything, lambda y: Not(Equal(x, y))))


@primitive
def other_so_many(nominal: Nominal, number: Word, source: Source) -> Nominal:
    """ "These three", or "the other three", whose number is part of describing them."""
    if source.words in ("the other", "the remaining"):
        return replace(other(nominal, source), size=number.number)
    return sized(nominal, number)


@primitive
def infinitival(nominal: Nominal, predicate: Property, kind: str) -> Nominal:
    """ "The first cook to arrive" arrives; "a right to vote" is a kind of right."""

    def holds(items: Roles, x: Term) -> Formula:
        described, clause = nominal(items, x), predicate(x)
        atoms = [node for node in subformulas(described) if isinstance(node, Atom)]
        ranked = any(a.predicate.kind == "rank" or a.predicate.name == "next" for a in atoms)
        if ranked != (kind == "ranked"):
            raise Mismatch
        return conjoin(described, clause if ranked else embedded("is", clause))

    return replace(nominal, holds=holds)


@primitive
def things() -> Nominal:
    return Nominal(be, plural=True)


@primitive
def last_plural(scene: Scene) -> Nominal:
    """The noun of "those who sing": a plural of this sentence, else any thing."""
    plurals = (n for n in scene.of_this_sentence("Head") if n.head and n.plural)
    latest = next(plurals, thing())
    return Nominal(latest.holds, latest.head, plural=True, elided=True)


@primitive
def beside_the_last(scene: Scene, nominal: Nominal, order: Order, source: Source) -> Nominal:
    """ "The next day" follows the day that was last spoken of."""
    earlier = (getattr(phrase, "nominal", None) for phrase in scene.latest("Simple"))
    if not any(n and n.head == nominal.head and not n.plural for n in earlier):
        raise Mismatch
    words = replace(marked(source, "pronoun anaphoric definite step"), noun=nominal.head)
    return restrict(nominal, lambda x: store("the", words, anything, lambda y: order(x, y)))


def is_ranked(nominal: Nominal) -> bool:
    x = fresh()
    atoms = (node for node in subformulas(nominal.of(x)) if isinstance(node, Atom))
    return any(atom.predicate.kind == "rank" and x in atom.args for atom in atoms)
