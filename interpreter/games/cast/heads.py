"""The nouns and owners of lists, where they stand somewhere else than right before them."""

from dataclasses import replace

from grammar.inflection import known_forms
from grammar.operations import constants
from grammar.people import names_people
from grammar.terms import Formula
from interpreter.games.cast.frames import Frames
from interpreter.games.cast.listings import Listing, label_of
from interpreter.games.cast.sizes import TIMES, Size
from interpreter.games.cast.usage import Usage
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.series import minutes
from interpreter.games.sorts import Sort, is_plural, key
from interpreter.games.words import ANNOUNCING

_CALENDAR = frozenset({"day", "week", "month", "year", "hour"})


def with_counted_noun(listing: Listing, found: list[Listing], counted: list[Size]) -> Listing:
    """With the nearest noun before it that is given its length, if its own is not."""
    own = [size for size in counted if size.nouns == listing.nouns]
    totals = {size.number * len(listing.members) for size in own if not size.whole}
    is_shared = not listing.closed and any(size.number in totals for size in own)  # "two each in"
    if is_shared or (listing.pool and any(size.number > len(listing.members) for size in own)):
        kinds = ["kind"] if listing.members[0].islower() else []
        return replace(listing, nouns=kinds)  # "five letters, each K, L, or M"
    owners = (o for o in found if o.closed and o.nouns == listing.nouns and not o.meets(listing))
    if not listing.closed and any(
        o.members[0].islower() != listing.members[0].islower() for o in owners
    ):
        listing = replace(listing, nouns=[])  # "the following" was taken for some of those
    values = {name for other in found if other.quality and other.members[1:] for name in other.keys}
    if listing.inferred and not values.isdisjoint(listing.nouns):
        return replace(listing, nouns=[])
    fitting = [size for size in counted if size.number == len(listing.members)]
    if listing.quality or any(noun in size.nouns for size in fitting for noun in listing.nouns):
        return listing
    is_label = listing.near[:1] == listing.nouns[:1] and listing.members[0].isdecimal()
    if listing.nouns and not is_label:  # "three rows of seats, numbered 1 to 3"
        return listing
    taken = {noun for other in found if not other.meets(listing) for noun in other.nouns}
    free = {noun for size in fitting if size.whole for noun in size.nouns} - taken - values
    is_scale = Sort(listing.members).ordered
    near = [n for n in listing.near if not (names_people(n) if is_scale else n in TIMES)]
    if minutes(listing.members[0]) is not None:
        free -= TIMES - {"hour", "time", "slot"}
        free = set() if listing.inferred and not listing.members[2:] else free
    return replace(listing, nouns=[noun for noun in near if noun in free][:1] or listing.nouns)


def without_taken_noun(
    listing: Listing, found: list[Listing], counted: list[Size], sentence: Usage
) -> Listing:
    """Once "five dishes" have been spelt out, no other list is of dishes. Nor is a list of six."""
    numbers = [size.number for size in counted if size.nouns[:1] == listing.nouns[:1]]
    full = (
        other
        for other in found
        if other.closed and other.nouns[:1] == listing.nouns[:1] and not other.meets(listing)
        if len(other.members) == max(numbers, default=0) and other.words in ([], listing.words)
    )
    kin = (o for o in found if (o.nouns, o.sentence) == (listing.nouns, listing.sentence))
    is_long = 0 < max(numbers, default=0) < max(len(other.members) for other in kin)
    is_borrowed = not any(map(sentence.count, listing.nouns))
    if is_long and is_borrowed and not (listing.quality or listing.closed):
        return replace(listing, nouns=[], words=[])
    if listing.closed or listing.inferred or not any(full):
        return listing
    return replace(listing, nouns=[], inferred=len(listing.members) == 2)


def with_adjacent_noun(listing: Listing, sentence: Usage) -> Listing:
    """ "Four pies, each in one flavor: fig, lime, pear, or plum" lists flavors."""
    before = [
        word for word in sentence.before(listing.members[0]) if word not in ("a", "an", "the")
    ]
    if len(before) < 4 or before[-1] not in ":—(":
        return listing
    noun, phrase = before[-2], before[-5:-2]
    if key(noun) in listing.words and is_plural(noun) and not listing.nouns:  # taken for a verb
        return replace(listing, nouns=[key(noun)], words=[])
    is_single = "NN" in dict(known_forms(noun)) and not {"one", "single"}.isdisjoint(phrase)
    if not (is_single and listing.choice) or noun in listing.nouns or is_plural(noun):
        return listing
    kinds = [word for word in phrase if word in KIND_NOUNS]
    return replace(listing, nouns=[*kinds, noun])


def with_owner(listing: Listing, found: list[Listing], sentence: list[Formula]) -> Listing:
    """ "Al owns two vans: F and G. Bo owns two vans: H and J" sets each list apart by a name."""
    twins = [o for o in found if o.nouns == listing.nouns and o.sentence != listing.sentence]
    if listing.source or not (listing.closed and any(not o.meets(listing) for o in twins)):
        return listing
    names = {c.name for f in sentence for c in constants(f)} - set(listing.members)
    listed = {name for other in found for name in other.members}
    is_owner = len(names) == 1 and names.isdisjoint(listed)
    return replace(listing, source=key(min(names))) if is_owner else listing


def with_mentioned_nouns(found: list[Listing], mentioned: list[list[str]]) -> list[Listing]:
    """ "Each of these languages" gives a noun to the last list that has none."""
    for sentence, nouns in enumerate(mentioned):
        for noun in (noun for noun in nouns if noun not in ANNOUNCING):
            bare = [x for x in found if sentence - 1 <= x.sentence <= sentence and not x.nouns]
            bare = [each for each in bare if noun not in each.near]
            if bare and not any(noun in each.nouns for each in found):
                last = bare[-1].members
                found = [replace(x, nouns=[noun]) if x.members == last else x for x in found]
    return found


def is_others_noun(noun: str, names: list[str], found: list[Listing], frames: Frames) -> bool:
    """Whether it labels the names of another list, or the rules set its things against these."""
    if noun in label_of(names):
        return False
    others = (each for each in found if not each.meets(Listing(names, [noun])))
    return any(noun in label_of(each.members) for each in others) or frames.sets_against(
        noun, names
    )


def without_others_nouns(listing: Listing, found: list[Listing], frames: Frames) -> Listing:
    if not _CALENDAR.isdisjoint(listing.nouns) and _fills_times(listing):
        return replace(listing, nouns=[], words=[])
    if listing.closed:
        return listing
    own = (n for n in listing.nouns if not is_others_noun(n, listing.members, found, frames))
    return replace(listing, nouns=list(own))


def _fills_times(listing: Listing) -> bool:
    """Whether it lists what fills some times, and not the times: "five days: baking, judo, …"."""
    is_labelled = any(noun in key(listing.members[0]).split() for noun in listing.nouns)
    return not (is_labelled or listing.in_order or Sort(listing.members).ordered)


def with_near_noun(
    listing: Listing, found: list[Listing], counted: list[Size], frames: Frames
) -> Listing:
    """ "Its herbs are limited to …" lists herbs, if the set-up picks some and no other list has them."""
    if listing.nouns or listing.quality or not listing.members[2:] or Sort(listing.members).ordered:
        return listing
    for noun in listing.near[:1]:
        numbers = [size.number for size in counted if size.nouns[0] == noun]
        is_taken = noun in TIMES or any(noun in each.nouns for each in found)
        if numbers and max(numbers) < len(listing.members) and not is_taken:
            return without_others_nouns(
                replace(listing, nouns=[noun], inferred=False), found, frames
            )
    return listing
