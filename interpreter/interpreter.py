"""The library's entry point."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from grammar.english import WEIGHTS, load_english
from grammar.errors import InputError
from interpreter.discourse import prove_text
from interpreter.games.game import Game
from interpreter.reading import read_sentence
from interpreter.results import Sentence, Verdict
from interpreter.solutions import SolvedGame
from scope.context import Context
from scope.reader import Reader
lazy from interpreter.games.files import game_from_json, parse_games
lazy from interpreter.games.solving import solve
lazy from scope.critic import Critic

File = str | PathLike[str]


class Interpreter:
    """Reads, proves and solves. It keeps nothing between calls, and threads may share it.

    `rules` are files of your own words and rules. `critic` and `weights` are files made by
    `scopal train critic` and `scopal train grammar`.
    """

    def __init__(
        self,
        rules: File | Sequence[File] = (),
        critic: File | None = None,
        weights: File | None = None,
    ) -> None:
        files = [rules] if isinstance(rules, str | PathLike) else rules
        english = load_english([Path(file) for file in files], Path(weights or WEIGHTS))
        scorer = None
        if critic:
            scorer = Critic.load(Path(critic))
        self.reader = Reader(english, scorer)

    def read(self, sentence: str, top: int = 10) -> Sentence:
        """The best readings of one sentence. If it is not understood, the result says why."""
        return read_sentence(self.reader, _text(sentence), top, Context())[0]

    def prove(self, premises: Sequence[str], hypothesis: str) -> Verdict:
        """Whether the premises, read as one discourse, settle the hypothesis."""
        given = (
            premises
            if isinstance(premises, Iterable) and not isinstance(premises, str)
            else [premises]
        )
        return prove_text(self.reader, list(map(_text, given)), _text(hypothesis))

    def solve(
        self,
        game: str | Mapping[str, object] | Game,
        *,
        explain: bool = False,
        cross_check: bool = True,
    ) -> SolvedGame:
        """Answer the questions of one game: its text as typed, or its record in AR-LSAT JSON.

        With `cross_check`, one reading of the passage has to suit all the questions.
        """

        return SolvedGame.of(solve(self.reader, _game(game), cross_check), explain)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"Expected text, not {type(value).__name__}.")
    return value


def _game(given: str | Mapping[str, object] | Game) -> Game:

    if isinstance(given, Game):
        return given
    if isinstance(given, Mapping):
        return game_from_json(dict(given))
    game, *others = parse_games(_text(given)) or [Game("", "")]
    if others:
        raise InputError(f"The text has {len(others) + 1} games. Solve them one at a time.")
    return game
