"""Games whose model is more than a plain table, against counts worked out by brute force."""

from itertools import combinations, permutations, product
from operator import gt

import pytest

from interpreter.games.evidence import words_of
from interpreter.games.game import Game, Question
from interpreter.games.relational import with_numbers_as_sorts
from interpreter.games.solving import solve
from interpreter.games.tables import deductions
from scope.reader import Reader

READER = Reader()
RULES = " The following conditions apply: "


def model_of(setup, rules):
    model = solve(READER, Game("", setup + RULES + rules)).model
    assert not model.omitted
    return model


def count(setup, rules):
    return deductions(model_of(setup, rules)).arrangements


def test_a_network_has_links_that_run_both_ways():
    model = model_of(
        "Ferries run among four ports: Arle, Bree, Cask, and Dunn.",
        "Arle is connected with exactly one other port. Bree is not connected with Cask. "
        "Dunn is connected with Bree.",
    )
    found = deductions(model)
    assert found.arrangements == 3 * 2  # Arle's one link, and Cask with Dunn or not
    assert found.table.header == ("port", "linked to")
    assert found.table.rows[1] == ("Bree", "must: Dunn; can: Arle")


def test_voters_are_for_or_against():
    setup = "Each of four trustees—Ada, Bix, Cyd, and Dov—votes either for or against a merger."
    rules = "If Ada votes for the merger, Bix votes against it. Cyd and Dov vote the same way."
    assert count(setup, rules) == 3 * 2


def test_one_group_is_larger_than_another():
    setup = (
        "Each of five divers—Ada, Bix, Cyd, Dov, and Eli—is assigned to exactly one of two crews, "
        "Kestrel and Lark."
    )
    fitting = [on for on in product((0, 1), repeat=5) if on.count(on[0]) > on.count(on[1])]
    assert count(setup, "Ada's crew is larger than Bix's crew.") == len(fitting)


def test_places_face_each_other_in_two_lines():
    setup = (
        "A stable has two sides, north and south. The stalls on each side are numbered 1 through 3. "
        "Six ponies—Ada, Bix, Cyd, Dov, Eli, and Fay—have one stall apiece."
    )
    rules = "Ada's stall is opposite Bix's stall. Cyd is next to Ada. Dov is on the north side."
    fitting = [
        stalls
        for stalls in permutations(product((0, 1), range(3)))
        for a, b, c, d, *_ in [stalls]
        if a[1] == b[1] and c[0] == a[0] and abs(c[1] - a[1]) == 1 and d[0] == 0
    ]
    assert count(setup, rules) == len(fitting)


def test_things_that_were_only_counted_keep_their_numbers_of_each_kind():
    setup = (
        "A farm has two pens, Ash and Elm, for housing exactly five birds—three hens and two ducks."
    )
    assert count(setup, "Each duck is in Ash. Elm houses exactly two birds.") == 3


def test_what_opens_a_show_is_first_and_what_closes_it_is_last():
    setup = "Four acts—Ada, Bix, Cyd, and Dov—perform in a show, one at a time."
    rules = "Ada opens the show. Bix closes the show if Cyd performs before Dov."
    assert count(setup, rules) == 1 + 3


def test_what_is_left_out_of_a_selection_is_not_in_it():
    setup = "A cook selects exactly two of four herbs for a stew: anise, basil, chervil, and dill."
    fitting = [pair for pair in combinations("abcd", 2) if "a" in pair or "b" in pair]
    assert count(setup, "If anise is left out of the stew, basil is selected.") == len(fitting)


def test_a_difference_in_price_goes_by_amount():
    setup = "Each of three lamps—Ada, Bix, and Cyd—is priced at $10, $20, $40, or $60."
    prices = product((10, 20, 40, 60), repeat=3)
    fitting = [p for p in prices if p[0] - p[1] == 20 and len(set(p)) == 3]
    rules = "Ada costs exactly $20 more than Bix. No two lamps have the same price."
    assert count(setup, rules) == len(fitting)


def test_neighbors_are_adjacent():
    setup = (
        "Three tenants—Ada, Bix, and Cyd—each occupy exactly one of five huts, numbered 1 through 5."
        " No two tenants occupy the same hut."
    )
    huts = permutations(range(5), 3)
    fitting = [h for h in huts if abs(h[0] - h[1]) == 1 and all(abs(h[2] - x) > 1 for x in h[:2])]
    assert count(setup, "Ada is a neighbor of Bix. Cyd has no neighbors.") == len(fitting)


def test_a_pool_is_not_all_chosen_and_kinds_of_a_subtype_are_of_it():
    setup = (
        "A cook will use exactly two kinds of herbs and exactly two kinds of spices. The herbs will "
        "be chosen from among basil, dill, and mint; the spices from among clove, cumin, and mace."
    )
    rules = "If basil is used, clove is not used. If dill is used, mint is used."
    assert count(setup, rules) == 1 + 3  # basil and mint, or dill and mint


def test_a_known_subtype_does_not_force_its_members_to_be_chosen():
    setup = (
        "Exactly two of four guides—Ada, Bix, Cyd, and Dov—will be selected. "
        "Of the four, only Ada and Bix speak Greek."
    )
    fitting = [pair for pair in combinations(range(4), 2) if min(pair) < 2]
    assert count(setup, "At least one guide who speaks Greek is selected.") == len(fitting)


def test_then_in_an_option_orders_within_its_day():
    passage = (
        "Exactly three plays—Ash, Birch, and Cedar—are staged during a fair held on Monday and "
        "Tuesday. Each play is staged at least once but never more than once on any given day. "
        "Plays are staged one at a time."
        + RULES
        + "On Monday Ash is staged, and no play is staged "
        "after it on that day. On Tuesday Cedar is staged, and no play is staged after it on that day."
    )
    options = (
        "Monday: Ash, then Birch; Tuesday: Birch, then Cedar",
        "Monday: Birch, then Ash; Tuesday: Ash, then Cedar",
    )
    question = Question("", "Which one of the following could be the schedule?", options)
    assert solve(READER, Game("", passage, (question,))).answers[0].outcome.answer == 1


DIVERS = (
    "Each of four divers—Ada, Bix, Cyd, and Dov—is assigned to exactly one of two crews, "
    "Kestrel and Lark."
)
CREWS = DIVERS + " Each crew has exactly two divers."


def test_two_who_form_a_group_are_in_the_same_one():
    assert count(CREWS, "Ada and Bix form a crew.") == 2


def test_the_members_of_a_chosen_body_are_those_chosen():
    setup = (
        "A panel of exactly three is selected from two chemists—Ada and Bix—and three "
        "botanists—Cyd, Dov, and Eli."
    )
    assert count(setup, "Exactly two of the panel members are botanists.") == 2 * 3


def test_a_participle_with_un_denies():
    setup = "Exactly two of four rooms—the attic, the den, the hall, and the study—are painted."
    assert count(setup, "The attic is unpainted.") == 3


def test_a_group_that_consists_of_some_has_no_others():
    assert count(DIVERS, "Kestrel consists of Ada and Bix.") == 1
    assert count(DIVERS, "Kestrel is the largest crew. Ada must be separated from Bix.") == 2


ROW = "Four kites—Ada, Bix, Cyd, and Dov—hang on four hooks, numbered 1 through 4, one per hook."


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("Ada adjoins Bix.", lambda a, b: abs(a - b) == 1),
        ("Ada must be separated from Bix.", lambda a, b: abs(a - b) > 1),
        ("Ada's hook is separated by exactly one hook from Bix's.", lambda a, b: abs(a - b) == 2),
        ("The number of Ada's hook is greater than the number of Bix's hook.", gt),
    ],
)
def test_words_for_nearness_go_by_the_places(rule, holds):
    assert count(ROW, rule) == sum(holds(a, b) for a, b, *_ in permutations(range(4)))


def test_a_run_in_the_set_up_keeps_its_days_together():
    setup = (
        "Two crews—Ada and Bix—work during a week, Monday through Thursday. "
        "Each crew works on exactly two consecutive days."
    )
    assert count(setup, "Ada begins on Monday. Bix works on Thursday.") == 1


def test_one_beside_another_is_not_exactly_one():
    setup = "Each of three lamps, numbered 1 through 3, is either amber or blue."
    assert count(setup, "One blue lamp is next to another blue lamp. Lamp 1 is amber.") == 1


SHIFTS = (
    "On each of two days, Monday and Tuesday, a clinic has a morning shift and an afternoon shift. "
    "On each day, each shift is worked by exactly one of three nurses—Ada, Bix, and Cyd."
)


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("Ada works exactly two shifts.", lambda rota: rota.count("A") == 2),
        ("Ada works exactly twice.", lambda rota: rota.count("A") == 2),
        (
            "If Ada works in the morning, Bix works in the afternoon of that day.",
            lambda rota: all(rota[day + 1] == "B" for day in (0, 2) if rota[day] == "A"),
        ),
    ],
)
def test_the_parts_of_different_days_are_different_things(rule, holds):
    rotas = [rota for rota in product("ABC", repeat=4) if rota[3] == "B" and "C" in rota[:2]]
    rules = " Bix works on Tuesday afternoon. Cyd works on Monday. Ada works at least once."
    assert count(SHIFTS, rule + rules) == sum(holds(rota) for rota in rotas if "A" in rota)


def test_a_bare_number_is_of_the_sort_that_has_so_many():
    model = model_of(CREWS, "Each crew is assigned exactly two of the four.")
    (rule,) = (rule.formula for rule in model.rules if rule.kind == "rule")
    assert "diver" not in words_of(rule)
    assert "diver" in words_of(with_numbers_as_sorts(rule, model.world))


def test_a_kind_with_a_place_and_a_name_is_one_row():
    setup = (
        "Four people—Ada, Bix, Cyd, and Dov—are each sent to exactly one of two cities, Oslo and "
        "Rome. Each is trained as either a junior cook or a senior cook."
    )
    rules = "Bix is sent to Rome. Cyd is sent to Oslo. The junior cook sent to Rome is Ada."
    assert count(setup, rules) == 2 * 2 * 4


def test_one_of_so_many_gives_their_number():
    assert count(DIVERS, "Ada is one of exactly three divers assigned to Lark.") == 3


KITES = ROW + " Ada and Bix are deltas; the others are diamonds."


def test_several_things_share_out_the_places_that_are_named():
    assert count(KITES, "The deltas hang on hooks 1 and 4.") == 2 * 2


def test_a_question_may_be_the_first_to_speak_of_kinds():
    passage = KITES + RULES + "Ada hangs on hook 1."
    asked = "If the kites on hooks 1 and 3 are of the same type, which one of the following must be true?"
    question = Question("", asked, ("Cyd hangs on hook 2.", "Bix hangs on hook 3."))
    assert solve(READER, Game("", passage, (question,))).answers[0].outcome.answer == 1


def test_a_verb_with_an_object_links_one_way():
    setup = "An office has three clerks: Ada, Bix, and Cyd."
    rules = "Ada supervises Bix. Bix does not supervise Ada. Cyd supervises exactly one clerk."
    assert count(setup, rules) == 2 * 2 * 2


def test_an_end_of_a_link_may_be_unsaid_or_named_by_its_title():
    setup = "Each of three clerks—Ada, Bix, and Cyd—holds exactly one of two posts: chief or aide."
    rules = (
        "Ada is the only chief. The chief supervises Bix. Ada is not supervised. "
        "Bix does not supervise any clerk. Cyd does not supervise Bix."
    )
    assert count(setup, rules) == 2  # Ada supervises Cyd, or does not


def test_the_number_of_some_things_is_compared_with_that_of_others():
    setup = (
        "Each of four pies—apple, berry, cherry, and date—is baked by exactly one of two cooks, "
        "Ada and Bix."
    )
    rule = "The number of Ada's pies is {} the number of Bix's pies."
    assert count(setup, rule.format("the same as")) == 6
    assert count(setup, rule.format("less than")) == 1 + 4


def test_days_with_a_day_off_between_them_are_not_consecutive():
    setup = (
        "A stall opens only on Monday, Tuesday, Thursday, and Friday. Each day it is run by exactly "
        "one of two vendors, Ada and Bix."
    )
    assert count(setup, "Ada runs the stall on exactly two consecutive days.") == 2


def test_whoever_is_still_on_board_has_not_got_off():
    setup = (
        "A van carries three riders—Ada, Bix, and Cyd—who get off one at a time. "
        "No two riders get off together."
    )
    assert count(setup, "Ada gets off before Bix. Cyd is still on board when Bix gets off.") == 1


def test_an_order_that_names_no_meeting_holds_at_each():
    setup = (
        "Three candidates—Ada, Bix, and Cyd—each speak exactly once at each of two meetings, "
        "meeting 1 and meeting 2. At each meeting they speak one at a time."
    )
    rules = "Ada speaks first at meeting 1. Cyd speaks third at meeting 2. Bix speaks before Ada "
    assert count(setup, rules + "at meeting 2. Bix always speaks before Cyd.") == 1


def test_a_noun_under_a_negation_does_not_narrow_its_variable():
    setup = "Each of three hats—a beret, a cap, and a fez—is either red or green."
    assert count(setup, "Nothing but a cap is red.") == 2


def test_teammates_share_a_team_whatever_else_they_have():
    setup = (
        "Each of four debaters—Ada, Bix, Cyd, and Dov—is on exactly one of two teams, team 1 or "
        "team 2, and has exactly one of two roles, opener or closer."
    )
    model = model_of(setup, "Ada is a teammate of Bix. Ada is on team 1.")
    together = model.world.link(map(model.world.resolve, ("Bix", "team 1")))
    assert model.session.necessary(together, model.constraints)


def test_no_one_is_in_their_own_company():
    setup = CREWS + " Ada and Bix are veterans; the others are novices."
    assert count(setup, "Ada works with no one but a novice.") == 2 * 2


def test_rivals_share_a_board_and_not_a_club():
    setup = (
        "Six players—Ada, Bix, Cyd, Dov, Eli, and Fay—each play for one of two clubs, North or South, "
        "on one of three boards, numbered 1 through 3."
    )
    model = model_of(setup, "Ada plays against Bix. Ada plays on board 2.")
    same_board = model.world.link(map(model.world.resolve, ("Bix", "board 2")))
    assert model.session.necessary(same_board, model.constraints)


@pytest.mark.parametrize(
    "rule",
    [
        "Ada stays behind.",
        "Ada stays at the camp.",
        "Ada remains at the camp.",
        "Ada is kept at the camp.",
        "Ada is cut.",
        "Ada decides not to go.",
    ],
)
def test_some_words_leave_a_member_out(rule):
    setup = "Exactly two of four scouts—Ada, Bix, Cyd, and Dov—are chosen to leave the camp."
    assert count(setup, rule + " If Bix is chosen, Cyd is chosen.") == 2


def test_two_who_are_chosen_together_need_not_share_a_place():
    setup = (
        "Exactly two of four films—Ash, Birch, Cedar, and Dune—will be shown, one in each of two "
        "slots, slot 1 and slot 2."
    )
    rules = "Ash and Birch cannot be shown together. If Cedar is shown, Dune is shown."
    assert count(setup, rules) == 3 * 2


def test_partners_are_those_whom_the_set_up_pairs():
    setup = (
        "Two couples—Ada and Bix, and Cyd and Dov—dine out. Each of the four people orders exactly "
        "one of two soups, gumbo or laksa."
    )
    rules = "No person orders the same soup as his or her partner. Ada orders gumbo."
    assert count(setup, rules) == 2


def test_teammates_are_counted_without_oneself():
    assert count(DIVERS, "Ada has exactly one teammate.") == 2 * 3
    assert count(DIVERS, "Ada and Bix make up Kestrel.") == 1


@pytest.mark.parametrize(
    "rule",
    [
        "Every mint is immediately preceded by a chai.",
        "Mint is served only if chai was served the day before.",
    ],
)
def test_a_rule_holds_each_time_that_a_thing_recurs(rule):
    setup = (
        "On each of four days, Monday through Thursday, a host serves exactly one of three teas: "
        "assam, chai, or mint."
    )
    weeks = map("".join, product("acm", repeat=4))
    fitting = [w for w in weeks if w[0] == "c" and w.count("m") == w.count("cm") > 0 and "a" in w]
    rules = " Chai is served on Monday. Each tea is served at least once."
    assert count(setup, rule + rules) == len(fitting)


def test_counted_things_that_rules_put_in_order_are_not_renumbered():
    setup = (
        "A critic will see exactly four films. Each film was made by exactly one of two "
        "directors—Ames and Boyd—and each dates from 1950, 1960, or 1970."
    )
    rules = "The film seen first was made by Boyd. The film seen second was made by Ames."
    assert count(setup, rules) == 2**2 * 3**4


def test_those_who_act_the_same_way_both_do_or_both_do_not():
    setup = "Exactly two of four guests—Ada, Bix, Cyd, and Dov—accept an invitation."
    assert count(setup, "Ada and Bix respond the same way.") == 2
