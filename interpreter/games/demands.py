"""Takes the formulas of a passage apart into what they demand."""

from collections.abc import Iterator, Sequence

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    free_variables,
    renumber,
    requantify,
    subformulas,
    substitute,
    under_modal,
)
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Const,
    Equal,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Term,
)
from interpreter.games.domains import sort_named
from interpreter.games.evidence import description
from interpreter.games.words import TAKES_PART
from interpreter.games.world import World
from scope.places import places, source_of


def demands(f: Formula) -> Formula:
    """A bare permission demands nothing: "Al may also sing"."""
    match f:
        case Modal("can", body) if all(map(_is_plain, subformulas(body))):
            return TRUE
        case And():
            return conjoin(*map(demands, f.parts))
        case Implies():
            return Implies(f.condition, demands(f.consequence))
        case Quant("forall" | "the" | "exists"):
            return requantify(f, f.restrictor, demands(f.body))
    return f


def _is_plain(node: Formula) -> bool:
    if isinstance(node, Quant):
        return node.kind in ("exists", "the")
    if isinstance(node, Not):
        return isinstance(node.body, Equal)  # "other days"
    return not isinstance(node, Or)


def _is_pool(q: Quant, choosing: Atom, pool: Formula) -> bool:
    """ "The trees are chosen from among ash and elm" does not say that every tree is chosen."""
    options = pool.parts if isinstance(pool, Or) else (pool,)
    is_list = all(isinstance(option, Among | Equal) for option in options)
    return is_list and choosing.args == (q.var,) == (choosing.role("obj"),)


def claims(f: Formula, world: World) -> Iterator[Formula]:
    """The parts of a set-up sentence, each of which can stand without the others."""
    f = _about_all(f, world)
    yield from _headcount(f, world)
    match f:
        case And():
            for family in _ranges(f.parts, world):
                yield from claims(family[0], world) if len(family) == 1 else [conjoin(*family)]
        case Given():
            yield from claims(f.aside, world)
            yield from claims(f.body, world)
        case Modal("must"):
            yield from claims(f.body, world)
        case Quant("forall", body=Iff()) if _is_of_cast(f, world):
            pass  # it lists the cast
        case Quant("forall", body=And((Atom() as choosing, pool))) if _is_pool(f, choosing, pool):
            yield requantify(f, conjoin(f.restrictor, choosing), pool)
        case Quant() if _distributes(f, world):
            for part in claims(f.body, world):
                used = f.var in free_variables(part)
                yield requantify(f, f.restrictor, part) if used or f.kind == "forall" else part
        case _:
            yield f


def _headcount(f: Formula, world: World) -> Iterator[Formula]:
    """ "A panel of five", where some are left out, says that five take part."""
    if not (world.layout.selects and isinstance(f, Quant) and f.kind in ("exists", "the")):
        return
    size = f.restrictor
    if isinstance(size, Quant) and size.count and isinstance(body := size.body, Atom):
        is_whole = not (world.cast.sorts_named(body.predicate.name) or source_of(f).plural)
        if is_whole and body.args == (f.var, size.var) and size.count.low < len(world.rows):
            yield requantify(size, size.restrictor, Atom(TAKES_PART, (size.var,)))


def _ranges(parts: Sequence[Formula], world: World) -> Iterator[list[Formula]]:
    """Each part alone, but together those that say one thing of every place in turn."""
    families: dict[Formula, list[Formula]] = {}
    for part in parts:
        named = {c: m for c in constants(part) if (m := world.resolve(c.name))}
        placed: dict[Term, Term] = {
            c: Const(str(m.sort)) for c, m in named.items() if world.cast.sorts[m.sort].ordered
        }
        families.setdefault(renumber(substitute(part, placed)), []).append(part)
    sizes = {len(sort.members) for sort in world.cast.sorts if sort.ordered} - {1, 2}
    for family in families.values():
        yield from [family] if len(family) in sizes else ([part] for part in family)


def is_cumulative(claim: Formula) -> bool:
    """Whether the text only suggests it: "seven runners get lanes 1 through 7", "fill four rooms"."""
    if isinstance(claim, Quant):
        return "numeral" in source_of(claim).traits and getattr(claim.body, "kind", "") == "exists"
    return isinstance(claim, And)


def _distributes(q: Quant, world: World) -> bool:
    """Whether a quantifier says the same of each part of its body as of the whole."""
    if len(conjuncts(q.body)) == 1 and not isinstance(q.body, Given | Modal | Quant):
        return False
    if q.kind == "forall":
        return True
    if q.kind in ("exists", "the") or (q.count and q.count.low == q.count.high == 1):
        cast = world.cast
        nouns, others = description(q.restrictor, q.var)
        is_one_of = any(isinstance(node, Equal | Among) for node in subformulas(q.restrictor))
        words = (*nouns, *others)
        return not (
            is_one_of
            or any(cast.sorts_named(w) or cast.named(w) or w in cast.subtypes for w in words)
        )
    return False


def _is_of_cast(q: Quant, world: World) -> bool:
    assert isinstance(q.body, Iff)
    nouns, words = description(q.body.left, q.var)
    known = sort_named(world, nouns, words) is not None
    return known or any(word in world.cast.subtypes for word in (*nouns, *words))


def _about_all(f: Formula, world: World) -> Formula:
    """ "Six cooks each do so", where there are six, is about every cook, and can be taken apart."""
    if (
        isinstance(f, Quant)
        and f.count
        and f.count.low == f.count.high
        and not world.layout.selects
    ):
        nouns, words = description(f.restrictor, f.var)
        sort = sort_named(world, nouns, words)
        if sort is not None and len(world.cast.members(sort)) == f.count.low:
            return Quant("forall", f.var, f.restrictor, f.body, None, f.source)
    return f


def is_under_scoped(f: Formula, world: World) -> bool:
    """Whether "each" stands under a number, or "if" or "not" under "a", which rules seldom mean."""
    for place in places(f):
        q = place.node
        if (
            isinstance(q, Quant)
            and source_of(q).words in ("a", "an", "some")
            and q.kind == "exists"
        ):
            said = conjuncts(under_modal(q.body))
            if all(isinstance(part, Implies | Not) for part in said) and _picks_some(q, world):
                return True
        if isinstance(q, Quant) and _escapes_description(q):
            return True
        if isinstance(q, Quant) and q.kind in ("count", "exists") and _outscopes_earlier_not(q):
            return True
        if isinstance(q, Quant) and q.kind == "forall" and source_of(q).words in ("each", "per"):
            for above, child in place.steps():
                if isinstance(above, Quant) and child is above.body and _picks_some(above, world):
                    return above.var in free_variables(q)
    return False


def _escapes_description(q: Quant) -> bool:
    """ "No one who has a dog" is not about one certain dog."""
    inner = under_modal(q.body)
    if q.kind != "exists" or source_of(q).words not in ("a", "an") or not isinstance(inner, Quant):
        return False
    is_general = inner.kind == "forall" or bool(inner.count and inner.count.high == 0)
    return is_general and q.var in free_variables(inner.restrictor) - free_variables(inner.body)


def outscopes_denial(f: Formula) -> bool:
    """Whether an indefinite that is no subject is read outside all the negations of its clause."""
    source = source_of(f)
    if not isinstance(f, Quant) or source.words not in ("a", "an") or "subject" in source.traits:
        return False
    said = conjuncts(under_modal(f.body))
    return f.kind == "exists" and all(isinstance(part, Not) for part in said)


def _outscopes_earlier_not(q: Quant) -> bool:
    body = under_modal(q.body)
    start = source_of(q).span[0]
    return isinstance(body, Not) and body.source is not None and body.source.span[0] < start


def _picks_some(q: Quant, world: World) -> bool:
    sort = sort_named(world, *description(q.restrictor, q.var))
    if sort is None or q.kind not in ("exists", "count"):
        return False
    return not q.count or 0 < (q.count.high or 1) < len(world.cast.members(sort))
