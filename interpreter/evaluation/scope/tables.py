"""A scope evaluation as tables for the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from interpreter.evaluation.scope.results import CriticReport, FileReport, ScopeReport, Score


def tables(report: ScopeReport, misses: bool = False) -> Iterator[Table]:
    for file in report.files:
        yield from _of_models(file, report.folds)
        if file.critic:
            yield from _of_critic(file.critic, misses)
    yield _table(
        "Most active features of Higgins and Sadock's models",
        ("Model", "Feature", "Predicts", "Activity"),
        ((f.model, f.feature, f.predicts, f"{f.activity:.2f}") for f in report.active_features),
    )


def _of_models(file: FileReport, folds: int) -> Iterator[Table]:
    yield _scores(
        f"{file.file}: {file.pairs} pairs in {file.sentences} sentences, {folds} folds. "
        "Per cent right, with 95% intervals",
        {model.model: model.scores for model in file.models},
    )
    yield _scores("On the held-out part", {model.model: model.held_out for model in file.models})
    yield _scores("Recall by class", {model.model: model.by_class for model in file.models})
    yield _table(
        "Paired t-tests over the folds, on three classes",
        ("Model", "Against", "Points ahead", "p"),
        (
            (c.first, c.second, f"{100 * c.difference:+.1f}", f"{c.p_value:.4f}")
            for c in file.comparisons
        ),
    )


def _of_critic(critic: CriticReport, misses: bool) -> Iterator[Table]:
    yield _table(
        "The critic's confusion matrix",
        ("Right label", *next(iter(critic.confusion.values())), "Recall"),
        (
            (gold, *map(str, row.values()), _percent(critic.recall[gold]))
            for gold, row in critic.confusion.items()
        ),
    )
    yield _table(
        "The critic on four labels",
        ("Case", "Pairs", "Right"),
        ((name, str(score.total), _percent(score)) for name, score in critic.subsets.items()),
    )
    yield _table(
        f"Calibration: expected error {critic.calibration_error:.3f}",
        ("Probability", "Pairs", "Mean probability", "Share right"),
        (
            (f"{b.low:.1f}–{b.high:.1f}", str(b.pairs), f"{b.confidence:.3f}", f"{b.accuracy:.3f}")
            for b in critic.calibration
        ),
    )
    yield _table(
        "Learning curve, without the own corpus",
        ("Sentences trained on", "Right on four labels"),
        ((str(point.sentences), _percent(point.score)) for point in critic.learning_curve),
    )
    if misses:
        yield _table(
            "Misses",
            ("Sentence", "Right", "Given", "Cause"),
            (
                (_bracketed(m.text, m.first, m.second), m.gold, m.got, m.cause)
                for m in critic.misses
            ),
        )


def _bracketed(text: str, *spans: tuple[int, int]) -> str:
    for start, end in reversed(spans):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


def _scores(title: str, rows: Mapping[str, Mapping[str, Score]]) -> Table:
    columns = ("Model", *next(iter(rows.values())))
    return _table(title, columns, ((m, *map(_percent, s.values())) for m, s in rows.items()))


def _percent(score: Score) -> str:
    if not score.total:
        return "none"
    return f"{100 * score.accuracy:.1f} ({100 * score.low:.0f}–{100 * score.high:.0f})"


def _table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(*columns, title=Text(title, "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(Text, row))
    return table
