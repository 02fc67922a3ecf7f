"""Whether the sentence that announces a list says that its items do not hold."""

from collections.abc import Iterator

from grammar.operations import subformulas
from grammar.terms import Atom, Const, Equal, Formula, Not, Quant, Term
from interpreter.games.cast.findings import best_formulas
from interpreter.games.evidence import description, words_of
from interpreter.games.words import BARRING
from scope.nouns import STIPULATIONS
from scope.places import Place, is_negative, places, source_of
from scope.reader import Analysis

_FOLLOWING = "following"  # the name of that text, and the trait of "the following rules"
# To say one of these of a statement is to say that it does not hold, or not always.
_CONTRARY = BARRING | {
    "false",
    "impossible",
    "disallow",
    "violate",
    "break",
    "change",
    "ignore",
    "waive",
}


def forbids_what_follows(sentence: Analysis) -> bool:
    """ "None of the following is allowed:", unlike "None of the following may be broken:"."""
    formulas = best_formulas(sentence) if sentence.text.endswith(":") else []
    said = [each for f in formulas for each in _said_of_what_follows(f, sentence.text)]
    # "They apply without exception" also says that they apply, and so denies only the exception.
    affirmed = {atom.predicate.name for place, atom in said if not _is_denied(place)}
    words = {atom.predicate.name for _, atom in said}
    return any((word in affirmed) == (word in _CONTRARY) for word in words)


def _said_of_what_follows(f: Formula, text: str) -> Iterator[tuple[Place, Atom]]:
    """What is done "under the following rules" is not said of the rules."""
    binders = (q for q in subformulas(f) if isinstance(q, Quant))
    announced = {q.var: q for q in binders if _is_of_what_follows(q, text)}

    def is_announced(role: str, term: Term) -> bool:
        if isinstance(term, Const):
            return term.name == _FOLLOWING and role in ("subj", "obj")
        if term not in announced:
            return False
        nouns = description(announced[term].restrictor, term)[0]
        return role in ("subj", "obj") or STIPULATIONS.isdisjoint(nouns)

    for place in places(f):
        if isinstance(atom := place.node, Atom) and atom.predicate.kind in ("verb", "adjective"):
            if any(map(is_announced, atom.predicate.roles, atom.args)):
                yield place, atom


def _is_of_what_follows(q: Quant, text: str) -> bool:
    source = source_of(q)
    if "partitive" in source.traits:  # its meaning keeps nothing of the whole's determiner
        return text[source.span[1] :].startswith(f" of the {_FOLLOWING} ")
    is_part = isinstance(q.restrictor, Equal) and _FOLLOWING in words_of(q.restrictor)
    return is_part or _FOLLOWING in source.traits


def _is_denied(place: Place) -> bool:
    denials = (
        isinstance(node, Not) or (isinstance(node, Quant) and is_negative(node))
        for node in place.above
    )
    return sum(denials) % 2 == 1
