"""What members have, though no list gives it: a medal that only some get, two sides each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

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


def with_shares(cast: Cast, formulas: Sequence[Formula]) -> Iterator[tuple[float, Cast]]:
    """ "The eight sides" of four discs: each disc has two, and a side is a row."""
    counted = (q for f in formulas for q in subformulas(f) if isinstance(q, Quant) and q.count)
    totals = {
        (noun, q.count.low)
        for q in counted
        if q.count and q.count.low == q.count.high
        for noun in description(q.restrictor, q.var)[0][:1]
        if is_meaningless(cast, noun)
    }
    for (noun, total), (owner, sort) in product(sorted(totals), enumerate(cast.sorts)):
        if total in (2 * len(sort.members), 3 * len(sort.members)) and len(cast.sorts) == 2:
            numbers = [str(n + 1) for n in range(total // len(sort.members))]
            parts = Sort(numbers, [noun], anonymous=True, in_order=False, parts_of=owner)
            yield 1.5 - 0.3 * sort.ordered, replace(cast, sorts=[*cast.sorts, parts])
