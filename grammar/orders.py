"""What English says about order words: which are opposites, and which mean the same."""

_OPPOSITES = (
    "before/after earlier/later ahead/behind above/below left/right north/south east/west "
    "higher/lower taller/shorter longer/shorter older/younger older/newer larger/smaller "
    "bigger/smaller greater/less more/fewer heavier/lighter faster/slower better/worse "
    "richer/poorer stronger/weaker wider/narrower deeper/shallower hotter/colder warmer/cooler "
    "louder/quieter thicker/thinner harder/easier farther/nearer farther/closer "
    "more_expensive/cheaper higher_numbered/lower_numbered"
)
OPPOSITES: tuple[tuple[str, str], ...] = tuple(
    (first, second) for first, second in (pair.split("/") for pair in _OPPOSITES.split())
)
_SYNONYMS = {"earlier": "before", "later": "after", "sooner": "before", "further": "farther"}


def canonical_order(name: str) -> tuple[str, bool]:
    """The one name for an order and its converse, and whether `name` is the converse."""
    name = _SYNONYMS.get(name, name)
    if name.startswith("less_"):
        positive, reverse = canonical_order("more_" + name.removeprefix("less_"))
        return positive, not reverse
    # A word with two opposites ("shorter") goes with the first that is listed.
    return next(((first, True) for first, second in OPPOSITES if name == second), (name, False))
