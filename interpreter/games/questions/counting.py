"""How many, the most and the least, the earliest and the latest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from grammar.markers import label_of
from grammar.operations import (
    conjoin,
    conjuncts,
    free_variables,
    replace_node,
    subformulas,
    substitute,
    transform,
)
from grammar.semantics.questions import has_modal
from grammar.terms import Among, Atom, Const, Count, Equal, Formula, Not, Quant
from interpreter.games.constraints import Constraint, counted, negate
from interpreter.games.domains import is_placing
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.combinations import are_so_many_sets, counts_sets
from interpreter.games.questions.filling import by_key, without_modals
from interpreter.games.questions.layout import Item
from interpreter.games.questions.modality import candidates, could, decide
from interpreter.games.questions.possibilities import with_could
from interpreter.games.questions.statements import (
    is_any_one,
    is_shared,
    nouns_of,
    with_any_of,
    without_role,
)
from interpreter.games.questions.topics import are_so_many, counts_arrangements, determined_ones
from interpreter.games.questions.verdicts import Verdict, every, exactly
from interpreter.games.words import PLACE_NOUNS


def is_number(board: Board, q: Quant, number: int, severally: bool) -> Verdict:
    """Whether a number answers a "how many". `severally`: each thing has its own arrangement."""
    if not all(map(board.has_heard, subformulas(q.body))):
        board = replace(board, tolerant=False)  # some option is the number of whatever is counted
    if counts_sets(q):
        return are_so_many_sets(board, q, number, severally)
    if counts_arrangements(board, q):
        return are_so_many(board, q, number)
    for part in conjuncts(q.body):
        topic = part.body if isinstance(part, Not) else part
        if isinstance(topic, Quant) and label_of(topic) == "determined":
            rest = conjoin(*(other for other in conjuncts(q.body) if other is not part))
            verdicts = determined_ones(board, q, rest, topic)
            return exactly(number, (v if topic is part else ~v for v in verdicts))
    how, q = label_of(q), replace(q, body=transform(q.body, partial(_at_no_time, board)))
    q = replace(q, body=transform(q.body, _as_any_one)) if how == "most" else q
    q = with_could(board, q)
    severally = severally and has_modal(q.body)  # "each of whom sings" do so in one arrangement
    q = _of_a_sort(board, replace(q, body=transform(q.body, with_any_of)))
    q = _without_those_named(board, q)
    if how == "most" and could(q.body) and not severally:
        several = _counted(_of_its_kind(board, q), Count(2, None))
        severally = not board.set_up_allows(board.constraint(several))  # as with "could be first"
    if not _is_open(board, q, severally or (how == "exact" and could(q.body))):
        q = replace(q, body=transform(q.body, _as_some_one))
        if how == "exact" or severally or not _is_open(board, q, False):
            raise Unclear
    if how == "exact" and not severally and not could(q.body):
        numbers = range(len(_range(board, q)) + 1) if has_modal(q.body) else ()
        if not numbers or any(_always(board, q, n).holds for n in numbers):
            return _always(board, q, number)
    if how == "exact" or severally:
        bodies = (substitute(q.body, {q.var: member}) for member in _range(board, q))
        return exactly(number, (decide(board, body) for body in bodies))
    q = _of_its_kind(board, q)
    if how == "least" and number == 0:
        return board.possible(_counted(q, Count(0, 0)))
    beyond = Count(number + 1, None) if how == "most" else Count(0, number - 1)
    reached = Count(number, None) if how == "most" else Count(0, number)
    return every([board.possible(_counted(q, reached)), ~board.possible(_counted(q, beyond))])


def _as_any_one(f: Formula) -> Formula:
    """The most pies "that any cook could bake" are the pies of one cook."""
    if (
        isinstance(f, Quant)
        and f.source
        and f.source.words == "any"
        and "subject" in f.source.traits
    ):
        return replace(f, source=replace(f.source, words="any one"))
    return f


def _as_some_one(f: Formula) -> Formula:
    """Where every cook is on a shift, the most "on a shift" are those of one shift."""
    if isinstance(f, Quant) and f.kind == "exists" and f.source and f.source.words in ("a", "an"):
        return replace(f, source=replace(f.source, words="any one"))
    return f


def _of_its_kind(board: Board, q: Quant) -> Quant:
    """ "The flights that could be late" are late flights, which are more than the one kind."""
    own = [member for noun in nouns_of(q.body, q.var) for member in board.things(noun)]
    said = (f for f in conjuncts(without_modals(q.body)) if f not in conjuncts(q.body))
    words = {word for member in own for word in member.name.split()}
    kinds = (
        f for f in said if isinstance(f, Atom) and not f.args[1:] and f.predicate.name in words
    )
    return replace(q, body=conjoin(q.body, *kinds))


def _at_no_time(board: Board, f: Formula) -> Formula:
    """In a game without times, "at any one time" means in one arrangement."""
    if not (isinstance(f, Quant) and is_any_one(f)):
        return f
    nouns = nouns_of(f.restrictor, f.var)
    is_time = all(noun.predicate.name in ("time", "moment", "point") for noun in nouns)
    if not is_time or board.places() not in ((), board.hub()):
        return f
    return transform(f.body, partial(without_role, f.var))


def _of_a_sort(board: Board, q: Quant) -> Quant:
    """A noun that the cast lacks is not of the sort that its things go with: "the colors of the vans"."""
    nouns = nouns_of(q.body, q.var)
    if not nouns or any(map(board.knows, nouns)):
        return q
    guess = board.range_of(q.var, without_modals(q.body))
    partners = _partners(board, q)
    is_misplaced = _is_timed(q) and guess in ((), board.places())
    if not (guess in partners or is_misplaced or partners and not guess):
        return q
    others = [sort for sort in board.sorts() if sort not in partners and sort != guess]
    if len(others) > 1:
        others = [sort for sort in others if sort not in board.scales()]
    if len(others) != 1:
        raise Unclear
    rest = (part for part in conjuncts(q.body) if part not in nouns)
    return replace(q, body=conjoin(Among(q.var, others[0]), *rest))


def _partners(board: Board, q: Quant) -> list[tuple[Const, ...]]:
    """The sorts of the things that those counted are said to go with."""
    atoms = [n for n in subformulas(q.body) if isinstance(n, Atom) and not is_placing(n)]
    terms = {t for atom in atoms if q.var in atom.args for t in atom.args} - {q.var}
    nouns = (a for a in atoms if a.predicate.kind == "noun" and a.args[0] in terms)
    names = (term for term in terms if isinstance(term, Const))
    return [*filter(None, map(board.things, nouns)), *filter(None, map(board.fellows, names))]


def _is_timed(q: Quant) -> bool:
    atoms = (node for node in subformulas(q.body) if isinstance(node, Atom))
    return any(q.var in atom.args and atom.role("occasion") not in (None, q.var) for atom in atoms)


def _without_those_named(board: Board, q: Quant) -> Quant:
    """Al is not one of those who share a bay with Al."""
    own = [member for noun in nouns_of(q.body, q.var) for member in board.things(noun)]
    others = (Not(Equal(q.var, m)) for m in dict.fromkeys(board.members_in(q.body)) if m in own)
    return replace(q, body=conjoin(q.body, *(f for f in others if f not in conjuncts(q.body))))


def _is_open(board: Board, q: Quant, one_by_one: bool) -> bool:
    """Some option is the number of whatever is counted, so a wrong guess at the noun would pass.

    The sign of one is a number that the set-up alone fixes. That of a description which has lost
    its meaning is that it always fits the whole sort.
    """
    assert isinstance(q.restrictor, Atom)
    if (some := board.constraint(_counted(q, Count(1, None)))) is False:
        return False
    if board.is_listed(noun := q.restrictor.predicate.modifiers[0]) or noun in PLACE_NOUNS:
        size = len(board.things(noun))
        return not size or board.set_up_allows(board.constraint(_counted(q, Count(0, size - 1))))
    if not board.set_up_allows(some):
        return False
    if one_by_one:
        said = conjoin(*(p for p in conjuncts(q.body) if p not in nouns_of(q.body, q.var)))
        claims = (without_modals(substitute(said, {q.var: m})) for m in _range(board, q))
    else:
        claims = (_counted(q, Count(n + 1, None)) for n in range(len(board.world.rows)))
    return any(board.is_open(board.constraint(claim)) for claim in claims)


def is_total(board: Board, q: Quant, number: int) -> Verdict:
    """Whether so many pairs of members go together in all: "the total number of visits"."""
    if any(_is_placing(node) for node in subformulas(q.body)):
        raise Unclear
    pairs = _links(board, q) if board.world.layout.network else _pairings(board, q)
    if label_of(q) == "exact":
        return ~board.allows(negate(counted(pairs, Count(number, number))))
    beyond = Count(number + 1, None) if label_of(q) == "most" else Count(0, number - 1)
    reached = board.allows(counted(pairs, Count(number, number)))
    return every([reached, ~board.allows(counted(pairs, beyond))])


def _links(board: Board, q: Quant) -> list[Constraint]:
    """Those of a network, each of which runs both ways."""
    assert isinstance(q.restrictor, Atom)
    if board.members_in(q.body) or board.things(q.restrictor.predicate.modifiers[0]):
        raise Unclear
    return [board.constraint(board.link(*pair)) for pair in combinations(board.hub(), 2)]


def _pairings(board: Board, q: Quant) -> list[Constraint]:
    if len(board.sorts()) != 2:
        raise Unclear
    named = board.members_in(q.body)
    rows, columns = ([m for m in sort if m in named] or sort for sort in board.sorts())
    pairs = [board.constraint(board.link(*pair)) for pair in product(rows, columns)]
    if not board.allows(counted(pairs, Count(max(len(rows), len(columns)) + 1, None))).holds:
        raise Unclear  # with no member twice, it is the members that are counted
    return pairs


def _is_placing(f: Formula) -> bool:
    return isinstance(f, Atom) and is_placing(f)


def so_many(board: Board, q: Quant, items: Sequence[Item]) -> Formula:
    """For "could be the number of": that an arrangement has just so many, at each place named."""
    bodies = by_key(board, q.body, len(items)) if len(items) > 1 else [q.body]
    numbers = [item.number for item in items if item.number is not None] if items else [0]
    if not bodies or len(bodies) != len(numbers):
        raise Unclear
    pairs = zip(bodies, numbers, strict=True)
    return conjoin(*(_counted(replace(q, body=body), Count(n, n)) for body, n in pairs))


def utmost(board: Board, q: Quant) -> Formula:
    """ "As many as possible", as the very number. A rule that was left out might change it."""
    if board.model.omitted:
        raise Unclear
    numbers = range(len(board.world.rows) + len(board.places()) + 1)
    for number in reversed(numbers) if label_of(q) == "most" else numbers:
        if board.possible(just := _counted(q, Count(number, number))).holds:
            return just
    raise Unclear


def _range(board: Board, q: Quant) -> tuple[Const, ...]:
    """Al is not one of those who work with Al."""
    named, members = board.members_in(q.body), candidates(board, q.var, q.body)
    if _are_told_by_owner(board, q, members):
        members = board.hub()
    return tuple(member for member in members if member not in named)


def _are_told_by_owner(board: Board, q: Quant, members: tuple[Const, ...]) -> bool:
    """ "The pianos that could be fifth" are Al's and Bo's, where the pianos only number the turns."""
    if members != board.places() or len(members) != len(board.hub()):
        return False
    ranks = (n for n in subformulas(q.body) if isinstance(n, Atom) and n.predicate.kind == "rank")
    are_turns = all(board.world.cast.sorts[s].anonymous for s in board.world.layout.scale)
    if are_turns and (_is_timed(q) or any(ranks)):
        return True
    claims = [without_modals(substitute(q.body, {q.var: member})) for member in members]
    return all(board.understands(f) and isinstance(board.constraint(f), bool) for f in claims)


def _counted(q: Quant, count: Count) -> Formula:
    if place := next((n for n in subformulas(q.body) if is_any_one(n) or is_shared(n)), None):
        assert isinstance(place, Quant)  # "on any one shift" counts those of one shift
        within = replace(q, body=replace_node(q.body, place, place.body))
        if q.var not in free_variables(place.restrictor):
            return replace(place, kind="exists", count=None, body=_counted(within, count))
    parts = conjuncts(q.body)
    plain = [part for part in parts if not (has_modal(part) or isinstance(part, Not))]
    said = [without_modals(part) for part in parts if part not in plain]
    return Quant("count", q.var, conjoin(*plain), conjoin(*said), count)


def _always(board: Board, q: Quant, number: int) -> Verdict:
    return ~board.possible(Not(_counted(q, Count(number, number))))


def is_extreme(board: Board, q: Quant, end: Formula, place: Const) -> Verdict:
    """Whether a place fits the description, and none nearer the end does."""
    ranks = [n for n in subformulas(end) if isinstance(n, Atom) and n.predicate.kind == "rank"]
    scale = board.fellows(place)
    if len(ranks) != 1 or scale not in board.scales():
        raise Unclear
    scale = scale if board.counts_up(ranks[0].predicate) else scale[::-1]

    def fits(member: Const) -> Verdict:
        return decide(board, substitute(q.body, {q.var: member}))

    return every([fits(place), *(~fits(nearer) for nearer in scale[: scale.index(place)])])
