"""Labelled bracket scores of a treebank PCFG, parsing from the gold tags."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from nltk import Tree

from grammar.errors import InputError
from grammar.pcfg import Pcfg
from grammar.treebank import induce_pcfg, parse_tagged, read_treebank, without_unaries
from interpreter.batch.workers import ALONE, Workers

HELD_OUT_EVERY = 10
MAX_TOKENS = 40
_SHARE = 50  # trees to a task, since the grammar travels with each
_Brackets = Counter[tuple[str, int, int]]

# As in Collins's settings for EVALB.
_PUNCTUATION = frozenset({",", ":", ".", "``", "''"})
_SAME_LABEL = {"PRT": "ADVP"}


@dataclass(frozen=True)
class BracketScores:
    """A sentence without a parse lowers recall; one that is too long counts nowhere else."""

    sentences: int
    parsed: int
    too_long: int
    exact: int
    gold_brackets: int
    found_brackets: int
    matched_brackets: int
    precision: float
    recall: float
    f1: float


def evaluate_parser(
    treebank: str | Path,
    pcfg: Pcfg | None = None,
    max_tokens: int = MAX_TOKENS,
    workers: Workers = ALONE,
) -> BracketScores:
    """Score a grammar on all the trees, or else induce one and score it on those held out."""
    trees = read_treebank(treebank)
    if pcfg is None:
        training, trees = hold_out(trees)
        pcfg = induce_pcfg(training)
    return bracket_scores(pcfg, trees, max_tokens, workers)


def hold_out(trees: Sequence[Tree]) -> tuple[list[Tree], list[Tree]]:
    """The training trees, and every tenth tree."""
    if len(trees) < HELD_OUT_EVERY:
        raise InputError(f"Holding trees out needs at least {HELD_OUT_EVERY}, not {len(trees)}.")
    training = [tree for number, tree in enumerate(trees, 1) if number % HELD_OUT_EVERY]
    return training, list(trees[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY])


def bracket_scores(
    pcfg: Pcfg, trees: Sequence[Tree], max_tokens: int = MAX_TOKENS, workers: Workers = ALONE
) -> BracketScores:
    """Compare the best parses with cleaned trees, both without their unary phrases."""
    short = [tree for tree in trees if len(tree.pos()) <= max_tokens]
    shares = [short[start : start + _SHARE] for start in range(0, len(short), _SHARE)]
    parses = chain.from_iterable(workers.map(partial(_parsed_brackets, pcfg), shares))
    parsed = exact = gold_total = found_total = matched = 0
    for gold, found in zip(map(_brackets, short), parses, strict=True):
        gold_total += gold.total()
        if found is not None:
            parsed += 1
            exact += found == gold
            found_total += found.total()
            matched += (found & gold).total()
    return BracketScores(
        sentences=len(short),
        parsed=parsed,
        too_long=len(trees) - len(short),
        exact=exact,
        gold_brackets=gold_total,
        found_brackets=found_total,
        matched_brackets=matched,
        precision=matched / max(found_total, 1),
        recall=matched / max(gold_total, 1),
        f1=2 * matched / max(found_total + gold_total, 1),
    )


def _parsed_brackets(pcfg: Pcfg, trees: Sequence[Tree]) -> list[_Brackets | None]:
    parses = (parse_tagged(pcfg, tree.pos(), k=1) for tree in trees)
    return [_brackets(best[0][0]) if best else None for best in parses]


def _brackets(tree: Tree) -> _Brackets:
    """The label and span of each phrase under the root. Punctuation takes up no position."""
    found: _Brackets = Counter()

    def visit(node: Tree, start: int) -> int:
        label, end = node.label(), start
        if isinstance(node[0], str):
            return start + (label not in _PUNCTUATION)
        for child in node:
            end = visit(child, end)
        if end > start:
            found[_SAME_LABEL.get(label, label), start, end] += 1
        return end

    position = 0
    for phrase in without_unaries(tree):
        position = visit(phrase, position)
    return found
