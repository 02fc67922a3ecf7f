"""The operators that wait in a clause's store, and which of them may go outermost next."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from grammar.operations import bound_variable, children, free_variables, subformulas
from grammar.terms import (
    And,
    Atom,
    Compare,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Quant,
    Source,
    Var,
)
from grammar.unscoped import Stored
from scope.places import Place, is_negative, source_of
from scope.totals import share_a_verb

# "chain": in the clause itself. "nested": in another's restrictor. "island": behind an island.
Depth = Literal["chain", "nested", "island"]


@dataclass(frozen=True, eq=False)
class Operator:
    """A stored quantifier or a negation; in the chain, also a modal or an aside."""

    place: Place
    depth: Depth

    @property
    def node(self) -> Formula:
        return self.place.node

    @property
    def source(self) -> Source:
        return source_of(self.place.node)

    @cached_property
    def kind(self) -> str:
        """The kind of quantifier, or "not", "modal" or "given"."""
        node = self.place.node
        return node.quant.kind if isinstance(node, Stored) else type(node).__name__.lower()

    @cached_property
    def needs(self) -> set[Var]:
        """The variables that must be bound outside it."""
        node = self.place.node
        if not isinstance(node, Stored):
            return set()
        return free_variables(node.quant.restrictor) - {node.quant.var}

    @cached_property
    def rest(self) -> Formula:
        """The clause once this is taken out of it."""
        return self.place.replaced(children(self.node)[-1])

    @property
    def is_definite(self) -> bool:
        return self.kind == "the"

    @cached_property
    def permutes(self) -> bool:
        return self.kind not in ("the", "modal", "given")

    @property
    def is_negative(self) -> bool:
        return self.kind == "not" or (
            isinstance(self.node, Stored) and is_negative(self.node.quant)
        )

    @property
    def modal(self) -> str:
        return self.node.force if isinstance(self.node, Modal) else ""

    @property
    def island(self) -> str:
        """The kind of clause that holds it back."""
        for parent, child in self.place.steps():
            if isinstance(parent, Implies | Iff):
                return "a conditional"
            if isinstance(parent, Stored) and child is parent.quant.restrictor:
                return "a coordination" if parent.quant.kind == "group" else "a noun's clause"
        return "a joined clause"

    def is_inside(self, host: Operator) -> bool:
        """Whether it is part of the other's noun phrase."""
        return isinstance(host.node, Stored) and any(
            parent is host.node and child is host.node.quant.restrictor
            for parent, child in self.place.steps()
        )

    def intervenes(self, other: Operator) -> bool:
        """Whether it could go outside the other, and so change the meaning."""
        return self.permutes and self.depth != "island" and self.kind != other.kind

    @property
    def outranks_modal(self) -> bool:
        return self.is_negative or self.kind in ("which", "how_many", "forall")

    @property
    def sets_minimum(self) -> bool:
        count = self.node.quant.count if isinstance(self.node, Stored) else None
        return count is not None and count.low > 0

    @property
    def is_plural_amount(self) -> bool:
        traits = self.source.traits
        counted = self.kind == "count" and "numeral" in traits and self.source.plural
        summed = self.kind == "forall" and "definite" in traits
        return (counted or summed) and "distributed" not in traits and not self.is_negative


class Store(NamedTuple):
    """The operators of `clause`, in the order in which they nest on the surface."""

    clause: Formula
    operators: tuple[Operator, ...]
    chain: tuple[Operator, ...]

    def over(self, operator: Operator) -> list[Operator]:
        """The operators that it would cross by going outermost."""
        return [other for other in self.operators if operator.place.is_under(other.node)]


class Move(NamedTuple):
    """Raise one operator; read two cumulatively; or, with none, leave the rest where they are."""

    operators: tuple[Operator, ...]


def read_store(clause: Formula) -> Store:
    found: list[Operator] = []

    def visit(node: Formula, above: tuple[Formula, ...], depth: Depth) -> None:
        inside = (*above, node)
        if isinstance(node, Stored):
            q = node.quant
            if depth != "island" or "indefinite" in source_of(q).traits:
                found.append(Operator(Place(node, above), depth))
            visit(
                q.restrictor,
                inside,
                "island" if depth == "island" or q.kind == "group" else "nested",
            )
            visit(q.body, inside, depth)
        elif depth == "chain" and isinstance(node, Not | Modal | Given):
            found.append(Operator(Place(node, above), depth))
            visit(node.body, inside, depth)
        elif isinstance(node, Given):
            visit(node.body, inside, depth)
        elif not isinstance(node, Compare):
            below = depth if depth == "nested" and isinstance(node, And) else "island"
            for child in children(node):
                visit(child, inside, below)

    visit(clause, (), "chain")
    return Store(clause, tuple(found), tuple(o for o in found if o.depth == "chain"))


def commute(a: Operator, b: Operator) -> bool:
    """Whether the two mean the same in either order, when nothing stands between them."""
    return a.kind == b.kind and (
        a.kind == "exists" or (a.kind == "forall" and a.depth == b.depth == "chain")
    )


def passed(move: Move, options: tuple[Move, ...]) -> list[Operator]:
    """The earlier operators that commute with the one raised, and could have gone instead.

    None of them may go next, so a run of commuting quantifiers is made in one order only.
    """
    if len(move.operators) != 1:
        return []
    earlier = (option.operators[0] for option in options[: options.index(move)])
    return [other for other in earlier if commute(other, move.operators[0])]


def moves(store: Store, bound: set[Var], barred: frozenset[Var]) -> tuple[Move, ...]:
    """The legal moves, but for raising the quantifier of a `barred` variable."""
    waiting = [operator for operator in store.chain if operator.permutes]
    legal = [
        Move((operator,))
        for operator in store.operators
        if operator.permutes and operator.needs <= bound and _may_rise(operator, store, waiting)
    ]
    totals = [operator for operator in waiting if "total" in operator.source.traits][:2]
    pair = waiting[:2]
    if len(totals) == 2 and all(o.needs <= bound for o in totals):
        ready = Move((totals[0],)) in legal
        legal = [move for move in legal if move.operators[0] not in totals]
        legal += [Move(tuple(totals))] * ready
    elif len(pair) == 2 and all(o.is_plural_amount and o.needs <= bound for o in pair):
        legal += [Move(tuple(pair))] * share_a_verb(*(o.place.quant for o in pair))
    legal = [m for m in legal if not (_must_stay_low(m, legal) or _denies_a_limit(m, legal))]
    if not any(move.operators[0].depth == "chain" for move in legal):
        legal.append(Move(()))
    free = tuple(
        move
        for move in legal
        if not (barred and any(bound_variable(o.node) in barred for o in move.operators))
    )
    return tuple(move for move in free if _leads_on(move, free, store))


def _must_stay_low(move: Move, options: list[Move]) -> bool:
    """Who "sells pies on two days" need not sell the same pies: a bare plural scopes lowest."""
    operator = move.operators[0]
    source = operator.source
    is_subject = source.plural and {"pinned", "subject"} <= source.traits
    is_bare = is_subject or not source.traits.isdisjoint({"bare", "shared"})
    return (
        is_bare
        and operator.kind == "exists"
        and any(
            other.kind in ("count", "forall", "group")
            and other.depth == "chain"
            and other.place.is_under(operator.node)
            for other in (option.operators[0] for option in options)
        )
    )


def _denies_a_limit(move: Move, options: list[Move]) -> bool:
    """ "No cook bakes more than one pie of each kind" sets a limit kind by kind."""
    denial = move.operators[0]
    return denial.is_negative and any(
        each.source.words == "each"
        and each.place.is_under(denial.node)
        and any(source_of(node).words.startswith("more than") for node in each.place.above)
        for each in (option.operators[0] for option in options)
    )


def _leads_on(move: Move, options: tuple[Move, ...], store: Store) -> bool:
    """To pass one's like is idle unless something else is left to come between."""
    return all(
        other.depth != "chain" or any(third.intervenes(other) for third in store.operators)
        for other in passed(move, options)
    )


def _may_rise(operator: Operator, store: Store, waiting: list[Operator]) -> bool:
    crossed = [other for other in store.over(operator) if other.permutes]
    if any(other.is_negative for other in crossed) and _holds_a_denied_any(operator):
        return False
    if (
        operator.kind == "exists"
        and operator.depth == "nested"
        and "resumed" in operator.source.traits
    ):
        return False  # the "them" of "one of them" only says what is picked from
    if operator.kind == "exists" and _varies_with(operator, crossed):
        return False
    if "partitive" in operator.source.traits and operator.kind == "exists":
        if any(other.source.floated for other in crossed):
            return False  # "six guests each sleep in one of the rooms"
    if operator.depth == "island" and "pinned" in operator.source.traits:
        return False
    if operator.depth == "island":
        # Leaving a conjunction, with nothing beyond it to cross, would change nothing.
        others = [other.node for other in waiting]
        return any(map(_interacts_with_existential, (*operator.place.above, *others)))
    traits = operator.source.traits
    if "pinned" in traits and operator.kind == "exists":  # "any" stays under what licenses it
        return operator.depth == "chain" and all(other.sets_minimum for other in crossed)
    if "pinned" in traits or ("bare" in traits and operator.kind == "exists"):
        return operator.depth == "chain" and not crossed
    if operator.kind == "not":
        return (
            operator.source.words != "" and all(map(_sinks_under_negation, crossed)) or not crossed
        )
    if operator.is_negative or operator.kind == "group":
        return not any(other.is_negative or other.kind == "group" for other in crossed)
    return True


def _varies_with(operator: Operator, crossed: list[Operator]) -> bool:
    """Whether its own words show that it is not one thing for all of a plural.

    So it is with "a different room", "as a guide" and, after "each", "a seat in one of the rows".
    """
    several = [other for other in crossed if other.kind == "forall" or other.source.plural]
    if not several or not isinstance(operator.node, Stored):
        return False
    q = operator.node.quant
    said = list(subformulas(q.body))
    if any(isinstance(node, Atom) and node.role("as") == q.var for node in said):
        return True
    if "different" in operator.source.traits:
        return any("peer" in source_of(node).traits for node in said)
    choices = (source_of(node).traits for node in subformulas(q.restrictor))
    is_distributed = any(other.source.floated or other.source.words == "each" for other in several)
    return is_distributed and any(traits & {"or", "partitive"} for traits in choices)


def _holds_a_denied_any(operator: Operator) -> bool:
    """ "A van that has any dent" must stay under the negation that its "any" needs."""
    if not isinstance(operator.node, Stored) or operator.kind != "exists":
        return False
    sources = map(source_of, subformulas(operator.node.quant.restrictor))
    return any(source.words == "any" and "pinned" in source.traits for source in sources)


def _interacts_with_existential(node: Formula) -> bool:
    q = node.quant if isinstance(node, Stored) else node
    if isinstance(q, Quant):
        return q.kind not in ("exists", "the") and "or" not in source_of(q).traits
    return isinstance(node, Not | Implies | Iff)


def _sinks_under_negation(operator: Operator) -> bool:
    """ "Every mural is not restored" can mean "not every"; "some is not" cannot mean "none"."""
    source = operator.source
    if operator.is_negative or source.traits & {"definite", "bare", "free_choice", "distributed"}:
        return False
    return operator.kind in ("forall", "exists", "count") and source.words != "some"
