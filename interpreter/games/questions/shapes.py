"""What kind of thing a test asks for, and what kind the options are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from grammar.markers import STATEMENT, blank, label_of, marker_name
from grammar.operations import constants, own_terms, replace_node, subformulas
from grammar.semantics.asked_lists import UNNAMED
from grammar.semantics.questions import has_modal
from grammar.terms import Atom, Equal, Formula, Modal, Quant
from interpreter.games.questions.layout import Layout
from interpreter.games.questions.stems import Test, asked_in
from scope.context import Casting

Content = Formula | Layout | None  # None where the option is part of the test itself


def listed_in(test: Test) -> Quant | None:
    asked = asked_in(test.formula)
    return asked if asked and label_of(asked) == "listed" else None


def of_a_statement(test: Test) -> Test | None:
    """ "An acceptable rota" that is given as a sentence is one that could be true."""
    listed = listed_in(test)
    if listed is None or has_modal(listed) or constants(listed):
        return None
    f = replace_node(test.formula, listed, STATEMENT)
    return replace(test, formula=f if has_modal(f) else Modal("can", f))


def asks_for_list(meaning: Formula) -> bool:
    return any(label_of(node) == "listed" for node in subformulas(meaning))


def guesses_no_list(meaning: Formula) -> bool:
    atoms = (node for node in subformulas(meaning) if isinstance(node, Atom))
    return not any(UNNAMED in atom.predicate.modifiers for atom in atoms)


def has_marker(name: str, meaning: Formula) -> bool:
    return name in map(marker_name, subformulas(meaning))


def asks_what_could_be(test: Test) -> bool:
    f = test.formula
    could = f.body if isinstance(f, Modal) and f.force == "can" else f
    return could is listed_in(test) and not test.noted("except")


def equates(test: Test, cast: Casting | None) -> bool:
    """Whether the option is said to be some one thing."""
    nodes = list(subformulas(test.formula))
    atoms = [node for node in nodes if isinstance(node, Atom)]
    nouns = [
        a.predicate.name for a in atoms if a.predicate.kind == "noun" and a.args[0] == blank(0)
    ]
    if nouns and blank(1) not in constants(test.formula):  # "is a code that the bank accepts"
        if cast is None or all(cast.sort_of(noun) is None for noun in nouns):
            return True
    equated = (own_terms(node) for node in nodes if isinstance(node, Equal))
    things = {term for terms in equated if blank(0) in terms for term in terms}
    return any(isinstance(q, Quant) and q.kind == "the" and q.var in things for q in nodes)


def are_tables(contents: Sequence[Content]) -> bool:
    return bool(contents) and all(isinstance(c, Layout) and c.is_table for c in contents)


def are_lists(contents: Sequence[Content]) -> bool:
    return any(isinstance(c, Layout) and len(c.rows[0].cells) > 1 for c in contents)


def are_names(contents: Sequence[Content]) -> bool:
    return all(
        isinstance(c, Layout) and not c.is_table and all(item.name for item in c.rows[0].items)
        for c in contents
    )


def extent_of(contents: Sequence[Content]) -> str:
    """A note for lists that are "closed" by an "only", or at least are "uneven" in length."""
    lists = [c for c in contents if isinstance(c, Layout) and not c.is_table]
    if any(each.is_closed for each in lists):
        return "closed"
    return "uneven" if len({len(each.rows[0].items) for each in lists} - {0}) > 1 else ""


def differ_in_order(contents: Sequence[Content]) -> bool:
    """Whether two lists or rows have the same items, so that only their order can tell them apart."""
    lists = {
        tuple(item.name for item in row.items)
        for c in contents
        if isinstance(c, Layout)
        for row in c.rows
        if len(row.items) == len(row.cells) and all(item.name for item in row.items)
    }
    return len({frozenset(Counter(names).items()) for names in lists}) < len(lists)


def are_phrases(contents: Sequence[Content]) -> bool:
    """Whether each is short enough to stand in a sentence as one noun phrase."""
    return bool(contents) and all(
        isinstance(c, Layout) and not c.is_table and 0 < len(c.rows[0].items) < 4 for c in contents
    )


def has_stranger(content: Content, cast: Casting | None) -> bool:
    """Whether some words have been taken for a name that the game lacks, as those of a clause may be."""
    items = (i for row in content.rows for i in row.items) if isinstance(content, Layout) else ()
    names = (item.name.name for item in items if item.name)
    return bool(cast and any(" " in name and not cast.is_member(name) for name in names))
