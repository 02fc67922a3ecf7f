"""What a PCFG cannot see: how the words of a sentence bear on the choice between its trees."""

from collections.abc import Sequence

from grammar.english import English
from grammar.lexicon import Word
from grammar.pcfg import Derivation, Edge
from grammar.preferences import (
    affinity,
    attachment,
    breakdowns,
    compounds,
    conjuncts,
    focus,
    gaps,
    parallelism,
    punctuation,
    readings,
    rule_sentences,
    senses,
    setups,
    splitting,
    standards,
    valence,
)
from grammar.preferences.base import BY_RULE, Phrase, Text

__all__ = [
    "Preferences",
    "affinity",
    "attachment",
    "breakdowns",
    "compounds",
    "conjuncts",
    "focus",
    "gaps",
    "parallelism",
    "punctuation",
    "readings",
    "rule_sentences",
    "senses",
    "setups",
    "splitting",
    "standards",
    "valence",
]

_DISTANCE = 0.02  # per token passed over, so that a modifier takes the nearer of two like hosts


class Preferences:
    """For the trees of one sentence, which share most phrases. `words` are its tokens in lower case."""

    def __init__(self, english: English, words: Sequence[str]) -> None:
        self._english, self._text = english, Text(words, english.lexicon.classes)
        self._judged: dict[Derivation, tuple[Phrase, float]] = {}

    def of(self, derivation: Derivation) -> float:
        """The log of a factor on the tree's probability."""
        phrase, score = self._judge(derivation)
        return score + parallelism.cost_of_unlike_twins(phrase, self._text)

    def of_its_rule(self, derivation: Derivation) -> float:
        """The log of the factor on the top phrase alone."""
        try:
            below = sum(self._judge(child)[1] for child in derivation.children)
            return self._judge(derivation)[1] - below
        except IndexError:  # a test may count on words that only a phrase with a meaning has
            return 0.0

    def doubt(self, derivation: Derivation) -> float:
        """The log of the one factor that speaks most against the tree."""
        phrase, _ = self._judge(derivation)
        failed = (
            weight
            for part in phrase.walk()
            for weight, test in BY_RULE.get(part.rule, ())
            if test(part, self._text)
        )
        return min([parallelism.cost_of_unlike_twins(phrase, self._text), *failed])

    def _own(self, phrase: Phrase) -> float:
        tests = BY_RULE.get(phrase.rule, ())
        passed_over = phrase.children[-1].start - phrase.start
        return sum(w for w, test in tests if test(phrase, self._text)) - _DISTANCE * passed_over

    def _judge(self, node: Derivation | Edge) -> tuple[Phrase, float]:
        """The node as a phrase, and the score of all the phrases in it."""
        if isinstance(node, Edge):
            lemma = node.value.lemma if isinstance(node.value, Word) else ""
            return Phrase(node.terminal, "", node.start, node.end, lemma=lemma), 0.0
        if node not in self._judged:
            children, scores = zip(*map(self._judge, node.children), strict=True)
            phrase, score = children[0], sum(scores)
            if rule := self._english.sources[node.rule]:
                symbol = self._english.pcfg.rules[node.rule].lhs
                phrase = Phrase(symbol, rule, node.start, node.end, children)
                score += self._own(phrase)
            self._judged[node] = phrase, score
        return self._judged[node]
