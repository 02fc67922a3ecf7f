"""Settles the force of "any", of stretches of days, and of floated quantifiers."""

from dataclasses import replace

from grammar.numbers import is_point_on_scale
from grammar.operations import conjuncts, disjoin, subformulas, substitute, transform
from grammar.semantics.base import Mismatch, marked
from grammar.terms import (
    And,
    Atom,
    Const,
    Count,
    Equal,
    Formula,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    QuantKind,
    Span,
)
from grammar.unscoped import Island, Slot, Stored
from scope.choices import Run
from scope.places import Place, denies, is_negative, places, source_of, stored_with


def recast(place: Place, kind: QuantKind, lost: str, gained: str = "") -> Formula:
    """The root, with the quantifier at this place given another force and other traits."""
    source = marked(replace(place.source, traits=place.source.traits - {lost}), gained)
    return place.replaced(Stored(replace(place.quant, kind=kind, source=source)))


def read_any(f: Formula) -> Formula:
    """ "Any" is existential under a negation or in a condition, and otherwise universal."""
    licensed: set[Span] = set()  # an elided copy has the force of the word that it copies
    while found := stored_with(f, "any"):
        licensers = [above for above, child in found[0].steps() if _is_downward(above, child)]
        if "least" in found[0].source.traits:
            licensers = [node for node in licensers if denies(node)]
        # "At most two boats moor at any pier" sets a limit for each pier.
        one_by_one = not found[0].source.plural or "pair" in found[0].source.traits
        span = found[0].source.span
        if span in licensed or (
            licensers and not (one_by_one and all(map(_sets_limit, licensers)))
        ):
            licensed.add(span)
            f = recast(found[0], "exists", "any", "pinned")
        elif "least" in found[0].source.traits:
            raise Mismatch  # "a single" is "any" only where it is denied
        else:
            f = recast(found[0], "forall", "any", "free_choice")
    return f


def read_denied_repetitions(f: Formula) -> Formula:
    """What is "never done twice" is not done three times either."""
    for place in places(f):
        if (
            place.source.words == "twice"
            and place.quant.count == Count(2, 2)
            and any(map(denies, place.above))
        ):
            return read_denied_repetitions(
                place.replaced(Stored(replace(place.quant, count=Count(2, None))))
            )
    return f


def _sets_limit(node: Formula) -> bool:
    count = node.quant.count if isinstance(node, Stored) else None
    is_pair = "pair" in source_of(node).traits
    return count is not None and count.low == 0 and bool(count.high) and not is_pair


def _is_downward(parent: Formula, child: Formula) -> bool:
    q = parent.quant if isinstance(parent, Stored) else parent
    if isinstance(q, Quant):
        if child is q.restrictor and q.kind == "forall":
            return True
        return is_negative(q) or q.kind == "few" or (q.count is not None and q.count.low == 0)
    return isinstance(parent, Not) or (isinstance(parent, Implies) and child is parent.condition)


def read_stretches(f: Formula, run: Run, in_game: bool) -> Formula:
    """What one thing does from Monday to Friday, it does each day; several things share the days."""
    while place := next((p for p in places(f) if "stretch" in p.source.traits), None):
        assert isinstance(place.node, Quant)
        chance = _chance_of_every_day(place, in_game)
        each = chance == 1 or (chance and run.pick([(chance, True), (1 - chance, False)]))
        f = place.replaced(replace(place.node, kind="forall" if each else "exists", source=None))
    return f


def _chance_of_every_day(stretch: Place, in_game: bool) -> float:
    if any(isinstance(node, Not) for node in stretch.above):
        return 0
    nodes = list(subformulas(stretch.node))
    host = stretch.host()
    above = stretch.above[len(stretch.ancestor(host).above) :] if host else stretch.above
    others = [n.quant for n in (*above, *nodes) if isinstance(n, Stored) and n.quant.kind != "the"]
    if not others:
        return 1
    agents = {n.role("subj") for n in nodes if isinstance(n, Atom)}
    several = [q for q in others if q.kind != "exists" or source_of(q).plural]
    if all(q.var in agents and q.kind == "forall" for q in several):
        return 0.3 if in_game else 0.7  # "the cooks work a long week from Monday to Friday"
    return 0


def read_parallel_ones(f: Formula) -> Formula:
    """In "two are red and one is blue", "one" is a number as "two" is."""
    for place in stored_with(f, "one"):
        parent = next((n for n in reversed(place.above) if not isinstance(n, Island)), None)
        if isinstance(parent, And) and place.quant.kind == "exists":
            first = parent.parts[0]
            first = first.body if isinstance(first, Island) else first
            count = first.quant.count if isinstance(first, Stored) else None
            if count and count.low == count.high != 0 and "numeral" in source_of(first).traits:
                one = replace(place.quant, kind="count", count=Count(1, 1))
                return read_parallel_ones(place.replaced(Stored(one)))
    return f


def link_inversely(f: Formula, run: Run) -> Formula:
    """ "Every member of every crew" is seldom one who belongs to all the crews."""
    for host in places(f):
        if not (is_every(host.node) and is_every(inner := host.quant.restrictor)):
            continue
        assert isinstance(inner, Stored)
        if run.pick([(0.9, True), (0.1, False)]):
            within = Stored(replace(host.quant, restrictor=inner.quant.body))
            return link_inversely(host.replaced(Stored(replace(inner.quant, body=within))), run)
    return f


def is_every(node: Formula) -> bool:
    return isinstance(node, Stored) and source_of(node).words in ("every", "each")


def read_shared_places(f: Formula, run: Run) -> Formula:
    """ "The cooks who sit in seats 1 and 2" are likely to have a seat each."""
    for place in stored_with(f, "and"):
        slots = conjuncts(place.quant.restrictor)
        names = (slot.member if isinstance(slot, Slot) else None for slot in slots)
        if not all(isinstance(name, Const) and is_point_on_scale(name.name) for name in names):
            continue
        host = source_of(place.host() or place.node)
        are_known = "partitive" in host.traits or (host.plural and "definite" in host.traits)
        if are_known and place.source.words != "both":
            if run.pick([(0.7, True), (0.3, False)]):
                source = replace(place.source, traits=frozenset({"or", "pinned"}), plural=False)
                either = replace(place.quant, restrictor=disjoin(*slots), source=source)
                return read_shared_places(place.replaced(Stored(either)), run)
    return f


def merge_floated(f: Formula) -> Formula:
    """A floated word belongs to the subject's quantifier, which "not both" draws under the "not"."""
    while found := [p for p in stored_with(f, "floated") if isinstance(p.quant.restrictor, Equal)]:
        place, word = found[0], found[0].source
        link = place.quant.restrictor
        assert isinstance(link, Equal)
        body = substitute(place.quant.body, {link.left: link.right})
        owners = [n for n in place.above if isinstance(n, Stored) and n.quant.var == link.right]
        if not owners:
            f = place.replaced(body)
            continue
        owner = place.ancestor(owners[0])
        old = owner.source
        if not old.plural:
            raise Mismatch
        if old.traits & {"pair", "bare"} and stored_with(owner.quant.restrictor, "peers"):
            f = place.replaced(body)  # "adjacent seats are not both free" is said of each pair
            continue
        if owner.quant.kind == "count":
            source = replace(marked(old, "distributed"), floated=word)
            body = transform(body, _as_exactly_one)
        else:
            source = replace(marked(old, "distributed"), words=word.words, span=word.span)
        subject = replace(owner.quant, source=source)
        between = Place(place.node, place.above[len(owner.above) + 1 :])
        if not place.is_under(owner.quant.body) and owner.quant.body is not place.node:
            f = place.replaced(body)  # in the subject's own relative clause
        elif word.words != "each" and any(isinstance(node, Or) for node in between.above):
            f = place.replaced(Stored(replace(subject, body=body)))  # "either both in or both out"
        elif word.words != "each" and _only_negates(between):
            under = replace(subject, body=body, source=marked(source, "pinned"))
            f = owner.replaced(between.replaced(Stored(under)))
        else:
            f = owner.replaced(Stored(replace(subject, body=between.replaced(body))))
    return f


def _as_exactly_one(node: Formula) -> Formula:
    """In "nine are each in one of three classes", each has its own class, and just one."""
    source = source_of(node)
    if isinstance(node, Stored) and {"one", "pinned"} <= source.traits:
        return Stored(replace(node.quant, kind="count", count=Count(1, 1)))
    return node


def _only_negates(place: Place) -> bool:
    negated = any(isinstance(node, Not) for node in place.above)
    return negated and all(isinstance(node, Not | Modal) for node in place.above)
