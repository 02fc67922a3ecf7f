"""Small worlds as users write and see them: by the names that formulas print."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from grammar import terms
from grammar.errors import InputError
from grammar.printing import symbols_for
from scope.logic import Model, holds

Row = tuple[str, ...]


@dataclass(frozen=True, init=False, repr=False)
class World:
    """Some things, and what is true of them. All else is false.

    `relations` gives each predicate its things or tuples of things, as in
    `{"guard": ["ann"], "watch": [("ann", "east")]}`. `things` adds those that no relation mentions.
    A name stands for the thing spelt like it, unless `names` says otherwise.
    """

    things: tuple[str, ...]
    _relations: tuple[tuple[str, tuple[Row, ...]], ...]
    _names: tuple[tuple[str, str], ...]
    _many: tuple[int, ...]

    def __init__(
        self,
        relations: Mapping[str, Iterable[str | Sequence[str]]],
        things: Iterable[str] = (),
        names: Mapping[str, str] | None = None,
        many: Sequence[int] = (),
    ) -> None:
        facts = tuple((name, _rows(name, rows)) for name, rows in relations.items())
        named = tuple((names or {}).items())
        mentioned = [thing for _, rows in facts for row in rows for thing in row]
        everything = dict.fromkeys([*things, *mentioned, *(thing for _, thing in named)])
        vars(self).update(things=tuple(everything), _relations=facts, _names=named)
        vars(self).update(_many=tuple(many))

    @classmethod
    def of(cls, model: Model, formulas: Sequence[terms.Formula]) -> World:
        """A model of the prover's, under the names that these formulas print."""
        stated = [terms.Atom(predicate, ()) for predicate in model.relations]
        stated += [terms.Atom(_NAMED, (constant,)) for constant, _ in model.constants]
        symbols = symbols_for([*formulas, *stated], "unicode")
        names = {symbols.constants[constant]: thing for constant, thing in model.constants}
        return cls(
            {symbols.predicates[predicate]: rows for predicate, rows in model.relations.items()},
            model.domain,
            {name: thing for name, thing in names.items() if name != thing},
            model.many,
        )

    @property
    def relations(self) -> Mapping[str, tuple[Row, ...]]:
        return MappingProxyType(dict(self._relations))

    @property
    def names(self) -> Mapping[str, str]:
        return MappingProxyType(dict(self._names))

    def satisfies(self, f: terms.Formula) -> bool:
        symbols, given, names = symbols_for([f], "unicode"), self.relations, self.names
        relations = {p: given.get(name, ()) for p, name in symbols.predicates.items()}
        denoted = {c: names[name] for c, name in symbols.constants.items() if name in names}
        model = Model.of(self.things, relations, denoted)
        return holds(f, Model(model.domain, model.facts, model.constants, self._many))

    def to_json(self) -> dict[str, Any]:
        """`World(**world.to_json())` is the same world."""
        return {
            "things": list(self.things),
            "relations": {name: list(map(list, rows)) for name, rows in self._relations},
            "names": dict(self._names),
            "many": list(self._many),
        }

    def __repr__(self) -> str:
        names = f", names={dict(self._names)}" if self._names else ""
        return f"World({dict(self._relations)}, things={self.things}{names})"


_NAMED = terms.Predicate("", "plain", ("subj",))


def _rows(name: str, rows: Iterable[str | Sequence[str]]) -> tuple[Row, ...]:
    try:
        found = {(row,) if isinstance(row, str) else tuple(row) for row in rows}
        if not isinstance(rows, str) and all(isinstance(t, str) for row in found for t in row):
            return tuple(sorted(found))
    except TypeError:
        pass
    raise InputError(f'"{name}" needs a list of strings, or of tuples of strings.')
