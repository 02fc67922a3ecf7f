"""The words that a set-up says of only some of its things, and those that it says of many."""

from collections.abc import Iterator, Sequence

from grammar.operations import conjoin, subformulas
from grammar.terms import Atom, Const, Count, Equal, Formula, Quant, Term
from interpreter.games.evidence import description
from interpreter.games.sorts import Said, key
from scope.places import source_of


def what_is_said(setup: Sequence[Formula]) -> Said:
    quantifiers = [q for f in setup for q in subformulas(f) if isinstance(q, Quant)]
    some = [q for q in quantifiers if _takes_some(q)]
    many = (q for q in quantifiers if q.kind == "forall" or (q.count and q.count.low > 1))
    return Said(
        frozenset(word for q in some for word in _being(q)),
        frozenset(word for q in some for word in _having(q)),
        frozenset(noun for q in many for noun in description(q.restrictor, q.var)[0][:1]),
        frozenset(verb for q in some if q.count == Count(1, 1) for verb in _verbs(q, "subj")),
        frozenset((verb, q.count and q.count.high or 0) for q in some for verb in _verbs(q, "obj")),
    )


def _takes_some(q: Quant) -> bool:
    """ "One of whom", "exactly three of them", "some days"."""
    return q.kind == "count" or (
        q.kind == "exists" and source_of(q).words.split()[-1:] in (["some"], ["one"], ["more"])
    )


def _being(q: Quant) -> Iterator[str]:
    """The nouns of "one is the dealer" and "one will serve as dealer"."""
    said = conjoin(q.restrictor, q.body)
    terms: list[Term | None] = [q.var]
    for node in subformulas(said):
        if isinstance(node, Equal) and q.var in (node.left, node.right):
            terms += [node.left, node.right]
        elif isinstance(node, Atom) and q.var in node.args:
            terms.append(node.role("as"))
    for term in filter(None, terms):
        yield from [key(term.name)] if isinstance(term, Const) else description(q.body, term)[0]


def _verbs(q: Quant, role: str) -> Iterator[str]:
    """That of "exactly one in each boat steers", or of "some will be filmed"."""
    atoms = (node for node in subformulas(q.body) if isinstance(node, Atom))
    yield from (
        a.predicate.name for a in atoms if a.predicate.kind == "verb" and a.role(role) == q.var
    )


def _having(q: Quant) -> Iterator[str]:
    """The noun of "three own cats"."""
    for thing in subformulas(q.body):
        if isinstance(thing, Quant) and thing.kind in ("exists", "count"):
            atoms = (node for node in subformulas(thing.body) if isinstance(node, Atom))
            if any(a.role("subj") == q.var and a.role("obj") == thing.var for a in atoms):
                yield from description(thing.restrictor, thing.var)[0][:1]
