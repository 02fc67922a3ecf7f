"""Names that a sentence sets side by side without listing them. They may well be no sort."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from grammar.inflection import known_forms
from grammar.operations import constants
from interpreter.games.cast.listings import Listing
from interpreter.games.cast.usage import BE
from interpreter.games.sorts import key
from scope.reader import Candidate


def parallels(
    text: str,
    fillers: Iterable[Candidate],
    tags: Iterable[Candidate],
    joined: Iterable[Listing],
    choices: Iterable[Listing],
) -> list[Listing]:
    """The names after one word, the letters after one noun, and the pairs with "and" or "or"."""
    return [
        *(listing for _, listing in _by_first_word(fillers, text)),
        *(replace(listing, nouns=[noun]) for noun, listing in _by_first_word(tags, text)),
        *(replace(each, inferred=True, casual=True) for each in joined if len(each.members) == 2),
        *(replace(each, inferred=True) for each in choices if len(each.members) == 2),
    ]


def _by_first_word(phrases: Iterable[Candidate], text: str) -> Iterator[tuple[str, Listing]]:
    frames: dict[str, list[str]] = {}
    for phrase in phrases:
        first = text[phrase.span[0] :].split()[0].lower()
        names = frames.setdefault("be" if first in BE else key(first), [])
        found = (c.name for c in constants(phrase.scoping.formula) if c.name not in names)
        names += [name for name in found if not (first in BE and is_passive(name))]
    for frame, names in frames.items():
        if len(names) > 1 and frame != "of":
            yield frame, Listing(names, quality=frame == "be", inferred=True)


def is_passive(name: str) -> bool:
    first = name.split()[0]
    return first.endswith("ed") or "VBN" in dict(known_forms(first))
