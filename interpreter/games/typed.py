"""Cuts typed text into passages, questions and options. It reads the page's layout, not its English."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from interpreter.games.game import Game, Question

_OPTION = re.compile(r"(?:[-*•]\s+)?(\(?)([A-Za-z])([.)])(?:\s+|(?<=\))|$)")
_NUMBER = re.compile(r"(?:(?:Question\s*|Q)(\d{1,4})[.):]?|\(?(\d{1,4})[.)])(?:\s+|$)", re.I)
_BULLET = re.compile(r"[-*+–—]\s+|[•◦▪‣·]\s*|(?:Rule\s+)?\(?\d{1,3}[.)]\s+|Rule\s+\d{1,3}:\s+")
_HEADING = re.compile(
    r"#+\s.*|[-=_*]{3,}|(?:Options|Choices|Game\s+\d+|Questions(?:\s+\d+\s*[-–—]\s*\d+)?)[.:]?",
    re.I,
)
_KEY = re.compile(r"Answer:\s*\(?([A-Z])\)?\.?", re.I)
_ROW = re.compile(r"[^:,;]{1,30}:\s")
_STOPS = (".", "?", "!", ":", ".)", '."', ".”")
_TITLE_WORDS = 8


@dataclass
class Typed:
    """A game, and the letters that "Answer: B" lines give for its questions, by id."""

    title: str
    passage: str
    questions: list[Question] = field(default_factory=list)
    key: dict[str, str] = field(default_factory=dict)

    def game(self, number: int) -> Game:
        return Game(self.title or f"game {number}", self.passage, tuple(self.questions))


class _Options(NamedTuple):
    start: int  # lines
    end: int
    texts: tuple[str, ...]


def read_typed(text: str) -> list[Typed]:
    """A paragraph that follows some options and is no question starts the next game."""
    lines = [part for line in text.splitlines() for part in _unfolded(" ".join(line.split()))]
    games: list[Typed] = []
    done = 0
    for options in _option_runs(lines):
        block = _noting_keys(lines[done : options.start], games)
        done = options.end
        before, number, stem = _split_stem(block, first=not games)
        if not games or _passage(before):
            games.append(_game(before))
        questions = games[-1].questions
        questions.append(Question(number or str(len(questions) + 1), stem, options.texts))
    rest = _noting_keys(lines[done:], games)
    return [*games, _game(rest)] if _passage(rest) else games


def _noting_keys(lines: Sequence[str], games: Sequence[Typed]) -> list[str]:
    for line in lines:
        if games and (found := _KEY.fullmatch(line)):
            games[-1].key[games[-1].questions[-1].id] = found[1].upper()
    return [line for line in lines if not _KEY.fullmatch(line)]


def _unfolded(line: str) -> list[str]:
    """Options that share a line get one each."""
    for letters in (ascii_uppercase, ascii_uppercase.lower()):
        for opening in ("(", ""):
            marks = list(re.finditer(rf"(?<!\S){re.escape(opening)}([{letters}])\)", line))
            said = "".join(mark[1] for mark in marks)
            if len(marks) > 1 and said in letters and (said[0] in "Aa" or not marks[0].start()):
                cuts = sorted({0, *(mark.start() for mark in marks), len(line)})
                return [line[start:end].strip() for start, end in zip(cuts, cuts[1:], strict=False)]
    return [line]


def _option_runs(lines: Sequence[str]) -> Iterator[_Options]:
    runs: list[_Options] = []
    for start in range(len(lines)):
        if (not runs or start >= runs[-1].end) and (run := _options_at(lines, start)):
            runs.append(run)
    for index, run in enumerate(runs):
        # Lettered rules follow a colon and no question, and the real questions follow them.
        lead = _paragraph_before(lines, run.start)
        announced = lead[-1:] and lead[-1].endswith(":") and not any(map(_NUMBER.match, lead))
        if index or len(runs) == 1 or not announced or _HEADING.fullmatch(lead[-1]):
            yield run


def _paragraph_before(lines: Sequence[str], end: int) -> Sequence[str]:
    while end and not lines[end - 1]:
        end -= 1
    start = end
    while start and lines[start - 1]:
        start -= 1
    return lines[start:end]


def _options_at(lines: Sequence[str], start: int) -> _Options | None:
    """Lines marked A, B and so on in one style. A wrapped line may begin "A." by chance."""
    first = _OPTION.match(lines[start])
    if not first or first[2] not in "Aa":
        return None
    texts = [lines[start][first.end() :]]
    end = start + 1
    for index in range(start + 1, len(lines)):
        line, mark = lines[index], _OPTION.match(lines[index])
        alike = mark is not None and mark.group(1, 3) == first.group(1, 3)
        if mark and alike and ord(mark[2]) == ord(first[2]) + len(texts):
            texts.append(line[mark.end() :])
        elif not line:
            continue
        elif index > end or (mark and alike and mark[2] == first[2]) or _ends_options(line):
            break
        else:
            starts_row = _ROW.match(line) and ":" in texts[-1] and not texts[-1].endswith(";")
            texts[-1] += f"; {line}" if starts_row else f" {line}"
        end = index + 1
    return _Options(start, end, tuple(map(str.strip, texts))) if len(texts) > 1 else None


def _ends_options(line: str) -> bool:
    numbered = _NUMBER.match(line)
    opens_question = numbered is not None and (numbered.end() < len(line) or bool(numbered[1]))
    return opens_question or line.endswith("?") or bool(_KEY.fullmatch(line) or _is_heading(line))


def _is_heading(line: str) -> bool:
    return _HEADING.fullmatch(line) is not None


def _split_stem(block: Sequence[str], first: bool) -> tuple[Sequence[str], str, str]:
    """The lines before a question, its number and its stem, which a puzzle may lack."""
    filled = [index for index, line in enumerate(block) if line and not _is_heading(line)]
    if not filled:
        return block, "", ""
    end = filled[-1] + 1
    top = end - len(_paragraph_before(block, end))
    opens = [i for i in range(top, end) if i == top or block[i - 1].endswith(_STOPS)]
    numbered = [i for i in range(top, end) if _NUMBER.match(block[i])]
    asks = not block[end - 1].endswith(".") or any("?" in line for line in block[top:end])
    whole = first and top == filled[0]  # the paragraph holds the passage too
    is_puzzle = not numbered and ". " in " ".join(block[top:end])
    if not asks and (first or is_puzzle):
        return block, "", ""
    if numbered:
        start = ([i for i in numbered if i in opens] or numbered)[-1 if first else 0]
    else:
        start = opens[-1] if whole else top
    stem = " ".join(line for line in block[start:end] if not _is_heading(line))
    if whole and start == top:
        passage, stop, stem = stem.rpartition(". ")
        return [*block[:top], passage + stop.strip()], "", stem
    mark = _NUMBER.match(stem)
    return block[:start], (mark[1] or mark[2]) if mark else "", stem[mark.end() if mark else 0 :]


def _game(lines: Sequence[str]) -> Typed:
    filled = [index for index, line in enumerate(lines) if line]
    if len(filled) > 1 and _is_title(lines[filled[0]], lines[filled[0] + 1]):
        return Typed(lines[filled[0]].strip("# "), _passage(lines[filled[0] + 1 :]))
    return Typed("", _passage(lines))


def _is_title(line: str, following: str) -> bool:
    """A wrapped first line is about as long as the next, and runs on into it."""
    if line.endswith((*_STOPS, ",")):
        return False
    if _is_heading(line) or _is_heading(following):
        return True
    short = not following or (following[0].isupper() and len(line) < 0.6 * len(following))
    return short and len(line.split()) <= _TITLE_WORDS


def _single_spaced(lines: Sequence[str]) -> list[str]:
    """Without the blank lines that fall within a sentence, as in text copied from a PDF."""
    kept: list[str] = []
    for line in lines:
        before = _paragraph_before(kept, len(kept)) if line[:1].islower() else []
        if before and not before[-1].endswith((*_STOPS, ";")) and not _OPTION.match(line):
            while not kept[-1]:
                kept.pop()
        kept.append(line)
    return kept


def _passage(lines: Sequence[str]) -> str:
    """Running text, with each bullet or paragraph closed by a full stop."""
    items: list[list[str]] = [[]]
    listing = False
    for line in _single_spaced(lines):
        closed = not items[-1] or items[-1][-1].endswith(_STOPS)
        mark = _BULLET.match(line) or _OPTION.match(line)
        # In running text, a dash or "3." that opens a line is a chance of wrapping.
        if mark and mark.end() < len(line) and (closed or listing):
            items.append([line[mark.end() :]])
            listing = True
        elif not line or _is_heading(line):
            items.append([])
        else:
            items[-1].append(line)
            if line.endswith(":"):
                items.append([])
    sentences = []
    announced = False
    for item in filter(None, items):
        unpunctuated = announced and all(s[0].isupper() and not s.endswith(_STOPS) for s in item)
        sentences += item if unpunctuated else [" ".join(item)]
        announced = announced or item[-1].endswith(":")
    return " ".join(s if s.endswith(_STOPS) else f"{s.rstrip(';,')}." for s in sentences)
