"""What can be done need not be done, so "can swim" is a verb of its own that swimming implies.

A text that only forbids ("cannot swim") needs no such verb, and keeps the plain one.
"""

from dataclasses import replace

from grammar.operations import map_children, requantify, subformulas
from grammar.terms import And, Atom, Formula, Implies, Modal, Not, Predicate, Quant
from scope.places import is_negative, places

_PREFIX = "can_"


def grants(raw: Formula) -> bool:
    """Whether the formula says that something can be, or makes that a condition."""
    return any(_is_can(p.node) and not _is_denied(p.above) for p in places(raw))


def _is_can(node: Formula) -> bool:
    """What "can be neither first nor last" is granted nothing."""
    return isinstance(node, Modal) and node.force == "can" and not _only_denies(node.body)


def _only_denies(f: Formula) -> bool:
    if isinstance(f, Quant) and f.kind == "the":
        return _only_denies(f.body)
    return all(map(_only_denies, f.parts)) if isinstance(f, And) else isinstance(f, Not)


def _is_denied(above: tuple[Formula, ...]) -> bool:
    denials = (isinstance(n, Not) or (isinstance(n, Quant) and _limits(n)) for n in above)
    return sum(denials) % 2 == 1


def _limits(q: Quant) -> bool:
    """ "At most two can sing" forbids, as "none can" does."""
    return is_negative(q) or (q.count is not None and q.count.low == 0)


def with_abilities(raw: Formula) -> Formula:
    """Rename what stands under each "can"."""
    if isinstance(raw, Modal) and _is_can(raw):
        has_verb = any(map(_is_verb, subformulas(raw)))
        return _possible(raw.body, nouns=not has_verb)
    return map_children(raw, with_abilities)


def _is_verb(node: Formula) -> bool:
    return isinstance(node, Atom) and node.predicate.kind == "verb"


def _possible(f: Formula, nouns: bool) -> Formula:
    match f:
        case Atom(predicate, args) if nouns or predicate.kind != "noun":
            participle = predicate.participle and f"{_PREFIX}be_{predicate.participle}"
            able = replace(predicate, name=_PREFIX + predicate.name, participle=participle)
            return f if predicate.kind in ("order", "rank") and not nouns else Atom(able, args)
        case Quant() if f.source and f.source.words != "only":  # its noun is as it is described
            return requantify(f, with_abilities(f.restrictor), _possible(f.body, nouns))
        case Implies(condition, consequence):
            return Implies(with_abilities(condition), _possible(consequence, nouns))
    return map_children(f, lambda child: _possible(child, nouns))


def deed_of(predicate: Predicate) -> Predicate | None:
    """ "Swim" for "can swim"."""
    if not predicate.name.startswith(_PREFIX):
        return None
    participle = predicate.participle.removeprefix(f"{_PREFIX}be_")
    return replace(predicate, name=predicate.name.removeprefix(_PREFIX), participle=participle)
