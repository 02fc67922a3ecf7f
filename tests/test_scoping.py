"""Retrieval gives every closed scoping and no other, and the critic ranks them."""

import random

import pytest

from grammar.formula_syntax import parse_formula, plain
from grammar.operations import free_variables, subformulas
from grammar.unscoped import Contrast, Island, Slot, Stored
from interpreter import Interpreter
from scope.logic import equivalent, relate

SCOPAL = Interpreter()


def readings(text, top=10):
    result = SCOPAL.read(text, top)
    assert result.status == "ok", result.problem
    return [reading.formula.term for reading in result.readings]


def labels(text):
    return [pair.label for pair in SCOPAL.read(text).pairs]


def same(reading, formula):
    return equivalent(plain(reading), parse_formula(formula)) is True


def test_each_goes_wide():
    first, second = readings("Each guard watches a gate.")
    assert same(first, "all x (guard(x) -> some y (gate(y) & watch(x, y)))")
    assert same(second, "some y (gate(y) & all x (guard(x) -> watch(x, y)))")
    assert labels("Each guard watches a gate.") == ["FIRST"]


def test_a_setting_goes_wide():
    best = readings("Exactly four judges sit on a panel.")[0]
    assert same(best, "some y (panel(y) & exactly 4 x (judge(x) & sit_on(x, y)))")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("A tailor opens a shop.", "EQUIVALENT"),
        ("Shelf 1 holds a vase and shelf 2 holds exactly two bowls.", "INDEPENDENT"),
    ],
)
def test_one_reading(text, label):
    assert len(readings(text)) == 1
    assert labels(text) == [label]


def test_a_nested_store_has_five_scopings():
    candidates = SCOPAL.reader.analyse("Every agent of a firm saw most samples.").candidates
    scopings = {c.formula for c in candidates if c.parse is candidates[0].parse}
    assert len(scopings) == 5
    assert not any(map(free_variables, scopings))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A cook who greets every guest sings.", 1),
        ("Every cook who greets a guest sings.", 2),
        ("If every cook sings, Al dances.", 1),
        ("If a cook sings, Al dances.", 2),
        ("Every mural is not restored.", 2),
        ("Some mural is not restored.", 1),
        ("Al does not water any fern.", 1),
    ],
)
def test_islands_and_negation(text, count):
    candidates = SCOPAL.reader.analyse(text).candidates
    assert len({c.formula for c in candidates if c.parse is candidates[0].parse}) == count


def random_sentence(rng):
    def phrase(depth):
        determiner, ending = rng.choice(
            [("a", ""), ("every", ""), ("no", ""), ("the", ""), ("any", ""), ("most", "s")]
            + [("exactly two", "s"), ("at least one", ""), ("each", "")]
        )
        noun = f"{determiner} {rng.choice(['pilot', 'tailor', 'kitten'])}{ending}"
        if not depth or rng.random() < 0.5:
            return rng.choice([noun, noun, noun, "Ann or Bo", "her kitten"])
        return f"{noun} {rng.choice(['of', 'near', 'that greeted'])} {phrase(depth - 1)}"

    def clause():
        verb = rng.choice(["greeted", "did not greet", "cannot greet"])
        tail = rng.choice(["", "", " before Cy", f" near {phrase(0)}"])
        return f"{phrase(1)} {verb} {rng.choice([phrase(2), phrase(1), 'it'])}{tail}"

    return rng.choice([clause(), f"if {clause()}, {clause()}", f"{clause()} and {clause()}"]) + "."


@pytest.mark.parametrize("seed", range(40))
def test_every_reading_is_closed_and_has_an_empty_store(seed):
    candidates = SCOPAL.reader.analyse(random_sentence(random.Random(seed))).candidates
    assert sum(candidate.probability for candidate in candidates) == pytest.approx(1)
    for candidate in candidates:
        assert not free_variables(candidate.formula)
        nodes = subformulas(candidate.formula)
        assert not any(isinstance(node, Stored | Slot | Contrast | Island) for node in nodes)


def test_unseen_words_are_guessed_and_named():
    result = SCOPAL.read("Every zorbler polishes a quindle.")
    assert len(result.readings) == 2
    assert result.guessed == ("zorbler", "quindle")


def test_a_failure_points_at_the_words():
    result = SCOPAL.read("Every the greets cook a.")
    assert result.status != "ok"
    assert result.readings == ()
    assert "the" in result.text[slice(*result.problem.span)]


def test_all_with_a_plural_is_every():
    [plural], [singular] = (
        readings("All otters are swimmers."),
        readings("Every otter is a swimmer."),
    )
    assert equivalent(plural, singular)


def test_variables_are_not_captured():
    [everyone] = readings("Every pilot admires every pilot.")
    [himself] = readings("Every pilot admires himself.")
    assert same(everyone, "all x (pilot(x) -> all y (pilot(y) -> admire(x, y)))")
    assert relate(everyone, himself).kind == "first stronger"


def test_a_sentence_does_not_change_the_next():
    before = SCOPAL.read("Every cook who owns a boat paints it.")
    SCOPAL.read("Al sings, and Bo does too.")
    assert SCOPAL.read("Every cook who owns a boat paints it.") == before


def test_a_quantifier_in_a_restrictor_leaves_nothing_free():
    anyone, one_boat = readings("Every owner of a boat waves.")
    assert same(anyone, "all x (some y (boat(y) & owner_of(x, y)) -> wave(x))")
    assert same(one_boat, "some y (boat(y) & all x (owner_of(x, y) -> wave(x)))")


def test_too_many_scopings_are_cut():
    result = SCOPAL.read(
        "Every clerk in a branch of every bank sent a copy of each form "
        "to a manager of every team in a city."
    )
    assert len(result.readings) == 10
    assert result.cut


def test_a_long_sentence_is_read():
    assert readings(
        "Each of the six painters who work in the studio near the river shows "
        "at least one canvas in the hall on Monday or on Friday."
    )


def test_the_subject_of_a_conditional_prohibition_is_generic():
    best = readings("A tram is not cleaned unless Al sings.")[0]
    assert same(best, "¬sing(Al) → ∀x (tram(x) → ¬cleaned(x))")
