"""Andrew and MacCartney's harvest of two-quantifier sentences from logic games.

They split, cut and replaced by hand. Here the grammar decides where a sentence may be shortened.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from grammar.composition import Node
from grammar.errors import LimitError
from grammar.sentences import split_sentences
from grammar.terms import Span
from scope.reader import Reader

_DESIGNATED = re.compile(
    r"(?<![\w-])(?:(?:no|not) more than|at least|at most|more than|each(?! other)|exactly|neither"
    r"|either|every|both|none|some|all|any|an?|no)(?![\w-])",
    re.IGNORECASE,
)
_SAME_AS = {"an": "a", "no more than": "at most", "not more than": "at most"}
_SUPPOSITION = re.compile(r"(?:If|Suppose(?: that)?) (.+?), (?:then|which|what|how|who)\b")
_CLAUSE_JOINT = re.compile(r"(?:[,;] (?:and|but) |; )")
_CUT = re.compile(r",? (?:and|but|or|with|that|which|who|if|when|unless|according to)\b|[,;:]")

Method = Literal["whole", "supposition", "split", "cut", "replaced"]


@dataclass(frozen=True, slots=True)
class Harvested:
    text: str
    first: Span
    second: Span
    method: Method


def designated(text: str) -> list[tuple[Span, str]]:
    """The quantifiers of the paper's table 1, each under its name there."""
    return [
        (found.span(), _SAME_AS.get(found[0].lower(), found[0].lower()))
        for found in _DESIGNATED.finditer(text)
        if found[0] != "A" or not found.start()  # inside a sentence, it is a name
    ]


def harvest(passage: str, questions: Iterable[str], reader: Reader) -> Iterator[Harvested]:
    """Of a question, only its supposition is used."""
    for text in (passage, *questions):
        for sentence in split_sentences(text):
            if text is passage and not sentence.endswith("?"):
                yield from _salvage(sentence, "whole", reader)
            elif found := _SUPPOSITION.match(sentence):
                yield from _salvage(_sentence(found[1]), "supposition", reader)


def _salvage(text: str, method: Method, reader: Reader) -> Iterator[Harvested]:
    spans = [span for span, _ in designated(text)]
    if len(spans) == 2:
        yield Harvested(text, spans[0], spans[1], method)
    if len(spans) <= 2:
        return
    clauses = [_sentence(clause) for clause in _CLAUSE_JOINT.split(text)]
    cuts = [_sentence(text[: cut.start()]) for cut in _CUT.finditer(text, spans[1][1], spans[2][0])]
    if len(clauses) > 1 and all(_tree(clause, reader) for clause in clauses):
        yield from (one for clause in clauses for one in _salvage(clause, "split", reader))
    elif cut := next((cut for cut in reversed(cuts) if _tree(cut, reader)), None):
        yield from _salvage(cut, "cut", reader)
    elif (tree := _tree(text, reader)) and (phrase := _noun_phrase(tree, spans[-1])):
        yield from _salvage(f"{text[: phrase[0]]}ANOTHER{text[phrase[1] :]}", "replaced", reader)


def _sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:].rstrip(".:,; ") + "."


def _tree(text: str, reader: Reader) -> Node | None:
    try:
        candidates = reader.analyse(text, scopings=4).candidates
    except LimitError:
        return None
    return candidates[0].parse.tree if candidates else None


def _noun_phrase(node: Node, determiner: Span) -> Span | None:
    """The smallest noun phrase that the determiner begins."""
    for child in node.children:
        if child.span[0] <= determiner[0] < child.span[1] and (
            found := _noun_phrase(child, determiner)
        ):
            return found
    begins = node.span[0] == determiner[0] and node.span[1] >= determiner[1]
    return node.span if node.penn == "NP" and begins else None
