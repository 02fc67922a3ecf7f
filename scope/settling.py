"""From a scoping to a plain formula: distributes groups, erases modals, lifts asides."""

from collections.abc import Callable
from functools import partial

from grammar.errors import LimitError
from grammar.operations import (
    bound_variable,
    children,
    conjoin,
    free_variables,
    map_children,
    rename_bound,
    renumber,
    requantify,
    substitute,
    transform,
    variables_from,
    with_children,
)
from grammar.terms import (
    FALSE,
    TRUE,
    And,
    Const,
    Equal,
    Formula,
    Given,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    Term,
    Var,
)
from grammar.unscoped import Slot
from scope.abilities import grants, with_abilities
from scope.context import predicates_of
from scope.occasions import with_occasions
from scope.runs import spell_out_runs
from scope.steps import anchor_steps
from scope.tidying import tidy
from scope.unnamed import name_the_unnamed
from scope.witnesses import share_witnesses

MAX_INSTANCES = 5000  # of a clause, said of each member of each group
_UNUSED_INDEX = 10**7


def distribute(scoped: Formula) -> Formula:
    """Say each group's body of each of its members."""
    instances = 0

    def visit(node: Formula) -> Formula:
        if not (isinstance(node, Quant) and node.kind == "group"):
            return map_children(node, visit)

        def fill(slot: Formula) -> Formula:
            nonlocal instances
            if not (isinstance(slot, Slot) and slot.group == node.var):
                return slot
            if (instances := instances + 1) > MAX_INSTANCES:
                raise LimitError(f"The lists make more than {MAX_INSTANCES} combinations.")
            return _unguarded(substitute(node.body, {node.var: slot.member}))

        return visit(transform(node.restrictor, fill))

    return visit(scoped)


def _unguarded(f: Formula) -> Formula:
    """Among names, "if it is another one" is decided at once."""
    match f:
        case Implies(Not(Equal(Const(_, True) as a, Const(_, True) as b)), body):
            return TRUE if a == b else body
        case And((Not(Equal(Const(_, True) as a, Const(_, True) as b)), *rest)):
            return FALSE if a == b else conjoin(*rest)
    return f


def settle(raw: Formula, abilities: bool = False) -> Formula:
    """Erase the modals, and lift each aside and each definite as high as its variables allow.

    "Can" leaves its mark on the verb where it grants something, and everywhere with `abilities`.
    """
    if abilities or grants(raw):
        raw = with_abilities(raw)
    spelt = share_witnesses(anchor_steps(renumber(name_the_unnamed(raw))))
    return renumber(with_occasions(tidy(spell_out_runs(_discharge(*_lift(spelt))))))


def presuppositions(raw: Formula) -> Formula:
    """What the sentence takes for granted, true or false: that its definites refer."""
    _, lifts = _lift(renumber(raw))
    return renumber(_discharge(TRUE, [lift for lift in lifts if _is_definite(lift)]))


# A lift is a `Given` or a `the` with an empty body. Each may use the variables of earlier ones.
def _lift(f: Formula) -> tuple[Formula, list[Formula]]:
    if isinstance(f, Modal):
        return _lift(f.body)
    if isinstance(f, Given):
        (aside, first), (body, second) = _lift(f.aside), _lift(f.body)
        return body, [*first, Given(aside, TRUE), *second]
    if not (below := children(f)):
        return f, []
    var = bound_variable(f)
    if isinstance(f, Quant) and f.kind == "the":
        restrictor, first = _lift_past(f.restrictor, var)
        body, second = _lift(f.body)
        return body, [*first, requantify(f, restrictor, TRUE), *second]
    if isinstance(f, Implies):
        (condition, first), (consequence, second) = _lift(f.condition), _lift(f.consequence)
        consequence, second = _keep(consequence, second, partial(_may_be_missing, f.condition))
        return Implies(condition, consequence), [*first, *second]
    if isinstance(f, Or):
        lifted = [_keep(*_lift(part), partial(_may_be_missing, TRUE)) for part in below]
    else:
        lifted = [_lift_past(child, var) for child in below]
    return with_children(f, [g for g, _ in lifted]), [lift for _, some in lifted for lift in some]


def _lift_past(f: Formula, var: Var | None) -> tuple[Formula, list[Formula]]:
    """Lift what can pass the binder of a variable, and discharge the rest just inside it."""
    body, lifts = _lift(f)
    if var is None or not lifts:
        return body, lifts
    return _keep(body, lifts, lambda lift: var in free_variables(lift))


def _may_be_missing(condition: Formula, lift: Formula) -> bool:
    """There need be no "seat behind Al's", and no "day on which Al sings" unless he does."""
    if not isinstance(lift, Quant):
        return False
    supposed = {p.name for p in predicates_of(condition) if p.kind == "verb"} - {"be"}
    return any(
        (p.kind == "order" and p.distance) or (p.kind == "verb" and p.name in supposed)
        for p in predicates_of(lift.restrictor)
    )


def _keep(
    body: Formula, lifts: list[Formula], stays: Callable[[Formula], bool]
) -> tuple[Formula, list[Formula]]:
    """Discharge some lifts here, with those that depend on them."""
    held: set[Var | None] = set()
    stay: list[Formula] = []
    rise: list[Formula] = []
    for lift in lifts:
        if not stays(lift) and held.isdisjoint(free_variables(lift)):
            rise.append(lift)
        else:
            stay.append(lift)
            held.add(bound_variable(lift))
    return _discharge(body, stay), rise


def _is_definite(lift: Formula) -> bool:
    return isinstance(lift, Quant)


def _discharge(body: Formula, lifts: list[Formula]) -> Formula:
    distinct: dict[Formula, Formula] = {}
    aliases: dict[Term, Term] = {}
    for lift in lifts:
        lift = substitute(lift, aliases) if aliases else lift
        first = distinct.setdefault(rename_bound(lift, variables_from(_UNUSED_INDEX)), lift)
        if isinstance(lift, Quant) and isinstance(first, Quant) and first is not lift:
            aliases[lift.var] = first.var
    body = substitute(body, aliases) if aliases else body
    for lift in reversed(distinct.values()):
        if isinstance(lift, Quant):
            body = requantify(lift, lift.restrictor, body)
        else:
            body = conjoin(children(lift)[0], body)
    return body
