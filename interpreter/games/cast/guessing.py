"""Chooses among the forms of a list that was only guessed, by how well the passage bears each out."""

from collections.abc import Sequence
from dataclasses import replace

from interpreter.games.cast.heads import with_counted_noun
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.sizes import Size
from interpreter.games.cast.tidying import tidied
from interpreter.games.cast.usage import Usage
from interpreter.games.sorts import Sort, key


def best_guesses(
    found: list[Listing], picked: Sequence[Listing], counted: list[Size], setup: Usage, rules: Usage
) -> list[Listing]:
    """A misreading gives "brass, button" where "brass or horn buttons" can be picked out."""
    sure = [each for each in found if not each.inferred]
    many = [size for size in counted if size.number > 2]  # "either" may have been read as two
    nouns = {noun for each in sure for noun in each.nouns}
    nouns |= {noun for size in many for noun in size.nouns}
    taken = nouns | {name for each in sure for name in each.keys}
    rivals = [with_counted_noun(tidied(each, nouns, rules), found, counted) for each in picked]
    rivals = [each for each in rivals if len(each.members) > 1 and taken.isdisjoint(each.keys)]

    def merit(listing: Listing, heads: set[str]) -> int:
        names = [key(name) for name in listing.members]
        fitting = [n for n in names if n not in taken | heads and setup.count(n.split()[0])]
        used = [n for n in listing.keys if n not in taken | heads and rules.count(n)]
        is_counted = any(s.whole and s[:2] == (listing.nouns[:1], len(names)) for s in counted)
        return len(used) + 2 * is_counted - 2 * (len(names) - len(fitting))

    def best(guess: Listing) -> Listing:
        words = {word for name in guess.keys for word in name.split()}
        alike = [r for r in rivals if r.sentence == guess.sentence and words & r.keys]
        heads = {noun for each in alike for noun in each.nouns}
        winner = max([guess, *alike], key=lambda each: merit(each, heads))
        return replace(winner, casual=False, quality=guess.quality, roles=guess.roles)

    is_open = (each.inferred and each.members[1:] and not _is_settled(each, sure) for each in found)
    return [best(each) if may else each for each, may in zip(found, is_open, strict=True)]


def _is_settled(listing: Listing, sure: Sequence[Listing]) -> bool:
    return Sort(listing.members).ordered or any(
        listing.keys_beside(whole) <= whole.keys for whole in sure
    )
