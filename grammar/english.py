"""The English grammar, compiled from its rule files to a PCFG and cached."""

import hashlib
import json
import marshal
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from grammar.errors import InputError
from grammar.lexicon import Lexicon
from grammar.pcfg import Edge, Pcfg
from grammar.semantics import PRIMITIVES
from grammar.tokens import Token
lazy from grammar.compiler import compile_grammar

PACKAGE = Path(__file__).parent
WEIGHTS = PACKAGE / "weights.json"
UNTRAINED = PACKAGE / "untrained.json"
WEIGHTS_FORMAT = 1
_CACHED_GRAMMARS = 16


class English:
    """A compiled grammar. `sources[i]` names the rule that `pcfg.rules[i]` came from."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.pcfg = Pcfg.from_data(data["pcfg"])
        self.sources: Sequence[str] = data["sources"]
        self.symbols: Mapping[str, Sequence[str]] = data["symbols"]  # gapless, by category
        self.penn: Mapping[str, str] = data["penn"]
        self.lexicon = Lexicon(**data["lexicon"])
        self.consulting: frozenset[str] = data["consulting"]  # the rules that use the scene
        self._word_mass: float = data["word_mass"]
        self._code = data["meanings"]
        self._meanings: dict[str, Callable[..., Any]] = {}

    def meaning(self, rule: str) -> Callable[..., Any]:
        if rule not in self._meanings:
            # The code is the meaning compiler's, which emits only lambdas and calls of primitives.
            self._meanings[rule] = eval(self._code[rule], {"__builtins__": {}, **PRIMITIVES})
        return self._meanings[rule]

    def lattice(self, tokens: Sequence[Token], names: Sequence[str] = ()) -> list[Edge]:
        # Normalising charged each terminal the same mass; an edge of several tokens owes the rest.
        return [
            edge._replace(log_probability=edge.log_probability + extra * self._word_mass)
            if (extra := edge.end - edge.start - 1)
            else edge
            for edge in self.lexicon.lattice(tokens, names)
            if edge.log_probability > float("-inf")
        ]


def rule_files(extra: Sequence[Path] = ()) -> dict[str, str]:
    """The texts of the shipped rule files and of the user's, by name."""
    shipped = sorted((PACKAGE / "rules").rglob("*.rules"))
    return {str(path): _read(path) for path in [*shipped, *extra]}


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text, at byte {error.start}") from None


def read_weights(path: Path) -> dict[str, dict[str, float]]:
    """Learned log factors: "rules" on top of the rules' own weights, and "words" on the lexicon's."""
    try:
        stored = json.loads(_read(path))
        version = int(stored["format"])
        if version <= WEIGHTS_FORMAT:
            return {p: {k: float(v) for k, v in stored[p].items()} for p in ("rules", "words")}
    except InputError:
        raise
    except ValueError, KeyError, TypeError, AttributeError:
        raise InputError(f"{path}: not a file of grammar weights") from None
    raise InputError(f"{path}: format {version} needs a newer scopal")


def load_english(extra_rules: Sequence[Path] = (), weights: Path = WEIGHTS) -> English:
    """The grammar with the user's rule files added, from the cache if it was compiled before."""
    sources = [*PACKAGE.glob("*.py"), *PACKAGE.glob("*/*.py"), *PACKAGE.glob("*.lark")]
    files = rule_files(extra_rules)
    texts = [sys.version, *files.values(), _read(weights), *map(_read, sorted(sources))]
    key = hashlib.sha256("\0".join(texts).encode()).hexdigest()[:32]
    return _load(key, tuple(files.items()), weights)


@lru_cache(maxsize=4)
def _load(key: str, files: tuple[tuple[str, str], ...], weights: Path) -> English:
    cached = user_cache_path("scopal") / f"{key}.grammar"
    with suppress(OSError, EOFError, ValueError, TypeError, KeyError):
        return English(marshal.loads(cached.read_bytes()))

    data = compile_grammar(dict(files), read_weights(weights))
    with suppress(OSError):  # without a cache, scopal only starts more slowly
        _store(cached, marshal.dumps(data))
    return English(data)


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)
    for old in sorted(path.parent.glob("*.grammar"), key=os.path.getmtime)[:-_CACHED_GRAMMARS]:
        old.unlink()
