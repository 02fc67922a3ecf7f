"""Equivalence, entailment and models of closed, settled formulas. Z3 is imported on demand."""

from scope.logic.equivalence import Relation, equivalent, relate
from scope.logic.lexical_axioms import background
from scope.logic.merging import merge
from scope.logic.models import Model, holds
from scope.logic.normal_form import canonical
from scope.logic.proving import Proof, prove, satisfiable

__all__ = [
    "Model",
    "Proof",
    "Relation",
    "background",
    "canonical",
    "equivalent",
    "holds",
    "merge",
    "prove",
    "relate",
    "satisfiable",
]
