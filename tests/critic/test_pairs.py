from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.operations import requantify, subformulas
from grammar.terms import Quant
from scope.logic import equivalent
from scope.pairs import pairs
from scope.ranking import merged_readings
from scope.reader import Reader

READER = Reader()


def labels(text):
    analysis = READER.analyse(text)
    best = merged_readings(analysis.candidates)[0].candidate if analysis.candidates else None
    return [
        f"{text[slice(*p.first)]}, {text[slice(*p.second)]}: {p.label}"
        for p in pairs(analysis, best)
    ]


CASES = {
    "Each guard watches a gate.": ["Each, a: FIRST"],
    "Exactly four judges sit on a panel.": ["Exactly four, a: SECOND"],
    "A tailor opens a shop.": ["A, a: EQUIVALENT"],
    "Shelf 1 holds a vase and shelf 2 holds exactly two bowls.": ["a, exactly two: INDEPENDENT"],
    "Every cook greets every guest.": ["Every, every: EQUIVALENT"],
    "No cook greets any guest.": ["No, any: FIRST"],
    "At most two boats moor at any pier.": ["At most two, any: SECOND"],
    "Neither Al nor Bo owns a boat.": ["Neither, a: FIRST"],
    "Al and Bo each adopt a kitten.": ["each, a: FIRST"],
    "Al packs exactly one pear per crate.": ["exactly one, per: SECOND"],
    "If a cook sings, every guest leaves.": ["a, every: INDEPENDENT"],
    "Nine horses are assigned to three stalls.": ["Nine, three: SECOND"],
    "The five cooks bake exactly one pie.": ["five, exactly one: FIRST"],
    "No two cooks work in any kitchen.": ["No two, any: FIRST"],
    "No cook works for four consecutive days.": ["No, four: FIRST"],
    "Exactly five vans are cleaned, each exactly once.": [
        "Exactly five, exactly once: FIRST",
        "each, exactly once: FIRST",
    ],
    "Any ring costs more than any vase.": ["Any, any: EQUIVALENT"],
    "Each cook is a poet.": [],
    "Each crate holds a pen and a key.": ["Each, a: FIRST", "Each, a: FIRST", "a, a: INDEPENDENT"],
    "Five cooks each greet every guest.": ["Five, every: FIRST", "each, every: EQUIVALENT"],
    "Every cook who owns a cat bakes exactly two pies.": [
        "Every, a: FIRST",
        "Every, exactly two: FIRST",
        "a, exactly two: INDEPENDENT",
    ],
}


@pytest.mark.parametrize("text", CASES)
def test_labels(text):
    assert labels(text) == CASES[text]


def test_a_distance_is_labelled_though_it_is_no_quantifier_of_the_formula():
    assert labels("Each cook arrives at least two days before Al.") == ["Each, at least two: FIRST"]


def test_a_sentence_that_is_not_read_still_gets_labels():
    text = "Each guard of of watches exactly two gates the."
    assert READER.analyse(text).status != "ok"
    assert labels(text) == ["Each, exactly two: FIRST"]


def test_quantifiers_of_an_earlier_sentence_get_no_pair():
    context = READER.analyse("A cook owns every boat.").candidates[0].context
    analysis = READER.analyse("He paints each fence.", context)
    assert pairs(analysis, analysis.candidates[0]) == []


DETERMINERS = st.sampled_from(
    ["a {}", "some {}", "every {}", "each {}", "no {}", "exactly one {}", "at least two {}s"]
)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(DETERMINERS, DETERMINERS, st.sampled_from(["{} praised {}.", "{} slept and {} sank."]))
def test_pairs_agree_with_the_reading(first, second, frame):
    """Each label is checked against the formula itself, by swapping its two quantifiers."""
    analysis = READER.analyse(
        frame.format(first.format("cook"), second.format("boat")).capitalize()
    )
    best = merged_readings(analysis.candidates)[0].candidate
    (pair,) = pairs(analysis, best)
    outer, inner = (q for q in subformulas(best.formula) if isinstance(q, Quant))
    if outer.body is not inner:
        assert pair.label == "INDEPENDENT"
    elif equivalent(outer, replace(inner, body=requantify(outer, outer.restrictor, inner.body))):
        assert pair.label == "EQUIVALENT"
    else:
        assert pair.label == ("FIRST" if outer.source.span == pair.first else "SECOND")


PARTICULAR = {
    "Exactly five maids serve at a countess's ball.": "SECOND",
    "Each porter carries a guest's trunk.": "FIRST",
    "The five keys of a flute are each oiled.": "FIRST",
    "Every cook who owns a cat that hunts mice sings.": "FIRST",
    "In a single night, a thief opens a safe.": "EQUIVALENT",
    "It takes Al a week to knit a scarf.": "SECOND",
    "It takes a week to knit a scarf.": "SECOND",
}


@pytest.mark.parametrize("text", PARTICULAR)
def test_whether_an_indefinite_means_one_particular_thing(text):
    assert {line.partition(": ")[2] for line in labels(text)} == {PARTICULAR[text]}


def test_an_article_before_each_is_shared_out():
    assert labels("The cooks get a pie each.") == ["a, each: SECOND"]
