"""Reads games from AR-LSAT JSON or from typed text. Answer keys are read apart, for scoring only."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grammar.errors import InputError
from interpreter.files import whole_text
from interpreter.games.game import Game, Question
from interpreter.games.typed import read_typed

Record = dict[str, Any]

_OPENS_JSON = re.compile(r"\s*(?:\{|\[\s*[{\]])")


def load_games(path: Path) -> list[Game]:
    return parse_games(whole_text(path), str(path))


def load_keys(path: Path) -> list[tuple[str, ...]]:
    return parse_keys(whole_text(path), str(path))


def parse_keys(text: str, source: str) -> list[tuple[str, ...]]:
    """The right letter of each question of each game, or "" where the text does not give it."""
    text = text.removeprefix("\ufeff")
    if not _is_json(text, source):
        return [tuple(game.key.get(q.id, "") for q in game.questions) for game in read_typed(text)]
    keys = ([q.get("answer") for q in _questions(game)] for game in _records(text, source))
    return [tuple(k.strip().upper() if isinstance(k, str) else "" for k in game) for game in keys]


def parse_games(text: str, source: str = "the text") -> list[Game]:
    """A malformed game or question is kept, with its `fault`, so that it costs no other."""
    text = text.removeprefix("\ufeff")
    if _is_json(text, source):
        return [game_from_json(game, n) for n, game in enumerate(_records(text, source), 1)]
    games = [typed.game(number) for number, typed in enumerate(read_typed(text), 1)]
    if not games:
        raise InputError(f"{source}: there is no game in it.")
    return games


def game_from_json(record: object, number: int = 1) -> Game:
    """Only `id`, `passage`, and each question's `id`, `question` and `options` are read."""
    fields = _fields(record)
    name = str(fields.get("id", f"game {number}"))
    questions = tuple(_question(q, f"{name}_{n}") for n, q in enumerate(_questions(record), 1))
    if not isinstance(passage := fields.get("passage"), str):
        return Game(name, "", questions, 'The game has no "passage" of text.')
    if not isinstance(fields.get("questions", []), list):
        return Game(name, passage, (), 'The game\'s "questions" are not a list.')
    return Game(name, passage, questions)


def _question(record: Record, fallback: str) -> Question:
    name, stem = str(record.get("id", fallback)), record.get("question", "")
    options = record.get("options")
    if not isinstance(stem, str):
        return Question(name, "", (), 'Its "question" is not text.')
    if not (options and isinstance(options, list)):
        return Question(name, stem, (), 'It has no list of "options".')
    if not all(isinstance(option, str | int) for option in options):
        return Question(name, stem, (), 'One of its "options" is not text.')
    return Question(name, stem, tuple(map(str, options)))


def _fields(record: object) -> Record:
    return record if isinstance(record, dict) else {}


def _questions(game: object) -> list[Record]:
    questions = _fields(game).get("questions")
    return list(map(_fields, questions)) if isinstance(questions, list) else []


def _is_json(text: str, source: str) -> bool:
    """A typed game may open with a bracket too, as in "[Game 1]"."""
    return source.lower().endswith((".json", ".jsonl")) or bool(_OPENS_JSON.match(text))


def _records(text: str, source: str) -> Iterator[object]:
    """A list of games, one game, or a game on each line."""
    decoder = json.JSONDecoder()
    if not text.strip():
        raise InputError(f"{source}: there is no game in it.")
    place = len(text) - len(text.lstrip())
    while place < len(text):
        try:
            value, place = decoder.raw_decode(text, place)
        except json.JSONDecodeError as error:
            where = f"{source}, line {error.lineno}, column {error.colno}"
            raise InputError(f"{where}: not valid JSON ({error.msg}).") from None
        except RecursionError, ValueError:
            raise InputError(f"{source}: the JSON is too deep or its numbers too long.") from None
        yield from value if isinstance(value, list) else [value]
        while text[place : place + 1].isspace():
            place += 1
