"""Decides formulas in which "could" and "must" range over the arrangements of a game."""

from dataclasses import replace

from grammar.operations import conjoin, conjuncts, requantify, subformulas, substitute
from grammar.semantics.questions import WHOEVER, has_modal
from grammar.terms import (
    Among,
    And,
    Atom,
    Const,
    Formula,
    Given,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Var,
)
from interpreter.games.questions.board import Board, Unclear
from interpreter.games.questions.filling import without_modals
from interpreter.games.questions.statements import has_verb, nouns_of
from interpreter.games.questions.verdicts import Verdict, every, exactly, some
from interpreter.games.words import GENERAL_NOUNS, PLACE_NOUNS

# Nouns for a whole arrangement, or for the part of one that the stem names.
ARRANGEMENTS = frozenset(
    """order ordering sequence schedule arrangement assignment selection composition configuration
    allocation plan roster list combination group grouping ranking way solution matching distribution
    lineup set team possibility outcome placement seating layout program pairing division committee
    panel crew itinerary route menu display""".split()
)


def decide(board: Board, f: Formula) -> Verdict:
    """What has no modal over it must hold in every arrangement."""
    if not has_modal(f):
        return ~board.possible(Not(f))
    match f:
        case Modal(force, Given(_, Quant() as body)) if _is_free_choice(body):
            return decide(board, Modal(force, body))
        case Modal("can", Quant("forall") as q) if _is_free_choice(q):
            return decide(board, requantify(q, q.restrictor, Modal("can", q.body)))
        case Modal(_, body) if has_modal(body):
            return decide(board, body)  # "could be a pair who must": the outer one is idle
        case Modal("can", body):
            return board.possible(body)
        case Modal("must", body):
            return ~board.possible(Not(body))
        case Not(body):
            return ~decide(board, body)
        case Given(_, body):
            return decide(board, body)
        case And(parts):
            return every(decide(board, part) for part in parts if not _is_presupposed(board, part))
        case Or(parts):
            return some(decide(board, part) for part in parts)
        case Implies(condition, consequence) if not has_modal(condition):
            return decide(board.supposing(condition), consequence)
        case Quant():
            return _quantified(board, f)
    raise Unclear


def could(f: Formula) -> bool:
    return any(isinstance(node, Modal) and node.force == "can" for node in subformulas(f))


def described(board: Board, q: Quant) -> list[Const]:
    """The members that fit a description with a "could" in it; of a rank, the one nearest its end."""
    if board.is_incomplete:
        raise Unclear
    members, parts = candidates(board, q.var, q.restrictor), conjuncts(q.restrictor)
    rank = next((p for p in parts if isinstance(p, Atom) and p.predicate.kind == "rank"), None)
    rest = conjoin(*(part for part in parts if part is not rank))
    fitting = [m for m in members if decide(board, substitute(rest, {q.var: m})).holds]
    if rank is None:
        return fitting
    return fitting[:1] if board.counts_up(rank.predicate) else fitting[-1:]


def _is_free_choice(q: Quant) -> bool:
    return q.source is not None and not q.source.traits.isdisjoint({"free_choice", "any"})


def _is_presupposed(board: Board, f: Formula) -> bool:
    """The noun of "is a cook who must work" is the stem's word for the options."""
    if isinstance(f, Quant) and f.kind == "the" and not has_modal(f):  # "a slot in the schedule"
        nouns = nouns_of(f.restrictor, f.var)
        return any(noun.predicate.name in ARRANGEMENTS for noun in nouns) and not board.understands(
            f
        )
    return isinstance(f, Atom) and f.predicate.kind == "noun" and not board.understands(f)


def _quantified(board: Board, q: Quant) -> Verdict:
    if clauses := _picking_out(board, q):  # "any crew that includes Al must"
        return decide(board.supposing(*clauses), substitute(q.body, {q.var: WHOEVER}))
    distributes = q.kind == "forall" and not (q.source and "definite" in q.source.traits)
    is_negative = q.count is not None and q.count.high == 0
    if not (has_modal(q.restrictor) or distributes) and (lowered := _lowered(q, is_negative)):
        return decide(board, lowered)
    if q.kind == "forall" and _is_arrangement(board, q):
        return decide(board, substitute(q.body, {q.var: WHOEVER}))
    members = candidates(board, q.var, q.restrictor)

    def at(member: Const, f: Formula) -> Verdict:
        return decide(board, substitute(f, {q.var: member}))

    parts = conjuncts(q.restrictor)
    rank = next((p for p in parts if isinstance(p, Atom) and p.predicate.kind == "rank"), None)
    if q.kind == "the" and rank and members in board.scales():  # "the first day that Al could sing"
        rest = conjoin(*(part for part in parts if part is not rank))
        scale = members if board.counts_up(rank.predicate) else members[::-1]
        return some(
            every([at(m, q.body), at(m, rest), *(~at(nearer, rest) for nearer in scale[:place])])
            for place, m in enumerate(scale)
        )
    if q.kind == "forall":
        return every(some([~at(m, q.restrictor), at(m, q.body)]) for m in members)
    both = (every(at(m, f) for f in (q.restrictor, q.body)) for m in members)
    if q.kind == "exists":
        return some(both)
    if q.kind == "the":
        return every([some(both), exactly(1, (at(m, q.restrictor) for m in members))])
    if q.count is not None and q.count.low == q.count.high:
        return exactly(q.count.low, both)
    raise Unclear


def _picking_out(board: Board, q: Quant) -> list[Formula]:
    """What is said of some arrangements, or of whoever makes them: "a shopper who buys tea"."""
    if q.kind not in ("forall", "exists") or has_modal(q.restrictor):
        return []
    nouns = nouns_of(q.restrictor, q.var)
    is_outsider = bool(nouns) and all(
        noun.predicate.name in board.world.cast.scenery for noun in nouns
    )
    is_outsider = is_outsider and not any(map(board.knows, nouns)) and _is_agent(q)
    if not (is_outsider or q.kind == "forall" and _is_arrangement(board, q)):
        return []
    which = conjuncts(substitute(q.restrictor, {q.var: WHOEVER}))
    return [part for part in which if has_verb(part) or board.members_in(part)]


def _is_agent(q: Quant) -> bool:
    verbs = [n for n in subformulas(q) if isinstance(n, Atom) and n.predicate.kind == "verb"]
    return bool(verbs) and all(verb.role("subj") == q.var and verb.role("obj") for verb in verbs)


def _is_arrangement(board: Board, q: Quant) -> bool:
    nouns = nouns_of(q.restrictor, q.var)
    named = (noun.predicate.name in ARRANGEMENTS and not board.things(noun) for noun in nouns)
    return any(named) and not has_modal(q.restrictor)


def _lowered(q: Quant, is_negative: bool) -> Formula | None:
    """What a description picks out varies with the arrangement, so it goes under the modal."""
    match q.body:
        case Modal("can", body) if is_negative:
            return Modal("must", replace(q, body=body))
        case Modal(force, body):
            return Modal(force, replace(q, body=body))
        case Not(Modal(force, body)):
            return Not(Modal(force, replace(q, body=body)))
        case Given(_, body):
            return _lowered(replace(q, body=body), is_negative)
        case Quant() as inner if (lowered := _lowered(inner, False)) and inner.kind == "the":
            return _lowered(replace(q, body=lowered), is_negative)
        case And(parts) if all(map(has_modal, parts)):
            lowered_parts = [_lowered(replace(q, body=part), is_negative) for part in parts]
            if all(lowered_parts):
                return conjoin(*filter(None, lowered_parts))
    return None


def candidates(board: Board, var: Var, description: Formula) -> tuple[Const, ...]:
    """The members of the sort that a description ranges over."""
    for part in (*conjuncts(description), *subformulas(description)):
        if isinstance(part, Among) and part.term == var:
            return tuple(member for member in part.members if isinstance(member, Const))
        is_noun = isinstance(part, Atom) and part.predicate.kind == "noun" and part.args[0] == var
        if is_noun and isinstance(part, Atom) and (members := board.things(part)):
            return members
    nouns = {noun.predicate.name for noun in nouns_of(description, var)}
    if nouns and nouns <= PLACE_NOUNS and len(board.world.layout.scale) == 1:
        return board.places()
    if nouns <= GENERAL_NOUNS and len(left := _sorts_left(board, description)) == 1:
        return left[0]  # "the five", "the people"
    if nouns and (members := board.range_of(var, without_modals(description))):
        return members
    raise Unclear


def _sorts_left(board: Board, description: Formula) -> list[tuple[Const, ...]]:
    """Those that are not places, and of which a description says nothing."""
    atoms = (n for n in subformulas(description) if isinstance(n, Atom))
    said = [board.things(atom) for atom in atoms if atom.predicate.kind == "noun"]
    said += map(board.fellows, board.members_in(description))
    sorts = [sort for sort in board.sorts() if sort not in board.scales()]
    return sorts if len(sorts) == 1 else [sort for sort in sorts if sort not in said]
