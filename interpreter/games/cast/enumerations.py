"""Holds the lists that readings gave against those that stand in the text: "tea, milk, or juice"."""

from collections.abc import Sequence
from dataclasses import replace

from interpreter.games.cast.listings import Listing
from interpreter.games.cast.sizes import Size
from interpreter.games.cast.usage import Usage
from interpreter.games.sorts import Sort, is_plural, key


def with_enumerations(
    found: list[Listing], written: Sequence[Listing], counted: Sequence[Size], rules: Usage
) -> list[Listing]:
    """Each written list completes those that were cut short, or is added if the rules need it."""
    nouns = {noun for size in counted if size.number > 2 for noun in size.nouns}
    for whole in written:
        rivals = [each for each in found if each.meets(whole)]
        if Sort(whole.members).numbers or not nouns.isdisjoint(map(key, whole.members)):
            continue
        if not rivals and 2 * sum(map(bool, map(rules.count, whole.members))) > len(whole.members):
            found = [*found, whole]
        cut = [each for each in rivals if _is_cut(each, whole, counted, rules)]
        if cut and all(each.keys_beside(whole) < whole.keys_beside(each) for each in rivals):
            found = [replace(x, members=whole.members) if x in cut else x for x in found]
    return found


def _is_cut(part: Listing, whole: Listing, counted: Sequence[Size], rules: Usage) -> bool:
    """Whether it lacks one end of the list, which the rules use or which is like the rest."""
    lost = [name for name in whole.members if key(name) not in set(map(key, part.members))]
    if part.sentence != whole.sentence or lost not in (whole.members[:1], whole.members[-1:]):
        return False
    if any(size[:2] == (part.nouns, len(part.members)) for size in counted):
        return False
    is_alike = len({(is_plural(name), name[0].isupper()) for name in whole.members}) == 1
    is_sorted = whole.members == sorted(whole.members)  # as most lists in a game are
    return is_alike and (is_sorted or bool(rules.count(lost[0])))
