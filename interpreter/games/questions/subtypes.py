"""Spells out "each kind of stone" where the kinds are subtypes, and no sort of the game."""

from functools import partial
from itertools import combinations

from grammar.operations import conjoin, disjoin, free_variables, transform
from grammar.terms import TRUE, Atom, Formula, Given, Not, Quant, Var
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.naming import noun_atom
from interpreter.games.questions.statements import without_role


def with_kinds_spelt_out(board: Board, f: Formula) -> Formula:
    """Raises `Unclear` if more is said of a kind than that things are of it."""
    cast = board.world.cast
    # "Dietary" and "regimen" may be one subtype.
    kinds = list({members: word for word, members in cast.subtypes.items()}.values())

    def spelt_out(q: Formula) -> Formula:
        if isinstance(q, Given) and q.aside == TRUE:
            return q.body
        if not (isinstance(q, Quant) and isinstance(noun := q.restrictor, Atom)):
            return q
        name = noun.predicate.name
        if name not in KIND_NOUNS or not noun.role("of") or cast.sorts_named(name):
            return q
        if q.body == TRUE:  # it only says how many kinds there are
            return TRUE
        each = [transform(q.body, partial(_of_kind, q.var, kind)) for kind in kinds]
        if any(q.var in free_variables(said) for said in each):
            raise Unclear
        return _quantified(q, each)

    return transform(f, spelt_out) if len(kinds) > 1 else f


def _of_kind(var: Var, kind: str, f: Formula) -> Formula:
    if not (isinstance(f, Atom) and f.role("of") == var and len(f.args) > 1):
        return f
    said = without_role(var, f)
    assert isinstance(said, Atom)
    terms = said.args
    is_of = noun_atom(kind, f.role("obj") or terms[0])
    return is_of if f.predicate.name == "be" and len(terms) == 1 else conjoin(is_of, said)


def _quantified(q: Quant, each: list[Formula]) -> Formula:
    if q.kind == "forall":
        return conjoin(*each)
    if q.kind == "exists":
        return disjoin(*each)
    if q.count is None:
        raise Unclear
    sizes = (size for size in range(len(each) + 1) if size in q.count)
    choices = (chosen for size in sizes for chosen in combinations(range(len(each)), size))
    return disjoin(
        *(
            conjoin(*(f if n in chosen else Not(f) for n, f in enumerate(each)))
            for chosen in choices
        )
    )
