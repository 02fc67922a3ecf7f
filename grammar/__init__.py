"""English to unscoped meanings: the PCFG, its parser, the rules and the term language."""

# Lazy, so that importing the term language does not import numpy.
lazy from grammar.pcfg import Chart, Derivation, Edge, Expectations, Parse, Pcfg, Rule

__all__ = ["Chart", "Derivation", "Edge", "Expectations", "Parse", "Pcfg", "Rule"]
