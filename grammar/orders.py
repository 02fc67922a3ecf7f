"""What English says about order words: which are opposites, and which mean the same."""

from collections.abc import Container

_OPPOSITES = (
    "before/after ahead/behind above/below left/right north/south east/west "
    "higher/lower taller/shorter longer/shorter older/younger older/newer larger/smaller "
    "greater/less more/fewer heavier/lighter faster/slower better/worse "
    "richer/poorer stronger/weaker wider/narrower deeper/shallower hotter/colder warmer/cooler "
    "louder/quieter thicker/thinner harder/easier farther/nearer farther/closer "
    "more_expensive/cheaper higher_numbered/lower_numbered"
)
OPPOSITES: tuple[tuple[str, str], ...] = tuple(
    (first, second) for first, second in (pair.split("/") for pair in _OPPOSITES.split())
)
_SYNONYMS = {
    "earlier": "before",
    "sooner": "before",
    "later": "after",
    "further": "farther",
    "bigger": "larger",
    "quicker": "faster",
    "wealthier": "richer",
    "more_recent": "newer",
    "more_recently": "newer",
    "costlier": "more_expensive",
    "pricier": "more_expensive",
}
_ORDERS_OF_ENDS = {
    "first": "before",
    "last": "after",
    "best": "better",
    "worst": "worse",
    "most": "more",
    "least": "less",
    "top": "above",
    "bottom": "below",
}


def canonical_order(name: str, beside: Container[str] = ()) -> tuple[str, bool]:
    """The one name for an order and its converse, and whether `name` is the converse.

    A word with two opposites ("shorter") goes with one that is used `beside` it, or else with the
    first that is listed.
    """
    name = _SYNONYMS.get(name, name)
    if name.startswith("less_"):
        positive, reverse = canonical_order("more_" + name.removeprefix("less_"), beside)
        return positive, not reverse
    opposites = [first for first, second in OPPOSITES if name == second]
    if not opposites:
        return name, False
    return next((first for first in opposites if first in beside), opposites[0]), True


def order_of_rank(end: str) -> str:
    """The order in which a rank's end comes foremost: "newest" gives "newer"."""
    head, joint, tail = end.partition("_")
    if head in _ORDERS_OF_ENDS:
        head = _ORDERS_OF_ENDS[head]
    elif head.endswith("most"):
        return order_of_rank(head.removesuffix("most") + joint + tail)
    elif head.endswith("est") and head != "west":
        head = head.removesuffix("est") + "er"
    return head + joint + tail
