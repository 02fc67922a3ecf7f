"""All the scopings of five quantifiers, beside NLTK's `CooperStore`.

Each side makes all 120 formulas. NLTK gets "all" and "exists", its only quantifiers. Ours are five
different ones, since scopal lists quantifiers that commute in one order only.
"""

from collections.abc import Iterator
from math import factorial

from benchmarks.inputs import Inputs
from benchmarks.measuring import Row, beside, cpu_time
from grammar.terms import Atom, Count, Formula, Predicate, Quant, QuantKind, Var
from grammar.unscoped import Stored
from scope.choices import explore
from scope.retrieval import Decision, Retrieval

_KINDS: list[tuple[QuantKind, Count | None]] = [
    ("forall", None),
    ("exists", None),
    ("most", None),
    ("count", Count(2, 2)),
    ("count", Count(3, None)),
]
_ORDERS = factorial(len(_KINDS))


def _stored() -> Formula:
    variables = tuple(map(Var, range(len(_KINDS))))
    f: Formula = Atom(Predicate("send", "verb", ("subj", "obj", "for", "in", "to")), variables)
    for x, (kind, count) in zip(variables, _KINDS, strict=True):
        noun = Atom(Predicate(f"noun{x.index}", "noun", ("subj",)), (x,))
        f = Stored(Quant(kind, x, noun, f, count))
    return f


def _unranked(decision: Decision) -> list[float]:
    return [0.0] * len(decision.moves)


def scopings(_: Inputs) -> Iterator[Row]:
    from nltk.sem.cooper_storage import CooperStore
    from nltk.sem.logic import Expression

    meaning = _stored()
    operators = (r"\P.all x.(noun{}(x) -> P(x))", r"\P.exists x.(noun{}(x) & P(x))")
    store = {
        "CORE": Expression.fromstring("send(z0, z1, z2, z3, z4)"),
        "STORE": [
            Expression.fromstring(f"bo({operators[n % 2].format(n)}, z{n})")
            for n in range(len(_KINDS))
        ],
    }

    def ours() -> None:
        found, _ = explore([(0.0, Retrieval(meaning, _unranked, ""))], 10 * _ORDERS)
        assert len(found) == _ORDERS

    def theirs() -> None:
        cooper = CooperStore(store)
        cooper.s_retrieve()
        assert len(cooper.readings) == _ORDERS

    work = "All scopings of five quantifiers"
    yield beside(work, cpu_time(ours, 9), "NLTK's CooperStore", cpu_time(theirs, 3), 20)
