"""`train games`: the grammar's weights and the critic learn from games with their keys."""

from pathlib import Path

import click

from grammar.english import UNTRAINED, WEIGHTS, read_weights
from grammar.errors import InputError
from interpreter.batch import Setup
from interpreter.commands import options
from interpreter.commands.workbench import say, tracked
from interpreter.files import write_text
lazy from grammar.training import choice, from_choices, weights_file
lazy from interpreter.evaluation.games import keyed_games
lazy from interpreter.games.lessons import lessons
lazy from scope.critic import Critic, shipped
lazy from scope.critic.examples import of_candidates
lazy from scope.critic.training import train


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--new-weights", required=True, type=options.NEW_FILE, help="For use with --weights.")
@click.option("--new-critic", required=True, type=options.NEW_FILE, help="For use with --critic.")
@options.with_setup
def train_games(file: Path, new_weights: Path, new_critic: Path, setup: Setup) -> None:
    """Adapt the grammar's weights and the critic to the games in FILE, which have their keys.

    Where all of a game's answers are right, the readings chosen for its rules count as labels.
    """

    if new_weights.resolve() == new_critic.resolve():
        raise click.UsageError("Give --new-weights and --new-critic different files.")
    for output in (new_weights, new_critic):
        options.check_writable(output, file, *setup.rules, UNTRAINED)
    games, reader = keyed_games(file), setup.interpreter().reader
    critic = Critic.load(setup.critic) if setup.critic else shipped()
    solved, trees, scopings = 0, [], []
    for item in tracked(games):
        found = lessons(reader, item.game, item.keys)
        solved += found is not None
        for rule, right in found or ():
            parses = {id(c.parse): c.parse for c in rule.candidates}
            good = {id(c.parse) for c, fits in zip(rule.candidates, right, strict=True) if fits}
            trees.append([choice(parse, key in good) for key, parse in parses.items()])
            scopings.append(of_candidates(rule, right, critic))
    if not solved:
        raise InputError(f"{file}: there is nothing to learn from: no game was wholly solved.")
    start = read_weights(setup.weights or WEIGHTS)
    write_text(new_weights, weights_file(start, from_choices(trees)))
    train((), scopings, critic).save(new_critic)
    say(f"Wrote {new_weights} and {new_critic}.")
    say(
        f"{solved} of {len(games)} games were wholly solved, with {len(trees)} rules to learn from."
    )
