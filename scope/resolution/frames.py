"""Phrases that frame a whole clause, though they stand deep inside it or are copied in it."""

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import (
    conjoin,
    free_variables,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.base import marked
from grammar.terms import Atom, Formula, Given, Implies, Modal, Not, Quant, Var
from grammar.unscoped import Island, Slot, Stored
from scope.choices import Run
from scope.nouns import TIMES
from scope.places import Place, is_negative, places, source_of, stored_with


def read_frames(f: Formula, run: Run, fresh: Callable[[], Var]) -> Formula:
    """A phrase may set the scene for a rule, which then holds of each such thing."""
    for place in places(f):
        if isinstance(place.node, Stored) and _sets_a_scene(place) and _is_closed(place.quant):
            if run.pick([(0.8, True), (0.2, False)]):
                q = _hoisted(place, f, fresh())
                return replace(q, kind="forall", body=Island(q.body), source=None)
    return f


def _sets_a_scene(place: Place) -> bool:
    host, source = place.host(), place.source
    is_generic = "generic" in source.traits
    if host is None:  # "in a final, teams play twice"
        subject = place.quant.body
        is_general = isinstance(subject, Stored) and subject.quant.kind == "forall"
        is_bare = {"bare", "subject"} <= source_of(subject).traits
        return is_generic and is_general and is_bare and not place.above
    if source.words in ("a given", "any given"):  # "the days on which a given cook works"
        return any({"definite", "subject"} <= source_of(node).traits for node in place.hosts())
    if "subject" not in source_of(host).traits:
        return False
    if source.words == "each":  # "two of the days that Al works each week"
        return source.noun in TIMES and source_of(host).noun in TIMES
    is_forbidden = isinstance(host.quant.body, Not) and isinstance(host.quant.body.body, Modal)
    # "The loser of a game cannot play again".
    return is_generic and is_forbidden and place.above == (host,) and host.quant.kind == "the"


def share_any(f: Formula, fresh: Callable[[], Var]) -> Formula:
    """Those who are not "in the same seat at any meeting" are compared meeting by meeting."""
    for same in stored_with(f, "same"):
        copies = [p for p in places(same.quant.body) if p.source.words == "any"]
        for first, second in zip(copies, copies[1:], strict=False):
            if first.source == second.source and _is_a_setting(first.quant):
                body = Stored(_hoisted(first, same.quant.body, fresh()))
                return same.replaced(Stored(replace(same.quant, body=body)))
    return f


def frame_both(f: Formula) -> Formula:
    """What "cannot both be shown on any one day" may be shown on two days."""
    for both in stored_with(f, "distributed"):
        day = both.quant.body
        if both.source.words == "both" and isinstance(day, Stored) and _is_a_setting(day.quant):
            if source_of(day).words.startswith("any"):
                within = Stored(replace(both.quant, body=day.quant.body))
                return both.replaced(Stored(replace(day.quant, body=within)))
    return f


def _is_a_setting(q: Quant) -> bool:
    atoms = (node for node in subformulas(q.body) if isinstance(node, Atom))
    is_where = any(q.var in map(atom.role, ("at", "on", "in", "during")) for atom in atoms)
    return q.kind == "exists" and is_where and _is_closed(q)


def _is_closed(q: Quant) -> bool:
    return free_variables(q.restrictor) <= {q.var}


def _hoisted(phrase: Place, clause: Formula, x: Var) -> Quant:
    """The phrase's quantifier, over the clause, with all its copies standing for one thing."""

    def bind(node: Formula) -> Formula:
        if isinstance(node, Stored) and source_of(node) == phrase.source:
            return substitute(node.quant.body, {node.quant.var: x})
        return node

    q = phrase.quant
    return replace(
        q, var=x, restrictor=substitute(q.restrictor, {q.var: x}), body=transform(clause, bind)
    )


def limit_each(f: Formula) -> Formula:
    """Who "sells only tea in both Rome and Oslo" sells only tea in each."""
    for place in stored_with(f, "and"):
        only = place.above[-1] if place.above else None
        if isinstance(only, Quant) and only.restrictor is place.node and only.source is None:
            if only.kind == "forall" and place.source.words == "both":
                each = replace(place.quant, body=replace(only, restrictor=place.quant.body))
                return place.ancestor(only).replaced(Stored(each))
    return f


def bind_the_two(f: Formula) -> Formula:
    """In "if a team beats a team, the two teams swap places", they are those two."""
    if not isinstance(f, Implies):
        return f
    two = next((p for p in stored_with(f.consequence, "two") if p.source.words == "the"), None)
    some = [
        p
        for p in stored_with(f.condition, "indefinite")
        if two and p.source.noun == two.source.noun
    ]
    if two is None or len(some) != 2 or not all(_is_closed(p.quant) for p in some):
        return f
    members = (Slot(two.quant.var, p.quant.var) for p in some)
    source = replace(two.source, traits=frozenset({"and", "subject"}))
    pair = Stored(replace(two.quant, kind="group", restrictor=conjoin(*members), source=source))
    counted = two.ancestor(two.above[-1]) if two.above and isinstance(two.above[-1], Given) else two
    bound: Formula = Implies(f.condition, counted.replaced(pair))
    for place in reversed(some):
        bound = replace(_hoisted(place, bound, place.quant.var), kind="forall", source=None)
    return bound


def lift_denied_owners(f: Formula) -> Formula:
    """ "No cook's hat is red" says of no cook that his hat is."""
    for owned in stored_with(f, "owned"):
        q, owner = owned.quant, owned.quant.restrictor
        if q.kind == "the" and isinstance(owner, Stored) and is_negative(owner.quant):
            his = Stored(
                replace(
                    q,
                    kind="exists",
                    restrictor=owner.quant.body,
                    source=marked(owned.source, "pinned"),
                )
            )
            source = marked(source_of(owner), " ".join(owned.source.traits & {"subject"}))
            return lift_denied_owners(
                owned.replaced(Stored(replace(owner.quant, body=his, source=source)))
            )
    return f
