import json
import marshal
import math
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import nltk
import pytest

from grammar import Edge, Pcfg, Rule
from grammar.errors import InputError, LimitError
from grammar.pcfg_file import load_pcfg, save_pcfg

ATTACHMENT = nltk.PCFG.fromstring("""
    S -> NP VP [1.0]
    VP -> 'feeds' NP [0.6] | VP PP [0.4]
    NP -> 'Ana' [0.4] | 'ducks' [0.3] | 'ponds' [0.1] | NP PP [0.2] | 'geese' [0.0]
    PP -> 'near' NP [1.0]
""")
TOKENS = ["Ana", "feeds", "ducks", "near", "ponds"]


def listed(pcfg, tokens=TOKENS, k=10):
    return [(p.to_nltk().pformat(margin=999), p.log_probability) for p in pcfg.parse(tokens, k)]


def from_text(text):
    return Pcfg.from_nltk(nltk.PCFG.fromstring(text))


def test_parses_come_best_first_with_natural_logs():
    words = 0.4 * 0.6 * 0.3 * 0.1
    assert listed(Pcfg.from_nltk(ATTACHMENT)) == [
        (
            "(S (NP Ana) (VP (VP feeds (NP ducks)) (PP near (NP ponds))))",
            pytest.approx(math.log(words * 0.4)),
        ),
        (
            "(S (NP Ana) (VP feeds (NP (NP ducks) (PP near (NP ponds)))))",
            pytest.approx(math.log(words * 0.2)),
        ),
    ]


@pytest.mark.parametrize("text", ["", "Ana", "Ana feeds moose", "Ana feeds geese", "NP VP"])
def test_what_the_grammar_does_not_derive_has_no_parses(text):
    assert Pcfg.from_nltk(ATTACHMENT).parse(text.split()) == []


def test_nltk_round_trip():
    back = Pcfg.from_nltk(ATTACHMENT).to_nltk()
    assert back.start() == ATTACHMENT.start()
    assert list(map(str, back.productions())) == list(map(str, ATTACHMENT.productions()))


def test_a_terminal_spelled_like_a_nonterminal_stays_apart():
    pcfg = from_text("S -> 'A' A [0.5] | Undefined [0.5]\nA -> 'S' [1.0]")
    assert listed(pcfg, ["A", "S"]) == [("(S A (A S))", math.log(0.5))]
    assert pcfg.parse(["S", "S"]) == pcfg.parse(["A", "A"]) == pcfg.parse(["Undefined"]) == []


def test_a_unary_cycle_gives_as_many_parses_as_are_asked_for():
    pcfg = from_text("S -> S [0.5] | 'x' [0.5]")
    assert [tree for tree, _ in listed(pcfg, ["x"], k=3)] == ["(S x)", "(S (S x))", "(S (S (S x)))"]
    found = pcfg.chart([Edge(0, 1, pcfg.terminals["x"], 0.0)], 1).expectations(["S"])
    assert found.log_probability == pytest.approx(0)
    assert found.rule_counts == pytest.approx([1, 1])


def test_a_certain_cycle_that_derives_nothing_is_harmless():
    assert len(from_text("S -> A [0.5] | 'x' [0.5]\nA -> A [1.0]").parse(["x"])) == 1


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ([Rule("S", (), 0.0)], "empty right side"),
        ([Rule("S", ("x",), math.nan)], "log probability nan"),
        ([Rule("S", ("A",), 0.0), Rule("A", ("S",), 0.0), Rule("A", ("x",), -1.0)], "cycle"),
        ([Rule("S", ("S",), 0.1), Rule("S", ("x",), -1.0)], "cycle"),
    ],
)
def test_bad_rules_are_refused(rules, message):
    with pytest.raises(InputError, match=message):
        Pcfg(rules, "S")


def test_cycles_whose_sum_diverges_have_no_expectations():
    pcfg = Pcfg([Rule("S", ("S",), -0.1), Rule("S", ("S",), -0.1), Rule("S", ("x",), -1.0)], "S")
    with pytest.raises(InputError, match="total probability"):
        pcfg.chart([Edge(0, 1, "x", 0.0)], 1).expectations(["S"])


def test_bad_calls_are_refused():
    pcfg = Pcfg([Rule("S", ("x",), -1.0)], "S")
    with pytest.raises(InputError, match="spans 1 to 3"):
        pcfg.chart([Edge(1, 3, "x", 0.0)], 2)
    with pytest.raises(InputError, match="no span"):
        pcfg.chart([], 2).best(["S"], -1, 2)
    with pytest.raises(InputError, match="NLTK does not accept"):
        pcfg.to_nltk()
    with pytest.raises(LimitError):
        pcfg.parse(["x"] * 501)


def test_twin_rules_and_edges_give_distinct_derivations_and_ties_keep_their_order():
    pcfg = Pcfg([Rule("S", ("x",), -1.0), Rule("S", ("x",), -1.0)], "S")
    edges = [Edge(0, 2, name, 0.0, index) for index, name in enumerate(["y", "S", "x", "x"])]
    found = pcfg.chart(edges, 2).derivations(["S", "S", "Missing"])
    assert [(d.rule, d.children[0].value) for d in found] == [(0, 2), (0, 3), (1, 2), (1, 3)]


def test_derivations_share_their_parts():
    first, second = Pcfg.from_nltk(ATTACHMENT).parse(TOKENS)
    assert first.derivation.children[0] is second.derivation.children[0]


def test_deep_derivations_need_no_recursion_and_do_not_underflow():
    chain = [Rule(lhs, (rhs,), -1.0) for lhs, rhs in ["AB", "BC", "CD", "DS"]]
    pcfg = Pcfg([Rule("S", ("x", "A"), -1.0), Rule("S", ("x",), -5.0), *chain], "S")
    (parse,) = pcfg.parse(["x"] * 300)
    assert parse.log_probability == -1500
    assert parse.to_nltk().label() == "S"
    chart = pcfg.chart([Edge(place, place + 1, "x", 0.0) for place in range(300)], 300)
    assert chart.expectations(["S"]).log_probability == -1500


def test_threads_may_share_a_grammar_and_a_chart():
    pcfg = Pcfg.from_nltk(ATTACHMENT)
    tokens = TOKENS + ["near", "ponds"] * 6
    chart = pcfg.chart([Edge(i, i + 1, pcfg.terminals[t], 0.0) for i, t in enumerate(tokens)], 17)

    def work(_):
        return listed(pcfg, tokens), list(islice(chart.derivations(["S"]), 300))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [work(0)] * 8


def test_the_compiled_form_survives_marshal():
    pcfg = Pcfg.from_nltk(ATTACHMENT)
    loaded = Pcfg.from_data(marshal.loads(marshal.dumps(pcfg.to_data())))
    assert (loaded.rules, listed(loaded)) == (pcfg.rules, listed(pcfg))


def test_a_saved_grammar_loads_again(tmp_path):
    pcfg = Pcfg.from_nltk(ATTACHMENT)
    save_pcfg(pcfg, tmp_path / "g.json")
    loaded = load_pcfg(tmp_path / "g.json")
    assert (loaded.rules, listed(loaded)) == (pcfg.rules, listed(pcfg))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": "other"}, "format"),
        ({"version": 2}, "version is 2"),
        ({"terminals": {"x": 1}}, "terminals"),
        ({"rules": [["S", "x", 0]]}, "rule 1"),
        ({"rules": [["S", [], 0]]}, "empty right side"),
    ],
)
def test_a_bad_grammar_file_is_named(tmp_path, change, message):
    path = tmp_path / "g.json"
    save_pcfg(Pcfg.from_nltk(ATTACHMENT), path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=f"g.json: .*{message}"):
        load_pcfg(path)
