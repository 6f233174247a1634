"""`sidepot generate`: simulated histories for demos, tests and benchmarks."""

from pathlib import Path
from typing import Annotated

import typer

from sidepot.report.phrases import counted


def generate(
    output: Annotated[Path, typer.Argument(help="The folder to write into.")],
    hands: Annotated[int, typer.Option(min=1, help="How many hands to play.")] = 10_000,
    seed: Annotated[
        int,
        typer.Option(
            min=0, max=2**32, help="The same seed, the same bytes. Seeds share no hand id."
        ),
    ] = 1,
    hands_per_file: Annotated[
        int | None, typer.Option(min=1, help="Hands in each file.", show_default="a session each")
    ] = None,
    faults: Annotated[int, typer.Option(min=0, help="Payout faults to plant and list.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to use.", show_default="all cores")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files that have the same names.")
    ] = False,
) -> None:
    """Simulate cash games and write them as PokerStars hand histories."""
    from rich.console import Console
    from rich.progress import Progress

    from sidepot.simulate.generator import write_histories

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Dealing", total=hands)
        files = write_histories(
            output,
            hands,
            seed,
            hands_per_file=hands_per_file,
            faults=faults,
            jobs=jobs,
            overwrite=overwrite,
            advance=lambda played: progress.advance(task, played),
        )
    for path, planted in files.items():
        for fault in planted:
            typer.echo(f"{path.name}: hand {fault.hand_id}: {fault.description}")
    typer.echo(f"Wrote {counted(hands, 'hand')} in {counted(len(files), 'file')} to {output}")
