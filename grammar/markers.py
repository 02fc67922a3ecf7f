"""The atoms and constants by which the meaning of a question or an option says what is asked.

docs/questions.md lists them. None occurs in the meaning of a statement.
"""

from grammar.terms import Atom, Const, Formula, Given, Predicate, Quant, Term

_SIGN = "?"


def marker(name: str, *terms: Term, words: tuple[str, ...] = ()) -> Atom:
    roles = tuple(str(index) for index in range(len(terms)))
    return Atom(Predicate(_SIGN + name, "plain", roles, words), terms)


def marker_name(f: Formula) -> str:
    """The name of a marker; empty for any other formula."""
    is_marker = isinstance(f, Atom) and f.predicate.name.startswith(_SIGN)
    return f.predicate.name.removeprefix(_SIGN) if isinstance(f, Atom) and is_marker else ""


def with_note(name: str, content: Formula, body: Formula) -> Formula:
    """The body, with a labelled aside that takes no part in its scoping."""
    return Given(Given(marker(name), content), body)


def note_of(f: Formula) -> tuple[str, Formula] | None:
    """The label and the content of the note that stands over a formula, if one does."""
    match f:
        case Given(Given(label, content), _) if name := marker_name(label):
            return name, content
    return None


def blank(index: int) -> Const:
    """Stands in a question for the option's item at this place."""
    return Const(f"{_SIGN}{index + 1}")


def is_blank(term: Term) -> bool:
    return isinstance(term, Const) and term.name.startswith(_SIGN)


STATEMENT = marker("statement")  # an option that is a sentence
FRAGMENT = marker("fragment")  # a noun phrase where a sentence was wanted


def label_of(f: Formula) -> str:
    """The marker that a quantifier carries: the question that it asks, or its part of an option."""
    return marker_name(f.restrictor) if isinstance(f, Quant) else ""
