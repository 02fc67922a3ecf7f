"""What a noun or an adjective says."""

from collections.abc import Callable, Iterable
from functools import partial

from grammar.terms import Predicate
from interpreter.games.atoms import Atoms, Meaning, is_own_part
from interpreter.games.constraints import Constraint, all_of, any_of
from interpreter.games.denials import undoes
from interpreter.games.domains import Domain, is_belonging
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.regions import is_region, region
from interpreter.games.sorts import Member, key
from interpreter.games.words import (
    ALONE,
    BELONGING,
    DENYING,
    ENDS,
    FELLOWS,
    GENERAL_NOUNS,
    NEVER_IDLE,
    PLACE_NOUNS,
)
from interpreter.games.world import Entity


def said_of(atoms: Atoms, predicate: Predicate, domains: list[Domain], describing: bool) -> Meaning:
    """A noun or an adjective, with its modifiers and whatever else it relates its thing to."""
    own, name = domains[0], key(predicate.name)
    others = [index for index, domain in enumerate(domains) if index and domain.sorts]
    if not own.sorts:
        if predicate.kind == "adjective" and not others:
            atoms.skip(name)
        return lambda _: True
    whole = " ".join((*predicate.modifiers, predicate.name))
    first_parts = " ".join(predicate.modifiers)
    words = [first_parts] if atoms.cast.named(first_parts) else [*predicate.modifiers]
    if atoms.cast.named(whole) and (predicate.modifiers or name not in own.nouns):
        words = [whole]
    elif name not in own.nouns:
        words.append(name)
    tests = [of_word(atoms, key(word), own, describing, bool(others)) for word in words]
    if not others and _says_chosen(atoms, predicate, describing):
        tests.append(atoms.world.link)
    same_kind = others and name in KIND_NOUNS and domains[others[0]].sorts == own.sorts

    is_role = name in FELLOWS or bool(atoms.cast.named(name))  # "Al's deputy" is with Al

    def holds(entities: tuple[Entity, ...]) -> Constraint:
        parts = [test(entities[0]) for test in tests]
        if same_kind:
            parts.append(entities[others[0]] == entities[0])
        elif len(others) == 1 and name in FELLOWS and (couples := atoms.world.couples):
            parts.append(atoms.world.share(entities[0], entities[others[0]], couples))
        elif others and name in FELLOWS and entities[0] == entities[others[0]]:
            return False
        elif others:
            parts.append(is_own_part(entities) or atoms.related(entities, is_role))
        return all_of(parts)

    return holds


def _says_chosen(atoms: Atoms, noun: Predicate, describing: bool) -> bool:
    """Whether it puts its thing in the whole that is chosen: "a plant in the bog", "a jury member"."""
    name, roles = key(noun.name), set(noun.roles)
    if is_belonging(atoms.cast, name) and (noun.modifiers or "of" in roles):
        return True
    is_part = name in (*BELONGING, "part") and "of" in roles and not describing
    return atoms.world.layout.selects and (is_part or not roles.isdisjoint(("in", "on")))


def of_word(
    atoms: Atoms, word: str, own: Domain, describing: bool, relational: bool
) -> Callable[[Entity], Constraint]:
    cast, world = atoms.cast, atoms.world

    def among(members: Iterable[Member]) -> Callable[[Entity], Constraint]:
        places = sorted(members)
        return lambda thing: any_of(world.at(thing, (member,)) for member in places)

    if word in cast.subtypes:
        return among(cast.subtypes[word])
    if word in GENERAL_NOUNS or any(
        word in (*cast.sorts[sort].nouns, *cast.sorts[sort].words) for sort in own.sorts
    ):
        return lambda _: True
    if members := cast.named(word):
        near = [member for member in members if member.sort in own.sorts] or members
        atoms.touched.add(near[0].sort)
        return among(near[:1])
    if sorts := cast.sorts_named(word):
        return (lambda _: True) if describing else among(cast.members(sorts[0]))
    if is_region(cast, word):
        places = region(world, word, world.scale_of(own.values[0]))
        return lambda thing: any_of(world.at(thing, place) for place in places)
    if word in ALONE:
        return lambda thing: world.alone(thing, thing)
    if word == "tied" and world.times:
        return world.tied
    is_chosen = world.layout.selects and not (describing or relational or word in NEVER_IDLE)
    if word in DENYING or undoes(atoms, word) or is_chosen:
        return world.link
    if word.split()[0] in ENDS and world.times:
        return partial(world.rank, word.split()[0], 1)
    number = word.partition(" ")[0]
    if number.isdecimal() and (members := _measured(atoms, number, own)):
        return among(members)  # "a three-year lease"
    if members := cast.find(word):  # "Austrian", for Austria
        return among(members[:1])
    if word in PLACE_NOUNS and world.times and describing:  # "the second place ribbon"
        return lambda _: True
    if not relational or word in NEVER_IDLE:
        atoms.skip(word)
    return lambda _: True


def _measured(atoms: Atoms, number: str, own: Domain) -> list[Member]:
    """The member that the number of a measure names: of the thing's sort, or of one with no noun."""
    members = atoms.cast.named(number)
    nameless = [m for m in members if not atoms.cast.sorts[m.sort].nouns]
    return [m for m in members if m.sort in own.sorts] or nameless[:1]
