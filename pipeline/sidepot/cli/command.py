"""What every command shares: the layout of its help, and a quiet end when its reader leaves."""

import os
import re
import sys
from typing import Any

import typer
from typer.core import TyperCommand

from sidepot.cli.options import FILTERS

_CLOSED_PIPE = 141  # as a shell reports SIGPIPE; Typer's 1 would mean that an audit found an error
_CLUTTER = re.compile(r"\s+\[(required|[\dx<>=]+)\]$|; [\dx<>=]+(?=\]$)")  # such as [x>=0]


class Command(TyperCommand):
    def invoke(self, ctx: Any) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes once more as it ends, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(_CLOSED_PIPE) from None

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(_placeholder(p) for p in self.params if _is_argument(p))]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], "Filters": []}
        has_filters = FILTERS.keys() <= {parameter.name for parameter in self.params}
        for parameter in self.get_params(ctx):
            name, text = parameter.get_help_record(ctx) or ("", "")
            title = "Filters" if has_filters and parameter.name in FILTERS else "Options"
            if _is_argument(parameter):
                title, name = "Arguments", _placeholder(parameter)
            sections[title].append((name, _CLUTTER.sub("", text)))
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=20)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _placeholder(argument: Any) -> str:
    """`HAND_ID`, `PATH...` or `[PATH...]`."""
    name = str(argument.metavar or argument.name).upper().strip(".")
    name += "" if argument.nargs == 1 else "..."
    return name if argument.required else f"[{name}]"
