"""English from formulas."""

import random

import pytest
from logic_builders import (
    ann,
    at_least,
    between,
    bo,
    both,
    cat,
    cy,
    dog,
    either,
    every,
    exactly,
    most,
    no,
    random_formula,
    red,
    see,
    some,
    the,
    word,
    x,
    y,
)

from grammar.errors import InputError
from grammar.terms import Among, Compare, Const, Count, Equal, Iff, Implies, Modal, Not
from interpreter import Formula, Interpreter
from interpreter.paraphrase import paraphrase
from scope.logic import equivalent

owner = word("owner", roles="subj of")
give = word("give", "verb", "subj obj to", ("gladly",))
CASES = [
    (give(ann, bo, cy), "Ann gives Bo gladly to Cy."),
    (Not(see(ann, bo)), "Ann does not see Bo."),
    (Not(word("choose", "verb", "obj")(bo)), "Bo is not chosen."),
    (word("be", "verb", "subj next_to")(ann, bo), "Ann is next to Bo."),
    (owner(ann, bo), "Ann is an owner of Bo."),
    (see(Const("he", False), Const("she", False)), "He sees her."),
    (word("unicorn")(Const("van Dyck")), "van Dyck is a unicorn."),
    (word("taller", "order", "subj than")(ann, bo), "Ann is taller than Bo."),
    (
        word("after", "order", "subj than", (), Count(2, None), "day")(ann, bo),
        "Ann is at least 2 days after Bo.",
    ),
    (word("newest", "rank", distance=Count(2, 2))(ann), "Ann is second newest."),
    (Not(Among(ann, (bo, cy))), "Ann is not one of {Bo, Cy}."),
    (no(x, both(red(x), cat(x)), see(x, bo)), "There is no red cat x such that x sees Bo."),
    (exactly(1)(x, cat(x)), "There is exactly 1 cat x."),
    (at_least(2)(x, word("child")(x)), "There are at least 2 children x."),
    (between(1, 3)(x, owner(x, bo)), "There are between 1 and 3 owners x of Bo."),
    (the(x, cat(x), Not(Equal(x, bo))), "For the one cat x, x is not Bo."),
    (
        most(x, both(cat(x), see(x, bo)), red(x)),
        "For most cats x such that x sees Bo, x is red.",
    ),
    (some(x, cat(x), see(x, Const("X"))), "There is a cat y such that y sees X."),
    (
        both(either(cat(ann), dog(ann)), red(ann)),
        "[Ann is a cat or Ann is a dog] and Ann is red.",
    ),
    (
        Implies(some(x, cat(x)), Not(Iff(red(ann), red(bo)))),
        "If [there is a cat x], then it is not the case that "
        "[Ann is red if and only if Bo is red].",
    ),
    (
        both(every(x, cat(x), red(x)), red(bo)),
        "[For each cat x, x is red] and Bo is red.",
    ),
    (
        Compare(x, cat(x), dog(x), Count(0, None), 2),
        "The number of [cats x] is at least 2 times the number of [dogs y].",
    ),
    (Formula.parse("~p(Ann, Bo)").term, '"p" does not hold of (Ann, Bo).'),
]


@pytest.mark.parametrize(("formula", "english"), CASES)
def test_wording(formula, english):
    assert paraphrase(formula) == english


def test_readings_differ_in_their_words():
    readings = Interpreter().read("Each guard watches a gate.").readings
    assert [reading.formula.paraphrase() for reading in readings] == [
        "For each guard x, there is a gate y such that x watches y.",
        "There is a gate x such that for each guard y, y watches x.",
    ]


def test_formulas_with_one_paraphrase_are_equivalent():
    rng, seen, repeats = random.Random(6), {}, 0
    for _ in range(3000):
        formula = random_formula(rng, rng.choice((1, 2)))
        earlier = seen.setdefault(paraphrase(formula), formula)
        if earlier != formula:
            repeats += 1
            assert equivalent(earlier, formula), paraphrase(formula)
    assert repeats > 50


@pytest.mark.parametrize("formula", [cat(y), Modal("can", cat(ann))])
def test_unsettled_formulas_are_refused(formula):
    with pytest.raises(InputError, match="closed, settled"):
        paraphrase(formula)
