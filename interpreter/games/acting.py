"""What a verb says."""

from functools import partial

from grammar.terms import Atom, Count
from interpreter.games.atoms import Atoms, Meaning, is_own_part, members_of
from interpreter.games.cast.gathering import CHOOSING
from interpreter.games.constraints import Constraint, all_of, any_of, counted, negate
from interpreter.games.describing import of_word
from interpreter.games.domains import Domain, deed
from interpreter.games.game import Ungrounded
from interpreter.games.words import (
    ALONE,
    CLOSING,
    COMING,
    DENYING,
    GOING,
    LEFT_OUT,
    LINKING,
    OPENING,
    SIDES,
)
from interpreter.games.world import Entity


def of_verb(
    atoms: Atoms, atom: Atom, domains: list[Domain], fellows: bool, denied: bool
) -> Meaning:
    predicate, cast = atom.predicate, atoms.cast
    words = (predicate.participle, predicate.name)
    named = [m for word in words for m in cast.named(word) if cast.sorts[m.sort].quality][:1]
    taken = {sort for domain in domains for sort in domain.sorts}
    named = named or [m for m in deed(cast, predicate.name) if m.sort not in taken]
    named += [m for role in predicate.roles if role in SIDES for m in cast.named(role)]
    reflexive = atom.role("to" if predicate.name == "have" else "by")  # "has a room to itself"
    alone = reflexive in atom.args[:1] and len(atom.args) > 1
    for word in predicate.modifiers:
        if word in ALONE:
            alone = True
        elif cast.named(word):
            named += cast.named(word)[:1]
        elif word not in DENYING | LEFT_OUT and not (word == "again" and atoms.world.times):
            atoms.skip(word)
    cast_members = [index for index, domain in enumerate(domains) if domain.sorts]
    if not cast_members:
        if predicate.name != "be" and not atoms.lenient:
            raise Ungrounded(predicate.name)
        return lambda _: True
    is_bare = len(cast_members) == 1 and not (named or denied)
    if atoms.lenient and is_bare and _is_listed_only(atoms, domains):
        return lambda _: True  # "five talks are held" does not give each an audience
    if predicate.name in LINKING and len(atom.args) == 1 and not predicate.modifiers:
        if (
            domains[0].sorts != atoms.world.layout.hub
            or atoms.cast.sorts[domains[0].sorts[0]].ordered
        ):
            return lambda _: True  # "is left empty"
    if len(cast_members) == 1 and (kind := next(filter(cast.subtypes.get, words), "")):
        fits = of_word(atoms, kind, domains[cast_members[0]], True, False)  # "experienced"
        return lambda e: fits(e[cast_members[0]])
    roles = [predicate.roles[i] for i in cast_members]
    if roles == ["occasion"] and not named:  # nothing of the cast is there to happen
        atoms.unlikely.append(predicate.name)
    is_thing = not cast.sorts[domains[cast_members[0]].sorts[0]].ordered
    is_stop = roles in (["in"], ["at"]) and is_thing
    # "Al opens the show", "Al leads the parade"
    is_part = roles == ["subj"] and is_thing and atom.role("obj") and bool(atoms.world.times)
    is_end = predicate.name in OPENING | CLOSING and (roles == ["with"] or is_stop or is_part)
    if not atoms.lenient and (is_end or (is_part and predicate.name == "lead" and not named)):
        end = "last" if predicate.name in CLOSING else "first"
        return lambda e: atoms.world.rank(end, 1, e[cast_members[0]])
    timed = [i for i in cast_members if domains[i].sorts == atoms.world.layout.scale]
    if predicate.name in OPENING | CLOSING and len(cast_members) == 2 and timed == cast_members[1:]:
        return lambda e: _at_edge(atoms, predicate.name in OPENING, *(e[i] for i in cast_members))
    if roles == ["subj", "occasion"] and not named and (away := _time_away(atoms, atom)):
        return lambda e: negate(atoms.world.order(away, *(e[i] for i in cast_members)))
    if predicate.name == "win" and not named and _is_race(atoms, taken):
        return lambda e: atoms.world.rank("first", 1, tuple(members_of(e)))
    if predicate.name == "tie" and atoms.world.times:
        return lambda e: atoms.world.tied(*(e[index] for index in cast_members[:2]))
    if alone and not atoms.lenient:
        return lambda e: atoms.world.alone(e[cast_members[0]], members_of(e))
    is_shared = predicate.name == "share" and roles in (["obj"], ["subj", "obj"])
    if is_shared and not atoms.lenient and atom.role("with") is None:
        return lambda e: _shared(atoms, [e[index] for index in cast_members])
    if "again" in predicate.modifiers and _is_repeated(atoms, atom, domains):
        return partial(_twice, atoms)
    if predicate.name in CHOOSING and atom.role("from") and atoms.world.layout.selects:
        chosen = cast_members[0]
        return lambda e: all_of((atoms.related(e, fellows), atoms.world.link(e[chosen])))
    extra = tuple(named)
    if predicate.name == "be" and not extra:
        return lambda entities: is_own_part(entities) or atoms.related(entities, fellows)
    return lambda entities: atoms.related((*entities, extra), fellows)


def _time_away(atoms: Atoms, atom: Atom) -> str:
    """Where things only come, or only go, the side of an occasion on which their turn means absence.

    One who "is in the office when" another leaves has not left before then.
    """
    verb, said = atom.predicate, atoms.cast.scenery
    is_somewhere = not {"in", "on", "at", "aboard"}.isdisjoint((*verb.roles, *verb.modifiers))
    comes, goes = (not said.isdisjoint(words) for words in (COMING, GOING))
    if verb.name not in ("be", *LINKING) or not is_somewhere or comes == goes:
        return ""
    return "before" if goes else "after"


def _is_listed_only(atoms: Atoms, domains: list[Domain]) -> bool:
    sorts = {sort for domain in domains for sort in domain.sorts}
    return sorts <= set(atoms.world.columns) and all(atoms.cast.sorts[s].ordered for s in sorts)


def _is_repeated(atoms: Atoms, atom: Atom, domains: list[Domain]) -> bool:
    """Whether "again" says so itself, there being no other time that the atom names."""
    scale = atoms.world.layout.scale
    times = [t for t, d in zip(atom.args, domains, strict=True) if set(d.sorts) & set(scale)]
    return not times or atoms.uses[times[0]] > len(times)


def _shared(atoms: Atoms, entities: list[Entity]) -> Constraint:
    """That several have the last of these, among them the first if there are two."""
    world, (*sharer, thing) = atoms.world, entities
    sharers = [(m,) for m in atoms.cast.members(sharer[0][0].sort)] if sharer else world.rows
    several = counted((world.at(each, thing) for each in sharers), Count(2, None))
    return all_of((several, *(world.at(one, thing) for one in sharer)))


def _twice(atoms: Atoms, entities: tuple[Entity, ...]) -> Constraint:
    things = tuple(m for m in members_of(entities) if m.sort not in atoms.world.layout.scale)
    return counted((atoms.world.at(things, time) for time in atoms.world.times), Count(2, None))


def _at_edge(atoms: Atoms, begins: bool, thing: Entity, time: Entity) -> Constraint:
    """What lasts begins only once."""
    times = atoms.world.times if begins else atoms.world.times[::-1]
    beyond = times[: times.index(time)][-1:]
    outside = negate(any_of(atoms.world.at(thing, other) for other in beyond))
    return all_of((atoms.world.at(thing, time), outside))


def _is_race(atoms: Atoms, sorts: set[int]) -> bool:
    """Whether to win is to be first: a rival is named, and in a grid perhaps the race."""
    world, layout = atoms.world, atoms.world.layout
    if layout.selects or atoms.lenient or len(sorts) > len(layout.hub) or sorts & {*layout.scale}:
        return False
    return any(len(atoms.cast.members(sort)) == len(world.times) for sort in sorts)
