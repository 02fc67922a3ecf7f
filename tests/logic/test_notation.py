"""Printing formulas, and reading them back."""

import random

import pytest
from logic_builders import (
    ann,
    at_least,
    at_most,
    between,
    bo,
    both,
    cat,
    dog,
    either,
    every,
    exactly,
    most,
    no,
    random_formula,
    see,
    some,
    the,
    word,
    x,
    y,
)

from grammar.errors import InputError, LimitError
from grammar.formula_syntax import MAX_DEPTH, parse_formula, plain
from grammar.printing import show, show_all
from grammar.terms import (
    FALSE,
    TRUE,
    Among,
    Compare,
    Const,
    Count,
    Equal,
    Given,
    Implies,
    Modal,
    Not,
    Quant,
    Source,
    Var,
)
from grammar.unscoped import Island, Stored

PRINTED = [
    (
        every(x, cat(x), some(y, dog(y), see(x, y))),
        "∀x (cat(x) → ∃y (dog(y) ∧ see(x, y)))",
        "all x (cat(x) -> some y (dog(y) & see(x, y)))",
    ),
    (no(y, cat(y)), "¬∃x cat(x)", "~some x cat(x)"),
    (exactly(2)(x, cat(x)), "∃=2 x cat(x)", "exactly 2 x cat(x)"),
    (at_least(2)(x, cat(x)), "∃≥2 x cat(x)", "at least 2 x cat(x)"),
    (at_most(2)(x, cat(x)), "∃≤2 x cat(x)", "at most 2 x cat(x)"),
    (between(2, 4)(x, cat(x)), "∃2..4 x cat(x)", "between 2 and 4 x cat(x)"),
    (the(x, cat(x), Not(dog(x))), "[the x: cat(x)] ¬dog(x)", "[the x: cat(x)] ~dog(x)"),
    (most(x, cat(x), dog(x)), "[most x: cat(x)] dog(x)", "[most x: cat(x)] dog(x)"),
    (some(x, Among(x, (ann, bo))), "∃x (x ∈ {Ann, Bo})", "some x (x in {Ann, Bo})"),
    (both(Not(Equal(ann, bo)), FALSE), "Ann ≠ Bo ∧ ⊥", "Ann != Bo & false"),
    (
        Implies(either(cat(ann), both(dog(ann), dog(bo))), TRUE),
        "(cat(Ann) ∨ (dog(Ann) ∧ dog(Bo))) → ⊤",
        "(cat(Ann) | (dog(Ann) & dog(Bo))) -> true",
    ),
    (
        Compare(x, cat(x), dog(x), Count(1, None)),
        "#{x: cat(x)} > #{x: dog(x)}",
        "#{x: cat(x)} > #{x: dog(x)}",
    ),
    (
        Compare(x, cat(x), dog(x), Count(0, None), 2),
        "#{x: cat(x)} ≥ 2 × #{x: dog(x)}",
        "#{x: cat(x)} >= 2 * #{x: dog(x)}",
    ),
    (
        Compare(x, cat(x), dog(x), Count(0, 3)),
        "#{x: cat(x)} = #{x: dog(x)} + 0..3",
        "#{x: cat(x)} = #{x: dog(x)} + 0..3",
    ),
    (see(Const("Zoë"), Const("9 A.M.")), "see(Zoë, 9_AM)", "see(Zoe, 9_AM)"),
    (some(x, see(x, Const("x"))), "∃x see(x, x_)", "some x see(x, x_)"),
    (Equal(Const("all"), Const("allotment")), "all_ = allotment", "all_ = allotment"),
    (word("all")(Const("in")), "all(in)", "all(in)"),
]


@pytest.mark.parametrize(("formula", "unicode", "ascii"), PRINTED)
def test_each_construction_prints_and_reads_back(formula, unicode, ascii):
    assert (show(formula), show(formula, "ascii")) == (unicode, ascii)
    assert parse_formula(unicode) == plain(formula)
    assert parse_formula(ascii) == plain(formula, "ascii")


def test_latex_escapes_names():
    formula = at_least(2)(x, word("cook", modifiers=("pastry",))(x), see(x, Const("50% {Zoë}")))
    assert show(formula, "latex") == (
        r"\exists^{\geq 2} x\, (\mathrm{pastry\_cook}(x) \land \mathrm{see}(x, \textrm{50\_Zoë}))"
    )


def test_different_words_never_share_a_symbol():
    noun, verb, transitive = word("cook"), word("cook", "verb"), word("cook", "verb", "subj obj")
    atoms = [transitive(ann, bo), verb(ann), noun(ann)]
    assert show_all(atoms) == ["cook_verb_2(Ann, Bo)", "cook_verb(Ann)", "cook(Ann)"]
    assert show_all(atoms[::-1]) == show_all(atoms)[::-1]
    assert show(see(Const("O'Neil"), Const("O Neil"))) == "see(O_Neil_2, O_Neil)"
    assert show(see(Const("Zoë"), Const("Zoe")), "ascii") == "see(Zoe_2, Zoe)"


def test_variables_do_not_run_out():
    formula = TRUE
    for index in range(8):
        formula = every(Var(index), TRUE, formula)
    assert show(formula) == "∀x ∀y ∀z ∀u ∀v ∀w ∀x1 ∀x2 ⊤"


def test_unscoped_and_raw_nodes_print():
    stored = Stored(Quant("forall", x, cat(x), dog(x), source=Source("each", (0, 4))))
    assert show(Island(stored)) == "Island(<each x: cat(x)> dog(x))"
    assert show(Given(cat(ann), Modal("can", dog(bo)))) == "Given(cat(Ann); Can(dog(Bo)))"


def test_precedence_and_spacing():
    assert parse_formula("~p(A)&q(A)|r()->s()->t()<->p(B)") == parse_formula(
        "((((~p(A)) ∧ q(A)) ∨ r()) → (s() → t())) ↔ p(B)"
    )
    assert parse_formula("all who(some x(see(who,x)))") == plain(every(x, TRUE, some(y, see(x, y))))


@pytest.mark.parametrize("style", ["unicode", "ascii"])
def test_random_formulas_read_back(style):
    rng = random.Random(1)
    for _ in range(300):
        formula = random_formula(rng, 4)
        assert parse_formula(show(formula, style)) == plain(formula, style)


def test_damaged_text_is_read_or_refused():
    rng, refused = random.Random(2), 0
    for _ in range(400):
        text = show(random_formula(rng, 2), rng.choice(["unicode", "ascii"]))
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *"()[]{}~&|=#:,.²9x \n\0"]) + text[at + 1 :]
        try:
            formula = parse_formula(text)
        except InputError:
            refused += 1
        else:
            assert parse_formula(show(formula)) == plain(formula)
    assert 200 < refused < 400


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("", 0, "Expected a formula"),
        ("cat(Ann) & ", 10, "Expected a formula"),
        ("all x (cat(x)", 13, 'Expected a connective or ")"'),
        ("cat(Ann) dog(Bo)", 9, "Expected a connective or the end"),
        ("cat(Ann Bo)", 8, 'Expected ","'),
        ("cat(Ann) $ dog(Bo)", 9, "Expected a connective"),
        ("exactly two x cat(x)", 8, "Expected a number"),
        ("all x cat(x) -> dog(x)", 20, "No quantifier binds x"),
        ("between 4 and 2 x cat(x)", 8, "The smaller number"),
    ],
)
def test_errors_point_at_the_fault(text, column, message):
    with pytest.raises(InputError) as caught:
        parse_formula(text)
    line, caret, explanation = str(caught.value).split("\n")
    assert (line, caret) == (text, " " * column + "^")
    assert explanation.startswith(message)


def test_limits():
    deepest = "~" * MAX_DEPTH + "cat(Ann)"
    assert show(parse_formula(deepest), "ascii") == deepest
    for text in ("~" * 5000 + "p()", "p() & " * 20_000, f"exactly {'9' * 5000} x p(x)"):
        with pytest.raises(LimitError):
            parse_formula(text)
