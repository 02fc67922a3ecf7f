"""Whole games: rules against brute force, rules left out, and the choice between readings."""

from itertools import permutations, product

import pytest

from interpreter.games.game import Game, Question
from interpreter.games.lessons import lessons
from interpreter.games.solving import solve
from scope.reader import Reader

READER = Reader()
QUEUE = (
    "Five barges—Ada, Bix, Cyd, Dov, and Eli—pass through a lock one at a time, each exactly once. "
    "The following conditions apply: "
)
CREWS = (
    "Each of five divers—Ada, Bix, Cyd, Dov, and Eli—is assigned to exactly one of two wrecks, "
    "the Kestrel and the Lark. Each wreck has at least one diver. The following conditions apply: "
)
BASKET = (
    "A cook selects at least one of five herbs: anise, basil, chervil, dill, and fennel. "
    "The following conditions apply: "
)


def arrangements(passage):
    model = solve(READER, Game("", passage)).model
    assert not model.omitted
    return len(model.session.valuations(model.constraints, list(model.world.cells), 200))


ORDER_RULES = {
    "Ada passes before Bix.": lambda a, b, c, d, e: a < b,
    "Ada passes immediately after Bix.": lambda a, b, c, d, e: a == b + 1,
    "Cyd passes neither first nor last.": lambda a, b, c, d, e: 0 < c < 4,
    "Exactly two barges pass between Ada and Eli.": lambda a, b, c, d, e: abs(a - e) == 3,
    "Ada passes before Bix or before Cyd, but not both.": lambda a, b, c, d, e: (a < b) != (a < c),
    "Dov passes third unless Eli passes first.": lambda a, b, c, d, e: d == 2 or e == 0,
    "Ada and Bix do not pass consecutively.": lambda a, b, c, d, e: abs(a - b) > 1,
    "Ada passes earlier than either Bix or Cyd.": lambda a, b, c, d, e: a < min(b, c),
    "The second barge from the end is Eli.": lambda a, b, c, d, e: e == 3,
    "Dov passes no later than second.": lambda a, b, c, d, e: d < 2,
}
GROUP_RULES = {
    "Ada is assigned to the same wreck as Bix.": lambda a, b, c, d, e: a == b,
    "More divers are assigned to the Lark than to the Kestrel.": lambda *on: sum(on) > 2,
    "Cyd is assigned to the Lark only if Dov is.": lambda a, b, c, d, e: d or not c,
    "Ada and Bix are assigned to the same wreck, but neither is assigned to the Lark.": lambda a, b, *_: (
        a == b == 0
    ),
    "Ada cannot be assigned to a wreck unless Bix is assigned to that wreck.": lambda a, b, *_: (
        a == b
    ),
    "Eli is the only diver assigned to the Lark.": lambda *on: on == (0, 0, 0, 0, 1),
}
SELECTION_RULES = {
    "If anise is selected, basil is not.": lambda a, b, c, d, f: not (a and b),
    "Either dill or fennel is selected, but not both.": lambda a, b, c, d, f: d != f,
    "Dill is selected if basil is, but not otherwise.": lambda a, b, c, d, f: b == d,
    "At most two herbs are selected.": lambda *taken: sum(taken) <= 2,
}
BITS = list(product((0, 1), repeat=5))
CASES = [
    *((QUEUE, list(permutations(range(5))), *rule) for rule in ORDER_RULES.items()),
    *((CREWS, BITS[1:-1], *rule) for rule in GROUP_RULES.items()),
    *((BASKET, BITS[1:], *rule) for rule in SELECTION_RULES.items()),
]


@pytest.mark.parametrize(("setup", "every", "rule", "holds"), CASES, ids=[c[2] for c in CASES])
def test_a_rule_allows_as_many_arrangements_as_brute_force(setup, every, rule, holds):
    assert arrangements(setup + rule) == sum(bool(holds(*each)) for each in every)


def test_these_conditions_are_no_members_of_the_cast():
    passage = (
        "A cook will select at least one of five herbs—anise, basil, chervil, dill, and fennel. "
        "Her selection must meet these conditions: "
        "If anise is selected, basil is not."
    )
    assert arrangements(passage) == 23


def test_the_following_day_is_the_one_after_the_day_in_question():
    passage = (
        "On each of three days, Monday through Wednesday, a cafe serves exactly one of two soups: "
        "leek and pea. The following conditions apply: "
        "If leek is served on a day, leek is not served on the following day."
    )
    assert arrangements(passage) == 5


def places(stem, place="first"):
    options = tuple(f"{name} passes {place}." for name in ("Ada", "Bix", "Cyd", "Dov", "Eli"))
    return Question(stem, stem, options)


CHAIN = QUEUE + "Ada passes before Bix. Bix passes before Cyd. Cyd passes before Dov. "
CANNOT = Question(
    "cannot",
    "Which one of the following CANNOT be true?",
    ("Ada passes first.", "Bix passes second.", "Dov passes second.", "Eli passes third."),
)
SURE = (
    CANNOT,
    places("If Eli passes last, which one of the following must be true?"),
    places("If Eli passes first, which one of the following must be true?", "third"),
)


def test_a_rule_that_is_not_understood_is_named_and_only_what_follows_is_answered():
    garbled = "Of Eli the than passes whether Dov."
    could = Question(
        "could",
        "Which one of the following could be true?",
        ("Eli passes first.", "Eli passes second.", "Eli passes last."),
    )
    game = Game("", CHAIN + garbled, (*SURE, could))
    solution = solve(READER, game)
    assert [omission.text for omission in solution.model.omitted] == [garbled]
    assert [found.answer for found in solution.answers] == [2, 0, 1, None]
    assert solution.answers[-1].reason
    again = solve(READER, game)
    assert [(a.answer, a.reason) for a in again.answers] == [
        (a.answer, a.reason) for a in solution.answers
    ]


def test_a_question_with_two_right_options_is_not_answered():
    question = places("Which one of the following could be true?")
    (found,) = solve(READER, Game("", CHAIN, (question,))).answers
    assert found.answer is None


def test_a_passage_without_a_cast_is_refused():
    (found,) = solve(READER, Game("", "It rains.", (CANNOT,))).answers
    assert found.answer is None
    assert "cast" in found.reason


def test_only_a_wholly_solved_game_gives_lessons():
    rule = "Every barge that passes before Eli does not pass after Ada."
    game = Game("", CHAIN + rule, SURE[2:])
    assert lessons(READER, game, ("A",)) is None
    taught = {lesson.rule.text: lesson.right for lesson in lessons(READER, game, ("B",))}
    assert set(taught[rule]) == {True, False}


@pytest.mark.parametrize(
    ("announcement", "refused"),
    [
        ("None of the following ever happens:", True),
        ("The following are prohibited:", True),
        ("None of the following rules may be broken:", False),
        ("The following never happen:", True),
        ("The following never change:", False),
        ("The following orders are not permitted:", True),
        ("Each of the following is false:", True),
        ("The following conditions hold without exception:", False),
        ("The following rules hold with no exceptions:", False),
        ("None of the following orders is allowed:", True),
        ("They cannot arrive in any of the following ways:", True),
        ("They may not violate any of the following conditions:", False),
        ("Each of the following must hold:", False),
        ("They must not violate the following conditions:", False),
        ("The following is known:", False),
    ],
)
def test_a_list_of_what_is_forbidden_is_not_taken_for_the_rules(announcement, refused):
    setup = "Three cooks—Al, Bo, and Cy—arrive one at a time."
    solution = solve(READER, Game("g", f"{setup} {announcement} Al arrives before Bo.", ()))
    assert ("forbidden" in solution.reason, solution.model is None) == (refused, refused)
