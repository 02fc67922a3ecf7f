"""Finds the noun phrase that a list belongs to, when others stand between the two."""

from __future__ import annotations

from collections.abc import Callable

from grammar.semantics.base import Mismatch, Scene, exists, primitive
from grammar.semantics.groups import Group, asides_of, members_of, size_of
from grammar.semantics.lists import Allotted, listed
from grammar.semantics.phrases import Phrase, Quantified, with_asides
from grammar.semantics.predicates import Predication, Role, Roles, verb
from grammar.terms import TRUE, Among, Const, Formula, Term


def _total(phrase: Quantified) -> int | None:
    return phrase.nominal.size or size_of(phrase)


def _members(names: Phrase | Allotted) -> tuple[Term, ...]:
    return names.labels if isinstance(names, Allotted) else members_of(names)


def _waiting(scene: Scene, names: Phrase | Allotted) -> list[Quantified]:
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


def _fitting(scene: Scene, names: Phrase | Allotted) -> list[Quantified]:
    return [p for p in _waiting(scene, names) if _total(p) == len(_members(names))]


@primitive
def hosting(scene: Scene, phrase: Phrase, names: Phrase | Allotted) -> Phrase:
    """A list next to a plural belongs to it, unless only an earlier one has the right numeral."""
    if isinstance(phrase, Quantified) and not _total(phrase) and _fitting(scene, names):
        raise Mismatch
    return listed(phrase, names)


def _asides_for(hosts: list[Quantified], names: Phrase | Allotted) -> tuple[Formula, ...]:
    """What a list says of the first host, where all of that is an aside."""
    if not (hosts and _members(names)):
        raise Mismatch
    host = hosts[0]
    spelt_out = listed(host, names)
    if not isinstance(spelt_out, Quantified) or spelt_out.nominal.holds is not host.nominal.holds:
        raise Mismatch
    return tuple(a for a in spelt_out.nominal.asides if a not in host.nominal.asides)


def _hosts(scene: Scene, names: Phrase | Allotted) -> list[Quantified]:
    """Those with a numeral that fits, or else the first that has none."""
    uncounted = [p for p in _waiting(scene, names) if not (_total(p) or p.nominal.part)]
    return _fitting(scene, names) or uncounted[-1:]


@primitive
def extraposed(
    scene: Scene, clause: Callable[..., Formula], names: Phrase | Allotted
) -> Callable[..., Formula]:
    """A list that stands apart from its noun phrase."""
    asides = _asides_for(_hosts(scene, names), names)
    return lambda *arguments: with_asides(asides, clause(*arguments))


@primitive
def labelling(scene: Scene, names: Phrase) -> Predication:
    """ "Are numbered 1 through 6" names the subject's members, or else gives each some number."""
    hosts = _hosts(scene, names)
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
