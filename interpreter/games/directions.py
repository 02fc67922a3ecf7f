"""Which way along a scale an order word points."""

from collections.abc import Iterable, Iterator

from grammar.operations import subformulas
from grammar.orders import canonical_order, order_of_rank
from grammar.terms import Atom, Const, Formula, Iff

# Orders whose first term has the lower index, whatever the scale.
_FIXED = {"before": True, "ahead": True, "front": True, "back": False, "rear": False, "left": True}
_FIXED |= {"higher_numbered": False}
# Orders that follow the numbers, where the text has numbered its places.
_NUMERIC = frozenset({"higher", "above", "greater", "larger", "more", "east"})
_NUMERIC |= {"more_expensive", "longer", "heavier", "taller", "richer", "wider", "deeper", "hotter"}
_VERTICAL = ("higher", "above")  # a gloss for one holds for the other
_OF_POSITION = (*_VERTICAL, "east", "north")
_SIDES = frozenset({"top", "bottom", "left", "right", "front", "back", "rear"})
_PLAINER = {"more_highly": "higher", "less_highly": "lower", "more_costly": "more_expensive"}


def _canonical(word: str) -> tuple[str, bool]:
    word = _PLAINER.get(word, word)
    if word in ("higher_numbered", "lower_numbered") or word.startswith(("more_", "less_")):
        return canonical_order(word)
    return canonical_order(word.partition("_")[0])


def glosses(formulas: Iterable[Formula]) -> dict[str, bool]:
    """What "from first (heaviest) to sixth" says: for each order, whether it points to the start."""
    found: dict[str, bool] = {}
    for at_start, end in (each for f in formulas for each in (*_equated(f), *_starts(f))):
        side = end.removeprefix("closest_to_").removeprefix("nearest_")  # "starting from the left"
        name, converse = _canonical(order_of_rank(side if side in _SIDES else end))
        found.setdefault(name, at_start != converse)
    vertical = next((found[name] for name in _VERTICAL if name in found), None)
    return found if vertical is None else dict.fromkeys(_VERTICAL, vertical) | found


def _equated(f: Formula) -> Iterator[tuple[bool, str]]:
    """Each end that is said to be the first or the last, with whether it is the first."""
    for node in subformulas(f):
        if isinstance(node, Iff) and isinstance(node.left, Atom) and isinstance(node.right, Atom):
            ends = [a.predicate for a in (node.left, node.right) if a.predicate.kind == "rank"]
            ends.sort(key=lambda end: end.name not in ("first", "last"))
            if len(ends) == 2 and ends[0].name in ("first", "last") and ends[0].distance:
                yield ends[0].name == "first" and ends[0].distance.low == 1, ends[1].name


def _starts(f: Formula) -> Iterator[tuple[bool, str]]:
    """The end of "step 1 being the highest", and of "numbered from the top down"."""
    atoms = [node for node in subformulas(f) if isinstance(node, Atom)]
    starts = {atom.role("from") for atom in atoms if atom.predicate.name in ("label", "number")}
    for atom in (atom for atom in atoms if len(atom.args) == 1):
        p, (term,) = atom.predicate, atom.args
        is_first = isinstance(term, Const) and term.name.split()[-1] == "1"
        if (is_first and p.kind == "rank" and p.name != "first") or (
            term in starts and p.name in _SIDES
        ):
            yield True, p.name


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
