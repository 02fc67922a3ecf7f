"""Which way along a scale an order word points."""

from collections.abc import Iterable

from grammar.operations import subformulas
from grammar.orders import canonical_order, order_of_rank
from grammar.terms import Atom, Formula, Iff

# Orders whose first term has the lower index, whatever the scale.
_FIXED = {"before": True, "ahead": True, "front": True, "back": False, "rear": False, "left": True}
_FIXED |= {"higher_numbered": False}
# Orders that follow the numbers, where the text has numbered its places.
_NUMERIC = frozenset({"higher", "above", "greater", "larger", "more", "east"})
_NUMERIC |= {"more_expensive", "longer", "heavier", "taller", "richer", "wider", "deeper", "hotter"}
_OF_POSITION = ("higher", "above", "east", "north")
_PLAINER = {"more_highly": "higher", "less_highly": "lower", "more_costly": "more_expensive"}


def _canonical(word: str) -> tuple[str, bool]:
    word = _PLAINER.get(word, word)
    if word in ("higher_numbered", "lower_numbered") or word.startswith(("more_", "less_")):
        return canonical_order(word)
    return canonical_order(word.partition("_")[0])


def glosses(formulas: Iterable[Formula]) -> dict[str, bool]:
    """What "from first (heaviest) to sixth" says: for each order, whether it points to the start."""
    found: dict[str, bool] = {}
    for node in (n for f in formulas for n in subformulas(f)):
        if isinstance(node, Iff) and isinstance(node.left, Atom) and isinstance(node.right, Atom):
            ends = [a.predicate for a in (node.left, node.right) if a.predicate.kind == "rank"]
            ends.sort(key=lambda end: end.name not in ("first", "last"))
            if len(ends) == 2 and ends[0].name in ("first", "last") and ends[0].distance:
                at_start = ends[0].name == "first" and ends[0].distance.low == 1
                name, converse = _canonical(order_of_rank(ends[1].name))
                found.setdefault(name, at_start != converse)
    return found


def points_to_start(word: str, glossed: dict[str, bool], numeric: bool, flipped: bool) -> bool:
    """Whether in "x is `word` than y" it is x that has the lower index.

    `numeric` says that higher means a higher number; `flipped` turns round what is only a default.
    """
    name, converse = _canonical(word)
    if name in glossed:
        return glossed[name] != converse
    if name in _FIXED:
        return _FIXED[name] != converse
    usual = not (name == "farther" or (numeric and name in _NUMERIC))
    return (usual != flipped) != converse


def is_default(word: str, glossed: dict[str, bool]) -> bool:
    name = _canonical(word)[0]
    return name not in glossed and name not in _FIXED


def dimension(word: str) -> str:
    """What an order compares: "older" for "newer" too. Orders in time and space are all one."""
    name = _canonical(word)[0]
    return "" if name in _FIXED or name in _OF_POSITION else name
