"""What the words of a formula say about its variables."""

from collections.abc import Iterator

from grammar.operations import constants, subformulas
from grammar.terms import Atom, Const, Formula, Predicate, Term
from interpreter.games.sorts import key


def words_of(f: Formula) -> Iterator[str]:
    """The keys of all the words in a formula."""
    for node in subformulas(f):
        if isinstance(node, Atom):
            yield from map(key, (node.predicate.name, *node.predicate.modifiers))
    yield from (key(constant.name) for constant in constants(f))


def predicate_words(predicate: Predicate) -> list[str]:
    return [predicate.name, predicate.participle, *predicate.modifiers, *predicate.roles]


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
