"""Probabilistic context-free grammars, and their parses."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

lazy import nltk
lazy from nltk import PCFG, Nonterminal, ProbabilisticProduction, Tree

from grammar.errors import InputError
from grammar.parsing.chart import Chart
from grammar.parsing.inside_outside import Expectations
from grammar.parsing.items import Derivation, Edge, Rule
from grammar.parsing.tables import Tables, compile_rules

__all__ = ["Chart", "Derivation", "Edge", "Expectations", "Parse", "Pcfg", "Rule"]

_DATA_VERSION = 1


class Pcfg:
    """A weighted grammar. It never changes, so threads may share it.

    Weights need not sum to one. `terminals` gives the terminal for each token that `parse` accepts;
    by default a token is its own terminal.
    """

    def __init__(
        self, rules: Sequence[Rule], start: str, terminals: Mapping[str, str] | None = None
    ) -> None:
        self.rules = tuple(rules)
        self.start = start
        self._tables = compile_rules(self.rules)
        if terminals is None:
            names = islice(self._tables.symbols, self._tables.nonterminal_count, None)
            terminals = {name: name for name in names}
        self.terminals = dict(terminals)

    def chart(self, edges: Sequence[Edge], length: int) -> Chart:
        """Parse a lattice over `length` tokens. Edges of unknown terminals are ignored."""
        return Chart(self._tables, edges, length)

    def parse(self, tokens: Sequence[str], k: int = 10) -> list[Parse]:
        """The k best parses, best first; none if the grammar does not derive the tokens."""
        if k < 0:
            raise InputError(f"The number of parses cannot be {k}.")
        if any(token not in self.terminals for token in tokens):
            return []
        edges = [
            Edge(place, place + 1, self.terminals[token], 0.0, token)
            for place, token in enumerate(tokens)
        ]
        derivations = self.chart(edges, len(edges)).derivations([self.start])
        return [Parse(self, derivation) for derivation in islice(derivations, k)]

    @classmethod
    def from_nltk(cls, grammar: nltk.PCFG) -> Pcfg:
        """Rule i is production i. Terminals are quoted, to keep them apart from nonterminals."""

        productions = grammar.productions()
        symbols = dict.fromkeys(s for rule in productions for s in (rule.lhs(), *rule.rhs()))
        names: dict[Any, str] = {}
        taken: set[str] = set()
        for symbol in sorted(
            [grammar.start(), *symbols], key=lambda s: not isinstance(s, Nonterminal)
        ):
            if symbol not in names:
                name = str(symbol.symbol()) if isinstance(symbol, Nonterminal) else repr(symbol)
                while name in taken:
                    name += "'"
                names[symbol] = name
                taken.add(name)
        rules = [
            Rule(
                names[rule.lhs()],
                tuple(names[symbol] for symbol in rule.rhs()),
                math.log(rule.prob()) if rule.prob() > 0 else -math.inf,
            )
            for rule in productions
        ]
        terminals = {s: name for s, name in names.items() if not isinstance(s, Nonterminal)}
        return cls(rules, names[grammar.start()], terminals)

    def to_nltk(self) -> nltk.PCFG:
        """NLTK needs the probabilities of each nonterminal's rules to sum to one."""

        tokens = {terminal: token for token, terminal in self.terminals.items()}
        productions = [
            ProbabilisticProduction(
                Nonterminal(lhs),
                [tokens[name] if name in tokens else Nonterminal(name) for name in rhs],
                prob=math.exp(log_probability),
            )
            for lhs, rhs, log_probability in self.rules
        ]
        try:
            return PCFG(Nonterminal(self.start), productions)
        except ValueError as error:
            raise InputError(f"NLTK does not accept this grammar: {error}") from error

    def to_data(self) -> list[Any]:
        """The compiled grammar, as values that `marshal` can store."""
        rules = [tuple(rule) for rule in self.rules]
        return [_DATA_VERSION, rules, self.start, self.terminals, self._tables.to_data()]

    @classmethod
    def from_data(cls, data: Sequence[Any]) -> Pcfg:
        """Load what `to_data` gave, without compiling again."""
        if not data or data[0] != _DATA_VERSION:
            raise InputError("The compiled grammar is of another version.")
        pcfg = cls.__new__(cls)
        _, rules, pcfg.start, pcfg.terminals, tables = data
        pcfg.rules = tuple(map(Rule._make, rules))
        pcfg._tables = Tables.from_data(tables)
        return pcfg


@dataclass(frozen=True, slots=True)
class Parse:
    """A derivation of a list of tokens."""

    pcfg: Pcfg = field(repr=False)
    derivation: Derivation

    @property
    def log_probability(self) -> float:
        """The natural logarithm."""
        return self.derivation.log_probability

    def to_nltk(self) -> nltk.Tree:

        root = Tree(self.pcfg.rules[self.derivation.rule].lhs, [])
        stack = [(root, self.derivation)]
        while stack:
            tree, derivation = stack.pop()
            for child in derivation.children:
                if isinstance(child, Edge):
                    tree.append(child.value)
                else:
                    tree.append(Tree(self.pcfg.rules[child.rule].lhs, []))
                    stack.append((tree[-1], child))
        return root
