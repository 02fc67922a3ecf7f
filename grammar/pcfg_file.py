"""PCFGs as JSON files."""

import json
import math
from pathlib import Path

from grammar.errors import InputError
from grammar.pcfg import Pcfg, Rule

FORMAT = "scopal-pcfg"
VERSION = 1


def save_pcfg(pcfg: Pcfg, path: str | Path) -> None:
    """Each rule is [lhs, rhs, log probability], with null for a probability of zero."""
    if not all(isinstance(token, str) for token in pcfg.terminals):
        raise InputError("Only a grammar whose tokens are strings can be saved.")
    document = {
        "format": FORMAT,
        "version": VERSION,
        "start": pcfg.start,
        "terminals": pcfg.terminals,
        "rules": [[lhs, rhs, None if log == -math.inf else log] for lhs, rhs, log in pcfg.rules],
    }
    try:
        Path(path).write_text(json.dumps(document) + "\n", encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error}") from error


def load_pcfg(path: str | Path) -> Pcfg:
    try:
        return _from_document(json.loads(Path(path).read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"{path}: cannot be read as a PCFG: {error}") from error


def _from_document(document: object) -> Pcfg:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'its "format" is not "{FORMAT}".')
    if document.get("version") != VERSION:
        raise InputError(f"its version is {document.get('version')}, not {VERSION}.")
    match document:
        case {"start": str(start), "terminals": dict(terminals), "rules": list(rules)} if all(
            isinstance(name, str) for name in terminals.values()
        ):
            return Pcfg([_rule(rule, n) for n, rule in enumerate(rules, 1)], start, terminals)
    raise InputError('it needs a "start" symbol, a map of "terminals" and a list of "rules".')


def _rule(entry: object, number: int) -> Rule:
    match entry:
        case [str(lhs), list(rhs), (float() | int() | None) as log] if all(
            isinstance(name, str) for name in rhs
        ):
            return Rule(lhs, tuple(rhs), -math.inf if log is None else float(log))
    raise InputError(f"rule {number} is not [lhs, [symbol, ...], log probability].")
