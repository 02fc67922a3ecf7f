"""Tells the parses that have taken a question's own words, or a row of names, for something else."""

from collections.abc import Iterator

from grammar.markers import is_blank, label_of, marker_name, note_of
from grammar.operations import children, conjuncts, constants, own_terms, subformulas
from grammar.semantics.questions import has_modal
from grammar.terms import And, Atom, Const, Formula, Given, Quant
from grammar.unscoped import Stored
from scope.context import Casting

# Where the rules for questions have read these, they leave no atom.
_OF_QUESTIONS = frozenset(
    [
        *("true", "false", "accurate", "impossible", "equivalent", "determine", "substitute"),
        *("condition", "constraint", "restriction", "requirement", "rule", "statement"),
    ]
)
# An item of an option is no such thing.
_OF_OPTIONS = frozenset(["pair", "list", "order", "matching", "possibility"])
_REMARKS = ("topic", "about", "called", "kind", "first_in_row")


def is_misread(meaning: Formula, cast: Casting | None) -> bool:
    if cast and isinstance(meaning, Quant) and marker_name(meaning.restrictor) in ("list", "table"):
        if any(_is_no_item(node, cast) for node in subformulas(meaning)):
            return True
        if _mixes_labels(meaning, cast):
            return True
    return any(_is_astray(node, cast) for node in _telling(meaning))


def _mixes_labels(table: Quant, cast: Casting) -> bool:
    """After "Monday morning: Al; Monday", the "afternoon" is no label of its own."""
    rows = (r for r in conjuncts(table.body) if isinstance(r, Quant) and label_of(r) == "row")
    labels = [name.name for row in rows for name in constants(conjuncts(row.body)[0])]
    pairs = ((whole, part) for whole in labels for part in whole.split()[1:] if part in labels)
    return any(not all(map(cast.is_member, pair)) for pair in pairs)


def _is_no_item(f: Formula, cast: Casting) -> bool:
    """In a list, "Bay" has been cut off from its number, or the member "table" taken for a verb."""
    if not isinstance(f, Atom):
        return False
    if marker_name(f) == "entry" and isinstance(name := f.args[0], Const):
        return not cast.is_member(name.name) and cast.is_member(f"{name.name.lower()} 1")
    return f.predicate.kind == "verb" and bool(f.role("subj")) and cast.is_member(f.predicate.name)


def describes_option(raw: Formula) -> bool:
    """Whether an item has been said to be "a pair". Only a scoped formula shows every case."""
    atoms = (node for node in _telling(raw) if isinstance(node, Atom))
    return any(a.predicate.name in _OF_OPTIONS and any(map(is_blank, a.args[:1])) for a in atoms)


def _telling(f: Formula) -> Iterator[Formula]:
    """The nodes, but for those of notes that are no part of the test."""
    yield f
    note = note_of(f)
    for child in [f.body] if isinstance(f, Given) and note and note[0] in _REMARKS else children(f):
        yield from _telling(child)


def _is_astray(f: Formula, cast: Casting | None) -> bool:
    names = [term.name for term in own_terms(f) if isinstance(term, Const)]
    if {"following", "possible", "far", "true"}.intersection(names):
        return True
    if cast and (any(_runs_together(name, cast) for name in names) or _qualifies_itself(f, cast)):
        return True
    if (note := note_of(f)) and note[0] == "about" and _offers_choice(note[1]):
        return True
    if note and note[0] == "supposed" and _has_stray_extreme(note[1]):
        return True
    if cast and _mixes_columns(f, cast):
        return True
    if not isinstance(f, Atom) or cast and cast.sort_of(f.predicate.name) is not None:
        return False
    if any(modifier.startswith("from_") for modifier in f.predicate.modifiers):
        return True  # "from last to first" is said of the list
    words = f.predicate.name.split("_")
    return (
        not _OF_QUESTIONS.isdisjoint(words)
        or words[:2] == ["possible", "to"]
        or describes_option(f)
    )


def _has_stray_extreme(f: Formula) -> bool:
    """ "As late as possible" says of nothing that it is possible."""
    atoms = (node for node in subformulas(f) if isinstance(node, Atom))
    return any(atom.predicate.name in ("possible", "maximum", "minimum") for atom in atoms)


def _runs_together(name: str, cast: Casting) -> bool:
    """ "Al Bo" is two members with no comma between them."""
    words = name.split()
    sorts = {cast.sort_of(word) if cast.is_member(word) else None for word in words}
    return len(words) > 1 and len(sorts) == 1 and None not in sorts and not cast.is_member(name)


def _offers_choice(f: Formula) -> bool:
    """ "Any one of which could" is the heart of a test, and no remark."""
    sources = (node.source for node in subformulas(f) if isinstance(node, Quant))
    stored = (node.quant.source for node in subformulas(f) if isinstance(node, Stored))
    return has_modal(f) and any(s and s.words.startswith("any") for s in (*sources, *stored))


def _mixes_columns(f: Formula, cast: Casting) -> bool:
    """The names under one heading are of one sort."""
    if not (isinstance(f, And) and "columns" in map(marker_name, f.parts)):
        return False
    return any(len({cast.sort_of(name.name) for name in constants(c)}) > 1 for c in f.parts)


def _qualifies_itself(f: Formula, cast: Casting) -> bool:
    """Nor is "K W" a kind of W."""
    q = f.quant if isinstance(f, Stored) else f
    atoms = conjuncts(q.restrictor) if isinstance(q, Quant) else ()
    words = [a.predicate.name for a in atoms if isinstance(a, Atom) and len(a.args) == 1]
    return len(words) > 1 and all(map(str.isupper, words)) and all(map(cast.is_member, words))
