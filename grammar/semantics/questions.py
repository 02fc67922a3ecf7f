"""Questions and their options. A question is a test of an option, for which it leaves blanks."""

from collections.abc import Callable

from grammar.lexicon import Word
from grammar.markers import STATEMENT, blank, is_blank, marker, note_of, with_note
from grammar.operations import (
    constants,
    free_variables,
    map_children,
    subformulas,
    substitute,
)
from grammar.semantics.base import (
    PRIMITIVES,
    Mismatch,
    Property,
    fresh,
    primitive,
)
from grammar.semantics.clauses import GAP
from grammar.semantics.groups import Group, join
from grammar.semantics.nominals import Nominal
from grammar.semantics.phrases import Named, Phrase
from grammar.semantics.predicates import Words, lemma
from grammar.terms import (
    TRUE,
    Const,
    Formula,
    Modal,
    Quant,
    Source,
)
from grammar.unscoped import Stored

Wrapper = Callable[[Formula], Formula]
_MOST_BLANKS = 8
SIZES = {"pair": 2, "couple": 2, "duo": 2, "trio": 3, "triple": 3}
_COLLECTIONS = frozenset({"group", "combination", "set", "list", "selection"})

PRIMITIVES["the_statement"] = STATEMENT
PRIMITIVES["deadlock"] = DEADLOCK = marker("deadlock")
PRIMITIVES["the_item"] = blank(0)
PRIMITIVES["the_other_item"] = blank(1)
WHOEVER = PRIMITIVES["whoever"] = Const(
    "it", proper=False
)  # runs the game, and is none of its cast


@primitive
def noting(label: Words, content: Formula = TRUE) -> Wrapper:
    return lambda body: with_note(lemma(label), content, body)


@primitive
def chained(*wrappers: Wrapper) -> Wrapper:
    def wrap(body: Formula) -> Formula:
        for wrapper in reversed(wrappers):
            body = wrapper(body)
        return body

    return wrap


@primitive
def asked_item(kind: Nominal | None = None) -> Phrase:
    """ "Which one of the following cooks". The noun is presupposed."""
    if kind is None:
        return Named(blank(0))
    if kind.head in SIZES or is_misparsed(kind):
        raise Mismatch
    if kind.head in _COLLECTIONS:
        return lambda body: with_note("exhaustive", word_marker("noun", kind.head), body(blank(0)))
    return lambda body: with_note("kind", marker("noun", words=(kind.head,)), body(blank(0)))


def is_misparsed(kind: Nominal) -> bool:
    """ "One of the following" is part of the question word, and no noun."""
    return any(name.name == "following" for name in constants(kind.of(blank(0))))


@primitive
def asked_items(size: Word | int, source: Source, connective: str = "and") -> Phrase:
    """ "Which pair". The members stay together under each modal: "cannot both be hired"."""
    count = size if isinstance(size, int) else size.number or SIZES.get(size.lemma, 0)
    if not 2 <= count <= _MOST_BLANKS:
        raise Mismatch
    members = Group(connective, tuple(Named(blank(index)) for index in range(count)), source)

    def phrase(body: Property) -> Formula:
        x = fresh()

        def said_of_all(f: Formula) -> Formula:
            return members(lambda y: substitute(f, {x: y}))

        def lower(f: Formula) -> Formula:
            if x not in free_variables(f):
                return f
            if isinstance(f, Modal):
                return Modal(f.force, said_of_all(f.body))
            floats = isinstance(f, Stored) and x in free_variables(f.quant.restrictor)
            if has_modal(f) and not floats:
                return map_children(f, lower)
            return said_of_all(f)

        return lower(body(x))

    return phrase


@primitive
def asking(clause: Formula) -> Formula:
    """A clause whose gap is a question word that stands in its own place."""
    if GAP in constants(clause):
        raise Mismatch
    return clause


@primitive
def asking_which(clause: Formula) -> Formula:
    """The same, where that word is no "how many"."""
    if any((note := note_of(node)) and note[0] == "counted" for node in subformulas(clause)):
        raise Mismatch
    return asking(clause)


def has_modal(f: Formula) -> bool:
    return any(isinstance(node, Modal) for node in subformulas(f))


def is_name(term: Const) -> bool:
    return term.proper and not is_blank(term)


@primitive
def is_determined(things: Property) -> Formula:
    """That every arrangement agrees on which things these are."""
    x = fresh()
    return Quant("which", x, marker("determined"), things(x))


@primitive
def word_marker(name: str, *words: Words) -> Formula:
    return marker(name, words=tuple(map(lemma, words)))


@primitive
def each_of_two(connective: str) -> Phrase:
    """A pair whose members are tested one by one."""
    return lambda body: join(connective, [body(blank(0)), body(blank(1))])


@primitive
def without_modal(f: Formula) -> Formula:
    if has_modal(f):
        raise Mismatch
    return f


@primitive
def with_modal(f: Formula) -> Formula:
    """ "The first day" is an extreme over arrangements only beside a "could"."""
    if not has_modal(f):
        raise Mismatch
    return f
