import json

import pytest
from marked_up import labelled, small_corpus

from grammar.english import load_english
from grammar.errors import InputError
from scope.critic import Critic, shipped
from scope.critic.examples import example
from scope.critic.training import train
from scope.labels import read_labelled
from scope.pairs import pairs
from scope.reader import Reader


def examples(sentences):
    return [example(sentence, load_english()) for sentence in sentences]


def label(critic, text):
    analysis = Reader(scorer=critic).analyse(text)
    return pairs(analysis, analysis.candidates[0])[0].label


def test_new_labels_overturn_the_shipped_preference():
    nouns = ["cook", "pilot", "nurse", "poet", "clerk", "judge", "monk", "maid"]
    sentences = [labelled(f"[Every] {noun} salutes [a] flag.", "SECOND") for noun in nouns]
    critic = train(examples(sentences), start=shipped())
    assert label(shipped(), "Every sailor salutes a flag.") == "FIRST"
    assert label(critic, "Every sailor salutes a flag.") == "SECOND"
    assert label(critic, "No cook owns a cat.") == "FIRST"


def test_training_repeats_and_survives_its_file(tmp_path):
    critic = train(examples(small_corpus()))
    critic.save(tmp_path / "critic.json")
    assert Critic.load(tmp_path / "critic.json") == train(examples(small_corpus()))


def test_labels_that_choose_no_scoping_leave_the_weights_alone():
    found = examples([labelled("[A] cook drops [a] pie.", "EQUIVALENT")])
    assert train(found, start=shipped()).weights == shipped().weights


GOOD = {"kind": "scopal critic", "format": 1, "weights": {}, "surface": {}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not JSON"),
        ("[]", "not a critic"),
        (json.dumps(GOOD | {"format": 2}), "format 2"),
        (json.dumps(GOOD | {"weights": {"x": "1"}}), '"weights"'),
        (json.dumps(GOOD | {"weights": {"x": float("nan")}}), '"weights"'),
        (json.dumps(GOOD | {"surface": {"x": [1]}}), '"surface"'),
    ],
)
def test_a_bad_critic_file_is_refused(tmp_path, content, message):
    (path := tmp_path / "critic.json").write_text(content)
    with pytest.raises(InputError, match=f"critic.json: .*{message}"):
        Critic.load(path)


def row(**changes):
    pair = {"first": [0, 1], "second": [2, 3], "label": "FIRST"} | changes
    return json.dumps({"text": "a b c", "pairs": [pair]})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("nonsense", "not JSON"),
        ('{"text": "a"}', '"pairs"'),
        (row(label=None), "one of FIRST"),
        (row(second=[2, 9]), "in the text"),
        (row(first=[4, 5]), "in that order"),
        (row(first=0), "each \\[start, end\\]"),
    ],
)
def test_a_bad_label_file_is_refused_with_its_line(tmp_path, line, message):
    (path := tmp_path / "labels.jsonl").write_text(f"{row()}\n{line}\n")
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read_labelled(path)
