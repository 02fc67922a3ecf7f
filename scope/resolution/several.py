"""Antecedents made of several phrases, for "them" and for "other"."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import takewhile

from grammar.numbers import is_point_on_scale
from grammar.operations import (
    children,
    conjoin,
    conjuncts,
    constants,
    disjoin,
    free_variables,
    rename_bound,
    subformulas,
    substitute,
    transform,
)
from grammar.terms import (
    FALSE,
    TRUE,
    Among,
    And,
    Atom,
    Const,
    Equal,
    Formula,
    Implies,
    Not,
    Quant,
    Source,
    Var,
)
from grammar.unscoped import Contrast, Island, Slot, Stored
from scope.context import Casting, Context
from scope.places import Place, denies, is_negative, places, source_of
from scope.resolution.mentions import Mention, mentions_in, partners, sort_in
from scope.unnamed import THOSE


def pair_before(
    f: Formula, pronoun: Place, context: Context, fresh: Callable[[], Var]
) -> Mention | None:
    """The last two individuals that the sentence has named apart, as a group."""
    written = (n for n in subformulas(f) if "resumed" not in source_of(n).traits)
    groups = {n.quant.var for n in written if isinstance(n, Stored)}
    grouped = {n.member for n in subformulas(f) if isinstance(n, Slot) and n.group in groups}
    grouped |= {name for n in subformulas(f) if isinstance(n, Among) for name in n.members}
    single = [
        mention
        for mention in reversed(mentions_in(f, pronoun))
        if mention.source.span[0] < pronoun.source.span[0]
        and mention.term not in grouped
        and mention.term not in partners(pronoun)
        and _is_individual(mention)
        and not ("owner" in pronoun.source.traits and "owned" in mention.source.traits)
    ]
    by_sort: dict[object, dict[object, Mention]] = {}
    for mention in single:
        kind = sort_in(context.cast, mention) if context.cast else mention.source.noun
        alike = by_sort.setdefault(kind, {})
        alike.setdefault(mention.term, mention)
        if len(alike) == 2 and kind is not None:
            x = fresh()
            slots = (_slot(x, each, fresh) for each in reversed(alike.values()))
            span = (mention.source.span[0], next(iter(alike.values())).source.span[1])
            source = Source("and", span, plural=True, traits=frozenset({"and"}))
            return Mention(source, Quant("group", x, And(tuple(slots)), TRUE))
    return None


def _is_individual(mention: Mention) -> bool:
    value = mention.value
    if isinstance(value, Place):
        closed = not any(isinstance(n, Stored) for n in subformulas(value.quant.restrictor))
        return value.quant.kind == "the" and closed and not mention.source.plural
    return isinstance(value, Const) and value.proper


def _slot(group: Var, mention: Mention, fresh: Callable[[], Var]) -> Formula:
    if isinstance(mention.value, Const):
        return Slot(group, mention.value)
    assert isinstance(mention.value, Place)
    q = mention.value.quant
    return rename_bound(Stored(replace(q, body=Slot(group, q.var))), fresh)


def other_than_members(f: Formula, pronoun: Place, cast: Casting) -> Formula | None:
    """ "Other" as other than all the members of its sort that its clause names.

    Those that come before it, or if there are none, those after: "no other cook works with Al".
    """
    clause = next((child for node, child in pronoun.steps() if isinstance(node, Implies)), f)
    own = {place.source.span for place in places(clause)}
    own |= {(c.position, c.position + len(c.name)) for c in constants(clause)}
    named = [
        (mention.source.span[0] < pronoun.source.span[0], name)
        for mention in mentions_in(f, pronoun)
        if mention.source.span in own and (name := _member_named(mention, cast))
    ]
    wanted = cast.sort_of(pronoun.source.noun)
    if wanted is None and named:
        wanted = cast.sort_of(named[0][1].name)
        if (
            pronoun.source.noun == "person"
            and wanted is not None
            and cast.is_person(wanted) is False
        ):
            return None
    own_var = next(iter(free_variables(pronoun.node)), None)
    equations = (n for n in subformulas(f) if isinstance(n, Equal) and own_var in (n.left, n.right))
    itself = {term for n in equations for term in (n.left, n.right)}  # "Bo is the other"
    alike = [
        (before, name)
        for before, name in named
        if cast.sort_of(name.name) == wanted and name not in itself
    ]
    names = [name for before, name in alike if before] or [name for _, name in alike]
    return _other_than(pronoun, dict.fromkeys(names)) if names else None


def _member_named(mention: Mention, cast: Casting) -> Const | None:
    """The member that a name, or "the cedar hut", picks out."""
    value = mention.value
    if isinstance(value, Const):
        return value if cast.is_member(value.name) else None
    if not (isinstance(value, Place) and value.quant.kind == "the"):
        return None
    atoms = (n.predicate for n in subformulas(value.quant.restrictor) if isinstance(n, Atom))
    words = (word for p in atoms if p.kind != "rank" for word in (" ".join(p.modifiers), p.name))
    return next((Const(word) for word in words if cast.is_member(word)), None)


def beyond_earlier_others(f: Formula, pronoun: Place, antecedent: Mention) -> Formula:
    """After "one…, another…", "the other" is neither of the two."""
    value, said = antecedent.value, pronoun.quant.body
    if isinstance(value, Const) or not (isinstance(said, Not) and isinstance(said.body, Equal)):
        return f
    q, own = value.quant if isinstance(value, Place) else value, said.body.left
    host = next((p for p in places(f) if isinstance(p.node, Stored) and p.quant.var == own), None)
    if host is None:
        return f
    earlier = [
        substitute(part, {q.var: own})
        for part in conjuncts(q.restrictor)
        if _sets_apart(part, q.var) and free_variables(part) - {q.var} <= host.variables()
    ]
    restrictor = conjoin(host.quant.restrictor, *earlier)
    return host.replaced(Stored(replace(host.quant, restrictor=restrictor))) if earlier else f


def _sets_apart(part: Formula, x: Var) -> bool:
    while isinstance(part, Quant | Stored):
        part = children(part)[-1]
    return isinstance(part, Not) and isinstance(part.body, Equal) and part.body.left == x


def other_than_conjuncts(pronoun: Place, fresh: Callable[[], Var]) -> Formula | None:
    """In "the red van, the blue van, and one other van", it is neither of the two."""
    for parent, child in pronoun.steps():
        if isinstance(parent, And) and any(isinstance(n, Slot) for n in subformulas(child)):
            earlier = parent.parts[
                : next(i for i, part in enumerate(parent.parts) if part is child)
            ]
            if len(earlier) < 2 or not all(map(_is_one_thing, earlier)):
                return None
            q = pronoun.quant

            def differs(node: Formula, q: Quant = q) -> Formula:
                return substitute(q.body, {q.var: node.member}) if isinstance(node, Slot) else node

            return pronoun.replaced(
                conjoin(*(transform(rename_bound(p, fresh), differs) for p in earlier))
            )
    return None


def _is_one_thing(conjunct: Formula) -> bool:
    return isinstance(conjunct, Slot) or (
        isinstance(conjunct, Stored) and conjunct.quant.kind == "the"
    )


def other_than_parallels(f: Formula, pronoun: Place) -> Formula | None:
    """After "the fair in Rome" and "the fair in Oslo", "fairs in other towns" are in neither."""
    host = pronoun.host()
    if host is None:
        return None
    atoms = [node for node in subformulas(f) if isinstance(node, Atom)]
    links = {
        a.predicate for a in atoms if a.predicate.name == "be" and a.args[1:] == (host.quant.var,)
    }
    names = (a.args[1] for a in atoms if a.predicate in links)
    start = pronoun.source.span[0]
    earlier = dict.fromkeys(n for n in names if isinstance(n, Const) and 0 <= n.position < start)
    return _other_than(pronoun, earlier) if len(earlier) > 1 else None


def _other_than(pronoun: Place, names: Iterable[Const]) -> Formula:
    q = pronoun.quant
    return pronoun.replaced(conjoin(*(substitute(q.body, {q.var: name}) for name in names)))


def other_than_the_unsaid(f: Formula, pronoun: Place, context: Context) -> Formula:
    """What "other" sets aside where nothing before it in its sentence can be meant."""
    if kinds := _kinds_before(pronoun):
        return pronoun.replaced(Not(Island(disjoin(*kinds))))
    standards = (node.other for node in subformulas(f) if isinstance(node, Contrast))
    # "No other cook sings on the same day as Al" looks ahead to Al.
    name = next((term for term in standards if isinstance(term, Const)), None)
    if name := name or _name_that_follows(f, pronoun):
        return _other_than(pronoun, [name])
    if not (context.brief or context.cast):
        return _other_than(pronoun, [THOSE])  # "no other fees apply" does not say that none do
    if (cast := context.cast) and (sort := cast.sort_of(pronoun.source.noun)) is not None:
        named = [
            n for n in context.named if cast.is_member(n.name) and cast.sort_of(n.name) == sort
        ]
        if named:
            return _other_than(pronoun, named)
        if any(map(denies, pronoun.above)):
            return pronoun.replaced(FALSE)  # there are none but the cast's
    return pronoun.replaced(TRUE)


def _kinds_before(other: Place) -> list[Formula]:
    """In "a dog and no other animal", that the other one is a dog."""
    host = other.host()
    steps = other.ancestor(host).steps() if host else iter(())
    parent, child = next(steps, (None, None))
    if host is None or not isinstance(parent, And) or not isinstance(host.quant.body, Slot):
        return []
    earlier = takewhile(lambda part: part is not child, parent.parts)
    return [
        substitute(part.quant.restrictor, {part.quant.var: host.quant.var})
        for part in earlier
        if isinstance(part, Stored) and isinstance(part.quant.restrictor, Atom | And)
    ]


def _name_that_follows(f: Formula, pronoun: Place) -> Const | None:
    """ "No one else is in the room that Al is in" looks ahead to Al."""
    names = (n for n in constants(f) if n.position > pronoun.source.span[0] and n.name[0].isupper())
    is_denied = any(isinstance(node, Stored) and is_negative(node.quant) for node in pronoun.above)
    found = next((name for name in names if not is_point_on_scale(name.name)), None)
    return found if is_denied else None
