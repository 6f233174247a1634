"""`sidepot info`, `rebuild` and `compact`."""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sidepot.api import Store
from sidepot.cli.importing import (
    DayFirstOption,
    JobsOption,
    JsonOption,
    RulesOption,
    TimezoneOption,
    interruptible,
    print_result,
    progress_bar,
)
from sidepot.cli.options import Format, FormatOption, StoreOption
from sidepot.report.phrases import counted
from sidepot.report.plain import note, safe

if TYPE_CHECKING:
    from sidepot.store.overview import StoreInfo


def info(
    store: StoreOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Compare every file with its checksum.")
    ] = False,
    output: FormatOption = Format.table,
) -> None:
    """Say where the store is and what it holds."""
    facts = Store(store).info(check=check)
    if output == Format.json:
        print(json.dumps(asdict(facts), default=_json_value))
    elif not facts.problems:
        _print_info(facts, output)
    for problem in facts.problems:
        note(f"{problem.file} {problem.fault}. {problem.advice}")
    if facts.problems:
        raise typer.Exit(1)
    if check:
        note(f"All {sum(table.files for table in facts.tables):,} files are sound.")


def rebuild(
    store: StoreOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    rules: RulesOption = None,
    timezone: TimezoneOption = None,
    day_first: DayFirstOption = None,
    salvage: Annotated[
        bool, typer.Option("--salvage", help="Give up on damaged texts, and keep the rest.")
    ] = False,
) -> None:
    """Derive every table again from the stored texts, with today's parsers and rules."""
    with interruptible(), progress_bar("Rebuilding") as progress:
        result = Store(store).rebuild(
            jobs=jobs,
            rules=rules,
            timezone=timezone,
            day_first=day_first,
            salvage=salvage,
            progress=progress,
        )
    print_result(result, as_json)


def compact(store: StoreOption = None) -> None:
    """Merge the store's small files, which makes queries quicker."""
    with interruptible():
        before, after = Store(store).compact()
    if before == after:
        print(f"The store's {after:,} files need no merging.")
    else:
        print(f"Merged {before:,} files into {after:,}.")


def _print_info(facts: StoreInfo, output: Format) -> None:
    import polars as pl

    from sidepot.report.terminal import print_frame
    from sidepot.store.overview import RoomInfo

    rooms = pl.DataFrame(map(asdict, facts.rooms), schema=list(RoomInfo.__annotations__))
    if output == Format.csv:
        print_frame(rooms, output)
        return
    print(safe(f"{facts.path} (format {facts.format}, {_size(facts.bytes)})"))
    print(
        f"{counted(facts.hands, 'hand')}, {counted(facts.tournaments, 'tournament result')}, "
        f"{counted(facts.rejected or 0, 'rejected text')}\n"
    )
    if facts.rooms:
        print_frame(rooms)
        print()
    sizes = [(table.table, table.rows, table.files, _size(table.bytes)) for table in facts.tables]
    print_frame(pl.DataFrame(sizes, ["table", "rows", "files", "size"], orient="row"))


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def _json_value(value: object) -> str:
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
