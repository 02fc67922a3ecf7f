"""Two plurals that only give totals: "six guests are seated at three tables"."""

from dataclasses import replace

from grammar.operations import children, conjuncts, free_variables, subformulas
from grammar.semantics.base import marked
from grammar.semantics.nominals import noun_named
from grammar.terms import (
    And,
    Atom,
    Count,
    Formula,
    Given,
    Implies,
    Modal,
    Or,
    Quant,
    Source,
    Var,
)
from grammar.unscoped import Slot, Stored
from scope.choices import Run
from scope.places import Place, denies, places, source_of

_CHANCE = 0.9
_TIMES = frozenset("day week month year morning afternoon evening night occasion".split())
# What these count is what each one has.
_HAVING = frozenset({"have", "own", "consist", "contain", "include", "cost", "last", "take", "get"})
_LOCATING = frozenset({"in", "into", "on", "onto", "to", "among", "at", "for"})
_PLACING = frozenset(
    "assign allocate allot place put seat store keep house schedule load pack plant include".split()
)
_FILLING = frozenset({"occupy", "fill", "form"})
_DELIBERATING = frozenset({"vote", "agree", "decide", "rule", "comment"})
_GROUNDS = ("according_to", "in_accord", "because_of", "subject_to")


def read_totals(f: Formula, run: Run) -> Formula:
    """Mark each two plurals that are shared out among each other. They then leave the store as one."""
    asked: set[tuple[Var, Var]] = set()
    while found := next((pair for pair in _pairs(f) if _variables(pair) not in asked), None):
        asked.add(_variables(found))
        if run.pick([(_CHANCE, True), (1 - _CHANCE, False)]):
            outer, inner = found
            body = Place(inner.node, inner.above[len(outer.above) + 1 :]).replaced(
                _as_total(inner.quant)
            )
            f = outer.replaced(_as_total(replace(outer.quant, body=body)))
    return f


def some_of(q: Quant, restrictor: Formula, body: Formula) -> Formula:
    """That the body holds of at least one of the things that a plural stands for."""
    if q.kind != "group":
        return Quant("exists", q.var, restrictor, body)
    parts = [without_asides(part) for part in conjuncts(restrictor)]
    if len(nouns := {source_of(part).noun for part in parts}) == 1 and "" not in nouns:
        return Quant("exists", q.var, noun_named(*nouns).of(q.var), body)
    members = (
        some_of(part, part.restrictor, part.body)
        if isinstance(part, Quant) and part.kind in ("count", "forall", "group")
        else part
        for part in parts
    )
    return Quant("group", q.var, Or(tuple(members)), body)


def without_asides(f: Formula) -> Formula:
    while isinstance(f, Given):
        f = f.body
    return f


def share_a_verb(first: Quant, second: Quant) -> bool:
    """Whether the two take part in one doing. The grounds for it take no part."""
    atom = _verb_of(first, second)
    return atom is not None and not _role(atom, second).startswith(_GROUNDS)


def is_for_each(q: Quant) -> bool:
    """Those who "vote on three motions" or "go through three towns" each do so with all three."""
    atoms = (node for node in subformulas(q.body) if isinstance(node, Atom))
    return any(
        atom.role("through") == q.var
        or (atom.predicate.name in _DELIBERATING and atom.role("on") == q.var)
        for atom in atoms
    )


def _role(atom: Atom, q: Quant) -> str:
    return atom.predicate.roles[atom.args.index(q.var)]


def _as_total(q: Quant) -> Formula:
    return Stored(replace(q, source=marked(source_of(q), "total")))


def _variables(pair: tuple[Place, Place]) -> tuple[Var, Var]:
    return pair[0].quant.var, pair[1].quant.var


def _pairs(f: Formula) -> list[tuple[Place, Place]]:
    stored = [place for place in places(f) if isinstance(place.node, Stored)]
    wholes = [place for place in stored if _is_whole(place.quant)]
    lists = [place for place in stored if _is_long_list(place.quant)]
    return [
        (outer, inner)
        for outer in wholes
        for inner in wholes + lists
        if _follows_plainly(outer, inner) and _are_shared_out(outer, inner)
    ]


def _is_whole(q: Quant) -> bool:
    """ "The cooks", "six cooks", "three cooks and a waiter"."""
    source = source_of(q)
    if not source.plural or source.traits & {"distributed", "pinned", "total", "resumed"}:
        return False
    if q.kind == "group":
        parts = [without_asides(part) for part in conjuncts(q.restrictor)]
        has_plural = any(isinstance(p, Stored) and _is_whole(p.quant) for p in parts)
        is_several = has_plural or _matches_a_count(q, parts)
        return isinstance(q.restrictor, And) and source.words != "both" and is_several
    if q.kind == "count":
        return q.count is not None and q.count.low == q.count.high and "numeral" in source.traits
    return q.kind == "forall" and "definite" in source.traits and not source.words.startswith("all")


def _matches_a_count(group: Quant, members: list[Formula]) -> bool:
    """ "A shed, a barn, and a mill on three of the lots"."""
    size = Count(len(members), len(members))
    counts = (n.quant.count for n in subformulas(group.body) if isinstance(n, Stored))
    return all("indefinite" in source_of(member).traits for member in members) and size in counts


def _is_long_list(q: Quant) -> bool:
    names = conjuncts(q.restrictor)
    is_open = q.kind == "group" and "total" not in source_of(q).traits
    return is_open and len(names) > 2 and all(isinstance(name, Slot) for name in names)


def _follows_plainly(outer: Place, inner: Place) -> bool:
    """Whether only quantifiers of the same clause stand between, and nothing denies the two."""
    if not inner.is_under(outer.node) or any(map(_denies_or_supposes, inner.above)):
        return False
    for parent, child in inner.steps():
        if not isinstance(parent, Stored | Given | Modal) or child is not children(parent)[-1]:
            return False
        if parent is outer.node:
            break
    return outer.quant.var not in free_variables(inner.quant.restrictor)


def _denies_or_supposes(node: Formula) -> bool:
    return denies(node) or isinstance(node, Implies)


def _verb_of(first: Quant, second: Quant) -> Atom | None:
    atoms = (node for node in subformulas(second.body) if isinstance(node, Atom))
    return next((a for a in atoms if first.var in a.args and second.var in a.args), None)


def _are_shared_out(outer: Place, inner: Place) -> bool:
    atom = _verb_of(outer.quant, inner.quant)
    if atom is None or atom.predicate.kind != "verb":
        return False
    verb = atom.predicate.name.rpartition("_")[2]
    role = _role(atom, inner.quant)
    if role.startswith(_GROUNDS) or is_for_each(inner.quant):
        return False
    kinds = outer.quant.kind, inner.quant.kind
    listed = [_is_listed(place) for place in (outer, inner)]
    if _is_long_list(inner.quant):
        size = len(conjuncts(inner.quant.restrictor))
        is_known = kinds[0] == "forall" or listed[0] or outer.quant.count == Count(size, size)
        return is_known and role not in ("subj", "obj")
    if _has_a_share(inner):
        return True
    if verb in _FILLING or (role in _LOCATING and _are_spread(verb, role, kinds, inner.source)):
        return True
    if verb in _HAVING or role == "of":
        return verb == "be" and kinds[0] == "forall" and listed[1]  # "the pies are of two kinds: …"
    counts_anew = inner.quant.kind == "count" and role == "obj" and not listed[1]
    return (any(listed) or _is_introduced(outer.quant, inner.quant)) and not counts_anew


def _has_a_share(place: Place) -> bool:
    """ "Five cooks work ten shifts, one cook per shift"."""
    later = (s for s in map(source_of, subformulas(place.above[0])) if s.span > place.source.span)
    shares = (s for s in later if "stated_share" in s.traits or s.words == "per")
    return any(share.noun == place.source.noun != "" for share in shares)


def _are_spread(verb: str, role: str, kinds: tuple[str, str], places: Source) -> bool:
    """Whether the first plural is in the places that the second names, each thing in one."""
    if verb in _PLACING or places.words.startswith("a total"):
        return True
    if kinds == ("group", "count") and places.noun not in _TIMES:
        return True
    return kinds == ("count", "forall") or (kinds == ("forall", "count") and role in ("in", "into"))


def _is_listed(place: Place) -> bool:
    """Whether the sentence names the members."""
    own = (source_of(node) for node in (place.node, *subformulas(place.quant.restrictor)))
    return any("cast" in source.traits for source in own)


def _is_introduced(outer: Quant, inner: Quant) -> bool:
    """ "Two tutors and two aides will teach the classes": new people, for known things."""
    return (
        outer.kind == "group" and inner.kind == "forall" and "exactly" not in source_of(outer).words
    )
