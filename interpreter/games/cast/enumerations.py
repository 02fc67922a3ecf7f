"""Holds the lists that readings gave against those that stand in the text: "tea, milk, or juice"."""

from collections.abc import Sequence
from dataclasses import replace

from interpreter.games.cast.listings import Listing
from interpreter.games.cast.sizes import Size
from interpreter.games.cast.usage import Usage, words_in
from interpreter.games.sorts import Sort, is_plural, key


def with_enumerations(
    found: list[Listing], written: Sequence[Listing], counted: Sequence[Size], rules: Usage
) -> list[Listing]:
    """Each written list completes those that were cut short, or is added if the rules need it."""
    nouns = {noun for size in counted if size.number > 2 for noun in size.nouns}
    for whole in (_from_first_name(each, rules) for each in written):
        rivals = [each for each in found if each.meets(whole)]
        if Sort(whole.members).numbers or not nouns.isdisjoint(map(key, whole.members)):
            continue
        if not rivals and sum(rules.count(name) > 0 for name in whole.members) > 1:
            found = [*found, whole]
        cut = [each for each in rivals if _is_cut(each, whole, counted, rules)]
        if cut and all(each.keys_beside(whole) < whole.keys_beside(each) for each in rivals):
            found = [replace(x, members=whole.members) if x in cut else x for x in found]
    return found


def _from_first_name(listing: Listing, rules: Usage) -> Listing:
    """Before single words, "a camp offers boating" is "boating", if the rules speak of that."""
    first, *rest = listing.members
    last = first.split()[-1]
    if any(" " in name for name in rest) or rules.count(first) or not rules.count(last):
        return listing
    return replace(listing, members=[last, *rest])


def _is_cut(part: Listing, whole: Listing, counted: Sequence[Size], rules: Usage) -> bool:
    """Whether it lacks one end of the list, which the rules use or which is like the rest."""
    lost = [name for name in whole.members if key(name) not in set(map(key, part.members))]
    if part.sentence != whole.sentence or lost not in (whole.members[:1], whole.members[-1:]):
        return False
    if part.source or any(size[:2] == (part.nouns, len(part.members)) for size in counted):
        return False
    is_alike = (
        len({(is_plural(name), name[0].isupper(), len(name) == 1) for name in whole.members}) == 1
    )
    is_sorted = whole.members == sorted(whole.members)  # as most lists in a game are
    return is_alike and (is_sorted or bool(rules.count(lost[0])))


def with_letters(
    found: list[Listing], sentences: Sequence[str], counted: Sequence[Size]
) -> list[Listing]:
    """Where the lists lost a letter, and the set-up has just as many letters as it counts things."""
    words = (word for sentence in sentences for word in words_in(sentence)[1:])
    letters = list(dict.fromkeys(word for word in words if len(word) == 1 and word.isupper()))
    listed = {name.split()[-1] for each in found if not each.inferred for name in each.members}
    totals = [size for size in counted if size.whole and size.number == len(letters) > 3]
    if not totals or listed.issuperset(letters):
        return found

    def own(name: str) -> str:
        """ "K concern" is "K"."""
        return next((word for word in name.split()[:1] if word in letters), name)

    whole = Listing(
        letters, min(totals, key=lambda size: size.in_order).nouns, closed=True, assembled=True
    )
    return [whole, *(replace(each, members=list(map(own, each.members))) for each in found)]
