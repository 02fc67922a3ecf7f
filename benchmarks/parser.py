"""The ten best parses of 20 tags, beside the one best of NLTK's `ViterbiParser`.

Both parse the same sentence: the treebank's first of that length that the grammar derives. Our time
is the median of warm runs; NLTK, which takes seconds, runs once.
"""

import math
from collections.abc import Iterator
from functools import partial
from time import process_time

from benchmarks.inputs import Inputs
from benchmarks.measuring import Row, Skipped, beside, cpu_time
from grammar.treebank import induce_pcfg, read_treebank

TAGS = 20
PARSES = 10
RUNS = 31


def ten_best(inputs: Inputs) -> Iterator[Row]:
    from nltk import ViterbiParser

    if not (treebank := inputs.data / "treebank").exists():
        raise Skipped(f"it needs Penn trees in {treebank}")
    trees = read_treebank(treebank)
    grammars = [induce_pcfg(trees, keep_unaries=True, min_count=1, max_length=None)]
    grammars += [induce_pcfg(trees)] if inputs.full else []  # Higgins and Sadock's recipe
    sentences = [[tag for _, tag in tree.pos()] for tree in trees if len(tree.leaves()) == TAGS]
    for pcfg in grammars:
        tags = next(tags for tags in sentences if pcfg.parse(tags, k=1))
        parse = partial(pcfg.parse, tags, k=PARSES)
        parser = ViterbiParser(pcfg.to_nltk(), max_time=None)
        began = process_time()
        (tree,) = parser.parse(tags)
        theirs = process_time() - began
        assert math.isclose(parse()[0].log_probability, math.log(tree.prob()))
        work = f"Ten best parses of {TAGS} tags, {len(pcfg.rules):,} rules"
        yield beside(work, cpu_time(parse, RUNS), "NLTK's ViterbiParser", theirs, 3000)
