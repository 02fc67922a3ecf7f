"""What one sentence of a game passes on to the next."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from interpreter.games.sorts import Cast
from scope.context import Context


def opening_context(names: tuple[str, ...], cast: Cast | None) -> Context:
    return Context(names, brief=True, sort_of=partial(_sort_of, cast) if cast else None)


def passed_on(context: Context) -> Context:
    """Each rule stands alone: its "she" is not a member that the last one named.

    A noun that is left out is better found by its sort than by what was said last.
    """
    if context.sort_of is None:
        return context
    return replace(
        context,
        referents=tuple(referent for referent in context.referents if referent.source.plural),
        memory=tuple(phrase for phrase in context.memory if phrase[0] not in ("Head", "Subject")),
    )


def _sort_of(cast: Cast, word: str) -> int | None:
    members = [*cast.named(word), *sorted(cast.subtypes.get(word, ()))]
    return next(iter([*cast.sorts_named(word), *(member.sort for member in members)]), None)
