"""Settles the force of "any", of a generic "a", and of floated quantifiers."""

from dataclasses import replace

from grammar.numbers import is_point_on_scale
from grammar.operations import conjuncts, constants, disjoin, subformulas, substitute, transform
from grammar.semantics.base import Mismatch, marked
from grammar.terms import (
    And,
    Atom,
    Const,
    Count,
    Equal,
    Formula,
    Given,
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
from scope.places import Place, is_negative, places, source_of, stored_with
from scope.resolution.antecedents import TIMES

_DEFINING = frozenset({"consist", "comprise", "compose"})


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
            licensers = [node for node in licensers if _denies(node)]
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
            and any(map(_denies, place.above))
        ):
            return read_denied_repetitions(
                place.replaced(Stored(replace(place.quant, count=Count(2, None))))
            )
    return f


def _denies(node: Formula) -> bool:
    return isinstance(node, Not) or (isinstance(node, Stored) and is_negative(node.quant))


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


def read_bare_conditions(f: Formula) -> Formula:
    """ "If guests arrive" asks for some guests, though "if cats are mammals" speaks of all."""
    for place in stored_with(f, "bare"):
        body, parent = place.quant.body, place.above[-1] if place.above else None
        verbs = (n for n in subformulas(body) if isinstance(n, Atom) and n.predicate.kind == "verb")
        in_condition = isinstance(parent, Implies) and parent.condition is place.node
        if (
            in_condition
            and place.quant.kind == "forall"
            and any(verbs)
            and not isinstance(body, Not)
        ):
            return read_bare_conditions(recast(place, "exists", "bare", "pinned supposed"))
    return f


def read_bare_subjects(f: Formula, run: Run, in_game: bool) -> Formula:
    """ "Owls are in the barn" speaks of some owls. In a game, any bare subject may."""
    for place in stored_with(f, "bare"):
        q = place.quant
        nodes = list(subformulas(q.body))
        if q.kind != "forall" or any(isinstance(node, Not) for node in nodes):
            continue
        about = [node for node in nodes if isinstance(node, Atom) and q.var in node.args]
        is_there = all(a.predicate.name == "be" and (a.role("in") or a.role("at")) for a in about)
        located = is_there and bool(about) and bool(stored_with(q.body, "definite"))
        acts = all(atom.predicate.kind == "verb" for atom in about) and not _has_clause(
            q.restrictor
        )
        spread = acts and not any(isinstance(n, Modal) for n in nodes)
        chance = (
            0.8
            if located
            else 0.6
            if spread and (_has_each(nodes) or _is_dealt_out(about, q, nodes))
            else 0.15
            if in_game and acts
            else 0.0
        )
        if chance and run.pick([(chance, True), (1 - chance, False)]):
            return read_bare_subjects(recast(place, "exists", "bare", "pinned"), run, in_game)
    return f


def _is_dealt_out(about: list[Atom], q: Quant, nodes: list[Formula]) -> bool:
    """ "Prizes are given in all four classes", "reports are required for some of the trips"."""
    is_passive = all(atom.role("obj") == q.var and not atom.role("subj") for atom in about)
    wholes = (
        n.quant.var
        for n in nodes
        if isinstance(n, Stored)
        and (source_of(n).words == "all" or "partitive" in source_of(n).traits)
    )
    places_of_it = {atom.role(role) for atom in about for role in ("for", "in")}
    is_one_place = any(source_of(n).words.endswith("one") for n in nodes)
    return is_passive and not is_one_place and not places_of_it.isdisjoint(wholes)


def _has_each(nodes: list[Formula]) -> bool:
    """ "Lamps hang in each room" has no lamp in every room. "Each day" shares nothing out."""
    sources = (source for source in map(source_of, nodes) if "floated" not in source.traits)
    return any(source.words == "each" and source.noun not in TIMES for source in sources)


def read_stretches(f: Formula) -> Formula:
    """What one thing does from Monday to Friday, it does each day; several things share the days."""
    while place := next((p for p in places(f) if "stretch" in p.source.traits), None):
        assert isinstance(place.node, Quant)
        others = (
            n.quant for n in (*place.above, *subformulas(place.node)) if isinstance(n, Stored)
        )
        lone = all(q.kind == "the" for q in others) and not any(
            isinstance(n, Not) for n in place.above
        )
        f = place.replaced(replace(place.node, kind="forall" if lone else "exists", source=None))
    return f


def link_inversely(f: Formula, run: Run) -> Formula:
    """ "Every member of every crew" is seldom one who belongs to all the crews."""
    for host in places(f):
        if not (_is_every(host.node) and _is_every(inner := host.quant.restrictor)):
            continue
        assert isinstance(inner, Stored)
        if run.pick([(0.9, True), (0.1, False)]):
            within = Stored(replace(host.quant, restrictor=inner.quant.body))
            return link_inversely(host.replaced(Stored(replace(inner.quant, body=within))), run)
    return f


def _is_every(node: Formula) -> bool:
    return isinstance(node, Stored) and source_of(node).words in ("every", "each")


def read_shared_places(f: Formula, run: Run) -> Formula:
    """ "The cooks who sit in seats 1 and 2" are likely to have a seat each."""
    for place in stored_with(f, "and"):
        slots = conjuncts(place.quant.restrictor)
        names = (slot.member if isinstance(slot, Slot) else None for slot in slots)
        if not all(isinstance(name, Const) and is_point_on_scale(name.name) for name in names):
            continue
        hosts = (p for p, c in place.steps() if isinstance(p, Stored) and c is p.quant.restrictor)
        host = source_of(next(hosts, place.node))
        are_known = "partitive" in host.traits or (host.plural and "definite" in host.traits)
        if are_known and place.source.words != "both":
            if run.pick([(0.7, True), (0.3, False)]):
                source = replace(place.source, traits=frozenset({"or", "pinned"}), plural=False)
                either = replace(place.quant, restrictor=disjoin(*slots), source=source)
                return read_shared_places(place.replaced(Stored(either)), run)
    return f


def read_generics(f: Formula, run: Run, in_game: bool) -> Formula:
    """The subject "a cook" may mean every cook, in a rule or a definition."""
    for place in stored_with(f, "generic"):
        chance = _chance_of_generic(place, in_game) if "subject" in place.source.traits else 0.0
        if chance and run.pick([(chance, True), (1 - chance, False)]):
            return read_generics(recast(place, "forall", "generic", "free_choice"), run, in_game)
    return f


def _chance_of_generic(place: Place, in_game: bool) -> float:
    if _is_forbidden_on_condition(place):
        return 0.85
    frames = [node for node in place.above if not isinstance(node, Given | And)]
    if frames:  # "on any given day, a cook works one shift"
        return 0.6 * all(source_of(node).words.startswith("any") for node in frames)
    if _defines(place.quant):
        return 0.6
    match place.quant.body:
        case Not(Modal()) | Modal(_, Not()):
            return 0.9
        case Modal("must", duty) if _is_about_a_cast(duty) and not _has_clause(
            place.quant.restrictor
        ):
            return 0.05
        case Modal("must"):
            return 0.8 if _has_clause(place.quant.restrictor) else 0.45
        case Atom(predicate) | Not(Atom(predicate)) if predicate.kind == "noun":
            return 0.7
        case Not() if _has_clause(place.quant.restrictor):
            return 0.7
    # The rules of a game speak of no certain thing without naming it.
    is_general = _has_clause(place.quant.restrictor) or isinstance(place.quant.body, Not)
    return in_game * (0.6 if is_general else 0.15)


def _is_about_a_cast(duty: Formula) -> bool:
    """ "A coach must assign each of seven swimmers…" and "…must be on every team" speak of some coach."""
    return any(isinstance(node, Given) or _is_every(node) for node in subformulas(duty))


def _defines(q: Quant) -> bool:
    """ "A meal consists of a soup and a salad" mentions nothing in particular."""
    nodes = list(subformulas(q.body))
    verbs = {n.predicate.name for n in nodes if isinstance(n, Atom) and n.predicate.kind == "verb"}
    particular = any(
        isinstance(n, Given | Modal)
        or source_of(n).traits & {"definite", "partitive"}
        or source_of(n).words.startswith("exactly")
        for n in nodes
    )
    return bool(verbs) and verbs <= _DEFINING and not (particular or any(constants(q.body)))


def _has_clause(f: Formula) -> bool:
    return any(isinstance(node, Island) for node in subformulas(f))


def _is_forbidden_on_condition(place: Place) -> bool:
    """ "A tram is not cleaned unless it rains" speaks of every tram."""
    steps = [step for step in place.steps() if not isinstance(step[0], Given | Island)]
    match steps, place.quant.body:
        case [(Implies(_, consequence), child)], Not() | Modal(_, Not()):
            return child is consequence
    return False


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
