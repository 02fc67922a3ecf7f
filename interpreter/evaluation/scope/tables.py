"""A scope evaluation as a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from interpreter.evaluation.report import Case, Miss, Plot, Report, Table
from interpreter.evaluation.scope.results import CriticReport, FileReport, ScopeReport
from interpreter.evaluation.scores import Score
from interpreter.evaluation.workings import discourse_workings
from scope.reader import Reader


def as_report(found: ScopeReport, reader: Reader | None) -> Report:
    """With a `reader`, each miss comes with the trees and formulas that it gives."""
    critics = {file.file: file.critic for file in found.files if file.critic}
    cases = [
        Case(
            file,
            [Miss(_bracketed(m.text, m.first, m.second), m.gold, m.got, m.cause)],
            list(discourse_workings(reader, [m.text])) if reader else (),
        )
        for file, critic in critics.items()
        for m in critic.misses
    ]
    plots = [plot for file, critic in critics.items() for plot in _plots(file, critic)]
    return Report("Quantifier scope", list(_tables(found)), plots, cases)


def _plots(file: str, critic: CriticReport) -> Iterator[Plot]:
    bins = [(b.confidence, b.accuracy) for b in critic.calibration]
    yield Plot(f"{file}: calibration", "Mean probability", "Share right", bins, diagonal=True)
    curve = [(point.sentences, point.score.accuracy) for point in critic.learning_curve]
    end = 4 * (max(size for size, _ in curve) // 4 + 1)  # so that the four ticks are whole
    yield Plot(f"{file}: learning curve", "Sentences trained on", "Share right", curve, end)


def _tables(report: ScopeReport) -> Iterator[Table]:
    for file in report.files:
        yield from _of_models(file, report.folds)
        if file.critic:
            yield from _of_critic(file.critic)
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


def _of_critic(critic: CriticReport) -> Iterator[Table]:
    yield _table(
        "The critic's confusion matrix",
        ("Right label", *next(iter(critic.confusion.values())), "Recall"),
        ((gold, *row.values(), critic.recall[gold]) for gold, row in critic.confusion.items()),
        matrix=True,
    )
    yield _table(
        "The critic, case by case",
        ("Case", "Pairs", "Right"),
        ((name, score.total, score) for name, score in critic.subsets.items()),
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
        ((point.sentences, point.score) for point in critic.learning_curve),
    )


def _bracketed(text: str, *spans: tuple[int, int]) -> str:
    for start, end in reversed(spans):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


def _scores(title: str, rows: Mapping[str, Mapping[str, Score]]) -> Table:
    columns = ("Model", *next(iter(rows.values())))
    return _table(title, columns, ((m, *s.values()) for m, s in rows.items()))


def _table(
    title: str,
    columns: Sequence[str],
    rows: Iterable[Sequence[str | int | Score]],
    matrix: bool = False,
) -> Table:
    return Table(title, columns, list(rows), matrix)
