"""How many arrangements there are, and what is determined: both are about some part of an arrangement."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from grammar.markers import label_of, marker_name
from grammar.operations import conjoin, conjuncts, subformulas, substitute, transform
from grammar.semantics.asked_lists import ORDERS
from grammar.semantics.questions import SIZES, WHOEVER, has_modal
from grammar.terms import TRUE, Atom, Const, Equal, Formula, Not, Quant
from interpreter.games.constraints import Constraint
from interpreter.games.evidence import KIND_NOUNS
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.modality import ARRANGEMENTS, candidates
from interpreter.games.questions.statements import narrows
from interpreter.games.questions.verdicts import Verdict

_RANKING = frozenset(["place", "finish", "rank"])
_PLACINGS = frozenset(["order", "ordering", "sequence", "ranking", "rank", "position", "when"])


def counts_arrangements(board: Board, q: Quant) -> bool:
    """A noun for no member, of which nothing is said but what holds in it, is the game's word for one."""
    assert isinstance(q.restrictor, Atom)
    noun = q.restrictor.predicate.modifiers[0]
    atoms = [node for node in subformulas(q.body) if isinstance(node, Atom) and q.var in node.args]
    is_bare = all(atom.role("in") == q.var or len(atom.args) == 1 for atom in atoms)
    is_unknown = is_bare and label_of(q) == "exact" and not any(map(label_of, conjuncts(q.body)))
    said = (atom.predicate for atom in atoms if atom.args[0] == q.var)
    is_plain = all(word.kind == "noun" or word.name == "possible" for word in said)
    return (noun in ARRANGEMENTS or noun in SIZES or is_unknown and is_plain) and not board.things(
        noun
    )


def are_so_many(board: Board, q: Quant, number: int) -> Verdict:
    """ "That include Al" picks out the arrangements to count. Other words say what tells them apart."""
    topic = []
    for part in conjuncts(q.body):
        said = substitute(part, {q.var: WHOEVER})
        if not _could_restrict(board, part):
            topic.append(part)
        elif board.is_open(board.constraint(said)):
            board = board.supposing(said)
        elif narrows(part):
            raise Unclear
        else:
            topic.append(part)
    ways = board.ways(_watched(board, replace(q, body=conjoin(*topic))), number + 1)
    return Verdict(ways == number, ways < number or not board.is_incomplete)


def _could_restrict(board: Board, part: Formula) -> bool:
    verbs = (n for n in subformulas(part) if isinstance(n, Atom) and n.predicate.kind == "verb")
    is_clause = any(verb.predicate.name != "be" or verb.role("in") for verb in verbs)
    return not has_modal(part) and (narrows(part) or is_clause and bool(_subjects(board, part)))


def determined_ones(board: Board, q: Quant, kind: Formula, topic: Quant) -> list[Verdict]:
    try:
        members = candidates(board, q.var, kind)
    except Unclear:  # "his grades", "the individuals"
        members, kind = board.hub(), TRUE
    verdicts = []
    for member in members:
        fits = substitute(kind, {q.var: member})
        if not board.understands(fits) or board.possible(fits).holds:
            verdicts.append(is_determined(board, topic, [member]))
    return verdicts


def is_determined(board: Board, topic: Quant, about: Sequence[Const] = ()) -> Verdict:
    """Whether all the arrangements agree on the topic."""
    ways = board.ways(_watched(board, topic, about), 2)
    return Verdict(ways == 1, ways < 2 or not board.is_incomplete)


def _watched(board: Board, topic: Quant, about: Sequence[Const] = ()) -> list[Constraint]:
    """What a topic covers: "the order of the songs" says nothing of who sings them."""
    atoms = [node for node in subformulas(topic.body) if isinstance(node, Atom)]
    nouns = [atom for atom in atoms if atom.predicate.kind == "noun"]
    if any(noun.predicate.name == "number" for noun in nouns):
        raise Unclear
    subjects = about or _subjects(board, topic.body)
    own = board.fellows(*subjects) or board.hub()
    among = [member for noun in nouns for member in board.things(noun) if member not in own]
    own_nouns = [noun for noun in nouns if noun.args[0] == topic.var]
    if about:  # of "which shift the cook in that bay works", the cook is not asked for
        among = [m for noun in own_nouns for m in _named_by(board, noun) if m not in own] or among
    if about and "whether" in map(marker_name, atoms):
        named = board.fellows(*(m for m in _subjects(board, topic.body) if m not in own))
        among = list(named) or among
        if not among and board.world.layout.selects:
            return [board.constraint(board.takes_part(member)) for member in about]
    if not (among or subjects) and any(noun.predicate.name in ORDERS for noun in own_nouns):
        if len(board.places()) > len(own) and len(board.world.layout.hub) == 1:
            # With places to spare, one order can be laid out in several ways.
            return [board.constraint(board.before(*pair)) for pair in permutations(own, 2)]
    if any(
        atom.predicate.name in _RANKING and atom.role("subj") and atom.role("at") for atom in atoms
    ):
        among = list(board.places())  # "where his team places" does not ask which team it is
    elif any(atom.predicate.kind == "order" or atom.predicate.name in _PLACINGS for atom in atoms):
        among += board.places()
    if not (among or subjects) and board.world.layout.selects:
        if board.hub() in map(board.things, own_nouns):  # "which cooks are hired", wherever they go
            return [board.constraint(board.takes_part(member)) for member in board.hub()]
    is_whole = any(noun.predicate.name in ARRANGEMENTS for noun in own_nouns) or topic.body == TRUE
    if about and not (among or is_whole) and len(board.sorts()) > 2:
        raise Unclear  # there is more than one thing to know of a member
    if not among and any(subject not in board.hub() for subject in subjects):
        among = [member for sort in board.sorts() for member in sort if member not in own]
    return board.cells_of(subjects, among)


def _named_by(board: Board, noun: Atom) -> Sequence[Const]:
    """ "What type of van" asks for the one sort of qualities, where the cast has no such noun."""
    qualities = board.qualities()
    if noun.predicate.name in KIND_NOUNS and not board.things(noun.predicate.name):
        return qualities[0] if len(qualities) == 1 else board.things(noun)
    return board.things(noun)


def _subjects(board: Board, f: Formula) -> list[Const]:
    """The members that it names or describes. "The other cooks" says nothing of the one set aside."""

    def without_exceptions(node: Formula) -> Formula:
        return TRUE if isinstance(node, Not) and isinstance(node.body, Equal) else node

    f = transform(f, without_exceptions)
    found = board.members_in(f)
    for atom in (node for node in subformulas(f) if isinstance(node, Atom)):
        predicate = atom.predicate
        if predicate.kind == "rank" and board.scales():
            found += filter(None, [board.at_rank(board.scales()[0], predicate)])
        elif predicate.kind in ("noun", "adjective"):
            for word in (*predicate.modifiers, predicate.name):
                found += board.of_kind(word)
    return list(dict.fromkeys(found))
