"""The `hexfront` command. Each module named in COMMANDS has a typer function `command`."""

import io
import logging
import os
import sys
from importlib import import_module
from importlib.metadata import version as installed_version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from hexfront.cli.terminal import complain
from hexfront.errors import HexfrontError, WrongUsage
from hexfront.spelling import likely

COMMANDS = (
    "play",
    "watch",
    "replay",
    "review",
    "explain",
    "test",
    "puzzles",
    "arena",
    "balance",
    "tune",
    "train",
    "check",
    "new",
    "edit",
    "pack",
    "install",
    "open",
    "list",
    "host",
    "join",
    "serve",
)


class _Commands(TyperGroup):
    """Imports only the command that is run, and turns our errors into exit statuses."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*COMMANDS]  # here `list` is the command's module, once that is loaded

    def resolve_command(self, ctx: Any, args: Any) -> Any:
        dropped = args[0] not in COMMANDS and os.path.isfile(args[0])  # noqa: PTH113
        return super().resolve_command(ctx, ["open", *args] if dropped else args)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            ctx.fail(f"no command is called {cmd_name!r}; {likely(cmd_name, COMMANDS)}")
        single = typer.Typer(add_completion=False)
        single.command(cmd_name)(import_module(f"{__name__}.{cmd_name}").command)
        return get_command(single)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except HexfrontError as error:
            complain("\n".join([f"error: {error}", *getattr(error, "__notes__", ())]))
            raise typer.Exit(2 if isinstance(error, WrongUsage) else 1) from error
        except OSError as error:
            if error.filename is None:
                raise
            complain(f"error: {error.filename}: {error.strerror}")
            for note in getattr(error, "__notes__", ()):
                complain(note)
            raise typer.Exit(1) from error


app = typer.Typer(cls=_Commands, add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def _hexfront(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A turn-based hex wargame whose AI shows its reasoning. With no command, opens the menu."""
    if version:
        print(f"hexfront {installed_version('hexfront')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        import_module(f"{__name__}.open").command()


def main() -> None:
    # With no handler at all, Python prints whatever libraries log.
    logging.getLogger().addHandler(logging.NullHandler())
    if sys.stdout is None or sys.stderr is None:  # under pythonw
        sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="hexfront")
