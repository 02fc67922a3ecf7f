"""Rules with a word that could go unheeded, against plain rules that allow the same arrangements."""

import pytest

from interpreter.games.constraints import iff
from interpreter.games.game import Game, Ungrounded
from interpreter.games.grounding import ground
from interpreter.games.passage import read_passage
from interpreter.games.solving import solve
from scope.reader import Reader

READER = Reader()
RULES = " The following conditions apply: "
ESSAYS = (
    "An editor will publish exactly two of four essays, one each by Ada, Bix, Cyd, and Dov."
    + RULES
    + "If Ada's essay is published, so is Bix's."
)
CASES = (
    "Each of six lawyers—Ada, Bix, Cyd, Dov, Eli, and Fay—works on exactly one of three cases: Kern, "
    "Lott, and Moss. Ada, Bix, and Cyd are juniors; Dov, Eli, and Fay are seniors. Ada and Dov are "
    "licensed. Each case has at least one lawyer." + RULES + "Fay does not work on Moss."
)
FLIGHTS = (
    "An airline operates four flights, one after another. Each flight is flown by exactly one of "
    "three captains—Ada, Bix, and Cyd—and exactly one of three stewards—Dov, Eli, and Fay."
    + RULES
    + "Bix flies the second flight."
)
COINS = (
    "A collector buys exactly four coins. Each is made of exactly one metal—copper, gold, or "
    "silver—and each is either domestic or foreign." + RULES + "Any silver coins are domestic."
)
CLINIC = (
    "A clinic schedules four patients—Ada, Bix, Cyd, and Dov—over two days, Monday and Tuesday. Each "
    "day has a morning appointment and an afternoon appointment, and each patient gets exactly one "
    "appointment." + RULES + "Cyd is seen at some time before Dov."
)
OFFICE = "Three clerks—Ada, Bix, and Cyd—{} an office one at a time." + RULES + "Ada {} before Bix."
SAME = [
    (ESSAYS, "Dov's essay is rejected.", "Dov is not published."),
    (ESSAYS, "The essay written by Dov is withdrawn.", "Dov is not published."),
    (ESSAYS, "Dov's essay remains unpublished.", "Dov is not published."),
    (CASES, "No case is staffed entirely by juniors.", "Each case has at least one senior."),
    (CASES, "Kern is staffed exclusively by seniors.", "No junior works on Kern."),
    (CASES, "Kern's team consists solely of seniors.", "No junior works on Kern."),
    (CASES, "Everyone who works on Kern is unlicensed.", "Neither Ada nor Dov works on Kern."),
    (CASES, "No lawyer who is a junior works on Kern.", "No junior works on Kern."),
    (CASES, "Kern is limited to two lawyers.", "At most two lawyers work on Kern."),
    (CASES, "Kern and Lott are the same size.", "Kern has the same number of lawyers as Lott."),
    (
        CASES,
        "Kern has at least one lawyer of each rank.",
        "At least one junior and at least one senior work on Kern.",
    ),
    (
        FLIGHTS,
        "No one flies two consecutive flights.",
        "No captain flies two consecutive flights, and no steward flies two consecutive flights.",
    ),
    (
        FLIGHTS,
        "Each of the six flies at least once.",
        "Each captain flies at least once, and each steward flies at least once.",
    ),
    (
        FLIGHTS,
        "Each crew member flies at least once.",
        "Each captain flies at least once, and each steward flies at least once.",
    ),
    (FLIGHTS, "Ada flies more often than Cyd.", "Ada flies more flights than Cyd."),
    (FLIGHTS, "Ada flies less frequently than Cyd.", "Ada flies fewer flights than Cyd."),
    (COINS, "Exactly two are gold.", "Exactly two coins are gold."),
    (CLINIC, "Ada's appointment is earlier than Bix's.", "Ada is seen before Bix."),
    (
        OFFICE.format("leave", "leaves"),
        "Cyd is still in the office when Bix leaves.",
        "Cyd leaves after Bix.",
    ),
    (
        OFFICE.format("arrive at", "arrives"),
        "Cyd is already in the office when Bix arrives.",
        "Cyd arrives before Bix.",
    ),
]


@pytest.fixture(scope="module")
def meanings():
    """The model of a passage, and the likeliest constraint of each further sentence."""
    known = {}

    def of(passage, *sentences):
        if passage not in known:
            model = solve(READER, Game("", passage)).model
            known[passage] = model, read_passage(READER, passage).context
        model, context = known[passage]
        raws = (READER.analyse(text, context).candidates[0].raw for text in sentences)
        return model, [ground(model.world, raw) for raw in raws]

    return of


@pytest.mark.parametrize(("passage", "rule", "plain"), SAME, ids=[case[1] for case in SAME])
def test_a_rule_says_what_its_paraphrase_says(meanings, passage, rule, plain):
    model, (said, meant) = meanings(passage, rule, plain)
    assert model.session.necessary(iff(said, meant), model.constraints)
    assert not model.session.necessary(said, model.constraints)


def test_a_number_that_is_false_makes_its_rule_false(meanings):
    model, (said,) = meanings(CASES, "Dov is one of the five seniors who work on Kern.")
    assert not model.session.possible([*model.constraints, said])


def test_an_unknown_relation_does_not_choose_its_things(meanings):
    with pytest.raises(Ungrounded):
        meanings(ESSAYS, "Cyd and Dov are mutually exclusive.")
