"""Parses a sentence into its best trees, each with a distinct unscoped meaning."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from math import exp, inf, log, log1p

from grammar.composition import Composer, Node, leaves, tree
from grammar.english import English
from grammar.errors import InputError, LimitError
from grammar.lexicon import Word
from grammar.markers import FRAGMENT
from grammar.numbers import check_sizes
from grammar.operations import renumber
from grammar.pcfg import Derivation, Edge
from grammar.preferences import Preferences
from grammar.semantics.base import Memory, Mismatch, Scene
from grammar.terms import Formula, Span
from grammar.tokens import tokenize

MAX_CHARACTERS = 2000
MAX_TOKENS = 150
MAX_TREES = 60  # drawn in search of distinct meanings
PERSISTENCE = 4  # times as many are drawn while none has a meaning
BEAM = log(1e-4)  # trees this much less likely than the best that has a meaning are left out
LIKELY = log(0.01)  # to leave out a tree this near to the best is to cut the list short
MAX_PIECES = 30  # stretches tried in a sentence that cannot be read whole
PIECE = "Piece"
CAST_PIECE = "CastPiece"  # a noun with its list, which no other piece may cut through
NOUN_AS_VERB = log(0.03)
_WIDE_BEAM = log(1e-12)  # preferences can make up for a great deal
_MAX_RESCORED = 80  # tokens; that search recurses


@dataclass
class Parse:
    """`log_probability` sums over the trees that were drawn and have this meaning."""

    meaning: Formula
    log_probability: float
    derivation: Derivation
    memory: Memory
    parses: Parses = field(repr=False)

    @cached_property
    def tree(self) -> Node:
        return tree(self.parses.english, self.derivation, self.parses.tokens, self.parses.text)

    @property
    def span(self) -> Span:
        tokens = self.parses.tokens
        return tokens[self.derivation.start].start, tokens[self.derivation.end - 1].end

    @property
    def guessed(self) -> tuple[str, ...]:
        """The words whose part of speech is not in the dictionary."""
        words = (edge.value for edge in leaves(self.derivation))
        return tuple(word.form for word in words if isinstance(word, Word) and word.guessed)


class Parses:
    """The chart of one sentence. `names`, `memory` and likely `nouns` come from the text around it."""

    def __init__(
        self,
        english: English,
        text: str,
        names: Sequence[str] = (),
        memory: Memory = (),
        nouns: Container[str] = (),
    ) -> None:
        if len(text) > MAX_CHARACTERS:
            raise LimitError(f"A sentence may have at most {MAX_CHARACTERS} characters.")
        self.english, self.text, self._memory = english, text, memory
        self.tokens = tokenize(text)
        if len(self.tokens) > MAX_TOKENS:
            raise LimitError(f"A sentence may have at most {MAX_TOKENS} words and marks.")
        check_sizes([token.text for token in self.tokens])
        self.cut = False  # whether a search has stopped short of likely trees
        self.edges = english.lattice(self.tokens, names) if self.tokens else []
        self.edges = [_unless_noun(edge, nouns) for edge in self.edges] if nouns else self.edges
        self.composer = Composer(english, self.tokens)
        self.preferences = Preferences(english, [token.text.lower() for token in self.tokens])
        self.chart = english.pcfg.chart(self.edges, len(self.tokens))

    def derivations(
        self, category: str, start: int = 0, end: int | None = None
    ) -> Iterator[Derivation]:
        return self.chart.derivations(self.english.symbols.get(category, ()), start, end)

    def best(
        self,
        category: str,
        k: int,
        start: int = 0,
        end: int | None = None,
        trees: int = MAX_TREES,
        beam: float = BEAM,
        suits: Callable[[Formula], bool] | None = None,
    ) -> list[Parse]:
        """Up to k distinct meanings of the tokens as a category whose meanings are formulas."""
        return self._meanings(self.derivations(category, start, end), k, trees, beam, suits)

    def preferred(
        self, category: str, k: int, trees: int, suits: Callable[[Formula], bool] | None
    ) -> list[Parse]:
        """The same for the whole text, with the trees drawn in the order that preferences give."""
        if len(self.tokens) > _MAX_RESCORED:
            return []
        symbols = self.english.symbols.get(category, ())
        drawn = self.chart.rescored(symbols, self.preferences.of_its_rule)
        return self._meanings(drawn, k, trees, _WIDE_BEAM, suits)

    def _meanings(
        self,
        derivations: Iterator[Derivation],
        k: int,
        trees: int,
        beam: float,
        suits: Callable[[Formula], bool] | None,
    ) -> list[Parse]:
        found: dict[Formula, Parse] = {}
        floor = -inf
        for index, derivation in enumerate(islice(derivations, trees * PERSISTENCE)):
            if derivation.log_probability < floor:
                break
            if len(found) == 2 * k or (found and index >= trees):
                self.cut |= derivation.log_probability > floor - beam + LIKELY
                break
            scene = Scene(self._memory)
            try:
                meaning = renumber(self.composer.compose(derivation, scene))
            except Mismatch:
                continue
            except LimitError:
                if not found:
                    raise
                self.cut = True
                break
            if not isinstance(meaning, Formula):
                rule = self.english.sources[derivation.rule]
                raise InputError(f"The meaning of the rule {rule} is ill-typed: it is no formula.")
            if meaning == FRAGMENT:
                if not found:
                    break  # the trees that make a sentence of it are less likely still
                continue
            if suits and not suits(meaning):
                continue
            floor = max(floor, derivation.log_probability + beam)
            score = derivation.log_probability + self.preferences.of(derivation)
            parse = Parse(meaning, score, derivation, scene.memory(), self)
            if (first := found.setdefault(meaning, parse)) is not parse:
                first.log_probability = _log_sum(first.log_probability, parse.log_probability)
        best = sorted(found.values(), key=lambda parse: -parse.log_probability)
        self.cut |= any(p.log_probability > best[0].log_probability + LIKELY for p in best[k:])
        return best[:k]

    def pieces(self, category: str = PIECE) -> list[Parse]:
        """The longest stretches that can be read by themselves, in order and not overlapping."""
        casts = self._stretches(CAST_PIECE, []) if category == PIECE else []
        pieces = self._stretches(category, casts)
        for cast in casts:
            if not any(p.span[0] <= cast.span[0] and cast.span[1] <= p.span[1] for p in pieces):
                pieces.append(cast)
        return sorted(pieces, key=lambda piece: piece.span)

    def _stretches(self, category: str, unbroken: Sequence[Parse]) -> list[Parse]:
        """Longest first. None starts or ends inside one of the `unbroken`."""
        table = self.chart.best_table(self.english.symbols[category])
        inner = {i for p in unbroken for i in range(p.derivation.start + 1, p.derivation.end)}
        spans = [(int(s), int(e)) for s, e in zip(*(table > -inf).nonzero(), strict=True)]
        free = [True] * len(self.tokens)
        found: list[Parse] = []
        longest = sorted(spans, key=lambda span: (span[0] - span[1], -table[span]))
        untaken = (
            (start, end)
            for start, end in longest
            if end - start > 1 and all(free[start:end]) and inner.isdisjoint((start, end))
        )
        for start, end in islice(untaken, MAX_PIECES):
            if read := self.best(category, 1, start, end, trees=5):
                found += read
                free[start:end] = [False] * (end - start)
        return found

    def trouble(self, read: Sequence[Span]) -> Span:
        """Where reading stopped: a word that nothing accepts, else the end of the first piece."""
        accepted = {
            index
            for edge in self.edges
            if edge.terminal in self.english.pcfg.terminals
            for index in range(edge.start, edge.end)
        }
        stop = read[0][1] if read and read[0][0] == self.tokens[0].start else 0
        strange = [token for index, token in enumerate(self.tokens) if index not in accepted]
        after = [token for token in self.tokens if token.start >= stop and token.text != "."]
        if not (words := strange[:1] or after[: 1 if stop else 2] or self.tokens):
            return 0, 0
        return words[0].start, words[-1].end


def _unless_noun(edge: Edge, nouns: Container[str]) -> Edge:
    """A word that the text has used for its things is seldom a verb too."""
    word = edge.value
    if not (isinstance(word, Word) and edge.terminal.startswith("VERB[")):
        return edge
    if word.lemma in nouns and not word.form.endswith("ed"):
        return edge._replace(log_probability=edge.log_probability + NOUN_AS_VERB)
    return edge


def _log_sum(first: float, second: float) -> float:
    return max(first, second) + log1p(exp(-abs(first - second)))
