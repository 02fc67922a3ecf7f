"""Words of a question that look back to the members which its supposition names."""

from dataclasses import replace
from functools import partial

from grammar.operations import (
    conjoin,
    conjuncts,
    constants,
    rename_bound,
    subformulas,
    substitute,
    transform,
)
from grammar.terms import Atom, Const, Count, Equal, Formula, Not, Predicate, Quant
from interpreter.games.questions.board import Board
from interpreter.games.questions.statements import nouns_of
from interpreter.games.stepping import is_step
from interpreter.games.words import STEPS


def looking_back(board: Board, f: Formula) -> Formula:
    f = transform(_with_ranks_as_others(board, f), partial(_among_those_counted, board))
    return with_steps_anchored(board, _with_all_others(board, f))


def _among_those_counted(board: Board, f: Formula) -> Formula:
    """After "if two cooks work on Monday", "the one other than Al" works on Monday."""
    if not (isinstance(f, Quant) and f.kind == "the"):
        return f
    nouns = nouns_of(f.restrictor, f.var)
    rest = [part for part in conjuncts(f.restrictor) if part not in nouns]
    if not rest or not all(isinstance(p, Not) and isinstance(p.body, Equal) for p in rest):
        return f
    names = {noun.predicate.name for noun in nouns}
    for q in (part for said in board.said for part in conjuncts(said)):
        if isinstance(q, Quant) and q.count and q.count.low:
            if names.intersection(noun.predicate.name for noun in nouns_of(q.restrictor, q.var)):
                counted = rename_bound(conjoin(q.restrictor, q.body), board.fresh)
                more = substitute(counted, {q.var: f.var})
                return replace(f, restrictor=conjoin(f.restrictor, more))
    return f


def with_steps_anchored(board: Board, f: Formula) -> Formula:
    """After "if Al sings on Monday", "the next day" is Tuesday, unless it has a nearer start."""
    atoms = [node for node in subformulas(f) if isinstance(node, Atom)]
    steps = list(filter(is_step, atoms))
    places = [member for member in board.spoken_of if member in board.places()]
    starts = set(places or board.spoken_of)
    if len(set(steps)) != 1 or len(starts) != 1:
        return f
    step = steps[0]
    placed = {term for atom in atoms if step.args[0] in atom.args for term in atom.args}
    bound = (node.var for node in subformulas(f) if isinstance(node, Quant))
    if not placed.issuperset([*constants(f), *bound]):
        return f
    order = Predicate(STEPS[step.predicate.name], "order", ("subj", "than"), distance=Count(1, 1))
    return transform(f, lambda n: Atom(order, (step.args[0], *starts)) if n == step else n)


def _with_ranks_as_others(board: Board, f: Formula) -> Formula:
    """Where nothing is ordered, "the third cook" is the one besides the two that were named."""
    named = [member for member in dict.fromkeys(board.spoken_of) if member in board.hub()]

    def other(node: Formula) -> Formula:
        if not (isinstance(node, Atom) and node.predicate.kind == "rank"):
            return node
        if node.predicate.distance != Count(len(named) + 1, len(named) + 1):
            return node
        thing = node.args[0]
        return conjoin(board.takes_part(thing), *(Not(Equal(thing, member)) for member in named))

    is_unordered = board.world.layout.selects or len(board.sorts()) > 1
    return (
        transform(f, other) if named and is_unordered and len(board.places()) <= len(named) else f
    )


def _with_all_others(board: Board, f: Formula) -> Formula:
    """After "if Al and Bo sing", "the other singer" is neither of them."""
    atoms = (node for node in subformulas(f) if isinstance(node, Atom))
    said = {member for atom in atoms for member in board.members_in(atom)}

    def others(node: Formula) -> Formula:
        if not (isinstance(node, Not) and isinstance(equal := node.body, Equal)):
            return node
        member = board.member(equal.right) if isinstance(equal.right, Const) else None
        if (
            not member
            or member in said
            or member not in board.spoken_of
            or isinstance(equal.left, Const)
        ):
            return node
        alike = (
            m
            for m in dict.fromkeys(board.spoken_of)
            if m in board.fellows(member) and m not in said
        )
        return conjoin(*(Not(Equal(equal.left, each)) for each in alike))

    return transform(f, others)
