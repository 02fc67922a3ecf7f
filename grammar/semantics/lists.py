"""The lists that name a noun's members, and so close it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from grammar.inflection import comparative
from grammar.lexicon import Word
from grammar.numbers import is_point_on_scale
from grammar.operations import conjoin, constants
from grammar.semantics.base import (
    Mismatch,
    Property,
    anything,
    exists,
    forall,
    fresh,
    marked,
    primitive,
)
from grammar.semantics.groups import Group, asides_of, members_of, one_of, size_of
from grammar.semantics.nominals import Nominal, pin_plurals, restrict, thing
from grammar.semantics.phrases import Named, Phrase, Quantified, remarked, the, with_asides
from grammar.semantics.predicates import Ordering, Role, Roles, Words, be, lemma
from grammar.terms import TRUE, Among, Const, Count, Formula, Iff, Quant, Source, Term

_PARTS_OF_DAY = ("morning", "afternoon", "evening", "night")


@dataclass(frozen=True, slots=True)
class Allotted:
    """ "One for Al and one for Bo": the things are known by what each is linked to."""

    link: str
    labels: tuple[Term, ...]
    each: int = 1


@primitive
@dataclass(frozen=True, slots=True)
class Partnered:
    """ "Al and Bo, Cy and Di": each thing is a pair."""

    pairs: Sequence[Group]


Names = Phrase | Allotted | Partnered


@primitive
def title(first: Word, source: Source, last: Word) -> Named:
    """Two names with small words between them: "Tales of Winter", "Bo's Diner"."""
    words = source.words.removeprefix("the ")
    link = words[len(first.lemma) : len(words) - len(last.lemma)].replace(" 's", "'s")
    return Named(Const(first.lemma + link + last.lemma, position=first.span[0]))


@primitive
def spelt(source: Source, *words: Word) -> Named:
    """A phrase used as a name, as it is written: "ice skating", "Swiss chard", "Dexter's"."""
    name = " ".join(word.form for word in words) + "'s" * source.words.endswith("'s")
    return Named(Const(name, position=source.span[0]))


@primitive
def owned(owner: Word, source: Source, thing: Word) -> Named:
    return Named(Const(f"{owner.form}'s {thing.form}", position=source.span[0]))


@primitive
def sharing(noun: Word, names: Group) -> Group:
    """ "Elm and Oak avenues" are named Elm and Oak; the noun only says what they are."""
    kinds = {str(term.name)[0].isupper() for term in members_of(names) if isinstance(term, Const)}
    if len(kinds) > 1 or not noun.plural:
        raise Mismatch
    return names


@primitive
def proper(names: Group) -> Group:
    """A list that needs no mark to set it off, since no member could continue the noun."""
    terms = [term for term in members_of(names) if isinstance(term, Const)]
    if any(" " in term.name and term.name[0].islower() for term in terms):
        raise Mismatch
    return names


@primitive
def counted(phrase: Phrase) -> Phrase:
    """A noun phrase whose numeral or article shows that a list may follow."""
    if not (isinstance(phrase, Quantified) and (size_of(phrase) or phrase.has("definite"))):
        raise Mismatch
    if not how_many(phrase) and constants(phrase.nominal.of(fresh())):
        raise Mismatch  # "the songs played on Monday, Tuesday, and Friday"
    return phrase


@primitive
def tallied(phrase: Phrase, names: Names) -> Phrase:
    """A noun phrase whose numeral is the length of the list."""
    if not callable(names) or how_many(phrase) != len(members_of(names)):
        raise Mismatch
    return phrase


@primitive
def descriptions(phrase: Group) -> Group:
    """A list that does more than name things: "two cooks and a waiter"."""
    if all(isinstance(member, Named) or _is_bare(member) for member in phrase.members):
        raise Mismatch
    return phrase


def _is_bare(phrase: Phrase) -> bool:
    return isinstance(phrase, Quantified) and phrase.has("bare")


@primitive
def titled(nominal: Nominal, names: Group, source: Source) -> Phrase:
    """ "Senior cooks Al and Bo"."""
    return listed(the(source, nominal), proper(names))


@primitive
def allotment(link: Words, labels: Phrase) -> Allotted:
    return Allotted(lemma(link), members_of(labels))


@primitive
def allotted(parts: Sequence[Allotted]) -> Allotted:
    if len({part.link for part in parts}) > 1:
        raise Mismatch
    return Allotted(parts[0].link, tuple(label for part in parts for label in part.labels))


@primitive
def linked_by(participle: Words, labels: Allotted) -> Allotted:
    """In "one written by Al and one by Bo", the second is written too."""
    return replace(labels, link=lemma(participle, labels.link))


@primitive
def in_order(names: Phrase) -> Group:
    if not (isinstance(names, Group) and members_of(names)):
        raise Mismatch
    return replace(names, asides=(*names.asides, chain(names)))


@primitive
def chain(names: Phrase) -> Formula:
    """That each member of a list comes before the next."""
    return conjoin(*(Ordering("before")(a, b) for a, b in pairwise(members_of(names))))


@primitive
def listed(phrase: Phrase, names: Names) -> Phrase:
    """A noun phrase with the list that spells it out: "three cooks—Al, Bo, and Cy"."""
    if not isinstance(phrase, Quantified):
        raise Mismatch
    if isinstance(names, Allotted):
        return _allot(phrase, names)
    if isinstance(names, Partnered):
        return _pair_off(phrase, names)
    members, nominal, size = members_of(names), phrase.nominal, size_of(phrase)
    if not members:
        return _described(phrase, names)
    if len(set(members)) < len(members):
        raise Mismatch
    asides = (*nominal.asides, *asides_of(names))
    if isinstance(names, Group) and len(names.members) == how_many(phrase) < len(members):
        return with_aside(phrase, *asides_of(names))  # "two kinds: cats (F, G) and dogs (H, J)"
    alternatives = isinstance(names, Group) and names.connective == "or"
    if nominal.part and not nominal.members and nominal.size == len(members):
        closes = True  # "two of the five cooks—…"
    elif (
        nominal.part
        or (alternatives and size not in (None, len(members)))
        or not nominal.plural
        and alternatives
    ):
        closes = False  # "two of the cooks—Al and Bo", "one color: red or green"
        if not alternatives and size not in (None, len(members)):
            closes = not (nominal.members or nominal.size)
            if not closes or (size or 0) > len(members):
                raise Mismatch
    elif nominal.members or (nominal.size or size) not in (None, len(members)):
        raise Mismatch
    else:
        closes = bool(nominal.plural or size)
        if (len(members) > 1) != nominal.plural:
            raise Mismatch
    if not closes:
        picked = restrict(nominal, lambda x: Among(x, members))
        return replace(phrase, nominal=replace(picked, members=members, asides=asides))
    if size == len(members):
        source = marked(phrase.determiner.source, "cast")
        phrase = replace(phrase, determiner=replace(phrase.determiner, source=source))
    return replace(phrase, nominal=closed(nominal, names))


@primitive
def closed(nominal: Nominal, names: Names) -> Nominal:
    """A noun with the aside that these are all its members, which makes their number needless."""
    if not callable(names) or not (members := members_of(names)):
        raise Mismatch
    cast = forall(anything, lambda x: Iff(nominal.of(x), Among(x, members)))
    asides = (*nominal.asides, *asides_of(names))
    kept = (a for a in asides if not (isinstance(a, Quant) and a.kind == "count"))
    return replace(nominal, members=members, asides=(*kept, cast))


@primitive
def adding_up(whole: Phrase, parts: Phrase) -> Phrase:
    """Parts that are counted, unlike those of "teams made up of cooks and waiters"."""
    if not (isinstance(parts, Group) and sum(map(how_many, parts.members)) == how_many(whole)):
        raise Mismatch
    return parts


@primitive
def numbering(phrase: Phrase, number: Word) -> Phrase:
    if how_many(phrase) != number.number:
        raise Mismatch
    return phrase


@primitive
def and_no_other(phrase: Phrase, nominal: Nominal) -> Phrase:
    """ "Al and Bo and no other cooks"."""

    def said(body: Property) -> Formula:
        limit = forall(lambda x: conjoin(nominal.of(x), body(x)), lambda x: one_of(phrase, x))
        return conjoin(phrase(body), limit)

    return said


@primitive
def described_names(nominal: Nominal, names: Group) -> Group:
    """ "Senior cooks Al and Bo", of whom there may be more."""
    aside = conjoin(*map(nominal.of, members_of(proper(names))))
    return replace(names, asides=(*names.asides, aside))


@primitive
def within_range(times: Phrase) -> Property:
    """Being one of a run of days, months, hours or years."""
    members = members_of(times)
    names = [member.name for member in members if isinstance(member, Const)]
    if not all(
        is_point_on_scale(name) and not (name.isdecimal() and len(name) < 4) for name in names
    ):
        raise Mismatch
    return lambda x: Among(x, members)


@primitive
def spanning(period: Phrase, times: Phrase) -> Phrase:
    """ "A week, Monday through Friday"."""
    is_within = within_range(times)
    return remarked(period, lambda x: forall(is_within, lambda y: be((Role("in", x),), y)))


@primitive
def with_aside(phrase: Quantified, *asides: Formula) -> Quantified:
    return replace(
        phrase, nominal=replace(phrase.nominal, asides=(*phrase.nominal.asides, *asides))
    )


def _allot(phrase: Quantified, names: Allotted) -> Phrase:
    nominal = phrase.nominal
    if (nominal.size or size_of(phrase)) not in (None, len(names.labels) * names.each):
        raise Mismatch

    if any(isinstance(label, Const) and label.name in _PARTS_OF_DAY for label in names.labels):
        raise Mismatch  # they recur, so they pick out nothing

    each = Count(names.each, names.each)

    def has_one(label: Term) -> Formula:
        x = fresh()
        described = pin_plurals(nominal.of(x), "exists")
        return Quant("count", x, described, be((Role(names.link, label),), x), each)

    return with_aside(phrase, forall(lambda y: Among(y, names.labels), has_one))


def _pair_off(phrase: Quantified, names: Partnered) -> Phrase:
    if how_many(phrase) not in (0, len(names.pairs)) or phrase.has("bare"):
        raise Mismatch

    def exist(pair: Group) -> Formula:
        partners = members_of(pair)
        return exists(
            phrase.nominal.of, lambda x: conjoin(*(be((Role("in", x),), p) for p in partners))
        )

    return with_aside(phrase, *map(exist, names.pairs))


@primitive
def assorted(phrase: Phrase, portion: Quantified, link: Words, kinds: Quantified) -> Phrase:
    """ "Three scarves—one in each color"."""
    if not isinstance(phrase, Quantified) or portion.nominal.head:
        raise Mismatch

    def has_its_share(y: Term) -> Formula:
        x = fresh()
        linked = be((Role(lemma(link), y),), x)
        return Quant("count", x, phrase.nominal.of(x), linked, portion.determiner.count)

    return with_aside(phrase, kinds(has_its_share))


def _described(phrase: Quantified, parts: Phrase) -> Phrase:
    """ "Two bunks: an upper bunk and a lower bunk" holds of the whole and of each part."""
    if not isinstance(parts, Group):
        raise Mismatch
    nominal, total = phrase.nominal, phrase.nominal.size or size_of(phrase)
    sizes = [how_many(part) for part in parts.members]
    if total and all(sizes) and sum(sizes) != total:
        raise Mismatch
    cast = forall(anything, lambda x: Iff(nominal.of(x), one_of(parts, x)))
    if all(isinstance(p, Named) or _is_definite(p) for p in parts.members):
        return with_aside(phrase, cast)
    if not nominal.plural or parts.connective != "and":
        raise Mismatch
    if nominal.part or phrase.has("definite"):
        return with_aside(phrase, parts(nominal.of))
    return Group("and", (phrase, parts), parts.source)


def _is_definite(phrase: Phrase) -> bool:
    return isinstance(phrase, Quantified) and phrase.determiner.kind == "the"


def how_many(phrase: Phrase) -> int:
    """The number of things that a phrase stands for, or 0 if it does not say."""
    if not isinstance(phrase, Quantified):
        return len(members_of(phrase))
    return size_of(phrase) or phrase.nominal.size or int(not phrase.nominal.plural)


@primitive
def identified(phrase: Phrase, names: Names, items: Roles) -> Formula:
    """ "The three cooks are Al, Bo, and Cy"."""
    if not (isinstance(phrase, Quantified) and phrase.has("definite")) or not callable(names):
        raise Mismatch
    members = members_of(names)
    words = [m.name for m in members if isinstance(m, Const) and m.name[0].islower()]
    adjectives = len(words) < 3 or any(comparative(w) or w.endswith("ed") for w in words)
    common = len(words) == len(members) and adjectives and phrase.nominal.head != "color"
    alternatives = isinstance(names, Group) and names.connective != "and"
    if alternatives or (common and phrase.nominal.size != len(members)):
        raise Mismatch  # "the flags are red and white" lists no flags
    placed = replace(phrase, nominal=restrict(phrase.nominal, lambda x: be(items, x)))
    return with_asides(asides_of(listed(placed, names)), TRUE)


@primitive
def full_names(names: Phrase) -> Phrase:
    """Capitalised words, unlike the labels of "bays K and L"."""
    terms = [term for term in members_of(names) if isinstance(term, Const)]
    if not all(term.name[0].isupper() and not term.name.isupper() for term in terms):
        raise Mismatch
    return names


@primitive
def all_of(names: Names) -> Group:
    if not isinstance(names, Group):
        raise Mismatch
    return replace(names, connective="and")


@primitive
def capitalised(names: Phrase) -> Phrase:
    """Names that no ordinary word beside them could be taken for a part of."""
    words = [term.name.split() for term in members_of(names) if isinstance(term, Const)]
    one_label = len({name[0] for name in words}) == 1
    if any(name[-1].islower() or (name[0].islower() and not one_label) for name in words):
        raise Mismatch
    return names


@primitive
def linked(link: Words, names: Phrase) -> Phrase:
    """The names after a preposition, where only they are wanted."""
    return names


@primitive
def all_and_only(phrase: Phrase) -> Phrase:
    return and_no_other(phrase, thing())


@primitive
def so_many_each(number: Word, labels: Allotted, _repeated_noun: Word | None = None) -> Allotted:
    return replace(labels, each=number.number)


@primitive
def in_lower_case(word: Word) -> Word:
    """ "Depot 1" is the same thing as "depot 1"."""
    if " " in word.lemma or word.lemma.isupper():
        raise Mismatch
    return word._replace(lemma=word.lemma.lower())


@primitive
def in_period(times: Group, period: Phrase) -> Group:
    """ "Monday through Friday of one week"."""
    if not members_of(times):
        raise Mismatch
    is_within = within_range(times)
    aside = period(lambda x: forall(is_within, lambda y: be((Role("in", x),), y)))
    return replace(times, asides=(*times.asides, aside))


@primitive
def labels_only(names: Phrase) -> Phrase:
    """ "Table 1 and table 2", which a mere comma can set off from a whole clause."""
    words = [term.name.split() for term in members_of(names) if isinstance(term, Const)]
    if len({name[0] for name in words}) != 1 or len(words[0]) != 2:
        raise Mismatch
    return names
