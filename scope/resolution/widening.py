"""Widens the scope of an antecedent until it binds its pronoun."""

from collections.abc import Callable
from dataclasses import replace

from grammar.operations import (
    free_variables,
    substitute,
)
from grammar.semantics.base import Mismatch, marked
from grammar.terms import (
    And,
    Count,
    Formula,
    Given,
    Iff,
    Implies,
    Modal,
    Not,
    Or,
    Quant,
    QuantKind,
    Term,
)
from grammar.unscoped import Island, Stored
from scope.places import Place, is_negative, places, source_of

Binding = Callable[[], Formula]  # gives the root with the pronoun bound


def stands_for(pronoun: Place, term: Term) -> Formula:
    return pronoun.replaced(substitute(pronoun.quant.body, {pronoun.quant.var: term}))


def lifted_to_bind(pronoun: Place, antecedent: Place) -> Binding | None:
    """Widen an indefinite until it binds the pronoun. From a condition it comes out universal."""
    q = antecedent.quant
    depth = sum(a is b for a, b in zip(pronoun.above, antecedent.above, strict=False))
    if not depth:  # the antecedent is the root
        return None
    common = Place(antecedent.above[depth - 1], antecedent.above[: depth - 1])
    barriers = [node for node in antecedent.above[depth:] if not is_transparent(node)]
    if "same" in antecedent.source.traits:  # it is one thing for all of a plural
        barriers = [node for node in barriers if not _is_all_of_a_plural(node)]
    if barriers and not _is_denied_consequence(common.node, antecedent, barriers):
        return None
    if not free_variables(q.restrictor) - {q.var} <= common.variables():
        return None
    node = common.node
    kind: QuantKind
    if isinstance(node, Implies | Iff) or (
        isinstance(node, Stored) and (node.quant.kind == "forall" or is_negative(node.quant))
    ):
        kind = "forall"
    elif is_transparent(node):
        kind = "exists"
    else:
        return None

    def bind() -> Formula:
        bound = stands_for(Place(pronoun.node, pronoun.above[depth - 1 :]), q.var)
        traits = antecedent.source.traits - {"generic"}
        source = marked(
            replace(antecedent.source, traits=traits), "donkey" if kind == "forall" else ""
        )
        wide = Quant(kind, q.var, q.restrictor, _without(bound, antecedent), None, source)
        if isinstance(q.restrictor, Or) and q.kind == "group":  # "if Al or Bo sings, he dances"
            each = kind == "forall"
            source = replace(source, traits=source.traits - {"or"} | {"and"}) if each else source
            members = And(q.restrictor.parts) if each else q.restrictor
            wide = replace(wide, kind="group", restrictor=members, source=source)
        return common.replaced(Stored(wide))

    return bind


def _is_all_of_a_plural(node: Formula) -> bool:
    source = source_of(node)
    return isinstance(node, Stored) and source.plural and bool(source.traits & {"and", "definite"})


def _is_denied_consequence(common: Formula, antecedent: Place, barriers: list[Formula]) -> bool:
    """ "Al does not join a club unless Bo joins that club" speaks of every club."""
    if not (isinstance(common, Implies) and antecedent.is_under(common.consequence)):
        return False
    return len(barriers) == 1 and isinstance(barriers[0], Not) and antecedent.quant.kind == "exists"


def over_condition(pronoun: Place, antecedent: Place) -> Binding | None:
    """In "every cook sings if he is paid", the subject takes the condition into its scope."""
    q = antecedent.quant
    depth = sum(a is b for a, b in zip(pronoun.above, antecedent.above, strict=False))
    if not depth:  # the antecedent is the root, so no conditional holds both
        return None
    common = Place(antecedent.above[depth - 1], antecedent.above[: depth - 1])
    if not (isinstance(common.node, Implies | Iff) and "subject" in antecedent.source.traits):
        return None
    if not (q.kind == "forall" or q.count == Count(0, 0)) or "domain" in pronoun.source.traits:
        return None
    if not all(isinstance(node, Modal | Island) for node in antecedent.above[depth:]):
        return None
    if isinstance(common.node, Implies) and pronoun.source.words == "it":
        condition = common.node.condition
        if antecedent.node is condition or antecedent.is_under(condition):
            return None  # "if every cook sings, it rains"

    def bind() -> Formula:
        bound = stands_for(Place(pronoun.node, pronoun.above[depth - 1 :]), q.var)
        body = _without(bound, antecedent, q.body if q.kind == "forall" else Not(q.body))
        return common.replaced(Stored(Quant("forall", q.var, q.restrictor, body, None, q.source)))

    return bind


def over_its_host(pronoun: Place, antecedent: Place) -> Binding | None:
    """In "the clerk in each shop owns that shop", the shop takes the clerk into its scope."""
    q = antecedent.quant
    host = antecedent.host()
    if q.kind != "forall" or antecedent.source.plural or host is None or not pronoun.is_under(host):
        return None
    common = antecedent.ancestor(host)
    within = antecedent.above[len(common.above) + 1 :]
    if any(isinstance(node, Island) for node in within) or "plural" in pronoun.source.traits:
        return None

    def bind() -> Formula:
        bound = stands_for(Place(pronoun.node, pronoun.above[len(common.above) :]), q.var)
        return common.replaced(Stored(replace(q, body=_without(bound, antecedent))))

    return bind


def _without(f: Formula, antecedent: Place, body: Formula | None = None) -> Formula:
    """The formula with the antecedent's quantifier taken out, so that it can go higher."""
    again = next((p for p in places(f) if p.node is antecedent.node), None)
    if again is None:  # the pronoun was inside it
        raise Mismatch
    return again.replaced(antecedent.quant.body if body is None else body)


def is_transparent(node: Formula) -> bool:
    q = node.quant if isinstance(node, Stored) else node
    if isinstance(q, Quant):
        return q.kind in ("exists", "the") or "or" in source_of(q).traits
    return isinstance(node, And | Island | Modal | Given)
