"""`sidepot import`, and the options and closing count that other commands share with it."""

from __future__ import annotations

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from sidepot.api import Store
from sidepot.cli.options import StoreOption
from sidepot.report.phrases import counted
from sidepot.report.plain import note

if TYPE_CHECKING:
    from sidepot.ingest.counts import ImportResult
    from sidepot_parsers.formats import Rejection

PathsArgument = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Files, folders, .zip or .gz; `-` for stdin."),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", min=1, metavar="N", help="Cores to use. Else all.")
]
RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="House rules, as TOML.")
]
TimezoneOption = Annotated[
    str | None,
    typer.Option(
        "--timezone", metavar="NAME", help="For times printed without a zone: Europe/Paris."
    ),
]
DayFirstOption = Annotated[
    bool | None,
    typer.Option("--day-first/--month-first", help="How to read a date such as 01/02/2024."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the closing count as JSON.")]

_ALL_NAMED: Final = 1_000  # more lines than these are a flood, and are summed up
_NAMED_OF_A_FLOOD: Final = 20
_NAMED_IN_A_FILE: Final = 5  # more rejections than these with one cause share a line


def import_files(
    paths: PathsArgument,
    store: StoreOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 if anything is rejected.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Go on importing as the files grow, until Ctrl-C.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    rules: RulesOption = None,
    timezone: TimezoneOption = None,
    day_first: DayFirstOption = None,
) -> None:
    """Add hand histories to the store. Those that it already has count as duplicates."""
    options: dict[str, Any] = {
        "jobs": jobs,
        "scheduler": scheduler,
        "rules": rules,
        "timezone": timezone,
        "day_first": day_first,
    }
    if watch:
        rejected = _follow(Store(store).watch(paths, **options), as_json)
    else:
        with interruptible(), progress_bar("Importing") as progress:
            result = Store(store).import_files(paths, progress=progress, **options)
        print_result(result, as_json)
        rejected = result.rejected
        if is_fruitless(result) and not (strict and rejected):
            raise typer.Exit(2)
    if strict and rejected:
        raise typer.Exit(1)


def is_fruitless(result: ImportResult) -> bool:
    """Whether the files held no hand or summary that could be read."""
    return not (
        result.imported or result.duplicates or result.summaries or result.duplicate_summaries
    )


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, int], None] | None]:
    """A bar on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn(label),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("{task.fields[hands]:,} hands"),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task(label, total=1, hands=0)
        yield lambda share, hands: bar.update(task, completed=share, hands=hands)


@contextmanager
def interruptible() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        note("Interrupted. The store is intact; run the command again to finish.")
        raise typer.Exit(130) from None


def print_result(result: ImportResult, as_json: bool = False) -> None:
    print_problems(result)
    if as_json:
        print(json.dumps({**asdict(result), "rejected": result.rejected}), flush=True)
    else:
        print("\n".join(closing_count(result)), flush=True)


def print_problems(result: ImportResult) -> None:
    """Name on stderr what was rejected, and each id that came with two contents."""
    print_rejections(result.rejections)
    for conflict in result.conflicts[:_NAMED_OF_A_FLOOD]:
        note(f"{conflict.file}:{conflict.line}: warning conflicting_duplicate: {conflict.cause}")


def closing_count(result: ImportResult) -> Iterator[str]:
    source = f" in {counted(result.files, 'file')}" if result.files else ""
    yield (
        f"Found {counted(result.found, 'hand')}{source}: {result.imported:,} imported, "
        f"{counted(result.duplicates, 'duplicate')}, {result.rejected:,} rejected."
    )
    if result.imported:
        hint = " `sidepot audit` explains them." if result.imported > result.ok else ""
        yield (
            f"Verdicts: {result.ok:,} ok, {result.error:,} error, "
            f"{result.unverified:,} unverified.{hint}"
        )
    if result.summaries or result.duplicate_summaries:
        yield (
            f"Tournament summaries: {result.summaries:,} imported, "
            f"{counted(result.duplicate_summaries, 'duplicate')}."
        )
    for count, label in (
        (result.passed_over, "Files passed over, as they are not histories: {}."),
        (result.completed, "Duplicates that completed a stored hand that was cut short: {}."),
        (
            len(result.conflicts),
            "Duplicates that differ from the stored hand: {} "
            "(`sidepot audit --code conflicting_duplicate`).",
        ),
        (
            result.unrecognised_lines,
            "Lines not recognised: {} (`sidepot audit --code unrecognised_line`).",
        ),
        (
            result.zones_assumed,
            "Hands that print no time zone: {}. They were read in their room's usual one "
            "(UTC for most); --timezone changes that.",
        ),
    ):
        if count:
            yield label.format(f"{count:,}")


def _follow(results: Iterator[ImportResult], as_json: bool) -> int:
    """Print each pass that brought news. Returns how many texts were rejected."""
    rejected = 0
    has_told_zone = False
    try:
        for number, result in enumerate(results):
            rejected += result.rejected
            news = result.imported or result.summaries or result.completed
            if not number:
                print_result(result, as_json)
                note("Watching for new hands. Ctrl-C stops.")
            elif news or result.rejections or result.conflicts:
                if not as_json:  # these remarks would come again with every hand
                    result.passed_over = 0
                    result.zones_assumed = 0 if has_told_zone else result.zones_assumed
                print_result(result, as_json)
            has_told_zone |= result.zones_assumed > 0
    except KeyboardInterrupt:
        note("Stopped watching.")
    return rejected


def print_rejections(rejections: list[Rejection]) -> None:
    lines: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for rejection in rejections:
        lines[rejection.file, rejection.cause].append(rejection.line)
    is_flood = len(lines) > _ALL_NAMED
    for (file, cause), numbers in islice(lines.items(), _NAMED_OF_A_FLOOD if is_flood else None):
        if len(numbers) <= _NAMED_IN_A_FILE:
            for number in numbers:
                note(f"{file}:{number}: {cause}")
        else:
            others = ", ".join(map(str, numbers[1:11])) + (", ..." if numbers[11:] else "")
            note(f"{file}:{numbers[0]}: {cause} (and {len(numbers) - 1:,} more: lines {others})")
    if is_flood:
        note(f"{len(rejections):,} were rejected; --json lists all. The commonest causes:")
        for cause, count in Counter(each.cause for each in rejections).most_common(10):
            note(f"{count:>9,}  {cause}")
