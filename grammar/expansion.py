"""Expands rules with features, gaps and optional words into plain context-free productions."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from grammar.errors import InputError, LimitError
from grammar.notation import Literal, RuleSet, SourceRule, Symbol

GAP = "^"
MAX_VARIANTS = 10_000  # of one rule, over its features and optional words


class Production(NamedTuple):
    """`rule` is empty for a production that only gathers the variants of a category."""

    lhs: str
    rhs: tuple[str, ...]
    rule: str


def symbol_name(category: str, values: tuple[str, ...] = (), gap: str = "") -> str:
    return category + (f"[{','.join(values)}]" if values else "") + gap


@lru_cache(maxsize=1 << 14)
def category_of(symbol: str) -> str:
    return symbol.partition("[")[0].removesuffix(GAP)


def literal_name(alternatives: tuple[str, ...]) -> str:
    return '"' + "|".join(alternatives) + '"'


def is_literal(symbol: str) -> bool:
    return symbol.startswith('"')


def expand(rules: RuleSet) -> list[Production]:
    """The productions that can derive some words."""
    expander = _Expander(rules)
    productions = [p for rule in rules.rules.values() for p in expander.productions(rule)]
    productions += [Production(u, (v,), "") for u, some in expander.unions.items() for v in some]
    phrases = {rule.lhs.category for rule in rules.rules.values()}
    return _productive(list(dict.fromkeys(productions)), phrases)


def _productive(productions: list[Production], phrases: set[str]) -> list[Production]:
    symbols = {symbol for p in productions for symbol in p.rhs}
    live = {s for s in symbols if is_literal(s) or category_of(s) not in phrases}
    pending = productions
    while ready := {p.lhs for p in pending if live.issuperset(p.rhs)}:
        live |= ready
        pending = [p for p in pending if p.lhs not in live]
    return [p for p in productions if live.issuperset(p.rhs)]


class _Expander:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.unions: dict[str, list[str]] = {}

    def productions(self, rule: SourceRule) -> Iterator[Production]:
        symbols = [item for item in rule.rhs if isinstance(item, Symbol)]
        uses = Counter(v for s in (rule.lhs, *symbols) for f in s.features for v in f)
        # A set of values that is named twice agrees; named once, it allows any of its values.
        shared = [name for name, n in uses.items() if n > 1 and name in self.rules.values]
        carriers = [i for i, s in enumerate(rule.rhs) if isinstance(s, Symbol) and s.gap == "/"]
        made = 0
        for values, carrier in product(
            product(*(self.rules.values[name] for name in shared)), [None, *carriers]
        ):
            binding = dict(zip(shared, values, strict=True))
            gap = GAP if carrier is not None or rule.lhs.gap else ""
            choices = [
                self._choices(rule, item, binding, index == carrier)
                for index, item in enumerate(rule.rhs)
            ]
            parents = self._allowed(rule, rule.lhs, binding)
            if (made := made + prod(map(len, [*parents, *choices]))) > MAX_VARIANTS:
                raise LimitError(f"{rule.place}: a rule may have at most {MAX_VARIANTS:,} variants")
            for features, chosen in product(product(*parents), product(*choices)):
                if rhs := tuple(symbol for symbol in chosen if symbol):
                    yield Production(symbol_name(rule.lhs.category, features, gap), rhs, rule.name)

    def _choices(
        self, rule: SourceRule, item: Symbol | Literal, binding: dict[str, str], carries: bool
    ) -> list[str]:
        if isinstance(item, Literal):
            if len(rule.rhs) == 1:  # a production for each word, so that each has its own weight
                return [literal_name((word,)) for word in item.alternatives]
            return [literal_name(item.alternatives), *([""] if item.optional else [])]
        gap = GAP if carries or item.gap == GAP else ""
        allowed = self._allowed(rule, item, binding)
        name = symbol_name(item.category, tuple("|".join(values) for values in allowed), gap)
        variants = [symbol_name(item.category, values, gap) for values in product(*allowed)]
        if len(variants) > 1:
            self.unions[name] = variants
        return [name]

    def _allowed(
        self, rule: SourceRule, symbol: Symbol, binding: dict[str, str]
    ) -> list[list[str]]:
        """The values that each feature of the symbol may have."""
        name = self.rules.classes.get(symbol.category, (symbol.category,))[0]
        if (category := self.rules.categories.get(name)) is None:
            raise InputError(f"{rule.place}: the category {name} is not declared")
        if len(symbol.features) > len(category.features):
            raise InputError(f"{rule.place}: {name} has {len(category.features)} feature(s)")
        allowed = []
        for index, feature in enumerate(category.features):
            if (domain := self.rules.values.get(feature)) is None:
                raise InputError(f"{rule.place}: the values of {feature} are not declared")
            named = symbol.features[index] if index < len(symbol.features) else domain
            values = {
                value
                for word in named
                for value in (
                    (binding[word],) if word in binding else self.rules.values.get(word, (word,))
                )
            }
            if strange := sorted(values.difference(domain)):
                raise InputError(f"{rule.place}: {name} cannot be {', '.join(strange)}")
            allowed.append([value for value in domain if value in values])
        return allowed
