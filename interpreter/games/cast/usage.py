"""The words of a passage, for asking whether it uses a phrase."""

from collections.abc import Sequence
from functools import lru_cache

from grammar.inflection import known_forms
from grammar.tokens import tokenize
from interpreter.games.sorts import key

BE = frozenset({"is", "are", "was", "were", "be"})


@lru_cache(maxsize=1024)
def words_in(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(text))


@lru_cache(maxsize=10_000)
def lemmas_of(word: str) -> frozenset[str]:
    return frozenset((key(word), *(lemma for _, lemma in known_forms(word))))


@lru_cache(maxsize=256)
def _keys_in(words: tuple[str, ...]) -> str:
    return " ".join(["", *map(key, words), ""])


def as_spelt(name: str, text: str) -> str:
    """With the capitals that the text gives it."""
    start = text.lower().find(f" {name}") + 1 or text.lower().find(f"—{name}") + 1
    is_recased = start and name not in text and name.replace(" ", "").isalpha()
    return text[start : start + len(name)] if is_recased else name


class Usage:
    def __init__(self, *texts: str) -> None:
        self.words = tuple(word for text in texts for word in words_in(text))

    def count(self, phrase: str) -> int:
        """In any case and number."""
        return _keys_in(self.words).count(f" {key(phrase)} ")

    def has_common(self, word: str) -> bool:
        """Whether it has the word in lower case."""
        return any(other.islower() and key(other) == key(word) for other in self.words)

    def after(self, phrase: str) -> Sequence[str]:
        """The words after its first use."""
        own = words_in(phrase)
        starts = (n for n in range(len(self.words)) if self.words[n : n + len(own)] == own)
        return self.words[next(starts, len(self.words)) + len(own) :]

    def before(self, phrase: str) -> Sequence[str]:
        """The words before its first use."""
        return self.words[: len(self.words) - len(self.after(phrase)) - len(words_in(phrase))]
