"""Profiles and treebanks: sentences kept with their formulas, and compared by logical equivalence.

Both are JSON Lines of `text` and `readings`. A profile lists every reading that a sentence had, best
first; a treebank lists one for each right tree. Neither names a rule, so both outlive any renaming.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from grammar import terms
from grammar.errors import InputError, LimitError, ScopalError
from grammar.formula_syntax import parse_formula
from grammar.printing import show
from grammar.sentence_parser import Parses
from interpreter.files import filled_lines, parse_json
from interpreter.interpreter import Interpreter
from scope.context import Context
from scope.logic import equivalent
from scope.logic.vocabulary import vocabulary
from scope.reader import SCOPINGS, TREES, Reader
lazy from grammar.training import Choice, choice

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    text: str
    readings: tuple[str, ...]


@dataclass(frozen=True)
class Change:
    """How a sentence's readings differ from those on record."""

    now: Entry
    lost: tuple[str, ...]
    gained: tuple[str, ...]
    kind: str  # "same", "newly rejected", "newly accepted", "new best reading" or "changed"


def read_entries(path: Path) -> list[Entry]:
    return [_entry(line, path, number) for number, line in filled_lines(path)]


def _entry(line: str, path: Path, number: int) -> Entry:
    place = f"{path}, line {number}"
    match parse_json(line, path, number):
        case {"format": int(version)} if version > FORMAT:
            raise InputError(f"{place}: format {version} needs a newer scopal.")
        case {"text": str(text), "readings": list(found)} if all(type(f) is str for f in found):
            try:
                for formula in found:
                    _parsed(formula)
            except ScopalError as error:
                raise InputError(f"{place}: {error}") from None
            return Entry(text, tuple(found))
    raise InputError(f'{place}: expected an object with "text" and "readings", a list of formulas.')


def entries_file(entries: Iterable[Entry]) -> str:
    rows = ({"format": FORMAT, **vars(entry)} for entry in entries)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def record(interpreter: Interpreter, text: str) -> Entry:
    return Entry(text, tuple(str(r.formula) for r in interpreter.read(text).readings))


def compare(interpreter: Interpreter, before: Entry) -> Change:
    now = record(interpreter, before.text)
    lost = tuple(f for f in before.readings if not is_among(f, now.readings))
    gained = tuple(f for f in now.readings if not is_among(f, before.readings))
    if bool(now.readings) != bool(before.readings):
        kind = "newly accepted" if now.readings else "newly rejected"
    elif now.readings and not is_among(now.readings[0], before.readings[:1]):
        kind = "new best reading"
    else:
        kind = "changed" if lost or gained else "same"
    return Change(now, lost, gained, kind)


def rank_of_right(reader: Reader, entry: Entry) -> int | None:
    """The place, from 1, of the first right tree."""
    return next((rank for rank, tree in enumerate(choices(reader, entry), 1) if tree.right), None)


def choices(reader: Reader, entry: Entry) -> Iterator[Choice]:
    """The sentence's trees, best first. One is right if some scoping of it is."""

    try:
        for parse in Parses(reader.english, entry.text).best("Sentence", 2 * TREES):
            if scopings := reader.candidates([parse], Context(), SCOPINGS)[0]:
                formulas = dict.fromkeys(show(scoping.formula) for scoping in scopings)
                yield choice(parse, any(is_among(f, entry.readings) for f in formulas))
    except LimitError:
        return


def is_among(formula: str, others: Sequence[str]) -> bool:
    """Both sides are parsed from text, which drops the same details of their predicates."""
    if formula in others:
        return True
    this = _parsed(formula)
    alike = (other for other in map(_parsed, others) if _words(other) == _words(this))
    return any(equivalent(this, other) for other in alike)


_parsed = lru_cache(maxsize=4096)(parse_formula)


def _words(f: terms.Formula) -> set[terms.Predicate]:
    return set(vocabulary([f]).predicates)
