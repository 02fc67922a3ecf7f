"""What the library returns for a game. It holds no solver, so it pickles and turns into JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from grammar.errors import LimitError
from interpreter.games.game import Game, Question
from interpreter.results import FORMAT
lazy from interpreter.games.explaining import (
    AnswerAccount,
    ModelAccount,
    explain_answer,
    explain_model,
    letter,
)
lazy from interpreter.games.model import GameModel, Omission
lazy from interpreter.games.solving import Solution, Solved
lazy from interpreter.games.tables import Deductions, deductions


@dataclass(frozen=True)
class Answer:
    """`answer` is the option's letter, or None for a `reason`. `kind` is the kind of question."""

    question: Question
    answer: str | None
    reason: str = ""
    kind: str = ""
    explanation: AnswerAccount | None = None

    @classmethod
    def of(cls, solved: Solved, explain: bool) -> Answer:

        return cls(
            solved.question,
            None if solved.answer is None else letter(solved.answer),
            solved.reason,
            solved.outcome.kind if solved.outcome else "",
            explain_answer(solved) if explain else None,
        )

    def to_json(self) -> dict[str, Any]:
        told = {"explanation": asdict(self.explanation)} if self.explanation else {}
        found = {"answer": self.answer, "reason": self.reason, "kind": self.kind}
        return {"format": FORMAT, "id": self.question.id, **found, **told}


@dataclass(frozen=True)
class SolvedGame:
    """The rules in `omitted` were not understood; the answers hold whatever those say.

    `reading` is given on request, and `deductions` for a game without questions. `reason` says why
    the passage could not be read, if so.
    """

    game: Game
    answers: tuple[Answer, ...]
    reason: str = ""
    structure: str = ""
    omitted: tuple[Omission, ...] = ()
    reading: ModelAccount | None = None
    deductions: Deductions | None = None

    @classmethod
    def refused(cls, game: Game, reason: str) -> SolvedGame:
        return cls(game, tuple(Answer(q, None, reason) for q in game.questions), reason)

    @classmethod
    def of(cls, solution: Solution, explain: bool) -> SolvedGame:

        game, model = solution.game, solution.model
        if model is None:
            return cls.refused(game, solution.reason)
        try:
            reading = explain_model(model) if explain else None
            deduced = None if game.questions else deductions(model)
        except LimitError as error:
            return cls.refused(game, str(error))
        answers = tuple(Answer.of(solved, explain) for solved in solution.answers)
        structure = _structure(model)
        return cls(game, answers, solution.reason, structure, model.omitted, reading, deduced)

    def to_json(self) -> dict[str, Any]:
        parts = {"reading": self.reading, "deductions": self.deductions}
        return {
            "format": FORMAT,
            "id": self.game.id,
            "answers": [answer.to_json() for answer in self.answers],
            "reason": self.reason,
            "structure": self.structure,
            "omitted": list(map(asdict, self.omitted)),
            **{name: asdict(part) for name, part in parts.items() if part},
        }


def _structure(model: GameModel) -> str:
    world = model.world
    layout = world.layout
    if len(layout.hub) > 1:
        return "grid"
    if layout.circular:
        return "circle"
    if not world.columns:
        return "selection"
    kind = "ordering" if layout.scale else "grouping"
    if len(world.columns) > 1:
        return f"{kind} with attributes"
    return f"{kind} with selection" if layout.selects else kind
