"""Profiles, users' rule files, and training the grammar."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from grammar.english import load_english
from grammar.errors import InputError
from grammar.pcfg_file import load_pcfg
from grammar.training import from_text
from interpreter import Interpreter, workbench
from interpreter.cli import scopal

ROOT = Path(__file__).parents[2]
SCOPAL = Interpreter()
OWN_RULES = """format 1;
word NOUN[pl] "octopodes" = "octopus";
nary: Det[sg] -> "nary a"  { counting(exactly(0), here) } @1000  "nary a"
"""


def run(*arguments):
    return CliRunner().invoke(scopal, list(map(str, arguments)), catch_exceptions=False)


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "entry", workbench.read_entries(ROOT / "tests/data/profile.jsonl"), ids=lambda e: e.text
)
def test_the_profile_keeps_its_best_readings_and_its_rejections(entry):
    change = workbench.compare(SCOPAL, entry)
    assert change.kind not in ("newly accepted", "newly rejected")
    assert not set(entry.readings[:1]) & set(change.lost)


def test_readings_are_compared_by_equivalence():
    entry = workbench.Entry("No cat barks.", ("∀y (bark(y) → ¬cat(y))",))
    assert workbench.compare(SCOPAL, entry).kind == "same"
    change = workbench.compare(SCOPAL, workbench.Entry(entry.text, ("∃y (bark(y) ∧ ¬cat(y))",)))
    assert (change.kind, len(change.lost), len(change.gained)) == ("new best reading", 1, 1)


def test_a_diff_shows_what_own_rules_change(tmp_path):
    sentences = written(tmp_path / "in.txt", "Nary a cat barks.\nAll octopodes swim.\nAl sings.\n")
    rules, profile = written(tmp_path / "own.rules", OWN_RULES), tmp_path / "profile.jsonl"
    run("profile", "record", sentences, "-o", profile)
    assert run("profile", "diff", profile).exit_code == 0
    changed = run("profile", "diff", profile, "--rules", rules)
    assert changed.exit_code == 1
    assert "gained ¬∃x (cat(x) ∧ bark(x))" in changed.output
    assert "gained ∀x (octopus(x) → swim(x))" in changed.output
    assert "Al sings" not in changed.output
    run("profile", "diff", profile, "--rules", rules, "--accept")
    assert run("profile", "diff", profile, "--rules", rules).exit_code == 0


@pytest.mark.parametrize(
    "line",
    ["{", "[]", '{"text": "A."}', '{"text": "A.", "readings": ["∀"]}', '{"format": 2}'],
)
def test_a_bad_line_is_named(tmp_path, line):
    with pytest.raises(InputError, match="line 2"):
        workbench.read_entries(written(tmp_path / "bad.jsonl", f"\n{line}\n"))


def test_training_follows_the_chosen_trees(tmp_path):
    entries = [
        workbench.Entry(
            f"Al {verb}s a map in Rome.", (f"∃x (map(x) ∧ in(x, Rome) ∧ {verb}(Al, x))",)
        )
        for verb in ("buy", "paint", "draw", "print", "fold", "burn", "sign", "mend")
    ]
    treebank = written(tmp_path / "trees.jsonl", workbench.entries_file(entries))
    weights = tmp_path / "weights.json"
    run("train", "grammar", treebank, "--fresh", "-o", weights)
    before, after = (
        json.loads(run("eval", "grammar", treebank, "--json", *more).output)
        for more in ([], ["--weights", weights])
    )
    assert (before["exists"], before["first"], after["first"]) == (8, 0, 8)


def test_inside_outside_raises_the_likelihood():
    text = ["Every cat purrs.", "A dog chases a cat in a park.", "Of the the."]
    estimate = from_text(load_english(), text, rounds=3)
    assert estimate.parsed == 2
    first, second, third = estimate.log_likelihoods
    assert first < second <= third + 1


def test_weights_from_raw_text_can_be_used(tmp_path):
    text, weights = written(tmp_path / "raw.txt", "Every cat purrs.\n"), tmp_path / "weights.json"
    run("train", "grammar", text, "--rounds", 1, "-o", weights)
    best = Interpreter(weights=weights).read("Every dog barks.").readings[0]
    assert best.formula == "∀x (dog(x) → bark(x))"


def test_penn_trees_give_a_pcfg(tmp_path):
    written(tmp_path / "a.mrg", "(S (NP (DT a) (NN cat)) (VP (VBZ purrs)))\n" * 2)
    run("train", "grammar", tmp_path, "-o", tmp_path / "pcfg.json")
    assert load_pcfg(tmp_path / "pcfg.json").parse(["DT", "NN", "VBZ"])[0].log_probability == 0


def test_a_right_tree_exists_for_the_shipped_treebank():
    entries = workbench.read_entries(ROOT / "grammar/data/treebank.jsonl")[::4]
    ranks = [workbench.rank_of_right(SCOPAL.reader, entry) for entry in entries]
    assert ranks.count(None) <= 0.05 * len(ranks)
    assert ranks.count(1) >= 0.8 * len(ranks)
