"""Damaged input gives a result or one of scopal's own errors, and the same one every time.

With FUZZ=100 in the environment, each test tries a hundred times as many inputs.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grammar.compiler import compile_grammar
from grammar.english import rule_files
from grammar.errors import InputError
from grammar.notation import read_rules
from interpreter import Formula, Interpreter
from interpreter.games.files import parse_games

ROOT = Path(__file__).parents[2]
SCOPAL = Interpreter()
GAMES = [path.read_text("utf-8") for path in sorted((ROOT / "examples/games").glob("*.txt"))]
TREEBANK = list(map(json.loads, (ROOT / "grammar/data/treebank.jsonl").read_bytes().splitlines()))
SENTENCES = [entry["text"] for entry in TREEBANK]
FORMULAS = [formula for entry in TREEBANK for formula in entry["readings"]]
SHIPPED_RULES = [text[:1500].rpartition("\n\n")[0] for text in rule_files().values()]
ODD = [
    *"0()[]{}<>\\/|^.,:;'\"—–-?#=\n\t\0²½①٣İßǅ\u0301\xad\ufeff\u200b\u202e",
    "9" * 5000,
    "-1",
    "1e999",
]
RULES = r"""
format 1;
values num = sg pl;
category NOUN[num] is NN;
category Thing[num] is NP;
category Sentence is S;
class PET of NOUN = cat dog;
word NOUN[pl] "oxen" = "ox";
reserved the;
thing: Thing[num]/ -> ("the" | "this") "old"? PET[num] { \x. noun(PET)(x) } @0.5 "the cat"
things: Thing[pl] -> Thing[sg|pl]/ "and" Thing { \x. Thing1(x) | ~Thing2(x) } "the cat and the dog"
there: Sentence -> Thing "." { exists(Thing, \x. x = x -> true) } @1e-2 "The cat." not "Cat."
"""


def fuzzed(examples):
    return settings(
        max_examples=examples * int(os.environ.get("FUZZ", "1")),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def pieces_of(text):
    return re.findall(r"\w+\s?|\W", text)


def damaged(texts):
    """One of the texts, with a few stretches replaced by others, by odd marks or by nothing."""
    known = sorted({piece for text in texts for piece in pieces_of(text)})
    common = [piece for text in texts for piece in pieces_of(text)][:2000]
    patch = st.lists(
        st.one_of(*map(st.sampled_from, (common, known, ODD)), st.text(max_size=2)), max_size=2
    )
    edits = st.lists(
        st.tuples(st.integers(0, 999), st.integers(0, 2), patch), min_size=1, max_size=3
    )

    def edited(text, edits):
        pieces = pieces_of(text)
        for place, length, new in edits:
            start = place % (len(pieces) + 1)
            pieces[start : start + length] = new
        return "".join(pieces)

    return st.builds(edited, st.sampled_from(texts), edits)


def outcome(parse, text):
    try:
        return parse(text)
    except InputError as error:
        assert str(error) and "ill-typed" not in str(error)  # that is a fault in a shipped rule
        return str(error)


def assert_steady(parse, text):
    assert outcome(parse, text) == outcome(parse, text)


@fuzzed(60)
@given(damaged(SHIPPED_RULES))
def test_rule_notation(text):
    assert_steady(lambda rules: read_rules({"mine.rules": rules}), text)


def compiled(rules):
    return compile_grammar({"mine.rules": rules}, {"rules": {}, "words": {}})["pcfg"]


def test_the_rules_to_be_damaged_compile():
    assert compiled(RULES)


@fuzzed(200)
@given(damaged([RULES]))
def test_rule_compiler(text):
    assert_steady(compiled, text)


@fuzzed(200)
@given(damaged(FORMULAS))
def test_formulas(text):
    assert_steady(Formula.parse, text)
    if isinstance(formula := outcome(Formula.parse, text), Formula):
        assert Formula.parse(formula) == formula


@fuzzed(100)
@given(damaged(GAMES))
def test_typed_games(text):
    assert_steady(parse_games, text)


@fuzzed(8)
@given(damaged(GAMES))
def test_solving(text):
    assert_steady(lambda game: SCOPAL.solve(game, explain=True).to_json(), text)


@fuzzed(100)
@given(damaged(SENTENCES) | st.text(max_size=20))
def test_sentences(text):
    assert SCOPAL.read(text).to_json() == SCOPAL.read(text).to_json()


def test_output_does_not_depend_on_the_hash_seed():
    def output(seed):
        return subprocess.run(
            [sys.executable, "-m", "interpreter"],
            input="\n".join([*SENTENCES[::20], ":game examples/games/groups.txt", ":solve 1"]),
            env={**os.environ, "PYTHONHASHSEED": seed},
            cwd=ROOT,
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout

    assert output("1") == output("2") != ""
