"""What an atom says of the members that take part in it."""

from functools import partial
from itertools import combinations

from grammar.operations import constants
from grammar.terms import Atom, Const, Count
from interpreter.games.acting import of_verb
from interpreter.games.atoms import Atoms, Meaning, members_of
from interpreter.games.constraints import Constraint, negate
from interpreter.games.denials import affirmed, is_denial
from interpreter.games.describing import said_of
from interpreter.games.domains import Domain, is_placing, takes_fellows
from interpreter.games.evidence import KIND_NOUNS, predicate_words
from interpreter.games.game import Ungrounded
from interpreter.games.networks import of_link
from interpreter.games.placing import placed
from interpreter.games.plans import across, apart
from interpreter.games.sorts import is_plural, key
from interpreter.games.steps import Setting
from interpreter.games.words import (
    ACROSS,
    IN_A_ROW,
    RIVALRY,
    SIDES,
    SPATIAL,
)
from interpreter.games.world import Entity, World


def meaning_of(atoms: Atoms, atom: Atom, domains: list[Domain], at: Setting) -> Meaning:
    """All that does not depend on the values is settled here, once."""
    atoms.touched.update(sort for domain in domains for sort in domain.sorts)
    predicate = atom.predicate
    if is_placing(atom):
        return placed(atoms, predicate, domains)
    words = predicate_words(predicate)
    peers = _peers(atom, domains)
    atoms.unlikely += _stray_labels(atoms, atom, domains)
    if atoms.world.layout.network and (link := of_link(atoms, atom, domains, peers)):
        return link
    if len(set(atom.args)) == 1 < len(atom.args) and ACROSS.intersection(words):
        peers = [(0, 1)]  # "kale is not across from kale"
    if peers and (spatial := SPATIAL.intersection(words)):
        if not spatial & ACROSS:
            raise Ungrounded(min(spatial))
        return lambda e: _facing(atoms.world, e[peers[0][0]], e[peers[0][1]])
    if atoms.world.times and (way := _journey(atom, peers)):
        step = Count(1, 1) if {"directly", "immediately", "straight"} & set(words) else None
        return lambda e: atoms.world.order("before", e[way[0]], e[way[1]], step)
    is_next = "directly" in words and "to" in words and bool(atoms.world.times)  # "coupled"
    if peers and (is_next or not IN_A_ROW.isdisjoint(words)):  # "numbered consecutively with"
        return lambda e: apart(atoms.world, e[peers[0][0]], e[peers[0][1]])
    fellows = takes_fellows(atom) and not any(map(atoms.cast.named, set(SIDES) & set(words)))
    is_label = predicate.kind == "noun" or (predicate.kind == "verb" and not fellows)
    if at.describing and constants(atom) and (is_label or predicate.name == "be"):
        # "The essay by Koh", where the essays go by their authors' names, need not be chosen.
        if peers == [(0, 1)] == [tuple(range(len(domains)))] and _is_plain_label(
            atoms, atom, domains
        ):
            return lambda e: e[0] == e[1]
        peers = []
    if predicate.kind == "verb":
        if not fellows and any(_clash(atoms, atom, domains, *pair) for pair in peers):
            if atoms.lenient or all(len(domains[i].values) == 1 for i in peers[0]):
                raise Ungrounded(predicate.name)
            atoms.unlikely.append(predicate.name)
        said = of_verb(
            atoms, Atom(affirmed(atoms, predicate), atom.args), domains, fellows, at.denied
        )
        if fellows and peers and not any(domains[index].loose for index in peers[0]):
            said = _in_company(atoms, said, peers[0], not RIVALRY.isdisjoint(words))
    else:
        if peers and not fellows and key(predicate.name) not in KIND_NOUNS:
            atoms.unlikely += [predicate.name] * _clash(atoms, atom, domains, *peers[0])
        said = said_of(atoms, affirmed(atoms, predicate), domains, at.describing)
    if is_denial(atoms, predicate, domains, in_company=bool(peers and fellows)):
        return lambda entities: negate(said(entities))
    return said


def _stray_labels(atoms: Atoms, atom: Atom, domains: list[Domain]) -> list[str]:
    """Nouns of the cast that were parsed as names, and so would stand for nothing."""
    cast, is_kind = atoms.cast, key(atom.predicate.name) in KIND_NOUNS
    return [
        term.name
        for term, domain in zip(atom.args, domains, strict=True)
        if isinstance(term, Const) and not (domain.sorts or is_kind)
        if (term == atom.args[0] and cast.sorts_named(term.name)) or _is_subtype(atoms, atom, term)
    ]


def _is_subtype(atoms: Atoms, atom: Atom, name: Const) -> bool:
    is_central = name in (atom.role("subj"), atom.role("obj"))
    return is_central and is_plural(name.name) and key(name.name) in atoms.cast.subtypes


def _is_plain_label(atoms: Atoms, atom: Atom, domains: list[Domain]) -> bool:
    said = atom.predicate
    is_own = said.kind == "verb" or key(said.name) in atoms.cast.sorts[domains[0].sorts[0]].nouns
    return is_own and not (said.modifiers or takes_fellows(atom) or domains[0].loose)


def _facing(world: World, first: Entity, second: Entity) -> Constraint:
    """A kind may be in several places, so two rows that have the kinds must face each other."""
    if first[0].sort not in world.columns or first[0].sort in world.layout.scale:
        return across(world, first, second)
    return world.of_rows(first, second, partial(across, world))


def _in_company(atoms: Atoms, said: Meaning, peers: tuple[int, int], are_rivals: bool) -> Meaning:
    """No one is in their own company. Rivals share a place for two, though they have teams."""

    def holds(entities: tuple[Entity, ...]) -> Constraint:
        first, second = (entities[index] for index in peers)
        if are_rivals and len(members_of(entities)) == 2 and (bouts := atoms.world.bouts):
            return atoms.world.share(first, second, bouts)
        return first != second and said(entities)

    return holds


def _clash(atoms: Atoms, atom: Atom, domains: list[Domain], first: int, second: int) -> bool:
    """Whether two things of one sort are related, as in a wrong parse: "Al is in Bo"."""
    pair = (domains[first], domains[second])
    if "as" in atom.predicate.roles or any(domain.loose for domain in pair):
        return False
    if isinstance(atom.args[first], Const) and isinstance(atom.args[second], Const):
        return pair[0].values != pair[1].values
    # One sort may go by two nouns: "the voyage in week 3".
    synonyms = len(atoms.cast.sorts[pair[0].sorts[0]].nouns) > 1
    return not synonyms or pair[0].nouns[:1] == pair[1].nouns[:1]


def _journey(atom: Atom, peers: list[tuple[int, int]]) -> list[int]:
    """The two stops of "goes from the mill to the forge"."""
    roles = atom.predicate.roles
    way = [roles.index(role) for role in ("from", "to") if role in roles]
    return way if atom.predicate.kind == "verb" and tuple(sorted(way)) in peers else []


def _peers(atom: Atom, domains: list[Domain]) -> list[tuple[int, int]]:
    """The pairs of different arguments that are of one sort."""
    return [
        (first, second)
        for first, second in combinations(range(len(domains)), 2)
        if atom.args[first] != atom.args[second]
        and len(domains[first].sorts) == 1
        and domains[first].sorts == domains[second].sorts
    ]
