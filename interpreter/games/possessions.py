"""What the rules give to some members and deny to others, though no list has it: a medal, fuel."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.operations import subformulas
from grammar.terms import Atom, Const, Formula, Quant
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.evidence import description
from interpreter.games.sorts import Cast, Sort, key
from scope.places import source_of


def with_possession(cast: Cast, rules: Sequence[Formula]) -> Iterator[tuple[float, Cast]]:
    uses = Counter(word for f in rules for word in set(_objects(f)) if is_meaningless(cast, word))
    for word, count in uses.most_common(1):
        if count < len(rules) or count == 1:
            sort = Sort([word], quality=True)
            yield (0.5 if count > 1 else 2.0), replace(cast, sorts=[*cast.sorts, sort])


def _objects(f: Formula) -> Iterator[str]:
    """The bare and indefinite nouns that a verb takes."""
    nodes = list(subformulas(f))
    verbs = (n for n in nodes if isinstance(n, Atom) and n.predicate.kind == "verb")
    objects = {term for atom in verbs for term in atom.args[1:]}
    yield from (
        key(t.name) for t in objects if isinstance(t, Const) and t.proper and t.name.islower()
    )
    for q in nodes:
        if isinstance(q, Quant) and q.kind == "exists" and q.var in objects:
            is_plain = source_of(q).words in ("a", "an") or "bare" in source_of(q).traits
            if is_plain and isinstance(q.restrictor, Atom) and len(q.restrictor.args) == 1:
                yield from description(q.restrictor, q.var)[0]
