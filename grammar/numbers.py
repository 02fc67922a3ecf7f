"""Number words, ordinals, and the series that "through" runs along."""

import re
import string

from grammar.errors import LimitError

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split())
}
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"} | {
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_ORDINAL_WORDS = {
    n: _IRREGULAR.get(word, word[:-1] + "ieth" if word.endswith("y") else word + "th")
    for word, n in _CARDINALS.items()
    if n
}
_ORDINALS = {word: n for n, word in _ORDINAL_WORDS.items()}

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
HOURS = tuple(f"{hour} {half}" for half in ("A.M.", "P.M.") for hour in (12, *range(1, 12)))
MAX_RANGE = 100
MAX_DIGITS = 15


def check_sizes(words: list[str]) -> None:
    """Refuse a numeral or a range past the limits, which would be taken for names."""
    if any(word.isdecimal() and len(word) > MAX_DIGITS for word in map(_plain, words)):
        raise LimitError(f"A number may have at most {MAX_DIGITS} digits.")
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        low, high = cardinal([before]), cardinal([after])
        if word == "through" and low is not None and high and high - low >= MAX_RANGE:
            raise LimitError(f"A range may have at most {MAX_RANGE} members.")


def _plain(numeral: str) -> str:
    return numeral.replace(",", "")


def cardinal(words: list[str]) -> int | None:
    """The value of "12", "twenty-one", "a dozen" or "two hundred"."""
    match words:
        case [word] if re.fullmatch(r"[0-9][0-9,]*", word) and len(_plain(word)) <= MAX_DIGITS:
            return int(_plain(word))
        case [word]:
            return _compound(word, _CARDINALS)
        case [first, multiplier] if multiplier in _MULTIPLIERS:
            factor = 1 if first == "a" else cardinal([first])
            return None if factor is None else factor * _MULTIPLIERS[multiplier]
    return None


def ordinal(word: str) -> int | None:
    if digits := re.fullmatch(r"([0-9]{1,9})(st|nd|rd|th)", word):
        return int(digits[1])
    return _compound(word, _ORDINALS)


def _compound(word: str, table: dict[str, int]) -> int | None:
    tens, _, units = word.partition("-")
    if _CARDINALS.get(tens, 0) >= 20 and 0 < table.get(units, 0) < 10:
        return _CARDINALS[tens] + table[units]
    return table.get(word)


def ordinal_word(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return _ORDINAL_WORDS.get(number, f"{number}{ending}")


def series(first: str, last: str) -> list[str] | None:
    """The names from one to another, both included: "day 1" to "day 4", "Monday" to "Friday"."""
    for cycle in (WEEKDAYS, MONTHS, HOURS):
        if first in cycle and last in cycle:
            start = cycle.index(first)
            length = (cycle.index(last) - start) % len(cycle) + 1
            return list((cycle + cycle)[start : start + length])
    label, space, low = first.rpartition(" ")
    other_label, _, high = last.rpartition(" ")
    if other_label not in ("", label):
        return None
    names: list[str] = []
    if low.isdecimal() and high.isdecimal() and int(high) - int(low) < MAX_RANGE:
        names = [str(n) for n in range(int(low), int(high) + 1)]
    elif (start_at := ordinal(low)) and (end_at := ordinal(high)) and end_at - start_at < MAX_RANGE:
        names = [ordinal_word(n) for n in range(start_at, end_at + 1)]
    elif ends := re.fullmatch(r"([A-Z]+)([0-9]{1,2}) \1([0-9]{1,2})", f"{low} {high}"):
        names = [f"{ends[1]}{n}" for n in range(int(ends[2]), int(ends[3]) + 1)]
    elif all(re.fullmatch(r"[0-9]{3}0s", decade) for decade in (low, high)):
        names = [f"{year}s" for year in range(int(low[:4]), int(high[:4]) + 1, 10)][:MAX_RANGE]
    elif len(low) == len(high) == 1 and low in (letters := string.ascii_uppercase):
        names = list(letters[letters.index(low) : letters.find(high) + 1])
    return [label + space + name for name in names] if len(names) > 1 else None


def is_point_on_scale(name: str) -> bool:
    """Whether a name is a time or a numbered place: "Monday", "noon", "day 3", "9 A.M."."""
    last = name.rpartition(" ")[2]
    named = (*WEEKDAYS, *MONTHS, "noon", "midnight", "A.M.", "P.M.")
    return last in named or last[:1].isdigit() or ordinal(last) is not None
