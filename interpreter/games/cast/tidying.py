"""Frees the names of a list from the words around it, going by how the rest of the passage uses them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from interpreter.games.cast.listings import Listing, head_noun
from interpreter.games.cast.parallels import is_passive
from interpreter.games.cast.sizes import Size
from interpreter.games.cast.usage import Usage
from interpreter.games.series import is_series
from interpreter.games.sorts import CURRENCIES, is_plural, key

_LEADING_IN = frozenset({"for", "in", "at", "on", "during", "after", "before", "by", "under"})


def tidied(listing: Listing, nouns: Collection[str], usage: Usage) -> Listing:
    """`nouns` are those that the passage counts or spells out."""
    listing = replace(listing, members=list(dict.fromkeys(listing.members)))
    first, *rest = listing.members or [""]
    if (
        listing.inferred
        and rest[1:]
        and first.islower()
        and first.endswith("ed")
        and is_passive(first)
        and not listing.quality
    ):
        if not any(map(is_passive, rest)):  # "interviewed, some by telephone and some in person"
            listing = replace(listing, members=rest)
    if listing.quality or listing.roles or len(listing.members) < 2:
        return listing
    listing = _without_nouns(_on_the_clock(listing), nouns)
    if len(listing.members) < 2:
        return listing
    listing = _with_first(listing, usage) if listing.members[2:] else listing
    return _completed(_without_head(_without_title(listing, usage), nouns, usage), usage)


def _on_the_clock(listing: Listing) -> Listing:
    """The last words of "5, 7, and 9 P.M." belong to every hour, back as far as noon."""
    last, _, half = " ".join((listing.members[-1], *listing.nouns[:1])).upper().partition(" ")
    times, half = [*listing.members[:-1], last], half[:4]
    hours = [time.partition(":")[0] for time in times]
    if half not in ("A.M.", "P.M.") or not all(time.replace(":", "").isdecimal() for time in times):
        return listing
    halves = ("A.M." if int(hour) % 12 > int(hours[-1]) % 12 else half for hour in hours)
    members = [f"{time.removesuffix(':00')} {own}" for time, own in zip(times, halves, strict=True)]
    return replace(listing, members=members, nouns=[n for n in listing.nouns if n != half.lower()])


def _with_first(listing: Listing, usage: Usage) -> Listing:
    """In "the buns, pies, rolls, and tarts" the first is no noun for the rest."""
    if len(listing.nouns) != 1 or not listing.members[0].islower():
        return listing
    are_plural = all(map(is_plural, listing.members))
    noun, words = listing.nouns[0], usage.words
    places = (n for n, word in enumerate(words) if key(word) == noun and n)
    for place in places:
        is_like = words[place - 1] == "the" if are_plural else not is_plural(words[place])
        is_counted = key(words[place - 1]).isdecimal()  # "one sauce, mint, lime, or soy"
        if words[place + 1 : place + 3] == (",", listing.members[0]) and is_like and not is_counted:
            members = [words[place], *listing.members]
            return replace(listing, members=members, nouns=[], source="")
    return listing


def _without_nouns(listing: Listing, nouns: Collection[str]) -> Listing:
    """In "the soups, miso and gumbo" the noun is not one of the names."""
    numbered = any(map(str.isdecimal, listing.members))
    names = [
        n
        for n in listing.members
        if not (n.islower() and (key(n) in nouns or numbered and n.isalpha()))
    ]
    if not names or (listing.closed and len(listing.members) > 2):
        return listing
    first, *rest = listing.members
    own = [key(first)] if names == rest and is_plural(first) else []
    return replace(listing, members=names, nouns=own or listing.nouns)


def _without_title(listing: Listing, usage: Usage) -> Listing:
    """ "Guards Al, Bo, and Cy", or "the guards of Troy, Tyre, and Ur"."""
    title, _, name = listing.members[0].removeprefix("the ").partition(" ")
    name = name.removeprefix("of ")
    if name[:1] in tuple(CURRENCIES) and listing.members[1][0] in CURRENCIES:  # "worth $5, $10"
        return replace(listing, members=[name, *listing.members[1:]])
    if name.istitle() and is_plural(title) and usage.has_common(title):
        if not any(key(title) in key(other).split() for other in listing.members[1:]):
            return replace(listing, members=[name, *listing.members[1:]], nouns=[key(title)])
    return listing


def _without_head(listing: Listing, nouns: Collection[str], usage: Usage) -> Listing:
    """In "the top, middle, and bottom shelves" the last word belongs to every name."""
    *others, last = listing.members
    name, _, head = last.rpartition(" ")
    if not name or any(key(head) in key(other).split() for other in others):
        return listing
    names = [*others, name]
    is_shared = (
        (key(head) in nouns and (is_plural(head) or not listing.closed))
        or any(usage.count(f"{other} {head}") for other in others)
        or all(key(each).isdecimal() for each in names)
        or is_series([[key(each)] for each in names])
    )
    return (
        replace(listing, members=names, nouns=listing.nouns or [key(head)])
        if is_shared
        else listing
    )


def _completed(listing: Listing, usage: Usage) -> Listing:
    """The last name may have been cut short: the passage then never has it without the next word."""
    last = listing.members[-1]
    following = usage.after(last)[:1]
    if following and following[0].isalpha() and key(following[0]) not in listing.nouns:
        whole = f"{last} {following[0]}"
        ends = not any(word.isalpha() for word in usage.after(whole)[:1])
        if ends and usage.count(whole) == usage.count(last) > 1:
            return replace(listing, members=[*listing.members[:-1], whole])
    return listing


def without_lead_in(
    listing: Listing, sentence: str, counted: Sequence[Size], rules: Usage
) -> Listing:
    """In "For the relay, a swimmer, a cyclist, and a runner" the first word is not of the list."""
    first, *rest = listing.members
    if listing.closed or len(rest) < 2 or not first.islower() or rules.count(first):
        return listing
    opening = sentence.partition(",")[0].lower().split()
    is_opening = opening[0] in _LEADING_IN and key(opening[-1]) == key(first.split()[-1])
    numbers = {size.number for size in counted if size.whole}
    is_extra = len(rest) in numbers and len(listing.members) not in numbers
    leading = [s.nouns[0] for s in counted if s.number == len(rest)]  # "two gates open,"
    leading += ["to"] * (len(rest) > 2)  # "from highest to lowest,"
    follows = is_extra and any(Usage(sentence).count(f"{word} {first} ,") for word in leading)
    is_opening = is_opening and len(rest) > 2
    return replace(listing, members=rest) if is_opening or follows else listing


def by_title(listing: Listing) -> list[Listing]:
    """ "Cooks F and G and waiter H" lists three letters, and gives two subtypes."""
    pairs = [name.rpartition(" ")[::2] for name in listing.members]
    titles, letters = dict.fromkeys(title for title, _ in pairs), [letter for _, letter in pairs]
    is_titled = all(title.islower() and len(x) == 1 and x.isupper() for title, x in pairs)
    if not is_titled or len(titles) < 2 or len(set(letters)) < len(letters):
        return [listing]
    parts = (
        Listing([x for own, x in pairs if own == title], [key(title)], sentence=listing.sentence)
        for title in titles
    )
    return [replace(listing, members=letters), *parts]


def as_written(listing: Listing, usage: Usage, rules: Usage) -> Listing:
    """A guess without the words that a misreading put into its names: "late shift" for "late be shift"."""

    def written(name: str) -> str:
        *words, last = name.split()
        parts = (some for size in range(len(words), -1, -1) for some in combinations(words, size))
        names = (" ".join((*some, last)) for some in parts)
        return next((n for n in names if usage.count(n) or n.count(" ") == has_head), name)

    if not listing.inferred or any(name.count(" ") > 5 for name in listing.members):
        return listing
    has_head = bool(head_noun(listing.members))
    names = [written(n) if n.islower() and n.count(" ") > 1 else n for n in listing.members]
    is_used = 2 * sum(rules.count(name) > 0 for name in set(names)) > len(names)
    return replace(listing, members=names) if is_used else listing


def is_invented(listing: Listing, usage: Usage) -> bool:
    """Whether a guess has a name that was put together from words which the text has apart."""
    has_head = len({name.rpartition(" ")[2] for name in listing.members}) == 1
    phrases = (
        name
        for name in listing.members
        if name.count(" ") > has_head and name.islower() and not any(map(str.isdigit, name))
    )
    return listing.inferred and not all(map(usage.count, phrases))


def is_echo(listing: Listing, sentence: str) -> bool:
    """Whether its names came from an earlier sentence, by way of "they" or "the rest"."""
    names = [name for name in listing.members if name[0].isupper() and " " not in name]
    return names == listing.members and not any(map(Usage(sentence).count, names))
