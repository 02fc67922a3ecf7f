"""Restates a clause for the nouns of its verbless distributive: "one crate per van"."""

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import (
    conjoin,
    free_variables,
    rename_bound,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.base import Mismatch
from grammar.semantics.predicates import Role, be, predication
from grammar.terms import (
    TRUE,
    And,
    Atom,
    Const,
    Count,
    Equal,
    Formula,
    Given,
    Modal,
    Not,
    Quant,
    Source,
    Term,
    Var,
)
from grammar.unscoped import Island, Stored
from scope.places import NO_SOURCE, Place, is_negative, places, stored_with


def state_shares(f: Formula, fresh: Callable[[], Var]) -> Formula:
    while found := stored_with(f, "share"):
        f = _state(found[0], fresh)
        if len(stored_with(f, "share")) >= len(found):
            raise Mismatch  # a share inside a noun was copied with the noun
    return f


def limit_turns(f: Formula) -> Formula:
    """ "One plane departs at a time" sets a limit: it allows times when none does."""
    for turn in stored_with(f, "turn"):
        for parent, _ in turn.steps():
            count = parent.quant.count if isinstance(parent, Stored) else None
            if isinstance(parent, Stored) and count and count.low and count.high:
                limit = Stored(replace(parent.quant, count=Count(0, count.high)))
                return limit_turns(turn.ancestor(parent).replaced(limit))
    return f


def _state(place: Place, fresh: Callable[[], Var]) -> Formula:
    unit, inner = place.quant, place.quant.body
    if not isinstance(inner, Stored):
        raise Mismatch  # an earlier step has resolved the portion as something else
    portion, clause = inner.quant, inner.quant.body
    atom = _main_atom(clause)
    roles = dict(zip(atom.args, atom.predicate.roles, strict=True))
    binders = [n.quant for n in (*place.above, *subformulas(clause)) if isinstance(n, Stored)]
    binders = [q for q in binders if q.var in roles]

    link = next(t for t in place.source.traits if t.startswith("link:")).removeprefix("link:")
    described = unit.restrictor.quant if isinstance(unit.restrictor, Stored) else unit
    receiver = next((q for q in binders if _same_noun(q, described)), None)
    others = [q for q in binders if q is not receiver]
    shared = next((q for q in others if _same_noun(q, portion)), None) or _plural(others, roles)
    theme = roles[shared.var] if shared else "obj" if "obj" in roles.values() else "subj"
    if theme == "as":  # "hired as cooks, one cook per day"
        theme = atom.predicate.roles[0]
    if shared and portion.restrictor == TRUE and shared.kind != "group":
        portion = _borrowed(portion, shared, fresh)
    is_particular = "particular" in place.source.traits
    if receiver and unit.restrictor != TRUE and (not is_particular or roles[receiver.var] == "obj"):
        link = roles[receiver.var]

    # "Each day, three films are shown, one per screen" holds day by day.
    frames = [q for q in others if q is not shared and _is_distributive(q)]
    if not (shared and shared.kind == "count" and _source(shared).plural):
        frames = []
    copies = [_borrowed(replace(q, var=fresh(), source=None), q, fresh) for q in frames]
    # In "at a fair a cook bakes six pies, one per day" it is that same cook, at that same fair.
    known = [
        Role(roles[q.var], q.var)
        for q in others
        if q is not shared and q.var in place.variables()
        if q.kind == "exists" or (q.kind == "the" and roles[q.var] == "subj")
        if roles[q.var] not in (theme, link)
    ]
    if isinstance(agent := atom.role("subj"), Const) and "subj" not in (theme, link):
        known.append(Role("subj", agent))
    fronted = {q.var for q in others if shared and _source(q).span < _source(shared).span}
    items = (
        *(role for role in known if role.name == "subj"),
        Role(theme, portion.var),
        Role(link, unit.var),
        *(role for role in known if role.name != "subj" and role.term in fronted),
        *(Role(roles[q.var], copy.var) for q, copy in zip(frames, copies, strict=True)),
    )
    predicate = atom.predicate
    said = predication(predicate.name, predicate.kind, items, predicate.participle or "")
    if link == "of" or (link == "with" and is_particular and link not in roles.values()):
        # "two of bronze" says what they are, not what is done with them
        kind = Role(link, unit.var)
        rest = tuple(item for item in items if item != kind)
        done = predication(predicate.name, predicate.kind, rest, predicate.participle)
        said = conjoin(be((kind,), portion.var), done)
    source = replace(place.source, traits=frozenset({"stated_share"}))
    stated: Formula = Stored(replace(unit, body=Stored(replace(portion, body=said)), source=source))
    if is_particular:
        if described.count:  # "two with one door": each has one
            stated = Stored(replace(portion, body=Island(_said_of(unit, said))))
        else:
            stated = _said_of(unit, Stored(replace(portion, body=said)))
    for copy in reversed(copies):
        stated = replace(copy, body=stated)

    top = _top_of_clause(place, free_variables(stated))
    remainder = Place(place.node, place.above[len(top.above) :]).replaced(clause)
    return top.replaced(conjoin(remainder, stated))


def _said_of(unit: Quant, statement: Formula) -> Formula:
    """The statement, in the place where the unit's restrictor says which thing the unit is."""

    def fill(node: Formula) -> Formula:
        if isinstance(node, Equal) and node.left == unit.var:
            return substitute(statement, {unit.var: node.right})
        return node

    return transform(unit.restrictor, fill)


def _main_atom(clause: Formula) -> Atom:
    for place in places(clause):
        in_restrictor = any(
            isinstance(parent, Stored) and child is parent.quant.restrictor
            for parent, child in place.steps()
        )
        if isinstance(place.node, Atom) and not in_restrictor:
            if not any(isinstance(n, Given) and place.is_under(n.aside) for n in place.above):
                return place.node
    raise Mismatch


def _source(q: Quant) -> Source:
    return q.source or NO_SOURCE


def _same_noun(first: Quant, second: Quant) -> bool:
    return _source(first).noun == _source(second).noun != ""


def _plural(binders: list[Quant], roles: dict[Term, str]) -> Quant | None:
    """What a bare "one" is one of: the object if there are several of it, else the first plural."""
    several = [
        q
        for q in binders
        if _source(q).plural or q.kind == "forall" or (q.kind == "count" and roles[q.var] == "obj")
    ]
    return min(several, key=lambda q: (roles[q.var] != "obj", roles[q.var] != "subj"), default=None)


def _is_distributive(q: Quant) -> bool:
    return q.kind == "forall" and _source(q).words in ("each", "every", "per")


def _borrowed(q: Quant, lender: Quant, fresh: Callable[[], Var]) -> Quant:
    """The quantifier with another's restrictor."""
    restrictor = substitute(rename_bound(lender.restrictor, fresh), {lender.var: q.var})
    source = q.source and replace(q.source, noun=_source(lender).noun)
    return replace(q, restrictor=restrictor, source=source)


def _top_of_clause(place: Place, needed: set[Var]) -> Place:
    """The outermost operator of the clause that leaves the needed variables bound."""
    top = place
    for parent, child in place.steps():
        if isinstance(parent, Not) or (isinstance(parent, Stored) and is_negative(parent.quant)):
            raise Mismatch
        if isinstance(parent, Stored):
            if child is not parent.quant.body or parent.quant.var in needed:
                break
        elif not isinstance(parent, Given | Modal | And):
            break
        top = place.ancestor(parent)
    return top
