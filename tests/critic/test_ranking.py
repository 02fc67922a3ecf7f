"""What the shipped critic ranks first, and which scopings retrieval lists."""

from math import exp

import pytest

from grammar.operations import free_variables, subformulas
from grammar.terms import Not, Quant
from scope.critic import Critic, explain, shipped
from scope.ranking import merged_readings
from scope.reader import Reader

READER = Reader()


def order(candidate):
    """The operators' words, outermost first."""
    nodes = subformulas(candidate.scoping.formula)
    return " > ".join(n.source.words for n in nodes if isinstance(n, Quant | Not) and n.source)


def best(text):
    return merged_readings(READER.analyse(text).candidates)[0].candidate


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Al does not water every fern.", "not > every"),
        ("Al does not own a car.", "not > a"),
        ("Al does not own exactly two cars.", "not > exactly two"),
        ("Some mural is not restored.", "some > not"),
        ("Exactly two cooks are not hired.", "exactly two > not"),
        ("At least one cook is not hired.", "at least one > not"),
        ("Al does not feed the cats.", "the > not"),
        ("Al and Bo each adopt a kitten.", "each > a"),
        ("Al and Bo adopt a kitten.", "al and bo > a"),
        ("Al or Bo feeds every kitten.", "al or bo > every"),
        ("Every cook who owns a cat sings.", "every > a"),
        ("No cook owns a cat.", "no > a"),
        ("No ferry stops more than twice at any pier.", "no > any"),
        ("Exactly ten jockeys wear a cap.", "exactly ten > a"),
        ("Exactly three tourists buy a map.", "exactly three > a"),
        ("A different poet reads each night.", "each > a"),
    ],
)
def test_plain_cases(text, expected):
    assert order(best(text)).startswith(expected)


def test_an_indefinite_stays_in_its_if_clause():
    assert not isinstance(best("If a cook sings, every guest leaves.").formula, Quant)


def test_equal_numbers_are_read_cumulatively():
    ((decision, index),) = best("Six horses are assigned to six stalls.").scoping.decisions
    assert len(decision.moves[index].operators) == 2


def test_a_nested_store_gives_five_closed_scopings():
    candidates = READER.analyse("Every agent of a firm saw most samples.").candidates
    main = [c.formula for c in candidates if c.parse is candidates[0].parse]
    assert len(set(main)) == 5
    assert not any(map(free_variables, main))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A cook gave a guest a pie.", 1),
        ("Every cook gave every guest every pie.", 1),
        ("A cook gave a guest every pie.", 4),
        ("Every cook gave every guest a pie.", 4),
    ],
)
def test_commuting_quantifiers_are_listed_once_and_no_reading_is_lost(text, count):
    candidates = Reader(scorer=Critic({})).analyse(text).candidates
    main = [c for c in candidates if c.parse is candidates[0].parse]
    assert len(main) == len(merged_readings(main)) == count


def test_ten_quantifiers_give_a_short_list_that_is_marked_as_cut():
    analysis = READER.analyse(
        "Every clerk in a branch of every bank sent a copy of each form "
        "to a manager of every team in a city."
    )
    assert analysis.cut
    assert 5 <= len(analysis.candidates) <= 40


def test_each_decision_is_a_distribution():
    decisions = best("Exactly two cooks gave most guests a pie.").scoping.decisions
    assert len(decisions) == 2
    for decision, _ in decisions:
        assert sum(map(exp, shipped()(decision))) == pytest.approx(1)


def test_the_reasons_add_up_to_the_probability():
    candidates = READER.analyse("Exactly four judges sit on a panel.").candidates
    top, rival = (c for c in candidates if c.parse is candidates[0].parse)
    (verdict,) = explain(top)
    assert verdict.statement == "[a panel] outscopes [Exactly four judges]"
    odds = exp(sum(reason.weight for reason in verdict.reasons))
    assert top.probability / rival.probability == pytest.approx(odds)
    assert verdict.probability == pytest.approx(odds / (1 + odds))
    assert any("[a panel]" in reason.feature for reason in verdict.reasons)
