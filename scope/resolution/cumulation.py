"""The talks of Al and Bo are those of either, though the cooks who know Al and Bo know both."""

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import (
    conjuncts,
    rename_bound,
    replace_node,
    subformulas,
    transform,
    under_modal,
)
from grammar.semantics.base import marked
from grammar.terms import And, Atom, Formula, Given, Not, Or, Quant, Source, Var
from grammar.unscoped import Island, Stored
from scope.choices import Run
from scope.places import Place, places, source_of, stored_with
from scope.totals import is_for_each, without_asides


def read_cumulatively(f: Formula, run: Run) -> Formula:
    """A plural that describes another plural may be shared out among its members."""
    asked: set[object] = set()
    while place := next((p for p in places(f) if _is_open(p, asked)), None):
        asked.add(_phrase(place))
        chance = _chance(place)
        if chance and run.pick([(chance, True), (1 - chance, False)]):
            f = place.replaced(Stored(_some_of(place)))
            while copy := next((p for p in places(f) if _is_like(p, place)), None):
                f = copy.replaced(Stored(_some_of(copy)))
    return f


def share_runs(f: Formula, run: Run, fresh: Callable[[], Var]) -> Formula:
    """ "Al, Bo and Cy sing on three consecutive days": one of them on each."""
    for place in places(f):
        if not (_is_open(place, set()) or _is_some(place)):
            continue
        q = place.quant
        steps = sum(_is_step(node) for node in subformulas(q.body))
        fits = len(conjuncts(q.restrictor)) == steps + 1 if q.kind == "group" else True
        if (
            steps
            and fits
            and not stored_with(q.body, "peers")
            and run.pick([(0.7, True), (0.3, False)])
        ):
            return _anew_at_each_step(place, fresh)
    return f


def share_denied_runs(f: Formula, run: Run, fresh: Callable[[], Var]) -> Formula:
    """ "Red vans do not leave on two consecutive days" bars one red van after another, too."""
    for place in stored_with(f, "bare"):
        q = place.quant
        is_denied = q.kind == "forall" and isinstance(under_modal(q.body), Not)
        if is_denied and any(map(_is_step, subformulas(q.body))):
            if run.pick([(0.8, True), (0.2, False)]):
                return _anew_at_each_step(place, fresh)
    return f


def _anew_at_each_step(place: Place, fresh: Callable[[], Var]) -> Formula:
    some = _some_of(place)

    def of_some(node: Formula) -> Formula:
        if isinstance(node, Atom) and some.var in node.args:
            return rename_bound(Stored(replace(some, body=node)), fresh)
        return node

    return place.replaced(transform(place.quant.body, of_some))


def spread_bare_plurals(f: Formula, run: Run) -> Formula:
    """ "Houses in two towns" are each in one of them."""
    for place in stored_with(f, "bare"):
        q = place.quant
        for part in conjuncts(q.restrictor) if q.kind == "exists" else ():
            counted = without_asides(part)
            if isinstance(counted, Stored) and _holds_them(counted.quant, q.var):
                if run.pick([(0.9, True), (0.1, False)]):
                    within = replace_node(q.restrictor, part, counted.quant.body)
                    each = replace(counted.quant, body=Stored(replace(q, restrictor=within)))
                    return place.replaced(replace_node(part, counted, Stored(each)))
    return f


def _holds_them(places: Quant, x: Var) -> bool:
    link, count = places.body, places.count
    if not (isinstance(link, Atom) and link.role("subj") == x and count and count.low > 1):
        return False
    is_listed = "cast" in source_of(places).traits
    return places.var in map(link.role, ("in", "from", "for") if is_listed else ("in", "from"))


def read_divisions(f: Formula) -> Formula:
    """Cooks who are divided into teams are each in one, but a staff is divided into them all."""
    wholes = {
        n.quant.var for n in subformulas(f) if isinstance(n, Stored) and n.quant.kind == "the"
    }

    def into_all(node: Formula) -> Formula:
        match node:
            case Quant("exists", part, _, Atom() as atom, _, None):
                if atom.role("into") == part and atom.role("obj") in wholes:
                    return replace(node, kind="forall")
        return node

    return transform(f, into_all)


def _is_some(place: Place) -> bool:
    """Who "gives talks on two consecutive days" need not give the same ones."""
    if not (isinstance(place.node, Stored) and place.quant.kind == "exists"):
        return False
    traits = place.source.traits
    return "bare" in traits or ("generic" in traits and "subject" not in traits)


def _is_step(node: Formula) -> bool:
    """Whether it brings in the next place of a run."""
    if not (isinstance(node, Quant) and node.source is None):
        return False
    atoms = (part for part in conjuncts(node.restrictor) if isinstance(part, Atom))
    return any(atom.predicate.kind == "order" and atom.predicate.distance for atom in atoms)


def _some_of(place: Place) -> Quant:
    q = place.quant
    source = marked(replace(place.source, traits=place.source.traits - {"and"}), "pinned shared")
    if isinstance(q.restrictor, And) and q.kind == "group":
        return replace(q, restrictor=Or(q.restrictor.parts), source=marked(source, "or"))
    return replace(q, kind="exists", count=None, source=source)


def _phrase(place: Place) -> object:
    """The same for all copies. "Their" stands for the owners and for what they own."""
    return place.source.span, "resumed" in place.source.traits


def _is_like(copy: Place, place: Place) -> bool:
    return _phrase(copy) == _phrase(place) and _is_open(copy, set()) and _chance(copy) > 0


def _is_open(place: Place, asked: set[object]) -> bool:
    if not isinstance(place.node, Stored) or _phrase(place) in asked:
        return False
    q, source = place.quant, place.source
    if q.kind == "group":
        return "and" in source.traits and isinstance(q.restrictor, And) and source.words != "both"
    if q.kind == "count":
        return "cast" in source.traits
    return q.kind == "forall" and source.plural and "definite" in source.traits


def _chance(place: Place) -> float:
    if place.quant.kind == "count":
        return 0.75 if _is_shared_by_a_plural(place) or _describes_each(place) else 0.0
    if isinstance(place.quant.body, Not):
        return 0.0  # "the others" are none of them
    subject = _subject_over(place)
    if place.quant.kind == "group" and subject and subject.words.startswith("a total"):
        return 0.85 * (_roles_of(place) <= {"in", "on", "at", "to"})  # so many in the two together
    if place.quant.kind == "forall" and (_holds_a_number(place) or _roles_of(place) == {"among"}):
        return 0.8
    if place.quant.kind == "forall" and place.is_in_aside() and _is_known(_host_of_clause(place)):
        return 0.95  # "the cooks, who bake the pies," need not each bake them all
    in_clause = False
    for above, child in place.steps():
        if isinstance(above, Stored) and child is above.quant.restrictor:
            host = source_of(above)
            if above.quant.kind == "forall" and host.plural and host.traits & {"definite", "bare"}:
                # "The days on which the cooks work" are those of any of them.
                return 0.2 if in_clause and "subject" not in place.source.traits else 0.8
            is_counted = above.quant.kind == "count" and host.plural
            return 0.7 * (is_counted and place.quant.kind == "forall" and not in_clause)
        if isinstance(above, Quant) and above.source is None and child is above.restrictor:
            is_subject = {"definite", "subject"} <= place.source.traits
            if is_subject and above.kind == "forall":
                return 0.7  # "the only tools the cooks use" are those of any of them
        in_clause = in_clause or isinstance(above, Island)
    return 0.0


def _holds_a_number(place: Place) -> bool:
    """ "Six huts stand within the marked areas" puts each hut in one of them."""
    subject = _subject_over(place)
    counted = subject is not None and subject.plural and "numeral" in subject.traits
    return (
        counted
        and place.source.words == "the"
        and set() < _roles_of(place) <= {"in", "into", "within", "among"}
    )


def _subject_over(place: Place) -> Source | None:
    hosts = (source_of(node) for node in place.above if isinstance(node, Stored))
    return next((host for host in hosts if "subject" in host.traits), None)


def _roles_of(place: Place) -> set[str]:
    var = place.quant.var
    atoms = (node for node in subformulas(place.quant.body) if isinstance(node, Atom))
    return {a.predicate.roles[a.args.index(var)] for a in atoms if var in a.args}


def _is_shared_by_a_plural(place: Place) -> bool:
    """ "The talks are given on three days: …" gives each talk one of the days."""
    subject = _subject_over(place)
    if len(place.above) > 1 and isinstance(place.above[-1], Island | Given):
        subject = subject if "definite" in _traits(subject) else _host_of_clause(place)
    elif "definite" not in _traits(subject):
        return False
    if subject is None or "distributed" in subject.traits or is_for_each(place.quant):
        return False
    return subject.plural and _roles_of(place) <= {"in", "into", "on", "onto", "at", "to", "among"}


def _is_known(plural: Source | None) -> bool:
    return plural is not None and plural.plural and "definite" in plural.traits


def _traits(source: Source | None) -> frozenset[str]:
    return source.traits if source else frozenset()


def _host_of_clause(place: Place) -> Source | None:
    """The noun phrase whose relative clause this opens."""
    above = (node for node in reversed(place.above) if not isinstance(node, Given | And))
    if not isinstance(next(above, None), Island):
        return None
    return source_of(next(above, place.node))


def _describes_each(place: Place) -> bool:
    """ "Each side of four tapes: …" is a side of one of them."""
    return any(host.quant.kind == "forall" for host in place.hosts())
