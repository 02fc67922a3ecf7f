"""The `scopal` command. Each subcommand is imported only when it is called."""

from __future__ import annotations

import sys
from importlib import import_module

import click

from grammar.errors import ScopalError


class _LazyGroup(click.Group):
    """`places` gives each subcommand as "module:name" in `interpreter.commands`."""

    places: dict[str, str] = {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.places, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.places:
            return self.commands.get(cmd_name)
        module, _, name = self.places[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"interpreter.commands.{module}"), name)
        return command


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.version_option(package_name="scopal")
@click.pass_context
def scopal(context: click.Context) -> None:
    """Turn English into first-order logic. With no command, start the REPL."""
    if context.invoked_subcommand is None:
        from interpreter.repl import run

        run()


def _group(name: str, description: str, places: dict[str, str]) -> None:
    group = _LazyGroup(name, help=description)
    group.places = places
    scopal.add_command(group)


assert isinstance(scopal, _LazyGroup)
scopal.places = {"read": "read:read", "prove": "prove:prove"}
_group("eval", "Score scopal on labelled data.", {"scope": "scope:eval_scope"})
_group("train", "Train new weights.", {"critic": "scope:train_critic"})


def main() -> None:
    try:
        scopal(prog_name="scopal")
    except ScopalError as error:
        click.echo(f"scopal: {error}", err=True)
        sys.exit(2)
