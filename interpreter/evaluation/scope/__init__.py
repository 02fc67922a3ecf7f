"""Cross-validates the critic beside the models of the two papers."""

from interpreter.evaluation.scope.results import FileReport, Miss, ScopeReport
from interpreter.evaluation.scope.run import evaluate_scope

__all__ = ["FileReport", "Miss", "ScopeReport", "evaluate_scope"]
