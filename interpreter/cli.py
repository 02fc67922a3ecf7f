"""The `scopal` command. Each subcommand is imported only when it is called."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from interpreter.batch import Setup
from interpreter.batch.running import cause_of
from interpreter.commands.options import default_format, with_setup
from interpreter.escaping import printable
lazy from interpreter.repl import run

_INTERRUPTED = 130
_BROKEN_PIPE = 141  # as if by SIGPIPE


class _LazyGroup(click.Group):
    """`places` gives each subcommand as "module:name" in `interpreter.commands`."""

    def __init__(self, *arguments: Any, places: dict[str, str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.places = places

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.places, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.places:
            return self.commands.get(cmd_name)
        module, _, name = self.places[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"interpreter.commands.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Left to click, both would exit with 1, which means "not understood".
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nscopal: interrupted.", err=True)
            sys.exit(_INTERRUPTED)
        except BrokenPipeError:
            sys.stdout = io.StringIO()  # or Python would try again to flush it
            sys.exit(_BROKEN_PIPE)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    places={
        "read": "read:read",
        "prove": "prove:prove",
        "solve": "solve:solve",
        "profile": "workbench:profile",
        "harvest": "scope:harvest",
        "kappa": "scope:kappa",
    },
)
@click.version_option(package_name="scopal")
@with_setup
def scopal(setup: Setup) -> None:
    """Turn English into first-order logic. With no command, start the REPL."""
    if click.get_current_context().invoked_subcommand is None:
        run(setup.interpreter(), default_format())


scopal.add_command(
    _LazyGroup(
        "eval",
        help="Score scopal on labelled data.",
        places={
            "scope": "scope:eval_scope",
            "games": "evaluate:eval_games",
            "meaning": "evaluate:eval_meaning",
            "parser": "evaluate:eval_parser",
            "grammar": "workbench:eval_grammar",
        },
    )
)
scopal.add_command(
    _LazyGroup(
        "train",
        help="Train new weights.",
        places={
            "critic": "scope:train_critic",
            "games": "learning:train_games",
            "grammar": "workbench:train_grammar",
        },
    )
)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        scopal(prog_name="scopal")
    except Exception as error:  # even a fault of scopal's own is told in a line
        click.echo(printable(f"scopal: {_message(error)}"), err=True)
        sys.exit(2)


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'the output'}: {error.strerror}."
    return cause_of(error)
