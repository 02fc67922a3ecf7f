"""Reads the rule notation. docs/rules.md describes it."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

lazy from lark import Lark, Tree, UnexpectedInput

from grammar.errors import InputError

FORMAT = 1


@dataclass(frozen=True)
class Symbol:
    """A category with its features. `gap` is "/" to pass a gap up, "^" to have one, or empty."""

    category: str
    features: tuple[tuple[str, ...], ...]
    gap: str


@dataclass(frozen=True)
class Literal:
    alternatives: tuple[str, ...]
    optional: bool


@dataclass(frozen=True)
class SourceRule:
    name: str
    place: str
    lhs: Symbol
    rhs: tuple[Symbol | Literal, ...]
    meaning: Tree[Any]
    weight: float
    examples: tuple[str, ...]
    rejections: tuple[str, ...]


@dataclass(frozen=True)
class Category:
    features: tuple[str, ...]
    penn: str


@dataclass
class RuleSet:
    """All that a set of rule files declares."""

    values: dict[str, tuple[str, ...]] = field(default_factory=dict)
    categories: dict[str, Category] = field(default_factory=dict)
    classes: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    vacuous: set[str] = field(default_factory=set)
    reserved: list[str] = field(default_factory=list)
    words: list[tuple[Symbol, str, str]] = field(default_factory=list)
    rules: dict[str, SourceRule] = field(default_factory=dict)


@cache
def _parser() -> Lark:

    notation = Path(__file__).with_suffix(".lark").read_text(encoding="utf-8")
    return Lark(notation, parser="lalr", propagate_positions=True)


def read_rules(files: dict[str, str]) -> RuleSet:
    """Read rule files, given as their texts by name."""

    rules = RuleSet()
    for name, text in files.items():
        try:
            tree: Any = _parser().parse(text)
        except UnexpectedInput as error:
            context = error.get_context(text).rstrip()
            raise InputError(f"{name}, line {error.line}: cannot read this\n{context}") from None
        for statement in tree.children:
            _declare(rules, statement, f"{name}, line {statement.meta.line}")
    return rules


def _declare(rules: RuleSet, statement: Any, place: str) -> None:
    first, *rest = statement.children
    match statement.data:
        case "format" if int(first) > FORMAT:
            raise InputError(f"{place}: format {first} needs a newer scopal")
        case "values":
            _add(rules.values, str(first), tuple(map(str, rest)), place)
        case "category":
            features = () if isinstance(rest[0], str) else _features(rest.pop(0))
            category = Category(tuple(f[0] for f in features), str(rest[0]))
            if len(rest) > 1:
                rules.vacuous.add(str(first))
            _add(rules.categories, str(first), category, place)
        case "word_class":
            _, lemmas = rules.classes.setdefault(str(first), (str(rest[0]), []))
            lemmas.extend(map(str, rest[-1].children))
            if len(rest) > 2:
                rules.vacuous.add(str(first))
        case "reserved":
            rules.reserved.extend(map(str, first.children))
        case "word":
            rules.words.append((_symbol(first), rest[0][1:-1], rest[-1][1:-1]))
        case "rule":
            _add(rules.rules, str(first), _rule(str(first), rest, place), place)


def _add(table: dict[str, Any], name: str, value: object, place: str) -> None:
    if name in table:
        raise InputError(f"{place}: {name} is defined twice")
    table[name] = value


def _rule(name: str, parts: list[Any], place: str) -> SourceRule:
    lhs, items, meaning, *weights, examples = parts
    weight = float(weights[0].children[0]) if weights else 1.0
    accepted = tuple(e[1:-1] for e in examples.children if isinstance(e, str))
    rejected = tuple(e.children[0][1:-1] for e in examples.children if not isinstance(e, str))
    if not accepted:
        raise InputError(f"{place}: {name} needs an example")
    if not 1e-30 <= weight <= 1e3:
        raise InputError(f"{place}: the weight of {name} must lie between 1e-30 and 1000")
    rhs = tuple(_symbol(i) if i.data == "symbol" else _literal(i) for i in items.children)
    return SourceRule(name, place, _symbol(lhs), rhs, meaning, weight, accepted, rejected)


def _symbol(node: Any) -> Symbol:
    name, *rest = node.children
    gap = str(rest.pop()) if rest and isinstance(rest[-1], str) else ""
    return Symbol(str(name), _features(rest[0]) if rest else (), gap)


def _features(node: Any) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, feature.children)) for feature in node.children)


def _literal(node: Any) -> Literal:
    words = tuple(token[1:-1].lower() for token in node.children if token.type == "STRING")
    return Literal(words, node.children[-1].type == "OPTIONAL")
