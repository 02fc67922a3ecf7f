"""What the logical forms of a passage say about its cast: lists, counts and alternatives."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from grammar.numbers import cardinal
from grammar.operations import conjuncts, constants, requantify, subformulas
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
    Modal,
    Not,
    Or,
    Quant,
    Term,
    Var,
)
from grammar.unscoped import Slot
from interpreter.games.sorts import key
from scope.places import places, source_of


@dataclass
class Listing:
    """Names that the text lists together. It is `closed` if they are all that fit its nouns."""

    members: list[str]
    nouns: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # its adjectives and other modifiers
    closed: bool = False
    quality: bool = False
    sentence: int = 0
    siblings: int = 0  # lists that are coordinated share a number other than 0


def words_of(f: Formula) -> Iterator[str]:
    """The keys of all the words in a formula."""
    for node in subformulas(f):
        if isinstance(node, Atom):
            yield from map(key, (node.predicate.name, *node.predicate.modifiers))
    yield from (key(constant.name) for constant in constants(f))


def description(f: Formula, var: Term) -> tuple[list[str], list[str]]:
    """The nouns and the other words that describe a variable. "Kinds of trees" has two nouns."""
    nouns: list[str] = []
    words: list[str] = []
    for atom in subformulas(f):
        if not (isinstance(atom, Atom) and atom.args[0] == var):
            continue
        predicate = atom.predicate
        if predicate.kind == "noun":
            nouns.append(key(predicate.name))
            words += map(key, predicate.modifiers)
            whole = atom.role("of")
            if nouns[-1] in KIND_NOUNS and isinstance(whole, Const):
                nouns.append(key(whole.name).rpartition(" ")[2])
            elif nouns[-1] in KIND_NOUNS and whole is not None and whole != var:
                nouns += description(f, whole)[0]
        elif len(atom.args) == 1 and predicate.kind != "rank":
            words.append(key(predicate.name))
    return nouns, words


KIND_NOUNS = frozenset(
    ["kind", "type", "sort", "species", "variety", "piece", "brand", "class", "category", "style"]
)


def _names(f: Formula, var: Var) -> list[str]:
    """The names that a formula allows a variable to be."""
    if isinstance(f, Among) and f.term == var:
        terms = list(f.members)
    elif isinstance(f, Or) and all(isinstance(p, Equal) and p.left == var for p in f.parts):
        terms = [part.right for part in f.parts if isinstance(part, Equal)]
    else:
        return []
    return (
        [t.name for t in terms if isinstance(t, Const)]
        if all(isinstance(t, Const) for t in terms)
        else []
    )


def listings(scoped: Formula) -> list[Listing]:
    """The lists in a formula whose groups are not yet distributed."""
    found: list[Listing] = []
    coordinations: dict[int, int] = {}
    for place in places(scoped):
        q = place.node
        if isinstance(q, Or):
            found += _alternatives(q)
        if not isinstance(q, Quant):
            continue
        listing = _listing(q)
        if listing and listing.members:
            groups = [
                p
                for p, child in place.steps()
                if isinstance(p, Quant) and p.kind == "group" and child is p.restrictor
            ]
            if groups:
                listing.siblings = coordinations.setdefault(id(groups[-1]), len(coordinations) + 1)
            found.append(listing)
    return found


def _listing(q: Quant) -> Listing | None:
    if q.kind == "group":
        slots = [n for n in subformulas(q.restrictor) if isinstance(n, Slot) and n.group == q.var]
        names = list(dict.fromkeys(_slot_name(q, slot.member) for slot in slots))
        if not all(names) or len(names) < 2:
            return None
        said = q.body.args == (q.var,) if isinstance(q.body, Atom) else False
        nouns, words = (
            description(q.body, q.var) if said and "and" in source_of(q).traits else ([], [])
        )
        quality = not all(isinstance(slot.member, Const) for slot in slots)
        if quality and "or" not in source_of(q).traits:
            return None
        return Listing(names, nouns, words)
    if isinstance(q.body, Iff) and (names := _names(q.body.right, q.var)):
        return Listing(names, *description(q.body.left, q.var), closed=True)
    for part in conjuncts(q.restrictor):
        if names := _names(part, q.var):
            nouns, words = description(q.body, q.var)
            return (
                Listing(names, nouns, words)
                if nouns or words
                else Listing(names, description(q.restrictor, q.var)[0])
            )
    return None


def _slot_name(group: Quant, member: Term) -> str:
    """A member's name; for "a writer's assistant", the words that describe it."""
    if isinstance(member, Const):
        return member.name if member.proper else ""
    binders = (n for n in subformulas(group.restrictor) if isinstance(n, Quant) and n.var == member)
    binder = next(binders, None)
    if binder is None or binder.kind not in ("the", "exists"):
        return ""
    atoms = [n.predicate for n in subformulas(binder.restrictor) if isinstance(n, Atom)]
    words = [
        w for p in atoms for w in (*p.modifiers, str(p.distance.low) if p.distance else p.name)
    ]
    return " ".join(dict.fromkeys(words))


def _alternatives(f: Or) -> list[Listing]:
    """ "Either red or green", "in Rome or in Oslo": disjuncts that differ by one word each."""
    bags = [_content(part) for part in f.parts]
    own = [[w for w in bag if sum(w in other for other in bags) == 1] for bag in bags]
    if len(own) < 2 or any(len(words) != 1 for words in own):
        return []
    return [Listing([words[0][0] for words in own], quality=not all(words[0][1] for words in own))]


def _content(f: Formula) -> list[tuple[str, bool]]:
    """Its names and the words said of one thing, each with whether it is a name."""
    atoms = (node for node in subformulas(f) if isinstance(node, Atom))
    said = [
        a.predicate for a in atoms if len(a.args) == 1 and a.predicate.kind not in ("rank", "order")
    ]
    words = [
        (word, False) for p in said for word in (" ".join((*p.modifiers, p.participle or p.name)),)
    ]
    return list(dict.fromkeys([*((c.name, True) for c in constants(f) if c.proper), *words]))


def partition(scoped: Formula) -> Listing | None:
    """ "Three are red and two are in Rome" makes what each part is said to be a value of one sort."""
    parts = [
        q
        for q in _asserted(scoped)
        if isinstance(q, Quant) and q.kind in ("count", "exists", "forall")
    ]
    parts = [q for q in parts if q.body != TRUE and not isinstance(q.body, Iff) and _divides(q)]
    if len({tuple(description(q.restrictor, q.var)[0][:1]) for q in parts} - {()}) > 1:
        return None
    bags = [_content(q.body) for q in parts]
    own = [[word for word in bag if sum(word in other for other in bags) == 1] for bag in bags]
    if not parts or not all(own) or (len(parts) == 1 and not _is_said(parts[0])):
        return None
    values = [next((w for w in words if w[1]), words[-1]) for words in own]
    return Listing([word for word, _ in values], quality=all(map(_is_said, parts)))


def _asserted(f: Formula) -> Iterator[Formula]:
    """The conjuncts of a sentence, under its asides and its definites."""
    if isinstance(f, And):
        for part in f.parts:
            yield from _asserted(part)
    elif isinstance(f, Given | Modal) or (isinstance(f, Quant) and f.kind == "the"):
        yield from _asserted(f.body)
    elif (
        isinstance(f, Quant)
        and f.kind == "exists"
        and isinstance(f.body, Quant)
        and f.body.kind == "count"
    ):
        count = f.body  # "three go to a museum", with the museum wide
        yield requantify(count, count.restrictor, requantify(f, f.restrictor, count.body))
    else:
        yield f


def _divides(q: Quant) -> bool:
    """Whether a quantifier takes a share of some things: "three", "some of them", "the others"."""
    source = source_of(q)
    if any(isinstance(part, Among) for part in conjuncts(q.restrictor)):
        return False
    if q.kind == "count":
        return bool(q.count and q.count.low == q.count.high != 0)
    return source.words in ("some", "one") or (q.kind == "forall" and "definite" in source.traits)


def _is_said(q: Quant) -> bool:
    """Whether all that is said of the things is what they are."""
    atoms = [node for node in subformulas(q.body) if isinstance(node, Atom)]
    return bool(atoms) and all(
        a.args == (q.var,) and a.predicate.kind in ("noun", "adjective") for a in atoms
    )


def ranked_nouns(f: Formula) -> Iterator[tuple[str, int]]:
    """The noun and the number of each "the third period"."""
    for q in subformulas(f):
        if isinstance(q, Quant) and q.kind == "the":
            ranks = [p.predicate for p in conjuncts(q.restrictor) if isinstance(p, Atom)]
            numbers = [r.distance.low for r in ranks if r.name == "first" and r.distance]
            yield from zip(description(q.restrictor, q.var)[0], numbers, strict=False)


def counts(f: Formula) -> Iterator[tuple[list[str], int, bool]]:
    """Each noun's number, and whether that is of all of them or only so many for each of something."""
    for place in places(f):
        q = place.node
        if isinstance(q, Quant) and q.count and q.count.low == q.count.high and q.count.low > 1:
            over = [n for n, child in place.steps() if isinstance(n, Quant) and child is n.body]
            whole = not any(n.kind == "forall" for n in over)
            if nouns := description(q.restrictor, q.var)[0]:
                if not any(isinstance(n, Not) for n in place.above):
                    yield nouns, q.count.low, whole
        if isinstance(q, Atom):
            for word in (q.predicate.name, *q.predicate.modifiers):  # "a five-week course"
                number, _, noun = word.partition("-")
                if noun and (size := cardinal([number.lower()])):
                    yield [key(noun)], size, True
