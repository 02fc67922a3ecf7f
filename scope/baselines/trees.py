"""Penn trees with two quantifiers marked: from scopal's own parses, or from a tagged treebank."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nltk import Tree

from grammar.composition import Node
from grammar.errors import InputError
from grammar.terms import Span
from grammar.tokens import tokenize
from grammar.treebank import TOP, clean, read_trees
from scope.labels import Label, Labelled, Pair, overlap, read_labelled, read_text
from scope.reader import Analysis

Position = tuple[int, ...]

_TAG = re.compile(r"-Q([12])\b")
_WORD_TAGS = {"—": ":", ";": ":", ":": ":", ",": ",", ".": ".", "(": "-LRB-", ")": "-RRB-"}
_WORD_TAGS |= dict.fromkeys(("and", "or", "but", "nor"), "CC") | {"not": "RB", "n't": "RB"}
_PHRASES = ("NP", "VP", "PP", "QP", "S", "SBAR", "ADJP", "ADVP", "WHNP")
_FLAT = ("NX", "ROOT")


class Marked(NamedTuple):
    """`first` and `second` count words, up to the first word of each quantifier."""

    tree: Tree
    first: int
    second: int

    def path(self, word: int) -> Position:
        """Where the word's tag is."""
        position: Position = self.tree.leaf_treeposition(word)[:-1]
        return position

    def quantifier(self, word: int) -> Position:
        """The word's tag, or the measure phrase that it is part of."""
        path = self.path(word)
        while path and self.tree[path[:-1]].label() == "QP":
            path = path[:-1]
        return path

    def noun_phrase(self, word: int) -> Position:
        """The noun phrase that the quantifier begins, or else the quantifier."""
        path = self.quantifier(word)
        return path[:-1] if self.tree[path[:-1]].label() in ("NP", "WHNP") else path

    def join(self, a: Position, b: Position) -> Position:
        """The lowest node over both."""
        shared = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), None)
        return min(a, b, key=len) if shared is None else a[:shared]


def is_coordination(node: Tree) -> bool:
    return any(isinstance(child, Tree) and child.label() in ("CC", "CONJP") for child in node)


def penn_parses(text: str, analysis: Analysis) -> list[tuple[float, Tree, list[Span]]]:
    """The trees, best first, each with its log probability and the offsets of its words.

    A sentence with no parse gets a flat tree over its pieces and the words between them.
    """
    parses = {id(c.parse): c.parse for c in analysis.candidates}.values()
    roots = [(p.log_probability, [p.tree]) for p in parses]
    if not roots:
        nodes = [piece.parse.tree for piece in analysis.pieces]
        nodes += [
            Node("", "", (token.start, token.end), word=token.text)
            for token in tokenize(text)
            if not any(overlap((token.start, token.end), piece.span) for piece in analysis.pieces)
        ]
        roots = [(0.0, sorted(nodes, key=lambda node: node.span))]
    return [
        (
            score,
            Tree(TOP, [t for n in nodes for t in _penn(n)]),
            [s for n in nodes for s in _spans(n)],
        )
        for score, nodes in sorted(roots, key=lambda root: -root[0])
    ]


def mark(tree: Tree, spans: Sequence[Span], pair: Pair) -> Marked:
    first, second = (
        next((n for n, span in enumerate(spans) if span[1] > own[0]), len(spans) - 1)
        for own in (pair.first, pair.second)
    )
    return Marked(tree, first, second)


def _spans(node: Node) -> list[Span]:
    return [span for child in node.children for span in _spans(child)] or [node.span]


def _penn(node: Node, above: str = "X") -> list[Tree]:
    """In the treebank's style: no chains of one category, and flat noun phrases."""
    if not node.children:
        tag = _WORD_TAGS.get(node.word.lower()) or (node.penn if node.category else above)
        return [Tree(tag, [node.word])]
    is_phrase = node.penn in _PHRASES
    tag = "X" if is_phrase or node.penn in _FLAT else node.penn
    children = [tree for child in node.children for tree in _penn(child, tag)]
    if not is_phrase or [child.label() for child in children] == [node.penn]:
        return children
    if node.penn == "QP" and len(children) == 1:
        return children
    return [Tree(node.penn, children)]


def is_treebank(path: Path) -> bool:
    return path.is_dir() or path.suffix == ".mrg"


def read_labels(path: Path) -> list[Labelled]:
    """The labelled sentences of a JSON Lines file, or of tagged trees."""
    if not is_treebank(path):
        return read_labelled(path)
    sentences = []
    for (tree, *places), label in read_tagged(path):
        words = tree.leaves()
        first, second = (
            (len(" ".join([*words[:n], ""])), len(" ".join(words[: n + 1]))) for n in places
        )
        sentences.append(Labelled(" ".join(words), (Pair(first, second, label),)))
    return sentences


def read_tagged(path: Path) -> list[tuple[Marked, Label]]:
    """Penn trees whose quantifiers are tagged Q1 for wide scope and Q2 for narrow, as `DT-Q1`.

    Two tags Q1 mean no interaction, which is given as INDEPENDENT. Other trees are passed over.
    """
    files = sorted(path.rglob("*.mrg")) if path.is_dir() else [path]
    found = [
        tagged
        for file in files
        for raw in read_trees(read_text(file), str(file))
        if (tagged := _tagged(raw))
    ]
    if not found:
        raise InputError(f"{path}: no tree has two quantifiers tagged Q1 or Q2.")
    return found


def _tagged(raw: Tree) -> tuple[Marked, Label] | None:
    tags = list(_tags(raw, 0))
    if len(tags) != 2 or (tree := clean(raw)) is None or tags[1][0] >= len(tree.leaves()):
        return None
    (first, a), (second, b) = tags
    return Marked(tree, first, second), "FIRST" if a < b else "SECOND" if b < a else "INDEPENDENT"


def _tags(node: Tree, start: int) -> Iterator[tuple[int, str]]:
    """Each tag with the number of words before it, empty categories aside."""
    if tag := _TAG.search(node.label()):
        yield start, tag[1]
    for child in node:
        if isinstance(child, Tree):
            yield from _tags(child, start)
            start += len(kept.leaves()) if (kept := clean(child)) else 0
