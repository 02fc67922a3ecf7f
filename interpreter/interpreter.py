"""The library's entry point."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from grammar.english import WEIGHTS, load_english
from interpreter.discourse import prove_text
from interpreter.reading import read_sentence
from interpreter.results import Sentence, Verdict
from scope.context import Context
from scope.reader import Reader

File = str | PathLike[str]


class Interpreter:
    """Reads, proves and solves. It keeps nothing between calls, and threads may share it.

    `rules` are files of your own words and rules. `critic` and `weights` are files made by
    `scopal train critic` and `scopal train grammar`.
    """

    def __init__(
        self, rules: Sequence[File] = (), critic: File | None = None, weights: File | None = None
    ) -> None:
        english = load_english([Path(file) for file in rules], Path(weights or WEIGHTS))
        scorer = None
        if critic:
            from scope.critic import Critic

            scorer = Critic.load(Path(critic))
        self.reader = Reader(english, scorer)

    def read(self, sentence: str, top: int = 10) -> Sentence:
        """The best readings of one sentence. If it is not understood, the result says why."""
        return read_sentence(self.reader, sentence, top, Context())[0]

    def prove(self, premises: Sequence[str], hypothesis: str) -> Verdict:
        """Whether the premises, read as one discourse, settle the hypothesis."""
        return prove_text(
            self.reader, [premises] if isinstance(premises, str) else premises, hypothesis
        )
