"""Counts answers against their keys. No answer is neither right nor wrong."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from interpreter.evaluation.report import Table
from interpreter.evaluation.scores import Score

Mark = dict[str, Any]  # has "key", "answer" and "outcome", and what it may be grouped by
NO_ANSWER = "none"


def mark(key: str, answer: str | None) -> Mark:
    outcome = "unanswered" if answer is None else "right" if answer == key else "wrong"
    return {"key": key, "answer": answer, "outcome": outcome}


@dataclass(frozen=True)
class Tally:
    right: Score
    wrong: int
    unanswered: int
    right_when_answered: Score

    @classmethod
    def of(cls, marks: Sequence[Mark]) -> Tally:
        outcomes = [m["outcome"] for m in marks]
        return cls(
            Score.of(outcome == "right" for outcome in outcomes),
            outcomes.count("wrong"),
            outcomes.count("unanswered"),
            Score.of(outcome == "right" for outcome in outcomes if outcome != "unanswered"),
        )


@dataclass(frozen=True)
class Marks:
    """`by` has the tallies for each way of grouping. `confusion` goes by key, then by answer."""

    overall: Tally
    by: dict[str, dict[str, Tally]]
    confusion: dict[str, dict[str, int]]

    @classmethod
    def of(cls, marks: Sequence[Mark], groupings: Sequence[str]) -> Marks:
        counts = Counter((m["key"], m["answer"] or NO_ANSWER) for m in marks)
        keys = sorted({key for key, _ in counts})
        answers = [*sorted({*keys, *(m["answer"] for m in marks if m["answer"])}), NO_ANSWER]
        return cls(
            Tally.of(marks),
            {name: _grouped(marks, name) for name in groupings},
            {key: {answer: counts[key, answer] for answer in answers} for key in keys},
        )

    def tables(self) -> list[Table]:
        matrix: list[list[str | int]] = [
            [key, *row.values()] for key, row in self.confusion.items()
        ]
        answers = next(iter(self.confusion.values()))
        return [
            _table("Overall, with 95% intervals", "", {"all": self.overall}),
            *(_table(f"By {name}", name.capitalize(), some) for name, some in self.by.items()),
            Table("The key against the answer given", ("Key", *answers), matrix, matrix=True),
        ]


def _grouped(marks: Sequence[Mark], name: str) -> dict[str, Tally]:
    groups = defaultdict(list)
    for one in marks:
        groups[one[name]].append(one)
    return {g: Tally.of(groups[g]) for g in sorted(groups, key=lambda g: (-len(groups[g]), g))}


def _table(title: str, label: str, tallies: Mapping[str, Tally]) -> Table:
    rows = [
        (name, t.right.right, t.wrong, t.unanswered, t.right, t.right_when_answered)
        for name, t in tallies.items()
    ]
    return Table(title, (label, "Right", "Wrong", "None", "% right", "% of answered"), rows)
