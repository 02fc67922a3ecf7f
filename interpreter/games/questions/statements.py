"""What an option that is a sentence means beside its stem."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grammar.operations import conjoin, conjuncts, substitute, transform
from grammar.terms import Among, Atom, Formula, Given, Iff, Quant, Term
from interpreter.games.questions.filling import without_modals


def in_context(statement: Formula, topics: Sequence[Formula]) -> Formula:
    """`topics` are what the stem asks about: "true of the cook who sings"."""
    statement = transform(without_modals(statement), _with_its_list)
    for topic in topics:
        if isinstance(topic, Quant) and topic.kind == "the":
            statement = _about(topic, statement)
    return statement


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
        case Given(Quant(body=Iff(noun, Among() as names)) as aside, Quant("count") as q):
            renamed: dict[Term, Term] = {aside.var: q.var}
            if substitute(noun, renamed) == q.restrictor:
                listed = conjoin(q.restrictor, substitute(names, renamed))
                return conjoin(q, replace(q, restrictor=listed))
    return f
