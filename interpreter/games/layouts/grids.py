"""Signs that the things of a game are the pairs of two sorts: each shift of each day."""

from collections import Counter
from collections.abc import Iterable, Iterator

from grammar.operations import constants, subformulas
from grammar.people import names_people
from grammar.terms import Atom, Count, Formula, Or, Quant
from interpreter.games.cast.wanting import is_meaningless
from interpreter.games.evidence import words_of
from interpreter.games.signs import Signs, each_of, nouns_of, sorts_in
from interpreter.games.sorts import Cast, Sorts
from interpreter.games.words import FELLOWS
from scope.places import places


def stated_pairs(signs: Signs, cast: Cast) -> set[Sorts]:
    """The pairs of sorts of which the set-up says that each two members have one of a third."""
    ones = ((each_of(cast, place), q) for place, q, number in signs.exact_counts() if number == 1)
    found = [s for s, q in ones if set(s).isdisjoint(cast.sorts_named("".join(nouns_of(q)[:1])))]
    return {sorts for sorts in (*found, *_all_with_all(signs, cast)) if len(sorts) == 2}


def used_pairs(signs: Signs, cast: Cast) -> set[Sorts]:
    """Those whose members the rules take together, to pick one thing out: "Monday's lunch"."""
    described = Counter(_sorts_describing(signs, cast, q) for q in signs.descriptions())
    names = (name.name for f in signs.rules for name in constants(f) if not cast.named(name.name))
    described.update(_sorts_named_in(cast, name) for name in names)
    described.update(_sorts_timed(signs, cast, f) for f in signs.rules)
    found = {sorts for sorts, uses in described.items() if uses > 1}
    ordered = [s for s, sort in enumerate(cast.sorts) if sort.ordered]
    recurring = {m.sort for q in signs.counted() for n in nouns_of(q)[:1] for m in cast.named(n)}
    if len(ordered) == 2 and recurring.intersection(ordered):  # "three mornings"
        found.add(tuple(ordered))
    verbs = {atom.predicate.name for atom in signs.atoms if len(atom.args) > 1}
    found |= {(0, s) for s, sort in enumerate(cast.sorts) if s and verbs >= set(sort.members)}
    return {sorts for sorts in found if len(sorts) == 2}


def _all_with_all(signs: Signs, cast: Cast) -> Iterator[Sorts]:
    """ "On each bill, each senator votes yes or no", or "each act has two scenes" of the two."""
    for place in (place for f in signs.setup for place in places(f)):
        sorts, node = each_of(cast, place), place.node
        if isinstance(node, Or):
            yield sorts
        elif isinstance(node, Quant) and node.count and len(sorts) == 1:
            for sort in (s for noun in nouns_of(node)[:1] for s in cast.sorts_named(noun)):
                size = len(cast.sorts[sort].members)
                if node.count == Count(size, size) and _has_values(cast, {sort, *sorts}):
                    yield tuple(sorted({sort, *sorts}))


def woven_sorts(formulas: Iterable[Formula], cast: Cast) -> set[Sorts]:
    """Each three sorts that one clause relates: "Al cooks lunch on Monday"."""
    found = set()
    for f in formulas:
        for atom in (node for node in subformulas(f) if isinstance(node, Atom)):
            if len(sorts := sorts_in(cast, atom, f)) == 3:
                found.add(sorts)
    return found


def _sorts_timed(signs: Signs, cast: Cast, f: Formula) -> Sorts:
    """Those of the things that come in order together: "Al is third in the relay"."""
    for atom in subformulas(f):
        if isinstance(atom, Atom) and (atom.role("occasion") or atom.predicate.name in FELLOWS):
            return sorts_in(cast, atom, f)
    return ()


def is_counted(signs: Signs, cast: Cast, pair: Sorts) -> bool:
    """Whether the set-up counts the pairs of two sorts: "the six shifts"."""
    size = cast.cells(pair)
    counts = {number for _, _, number in signs.exact_counts()}
    return size in counts and all(len(sort.members) != size for sort in cast.sorts)


def nouns_of_pairs(signs: Signs, cast: Cast, pair: Sorts) -> set[str]:
    """The nouns of one sort that count the pairs: "the eight scenes" of four acts with two each."""
    size = Count(*[cast.cells(pair)] * 2)
    nodes = (n for f in (*signs.setup, *signs.rules) for n in subformulas(f))
    totals = (q for q in nodes if isinstance(q, Quant) and q.count == size)
    nouns = {noun for sort in pair for noun in cast.sorts[sort].nouns}
    return {noun for q in totals for noun in nouns_of(q)[:1] if noun in nouns}


def _sorts_describing(signs: Signs, cast: Cast, q: Quant) -> Sorts:
    """Those whose members pick a thing out with no verb: "the desk in office 2"."""
    atoms = (node for node in subformulas(q.restrictor) if isinstance(node, Atom))
    if any(a.predicate.kind == "verb" and a.predicate.name != "be" for a in atoms):
        return ()
    return tuple(sorted({m.sort for word in words_of(q.restrictor) for m in cast.named(word)[:1]}))


def unlisted_nouns(signs: Signs, cast: Cast) -> list[str]:
    """The nouns of what the rules count though no sort lists it."""
    nouns = (noun for q in signs.counted() for noun in nouns_of(q)[:1])
    return [
        noun
        for noun in dict.fromkeys(nouns)
        if is_meaningless(cast, noun) and not names_people(noun)
    ]


def _sorts_named_in(cast: Cast, name: str) -> Sorts:
    """ "Act 1 of the play", "Elm North"."""
    parts = name.split(" of ") if " of " in name else name.rsplit(" ", 1)
    return tuple(sorted({m.sort for part in parts for m in cast.named(part)[:1]}))


def _has_values(cast: Cast, pair: set[int]) -> bool:
    """Whether the other sorts are too small to fill the pairs, and so only describe them."""
    others = [len(sort.members) for s, sort in enumerate(cast.sorts) if s not in pair]
    return bool(others) and max(others) < cast.cells(pair)
