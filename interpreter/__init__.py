"""scopal's library: `Interpreter().read("Each guard watches a gate.")`."""

from grammar.errors import InputError, LimitError, ScopalError
from interpreter.formula import Formula
from interpreter.games.game import Game, Question
from interpreter.interpreter import Interpreter
from interpreter.results import Problem, Reading, Relation, Sentence, Verdict
from interpreter.solutions import Answer, SolvedGame
from interpreter.worlds import World

__all__ = [
    "Answer",
    "Formula",
    "Game",
    "InputError",
    "Interpreter",
    "LimitError",
    "Problem",
    "Question",
    "Reading",
    "Relation",
    "ScopalError",
    "Sentence",
    "SolvedGame",
    "Verdict",
    "World",
]
