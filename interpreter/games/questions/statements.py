"""What a supposition, or an option that is a sentence, means in a question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from grammar.operations import (
    children,
    conjoin,
    conjuncts,
    constants,
    free_variables,
    map_children,
    renumber,
    replace_node,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.questions import has_modal
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Const,
    Count,
    Equal,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Source,
    Term,
)
from interpreter.games.questions.board import Board
from interpreter.games.questions.filling import without_modals

APPROVING = frozenset(["acceptable", "permissible", "valid", "allowable"])


def in_context(statement: Formula, topics: Sequence[Formula]) -> Formula:
    """`topics` are what the stem asks about: "true of the cook who sings"."""
    statement = without_modals(statement)
    for topic in topics:
        if isinstance(topic, Quant) and topic.kind == "the":
            statement = _about(topic, statement)
    return statement


def asserted(f: Formula) -> Formula:
    """A list or a number in a question tells of one arrangement. It does not give the cast."""
    return transform(transform(f, plainly), _with_its_list)


def plainly(f: Formula) -> Formula:
    """One node, without what only seems to be said in it."""
    match f:
        case Quant("count", var, _, Equal(Const(), other), Count(low, high)) if other == var:
            if low == high and low > 1:  # "Al and Bo are two of the cooks hired"
                return replace(f, kind="exists", count=None)
        case Quant("forall", var, restrictor, Iff(left, only)) if restrictor == TRUE:
            # "Al is the only cook on one of the shifts"
            for q in conjuncts(left):
                if isinstance(q, Quant) and _is_one_of_some(q, var):
                    alone = Iff(replace_node(left, q, q.body), only)
                    return replace(q, body=replace(f, body=alone))
        case Given(Quant("count") as size, body) if size.body == TRUE and has_modal(body):
            # "cannot be the two cooks on Monday": there are two only in the arrangement meant
            if has_verb(size) and constants(size) and not has_modal(size):
                return transform(body, partial(_presupposing, size))
        case Quant("count", var, restrictor, Quant("the") as the) if restrictor == TRUE:
            # "Al is the cook hired twice": the times belong to the description
            if var not in free_variables(the.body):
                said = [p for p in conjuncts(the.restrictor) if var in free_variables(p)]
                rest = (part for part in conjuncts(the.restrictor) if part not in said)
                return replace(the, restrictor=conjoin(*rest, replace(f, body=conjoin(*said))))
        case And(parts) if len(kept := [p for p in parts if not _is_approval(p)]) < len(parts):
            return conjoin(*kept)
    return f


def _presupposing(size: Quant, f: Formula) -> Formula:
    return replace(f, body=_with_its_list(Given(size, f.body))) if isinstance(f, Modal) else f


def _is_one_of_some(q: Quant, var: Term) -> bool:
    traits = q.source.traits if q.source else frozenset()
    return q.kind == "exists" and "one" in traits and var not in free_variables(q.restrictor)


def _is_approval(f: Formula) -> bool:
    """Every arrangement that is asked about is an "acceptable" one."""
    return isinstance(f, Atom) and f.predicate.name in APPROVING


def is_any_one(f: Formula) -> bool:
    words = f.source.words if isinstance(f, Quant) and f.source else ""
    return words in ("any one", "any single", "a single", "a given", "any given")


def is_shared(f: Formula) -> bool:
    """ "The cooks on the same shift", with no one to share it with."""
    words = f.source.words if isinstance(f, Quant) and f.source else ""
    return words.endswith("same") and not constants(f)


def with_unscoped(f: Formula) -> Iterator[tuple[float, Formula]]:
    """A statement, and what else it may mean though no scoping says so, each with its odds."""
    yield 1.0, f
    for reading in (_each_with_its_own, as_members, _with_all_named):
        if (other := transform(f, reading)) != f:
            yield 0.05, renumber(other)


def _with_all_named(f: Formula) -> Formula:
    """Who "could bake only the flan and the tart" may be meant to bake both."""
    if not (isinstance(f, Quant) and f.kind == "forall" and isinstance(f.body, Or)):
        return f
    if not all(isinstance(part, Equal) and part.left == f.var for part in f.body.parts):
        return f
    return conjoin(f, *(substitute(f.restrictor, {f.var: name}) for name in constants(f.body)))


def as_members(f: Formula) -> Formula:
    """If three cooks are hired and "they include Al", he is one of them."""
    if not (isinstance(f, Quant) and f.kind == "forall"):
        return f
    if not (has_verb(f.restrictor) or constants(f.restrictor)):
        return f

    def among(atom: Formula) -> Formula:
        if not (isinstance(atom, Atom) and atom.predicate.name == "include"):
            return atom
        member = atom.role("obj") if atom.role("subj") == f.var else None
        return substitute(f.restrictor, {f.var: member}) if member else atom

    body = transform(f.body, among)
    return f if f.var in free_variables(body) else body


def _each_with_its_own(f: Formula) -> Formula:
    """ "A red van comes on both Monday and Friday" may be said of two vans, as may "the vans come"."""
    if not (isinstance(f, Quant) and f.source):
        return f
    if f.kind != "exists" and not (f.kind == "forall" and "definite" in f.source.traits):
        return f
    if isinstance(f.body, Not | Modal):
        inner = replace(f, body=f.body.body)
        return f if (apart := _each_with_its_own(inner)) is inner else replace(f.body, body=apart)
    parts = conjuncts(f.body)
    if not differ_by_name(parts):
        return f
    return conjoin(*(replace(f, kind="exists", body=part) for part in parts))


def with_any_of(f: Formula) -> Formula:
    """Each of "the cooks on the early shifts" is on one of them, not on all."""
    if isinstance(f, Quant) and f.kind == "forall" and f.source:
        if isinstance(f.body, Not) and isinstance(f.body.body, Equal):
            return f  # "the other cooks" are none of them
        if any(isinstance(n, Atom) and n.predicate.name == "share" for n in subformulas(f.body)):
            return f
        could_be = {"free_choice", "subject"} <= f.source.traits and has_modal(
            f.body
        )  # "any van could be"
        is_plural = not f.source.traits.isdisjoint({"definite", "bare"})
        if could_be or is_plural and not f.source.words.startswith(("all", "both")):
            return replace(f, kind="exists")
    return f


def differ_by_name(parts: Sequence[Formula]) -> bool:
    """Whether the same is said of several names."""
    shapes = {renumber(substitute(p, dict.fromkeys(constants(p), Const("")))) for p in parts}
    return len(parts) > 1 and len(shapes) == 1


def as_condition(f: Formula) -> Formula:
    """To suppose that "any of the cooks" sings is to suppose that one does."""
    match f:
        case Quant(
            "forall", source=Source(words="any" | "any one" | "either" | "either one") as words
        ):
            if "partitive" in words.traits and not _compares(f.body):
                return replace(f, kind="exists")
        case And() | Or() | Given():
            return map_children(f, as_condition)
    return f


def without_self_comparison(board: Board, f: Formula) -> Formula:
    """ "Al sings before all the cooks" does not put him before himself."""

    def partners_in(q: Quant) -> list[Const]:
        """Those with whom "only Bo and Cy" may be."""
        listed = [n for n in subformulas(q.body) if isinstance(n, Atom | Equal | Among)]
        if not listed or any(isinstance(node, Atom) for node in listed):
            return []
        own = board.fellows(*board.members_in(q.body))
        return [m for m in board.members_in(q.restrictor) if m in own]

    def others_only(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and q.kind == "forall"):
            return q
        if partners := partners_in(q):  # nor is he one of those who sing with him
            others = (Not(Equal(q.var, partner)) for partner in partners)
            return replace(q, restrictor=conjoin(q.restrictor, *others))
        if _compares(q.restrictor) or not _compares(q.body):
            return q
        own = [m for noun in nouns_of(q.restrictor, q.var) for m in board.things(noun)]
        named = [name for name in constants(q.body) if board.member(name) in own]
        if len(named) != 1 or any(isinstance(n, Not) for n in subformulas(q.body)):
            return q
        return replace(q, restrictor=conjoin(q.restrictor, Not(Equal(q.var, named[0]))))

    return transform(f, others_only)


def without_own_rival(f: Formula) -> Formula:
    """One of the cooks who sings "before all the others" does not sing before himself."""
    if not (isinstance(f, Quant) and f.kind in ("which", "how_many")):
        return f
    own = {noun.predicate.name for noun in nouns_of(f.body, f.var)}

    def others_only(q: Formula) -> Formula:
        if not (isinstance(q, Quant) and q.kind == "forall" and _compares(q.body)):
            return q
        is_alike = any(noun.predicate.name in own for noun in nouns_of(q.restrictor, q.var))
        if not is_alike or f.var not in free_variables(q.body):
            return q
        return replace(q, restrictor=conjoin(q.restrictor, Not(Equal(q.var, f.var))))

    return replace(f, body=transform(f.body, others_only))


def narrows(f: Formula) -> bool:
    """Whether a description denies, counts or compares, and so is no mere title."""
    return any(map(_narrows, _asserted_nodes(f)))


def _narrows(f: Formula) -> bool:
    if isinstance(f, Not):
        return not isinstance(f.body, Equal)
    if isinstance(f, Quant):
        return f.count is not None and f.restrictor == TRUE  # "twice"
    return isinstance(f, Compare) or isinstance(f, Atom) and f.predicate.kind == "order"


def _asserted_nodes(f: Formula) -> Iterator[Formula]:
    yield f
    for child in [f.body] if isinstance(f, Given) else children(f):
        yield from _asserted_nodes(child)


def has_verb(f: Formula) -> bool:
    return any(isinstance(n, Atom) and n.predicate.kind == "verb" for n in subformulas(f))


def _compares(f: Formula) -> bool:
    return any(isinstance(n, Atom) and n.predicate.kind == "order" for n in subformulas(f))


def nouns_of(f: Formula, var: Term) -> list[Atom]:
    atoms = (part for part in conjuncts(f) if isinstance(part, Atom))
    return [atom for atom in atoms if atom.predicate.kind == "noun" and atom.args[0] == var]


def _about(topic: Quant, statement: Formula) -> Formula:
    """A bare "the cook" is the one that the stem describes."""

    def described(node: Formula) -> Formula:
        if not (
            isinstance(node, Quant) and node.kind == "the" and isinstance(node.restrictor, Atom)
        ):
            return node
        fuller = substitute(topic.restrictor, {topic.var: node.var})
        return replace(node, restrictor=fuller) if node.restrictor in conjuncts(fuller) else node

    return transform(statement, described)


def _with_its_list(f: Formula) -> Formula:
    """In "Al learns two dances—the jig and the reel", the list is of his, not of all there are."""
    match f:
        case Given(Quant(body=Iff(left, right)) as aside, body) if body == TRUE:
            # "Al and Bo are the cooks hired"
            return replace(aside, body=conjoin(Implies(left, right), Implies(right, left)))
        case Given(Quant("count") as size, body) if size.body == TRUE and has_verb(size):
            # "one of the three cooks who sing"
            nouns = nouns_of(size.restrictor, size.var)
            said = conjoin(*(part for part in conjuncts(size.restrictor) if part not in nouns))
            return conjoin(replace(size, restrictor=conjoin(*nouns), body=said), body)
        case Given(Quant(body=Iff(noun, Among() as names)) as aside, Quant("count") as q):
            renamed: dict[Term, Term] = {aside.var: q.var}
            if substitute(noun, renamed) == q.restrictor:
                listed = conjoin(q.restrictor, substitute(names, renamed))
                return conjoin(q, replace(q, restrictor=listed))
    return f


def without_role(term: Term, f: Formula) -> Formula:
    """An atom without the role that a term has in it."""
    if not (isinstance(f, Atom) and term in f.args and len(f.args) > 1):
        return f
    kept = [(role, t) for role, t in zip(f.predicate.roles, f.args, strict=True) if t != term]
    roles, terms = zip(*kept, strict=True)
    return Atom(replace(f.predicate, roles=roles), terms)
