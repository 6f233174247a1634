"""The command table, and the one place where errors become messages."""

import importlib
import sys

import typer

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


@app.callback()
def _sidepot() -> None:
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
