"""What one sentence of a game passes on to the next."""

from dataclasses import dataclass, replace
from functools import cached_property

from grammar.people import may_name_people, names_people
from interpreter.games.sorts import Cast, key
from scope.context import Context

_FORGOTTEN = ("Head", "Subject", "Core", "Joined", "Equated", "VP", "Transitive")


def opening_context(names: tuple[str, ...], cast: Cast | None) -> Context:
    return Context(names, brief=True, cast=_Casting(cast) if cast else None)


def passed_on(context: Context) -> Context:
    """Each rule stands alone: its "she" is not a member that the last one named.

    A noun that is left out is better found by its sort than by what was said last.
    """
    if context.cast is None:
        return context
    return replace(
        context,
        referents=tuple(referent for referent in context.referents if referent.source.plural),
        memory=tuple(phrase for phrase in context.memory if phrase[0] not in _FORGOTTEN),
    )


@dataclass(frozen=True, eq=False)
class _Casting:
    cast: Cast

    @cached_property
    def nouns(self) -> frozenset[str]:
        sorts = self.cast.sorts
        names = (key(name) for sort in sorts if not sort.quality for name in sort.members)
        nouns = (noun for sort in sorts if not sort.anonymous for noun in sort.nouns)
        return frozenset((*names, *nouns, *self.cast.subtypes))

    def sort_of(self, word: str) -> int | None:
        members = [*self.cast.named(word), *sorted(self.cast.subtypes.get(word, ()))]
        return next(iter([*self.cast.sorts_named(word), *(m.sort for m in members)]), None)

    def is_person(self, sort: int) -> bool | None:
        nouns = self.cast.sorts[sort].nouns
        kinds = (word for word, some in self.cast.subtypes.items() if min(some).sort == sort)
        if any(map(names_people, (*nouns, *kinds))):
            return True
        names = self.cast.sorts[sort].members
        if not nouns and all(map(str.islower, names)):  # a ball, a doll, and a kite
            nouns = [key(name).split()[-1] for name in names]
        return None if not nouns or any(map(may_name_people, nouns)) else False

    def is_member(self, name: str) -> bool:
        return bool(self.cast.named(name))
