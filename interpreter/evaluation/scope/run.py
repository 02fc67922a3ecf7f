"""Runs every model over the same folds, and gathers the scores of each file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.stats import ttest_rel

from grammar.english import English, load_english
from grammar.errors import InputError
from grammar.pcfg import Pcfg
from grammar.treebank import induce_pcfg, parse_tagged, read_treebank
from interpreter.batch.workers import ALONE, Workers
from interpreter.evaluation.scope import critic as critic_tests
from interpreter.evaluation.scope.baselines import MAJORITY, PARALLEL, SERIAL, Baselines, Item
from interpreter.evaluation.scope.critic import HELD_OUT, MAIN, Outcome
from interpreter.evaluation.scope.results import (
    Comparison,
    FileReport,
    ModelScores,
    ScopeReport,
    Score,
)
from interpreter.evaluation.scope.splits import deal, families, held_out
from interpreter.evaluation.scope.tasks import FOUR, TASKS, THREE, Answers
from scope.baselines.trees import Marked, is_treebank, mark, penn_parses, read_tagged
from scope.critic.examples import example, own_corpus
from scope.labels import Label, read_labelled
from scope.reader import TREES

Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class _Row:
    """A labelled pair and its place in the splits."""

    file: int
    sentence: int
    fold: int
    held: bool
    item: Item
    outcome: Outcome | None = None


def evaluate_scope(
    paths: Sequence[Path],
    folds: int = 10,
    treebank: Path | None = None,
    english: English | None = None,
    progress: Progress = lambda stage: None,
    workers: Workers = ALONE,
) -> ScopeReport:
    """The files share their folds: a model is trained on the other folds of them all.

    They are labelled sentences, or else all Penn trees tagged Q1 and Q2. For those, a PCFG induced
    from `treebank` supplies the parses of the serial and the parallel model.
    """
    if folds < 2:
        raise InputError("Cross-validation needs at least two folds.")
    if all(map(is_treebank, paths)):
        pcfg = induce_pcfg(read_treebank(treebank)) if treebank else None
        rows = list(_tree_rows(paths, folds, pcfg))
    elif treebank or any(map(is_treebank, paths)):
        raise InputError("Give either labelled sentences or Penn trees (.mrg), not both.")
    else:
        rows = list(_sentence_rows(paths, folds, english or load_english(), progress, workers))
    progress("Testing the models of the papers")
    baselines = Baselines([row.item for row in rows])
    crossed = baselines.answers([np.array([r.fold == n for r in rows]) for n in range(folds)])
    held = baselines.answers([np.array([row.held for row in rows])])
    if outcomes := [row.outcome for row in rows if row.outcome]:
        crossed[MAIN] = _coarsened([o.got for o in outcomes])
        held[MAIN] = _coarsened([o.others.get(HELD_OUT) for o in outcomes])
    reports = (_report(str(p), n, rows, crossed, held, folds) for n, p in enumerate(paths))
    return ScopeReport(folds, tuple(reports), tuple(baselines.active_features()))


def _split(files: Sequence[int], groups: Sequence[int], folds: int) -> tuple[list[int], list[bool]]:
    if (count := len(set(groups))) < folds:
        raise InputError(f"{folds} folds need {folds} games or lone sentences; there are {count}.")
    return deal(groups, folds), held_out(files, groups)


def _sentence_rows(
    paths: Sequence[Path], count: int, english: English, progress: Progress, workers: Workers
) -> Iterator[_Row]:
    contents = [[s for s in read_labelled(path) if s.pairs] for path in paths]
    files = [number for number, some in enumerate(contents) for _ in some]
    sentences = [sentence for some in contents for sentence in some]
    folds, held = _split(files, families(sentences), count)
    progress("Listing the scopings of the training sentences")
    examples = [example(sentence, english) for sentence in sentences]
    corpus = own_corpus(english, without=sentences)
    progress("Training a critic for each fold")
    single = [all(len(sentence.pairs) == 1 for sentence in some) for some in contents]
    judges = critic_tests.critics(
        examples, corpus, folds, held, [single[file] for file in files], workers
    )
    progress("Testing the critics")
    for index, sentence in enumerate(sentences):
        analysis = critic_tests.analyse(sentence.text, english, judges[index][MAIN])
        trees = penn_parses(sentence.text, analysis)
        for outcome in critic_tests.outcomes(sentence, analysis, english, judges[index]):
            parses = tuple((score, mark(tree, spans, outcome.pair)) for score, tree, spans in trees)
            item = Item(outcome.pair.label, parses[0][1], parses)
            yield _Row(files[index], index, folds[index], held[index], item, outcome)


def _tree_rows(paths: Sequence[Path], count: int, pcfg: Pcfg | None) -> Iterator[_Row]:
    tagged = [(file, *one) for file, path in enumerate(paths) for one in read_tagged(path)]
    folds, held = _split([file for file, _, _ in tagged], range(len(tagged)), count)
    for index, (file, marked, label) in enumerate(tagged):
        found = parse_tagged(pcfg, marked.tree.pos(), TREES) if pcfg else []
        parses = tuple((score, Marked(tree, marked.first, marked.second)) for tree, score in found)
        yield _Row(file, index, folds[index], held[index], Item(label, marked, parses))


def _coarsened(labels: Sequence[Label | None]) -> dict[str, list[str | None]]:
    return {task: [classes.get(x or "") for x in labels] for task, classes in TASKS.items()}


def _report(
    name: str, file: int, rows: Sequence[_Row], crossed: Answers, held: Answers, folds: int
) -> FileReport:
    own = [index for index, row in enumerate(rows) if row.file == file]
    outcomes = [outcome for index in own if (outcome := rows[index].outcome)]

    def score(answers: Answers, model: str, task: str, some: Sequence[int]) -> Score:
        gold = ((index, TASKS[task].get(rows[index].item.label)) for index in some)
        return Score.of(answers[model][task][index] == right for index, right in gold if right)

    def scores(model: str) -> ModelScores:
        tasks = [task for task in TASKS if outcomes or task != FOUR]
        classes = {
            name: [i for i in own if TASKS[THREE][rows[i].item.label] == name]
            for name in TASKS[THREE].values()
        }
        return ModelScores(
            model,
            {task: score(crossed, model, task, own) for task in tasks},
            {task: score(held, model, task, [i for i in own if rows[i].held]) for task in tasks},
            {name: score(crossed, model, THREE, some) for name, some in classes.items() if some},
        )

    tests = [some for n in range(folds) if (some := [i for i in own if rows[i].fold == n])]
    by_fold = {m: [score(crossed, m, THREE, some).accuracy for some in tests] for m in crossed}
    trained_on = len({row.sentence for row in rows}) * (1 - 1 / folds)
    return FileReport(
        name,
        len({rows[index].sentence for index in own}),
        len(own),
        tuple(map(scores, crossed)),
        tuple(_compare(a, b, by_fold) for a, b in _rivals(list(crossed))),
        critic_tests.report(outcomes, trained_on) if outcomes else None,
    )


def _rivals(models: Sequence[str]) -> list[tuple[str, str]]:
    """Higgins and Sadock's comparisons, then the critic against each of the papers' models."""
    plain = [model for model in models if model not in (MAIN, SERIAL, PARALLEL)]
    theirs = [MAJORITY, *(model for model in plain if model.startswith("H&S"))]
    rivals = [(a, b) for index, a in enumerate(theirs) for b in theirs[:index]]
    rivals += [(PARALLEL, SERIAL), *((MAIN, model) for model in plain)]
    return [(a, b) for a, b in rivals if a in models]


def _compare(first: str, second: str, by_fold: dict[str, list[float]]) -> Comparison:
    gaps = [a - b for a, b in zip(by_fold[first], by_fold[second], strict=True)]
    if max(gaps) - min(gaps) > 1e-9:
        p_value = float(ttest_rel(by_fold[first], by_fold[second]).pvalue)
    else:  # the test divides by the spread
        p_value = 0.0 if gaps[0] and len(gaps) > 1 else 1.0
    return Comparison(first, second, fmean(gaps), p_value)
