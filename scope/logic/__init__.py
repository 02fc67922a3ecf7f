"""Equivalence, entailment and models of closed, settled formulas. Z3 is imported on demand."""

from scope.logic.equivalence import Relation, equivalent, relate
from scope.logic.merging import merge
from scope.logic.models import Model, holds
from scope.logic.normal_form import canonical

__all__ = ["Model", "Relation", "canonical", "equivalent", "holds", "merge", "relate"]
