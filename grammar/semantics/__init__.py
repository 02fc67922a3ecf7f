"""The primitives that the meanings of rules may call. docs/rules.md gives the types."""

import pkgutil
from importlib import import_module

from grammar.semantics.base import PRIMITIVES

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")  # each registers its primitives

__all__ = ["PRIMITIVES"]
