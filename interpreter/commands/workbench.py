"""The grammar writer's commands: `profile`, `train grammar` and `eval grammar`."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from grammar.english import UNTRAINED, WEIGHTS, read_weights
from grammar.errors import InputError
from interpreter import workbench
from interpreter.batch import Setup
from interpreter.batch.output import write_json
from interpreter.commands import options
from interpreter.escaping import printable
from interpreter.files import filled_lines, write_text
lazy from grammar import training
lazy from grammar.pcfg_file import save_pcfg
lazy from grammar.treebank import induce_pcfg, read_treebank

_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object on each line.")
_output = click.option("--output", "-o", required=True, type=options.NEW_FILE)


def tracked[Item](items: Sequence[Item]) -> Iterable[Item]:
    console = Console(stderr=True)
    return track(items, "Reading", console=console, transient=True, disable=not console.is_terminal)


def say(line: str) -> None:
    print(printable(line))


def _sentences(files: Iterable[Path]) -> list[str]:
    return [line.strip() for file in files for _, line in filled_lines(file)]


@click.group()
def profile() -> None:
    """Record the readings of sentences, and see what a change to the grammar does to them."""


@profile.command()
@click.argument("files", nargs=-1, required=True, type=options.FILE_OR_PIPE)
@_output
@options.with_setup
def record(files: tuple[Path, ...], output: Path, setup: Setup) -> None:
    """Write a profile of the sentences in FILES, one on each line."""
    options.check_writable(output, *files, *setup.files)
    interpreter = setup.interpreter()
    entries = [workbench.record(interpreter, text) for text in tracked(_sentences(files))]
    write_text(output, workbench.entries_file(entries))
    rejected = sum(not entry.readings for entry in entries)
    say(f"Wrote {output}: {len(entries)} sentences, {rejected} of them rejected.")


@profile.command()
@click.argument("file", type=options.FILE)
@click.option("--accept", is_flag=True, help="Write the new readings to the profile.")
@_json
@options.with_setup
def diff(file: Path, accept: bool, as_json: bool, setup: Setup) -> None:
    """Show the readings lost and gained since a profile was recorded. Exits with 1 if any were."""
    interpreter, entries = setup.interpreter(), workbench.read_entries(file)
    changes = [workbench.compare(interpreter, entry) for entry in tracked(entries)]
    for change in changes:
        now, lost, gained = change.now, change.lost, change.gained
        if as_json:
            write_json({**vars(now), "change": change.kind, "lost": lost, "gained": gained})
        elif change.kind != "same":
            say(f"{now.text}  ({change.kind})")
            best = now.readings[:1] if change.kind == "new best reading" else ()
            for label, formulas in (("lost", lost), ("gained", gained), ("best", best)):
                for formula in formulas:
                    say(f"  {label:7}{formula}")
    kinds = Counter(change.kind for change in changes)
    if not as_json:
        say(", ".join(f"{count} {kind}" for kind, count in kinds.most_common()) or "No sentences.")
    if accept:
        write_text(file, workbench.entries_file(change.now for change in changes))
    sys.exit(int(not accept and kinds["same"] < len(changes)))


@click.command()
@click.argument("treebank", type=options.FILE)
@click.option("--misses", is_flag=True, help="List the sentences whose best tree is not right.")
@_json
@options.with_setup
def eval_grammar(treebank: Path, misses: bool, as_json: bool, setup: Setup) -> None:
    """Count the sentences of a treebank that get a right tree, and those that get it first."""
    reader, entries = setup.interpreter().reader, workbench.read_entries(treebank)
    ranks = [workbench.rank_of_right(reader, entry) for entry in tracked(entries)]
    found, first = len(ranks) - ranks.count(None), ranks.count(1)
    missed = [(e.text, rank) for e, rank in zip(entries, ranks, strict=True) if rank != 1]
    if as_json:
        listed = [{"text": text, "rank": rank} for text, rank in missed]
        write_json({"sentences": len(ranks), "exists": found, "first": first, "misses": listed})
        return
    for text, rank in missed if misses else ():
        say(f"{rank or 'none':>4}  {text}")
    say(f"Of {len(ranks)} sentences, a right tree exists for {found} and ranks first for {first}.")


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.FILE_OR_FOLDER)
@_output
@click.option("--fresh", is_flag=True, help="Start from the rules' written weights alone.")
@click.option("--rounds", default=3, type=click.IntRange(1, 100), help="Of inside-outside.")
@options.with_setup
def train_grammar(
    files: tuple[Path, ...], output: Path, fresh: bool, rounds: int, setup: Setup
) -> None:
    """Learn weights for use with --weights, or read a PCFG off Penn trees.

    FILES are all of one kind: treebanks of sentences with their right readings (.jsonl), Penn
    trees (.mrg files, or folders of them), or else raw text with a sentence on each line.
    """

    if fresh and setup.weights:
        raise click.UsageError("Give either --fresh or --weights.")
    options.check_writable(output, *files, *setup.rules, UNTRAINED)
    kinds = {".mrg" if file.is_dir() else file.suffix.lower() for file in files}
    if len(kinds) > 1 and kinds & {".mrg", ".jsonl"}:
        raise click.UsageError("Train on one kind of file at a time; --weights carries on from it.")
    if kinds == {".mrg"}:
        _induce(files, output)
        return
    start = UNTRAINED if fresh else setup.weights or WEIGHTS
    reader = replace(setup, weights=start).interpreter().reader
    if kinds == {".jsonl"}:
        entries = [entry for file in files for entry in workbench.read_entries(file)]
        trees = [list(workbench.choices(reader, entry)) for entry in tracked(entries)]
        used, total = sum(any(tree.right for tree in some) for some in trees), len(trees)
        factors, what = training.from_choices(trees), "a right tree"
    else:
        sentences = _sentences(files)
        factors, used, _ = training.from_text(reader.english, sentences, rounds)
        total, what = len(sentences), "a tree"
    if not used:
        raise InputError(f"There is nothing to learn from: no sentence has {what}.")
    write_text(output, training.weights_file(read_weights(start), factors))
    say(f"Wrote {output}. The grammar has {what} for {used} of {total} sentences.")


def _induce(files: Sequence[Path], output: Path) -> None:

    trees = [tree for file in files for tree in read_treebank(file)]
    save_pcfg(pcfg := induce_pcfg(trees), output)
    say(f"Wrote {output}: a PCFG of {len(pcfg.rules)} rules, from {len(trees)} trees.")
