"""What the benchmarks work on: outside data where it is at hand, and else the project's own."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from grammar.sentences import split_sentences
from interpreter.games.files import load_games
from interpreter.games.game import Game

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples" / "games"
CORPUS = ROOT / "scope" / "data" / "corpus.jsonl"
TREEBANK = ROOT / "grammar" / "data" / "treebank.jsonl"
INFERENCES = ROOT / "tests" / "data" / "inferences-c.jsonl"
SENTENCE = "Each guard watches a gate."

_DETERMINERS = ("every", "a", "no", "exactly two", "at least three", "most", "some", "each")
_NOUNS = "baker pilot singer farmer lawyer painter sailor doctor dancer driver editor actor".split()
_VERBS = "help call visit thank follow greet train warn".split()


@dataclass(frozen=True)
class Inputs:
    """`data` may hold games-train.json and treebank/. Without `full`, large inputs are sampled."""

    data: Path
    scratch: Path
    full: bool

    def some[Item](self, items: Sequence[Item], count: int) -> Sequence[Item]:
        return items if self.full else spread(items, count)

    def games(self) -> tuple[str, list[Game]]:
        if (path := self.data / "games-train.json").exists():
            return "training", load_games(path)
        return "example", [g for path in sorted(EXAMPLES.glob("*.txt")) for g in load_games(path)]

    def sentences(self) -> list[str]:
        """Those of the games' passages, each once."""
        passages = (game.passage for game in self.games()[1])
        return list(dict.fromkeys(s for passage in passages for s in split_sentences(passage)))

    def file(self, name: str, lines: Sequence[str]) -> Path:
        path = self.scratch / name
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return path


def spread[Item](items: Sequence[Item], count: int) -> Sequence[Item]:
    return items[:: max(1, len(items) // count)][:count]


def lines_of(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()


def game_record(game: Game) -> str:
    questions = [{"id": q.id, "question": q.text, "options": q.options} for q in game.questions]
    return json.dumps({"id": game.id, "passage": game.passage, "questions": questions})


def endless_sentences() -> Iterator[str]:
    """Sentences of two quantifiers. Each has a new name, so that a cache of words would grow."""
    chance = random.Random(0)
    for name in names():
        first, second = chance.choices(_DETERMINERS, k=2)
        subject, other = map(_phrase, (first, second), chance.sample(_NOUNS, 2))
        verb = chance.choice(_VERBS) + ("" if subject.endswith("s") else "s")
        yield f"{subject.capitalize()} {verb} {other} with {name}."


def _phrase(determiner: str, noun: str) -> str:
    phrase = f"{determiner} {noun}{'s' * (' ' in determiner or determiner == 'most')}"
    return re.sub(r"^a (?=[aeiou])", "an ", phrase)


def names() -> Iterator[str]:
    syllables = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]
    return ("".join(["Z", *parts]) for parts in product("ouai", *[syllables] * 3))


def many_quantifiers(count: int) -> str:
    """One clause of up to ten quantifiers."""
    words = ["", "sends", "to", "with", "for", "in", "from", "on", "about", "near"]
    determiners = [d for d in _DETERMINERS if d != "no"] * 2
    phrases = map(_phrase, determiners, _NOUNS[:count])
    return " ".join(map(" ".join, zip(words, phrases, strict=False))).strip().capitalize() + "."


def ordering_game(size: int) -> str:
    """A typed game with `size` performers, a rule for nearly each, and the answers B and C."""
    cast = [name for name, _ in zip(names(), range(size), strict=False)]
    chained = zip(cast[1:], cast[2:], strict=False)
    rules = "".join(f"- {first} performs before {second}.\n" for first, second in chained)

    def question(stem: str, *options: str) -> str:
        return f"\n{stem}\n" + "".join(f"({a}) {o}\n" for a, o in zip("ABC", options, strict=True))

    return (
        f"Exactly {size} singers—{', '.join(cast[:-1])}, and {cast[-1]}—will each perform exactly "
        f"once, one at a time. The following rules apply:\n\n{rules}"
        + question(
            "1. Which one of the following could be true?",
            *(f"{name} performs first." for name in (cast[2], cast[1], cast[-1])),
        )
        + question(
            f"2. If {cast[0]} performs first, which one of the following must be true?",
            *(f"{name} performs third." for name in (cast[1], cast[3], cast[2])),
        )
    )
