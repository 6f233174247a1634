"""`sidepot report`."""

from pathlib import Path
from typing import Annotated

import typer

from sidepot.analysis.filters import Filters
from sidepot.api import Store
from sidepot.cli.options import StoreOption, with_filters
from sidepot.report.phrases import counted
from sidepot.report.plain import note, safe

OutputOption = Annotated[
    Path,
    typer.Option("--output", "-o", metavar="FILE", help="The report's file."),
]
DEFAULT_OUTPUT = Path("sidepot-report.html")


@with_filters
def report(
    filters: Filters, output: OutputOption = DEFAULT_OUTPUT, store: StoreOption = None
) -> None:
    """Write one offline HTML file: the hero's or a --player's results, or else a leaderboard."""
    hands = Store(store).report(output, filters).hands
    if str(output) != "-":
        print(f"Wrote {safe(str(output))}, from {counted(hands, 'hand')}.")
    if not hands:
        note("No hands match.")
