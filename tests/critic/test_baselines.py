import numpy as np
import pytest
from marked_up import labelled
from sklearn.metrics import cohen_kappa_score

from scope.baselines import andrew_maccartney, higgins_sadock
from scope.baselines.agreement import agreement
from scope.baselines.classifiers import InterpolatedBayes
from scope.baselines.harvest import designated, harvest
from scope.baselines.trees import mark, penn_parses, read_tagged
from scope.reader import Reader

READER = Reader()

# The tree of Higgins and Sadock's figure 3, with other words.
FIGURE_3 = """
( (S (NP-SBJ (NP (DT Those)) (SBAR (WHNP-1 (WP who)) (S (NP-SBJ-2 (-NONE- *T*-1)) (ADVP (RB now))
       (VP (VBP hope) (S (NP-SBJ (-NONE- *-2)) (VP (TO to) (VP (VB sell) (NP (PRP it)))))))))
     (`` ``)
     (VP (MD may) (ADVP (RB soon)) (VP (VB invent)
       (NP (NP (DT-Q2 some) (NN trick))
           (SBAR (WHADVP-3 (-NONE- 0)) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB slip)
             (PP (IN past) ('' '') (NP (DT-Q1 any) (NN plan)
               (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB tax) (NP (PRP it)))))))
             (ADVP-MNR (-NONE- *T*-3)))))))))
     (. .)))
"""


def test_the_record_of_higgins_and_sadocks_figure_4(tmp_path):
    (path := tmp_path / "one.mrg").write_text(FIGURE_3)
    ((marked, label),) = read_tagged(path)
    assert label == "SECOND"
    assert higgins_sadock.record(marked) == higgins_sadock.Record(
        first_category="DT",
        first_head="some",
        second_category="DT",
        second_head="any",
        join_category="NP",
        first_c_commands=True,
        second_c_commands=False,
        nodes_intervening=6,
        categories_intervening=frozenset({"NP", "SBAR", "S", "VP", "PP"}),
        conjunction_intervenes=False,
        punctuation_intervening=frozenset({"''"}),
    )


def in_tree(text):
    sentence = labelled(text, "FIRST")
    _, tree, spans = penn_parses(sentence.text, READER.analyse(sentence.text))[0]
    return mark(tree, spans, sentence.pairs[0])


def test_tree_features_of_scopals_own_parse():
    found = higgins_sadock.record(in_tree("[Each] cook bakes [exactly] two pies."))
    assert (found.first_head, found.second_category, found.second_head) == ("each", "QP", "CD")
    assert (found.join_category, found.nodes_intervening) == ("S", 2)
    assert found.first_c_commands
    assert not found.second_c_commands


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "[Each] cook does not bake [at least] two pies.",
            'first is "each", first is a subject, second is "at least", second is an object, '
            "second is under negation",
        ),
        (
            "[No] cook sings and [an] owl hoots.",
            'first is "no", first is a subject, second is "a", second is a subject, '
            "in separate conjuncts",
        ),
    ],
)
def test_andrew_and_maccartneys_features(text, expected):
    assert ", ".join(andrew_maccartney.features(in_tree(text))) == expected


@pytest.mark.parametrize("name", higgins_sadock.MODELS)
def test_each_classifier_finds_the_telling_features(name):
    generator = np.random.default_rng(0)
    classes = generator.integers(3, size=300)
    rows = np.hstack((np.eye(3)[classes], generator.integers(2, size=(300, 4))))
    model = higgins_sadock.MODELS[name]().fit(rows[:200], classes[:200])
    assert (model.predict(rows[200:]) == classes[200:]).all()
    assert list(model.activity().argmax(axis=0)) == [0, 1, 2]


def test_interpolation_mixes_in_the_overall_frequency():
    model = InterpolatedBayes(0.5).fit(np.array([[1.0], [0.0]]), ["yes", "no"])
    assert model.predict_proba(np.array([[1.0]]))[0] == pytest.approx([0.25, 0.75])


def test_the_parallel_model_may_prefer_the_second_tree():
    trees, classes = np.log([0.55, 0.45]), np.array([[0.6, 0.4], [0.05, 0.95]])
    assert higgins_sadock.serial(trees, classes) == 0
    assert higgins_sadock.parallel(trees, classes) == 1


def test_kappa_agrees_with_scikit_learn():
    first, second = "aaabbbccaabc", "aabbbcccabbc"
    found = agreement(list(zip(first, second, strict=True)))
    assert found.kappa == pytest.approx(cohen_kappa_score(list(first), list(second)))
    assert found.interval[0] < found.kappa < found.interval[1]
    assert agreement([("a", "a")]).kappa is None


def test_names_and_reciprocals_are_not_designated():
    found = designated("Bo and A lend each other no more than two books at an inn.")
    assert [name for _, name in found] == ["at most", "a"]


def test_harvest():
    passage = (
        "Al sings. Each owl has a nest. Each cook bakes a pie, and no guest eats every tart. "
        "Each crate holds a pen and a key. Every clerk sends a poet a lamp."
    )
    questions = ["If each cat naps on a mat, which one is true?", "Does each cat have a toy?"]
    assert [(one.text, one.method) for one in harvest(passage, questions, READER)] == [
        ("Each owl has a nest.", "whole"),
        ("Each cook bakes a pie.", "split"),
        ("No guest eats every tart.", "split"),
        ("Each crate holds a pen.", "cut"),
        ("Every clerk sends a poet ANOTHER.", "replaced"),
        ("Each cat naps on a mat.", "supposition"),
    ]
