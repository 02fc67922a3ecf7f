"""Whether a bare plural or an "a" speaks of all such things or of some."""

from grammar.operations import conjuncts, constants, free_variables, subformulas
from grammar.terms import (
    Among,
    And,
    Atom,
    Formula,
    Given,
    Implies,
    Modal,
    Not,
    Quant,
    Var,
)
from grammar.unscoped import Island, Stored
from scope.choices import Run
from scope.nouns import TIMES
from scope.places import Place, places, source_of, stored_with
from scope.resolution.force import is_every, recast

_DEFINING = frozenset({"consist", "comprise", "compose"})
_STATES = _DEFINING | {"be", "have", "contain", "include", "come", "need"}


def read_bare_conditions(f: Formula) -> Formula:
    """ "If guests arrive" asks for some guests, though "if cats are mammals" speaks of all."""
    for place in stored_with(f, "bare"):
        q = place.quant
        verbs = (
            n for n in subformulas(q.body) if isinstance(n, Atom) and n.predicate.kind == "verb"
        )
        if q.kind == "forall" and any(verbs) and not isinstance(q.body, Not) and _supposes(place):
            return read_bare_conditions(recast(place, "exists", "bare", "pinned supposed"))
    return f


def _supposes(subject: Place) -> bool:
    """Whether it opens a condition or a relative clause: "the barn in which owls nest"."""
    steps = (step for step in subject.steps() if not isinstance(step[0], Island | Modal | And))
    parent, child = next(steps, (None, None))
    if isinstance(parent, Implies):
        return parent.condition is subject.node
    q = parent.quant if isinstance(parent, Stored) else parent
    return (
        isinstance(q, Quant)
        and child is q.restrictor
        and q.kind != "group"
        and "subject" in subject.source.traits
    )


def read_bare_subjects(f: Formula, run: Run, in_game: bool) -> Formula:
    """ "Owls are in the barn" speaks of some owls. In a game, any bare subject may."""
    for place in stored_with(f, "bare"):
        q = place.quant
        nodes = [within.node for within in places(q.body) if not within.is_in_aside()]
        if q.kind != "forall" or any(isinstance(node, Not) for node in nodes):
            continue
        about = [node for node in nodes if isinstance(node, Atom) and q.var in node.args]
        is_there = all(a.predicate.name == "be" and (a.role("in") or a.role("at")) for a in about)
        located = is_there and bool(about) and bool(stored_with(q.body, "definite"))
        does = all(atom.predicate.kind == "verb" for atom in about)
        acts = does and not _has_clause(q.restrictor)
        spread = acts and not any(isinstance(n, Modal) for n in nodes)
        chance = (
            0.8
            if located or (does and _is_an_episode(place))
            else 0.6
            if spread and (_has_each(nodes) or _is_dealt_out(about, q, nodes))
            else 0.15
            if in_game and acts
            else 0.0
        )
        if chance and run.pick([(chance, True), (1 - chance, False)]):
            return read_bare_subjects(recast(place, "exists", "bare", "pinned"), run, in_game)
    return f


def read_bare_objects(f: Formula) -> Formula:
    """ "Sells caps only in red" speaks of all caps."""
    for place in stored_with(f, "bare"):
        q, said = place.quant, conjuncts(place.quant.body)
        if q.kind == "exists" and said and all(_only_limits(part, q.var) for part in said):
            return read_bare_objects(recast(place, "forall", "bare", "pinned"))
    return f


def _only_limits(said: Formula, x: Var) -> bool:
    match said:
        case Quant("forall", _, restrictor, body, _, None):
            return x in free_variables(restrictor) - free_variables(body)
    return False


def _is_an_episode(subject: Place) -> bool:
    """ "Guards open five gates—A, B, …" tells of some: a list makes it one occasion."""
    q = subject.quant
    atoms = (n for n in subformulas(q.body) if isinstance(n, Atom) and q.var in n.args)
    if not all(atom.role("subj") == q.var and atom.predicate.name not in _STATES for atom in atoms):
        return False
    root = subject.above[0] if subject.above else subject.node
    return any(isinstance(n, Among) and len(n.members) > 2 for n in subformulas(root))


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


def read_generics(f: Formula, run: Run, in_game: bool) -> Formula:
    """The subject "a cook" may mean every cook, in a rule or a definition."""
    for place in stored_with(f, "generic"):
        chance = _chance_of_generic(place, in_game) if "subject" in place.source.traits else 0.0
        if chance and run.pick([(chance, True), (1 - chance, False)]):
            return read_generics(recast(place, "forall", "generic", "free_choice"), run, in_game)
    return f


def pin_denied_objects(f: Formula, run: Run) -> Formula:
    """Who is "never in a pen that floods" is in no such pen, however fully it is described."""
    for place in stored_with(f, "generic"):
        is_barred = any(
            isinstance(node, Not)
            and (source_of(node).words == "never" or isinstance(node.body, Modal))
            for node in place.above
        )
        if (
            is_barred
            and _has_clause(place.quant.restrictor)
            and run.pick([(0.9, True), (0.1, False)])
        ):
            return pin_denied_objects(recast(place, "exists", "generic", "pinned"), run)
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
        case Not() if (
            _has_clause(place.quant.restrictor) or source_of(place.quant.body).words == "never"
        ):
            return 0.7
    # The rules of a game speak of no certain thing without naming it.
    is_general = _has_clause(place.quant.restrictor) or isinstance(place.quant.body, Not)
    return in_game * (0.6 if is_general else 0.15)


def _is_about_a_cast(duty: Formula) -> bool:
    """ "A coach must assign each of seven swimmers…" and "…must be on every team" speak of some coach."""
    return any(isinstance(node, Given) or is_every(node) for node in subformulas(duty))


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
