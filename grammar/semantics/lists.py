"""The lists that name a noun's members, and so close it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from grammar.lexicon import Word
from grammar.operations import conjoin
from grammar.semantics.base import Mismatch, Scene, anything, forall, fresh, primitive
from grammar.semantics.groups import Group, asides_of, members_of, one_of, size_of
from grammar.semantics.nominals import Nominal, restrict
from grammar.semantics.phrases import Named, Phrase, Quantified, the, with_asides
from grammar.semantics.predicates import Ordering, Role, Roles, Words, be, lemma
from grammar.terms import TRUE, Among, Const, Count, Formula, Iff, Quant, Source, Term


@dataclass(frozen=True, slots=True)
class Allotted:
    """ "One for Al and one for Bo": the things are known by what each is linked to."""

    link: str
    labels: tuple[Term, ...]


@primitive
def spelt(source: Source, *words: Word) -> Named:
    """A phrase used as a name, as it is written: "ice skating", "Swiss chard", "Dexter's"."""
    name = " ".join(word.form for word in words) + "'s" * source.words.endswith("'s")
    return Named(Const(name, position=source.span[0]))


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
def allotment(link: Words, label: Named) -> Allotted:
    return Allotted(lemma(link), (label.term,))


@primitive
def allotted(parts: Sequence[Allotted]) -> Allotted:
    if len({part.link for part in parts}) > 1:
        raise Mismatch
    return Allotted(parts[0].link, tuple(label for part in parts for label in part.labels))


@primitive
def in_order(names: Phrase) -> Group:
    if not (isinstance(names, Group) and (members := members_of(names))):
        raise Mismatch
    chain = conjoin(*(Ordering("before")(a, b) for a, b in pairwise(members)))
    return replace(names, asides=(*names.asides, chain))


@primitive
def listed(phrase: Phrase, names: Phrase | Allotted) -> Phrase:
    """A noun phrase with the list that spells it out: "three cooks—Al, Bo, and Cy"."""
    if not isinstance(phrase, Quantified):
        raise Mismatch
    if isinstance(names, Allotted):
        return _allot(phrase, names)
    members, nominal, size = members_of(names), phrase.nominal, size_of(phrase)
    if not members:
        return _described(phrase, names)
    if len(set(members)) < len(members):
        raise Mismatch
    asides = (*nominal.asides, *asides_of(names))
    alternatives = isinstance(names, Group) and names.connective == "or"
    if nominal.part and not nominal.members and nominal.size == len(members):
        closes = True  # "two of the five cooks—…"
    elif nominal.part or (alternatives and size != len(members) and not nominal.size):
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
    cast = forall(anything, lambda x: Iff(nominal.of(x), Among(x, members)))
    asides = tuple(a for a in asides if not (isinstance(a, Quant) and a.kind == "count"))
    return replace(phrase, nominal=replace(nominal, members=members, asides=(*asides, cast)))


def _with_aside(phrase: Quantified, *asides: Formula) -> Quantified:
    return replace(
        phrase, nominal=replace(phrase.nominal, asides=(*phrase.nominal.asides, *asides))
    )


def _allot(phrase: Quantified, names: Allotted) -> Phrase:
    nominal = phrase.nominal
    if (nominal.size or size_of(phrase)) not in (None, len(names.labels)):
        raise Mismatch
    if phrase.determiner.kind == "count" and not nominal.part:
        raise Mismatch  # said of these ones only, which "one … one …" after the clause does

    def has_one(label: Term) -> Formula:
        x = fresh()
        return Quant("count", x, nominal.of(x), be((Role(names.link, label),), x), Count(1, 1))

    return _with_aside(phrase, forall(lambda y: Among(y, names.labels), has_one))


def _described(phrase: Quantified, parts: Phrase) -> Phrase:
    """ "Two seats: a window seat and an aisle seat" holds of the whole and of each part."""
    if not isinstance(parts, Group):
        raise Mismatch
    nominal, total = phrase.nominal, phrase.nominal.size or size_of(phrase)
    sizes = [_how_many(part) for part in parts.members]
    if total and all(sizes) and sum(sizes) != total:
        raise Mismatch
    cast = forall(anything, lambda x: Iff(nominal.of(x), one_of(parts, x)))
    if all(isinstance(p, Named) or _is_definite(p) for p in parts.members):
        return _with_aside(phrase, cast)
    if not nominal.plural or parts.connective != "and":
        raise Mismatch
    if nominal.part or phrase.has("definite"):
        return _with_aside(phrase, parts(nominal.of))
    return Group("and", (phrase, parts), parts.source)


def _is_definite(phrase: Phrase) -> bool:
    return isinstance(phrase, Quantified) and phrase.determiner.kind == "the"


def _how_many(phrase: Phrase) -> int:
    """The number of things that a phrase stands for, or 0 if it does not say."""
    if not isinstance(phrase, Quantified):
        return len(members_of(phrase))
    return size_of(phrase) or phrase.nominal.size or int(not phrase.nominal.plural)


def _added(host: Quantified, names: Phrase | Allotted) -> tuple[Formula, ...]:
    """What a list says of a noun phrase, where all of that is an aside."""
    spelt_out = listed(host, names)
    if not isinstance(spelt_out, Quantified) or spelt_out.nominal.holds is not host.nominal.holds:
        raise Mismatch
    return tuple(a for a in spelt_out.nominal.asides if a not in host.nominal.asides)


@primitive
def extraposed(
    scene: Scene, clause: Callable[..., Formula], names: Phrase | Allotted
) -> Callable[..., Formula]:
    """A list that stands apart from its noun phrase: the last one with a numeral that fits."""
    start = names.source.span[0] if isinstance(names, Group) else float("inf")
    length = len(names.labels if isinstance(names, Allotted) else members_of(names))
    plurals = [
        phrase
        for phrase in scene.of_this_sentence("Simple")
        if isinstance(phrase, Quantified) and phrase.nominal.plural
        if phrase.determiner.source.span[0] < start
    ]
    fitting = [p for p in plurals if (p.nominal.size or size_of(p)) == length]
    uncounted = [p for p in plurals if not (p.nominal.size or size_of(p) or p.nominal.part)]
    if not (length and (hosts := fitting or uncounted[-1:])):
        raise Mismatch
    asides = _added(hosts[0], names)
    return lambda *arguments: with_asides(asides, clause(*arguments))


@primitive
def identified(phrase: Phrase, names: Phrase | Allotted, items: Roles) -> Formula:
    """ "The three cooks are Al, Bo, and Cy"."""
    if not (isinstance(phrase, Quantified) and phrase.has("definite") and isinstance(names, Group)):
        raise Mismatch
    members = members_of(names)
    common = all(isinstance(m, Const) and m.name[0].islower() for m in members)
    if names.connective != "and" or (common and phrase.nominal.size != len(members)):
        raise Mismatch  # "the flags are red and white" lists no flags
    placed = replace(phrase, nominal=restrict(phrase.nominal, lambda x: be(items, x)))
    return with_asides(asides_of(listed(placed, names)), TRUE)
