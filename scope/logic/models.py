"""Small worlds, and the truth of a formula in one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from grammar.errors import InputError
from grammar.terms import (
    Among,
    And,
    Atom,
    Compare,
    Const,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Predicate,
    Quant,
    Term,
)
from scope.logic.vocabulary import satisfiers, unsettled

Fact = tuple[Predicate, tuple[str, ...]]
_MOST_FACTS_PRUNED = 60


@dataclass(frozen=True, slots=True)
class Model:
    """A finite world. Whatever is not among its facts is false.

    A constant that `constants` leaves out denotes the element of its own name.
    `many[n]` says how many of n things are many; where it is silent, half of them are.
    """

    domain: tuple[str, ...]
    facts: tuple[Fact, ...] = ()
    constants: tuple[tuple[Const, str], ...] = ()
    many: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        elements = set(self.domain)
        if not elements or len(elements) < len(self.domain):
            raise InputError("A model's domain lists at least one element, and each only once.")
        used = [element for _, row in self.facts for element in row]
        if strangers := {*used, *(element for _, element in self.constants)} - elements:
            raise InputError(f'"{min(strangers)}" is not in the model\'s domain.')
        for predicate, row in self.facts:
            if len(row) != len(predicate.roles):
                raise InputError(f'"{predicate.name}" takes {len(predicate.roles)} arguments.')

    @classmethod
    def of(
        cls,
        domain: Iterable[str],
        relations: Mapping[Predicate, Iterable[Sequence[str]]],
        constants: Mapping[Const, str] | None = None,
    ) -> Model:
        facts = [(p, row) for p, rows in relations.items() for row in sorted(map(tuple, rows))]
        return cls(tuple(domain), tuple(facts), tuple((constants or {}).items()))

    @property
    def relations(self) -> dict[Predicate, list[tuple[str, ...]]]:
        """The extension of each predicate that is true of something."""
        extensions: dict[Predicate, list[tuple[str, ...]]] = {}
        for predicate, row in self.facts:
            extensions.setdefault(predicate, []).append(row)
        return extensions


def numbered_model(
    size: int,
    denotations: Mapping[Const, int],
    facts: Iterable[tuple[Predicate, Sequence[int]]],
    many: Sequence[int] = (),
) -> Model:
    """A model from numbered elements. Each is called by its proper name, or else e1, e2, ..."""
    names = {element: c.name for c, element in denotations.items() if c.proper}
    taken = {constant.name for constant in denotations}
    spare = (name for number in count(1) if (name := f"e{number}") not in taken)
    names.update(zip([e for e in range(size) if e not in names], islice(spare, size), strict=False))
    return Model(
        tuple(names[element] for element in range(size)),
        tuple((predicate, tuple(names[e] for e in row)) for predicate, row in facts),
        tuple((constant, names[element]) for constant, element in denotations.items()),
        tuple(many),
    )


def usual_many(total: int) -> int:
    return max(1, (total + 1) // 2)


def holds(f: Formula, model: Model) -> bool:
    """Whether a closed, settled formula is true in the model."""
    facts = set(model.facts)

    def value(term: Term, values: Mapping[Term, str]) -> str:
        if term in values:
            return values[term]
        if not isinstance(term, Const):
            raise unsettled(term)
        if term.name not in model.domain:
            raise InputError(f'The model has no "{term.name}".')
        return term.name

    def true(node: Formula, values: Mapping[Term, str]) -> bool:
        match node:
            case Atom(predicate, args):
                return (predicate, tuple([value(arg, values) for arg in args])) in facts
            case Quant():
                extended = ({**values, node.var: element} for element in model.domain)
                fitting = (inner for inner in extended if true(node.restrictor, inner))
                return _quantify(node, (true(node.body, inner) for inner in fitting), model)
            case And(parts):
                return all(true(part, values) for part in parts)
            case Or(parts):
                return any(true(part, values) for part in parts)
            case Not(body):
                return not true(body, values)
            case Implies(condition, consequence):
                return not true(condition, values) or true(consequence, values)
            case Iff(left, right):
                return true(left, values) == true(right, values)
            case Equal(one, other):
                return value(one, values) == value(other, values)
            case Among(term, members):
                return value(term, values) in [value(member, values) for member in members]
            case Compare(var, left, right, excess, factor):
                each = [{**values, var: element} for element in model.domain]
                return sum(true(left, v) - factor * true(right, v) for v in each) in excess
        raise unsettled(node)

    return true(f, dict(model.constants))


def _quantify(q: Quant, outcomes: Iterable[bool], model: Model) -> bool:
    """`outcomes` has the body's value for each thing that fits the restrictor."""
    if q.kind == "forall":
        return all(outcomes)
    if q.kind == "exists":
        return any(outcomes)
    listed = list(outcomes)
    total, hits = len(listed), sum(listed)
    match q.kind:
        case "the":
            return total == hits == 1
        case "most":
            return 2 * hits > total
        case "many" | "few":
            enough = model.many[total] if total < len(model.many) else usual_many(total)
            return (hits >= max(1, enough)) == (q.kind == "many")
    return hits in satisfiers(q)


def pruned(model: Model, f: Formula) -> Model:
    """The model without the facts that `f` can do without, which makes it easier to read."""
    if len(model.facts) <= _MOST_FACTS_PRUNED:
        for fact in reversed(model.facts):
            smaller = replace(model, facts=tuple(kept for kept in model.facts if kept is not fact))
            if holds(f, smaller):
                model = smaller
    return model
