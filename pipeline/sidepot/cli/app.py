"""The command table, and the one place where errors become messages."""

import importlib
import sys
from typing import Annotated

import typer

from sidepot import __version__
from sidepot_parsers.errors import SidepotError

# Command, module, function.
COMMANDS = [
    ("analyze", "analyze", "analyze"),
    ("import", "importing", "import_files"),
    ("audit", "audit", "audit"),
    ("show", "show", "show"),
    ("stats", "stats", "stats"),
    ("hands", "hands", "hands"),
    ("report", "report", "report"),
    ("results", "results", "results"),
    ("showdown", "showdown", "showdown"),
    ("sql", "sql", "sql"),
    ("export", "export", "export"),
    ("alias", "alias", "alias"),
    ("info", "upkeep", "info"),
    ("rebuild", "upkeep", "rebuild"),
    ("compact", "upkeep", "compact"),
    ("generate", "generate", "generate"),
]

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        from sidepot.replay import engine

        mode = "interpreted" if engine.__file__.endswith(".py") else "compiled"
        print(f"sidepot {__version__} ({mode})")
        raise typer.Exit


@app.callback()
def _sidepot(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version, and whether the core is compiled.",
        ),
    ] = False,
) -> None:
    """Import poker hand histories, replay every hand, and audit who was paid."""


for _name, _module, _function in COMMANDS:
    try:
        app.command(_name)(getattr(importlib.import_module(f"sidepot.cli.{_module}"), _function))
    except (ImportError, AttributeError, SyntaxError) as _error:
        if _name in sys.argv[1:2]:
            raise _error


def main() -> None:
    try:
        app()
    except SidepotError as error:
        print(f"sidepot: {error}", file=sys.stderr)
        sys.exit(2)
