"""Every rule's examples parse by that rule and have a meaning; its near misses do not parse."""

from itertools import islice

import pytest

from grammar.english import load_english, rule_files
from grammar.expansion import category_of
from grammar.notation import read_rules
from grammar.pcfg import Edge
from grammar.semantics.base import Mismatch, Scene
from grammar.sentence_parser import Parses

ENGLISH = load_english()
RULES = read_rules(rule_files()).rules.values()
KNOWN_NAMES = ("Odile",)
SYMBOLS = {}
for production, source in zip(ENGLISH.pcfg.rules, ENGLISH.sources, strict=True):
    SYMBOLS.setdefault(source, {})[production.lhs] = None


def rules_used(example, symbols):
    """The top rule of each derivation that has a meaning."""
    before, _, text = example.rpartition(" | ")
    memory = Parses(ENGLISH, before).best("Sentence", 1)[0].memory if before else ()
    parses = Parses(ENGLISH, text, names=KNOWN_NAMES, memory=memory)
    for derivation in islice(parses.chart.derivations(symbols), 300):
        assert not isinstance(derivation, Edge)
        try:
            parses.composer.compose(derivation, Scene(memory))
        except Mismatch:
            continue
        yield ENGLISH.sources[derivation.rule]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_rule(rule):
    symbols = list(SYMBOLS[rule.name])
    assert {category_of(symbol) for symbol in symbols} == {rule.lhs.category}
    for example in rule.examples:
        assert rule.name in rules_used(example, symbols), example
    for near_miss in rule.rejections:
        assert rule.name not in rules_used(near_miss, symbols), near_miss
