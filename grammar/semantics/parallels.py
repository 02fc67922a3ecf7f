"""Noun phrases whose sense depends on the phrases beside them, and checks on which may go together."""

from collections.abc import Callable
from dataclasses import replace

from grammar.inflection import comparative
from grammar.lexicon import Word
from grammar.numbers import is_point_on_scale
from grammar.operations import subformulas
from grammar.semantics.base import Mismatch, Property, Scene, marked, primitive
from grammar.semantics.comparison import Matched
from grammar.semantics.groups import Group, domain, members_of, size_of
from grammar.semantics.nominals import Nominal, last_noun, noun
from grammar.semantics.phrases import (
    Determiner,
    Named,
    Phrase,
    Quantified,
    as_subject,
    determiner,
    pinned,
)
from grammar.semantics.predicates import Clause
from grammar.terms import TRUE, Const, Count, Formula, Source
from grammar.unscoped import Island, Stored

_TIMES = ("day", "week", "month", "year", "time", "morning", "afternoon", "evening")


@primitive
def noun_before(scene: Scene, phrase: Source, number: str) -> Nominal:
    """The noun of "that of the van", which is not the van's."""
    earlier = (
        p.nominal.head
        for p in scene.of_this_sentence("Simple")
        if isinstance(p, Quantified) and p.determiner.source.span[0] < phrase.span[0]
    )
    plurals = (n.head for n in scene.of_this_sentence("Head") if n.plural and number == "pl")
    head = next((noun for noun in plurals if noun not in phrase.words), None) or next(earlier, None)
    found = next((n for n in scene.latest("Head") if n.head == head), last_noun(scene, number))
    return Nominal(found.holds, found.head, number == "pl", elided=True)


@primitive
def short_for(first_part: Word, noun: Word) -> Word:
    """ "Parking space 3" is space 3."""
    if first_part.form.endswith("s") and first_part.lemma != "sale":
        raise Mismatch  # a verb, as in "holds box 3"
    return noun


@primitive
def distributing(adjunct: Callable[[Clause], Formula]) -> Callable[[Clause], Formula]:
    """An adjunct such as "on each day"."""
    said = subformulas(adjunct(lambda _: TRUE))
    if not any(isinstance(node, Stored) and node.quant.kind == "forall" for node in said):
        raise Mismatch
    return adjunct


@primitive
def shared(phrase: Phrase) -> Phrase:
    """To share the same room is to share a room."""
    if isinstance(phrase, Matched) and "same" in phrase.source.traits:
        return determiner("exists", phrase.source, "pinned")(phrase.nominal)
    return pinned(phrase)


@primitive
def annotated(member: Phrase, remark: Property, source: Source) -> Group:
    """A name in a list, with something said of it in passing."""
    return Group("and", (member,), source, (member(remark),))


@primitive
def undivided(nominal: Nominal, source: Source) -> Nominal:
    """The noun after the "either" that has no "or"."""
    if "or" in source.words.split():
        raise Mismatch
    return nominal


@primitive
def several_common_names(names: Group, source: Source) -> Group:
    """Three or more nouns with no article, which would each be unlikely by itself."""
    words = [term.name for term in members_of(names) if isinstance(term, Const)]
    if len(words) < 3 or not all(w.islower() for w in words) or all(w.endswith("s") for w in words):
        raise Mismatch
    if not source.words.endswith(words[-1]) or sum(bool(comparative(w)) for w in words) > 1:
        raise Mismatch  # "oak, elm, and ash trees", "red, green, or blue"
    return names


@primitive
def plural_weekday(day: Word, source: Source) -> Nominal:
    if not source.words.endswith("s"):
        raise Mismatch
    return noun(day._replace(plural=True))


@primitive
def picked_from(part: Callable[[Nominal], Phrase], whole: Phrase) -> Phrase:
    """A partitive. "One of three vans" is any one, whereas "one of the vans" may be a certain one."""
    if isinstance(part, Determiner) and isinstance(whole, Quantified):
        if part.kind == "forall" and whole.has("bare"):
            raise Mismatch  # in "are both of apples" the "both" belongs to the subject
        size = len(whole.nominal.members)
        if size and part.count == Count(size, size) and not (whole.nominal.size or size_of(whole)):
            raise Mismatch  # "two of the cooks, Al and Bo," names the two
        if "one" in part.source.traits and (whole.has("numeral") or whole.has("anaphoric")):
            part = replace(part, source=marked(part.source, "pinned"))
    return part(domain(whole))


@primitive
def plural_in_all(phrase: Phrase) -> Phrase:
    """ "Both judges", "Al and Bo"."""
    is_all = isinstance(phrase, Quantified) and phrase.determiner.kind == "forall"
    if not (is_all or (isinstance(phrase, Group) and phrase.connective == "and")):
        raise Mismatch
    return phrase


@primitive
def unmentioned(scene: Scene, nominal: Nominal) -> Nominal:
    """ "That day" is the day of an earlier event, where the sentence names no day."""
    phrases = scene.of_this_sentence("Simple")
    names = (p.term.name for p in phrases if isinstance(p, Named) and isinstance(p.term, Const))
    nouns = (p.nominal.head for p in phrases if isinstance(p, Quantified))
    if nominal.head in nouns or any(map(is_point_on_scale, names)):
        raise Mismatch
    return nominal


@primitive
def subject_noun(scene: Scene, number: str) -> Nominal:
    """The noun of "…on the same day as one baked by Bo", which is the subject's."""
    heads = (s.nominal.head for s in scene.of_this_sentence("Subject") if isinstance(s, Quantified))
    head = next(heads, None)
    found = next((n for n in scene.latest("Head") if n.head == head), last_noun(scene, number))
    return Nominal(found.holds, found.head, number == "pl", elided=True)


@primitive
def of_the_same_noun(nominal: Nominal, things: Nominal) -> Nominal:
    return replace(with_that_noun(nominal, things), plural=False)


@primitive
def with_that_noun(nominal: Nominal, things: Nominal) -> Nominal:
    if nominal.head != things.head:
        raise Mismatch
    return things


@primitive
def for_each_resumed(phrase: Phrase, clause: Formula) -> Formula:
    """ "For each van, if Al washes it…" or "…washes that van"."""
    if not (isinstance(phrase, Quantified) and phrase.determiner.kind == "forall"):
        raise Mismatch
    sources = [
        n.quant.source for n in subformulas(clause) if isinstance(n, Stored) and n.quant.source
    ]
    named_again = any("anaphoric" in s.traits and s.noun == phrase.nominal.head for s in sources)
    if not (named_again or any(s.words == "it" for s in sources)):
        raise Mismatch
    return as_subject(phrase)(lambda _: Island(clause))


@primitive
def picked_noun(scene: Scene) -> Nominal:
    """The noun of "the other": that of an earlier "one of the twins", else the last one."""
    phrases = (p for p in scene.of_this_sentence("Simple") if isinstance(p, Quantified))
    picked = next((p.nominal for p in phrases if p.nominal.part and p.nominal.head), None)
    found = picked or last_noun(scene, "sg")
    return Nominal(found.holds, found.head, elided=True)


@primitive
def last_thing(scene: Scene) -> Nominal:
    """The noun of "one from Bo", which is no day or week if anything else has been named."""
    found = last_noun(scene, "sg")
    things = (n for n in scene.of_this_sentence("Head") if n.head and n.head not in _TIMES)
    found = next(things, found) if found.head in _TIMES else found
    return Nominal(found.holds, found.head, elided=True)
