"""English to unscoped meanings: the PCFG, its parser, the rules and the term language."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grammar.pcfg import Chart, Derivation, Edge, Expectations, Parse, Pcfg, Rule

__all__ = ["Chart", "Derivation", "Edge", "Expectations", "Parse", "Pcfg", "Rule"]


def __getattr__(name: str) -> object:
    # Late, so that importing the term language does not import numpy.
    if name in __all__:
        from grammar import pcfg

        return getattr(pcfg, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
