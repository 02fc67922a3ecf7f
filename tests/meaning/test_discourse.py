"""Proving from English: the evidence for a verdict, and honest failure."""

import socket
from dataclasses import replace

import pytest

from interpreter import Interpreter
from interpreter.discourse import judge, read_passage
from scope.context import Context

SCOPAL = Interpreter()


def test_a_search_that_gives_up_is_no_verdict():
    premises = ["Every day comes before a day.", "Monday is a day."]
    found = SCOPAL.prove(premises, "Monday is sunny.")
    assert found.premises[1] == "day(Monday)"
    assert found.verdict == "neutral" or (found.verdict == "unknown" and found.reason)


def test_proving_needs_no_network(monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("opened a socket"))
    found = Interpreter().prove(["All owls hoot.", "Olly is an owl."], "Olly hoots.")
    assert found.verdict == "entailed"


@pytest.mark.parametrize("names", [("A", "E", "I"), ("Ava", "Eli", "Ivo")])
def test_one_letter_names_are_names(names):
    first, second, third = names
    premises = [f"{first} arrives before {second}.", f"{second} arrives before {third}."]
    assert SCOPAL.prove(premises, f"{third} arrives before {first}.").verdict == "contradicted"


def test_variables_stay_apart_in_a_proof():
    general, reflexive = "Every pilot admires every pilot.", "Every pilot admires himself."
    assert SCOPAL.prove([general], reflexive).verdict == "entailed"
    assert SCOPAL.prove([reflexive], general).verdict == "neutral"


def test_a_verdict_names_the_premises_that_it_needs():
    found = SCOPAL.prove(["Every cat purrs.", "Rex barks.", "Tom is a cat."], "Tom purrs.")
    assert (found.verdict, found.needed) == ("entailed", (0, 2))


def test_neutral_has_a_world_each_way():
    found = SCOPAL.prove(["Every cat purrs."], "Tom purrs.")
    assert found.verdict == "neutral"
    assert all(found.premises[0].holds_in(w) for w in (found.example, found.counterexample))
    assert found.hypothesis.holds_in(found.example)
    assert not found.hypothesis.holds_in(found.counterexample)


def test_inconsistent_premises_prove_nothing():
    found = SCOPAL.prove(["Tom sings.", "Al runs.", "Tom does not sing."], "Bo sings.")
    assert (found.verdict, found.inconsistent, found.needed) == ("unknown", True, (0, 2))


@pytest.mark.parametrize(("chance", "rivals"), [(0.4, ["entailed"]), (0.05, [])])
def test_a_likely_rival_reading_that_changes_the_verdict_is_reported(chance, rivals):
    texts = "Each guard watches a gate.", "There is a gate that each guard watches."
    (premise,), hypothesis = (read_passage(SCOPAL.reader, text, Context()) for text in texts)
    narrow, wide = premise.readings
    premise = replace(premise, readings=(narrow, wide._replace(probability=chance)))
    found = judge([(premise,)], hypothesis)
    assert (found.verdict, [rival.verdict for rival in found.rivals]) == ("neutral", rivals)


def test_repeated_words_are_read_alike():
    found = SCOPAL.prove(["A man in a park waves."], "Ann watches a man in a park.")
    assert "∧ in(" in found.hypothesis


def test_an_unread_premise_is_named():
    found = SCOPAL.prove(["Tom sings.", "Every the greets cook a."], "Tom sings.")
    assert found.verdict == "unknown"
    assert found.reason.startswith("Premise 2 is not understood")


def test_pieces_are_not_glued():
    text = "Tom sings and the of Ann dances."
    sentence = SCOPAL.read(text)
    assert (sentence.status, sentence.readings) == ("partial", ())
    assert "Ann dances" in [text[start:end] for start, end in sentence.problem.pieces]


def test_a_vague_word_gets_advice():
    problem = SCOPAL.read("Ann sings shortly before Raj.").problem
    assert problem.text[slice(*problem.span)] == "shortly"
    assert "immediately" in problem.message


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Ann picks up a box.", "∃x (box(x) ∧ pick_up(Ann, x))"),
        ("Ann saw Bo.", "see(Ann, Bo)"),
        ("We found Bo.", "find(we, Bo)"),
        ("They're happy.", "happy(they)"),
        ("She's been hired.", "hired(she)"),
        ("All Texans are Americans.", "∀x (texan(x) → american(x))"),
        ("Either Al or Bo sings, but not both.", "(sing(Al) ∨ sing(Bo)) ∧ ¬(sing(Al) ∧ sing(Bo))"),
        ("Al and Bo are both doctors.", "doctor(Al) ∧ doctor(Bo)"),
        ("Al need not sing.", "¬need_to_sing(Al)"),
        ("Ann is Danish.", "Danish(Ann)"),
        ("Tom greets Ann and she waves.", "greet(Tom, Ann) ∧ wave(Ann)"),
    ],
)
def test_best_reading(text, formula):
    assert SCOPAL.read(text).readings[0].formula == formula


ENTAILED = {
    "If any of the cooks sings, he dances. Al is a cook. Al sings.": "Al dances.",
    "If a cook sings, that person dances. Al is a cook. Al sings.": "Al dances.",
    "A meal consists of a soup and a salad.": "Every meal consists of a soup.",
    "On any day, a cook bakes a pie.": "On every day, every cook bakes a pie.",
    "At a fair, six films are shown, one each day.": "At a fair, one film is shown each day.",
    "Al spends two days in each town he visits. Al visits Rye. Rye is a town.": "Al spends two days in Rye.",
}


@pytest.mark.parametrize("premises", ENTAILED)
def test_indefinites_reach_as_far_as_they_are_meant_to(premises):
    sentences = premises.replace(". ", ".\n").splitlines()
    assert SCOPAL.prove(sentences, ENTAILED[premises]).verdict == "entailed"


@pytest.mark.parametrize(
    ("premises", "hypothesis"),
    [
        (
            [
                "The pier is longer than the path around the pond.",
                "The path around the pond is longer than the lane.",
            ],
            "The pier is longer than the lane.",
        ),
        (["Ann handles the old maps with gloves."], "Ann handles the old maps."),
    ],
)
def test_an_earlier_sentence_is_read_in_the_light_of_later_ones(premises, hypothesis):
    assert SCOPAL.prove(premises, hypothesis).verdict == "entailed"


def test_either_spelling_of_a_participle_is_read():
    assert SCOPAL.prove(["A tug is refueled."], "A tug is refuelled.").verdict == "entailed"


def test_neutral_is_withheld_where_another_attachment_has_a_proof():
    found = SCOPAL.prove(["Ann watches a man with a flute."], "A man has a flute.")
    assert (found.verdict, [rival.verdict for rival in found.rivals]) == ("unknown", ["entailed"])


@pytest.mark.parametrize(
    ("premise", "hypothesis", "verdict"),
    [
        ("The mill does not close.", "The weavers do not strike.", "entailed"),
        ("The mill does not close.", "None of the weavers strikes.", "neutral"),
        ("Some of the weavers strike.", "The mill closes.", "neutral"),
    ],
)
def test_a_plural_that_is_never_split_is_one_thing(premise, hypothesis, verdict):
    rule = "If the weavers strike, the mill closes."
    assert SCOPAL.prove([rule, premise], hypothesis).verdict == verdict


def test_there_are_mornings():
    assert SCOPAL.prove(["Al swims every morning."], "Al swims.").verdict == "entailed"
