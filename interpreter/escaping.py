"""Keeps users' text as text, in a terminal, in JSON and in a spreadsheet."""

import json
import re

# Controls, line separators, direction overrides and lone surrogates.
_ACTIVE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def printable(text: str) -> str:
    """The text with nothing that a terminal would act on. Offsets into it still hold."""
    return _ACTIVE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def json_line(value: object, ascii_only: bool = False) -> str:
    text = json.dumps(value, ensure_ascii=ascii_only)
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def csv_cell(value: object) -> str:
    """A spreadsheet runs a cell that starts with a sign, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return "" if value is None else json_line(value)
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
