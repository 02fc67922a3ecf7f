"""What words say where the rows are linked to each other."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts, transform
from grammar.terms import Atom, Formula
from interpreter.games.atoms import Atoms, Meaning
from interpreter.games.constraints import Constraint
from interpreter.games.domains import Domain, is_placing, takes_fellows
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.game import Ungrounded
from interpreter.games.sorts import key
from interpreter.games.words import DIRECTING, MUTUAL
from interpreter.games.world import Entity, World


def of_link(
    atoms: Atoms, atom: Atom, domains: list[Domain], peers: list[tuple[int, int]]
) -> Meaning | None:
    """What an atom says of the links, if it is about them."""
    world, name = atoms.world, atom.predicate.name
    if key(name) in KIND_NOUNS or "as" in atom.predicate.roles:
        return None
    ends = [index for index, domain in enumerate(domains) if domain.sorts]
    if peers and _is_row(world, domains[peers[0][0]]):
        if len(ends) > 2:
            raise Ungrounded(name)
        return lambda e: world.edge(e[ends[0]][0], e[ends[1]][0])
    if not _may_link(atoms, atom) or len(ends) != len(domains) or len(ends) > 2:
        return None
    if len(ends) == 2:  # "the captain supervises Al"
        return lambda e: _linked(world, e[0], e[1])
    is_source = atom.predicate.roles[0] == "subj"
    return lambda e: _linked(world, e[0], ()) if is_source else _linked(world, (), e[0])


def _may_link(atoms: Atoms, atom: Atom) -> bool:
    """Whether a verb with an end missing, or named by a title, is one that links."""
    verb = atom.predicate
    if verb.kind != "verb" or verb.name not in DIRECTING or atoms.cast.doing(verb.name):
        return False
    return not atoms.cast.named(verb.name)


def _is_row(world: World, domain: Domain) -> bool:
    """Whether its values are rows in their own right, and do not stand in for other things."""
    return domain.sorts == world.layout.hub and not (domain.loose and domain.nouns)


def _linked(world: World, source: Entity, target: Entity) -> Constraint:
    return world.of_rows(source, target, lambda a, b: world.edge(a[0], b[0]))


def is_one_way(atom: Atom, domains: list[Domain]) -> bool:
    """ "Al supervises Bo" and "Al reports to Bo", unlike "Al is connected to Bo"."""
    verb = atom.predicate
    is_peers = len(domains) == 2 and domains[0].sorts == domains[1].sorts != ()
    is_mutual = takes_fellows(atom) or verb.name in MUTUAL
    return is_peers and verb.kind == "verb" and verb.roles[0] == "subj" and not is_mutual


def with_pairs_linked(f: Formula) -> Formula:
    """In a network, "Al and Bo are connected" says one thing of both."""

    def linked(node: Formula) -> Formula:
        said = [p for p in conjuncts(node) if isinstance(p, Atom) and p.predicate.kind != "noun"]
        if len(said) != 2 or said[0].predicate != said[1].predicate or len(said[0].args) != 1:
            return node
        if said[0].predicate.name == "be" or is_placing(said[0]):
            return node
        link = replace(said[0].predicate, roles=(*said[0].predicate.roles, "with"))
        rest = (part for part in conjuncts(node) if part not in said)
        return conjoin(*rest, Atom(link, (*said[0].args, *said[1].args)))

    return transform(f, linked)
