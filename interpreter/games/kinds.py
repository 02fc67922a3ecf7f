"""Nouns for kinds, where the cast has the kinds only as subtypes."""

from dataclasses import replace
from functools import partial

from grammar.operations import conjoin, disjoin, transform
from grammar.terms import TRUE, Atom, Const, Formula, Predicate, Quant, Var
from interpreter.games.evidence import KIND_NOUNS, description
from interpreter.games.sorts import Cast, Member, key
from interpreter.games.words import CLASSIFYING
from interpreter.games.world import World

KIND_WORDS = KIND_NOUNS | CLASSIFYING | {"rank"}
_JOINS = {"exists": disjoin, "forall": conjoin}


def partition(cast: Cast) -> list[str]:
    """The subtypes that divide a sort among them, if some do."""
    parts: dict[frozenset[Member], str] = {}
    for word, members in cast.subtypes.items():
        if all(members.isdisjoint(other) for other in parts):
            parts[members] = word
    covered = frozenset[Member]().union(*parts)
    is_whole = len(parts) > 1 and covered == set(cast.members(min(covered).sort))
    return list(parts.values()) if is_whole else []


def with_kinds_as_subtypes(f: Formula, world: World) -> Formula:
    f = transform(f, partial(_as_subtype, world.cast))
    if not (kinds := partition(world.cast)):
        return f
    return transform(f, partial(_spelt_out, world, kinds))


def _as_subtype(cast: Cast, f: Formula) -> Formula:
    """A "kind of evergreens" is one of the evergreens."""
    if isinstance(f, Atom) and f.predicate.name in KIND_NOUNS and len(f.args) == 2:
        whole = f.role("of")
        if isinstance(whole, Const) and key(whole.name) in cast.subtypes:
            return Atom(Predicate(key(whole.name), "noun", f.predicate.roles[:1]), f.args[:1])
    return f


def _spelt_out(world: World, kinds: list[str], q: Formula) -> Formula:
    """ "Of the same genre" is said of one subtype or another, and "of each genre" of all."""
    if not (isinstance(q, Quant) and q.kind in _JOINS and isinstance(q.restrictor, Atom)):
        return q
    noun = "".join(description(q.restrictor, q.var)[0][:1])
    if noun not in KIND_WORDS or len(q.restrictor.args) > 1 or world.cast.sorts_named(noun):
        return q
    others = [world.cast.sorts[s] for s in world.columns if s not in world.layout.scale]
    if any(q.kind == "exists" or sort.quality or not sort.nouns for sort in others):
        return q  # those may be the kinds
    if noun in ("rank", "group", "class") and 0 < len(world.times) < len(world.rows):
        return q  # it may be a place that several have
    return _JOINS[q.kind](*(transform(q.body, partial(_of_kind, q.var, kind)) for kind in kinds))


def _of_kind(var: Var, kind: str, f: Formula) -> Formula:
    if not isinstance(f, Atom) or var not in f.args or len(set(f.args)) < 2:
        return f
    at = f.args.index(var)
    roles, args = (
        (f.predicate.roles[:at] + f.predicate.roles[at + 1 :]),
        f.args[:at] + f.args[at + 1 :],
    )
    is_noun = f.predicate.kind == "noun"
    rest = Atom(replace(f.predicate, roles=roles), args) if is_noun or args[1:] else TRUE
    return conjoin(rest, Atom(Predicate(kind, "noun", ("subj",)), args[:1]))
