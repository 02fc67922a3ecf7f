"""Labelled sentences for tests, with their determiners in square brackets."""

import json
import re

from scope.labels import Labelled, Pair


def labelled(marked, label, game=""):
    a, b = (found.span() for found in re.finditer(r"\[.*?\]", marked))
    pair = Pair((a[0], a[1] - 2), (b[0] - 2, b[1] - 4), label)
    return Labelled(re.sub(r"[\[\]]", "", marked), (pair,), game)


def write(path, sentences):
    rows = (
        {
            "text": s.text,
            "game": s.game,
            "pairs": [{"first": p.first, "second": p.second, "label": p.label} for p in s.pairs],
        }
        for s in sentences
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def small_corpus():
    nouns = [("cook", "pie"), ("pilot", "map"), ("nurse", "cart"), ("poet", "lamp")]
    frames = {
        "[Each] {0} holds [a] {1}.": "FIRST",
        "[Exactly one] {1} is sent to [each] {0}.": "SECOND",
        "[A] {0} drops [a] {1}.": "EQUIVALENT",
        "Al greets [a] {0} and Bo lifts [every] {1}.": "INDEPENDENT",
    }
    return [
        labelled(frame.format(*both), label, both[0])
        for both in nouns
        for frame, label in frames.items()
    ]
