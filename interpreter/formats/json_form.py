"""Formulas as plain data, with every field of every node."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from grammar import terms, unscoped
from grammar.errors import InputError, LimitError
from grammar.formula_syntax import MAX_DEPTH
from grammar.terms import Atom, Count, Formula, Quant

FORMAT = 1

_NODES: dict[str, type] = {
    name: value
    for module in (terms, unscoped)
    for name, value in vars(module).items()
    if isinstance(value, type) and is_dataclass(value)
}
_field_types = cache(get_type_hints)


def dump(f: Formula) -> dict[str, Any]:
    return {"format": FORMAT, "formula": _data(f)}


def load(data: object) -> Formula:
    if not isinstance(data, dict) or type(data.get("format")) is not int or "formula" not in data:
        raise InputError('A formula in JSON is an object with a "format" and a "formula".')
    if data["format"] != FORMAT:
        raise InputError(f"This scopal reads formulas of format {FORMAT}, not {data['format']}.")
    formula: Formula = _value(data["formula"], Formula, "formula", 0)
    return formula


def _data(value: Any) -> Any:
    if isinstance(value, tuple | frozenset):
        return [_data(item) for item in (value if isinstance(value, tuple) else sorted(value))]
    if not is_dataclass(value):
        return value
    members = ((field, getattr(value, field.name)) for field in fields(value))
    given = {field.name: _data(member) for field, member in members if member != field.default}
    return {"type": type(value).__name__, **given}


def _value(data: Any, expected: Any, place: str, depth: int) -> Any:
    """The data as a value of the type that the term language declares for its place."""
    origin, options = get_origin(expected), get_args(expected)
    if origin is UnionType:
        optional = data is None and NoneType in options
        return None if optional else _value(data, options[0], place, depth)
    if origin in (tuple, frozenset):
        fixed = origin is tuple and ... not in options
        if isinstance(data, list) and (not fixed or len(data) == len(options)):
            items = enumerate(data)
            return origin(_value(item, options[0], f"{place}[{n}]", depth) for n, item in items)
    elif data in options if origin is Literal else type(data) is expected:
        return data
    elif origin is None and isinstance(data, dict):
        node = _NODES.get(str(data.get("type")))
        if node and issubclass(node, expected):
            return _node(data, node, place, depth + issubclass(node, Formula))
    raise InputError(f"{place} has the wrong type.")


def _node(data: dict[str, Any], node: type, place: str, depth: int) -> Any:
    if depth > MAX_DEPTH + 1:
        raise LimitError(f"A formula may nest at most {MAX_DEPTH} deep.")
    types = _field_types(node)
    if unknown := [name for name in data if name != "type" and name not in types]:
        raise InputError(f"{place} has no field {unknown[0]!r}.")
    if missing := [f.name for f in fields(node) if f.default is MISSING and f.name not in data]:
        raise InputError(f"{place} lacks the field {missing[0]!r}.")
    given = [name for name in types if name in data]
    value = node(**{n: _value(data[n], types[n], f"{place}.{n}", depth) for n in given})
    match value:
        case Atom() if len(value.args) != len(value.predicate.roles):
            raise InputError(f"{place} needs one argument for each role.")
        case Quant("count", count=None):
            raise InputError(f"{place} lacks the field 'count'.")
        case Count(low, high) if low < 0 or (high is not None and high < low):
            raise InputError(f"{place} is no range of whole numbers.")
    return value
