"""Takes the meaning of a stem apart, into what it supposes and the test that an option must pass."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from grammar.markers import STATEMENT, is_blank, label_of, marker_name, note_of
from grammar.operations import (
    conjoin,
    constants,
    free_variables,
    map_children,
    own_terms,
    renumber,
    subformulas,
    transform,
)
from grammar.semantics.questions import has_modal
from grammar.terms import (
    TRUE,
    Among,
    And,
    Atom,
    Const,
    Equal,
    Formula,
    Given,
    Iff,
    Modal,
    Quant,
    Var,
)
from interpreter.games.questions.odds import Ranked, ranked
from interpreter.games.questions.statements import as_condition, asserted, plainly, with_unscoped
from scope.reader import Candidate

_OF_PREMISES = ("supposed", "suspended", "others_remain", "condition")
_ASTRAY = 0.05  # the odds of a phrase that has been attached outside its modal
Notes = tuple[tuple[str, Formula], ...]


@dataclass(frozen=True)
class Premise:
    """What a stem supposes, and the rules that it sets aside."""

    supposed: tuple[Formula, ...] = ()
    suspended: tuple[Formula, ...] = ()
    overrides: bool = False  # "if all the other rules stay in force"

    def __add__(self, other: Premise) -> Premise:
        return Premise(
            self.supposed + other.supposed,
            self.suspended + other.suspended,
            self.overrides or other.overrides,
        )


@dataclass(frozen=True)
class Test:
    """What an option must pass. A `condition` is a supposition with a blank for the option."""

    formula: Formula
    notes: Notes = ()
    conditions: tuple[Formula, ...] = ()

    def noted(self, label: str) -> list[Formula]:
        return [content for name, content in self.notes if name == label]

    @property
    def is_plain(self) -> bool:
        """Whether it asks only if something could or must be so."""
        return not asked_in(self.formula) and marker_name(self.formula) != "same_effect"

    @property
    def takes_statement(self) -> bool:
        nodes = (node for f in (self.formula, *self.conditions) for node in subformulas(f))
        return any(node == STATEMENT or marker_name(node) == "same_effect" for node in nodes)


def parted(candidates: Iterable[Candidate]) -> tuple[Ranked[Premise], Ranked[Test]]:
    """The readings of the supposition and those of the question vary apart."""
    parts = [(c.probability, found) for c in candidates if (found := _parts(c.raw))]
    premises = _recombined([(p, premise) for p, (premise, _) in parts])
    return premises, ranked((p * _plausibility(test), test) for p, (_, test) in parts)


def supposed_in(candidate: Candidate) -> Formula:
    """What a reading supposes, with its groups still whole, so that "they" can find them."""
    parts = _parts(candidate.scoping.formula)
    return conjoin(*parts[0].supposed) if parts else TRUE


def _recombined(premises: Sequence[tuple[float, Premise]]) -> Ranked[Premise]:
    """So do those of the clauses of a supposition."""
    if not premises:
        return ()
    best = premises[0][1]
    alike = [(p, each) for p, each in premises if len(each.supposed) == len(best.supposed)]
    found = ranked((p, replace(each, supposed=())) for p, each in alike)
    for place in range(len(best.supposed)):
        clauses = ranked(
            (p * odds, Premise((clause,)))
            for p, each in alike
            for odds, clause in with_unscoped(each.supposed[place])
        )
        found = combined(found, clauses)
    mass = sum(p for p, each in premises if each == best)
    others = ((p / mass, each) for p, each in premises if len(each.supposed) != len(best.supposed))
    return ranked([*found, *others])


def _parts(raw: Formula) -> tuple[Premise, Test] | None:
    notes: list[tuple[str, Formula]] = []

    def strip(f: Formula) -> Formula:
        if isinstance(f, Given) and (note := note_of(f)):
            notes.append((note[0], strip(note[1])))
            return strip(f.body)
        if isinstance(f, Given) and marker_name(f.aside) == "supposed":  # copied by "that cook"
            return strip(f.body)
        return map_children(f, strip)

    formula = transform(strip(raw), plainly)
    supposed = [content for label, content in notes if label == "supposed"]
    suspended = [content for label, content in notes if label == "suspended"]
    for q in reversed([node for node in subformulas(formula) if isinstance(node, Quant)]):
        bound = [f for f in supposed if q.var in free_variables(f)]
        if bound and q.kind in ("exists", "the"):
            said = conjoin(*bound)
            supposed = [*(f for f in supposed if f not in bound), replace(q, body=said)]
            formula = transform(formula, partial(_lowered, q.var, said))
            notes = [(label, _with_own_binder(q, said, f)) for label, f in notes]
    if any(map(free_variables, supposed + suspended)):
        return None
    premise = Premise(
        tuple(renumber(as_condition(asserted(f))) for f in supposed if not _mentions_option(f)),
        tuple(renumber(asserted(f)) for f in suspended),
        ("others_remain", TRUE) in notes,
    )
    conditions = [*filter(_mentions_option, supposed), *(f for n, f in notes if n == "condition")]
    rest = tuple(note for note in notes if note[0] not in _OF_PREMISES)
    if not any(free_variables(f) for _, f in rest):  # so that one meaning is one test
        formula, rest = renumber(formula), tuple((label, renumber(f)) for label, f in rest)
    return premise, Test(formula, rest, tuple(conditions))


def _mentions_option(f: Formula) -> bool:
    return STATEMENT in subformulas(f) or any(map(is_blank, constants(f)))


def combined(first: Ranked[Premise], second: Ranked[Premise]) -> Ranked[Premise]:
    return ranked((p * q, a + b) for (p, a), (q, b) in product(first, second))


def _lowered(var: Var, supposed: Formula, f: Formula) -> Formula:
    return _with_own_binder(f, supposed, f.body) if isinstance(f, Quant) and f.var == var else f


def _with_own_binder(q: Quant, supposed: Formula, f: Formula) -> Formula:
    """After "if Al is on a crew", "that crew" is the one that he is on in each arrangement."""
    if q.var not in free_variables(f):
        return f
    if has_modal(f) or isinstance(f, And) or any(map(label_of, subformulas(f))):
        return map_children(f, lambda child: _with_own_binder(q, supposed, child))
    return Quant("the", q.var, conjoin(q.restrictor, supposed), f)


def asked_in(f: Formula) -> Quant | None:
    """The outermost quantifier that asks a question."""
    return next((n for n in subformulas(f) if isinstance(n, Quant) and label_of(n)), None)


def _plausibility(test: Test) -> float:
    """In "who could sit next to Al", it is not the sitting alone that is possible."""
    for node in subformulas(test.formula):
        if isinstance(node, Iff) and isinstance(node.right, Among):  # a stem gives no cast
            return _ASTRAY
        if isinstance(node, Equal) and all(isinstance(t, Const) for t in own_terms(node)):
            return _ASTRAY**2  # "that cook" is not one who has a name
        if isinstance(node, Quant) and label_of(node) and _has_stray_modal(node):
            return _ASTRAY**2
        if isinstance(node, And) and has_modal(node):
            outside = (n for part in node.parts if not has_modal(part) for n in subformulas(part))
            if any(
                isinstance(n, Atom)
                and (n.predicate.kind == "verb" or n.predicate.kind != "noun" and n.args[1:])
                for n in outside
            ):
                return _ASTRAY
    return 1.0


def _has_stray_modal(asked: Quant) -> bool:
    """In "the cooks on the crew that could sing", it is not the crew that could."""
    modals = [node for node in subformulas(asked.body) if isinstance(node, Modal)]
    is_of_them = (asked.var in free_variables(m) or _mentions_option(m) for m in modals)
    return bool(modals) and not any(is_of_them) and any(m.body != TRUE for m in modals)
