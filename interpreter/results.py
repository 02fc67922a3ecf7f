"""What the library returns. Results are immutable, and they pickle and turn into JSON."""

from dataclasses import dataclass, field
from typing import Any, Literal

from grammar.composition import Node
from grammar.errors import InputError, ScopalError
from grammar.terms import Span
from interpreter.formula import Formula
from interpreter.worlds import World
from scope.labels import Pair
from scope.logic.equivalence import RelationKind
from scope.reader import Status
lazy from interpreter.formats import encode_problem
lazy from interpreter.notebooks import sentence_html

FORMAT = 1  # of the JSON


@dataclass(frozen=True)
class Reading:
    """`tree` is the likeliest of the parse trees that have this reading."""

    formula: Formula
    probability: float
    tree: Node = field(repr=False)

    def to_nltk(self) -> Any:
        return self.formula.to_nltk()

    def to_z3(self, context: Any = None) -> Any:
        return self.formula.to_z3(context)

    def to_json(self, format: str = "unicode") -> dict[str, Any]:
        return _weighted(self.formula, self.probability, format)


def _weighted(formula: Formula, probability: float, format: str) -> dict[str, Any]:
    probability = float(f"{probability:.6g}")
    try:
        return {"formula": formula.export(format), "probability": probability}
    except ScopalError as error:
        return {"formula": None, "probability": probability, "error": str(error)}


@dataclass(frozen=True)
class Problem:
    """Why a sentence was not read: the words at fault, and the stretches that could be read."""

    text: str
    span: Span
    message: str
    pieces: tuple[Span, ...] = ()

    def __str__(self) -> str:
        start, end = self.span
        return f"{self.text}\n{' ' * start}{'^' * max(1, end - start)}\n{self.message}"

    def to_json(self) -> dict[str, Any]:
        pieces = [{"span": list(span), "text": self.text[slice(*span)]} for span in self.pieces]
        return {"span": list(self.span), "message": self.message, "pieces": pieces}


@dataclass(frozen=True)
class Sentence:
    """The readings, best first and no two equivalent; there are some only if `status` is "ok".

    `pairs` labels every two quantifiers of the best reading. `guessed` names the words that are not
    in the dictionary. `cut` says that there may be more readings than these.
    """

    text: str
    status: Status
    readings: tuple[Reading, ...] = ()
    pairs: tuple[Pair, ...] = ()
    guessed: tuple[str, ...] = ()
    cut: bool = False
    problem: Problem | None = None

    @classmethod
    def refused(cls, text: str, reason: str) -> Sentence:
        return cls(text, "failed", problem=Problem(text, (0, len(text)), reason))

    def _repr_html_(self) -> str:

        return sentence_html(self)

    def to_json(self, format: str = "unicode") -> dict[str, Any]:
        return {
            "format": FORMAT,
            "text": self.text,
            "status": self.status,
            "readings": [reading.to_json(format) for reading in self.readings],
            "pairs": [
                {"first": list(pair.first), "second": list(pair.second), "label": pair.label}
                for pair in self.pairs
            ],
            "guessed": list(self.guessed),
            "cut": self.cut,
            "problem": self.problem and self.problem.to_json(),
        }


VerdictName = Literal["entailed", "contradicted", "neutral", "unknown"]


@dataclass(frozen=True)
class Rival:
    """A likely second reading of one sentence, under which the verdict would be another."""

    text: str
    formula: Formula
    probability: float
    verdict: VerdictName

    def to_json(self) -> dict[str, Any]:
        reading = _weighted(self.formula, self.probability, "unicode")
        return {"text": self.text, **reading, "verdict": self.verdict}


@dataclass(frozen=True)
class Verdict:
    """Whether some premises settle a hypothesis.

    `needed` indexes the premises that the verdict rests on or, if `inconsistent`, those that clash.
    A neutral verdict has a world of the premises where the hypothesis holds and one where it fails.
    """

    verdict: VerdictName
    reason: str = ""
    premises: tuple[Formula, ...] = ()
    hypothesis: Formula | None = None
    needed: tuple[int, ...] = ()
    inconsistent: bool = False
    example: World | None = None
    counterexample: World | None = None
    rivals: tuple[Rival, ...] = ()
    problem: Problem | None = None

    def export(self, format: str) -> str:
        """The whole problem, with all that the prover assumed, as input for another prover."""

        if self.hypothesis is None:
            raise InputError(self.reason)
        return encode_problem(self.premises, self.hypothesis, format)

    def to_json(self) -> dict[str, Any]:
        worlds = {"example": self.example, "counterexample": self.counterexample}
        return {
            "format": FORMAT,
            "verdict": self.verdict,
            "reason": self.reason,
            "premises": list(map(str, self.premises)),
            "hypothesis": self.hypothesis and str(self.hypothesis),
            "needed": list(self.needed),
            "inconsistent": self.inconsistent,
            **{name: world and world.to_json() for name, world in worlds.items()},
            "rivals": [rival.to_json() for rival in self.rivals],
            "problem": self.problem and self.problem.to_json(),
        }


@dataclass(frozen=True)
class Relation:
    """How two formulas relate. `only_first` is a world where the first holds, and not the other."""

    kind: RelationKind
    only_first: World | None = None
    only_second: World | None = None

    def to_json(self) -> dict[str, Any]:
        worlds = {"only_first": self.only_first, "only_second": self.only_second}
        shown = {name: world and world.to_json() for name, world in worlds.items()}
        return {"format": FORMAT, "kind": self.kind, **shown}
