"""Each export, against the tool that reads it."""

import json
import random
import re
import shutil
import subprocess
from itertools import product

import pytest
import z3
from logic_builders import (
    PLAIN,
    ann,
    at_least,
    between,
    bo,
    both,
    cat,
    dog,
    exactly,
    most,
    random_formula,
    see,
    some,
    word,
    x,
    y,
    z,
)
from nltk.sem import Assignment, Expression, Valuation
from nltk.sem import Model as NltkModel
from nltk.sem.logic import read_logic

from grammar.errors import InputError, LimitError
from grammar.terms import FALSE, TRUE, Compare, Const, Count, Equal, Iff, Modal, Not
from interpreter import Formula, Interpreter
from interpreter.formats import (
    FORMATS,
    InexpressibleError,
    encode,
    encode_problem,
    from_json,
    to_json,
    to_nltk,
    to_z3,
    z3_theory,
)
from interpreter.formats.first_order import MAX_NUMERAL, first_order
from scope.logic import Model, holds

FIRST_ORDER = ("nltk", "tptp", "smtlib")
needs_eprover = pytest.mark.skipif(not shutil.which("eprover"), reason="eprover is not installed")


def z3_refutes(script):
    solver = z3.Solver()
    solver.set(rlimit=5_000_000)
    solver.from_string(script)
    return {"unsat": True, "sat": False}[str(solver.check())]


def eprover_refutes(problem):
    command = ["eprover", "--auto", "--silent", "--processed-clauses-limit=1000"]
    run = subprocess.run(command, input=problem, capture_output=True, text=True, timeout=60)
    status = re.search(r"SZS status (\w+)", run.stdout)
    assert status, run.stderr
    # E may run out of clauses to try where there is no proof.
    return status[1] in ("Theorem", "Unsatisfiable", "ContradictoryAxioms")


PROVERS = [
    pytest.param("smtlib", z3_refutes, id="z3"),
    pytest.param("tptp", eprover_refutes, id="eprover", marks=needs_eprover),
]


@pytest.fixture(scope="module")
def scopal():
    return Interpreter()


def test_each_format_has_its_own_spelling():
    f = Formula.parse("all x (cat(x) -> some y see(x, y, Ann))")
    assert encode(f, "nltk") == "all x.(cat(x) -> exists y.see(x,y,Ann))"
    assert encode(f, "tptp") == (
        "fof(formula, axiom, ! [X] : (p_cat(X) => ? [Y] : p_see(X,Y,c_Ann)))."
    )
    assert encode(f, "smtlib").splitlines() == [
        "(declare-sort Entity 0)",
        "(declare-const c_Ann Entity)",
        "(declare-fun p_cat (Entity) Bool)",
        "(declare-fun p_see (Entity Entity Entity) Bool)",
        "(assert (forall ((x Entity)) (=> (p_cat x) (exists ((y Entity)) (p_see x y c_Ann)))))",
    ]


def test_problems_for_people():
    assert encode_problem([cat(ann)], cat(bo), "unicode").splitlines() == [
        "premise 1: cat(Ann)",
        "background 1: Ann ≠ Bo",
        "hypothesis: cat(Bo)",
    ]
    assert encode_problem([TRUE], FALSE, "latex").splitlines() == [
        r"\begin{array}{ll}",
        r"\textrm{premise 1} & \top \\",
        r"\textrm{hypothesis} & \bot",
        r"\end{array}",
    ]


def random_formulas(number, depth):
    rng = random.Random(3)
    quantifiers = [*PLAIN, between(1, 2), at_least(0)]
    return [random_formula(rng, depth, (), quantifiers, compare=False) for _ in range(number)]


def test_nltk_finds_the_same_truth_values():
    rng, things, values = random.Random(4), ("a", "b", "c"), []
    names = {ann: "a", bo: "b", Const("it", proper=False): "b"}
    for f in random_formulas(150, 3):
        facts = {
            atom.predicate: frozenset(
                row for row in product(things, repeat=len(atom.args)) if rng.random() < 0.5
            )
            for atom in (cat(x), dog(x), see(x, y))
        }
        valuation = Valuation(
            [(p.name, set(rows)) for p, rows in facts.items()]
            + [(name.name, thing) for name, thing in names.items()]
        )
        domain = set(things)
        values.append(NltkModel(domain, valuation).satisfy(to_nltk(f), Assignment(domain)))
        assert values[-1] == holds(f, Model.of(things, facts, names)), encode(f, "unicode")
    assert 40 < sum(values) < 110


@needs_eprover
def test_eprover_and_z3_agree_on_random_problems():
    formulas, verdicts = random_formulas(40, 1), []
    for premise, hypothesis in zip(formulas[::2], formulas[1::2], strict=True):
        verdicts.append(z3_refutes(encode_problem([premise], hypothesis, "smtlib")))
        assert eprover_refutes(encode_problem([premise], hypothesis, "tptp")) == verdicts[-1]
    assert set(verdicts) == {True, False}


AWKWARD = [
    *("match", "and", "or", "not", "all", "exists", "iota", "let", "distinct", "true", "fof"),
    *("Entity", "A", "a", "e", "x", "X", "x1", "3", "9 A.M.", "O'Neil", "O Neil", "Zoë", "Zoe"),
    *("李", "a|b", 'say "hi"', "\\", ") (assert false", "%"),
]


def awkward_facts():
    """Each word, as a predicate, holds of its namesake and not of the word before."""
    pairs = zip(AWKWARD, AWKWARD[-1:] + AWKWARD[:-1], strict=True)
    return [both(word(a)(Const(a)), Not(word(a)(Const(b)))) for a, b in pairs]


@pytest.mark.parametrize(("format", "refutes"), PROVERS)
def test_provers_keep_awkward_names_apart(format, refutes):
    facts = awkward_facts()
    assert not refutes(encode(both(*facts), format))
    assert not refutes(encode_problem(facts, FALSE, format))
    assert refutes(encode_problem(facts, some(x, word("match")(x)), format))


def test_nltk_keeps_awkward_names_apart():
    expression = to_nltk(both(*awkward_facts()))
    assert expression.free() == set()
    assert len(expression.constants() | expression.predicates()) == 2 * len(AWKWARD)


def test_nltk_reads_a_problem():
    problem = encode_problem([cat(Const("A"))], Iff(TRUE, Not(FALSE)), "nltk")
    expected = ["cat(A_)", "all x.(x = x) <-> -exists x.-(x = x)"]
    assert read_logic(problem) == list(map(Expression.fromstring, expected))


ARGUMENTS = [
    (["Every cat purrs.", "Tom is a cat."], "Tom purrs.", "entailed"),
    (["No cat barks.", "Zoë is a cat."], "Zoë barks.", "contradicted"),
    (["Every match is on a table.", "O'Neil exits."], "A match is on a table.", "neutral"),
    (["A arrives before E.", "E arrives before I."], "I arrives before A.", "contradicted"),
    (["Ann sings loudly in Rome."], "Ann sings.", "entailed"),
    (["Ann is a cook."], "Ann cooks.", "neutral"),
    (["Exactly two cats purr."], "At least three cats purr.", "contradicted"),
    (["Ann is a cook.", "Bo is a cook."], "At least two cooks are cooks.", "entailed"),
    (["The cook sings.", "Ann is a cook."], "Ann sings.", "entailed"),
    (["Every cook sings."], "The cook sings.", "entailed"),
    (["Ann is a cook.", "Bo is a cook."], "The cook sings.", "contradicted"),
]


@pytest.mark.parametrize(("format", "refutes"), PROVERS)
@pytest.mark.parametrize(("premises", "hypothesis", "expected"), ARGUMENTS)
def test_provers_agree_with_our_verdict(scopal, premises, hypothesis, expected, format, refutes):
    ours = scopal.prove(premises, hypothesis)
    follows, clashes = (
        refutes(encode_problem(ours.premises, goal, format))
        for goal in (ours.hypothesis, Not(ours.hypothesis.term))
    )
    assert ours.verdict == expected
    assert (follows, clashes) == (expected == "entailed", expected == "contradicted")


@pytest.mark.parametrize("context", [None, z3.Context()], ids=["main", "own"])
def test_z3_vocabulary_constrains_the_formula(context):
    f = Formula.parse("exactly 1 x cat(x) & cat(Zoë) & dog(Bo)")
    theory = z3_theory([f], context)
    assert theory.formulas[0].eq(to_z3(f, context))
    assert theory.constants["Zoë"].sort() == theory.sort
    solver = z3.Solver(ctx=context)
    solver.add(to_z3(f, context), theory.functions["cat"](theory.constants["Bo"]))
    assert solver.check() == z3.sat
    solver.add(*theory.background)
    assert solver.check() == z3.unsat


def test_z3_takes_trivial_formulas():
    theory = z3_theory([TRUE, FALSE, Formula.parse("rain()")])
    assert list(map(str, theory.formulas)) == ["True", "False", "p_rain"]


@pytest.mark.parametrize("format", FIRST_ORDER)
def test_what_cannot_be_expressed_is_refused(format):
    with pytest.raises(InexpressibleError, match='"most"'):
        encode(most(x, cat(x), dog(x)), format)
    with pytest.raises(InexpressibleError, match="comparison"):
        encode_problem([Compare(x, cat(x), dog(x), Count(1, None))], None, format)
    for unsettled in (cat(x), Equal(x, ann), Modal("can", cat(ann))):
        with pytest.raises(InputError, match="closed, settled"):
            encode(unsettled, format)


def test_numeral_limits():
    largest = exactly(MAX_NUMERAL)(x, cat(x))
    assert str(to_nltk(largest)).count("cat(") == MAX_NUMERAL + 1
    assert z3.is_quantifier(to_z3(largest))
    with pytest.raises(LimitError, match=f"up to {MAX_NUMERAL}"):
        first_order(at_least(10**9)(x, cat(x)))
    with pytest.raises(LimitError, match="parts"):
        first_order(exactly(20)(y, dog(y), exactly(20)(z, dog(z), largest)))


def test_bad_calls():
    with pytest.raises(InputError, match=", ".join(FORMATS)):
        encode(TRUE, "prolog")
    with pytest.raises(InputError, match="Formula.parse"):
        encode("cat(Ann)", "tptp")


def test_json_restores_every_field(scopal):
    f = scopal.read("Exactly two hired cooks do not meet Ann.").readings[0].formula
    data = json.loads(json.dumps(to_json(f)))
    restored = from_json(data)
    assert (restored, restored.term) == (f, f.term)
    assert restored.term.source == f.term.source
    assert to_json(restored) == data
    rng = random.Random(5)
    for term in (random_formula(rng, 3) for _ in range(50)):
        assert from_json(json.loads(json.dumps(to_json(term)))).term == term


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "not 2"),
        ('"format": 1', '"version": 1', 'with a "format"'),
        ('"Quant"', '"Var"', "formula has the wrong type"),
        ('"kind": "count"', '"kind": "several"', "formula.kind has the wrong type"),
        ('"low": 2', '"low": true', "formula.count.low has the wrong type"),
        ('"low": 2', '"low": 3', "no range"),
        ('"low": 2, ', "", "lacks the field 'low'"),
        ('"low"', '"least"', "no field 'least'"),
        ('["subj"]', "[]", "one argument for each role"),
    ],
)
def test_damaged_json_is_refused(old, new, message):
    text = json.dumps(to_json(exactly(2)(x, cat(x))))
    with pytest.raises(InputError, match=message):
        from_json(json.loads(text.replace(old, new)))
