"""scopal's library: `Interpreter().read("Each guard watches a gate.")`."""

from grammar.errors import InputError, LimitError, ScopalError
from interpreter.formula import Formula
from interpreter.interpreter import Interpreter
from interpreter.results import Problem, Reading, Relation, Sentence, Verdict
from interpreter.worlds import World

__all__ = [
    "Formula",
    "InputError",
    "Interpreter",
    "LimitError",
    "Problem",
    "Reading",
    "Relation",
    "ScopalError",
    "Sentence",
    "Verdict",
    "World",
]
