"""Turns tokens into a lattice of everything that each word, or run of words, could be."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log
from typing import NamedTuple

from grammar import numbers
from grammar.expansion import category_of
from grammar.inflection import comparative, guessed_forms, known_forms
from grammar.pcfg import Edge
from grammar.terms import Span
from grammar.tokens import Token, tokenize

_TERMINALS = {
    "NN": "NOUN[sg]",
    "NNS": "NOUN[pl]",
    "JJ": "ADJ",
    "JJR": "CMP",
    "JJS": "SUP",
    "VBZ": "VERB[sg]",
    "VBP": "VERB[pl]",
    "VBD": "VERB[fin]",
    "VB": "VERB[base]",
    "VBG": "VERB[ing]",
    "VBN": "VERB[en]",
    "RB": "ADV",
    "RBR": "CMP",
    "RBS": "SUP",
}
_HEADS = {"NOUN[sg]": 1.0, "NOUN[pl]": 1.0, "VERB[ing]": 0.3}
_IN_NAMES = {"COMMON_HEAD": _HEADS, "COMMON": _HEADS | {"ADJ": 0.5, "VERB[en]": 0.3}}
_ADJECTIVE_ENDING = re.compile(r"(al|ic|ive|ous|ary?|[ae]nt|ior|[ai]te|ble|ly|ish|ile|an|ese)$")
_PEOPLES = re.compile(
    r"[A-Z][a-z]{2,}(?<!Orle)ans|(Arab|Brit|Briton|Catholic|Czech|Dane|Finn|Greek|Hindu|Israeli|Jew"
    r"|Muslim|Pakistani|Protestant|Scot|Spaniard|Swede|Turk)s"
)
_OPENERS = ("even", "had", "like", "probably", "possibly", "provided")  # never the start of a name
_ALSO_NAMES = {"will": 0.0, "may": 0.0, "per": log(0.01)}
_JOINING = (",", "and", "or", "nor")
_LONGEST_NAME = 5  # tokens
_KNOWN = log(8)  # a name that the text has given
_OTHER_NUMBER = log(0.02)
GUESS = log(0.05)
CONVERSION = log(0.001)  # a known word used as another part of speech


class Word(NamedTuple):
    """What a word contributes to a meaning."""

    lemma: str
    form: str  # as spelt, in lower case unless it is a name
    span: Span
    plural: bool = False
    number: int = 0  # of a numeral, an ordinal, or "second-newest"
    guessed: bool = False


class _Entry(NamedTuple):
    terminal: str
    lemma: str
    score: float = 0.0
    number: int = 0
    guessed: bool = False


@dataclass(frozen=True)
class Lexicon:
    """`phrases` maps a literal's words to its terminals; `classes` maps "VERB give" to its classes."""

    phrases: Mapping[str, Sequence[str]]
    classes: Mapping[str, Sequence[str]]
    reserved: frozenset[str]
    words: Mapping[str, Sequence[tuple[str, str]]]
    weights: Mapping[str, float]
    beginnings: frozenset[str]  # every proper prefix of a phrase or listed word

    def lattice(self, tokens: Sequence[Token], names: Sequence[str] = ()) -> list[Edge]:
        """`names` are read as proper names too, whatever their spelling."""
        edges = list(self._listed(tokens))
        overlay = list(_overlay(tokens, tuple(names)))
        overlay += _shortened(tokens, tuple(names), overlay)
        named = {(start, end) for start, end, _ in overlay}
        found = [*overlay, *_numerals(tokens)]
        found += [name for name in self._names(tokens) if name[:2] not in named]
        for index, token in enumerate(tokens):
            text = token.text if index else _capitalised(token.text)
            entries = self._open_class(text, index)
            listed = [_Entry(*entry) for entry in self.words.get(token.text, ())]
            entries = [*entries, *_as_parts_of_names(text, [*entries, *listed])]
            if (index, index + 1) in named:
                entries = [_unless_gerund(entry) for entry in entries]
            found += [(index, index + 1, entry) for entry in entries]
        found += [(s, e, other) for s, e, x in found if (other := _in_the_other_number(x))]
        found += [(s, e, x._replace(terminal="LETTER")) for s, e, x in found if _is_letter(x)]
        for start, end, entry in found:
            edges += self._edges(tokens, start, end, entry)
        return edges

    def _listed(self, tokens: Sequence[Token]) -> Iterator[Edge]:
        """The words and phrases that the rule files spell out."""
        lowered = [token.text.lower() for token in tokens]
        for start, token in enumerate(tokens):
            if start and len(token.text) == 1 and token.text.isupper() and token.text != "I":
                continue  # the name A is no article
            if lowered[max(start - 1, 0) : start + 1] == ["at", "most"]:
                continue  # "at most one" is never at a place
            for end in range(start + 1, len(tokens) + 1):
                phrase = " ".join(lowered[start:end])
                word = Word(phrase, phrase, (token.start, tokens[end - 1].end))
                yield from (Edge(start, end, t, 0.0, word) for t in self.phrases.get(phrase, ()))
                for terminal, lemma in self.words.get(phrase, ()):
                    yield from self._edges(tokens, start, end, _Entry(terminal, lemma))
                if phrase not in self.beginnings:
                    break

    def _edges(self, tokens: Sequence[Token], start: int, end: int, entry: _Entry) -> list[Edge]:
        category = category_of(entry.terminal)
        features = entry.terminal.removeprefix(category)
        spelling = " ".join(token.text for token in tokens[start:end]).lower()
        form = entry.lemma if category in ("NAME", "LETTER") else spelling
        span = (tokens[start].start, tokens[end - 1].end)
        word = Word(entry.lemma, form, span, features == "[pl]", entry.number, entry.guessed)
        classes = self.classes.get(f"{category} {entry.lemma}", ())
        terminals = [entry.terminal, *(name + features for name in classes)]
        return [
            Edge(start, end, t, entry.score + self.weights.get(weight_key(t, spelling), 0.0), word)
            for t in terminals
        ]

    def _open_class(self, text: str, index: int) -> Sequence[_Entry]:
        lowered = text.lower()
        if text in ("A.M.", "P.M."):
            return ()
        if lowered in self.reserved or not any(map(str.isalpha, text)) or len(text) == 1:
            return ()
        listed = {category_of(terminal) for terminal, _ in self.words.get(lowered, ())}
        entries = [
            entry
            for entry in _analyse(lowered)
            if category_of(entry.terminal) not in listed and not (listed and entry.guessed)
        ]
        if not text[0].isupper():
            return entries
        if _PEOPLES.fullmatch(text):
            return [_Entry("NOUN[pl]", lowered.removesuffix("s"))]
        if index == 0 or text.isupper():
            return [e._replace(score=e.score + GUESS) if e.guessed else e for e in entries]
        return [e._replace(score=e.score + CONVERSION) for e in entries if "NOUN" in e.terminal]

    def _names(self, tokens: Sequence[Token]) -> Iterator[tuple[int, int, _Entry]]:
        texts = [_capitalised(tokens[0].text), *(t.text for t in tokens[1:])]
        for start, text in enumerate(texts):
            if not text[0].isupper() or text in ("A.M.", "P.M."):
                continue
            reserved = text.lower() in self.reserved and len(text) > 1
            if reserved and text.isupper():
                continue  # "NOT" is emphasis
            score = self._doubt(text, reserved) if start == 0 else 0.0
            score += CONVERSION if _PEOPLES.fullmatch(text) else 0.0
            for end in range(start + 1, min(len(texts), start + _LONGEST_NAME) + 1):
                last = texts[end - 1]
                if end > start + 1 and (len(last) == 1 or not last[0].isupper()):
                    break
                yield start, end, _name(" ".join(texts[start:end]), score)
                if len(text) == 1 or (reserved and start == 0):
                    break

    @staticmethod
    def _doubt(first_word: str, reserved: bool) -> float:
        """How unlikely the first word of a sentence is to be a name."""
        lowered = first_word.lower()
        if reserved or lowered in _OPENERS:
            return _ALSO_NAMES.get(lowered, float("-inf"))
        if numbers.cardinal([lowered]) is not None or numbers.ordinal(lowered):
            return float("-inf")
        if len(first_word) == 1:
            return log(0.1) if first_word == "A" else 0.0
        known = [entry.terminal for entry in _analyse(lowered) if not entry.guessed]
        return (
            log(0.001)
            if "NOUN[pl]" in known and "NOUN[sg]" not in known
            else log(0.1)
            if known
            else 0.0
        )


def _capitalised(first_word: str) -> str:
    """The first word's case says nothing, so it is read the same in either."""
    return first_word[0].upper() + first_word[1:]


def weight_key(terminal: str, spelling: str) -> str:
    """Under which a word's learned weight as this terminal is kept."""
    return f"{terminal} {spelling}"


def _as_parts_of_names(text: str, entries: Sequence[_Entry]) -> Iterator[_Entry]:
    """One edge for all of a word's readings, or a list of n common nouns would have 2ⁿ trees."""
    for terminal, fitness in _IN_NAMES.items():
        fit = [
            entry._replace(terminal=terminal, score=entry.score + log(fitness[entry.terminal]))
            for entry in entries
            if entry.terminal in fitness
        ]
        if fit:
            best = max(fit, key=lambda entry: entry.score)
            yield best._replace(score=max(best.score, GUESS)) if text.islower() else best


def _unless_gerund(entry: _Entry) -> _Entry:
    """Where "zoning" is a name, "the zoning talk" does not zone."""
    is_gerund = entry.terminal == "VERB[ing]"
    return entry._replace(score=entry.score + GUESS) if is_gerund else entry


def _is_letter(entry: _Entry) -> bool:
    name = entry.lemma
    return entry.terminal.startswith("NAME") and len(name) <= 4 and name == name.upper()


def _name(text: str, score: float = 0.0) -> _Entry:
    if text.removesuffix("s") in numbers.WEEKDAYS:
        text = text.removesuffix("s")  # "on Tuesdays"
    return _Entry("NAME[any]" if _is_plural(text.rpartition(" ")[2]) else "NAME[sg]", text, score)


def _is_plural(name: str) -> bool:
    if not name.endswith("s"):
        return False
    return name[0].isdigit() or name.endswith("ans") or "NNS" in dict(known_forms(name.lower()))


def _in_the_other_number(name: _Entry) -> _Entry | None:
    """ "Jones" may be a family, and "Kings" one film."""
    other = {"NAME[sg]": "NAME[any]", "NAME[any]": "NAME[sg]"}.get(name.terminal)
    if other is None or not name.lemma.endswith("s"):
        return None
    return name._replace(terminal=other, score=name.score + _OTHER_NUMBER)


@lru_cache(maxsize=64)
def _spellings(names: tuple[str, ...]) -> dict[tuple[str, ...], str]:
    return {tuple(t.text.lower() for t in tokenize(name)): name for name in names}


def _overlay(tokens: Sequence[Token], names: tuple[str, ...]) -> Iterator[tuple[int, int, _Entry]]:
    spellings = _spellings(names)
    lowered = tuple(token.text.lower() for token in tokens)
    for length in sorted({len(spelling) for spelling in spellings} - {0}):
        for start in range(len(tokens) - length + 1):
            name = spellings.get(lowered[start : start + length])
            if name and (len(name) > 1 or name == tokens[start].text):
                yield start, start + length, _name(name, _KNOWN)
            *first, last = lowered[start : start + length]
            owner = spellings.get((*first, last.removesuffix("s")))
            if owner and not name and owner[0].isupper() and tokens[start].text[0].isupper():
                yield start, start + length, _Entry("POSSESSOR", owner, _KNOWN)


def _shortened(
    tokens: Sequence[Token], names: tuple[str, ...], whole: Sequence[tuple[int, int, _Entry]]
) -> list[tuple[int, int, _Entry]]:
    """Names whose last word another one says for them: "the coin and map tours", "…or the red"."""
    lowered = [token.text.lower() for token in tokens]
    taken = {index for start, end, _ in whole for index in range(start, end)}
    heads = {start: _stem(lowered[end - 1]) for start, end, _ in whole if end - start > 1}
    found = []
    for spelling, name in _spellings(names).items():
        *first, head = spelling
        for start in range(len(tokens) - len(first) if first and head == _stem(head) else 0):
            end = start + len(first)
            if lowered[start:end] != first or start in taken:
                continue
            closed = heads.get(min((s for s in heads if s > start), default=-1)) == head
            echoed = any(s < start and h == head for s, h in heads.items())
            if (closed and lowered[end] in _JOINING) or (echoed and lowered[start - 1] == "the"):
                found.append((start, end, _name(name, _KNOWN)))
    return found


def _stem(noun: str) -> str:
    return dict(known_forms(noun)).get("NNS", noun)


def _numerals(tokens: Sequence[Token]) -> Iterator[tuple[int, int, _Entry]]:
    words = [token.text.lower() for token in tokens]
    for start, word in enumerate(words):
        for end in range(start + 1, min(len(words), start + 2) + 1):
            if (value := numbers.cardinal(words[start:end])) is not None:
                terminal = "NUMBER[sg]" if value == 1 else "NUMBER[pl]"
                yield start, end, _Entry(terminal, str(value), number=value)
                if end == start + 1 and word[0].isdigit():
                    yield start, end, _Entry("FIGURE", str(value), number=value)
        if place := numbers.ordinal(word):
            yield start, start + 1, _Entry("ORDINAL", numbers.ordinal_word(place), number=place)
        if word[0].isdigit():
            if words[start + 1 : start + 2] in (["a.m."], ["p.m."]):
                hour = f"{word.removesuffix(':00')} {words[start + 1].upper()}"
                yield start, start + 2, _name(hour)
            if words[start - 1 : start] in (["$"], ["£"], ["€"]):
                yield start - 1, start + 1, _name(words[start - 1] + word)
            elif words[start + 1 : start + 2] == ["o'clock"]:
                yield start, start + 2, _name(f"{word}:00")
            if numbers.cardinal([word]) is None and not place and "-" not in word:
                yield start, start + 1, _name(tokens[start].text)  # "9:30", "4B"


@lru_cache(maxsize=4096)
def _analyse(word: str) -> tuple[_Entry, ...]:
    """The open-class readings of a lower-case word."""
    if numbers.cardinal([word]) is not None or numbers.ordinal(word):
        return ()
    forms = known_forms(word) or _prefixed_forms(word)
    if not forms and "-" in word:
        return _hyphenated(word)
    entries = _entries(word, forms or guessed_forms(word))
    if not forms:
        return tuple(e._replace(score=e.score + GUESS, guessed=True) for e in entries)
    categories = {category_of(entry.terminal) for entry in entries}
    if categories <= {"ADV"} or {e.terminal for e in entries} <= {"VERB[en]", "VERB[fin]"}:
        return tuple(entries)
    if "ADJ" not in categories and word.endswith(("ible", "able", "ous", "ful", "less")):
        entries.append(_Entry("ADJ", word, GUESS))  # the dictionary has "visible" as a noun only
    converted = [
        entry._replace(score=CONVERSION, guessed=True)
        for entry in _entries(word, guessed_forms(word))
        if category_of(entry.terminal) in {"NOUN", "VERB"} - categories and len(entry.lemma) > 1
    ]
    return (*entries, *converted)


def _entries(word: str, forms: list[tuple[str, str]]) -> list[_Entry]:
    tags = dict(forms)
    entries: dict[str, _Entry] = {}
    for tag, lemma in forms:
        if tag not in _TERMINALS or (tag == "RB" and (not word.endswith("ly") or "VB" in tags)):
            continue  # plain adverbs are a closed class, which the rules list
        if tag == "JJ" and (tags.keys() & {"JJR", "JJS"} or tags.get("VBN", word) != word):
            continue  # "frozen" always means what "freeze" leaves
        terminal = _TERMINALS[tag]
        if terminal in ("CMP", "SUP", "ADV"):
            lemma = word
        score = 0.0
        if "VBD" in tags and "VBP" in tags:  # "put" is seldom past, and "saw" seldom anything else
            rare = ("VBD",) if tags["VBD"] == tags["VBP"] else ("VB", "VBP")
            score = log(0.02) if tag in rare else 0.0
        if tag == "NNS" and "NN" in tags:
            score = CONVERSION  # listed of most mass nouns; the rules name "sheep" and its kin
        if tag == "JJ" and "NN" in tags and not _is_like_an_adjective(word):
            score = GUESS  # the dictionary calls many a first part of a compound an adjective
        entries.setdefault(terminal, _Entry(terminal, lemma, score, int(terminal == "SUP")))
    return list(entries.values())


def _prefixed_forms(word: str) -> list[tuple[str, str]]:
    """ "Outsold" and "rehung" are forms of verbs, which their endings do not show."""
    for prefix in ("out", "over", "under", "re"):
        forms = known_forms(word.removeprefix(prefix)) if word.startswith(prefix) else []
        if any(tag in ("VBD", "VBN") and lemma != word[len(prefix) :] for tag, lemma in forms):
            return [(tag, prefix + lemma) for tag, lemma in forms if tag.startswith("VB")]
    return []


def _is_like_an_adjective(word: str) -> bool:
    return bool(_ADJECTIVE_ENDING.search(word) or comparative(word))


def _hyphenated(word: str) -> tuple[_Entry, ...]:
    """A hyphenated word is what its last part is: "left-handed", "co-owners", "second-newest"."""
    first, _, last = word.rpartition("-")
    first = re.sub("-(to|from)$", "", first) if last == "last" else first  # "third-to-last"
    heads = [entry for entry in _analyse(last) if entry.score > CONVERSION]
    terminals = {entry.terminal for entry in heads}
    if (place := numbers.ordinal(first)) and last in ("most", "least"):
        return (_Entry("ORDINAL_DEGREE", last, number=place),)
    if place and last in ("place", "ranked", "ranking"):
        return (_Entry("ORDINAL", numbers.ordinal_word(place), number=place),)
    if place and ("SUP" in terminals or last == "last"):
        return (_Entry("SUP", last, number=place),)
    if "VERB[en]" in terminals:
        for degree in _analyse(first):
            if degree.terminal in ("CMP", "SUP") and not degree.guessed:
                return (degree._replace(lemma=word.replace("-", "_")),)  # "higher-numbered"
    nouns_and_verbs = [
        entry._replace(lemma=f"{first}-{entry.lemma}", score=entry.score + log(0.3))
        for entry in heads
        if category_of(entry.terminal) in ("NOUN", "VERB")
    ]
    return (_Entry("ADJ", word), *nouns_and_verbs)
