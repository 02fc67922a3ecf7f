"""Guesses what a variable ranges over when its noun is not one of the cast's."""

from dataclasses import replace

from grammar.operations import own_terms
from grammar.people import names_people
from grammar.terms import TRUE, Atom, Const, Equal, Quant, Term, Var
from interpreter.games.domains import SCENERY, Domain, is_placing
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.game import Ungrounded
from interpreter.games.regions import is_region
from interpreter.games.sorts import Sort
from interpreter.games.variables import Variable, described
from interpreter.games.words import AMOUNT_NOUNS, FELLOWS, PLACE_NOUNS, VERDICTS

_PARTS_OF_LINE = ("front", "rear", "back", "top", "bottom")
_SPANS = ("week", "month", "year", "season", "semester", "period")


def of_unknown_noun(v: Variable) -> Domain:
    world, q, nouns = v.world, v.q, tuple(v.nouns)
    partners = v.partners()
    sorts = list(partners.values())
    ranked = any(map(is_placing, v.atoms))
    if nouns[0] == "occasion" and world.times:
        return Domain(world.times, nouns, loose=True)
    if nouns[0] in FELLOWS and sorts:  # "Flo's opponent"
        return v.of_sort(sorts[0])
    if world.layout.network and world.layout.hub[0] in sorts and _is_held(v):
        return v.of_sort(world.layout.hub[0])  # "Al's supervisor"
    free = [s for s, sort in enumerate(v.cast.sorts) if s not in sorts and sort.members[1:]]
    if PLACE_NOUNS.intersection(nouns) and (own := _sort_equated(v)) is not None:
        return v.of_sort(own)  # "noon is the only time"
    if world.times and PLACE_NOUNS.intersection(nouns) and not _is_venue(v, free):
        return Domain(world.times, nouns, loose=True)
    if world.times and (nouns[0] in _PARTS_OF_LINE or is_region(v.cast, nouns[0])):
        return Domain(world.times, loose=True)
    is_headcount = nouns[0] == "number" and isinstance(q.restrictor, Quant)
    if is_headcount or _is_landmark(v):
        raise Ungrounded(nouns[0])
    if nouns[0] in _SPANS and nouns[0] in v.cast.scenery and _is_whole_span(v):
        return Domain(SCENERY, nouns)
    if _is_shared(v, partners):  # "the same team", "a group of three"
        free.sort(key=lambda s: (bool(v.cast.sorts[s].nouns), v.cast.sorts[s].ordered))
        free.sort(key=lambda s: not _suits(nouns[0], v.cast.sorts[s]))
        free.sort(key=lambda s: s != world.layout.owners.get(nouns[0]))
        return v.of_sort(free[0])._replace(doubt=0.3) if free else Domain(SCENERY, nouns)
    if free and _is_matched(v):  # "Monday's special is the same as Friday's"
        free.sort(key=lambda s: s not in world.layout.scale)
        return v.of_sort(free[0])._replace(doubt=0.3)
    if q.kind == "the" and (alias := v.alias()):
        return Domain(SCENERY, nouns, alias=alias)
    if world.times and ranked and (not partners or v.is_place()):
        return Domain(world.times, nouns, loose=True, doubt=1.0)
    is_described = v.mentions_cast()
    people = [sort for sort in free if are_people(v.cast.sorts[sort])]
    if people and names_people(nouns[0]) and q.kind != "the" and not is_described:
        return v.of_sort(people[0])._replace(doubt=0.3)
    if not (is_described or ranked) and _is_background(v):
        return Domain(SCENERY, nouns)
    single = q.kind in ("the", "exists") or (q.count is not None and q.count.high == 1)
    has_row = set(world.layout.hub) <= set(sorts)
    if has_row and free and not ranked and not _has_a_kind(v) and (q.count or q.kind == "forall"):
        nameless = [s for s in free if not v.cast.sorts[s].nouns]
        if nameless and q.count and v.is_had_by(world.layout.hub):
            return v.of_sort(nameless[0])._replace(doubt=0.3)  # "studies exactly one instrument"
        if not is_described and (nameless or not (single or q.kind == "forall")):
            return v.of_sort((nameless or free)[0])._replace(doubt=0.3)
    if has_row and not ranked and len(set(sorts)) == len(world.layout.hub):
        if not (is_described and world.columns):
            return Domain(SCENERY, nouns)
    if single and not is_described and not ranked and not (q.count and sorts):
        if len(set(sorts)) < 2 or any(_has_all(atom, partners) for atom in v.atoms):
            return Domain(SCENERY, nouns)
    return Domain(world.rows, nouns, loose=True, doubt=0.3)


def _has_a_kind(v: Variable) -> bool:
    """What is "of some type" is a thing, and not itself one of the types."""
    owners = (v.binder(t) for a in v.atoms if a.args[0] == v.q.var and (t := a.role("of")))
    return any(KIND_NOUNS.intersection(described(q)[0][:1]) for q in owners if q)


def _is_held(v: Variable) -> bool:
    return names_people(v.nouns[0]) and any(atom.role("of") for atom in v.atoms)


def _sort_equated(v: Variable) -> int | None:
    """The column, other than the scale, of a member that it is said to be."""
    pairs = (own_terms(node) for node in v.nodes if isinstance(node, Equal))
    names = (t for pair in pairs if v.q.var in pair for t in pair if isinstance(t, Const))
    sorts = (sort for name in names for sort in v.sorts_of(name))
    return next((s for s in sorts if s in v.world.columns and (s,) != v.world.layout.scale), None)


def _is_venue(v: Variable, free: list[int]) -> bool:
    """Whether "the same place" is not a place in the order, since there is one for each."""
    is_shared = v.nouns[0] == "place" and _is_shared(v, v.partners())
    has_venues = any(not v.cast.sorts[sort].ordered for sort in free)
    return is_shared and has_venues and len(v.world.times) >= len(v.world.rows)


def _suits(noun: str, sort: Sort) -> bool:
    """Whether a noun that fits many sorts is apt for this one."""
    if noun in AMOUNT_NOUNS:
        return sort.is_amount
    if noun in VERDICTS:
        return len(sort.members) == 2 and not sort.nouns
    return noun in KIND_NOUNS and sort.quality and not sort.nouns


def _is_landmark(v: Variable) -> bool:
    """Whether things come before or after it, though it is not in the cast: "the interval"."""
    noun = v.q.restrictor
    if v.q.kind != "the" or not isinstance(noun, Atom) or len(noun.args) > 1:
        return False
    alone = [a for a in v.atoms if len(a.args) == 2 and a.role("occasion")]
    ordered = any(atom.predicate.kind == "order" for atom in v.atoms)
    return not noun.predicate.modifiers and bool(alone or ordered)


def _is_whole_span(v: Variable) -> bool:
    """ "During the year", "each week": the time that the whole game takes."""
    is_bare = isinstance(v.q.restrictor, Atom) and len(v.q.restrictor.args) == 1
    is_all = v.q.kind in ("the", "forall") and not any(map(is_placing, v.atoms))
    return is_bare and is_all and all(sort.nouns or not sort.ordered for sort in v.cast.sorts)


def _is_background(v: Variable) -> bool:
    """Whether the members around it are related without it: "the train stops at P on trip 1"."""
    if v.q.count or any(isinstance(n, Equal) and v.q.var in own_terms(n) for n in v.nodes):
        return False
    if v.q.kind == "the" and isinstance(v.q.restrictor, Atom):
        if len(v.q.restrictor.args) == 1 and v.nouns[0] in v.cast.scenery:
            return True
    verbs = [atom for atom in v.atoms if atom.predicate.kind == "verb"]
    around = ({s for t in a.args if t != v.q.var for s in v.sorts_of(t)} for a in verbs)
    enough = max(2, len(v.world.layout.hub) + 1)
    return bool(verbs) and all(len(sorts) >= enough for sorts in around)


def _is_matched(v: Variable) -> bool:
    """Whether it is said to be the same as another thing of its noun that has another owner."""
    pairs = (own_terms(n) for n in v.nodes if isinstance(n, Equal))
    others = [t for pair in pairs if v.q.var in pair for t in pair if t != v.q.var]
    for other in others:
        if isinstance(other, Var) and other in v.outer:
            known = v.outer[other]
            if not known.loose and known.nouns == tuple(v.nouns):
                return True
        elif (binder := v.binder(other)) and described(binder)[0] == v.nouns:
            rivals, own = (
                Variable(v.world, replace(q, body=TRUE), v.outer, v.senses).partners()
                for q in (binder, v.q)
            )
            if own and list(own.values()) == list(rivals.values()):
                return True
    return False


def _has_all(atom: Atom, partners: dict[Term, int]) -> bool:
    """Whether one atom relates all that the variable does, so that it ties nothing together."""
    return set(partners) <= set(atom.args)


def _is_shared(v: Variable, partners: dict[Term, int]) -> bool:
    """Whether several members of one sort stand in the same relation to it."""
    apart = v.partners(fellows=False)
    sorts = list(apart.values())
    is_setting = v.q.kind == "the" and not v.mentions_cast()
    if is_setting or not partners:
        return False
    if v.q.kind == "forall" and set(sorts).isdisjoint(v.world.layout.hub):
        return False  # "each room is painted in May or in June"
    counted = any(
        isinstance(n, Quant) and n.var in apart and n.count and n.count.low > 1 for n in v.nodes
    )
    if v.q.kind == "exists" and v.q.source and "same" not in v.q.source.words:
        return len(sorts) > len(set(sorts)) and len(set(sorts)) == 1
    return counted or len(sorts) > len(set(sorts))


def are_people(sort: Sort) -> bool:
    named = sort.members[0].istitle() and not sort.nouns
    return not sort.quality and (named or any(map(names_people, sort.nouns)))
