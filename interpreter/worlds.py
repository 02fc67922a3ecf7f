"""Small worlds, as users see them."""

from __future__ import annotations

from typing import Any

from grammar.terms import Atom, Const
from scope.logic import Model


def world_to_json(world: Model) -> dict[str, Any]:
    """The things, the facts about them, and what each name stands for. All else is false."""
    from grammar.printing import show

    facts = [show(Atom(predicate, tuple(map(Const, row)))) for predicate, row in world.facts]
    names = {name.name: thing for name, thing in world.constants if name.name != thing}
    return {"things": list(world.domain), "facts": facts, "names": names}
