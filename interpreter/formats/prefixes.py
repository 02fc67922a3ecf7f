"""Names for provers, whose own words (`match`, `and`, `3`) no symbol may equal."""

from collections.abc import Iterable

from grammar.symbols import Symbols, ascii_name
from grammar.terms import Formula


def prefixed_symbols(formulas: Iterable[Formula]) -> Symbols:
    return Symbols(
        formulas, lambda name: "p_" + ascii_name(name), lambda name: "c_" + ascii_name(name)
    )
