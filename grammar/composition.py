"""Composes the meaning of a derivation from the meanings of its rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

lazy from nltk import Tree

from grammar.english import English
from grammar.errors import InputError
from grammar.expansion import category_of, is_literal
from grammar.lexicon import Word
from grammar.pcfg import Derivation, Edge
from grammar.semantics.base import Scene, bounded
from grammar.semantics.ellipsis import ENCLOSED
from grammar.terms import Source, Span
from grammar.tokens import Token
lazy from grammar.drawing import svg

_NOUN_PHRASES = ("Simple", "Unit")


@dataclass(frozen=True, slots=True)
class Node:
    """A node of a parse tree. A leaf has the user's `word`; a phrase has its `rule`."""

    category: str
    penn: str
    span: Span
    children: tuple[Node, ...] = ()
    rule: str = ""
    word: str = ""

    def outline(self) -> list[Any]:
        """As nested lists of a label and its children. A chain of only children shows its top."""
        lowest = self
        while len(lowest.children) == 1:
            lowest = lowest.children[0]
        below = [child.outline() for child in lowest.children] or [[lowest.word]]
        return [self.category, *below] if self.category or lowest.children else below[0]

    def _repr_svg_(self) -> str:

        return svg(self.outline())

    def to_nltk(self) -> Any:

        return Tree(self.penn, [child.to_nltk() for child in self.children] or [self.word])


class Composer:
    """For the trees of one sentence. A phrase that does not consult the scene is composed once."""

    def __init__(self, english: English, tokens: Sequence[Token]) -> None:
        self._english, self._tokens = english, tokens
        self._lowered = [token.text.lower() for token in tokens]
        self._known: dict[Derivation, list[tuple[str, Any]]] = {}  # its phrases, itself last
        self._consulted = 0

    def compose(self, derivation: Derivation, scene: Scene) -> Any:
        """The meaning, built bottom up and left to right. Raises `Mismatch` if parts do not fit."""
        with bounded():
            return self._visit(derivation, scene)

    def _visit(self, node: Derivation | Edge, scene: Scene) -> Any:
        if isinstance(node, Edge):
            return node.value
        english, tokens = self._english, self._tokens
        if not (rule := english.sources[node.rule]):
            return self._visit(node.children[0], scene)
        if known := self._known.get(node):
            scene.phrases += known
            return known[-1][1]
        first, consulted = len(scene.phrases), self._consulted
        word: Source | None = None
        parts = []
        for child in node.children:
            if not (isinstance(child, Edge) and is_literal(child.terminal)):
                parts.append(self._visit(child, scene))
            elif word is None and isinstance(child.value, Word):
                word = Source(child.value.form, child.value.span)
        span = (tokens[node.start].start, tokens[node.end - 1].end)
        here = Source(" ".join(self._lowered[node.start : node.end]), span)
        try:
            meaning = english.meaning(rule)(scene, here, word or here, *parts)
        except (TypeError, AttributeError, RecursionError) as error:
            cause = f"The meaning of the rule {rule}, or of one beneath it, is ill-typed: {error}"
            raise InputError(cause) from error
        category = category_of(english.pcfg.rules[node.rule].lhs)
        if category in _NOUN_PHRASES and any(c == "Core" for c, _ in scene.phrases[first:]):
            scene.record(ENCLOSED, len(scene.phrases) - first)
        scene.record(category, meaning)
        self._consulted += rule in english.consulting
        if self._consulted == consulted:
            self._known[node] = scene.phrases[first:]
        return meaning


def leaves(node: Derivation | Edge) -> list[Edge]:
    return [node] if isinstance(node, Edge) else [e for c in node.children for e in leaves(c)]


def tree(english: English, node: Derivation | Edge, tokens: Sequence[Token], text: str) -> Node:
    """The derivation in the terms of the rule files."""
    span = (tokens[node.start].start, tokens[node.end - 1].end)
    if isinstance(node, Edge):
        category = "" if is_literal(node.terminal) else category_of(node.terminal)
        word = text[span[0] : span[1]]
        return Node(category, english.penn.get(category, word.lower()), span, word=word)
    children = tuple(tree(english, child, tokens, text) for child in node.children)
    if not (rule := english.sources[node.rule]):
        return children[0]
    category = category_of(english.pcfg.rules[node.rule].lhs)
    return Node(category, english.penn[category], span, children, rule)
