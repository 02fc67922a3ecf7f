"""Finds the lists that together have as many members as the set-up says that there are."""

from collections.abc import Iterator, Sequence
from itertools import combinations, starmap

from grammar.numbers import cardinal
from grammar.tokens import tokenize
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.sizes import Size
from interpreter.games.cast.usage import Usage
from interpreter.games.sorts import Sort

_MOST_LISTS = 10
_RANGING = frozenset({"through", "to", "and", "or", "by"})


def assembled(
    found: list[Listing],
    parallels: Sequence[Listing],
    counted: Sequence[Size],
    sentences: Sequence[str],
    rules: Usage,
) -> list[Listing]:
    """Only where a part is too short to be sure of, or the number has no noun: "a list of eight"."""
    nouns = {noun for size in counted for noun in size.nouns}
    pairs = [each for each in parallels if each.casual and nouns.isdisjoint(each.keys)]
    lists = [each for each in (*found, *pairs) if _may_be_part(each, rules)]
    bare = list(_bare_totals(sentences, counted))
    for total in sorted((*counted, *bare), key=lambda size: -size.number):
        if not total.whole or total.in_order or total.number < 4:
            continue
        if any(len(each.members) >= total.number for each in lists):
            return []
        if any((each.nouns, len(each.members)) == total[:2] for each in found if each.closed):
            continue
        for parts in _partitions(lists[:_MOST_LISTS], total.number):
            if total in bare or any(part.inferred for part in parts):
                parts = sorted(parts, key=lambda part: _place(part, sentences))
                members = [name for part in parts for name in part.members]
                own = [noun for noun in total.nouns if not noun.endswith("day")]
                kinds = {part.nouns[0] for part in parts if part.closed and part.nouns}
                own = [noun for noun in own if noun not in kinds or len(kinds) == 1]
                whole = Listing(members, own, closed=True, sentence=parts[0].sentence)
                whole.assembled = True
                return [whole, *(part for part in parts if part.casual)]
            return []  # they will be joined anyway, and a smaller number picks from them
    return []


def _may_be_part(listing: Listing, rules: Usage) -> bool:
    if listing.quality or listing.roles or Sort(listing.members).ordered or not listing.is_even:
        return False
    if listing.choice and listing.nouns and listing.members[0].islower():
        return False  # "a single color—red, tan, or white"
    is_named = listing.members[0][0].isupper() or any(map(rules.count, listing.members))
    return is_named or not listing.inferred


def _partitions(lists: Sequence[Listing], total: int) -> Iterator[Sequence[Listing]]:
    """Those with the fewest doubtful parts first. None leaves out a name of a sure list that it meets."""
    found = []
    for parts in (some for size in range(2, 6) for some in combinations(lists, size)):
        if sum(len(part.members) for part in parts) != total:
            continue
        names = {name for part in parts for name in part.keys}
        styles = {part.members[0][0].isupper() for part in parts}
        cut = (x for x in lists if x.closed and names & x.keys and not x.keys <= names)
        overlap = any(starmap(Listing.meets, combinations(parts, 2)))
        if len(names) == total and not overlap and len(styles) == 1 and not any(cut):
            found.append(parts)
    return iter(sorted(found, key=lambda parts: sum(p.inferred + p.casual for p in parts)))


def _place(part: Listing, sentences: Sequence[str]) -> tuple[int, int]:
    return part.sentence, sentences[min(part.sentence, len(sentences) - 1)].find(part.members[0])


def _bare_totals(sentences: Sequence[str], counted: Sequence[Size]) -> Iterator[Size]:
    """A number that ends its clause counts what the next smaller one counts."""
    for sentence in sentences:
        words = [token.text.lower() for token in tokenize(sentence)]
        for before, word, after in zip(words, words[1:], words[2:], strict=False):
            number = cardinal([word]) if word.isalpha() and before.isalpha() else None
            if number and after in ".:—" and before not in _RANGING:
                fewer = (s for s in counted if s.number < number and not s.in_order)
                yield Size(max(fewer, key=lambda s: s.number, default=Size([], 0)).nouns, number)
