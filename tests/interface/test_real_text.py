"""Text as people have it gives the same result as clean text."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpreter import InputError
from interpreter.games.files import parse_games, parse_keys

COOKS = "Three cooks—Ann, Bo, and Cy—sing."


@pytest.mark.parametrize(
    ("clean", "untidy"),
    [
        (COOKS, "Three cooks -- Ann, Bo, and Cy -- sing."),
        (COOKS, "Three cooks--Ann, Bo and Cy--sing."),
        (COOKS, "three cooks - Ann, Bo, and Cy - sing"),
        (COOKS, "3 cooks – Ann, Bo, and Cy – sing."),
        (COOKS, "\ufeffThree\xa0cooks—Ann,  Bo,\tand Cy—sing.\r\n"),
        ("Ann's cat doesn't purr.", "“Ann’s cat doesn’t purr.”"),
        ("Zoë meets Émile.", "Zoe\u0308 meets E\u0301mile."),
        ("Ann sings third.", "ann sings 3rd"),
        ("Every fisher sings.", "Every ﬁsh\xader sings."),
    ],
)
def test_sentences(scopal, clean, untidy):
    expected = [reading.formula for reading in scopal.read(clean).readings]
    assert expected
    assert [reading.formula for reading in scopal.read(untidy).readings] == expected


def wrapped(text, width):
    lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in text.splitlines())
    return "\n".join(lines)


def marked(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


def numbered_rules(text):
    numbers = iter(range(1, 99))
    return marked("^- ", lambda _: f"{next(numbers)}. ")(text)


LAYOUTS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: f"\ufeff{text}",
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "indented": lambda text: textwrap.indent(text, "\t"),
    "wrapped at 40": lambda text: wrapped(text, 40),
    "wrapped at 72": lambda text: wrapped(text, 72),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "no title": lambda text: text.split("\n", 1)[1],
    "Markdown title": lambda text: f"# {text}",
    "round bullets": marked("^- ", "• "),
    "no bullets": marked("^- ", ""),
    "numbered rules": numbered_rules,
    "rules without full stops": marked(r"^(- .*)\.$", r"\1"),
    "A.": marked(r"^\(([A-E])\)", r"\1."),
    "a)": marked(r"^\(([A-E])\)", lambda found: f"{found[1].lower()})"),
    "options on one line": marked(r"\n(\([B-E]\))", r" \1"),
    "Question 1:": marked(r"^(\d)\. ", r"Question \1: "),
    "unnumbered questions": marked(r"^\d\. ", ""),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["ordering", "groups", "grid"])
def test_the_layout_of_a_game_changes_nothing(games, name, layout):
    clean = (games / f"{name}.txt").read_text("utf-8")
    changed = LAYOUTS[layout](clean)
    [expected], [found] = parse_games(clean), parse_games(changed)
    assert (found.passage, found.questions) == (expected.passage, expected.questions)
    assert parse_keys(changed, name) == parse_keys(clean, name)


def test_games_may_follow_each_other_in_a_file(games):
    texts = [path.read_text("utf-8") for path in sorted(games.iterdir())]
    apart = [(game.passage, game.questions) for text in texts for game in parse_games(text)]
    assert [(game.passage, game.questions) for game in parse_games("\n".join(texts))] == apart


def test_a_json_file_is_never_taken_for_typed_text():
    with pytest.raises(InputError, match="games.JSON, line 1, column 1: not valid JSON"):
        parse_games('// mine\n[{"passage": "Ann sings."}]', "games.JSON")
    assert parse_games("[Game 1]\n\nAnn sings.")[0].passage == "Ann sings."


SCRAPS = ["\n", "\n\n", " ", "(A)", "(B)", "A.", "B.", "a)", "b)", "1.", "Q2", "- ", "#", "---"]
SCRAPS += ["?", ":", ". ", "Ann sings", "or", "Answer: B", "Options", "[", "{", "}", "]"]


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_games_with_their_keys_or_a_clear_error(text):
    try:
        found = parse_games(text)
    except InputError as error:
        assert str(error).startswith("the text")
    else:
        keys = parse_keys(text, "the text")
        assert [len(game.questions) for game in found] == list(map(len, keys))
