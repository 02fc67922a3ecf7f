"""Turns the meaning of a rule into the source of a Python function.

Lambda terms run as Python closures, so composition needs no substitution. Every name is checked
against the rule's children and the primitives, and the notation can express nothing but calls.
"""

from collections import Counter
from collections.abc import Collection
from typing import Any

from grammar.errors import InputError, LimitError
from grammar.notation import RuleSet, SourceRule, Symbol

MAX_DEPTH = 50
SETTING = ("scene", "here", "word")
_OPERATORS = {
    "implication": "Implies",
    "disjunction": "disjoin",
    "conjunction": "conjoin",
    "negation": "Not",
    "equality": "Equal",
    "roles": "roles",
}


def compile_meaning(rule: SourceRule, rules: RuleSet, primitives: Collection[str]) -> str:
    """A lambda of the `SETTING` and of each child that is not a literal."""
    children = _child_names(rule)
    used: set[str] = set()

    def emit(node: Any, bound: frozenset[str], depth: int = 0) -> str:
        if (depth := depth + 1) > MAX_DEPTH:
            raise LimitError(f"{rule.place}: a meaning may nest at most {MAX_DEPTH} deep")
        parts = node.children
        match node.data:
            case "function":
                names = [str(name) for name in parts[:-1]]
                if len(set(names)) < len(names):
                    raise InputError(f"{rule.place}: {rule.name} binds a name twice")
                return (
                    f"(lambda {_parameters(names)}: {emit(parts[-1], bound.union(names), depth)})"
                )
            case "reference" if parts[0] in bound:
                used.add(str(parts[0]))
                return f"_{parts[0]}"
            case "reference" if parts[0] in primitives:
                return str(parts[0])
            case "reference":
                raise InputError(f"{rule.place}: {rule.name} uses the unknown name {parts[0]}")
            case "text":
                return repr(parts[0][1:-1])
            case "integer":
                return str(int(parts[0]))
            case "role":
                return f"Role({parts[0][:-1]!r}, {emit(parts[1], bound, depth)})"
        emitted = [emit(part, bound, depth) for part in parts]
        function = emitted.pop(0) if node.data == "application" else _OPERATORS[node.data]
        return f"{function}({', '.join(emitted)})"

    body = emit(rule.meaning, frozenset([*SETTING, *children]))
    for name, symbol in children.items():
        if name not in used and symbol.category not in rules.vacuous and "here" not in used:
            raise InputError(f"{rule.place}: {rule.name} drops the meaning of {name}")
    return f"lambda {_parameters([*SETTING, *children])}: {body}"


def uses_scene(rule: SourceRule) -> bool:
    return any(node.children[:1] == ["scene"] for node in rule.meaning.iter_subtrees())


def _parameters(names: list[str]) -> str:
    return ", ".join(f"_{name}" for name in names)


def _child_names(rule: SourceRule) -> dict[str, Symbol]:
    """A child goes by its category, numbered from 1 where the rule has several of them."""
    symbols = [item for item in rule.rhs if isinstance(item, Symbol)]
    total = Counter(symbol.category for symbol in symbols)
    seen: Counter[str] = Counter()
    names = {}
    for symbol in symbols:
        seen[symbol.category] += 1
        number = str(seen[symbol.category]) if total[symbol.category] > 1 else ""
        names[symbol.category + number] = symbol
    return names
