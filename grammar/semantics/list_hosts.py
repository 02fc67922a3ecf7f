"""Finds the noun phrase that a list belongs to, when others stand between the two."""

from collections.abc import Callable
from dataclasses import replace

from grammar.semantics.allotments import Allotted, Partnered
from grammar.semantics.amounts import exactly
from grammar.semantics.base import Mismatch, Scene, exists, primitive
from grammar.semantics.groups import Group, asides_of, domain, how_many, members_of, size_of
from grammar.semantics.lists import Names, listed
from grammar.semantics.nominals import Nominal, thing
from grammar.semantics.phrases import Determiner, Phrase, Quantified, with_asides
from grammar.semantics.predicates import Predication, Role, Roles, verb
from grammar.terms import TRUE, Among, Const, Count, Formula, Source, Term


def _total(phrase: Quantified) -> int | None:
    return phrase.nominal.size or size_of(phrase)


def _members(names: Names) -> tuple[Term, ...]:
    if isinstance(names, Allotted):
        return names.labels
    if isinstance(names, Partnered):
        return tuple(members_of(pair)[0] for pair in names.pairs)
    return members_of(names) if callable(names) else ()


def _waiting(scene: Scene, names: Names) -> list[Quantified]:
    """The plurals before a list that have no list yet, latest first."""
    start = min((m.position for m in _members(names) if isinstance(m, Const)), default=0)
    if isinstance(names, Group):
        start = names.source.span[0]
    units = [p for p in scene.of_this_sentence("Unit") if isinstance(p, Quantified)]
    taken = {p.determiner.source.span for p in units if p.nominal.members}
    return [
        phrase
        for phrase in scene.of_this_sentence("Simple")
        if isinstance(phrase, Quantified) and phrase.nominal.plural and not phrase.nominal.members
        if phrase.determiner.source.span not in taken and phrase.determiner.source.span[0] < start
    ]


def _fitting(scene: Scene, names: Names) -> list[Quantified]:
    closable = (p for p in _waiting(scene, names) if p.nominal.size or not p.nominal.part)
    return [p for p in closable if _total(p) == len(_members(names))]


@primitive
def hosting(scene: Scene, phrase: Phrase, names: Names) -> Phrase:
    """A list next to a plural belongs to it, unless only an earlier one has the right numeral."""
    if isinstance(phrase, Quantified) and not _total(phrase):
        size = exactly(len(_members(names)))
        if _fitting(scene, names) or (not phrase.has("bare") and _picks(scene, phrase) == size):
            raise Mismatch
        if phrase.has("bare") and _is_awaited(scene, size):
            raise Mismatch
    return listed(phrase, names)


@primitive
def bearing_labels(scene: Scene, phrase: Phrase, names: Names) -> Phrase:
    """In "six vases stand in niches numbered 1 through 6", the labels are those of the niches."""
    is_bare = isinstance(phrase, Quantified) and phrase.has("bare")
    return listed(phrase, names) if is_bare else hosting(scene, phrase, names)


def _is_awaited(scene: Scene, size: Count) -> bool:
    """Whether this is the sentence's first list, and a numeral before it gives its length."""
    numerals = (d for d in scene.of_this_sentence("Det") if isinstance(d, Determiner))
    return len(scene.of_this_sentence("Roster")) <= 1 and any(d.count == size for d in numerals)


def _picks(scene: Scene, phrase: Quantified) -> Count | None:
    """The "two" of "two of the cooks", given "the cooks"."""
    start = phrase.determiner.source.span[0]
    for part in scene.of_this_sentence("Part"):
        if isinstance(part, Determiner) and 0 < start - part.source.span[1] <= len(" out of "):
            return part.count
    return None


@primitive
def listed_noun(scene: Scene, sublist: Source) -> Nominal:
    """The noun that a sublist leaves out: that of the last plural with a numeral."""
    for phrase in scene.of_this_sentence("Simple"):
        if isinstance(phrase, Quantified) and (_total(phrase) or 0) > 1:
            if phrase.determiner.source.span[0] < sublist.span[0]:
                return Nominal(phrase.nominal.holds, phrase.nominal.head, plural=True)
    return replace(thing(), plural=True)


@primitive
def picking_from(
    scene: Scene, whole: Phrase, clause: Callable[..., Formula]
) -> Callable[..., Formula]:
    """ "Of the cooks, two sing and three dance": the first subject must take its noun from them."""
    nominal = domain(whole)
    subjects = scene.of_this_sentence("Subject")
    first = subjects[-1] if subjects else None
    if not (
        isinstance(first, Quantified) and first.nominal.part and first.nominal.head == nominal.head
    ):
        raise Mismatch
    return lambda *arguments: with_asides(nominal.asides, clause(*arguments))


def _asides_for(hosts: list[Quantified], names: Names) -> tuple[Formula, ...]:
    """What a list says of the first host, where all of that is an aside."""
    if not (hosts and _members(names)):
        raise Mismatch
    host = hosts[0]
    spelt_out = listed(host, names)
    if not isinstance(spelt_out, Quantified) or spelt_out.nominal.holds is not host.nominal.holds:
        raise Mismatch
    return tuple(a for a in spelt_out.nominal.asides if a not in host.nominal.asides)


def _hosts(scene: Scene, names: Names) -> list[Quantified]:
    """Those with a numeral that fits, or else the first that has none."""
    uncounted = [p for p in _waiting(scene, names) if not (_total(p) or p.nominal.part)]
    return _fitting(scene, names) or uncounted[-1:]


@primitive
def extraposed(
    scene: Scene, clause: Callable[..., Formula], names: Names
) -> Callable[..., Formula]:
    """A list that stands apart from its noun phrase."""
    asides = _asides_for(_hosts(scene, names), names)
    return lambda *arguments: with_asides(asides, clause(*arguments))


def _is_counted(part: Quantified) -> bool:
    return bool(size_of(part)) or (part.has("indefinite") and not part.nominal.plural)


@primitive
def with_its_parts(
    scene: Scene, clause: Callable[..., Formula], parts: Group
) -> Callable[..., Formula]:
    """ "Al stages five plays in May, two comedies and three tragedies"."""
    kinds = [part for part in parts.members if isinstance(part, Quantified) and _is_counted(part)]
    total = sum(map(how_many, kinds))
    earlier = (p for p in _waiting(scene, parts) if size_of(p) == total)
    host = next(earlier, None)
    determiners = scene.of_this_sentence("Det") + scene.of_this_sentence("Part")
    is_general = any(isinstance(d, Determiner) and d.kind == "forall" for d in determiners)
    if (
        host is None
        or is_general
        or not any(map(size_of, kinds))
        or len(kinds) < len(parts.members)
    ):
        raise Mismatch
    return lambda *arguments: with_asides((parts(host.nominal.of),), clause(*arguments))


@primitive
def labelling(scene: Scene, names: Phrase) -> Predication:
    """ "Are numbered 1 through 6" names the subject's members, or else gives each some number."""
    hosts = _hosts(scene, names)
    subject = next(iter(scene.of_this_sentence("Subject")), None)
    if isinstance(subject, Quantified) and subject.has("definite"):
        span = subject.determiner.source.span
        hosts = [p for p in _waiting(scene, names) if p.determiner.source.span == span] or hosts
    if hosts and (_total(hosts[0]) or hosts[0].has("definite")):
        asides = _asides_for(hosts, names)
        return lambda items, x: with_asides(
            asides, verb("label", (Role("obj", x), *items)) if items else TRUE
        )

    def labelled(items: Roles, x: Term) -> Formula:
        def has(y: Term) -> Formula:
            return verb("label", (Role("obj", x), Role("as", y), *items))

        return with_asides(asides_of(names), exists(lambda y: Among(y, members_of(names)), has))

    return labelled


@primitive
def some_of_many(phrase: Phrase) -> Phrase:
    """ "Seven" or "seven of the cooks", which a list narrows and does not close."""
    if not (isinstance(phrase, Quantified) and phrase.nominal.part):
        raise Mismatch
    return phrase
