import math

import pytest
from nltk import Tree

from grammar.errors import InputError
from grammar.treebank import clean, induce_pcfg, parse_tagged, read_treebank, read_trees
from interpreter.evaluation.parser import bracket_scores, evaluate_parser

SIMPLE = "( (S (NP-SBJ (PRP She)) (VP (VBZ mends) (NP (DT a) (NN net))) (. .)))\n"
HIGH = "( (S (PRP We) (VP (VBD ate) (NNS figs) (PP (IN at) (NN noon))) (. .)))\n"
LOW = "( (S (PRP We) (VP (VBD ate) (NP (NNS figs) (PP (IN in) (NN syrup)))) (. .)))\n"


def trees(text):
    return [clean(tree) for tree in read_trees(text)]


def probabilities(pcfg):
    return {" ".join((lhs, *rhs)): math.exp(log) for lhs, rhs, log in pcfg.rules}


def test_cleaning_drops_annotations_and_empty_categories():
    text = "( (S-TPC=2 (NP-SBJ-1 (-NONE- *)) (CODE <b>) (-LRB- -LRB-) (ADVP|PRT (RB up-hill))))"
    assert trees(text) == [Tree.fromstring("(TOP (S (-LRB- -LRB-) (ADVP (RB up-hill))))")]


@pytest.mark.parametrize(
    "text", ["(S (UH Oh))", "((S (UH Oh)))", "(ROOT (S (UH Oh)))", "(S ((UH Oh))))"]
)
def test_every_kind_of_root_becomes_top(text):
    assert trees(text) == [Tree.fromstring("(TOP (S (UH Oh)))")]


def test_a_folder_is_read_past_markup_and_surplus_brackets(tmp_path):
    (tmp_path / "b.mrg").write_text(HIGH)
    (tmp_path / "a.mrg").write_text(f"( (CODE <p>))\n{SIMPLE})\n{LOW}", encoding="utf-8-sig")
    (tmp_path / "README").write_text("No trees here.")
    assert read_treebank(tmp_path) == trees(SIMPLE + LOW + HIGH)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SIMPLE + "( (S (UH Oh))\n" + SIMPLE + ")", "line 2: this tree is never closed"),
        (SIMPLE + "stray", "line 2: 'stray' is outside"),
        ("(NP the net)", "line 1: each word needs its own tag"),
        ("(S " * 1000, "nested over"),
        ("", "no Penn trees"),
        ("\xff", "cannot be read"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, message):
    (tmp_path / "bad.mrg").write_text(content, encoding="latin-1")
    with pytest.raises(InputError, match=f"bad.mrg.*{message}"):
        read_treebank(tmp_path / "bad.mrg")


def test_the_recipe_drops_unaries_and_rare_and_long_rules():
    long = "( (S " + "(UH ha) " * 11 + "))"
    assert probabilities(
        induce_pcfg(trees(SIMPLE * 6 + HIGH * 2 + LOW + long * 2))
    ) == pytest.approx(
        {
            "TOP S": 1,
            "S 'PRP' VP '.'": 1,
            "VP 'VBZ' NP": 0.75,
            "VP 'VBD' 'NNS' PP": 0.25,
            "NP 'DT' 'NN'": 1,
            "PP 'IN' 'NN'": 1,
        }
    )


def test_every_rule_can_be_kept():
    pcfg = induce_pcfg(trees(SIMPLE), keep_unaries=True, min_count=1)
    (tree,) = trees(SIMPLE)
    assert parse_tagged(pcfg, tree.pos()) == [(tree, pytest.approx(math.log(0.25)))]


def test_one_tree_is_too_few_for_the_recipe():
    with pytest.raises(InputError, match="Too few trees"):
        induce_pcfg(trees(SIMPLE))


def test_bracket_scores_count_wrong_and_missing_parses():
    scores = bracket_scores(induce_pcfg(trees(HIGH * 2)), trees(HIGH + LOW + SIMPLE))
    assert (scores.sentences, scores.parsed, scores.exact) == (3, 2, 1)
    assert (scores.precision, scores.recall, scores.f1) == (6 / 6, 6 / 10, 12 / 16)


def test_punctuation_does_not_move_a_bracket():
    stop_inside = "( (S (PRP We) (VP (VBD ate) (NNS figs) (PP (IN at) (NN noon) (. .)))))"
    assert bracket_scores(induce_pcfg(trees(HIGH * 2)), trees(stop_inside)).f1 == 1


def test_held_out_trees_are_not_trained_on(tmp_path):
    (tmp_path / "a.mrg").write_text((HIGH * 9 + LOW) * 2 + HIGH * 9 + SIMPLE)
    scores = evaluate_parser(tmp_path)
    assert (scores.sentences, scores.parsed, scores.exact) == (3, 2, 0)
    assert evaluate_parser(tmp_path, max_tokens=5).too_long == 2
    assert evaluate_parser(tmp_path, induce_pcfg(trees(HIGH * 2))).exact == 27
