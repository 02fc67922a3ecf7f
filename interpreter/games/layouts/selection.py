"""Whether some rows of a table are left out."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, starmap
from operator import mul

from grammar.operations import subformulas
from grammar.terms import Atom, Const, Formula, Predicate, Quant, Term
from interpreter.games.cast.gathering import CHOOSING
from interpreter.games.evidence import description
from interpreter.games.signs import Signs, each_of, nouns_of, sorts_in
from interpreter.games.sorts import Cast, Sort, Sorts
from scope.places import Place

_MOST_OVER = 3


def selections(cast: Cast, hub: Sorts, signs: Signs) -> Iterator[tuple[float, bool]]:
    """Whether rows may be left out."""
    present = presences(signs, cast, hub[0]) if len(hub) == 1 else 0
    others = [sort for s, sort in enumerate(cast.sorts) if s not in hub]
    free = [sort for sort in others if not set(sort.members) <= set(cast.subtypes)]
    placing = [sort for sort in free if not sort.quality]
    if not free or (present and not placing):
        yield 0.0, True
        return
    if all(len(sort.members) == 1 for sort in free) and (len(hub) > 1 or signs.speak_of_choice):
        yield from ((0.0, True), (1.0, False))
        return
    if present == 1 and not (
        signs.speak_of_choice or number_chosen(signs, cast, cast.sorts[hub[0]])
    ):
        yield from ((0.0, False), (0.4, True))  # that rule may have been misread
        return
    is_open = "several" in signs.typed and cast.sorts[hub[0]].anonymous
    likely = (
        bool(present)
        or is_open
        or (len(hub) == 1 and bool(number_chosen(signs, cast, cast.sorts[hub[0]])))
    )
    lacks_room = len(hub) == 1 and _lacks_room(signs, cast, hub[0])
    likely = likely or (lacks_room and signs.speak_of_choice)
    yield 0.0, likely
    is_stock = cast.sorts[hub[0]].anonymous and signs.speak_of_choice  # "nine available plates"
    if likely:
        yield (1.8 if present or not lacks_room else 0.8), False
    else:
        yield (0.6 if is_stock or lacks_room else 1.3 if signs.speak_of_choice else 2.3), True


def number_chosen(signs: Signs, cast: Cast, sort: Sort) -> int | None:
    """How many of a sort the set-up picks, if that is fewer than all."""
    if sort.anonymous and not signs.speak_of_choice:
        return None  # its own number would count a stock that nothing is taken from
    for place, q, number in signs.exact_counts():
        atoms = (n for n in subformulas(q.body) if isinstance(n, Atom) and q.var in n.args)
        acts = any(a.predicate.kind == "verb" and a.predicate.name != "be" for a in atoms)
        heads = cast.sorts_named("".join(nouns_of(q)[:1]))  # "three kinds of books" counts kinds
        if (
            q.source
            and all(cast.sorts[head] is sort for head in heads)
            and 2 < number < len(sort.members)
            and not set(nouns_of(q)).isdisjoint(sort.nouns)
            and not each_of(cast, place)
            and not _is_share(signs, cast, sort, place, number)
            and (acts or presences(signs, cast, cast.sorts.index(sort)))
        ):
            return number
    return None


def _is_share(signs: Signs, cast: Cast, sort: Sort, place: Place, number: int) -> bool:
    """Whether a number tells how many go one way, while the rest go another."""
    q, sentence = place.node, (*place.above, place.node)[0]
    assert isinstance(q, Quant)
    beside = [
        count
        for each, other, count in signs.exact_counts()
        if (*each.above, other)[0] is sentence and not set(nouns_of(other)).isdisjoint(sort.nouns)
    ]
    rest = len(sort.members) - number  # "three in the first half and two in the second"
    numbers = (n for p, o, n in signs.exact_counts() if (*p.above, o)[0] is sentence and o is not q)
    if rest in numbers and not signs.speak_of_choice and len(cast.sorts) > 1:
        return True
    if any(len(group.members) * number == len(sort.members) for group in cast.sorts):
        return not signs.speak_of_choice
    if len(sort.members) in beside or signs.speak_of_choice:  # "four of the six"
        parts = [count for count in beside if count < len(sort.members)]
        return sum(parts) == len(sort.members)
    atoms = (n for n in subformulas(q.body) if isinstance(n, Atom) and q.var in n.args)
    others = {s for atom in atoms for s in sorts_in(cast, atom, sentence)}
    groups = (cast.sorts[s] for s in others if cast.sorts[s] is not sort)
    return sum(beside) == len(sort.members) or any(
        len(group.members) * number <= len(sort.members) + number for group in groups
    )


def _lacks_room(signs: Signs, cast: Cast, hub: int) -> bool:
    """Whether the numbers leave a few members over: seven people, and two teams of three."""
    counts = Counter(signs.spelt)
    counts -= Counter(len(s.members) for s in cast.sorts if not s.quality)
    counts -= Counter(map(len, set(cast.subtypes.values())))
    others = (s for n, s in enumerate(cast.sorts) if n != hub and not s.quality)
    groups = [len(sort.members) for sort in others if sort.members[1:]]
    shares = {n for n in counts if n > 1} | ({2} if signs.typed & {"pair", "pairs"} else set())
    rooms = {size * n for size in groups for n in shares}
    rooms |= set() if shares else set(starmap(mul, combinations(groups, 2)))
    if "different" in signs.typed:  # five prizes, each to a different one
        rooms |= {
            len(sort.members) for sort in cast.sorts if sort.ordered and sort is not cast.sorts[hub]
        }
    size = len(cast.sorts[hub].members)
    return size not in rooms and any(size - _MOST_OVER <= room < size for room in rooms)


def presences(signs: Signs, cast: Cast, sort: int) -> int:
    """How often the rules say of a member only that it is chosen, or present, or the like."""

    def is_plain(p: Predicate) -> bool:
        names_value = cast.named(p.participle) or cast.named(p.name) or cast.doing(p.name)
        return p.kind == "verb" and not (names_value or any(map(cast.find, p.modifiers)))

    def is_member(term: Term, f: Formula) -> bool:
        names = [term.name] if isinstance(term, Const) else description(f, term)[0][:1]
        find = cast.find if isinstance(term, Const) else cast.named
        return any(member.sort == sort for name in names for member in find(name))

    return sum(
        is_plain(atom.predicate) and is_member(atom.args[-1], f)
        for f in signs.rules
        for atom in subformulas(f)
        if isinstance(atom, Atom) and (len(atom.args) == 1 or _is_picking(atom))
    )


def _is_picking(atom: Atom) -> bool:
    """ "The judge selects Al"."""
    return atom.predicate.name in CHOOSING and atom.predicate.roles == ("subj", "obj")
