import json

import pytest
from click.testing import CliRunner
from marked_up import labelled, small_corpus, write
from scipy.stats import binomtest

from grammar.errors import InputError
from interpreter.commands.scope import eval_scope, harvest, kappa, train_critic
from interpreter.evaluation.scope import critic as critic_tests
from interpreter.evaluation.scope import evaluate_scope
from interpreter.evaluation.scope.results import Score
from interpreter.evaluation.scope.splits import deal, families
from scope.critic import Critic, examples
from scope.critic.examples import Example


@pytest.fixture(autouse=True)
def tiny_own_corpus(monkeypatch, tmp_path):
    own = [labelled("[Every] monk rings [a] bell.", "FIRST")]
    monkeypatch.setattr(examples, "CORPUS", write(tmp_path / "own.jsonl", own))


def run(command, *arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_missing_pair_is_wrong_and_listed(tmp_path):
    odd = labelled("[Al] greets [Bo].", "FIRST", "cook")
    path = write(tmp_path / "labels.jsonl", [*small_corpus(), odd])
    (file,) = evaluate_scope([path], folds=2).files
    scores = {model.model: model.scores["four labels"] for model in file.models}
    assert len(scores) == 10
    assert (scores["critic"].right, scores["critic"].total) == (16, 17)
    assert scores["majority"].right <= 5
    assert [(m.text, m.gold, m.got) for m in file.critic.misses] == [(odd.text, "FIRST", "missing")]
    assert file.critic.confusion["FIRST"]["missing"] == 1
    forced = file.critic.subsets[critic_tests.FORCED]
    assert (forced.right, forced.total) == (8, 9)
    shown = run(eval_scope, path, "--folds", 2, "--misses")
    assert "Learning curve" in shown
    assert "[Al] greets [Bo]." in shown


def test_no_critic_judges_what_it_was_trained_on(monkeypatch):
    monkeypatch.setattr(critic_tests, "train", lambda some, extra=(): [*some, *extra])
    found = [Example(sentence) for sentence in small_corpus()]
    folds = deal(families(small_corpus()), 2)
    judges = critic_tests.critics(found, [], folds, [f == 0 for f in folds], [True] * len(found))
    for one, own in zip(found, judges, strict=True):
        assert len(own[critic_tests.MAIN]) == 8
        assert all(one not in training for training in own.values())
        assert all(e.sentence.game != one.sentence.game for e in own[critic_tests.MAIN])
        labels = {e.sentence.pairs[0].label for e in own[critic_tests.UNSEEN]}
        assert one.sentence.pairs[0].label not in labels  # here each label has its own words


def test_a_reworded_game_stays_with_its_original():
    text = (
        "[Each] of the boats of {} moors at [a] pier on the long river before the storm comes in."
    )
    games = [labelled(text.format(name), "FIRST", name) for name in ("Ola", "Raj")]
    assert families([*games, labelled("[Each] owl has [a] nest.", "FIRST", "owls")]) == [0, 0, 2]


def test_too_few_games_are_refused(tmp_path):
    with pytest.raises(InputError, match="10 folds need 10 games"):
        evaluate_scope([write(tmp_path / "labels.jsonl", small_corpus())])


def test_intervals_are_wilsons():
    score, expected = Score.of([True] * 17 + [False] * 3), binomtest(17, 20)
    assert (score.low, score.high) == pytest.approx(expected.proportion_ci(method="wilson"), 1e-4)


def test_calibration_error():
    bins = critic_tests.calibration([(1.0, True), (0.9, False), (0.5, True), (0.5, False)])
    assert critic_tests.calibration_error(bins) == pytest.approx(0.45 / 2)


def test_tagged_penn_trees(tmp_path):
    tree = "( (S (NP (DT-Q{} {}) (NN cook)) (VP (VBD saw) (NP (DT-Q{} {}) (NN pie)))))\n"
    kinds = [(1, "every", 2, "some"), (2, "some", 1, "each"), (1, "this", 1, "that")]
    (path := tmp_path / "tagged.mrg").write_text("".join(tree.format(*k) for k in kinds) * 10)
    report = json.loads(run(eval_scope, path, "--folds", 3, "--treebank", path, "--json"))
    right = {
        m["model"]: m["scores"]["three classes"]["right"] for m in report["files"][0]["models"]
    }
    assert right["H&S perceptron"] == right["H&S parallel"] == right["H&S serial"] == 30
    assert json.loads(run(kappa, path, path, "--json"))["kappa"] == 1


def test_train_critic_writes_a_file_that_loads(tmp_path):
    path, output = write(tmp_path / "labels.jsonl", small_corpus()), tmp_path / "critic.json"
    assert json.loads(run(train_critic, path, "-o", output, "--fresh", "--json"))["sentences"] == 16
    assert Critic.load(output).weights['lower is "each"'] > 0
    with pytest.raises(InputError, match="overwrite"):
        run(train_critic, path, "-o", path)


def test_harvest_reads_games(tmp_path):
    (path := tmp_path / "games.json").write_text('[{"id": "g", "passage": "Each owl has a nest."}]')
    row = json.loads(run(harvest, path, "--json"))
    assert row["pairs"] == [{"first": [0, 4], "second": [13, 14], "label": None}]
    path.write_text('[{"id": "g"}]')
    with pytest.raises(InputError, match="passage"):
        run(harvest, path)
