"""Finds whom "each other", "together", "the same" and "different" are about."""

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    free_variables,
    rename_bound,
    replace_node,
    subformulas,
    substitute,
    transform,
    under_modal,
)
from grammar.semantics.base import Mismatch
from grammar.semantics.locations import either_way
from grammar.terms import (
    TRUE,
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
    Var,
)
from grammar.unscoped import Contrast, Island, Stored
from scope.choices import Run
from scope.nouns import TIMES
from scope.places import Place, is_negative, source_of, stored_with
from scope.resolution.contrasts import with_roles
from scope.resolution.mentions import mentions_in
from scope.resolution.pairs import described_pair, link_pairs, relate_pair, swapped
from scope.totals import some_of

_IDLE = {"different": 0.05, "the same": 0.05, "a different": 0.3}  # that it compares nothing
_BLOCKS = (3, 4)
_RECIPROCALS = ("each other", "one another")
_AT_ONCE = ("simultaneously", "concurrently", "at once")


def find_peers(f: Formula, run: Run, fresh: Callable[[], Var]) -> Formula:
    while found := stored_with(f, "peers"):
        place = found[0]
        if stored_with(place.quant.body, "symmetric") and "symmetric" in place.source.traits:
            # In "the same pier on the same day", the second says both.
            together = place.source.words == "together"
            if together or "same" in place.source.words or place.source.words in _AT_ONCE:
                f = place.replaced(_without_var(place) if together else TRUE)
            else:  # but "in adjacent seats in the same row" needs both
                f = place.replaced(_without_symmetric(place.quant))
        elif {"optional", "symmetric"} <= place.source.traits and _recurs(place):
            f = _without_peers(place)
        elif pair := described_pair(place):
            f = relate_pair(pair, fresh)
        elif licenser := _licenser(place):
            f = (
                _group_by_group(licenser)
                or _counted_alike(place, licenser)
                or _link(place, licenser, fresh)
            )
        elif lifted := _of_all_owners(place) or _among_their_like(place, fresh):
            f = lifted
        elif "optional" not in place.source.traits and (x := _limited(place)):
            y = place.quant.var
            f = place.replaced(
                Quant("exists", y, Not(Equal(y, x)), swapped(place.quant.body, x, y))
            )
        elif {"optional", "symmetric"} <= place.source.traits and (name := _last_rival(f, place)):
            f = place.replaced(substitute(place.quant.body, {place.quant.var: name}))
        elif "optional" in place.source.traits and not _follows_its_like(f, place):
            run.doubt(_IDLE.get(place.source.words, 1))
            if place.source.words == "the same" and any(source_of(n).plural for n in place.above):
                run.doubt(_IDLE["the same"])  # another tree lets it compare them
            f = _without_peers(place)
        else:
            raise Mismatch
    f = link_pairs(f, fresh)
    for_two = [p for p in stored_with(f, "pair") if p.quant.kind == "exists"]
    if for_two:  # "not any two", with nothing that relates the two
        place = for_two[0]
        two = replace(place.quant, kind="count", count=Count(2, None))
        return find_peers(place.replaced(Stored(two)), run, fresh)
    return f


def _of_all_owners(place: Place) -> Formula | None:
    """In "each cook's shift is on a different day", all their shifts are compared."""
    for node in reversed(place.above):
        if isinstance(node, Stored) and node.quant.kind == "the":
            owner = node.quant.restrictor
            if isinstance(owner, Stored) and source_of(owner).words in ("each", "every"):
                some = replace(owner.quant, kind="exists", source=None)
                each = replace(source_of(owner), traits=source_of(node).traits & {"subject"})
                all_owned = replace(node.quant, kind="forall", restrictor=some, source=each)
                return place.ancestor(node).replaced(Stored(all_owned))
    return None


def _limited(place: Place) -> Var | None:
    """The variable of "the only cooks who greet each other"."""
    limits = (n for n in place.above if isinstance(n, Quant) and n.kind == "forall")
    return next((q.var for q in limits if q.var in free_variables(place.node)), None)


def _among_their_like(place: Place, fresh: Callable[[], Var]) -> Formula | None:
    """In "buys three hats of different sizes", each differs from the others that are bought.

    So it is in "Al and Bo buy hats of different sizes", whichever of the two buys them.
    """
    host = next((place.ancestor(node) for node in place.hosts() if source_of(node).plural), None)
    if (
        host is None
        or "distinct" not in place.source.traits
        or stored_with(host.quant.body, "peers")
    ):
        return None
    q, y = host.quant, place.quant.var
    said: Formula = Island(q.body)
    if not _is_several(host):
        owners = [n.quant for n in host.above if isinstance(n, Stored) and source_of(n).plural]
        if not owners or q.kind != "exists":
            return None
        said = some_of(owners[-1], owners[-1].restrictor, said)
    within = Place(place.node, place.above[len(host.above) + 1 :])
    alike = substitute(rename_bound(conjoin(within.replaced(TRUE), said), fresh), {q.var: y})
    others = conjoin(alike, Not(Equal(y, q.var)))
    return place.replaced(Quant("forall", y, others, swapped(place.quant.body, q.var, y)))


def _without_symmetric(q: Quant) -> Formula:
    def drop(node: Formula) -> Formula:
        return TRUE if "symmetric" in source_of(node).traits else node

    return Stored(replace(q, body=transform(q.body, drop)))


def _without_var(place: Place) -> Formula:
    """The clause of "together", without the companions."""

    def alone(node: Formula) -> Formula:
        if not (isinstance(node, Atom) and place.quant.var in node.args):
            return node
        return with_roles(node, lambda _, term: term != place.quant.var)

    return transform(place.quant.body, alone)


def _last_rival(f: Formula, place: Place) -> Const | None:
    """In "Al is before Bo, and in the same room", it is the same as Bo's."""
    if _follows_its_like(f, place):
        return None
    earlier = (m for m in mentions_in(f, place) if m.source.span[0] < place.source.span[0])
    names = [m.value for m in earlier if isinstance(m.value, Const) and m.value.proper]
    is_new = len(set(names)) > 1 and names[-1] not in constants(place.quant.body)
    return names[-1] if is_new else None


def _follows_its_like(f: Formula, place: Place) -> bool:
    """In "if Al sings, Bo sings on the same day", it is the same as Al's."""
    start = place.source.span[0]
    subjects = [m for m in mentions_in(f, place) if "subject" in m.source.traits]
    earlier = sum(mention.source.span[0] < start for mention in subjects)
    return "symmetric" in place.source.traits and earlier > 1


def _recurs(place: Place) -> bool:
    """Whether it is the same from one time to another: "in the same room twice"."""
    several = [n for n in place.above if source_of(n).plural or "pair" in source_of(n).traits]
    for node in (*place.above, *subformulas(place.quant.body)):
        if isinstance(node, Stored) and source_of(node).noun in TIMES and several in ([], [node]):
            if node.quant.count and node.quant.count.low > 1:  # "in more than one month"
                return True
        q = node.quant if isinstance(node, Stored) else node
        if isinstance(q, Quant) and q.restrictor == TRUE and q.count and q.count.low > 1:
            return True
        if isinstance(node, Quant) and node.source is None and node.kind == "exists":
            orders = (part for part in conjuncts(node.restrictor) if isinstance(part, Atom))
            if any(atom.predicate.distance == Count(1, 1) for atom in orders):
                return True
    return False


def _without_peers(place: Place) -> Formula:
    """ "The same cook never works twice" denies that there is such a cook."""
    f = place.replaced(TRUE)
    for same in stored_with(f, "same"):
        q = same.quant
        body = conjoin(*conjuncts(q.body))
        body = under_modal(body)
        if isinstance(body, Not):
            return same.replaced(Not(Stored(replace(q, body=body.body))))
    return f


def _licenser(place: Place) -> Place | None:
    """The nearest plural or distributive quantifier that has the clause in its body."""
    found = []
    for parent, child in place.steps():
        if isinstance(parent, Stored) and child is parent.quant.body:
            q, source = parent.quant, source_of(parent)
            if source.traits & {"same", "different", "compared", "peer"}:
                continue
            if child is not place.node and q.var not in free_variables(place.above[-1]):
                continue  # the comparison says nothing of it
            if (
                source.plural
                or _is_several(place.ancestor(parent))
                or q.kind == "forall"
                or is_negative(q)
                and q.kind != "group"
            ):
                found.append(place.ancestor(parent))
    # In "Al and Bo visit two cities together" it is not the cities that go together.
    agents = (p for p in found if p.quant.kind == "group" or p.source.traits & {"subject", "pair"})
    if "symmetric" in place.source.traits and any(map(_is_several, found)):
        # "No cook works both shifts on the same day" compares the shifts.
        agents = (p for p in agents if p.source.plural or not _is_lone_denial(p))
        found = [p for p in found if not _is_lone_denial(p)]
    if place.source.words in _RECIPROCALS:  # a singular has no others
        agents = (p for p in agents if p.source.plural or is_negative(p.quant))
    return next(agents, found[0] if found else None)


def _is_lone_denial(place: Place) -> bool:
    q, source = place.quant, place.source
    return q.count == Count(0, 0) and not (source.plural or source.traits & {"pair", "partitive"})


def _is_several(place: Place) -> bool:
    count = place.quant.count
    return place.source.words == "both" or (count is not None and count.low > 1)


def _group_by_group(licenser: Place) -> Formula | None:
    """In "two pupils from each form share a desk", both are from the one form."""
    q = licenser.quant
    each = next(
        (p for p in conjuncts(q.restrictor) if source_of(p).words in ("each", "every")), None
    )
    if not isinstance(each, Stored) or q.var in free_variables(each.quant.restrictor):
        return None
    within = Stored(replace(q, restrictor=replace_node(q.restrictor, each, each.quant.body)))
    return licenser.replaced(Stored(replace(each.quant, body=within)))


def _counted_alike(place: Place, licenser: Place) -> Formula | None:
    """ "At most three cooks work the same shift" counts shift by shift."""
    count = licenser.quant.count
    same = next((n for n in reversed(place.above) if "same" in source_of(n).traits), None)
    if count is None or max(count.low - 1, count.high or 0) < 2 or count == Count(2, 2):
        return None
    if not isinstance(same, Stored) or not place.ancestor(same).is_under(licenser.node):
        return None
    shift = same.quant
    if free_variables(shift.restrictor) - {shift.var} - licenser.variables():
        return None
    alone = replace_node(shift.body, place.node, TRUE)
    counted = replace_node(licenser.node, same, alone)
    kind: QuantKind = "exists" if count.low else "forall"
    return licenser.replaced(Stored(replace(shift, kind=kind, body=Island(counted))))


def _link(place: Place, licenser: Place, fresh: Callable[[], Var]) -> Formula:
    plural, traits = licenser.quant, place.source.traits
    x, y = plural.var, place.quant.var
    body = swapped(_without_belongings(place, x), x, y)
    others = rename_bound(substitute(plural.restrictor, {x: y}), fresh)
    between = Place(place.node, place.above[len(licenser.above) + 1 :])
    source = replace(place.source, traits=frozenset({"pinned", "peer"}))
    is_pair = "pair" in licenser.source.traits
    two = (
        is_pair
        or "two" in licenser.source.traits
        or plural.count == Count(2, 2)
        or len(conjuncts(others)) == 2
        and plural.kind == "group"
        or _is_described_by_two(plural)
    )
    # "The talks are not on the same day" or "on consecutive days" is said of any two of them.
    mutual = "symmetric" in traits or (
        place.source.words in _RECIPROCALS and licenser.source.words not in ("all", "each", "every")
    )
    denied = plural.kind == "forall" and mutual and _is_denied(between)
    if "two" in traits and not (two or denied):
        body = _in_one_block(body, licenser, between)
    # Several that "stand next to each other" each have a neighbour among them.
    in_a_row = place.source.words in _RECIPROCALS and not two and _are_neighbours(body, between)
    if plural.kind != "group":
        is_all = plural.kind in ("forall", "most") or (
            "cast" in licenser.source.traits and place.source.words == "together"
        )
        some = in_a_row or (not is_all and ("distinct" not in traits or is_pair))
        restrictor = conjoin(others, Not(Equal(y, x)))
        peers = Quant("exists" if some or denied else "forall", y, restrictor, body, None, source)
        if is_pair:
            unpaired = replace(licenser.source, traits=licenser.source.traits - {"pair"})
            plural = replace(plural, count=plural.count and Count(0, 0), source=unpaired)
        elif some and licenser.source.words == "two" and "symmetric" in traits:
            plural = replace(plural, kind="exists", count=None)  # there may be other such pairs
    elif in_a_row and isinstance(others, And):
        peers = Quant("group", y, Or(others.parts), conjoin(Not(Equal(y, x)), body), None, source)
    elif _says_nothing_else(between) and (
        (two and traits & {"symmetric", "distinct"})
        or ("symmetric" in traits and _is_same(between))
    ):
        # Said of the first member, it is said of all.
        plural = replace(plural, restrictor=conjuncts(plural.restrictor)[0])
        peers = Quant("group", y, conjoin(*conjuncts(others)[1:]), body, None, source)
    else:
        peers = Quant("group", y, others, Implies(Not(Equal(y, x)), body), None, source)
    return licenser.replaced(Stored(replace(plural, body=between.replaced(Stored(peers)))))


def _without_belongings(peers: Place, owner: Var) -> Formula:
    """Those who "lead their tours on different days" do not lead each other's."""
    owned = {
        node.quant.var
        for node in peers.above
        if isinstance(node, Stored) and "owned" in source_of(node).traits
        if owner in free_variables(node.quant.restrictor)
    }

    def alone(node: Formula) -> Formula:
        if isinstance(node, Atom) and node.role("obj") in owned:
            return with_roles(node, lambda role, _: role != "obj")
        return node

    def of_another(node: Formula) -> Formula:
        return transform(node, alone) if isinstance(node, Contrast) else node

    return transform(peers.quant.body, of_another) if owned else peers.quant.body


def _are_neighbours(body: Formula, between: Place) -> bool:
    names = {node.predicate.name for node in subformulas(body) if isinstance(node, Atom)}
    return "adjacent" in names and not _is_denied(between)


def _in_one_block(body: Formula, licenser: Place, between: Place) -> Formula:
    """Of three things that are consecutive, any two are one or two places apart."""
    plural = licenser.quant
    size = len(conjuncts(plural.restrictor)) if plural.kind == "group" else _size_of(licenser)
    if size not in _BLOCKS or any(isinstance(node, Not) for node in between.above):
        raise Mismatch
    near = either_way(Count(1, size - 1), "")

    def widen(node: Formula) -> Formula:
        is_adjacency = isinstance(node, Atom) and node.predicate.name == "adjacent"
        return near(*node.args) if isinstance(node, Atom) and is_adjacency else node

    if (widened := transform(body, widen)) == body:
        raise Mismatch
    return widened


def _size_of(licenser: Place) -> int:
    """That of "the three cooks", which stands over them as an aside. More are the whole cast."""
    parent = licenser.above[-1] if licenser.above else None
    aside = parent.aside if isinstance(parent, Given) else None
    is_three = isinstance(aside, Quant) and aside.count == Count(3, 3)
    return 3 if is_three and licenser.quant.kind == "forall" else 0


def _is_denied(between: Place) -> bool:
    return sum(isinstance(n, Not) or "nor" in source_of(n).traits for n in between.above) == 1


def _is_described_by_two(plural: Quant) -> bool:
    """ "Al's marks in art and law" are two."""
    groups = (place.quant for place in stored_with(plural.restrictor, "shared"))
    return any(isinstance(q.restrictor, Or) and len(q.restrictor.parts) == 2 for q in groups)


def _says_nothing_else(between: Place) -> bool:
    """Whether the clause that relates the peers is all that is said of them."""
    above = between.above
    pinned = [i for i, node in enumerate(above) if "pinned" in source_of(node).traits]
    chain = above[: pinned[0]] if pinned and isinstance(above[-1], And) else above
    return all(isinstance(node, Not | Modal | Given) or _is_definite(node) for node in chain)


def _is_definite(node: Formula) -> bool:
    return isinstance(node, Stored) and node.quant.kind == "the"


def _is_same(between: Place) -> bool:
    return any("same" in source_of(node).traits for node in between.above)
