"""Time `equivalent` beside Z3 alone, on the two scopings of every pair of quantifiers.

Z3 gets the plain first-order formulas, already parsed, in a warm context. Each time is that of
the better of two runs, but a pair that is left undecided runs once.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from statistics import median
from time import process_time

import z3

from benchmarks.inputs import Inputs
from benchmarks.measuring import Row, beside
from grammar.terms import Atom, Count, Formula, Predicate, Quant, QuantKind, Var
from scope.logic import equivalent

Determiner = tuple[QuantKind, Count | None]
COUNTS = [(0, 0), (1, 1), (2, 2), (3, 3), (2, None), (3, None), (0, 1), (0, 2), (2, 3), (4, 4)]
DETERMINERS: list[Determiner] = [("forall", None), ("exists", None)]
DETERMINERS += [("count", Count(low, high)) for low, high in COUNTS]
DECLARATIONS = (
    "(declare-sort U 0)(declare-fun guard (U) Bool)(declare-fun gate (U) Bool)"
    "(declare-fun watch (U U) Bool)"
)
Z3_EFFORT = 300_000


def scopings(first: Determiner, second: Determiner) -> tuple[Formula, Formula]:
    x, y = Var(0), Var(1)
    guard = Atom(Predicate("guard", "noun", ("subj",)), (x,))
    gate = Atom(Predicate("gate", "noun", ("subj",)), (y,))
    watch = Atom(Predicate("watch", "verb", ("subj", "obj")), (x, y))
    guards = partial(Quant, first[0], x, guard, count=first[1])
    gates = partial(Quant, second[0], y, gate, count=second[1])
    return guards(gates(watch)), gates(guards(watch))


def plain(f: Formula) -> str:
    """SMT-LIB, with counting spelt out by equality."""
    if isinstance(f, Atom):
        variables = " ".join(f"v{arg.index}" for arg in f.args if isinstance(arg, Var))
        return f"({f.predicate.name} {variables})"
    assert isinstance(f, Quant)
    var, halves = f"v{f.var.index}", f"{plain(f.restrictor)} {plain(f.body)}"
    if f.kind == "forall":
        return f"(forall (({var} U)) (=> {halves}))"

    def at_least(number: int) -> str:
        copies = [f"{var}_{n}" for n in range(number)]
        claims = [f"(let (({var} {copy})) (and {halves}))" for copy in copies]
        claims += [f"(not (= {a} {b}))" for a, b in combinations(copies, 2)]
        binders = "".join(f"({copy} U)" for copy in copies)
        return f"(exists ({binders}) (and {' '.join(claims)}))" if copies else "true"

    count = f.count or Count(1, None)
    upper = "true" if count.high is None else f"(not {at_least(count.high + 1)})"
    return f"(and {at_least(count.low)} {upper})"


def z3_alone(difference: z3.AstVector) -> bool | None:
    solver = z3.SimpleSolver()
    solver.set("rlimit", Z3_EFFORT)
    solver.add(difference)
    outcome = solver.check()
    return None if outcome == z3.unknown else outcome == z3.unsat


def timed(decide: Callable[[], bool | None]) -> tuple[float, bool | None]:
    times = []
    for _ in range(2):
        start = process_time()
        outcome = decide()
        times.append(process_time() - start)
        if outcome is None:
            break
    return min(times), outcome


def pairs(_: Inputs) -> Iterator[Row]:
    ours, theirs = [], []
    for pair in product(DETERMINERS, repeat=2):
        f, g = scopings(*pair)
        difference = z3.parse_smt2_string(f"{DECLARATIONS}(assert (xor {plain(f)} {plain(g)}))")
        ours.append(timed(partial(equivalent, f, g)))
        theirs.append(timed(partial(z3_alone, difference)))
        if {ours[-1][1], theirs[-1][1]} == {True, False}:
            raise SystemExit(f"The verdicts differ on {pair}.")
    our_time, z3_time = (median(time for time, _ in results) for results in (ours, theirs))
    yield beside("Equivalence of two readings, median", our_time, "Z3 alone", z3_time, 10)
    left, z3_left = (sum(found is None for _, found in results) for results in (ours, theirs))
    work = f"Undecided, of {len(ours)} pairs of quantifiers"
    yield Row(work, str(left), f"Z3 alone: {z3_left}", target="0", met=not left)
