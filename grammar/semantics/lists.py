"""The lists that name a noun's members, and so close it."""

from dataclasses import replace
from itertools import pairwise

from grammar.inflection import comparative
from grammar.operations import conjoin
from grammar.semantics.allotments import Allotted, Partnered, allot, pair_off
from grammar.semantics.base import (
    Mismatch,
    Property,
    anything,
    forall,
    marked,
    primitive,
)
from grammar.semantics.groups import Group, asides_of, how_many, members_of, one_of, size_of
from grammar.semantics.names import proper
from grammar.semantics.nominals import Nominal, restrict, thing
from grammar.semantics.phrases import Named, Phrase, Quantified, the, with_aside, with_asides
from grammar.semantics.predicates import Ordering, Roles, be
from grammar.terms import TRUE, Among, Const, Formula, Iff, Quant, Source

Names = Phrase | Allotted | Partnered


@primitive
def titled(nominal: Nominal, names: Group, source: Source) -> Phrase:
    """ "Senior cooks Al and Bo"."""
    return listed(the(source, nominal), proper(names))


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
        return allot(phrase, names)
    if isinstance(names, Partnered):
        return pair_off(phrase, names)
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
def all_of(names: Names) -> Group:
    if not isinstance(names, Group):
        raise Mismatch
    return replace(names, connective="and")


@primitive
def all_and_only(phrase: Phrase) -> Phrase:
    return and_no_other(phrase, thing())
