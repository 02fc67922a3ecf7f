"""Splits running text into sentences."""

from grammar.errors import LimitError
from grammar.numbers import WEEKDAYS
from grammar.tokens import DASH, Token, tokenize
lazy from grammar.inflection import known_forms

_LIST_WORDS = frozenset({",", "and", "or", "through", "—", ";", ".", "("})
_REACH = 150  # tokens that are looked at on each side of a colon
MAX_SENTENCES = 300
MAX_TEXT = 100_000  # characters


def check_length(*texts: str) -> None:
    """Refuse a passage or an argument that is too long."""
    if sum(map(len, texts)) > MAX_TEXT:
        raise LimitError(f"A passage or an argument may have at most {MAX_TEXT:,} characters.")
    if sum(len(split_sentences(text)) or 1 for text in texts) > MAX_SENTENCES:
        raise LimitError(f"A passage or an argument may have at most {MAX_SENTENCES} sentences.")


def split_sentences(text: str) -> list[str]:
    """The sentences of a passage. A colon that announces rules ends one; one before a list does not."""
    text = " ".join(text.split())
    tokens = tokenize(text)
    starts = [0] + [tokens[i].end for i in range(len(tokens) - 1) if _ends_sentence(tokens, i)]
    pieces = (
        text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)
    )
    return [piece for piece in pieces if piece]


def _ends_sentence(tokens: list[Token], index: int) -> bool:
    word, following = tokens[index].text, tokens[index + 1].text
    if word in ("?", "!", "."):
        return following not in (")", ",", ".", "?", "!")
    if word in ("A.M.", "P.M."):
        return following[0].isupper() and following not in WEEKDAYS
    if word != ":" or not (following[0].isupper() or following[0].isdigit()):
        return False
    first, last = max(0, index - _REACH), min(len(tokens), index + _REACH)
    opened = next((i for i in reversed(range(first, index)) if tokens[i].text == "."), first)
    dashes = sum(token.text == DASH for token in tokens[opened:index])
    ends = (i for i in range(index, last) if tokens[i].text in (".", DASH))
    if dashes % 2 and tokens[next(ends, index)].text == DASH:
        return False  # it is inside a list that dashes set off
    # A list goes on after its first item with a comma or a conjunction; a sentence has a verb.
    rest = [token.text for token in tokens[index + 1 : last]]
    clause = rest[: rest.index(".")] if "." in rest else rest
    return _has_clause(clause)


def _has_clause(words: list[str]) -> bool:

    if words[0] in ("If", "Each", "No", "Neither", "Either", "Every", "Exactly", "At", "There"):
        return True
    for before, word, after in zip(words, words[1:], [*words[2:], "."], strict=False):
        if word in ("is", "are", "was", "were", "must", "can", "will", "has", "have", "does", "do"):
            return True
        if (
            word.islower()
            and before not in _LIST_WORDS
            and before.lower() not in ("the", "a", "an")
        ):
            tags = dict(known_forms(word))
            could_be_noun = "NN" in tags or "NNS" in tags
            finite = tags.keys() & {"VBZ", "VBD", "VBP"}
            if finite and not (could_be_noun and after in _LIST_WORDS):
                return True
    return False
