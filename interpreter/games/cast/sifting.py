"""Lists that are no sort, because they only pick from another or add a stray phrase to it."""

from itertools import pairwise

from interpreter.games.cast.listings import Listing
from interpreter.games.cast.sizes import Size
from interpreter.games.sorts import Sort, key


def sifted(found: list[Listing], counted: list[Size]) -> list[Listing]:
    return [x for x in found if not (_is_excerpt(x, found, counted) or _is_overgrown(x, found))]


def _is_excerpt(listing: Listing, found: list[Listing], counted: list[Size]) -> bool:
    """Whether a list picks some of a run of numbered places: "laps 2 and 7", "second through sixth"."""
    numbers = Sort(listing.members).numbers
    labelled = all(" " in name and name[0].islower() for name in listing.members)
    if not numbers or (
        listing.nouns and not (labelled and len(numbers) == 2 and _has_gaps(numbers))
    ):
        return False
    if labelled:
        label = listing.members[0].split()[0] + " "
        is_counted = any(key(label) in s.nouns and s.number != len(numbers) for s in counted)
        runs = (each for each in found if not _has_gaps(Sort(each.members).numbers or []))
        others = [name for each in runs for name in each.members if name.startswith(label)]
        run = sorted(set(Sort(others).numbers or ()))
        if len(numbers) > 2 and set(others) <= set(listing.members) and not is_counted:
            return False  # "rooms 11, 12, 21, and 22" are all that there are
        completes = len(run) > len(numbers) and run == list(range(1, len(run) + 1))
        return _has_gaps(numbers) or (listing.inferred and not completes)
    return listing.members[0].isalpha() and 1 < numbers[0] < 4


def _is_overgrown(listing: Listing, found: list[Listing]) -> bool:
    """Whether a guess has some names of a surer list, and a phrase that stood beside them."""
    sure = (each for each in found if each.is_even and not each.inferred and each.meets(listing))
    is_uneven = listing.inferred and not listing.is_even
    return is_uneven and any(not listing.keys_beside(each) <= each.keys for each in sure)


def _has_gaps(numbers: list[int]) -> bool:
    return any(high - low != 1 for low, high in pairwise(numbers))
