"""Time whole commands on a million generated hands: `python benchmarks/queries.py`.

Making the store takes some minutes. With `--store DIR` it is kept, and used again if it is there.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median


def sidepot(*arguments: str | Path) -> str:
    command = [sys.executable, "-m", "sidepot", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout


def seconds(*arguments: str | Path) -> tuple[float, float]:
    """Wall and CPU time. Windows does not report the second."""
    before, start = os.times(), time.perf_counter()
    sidepot(*arguments)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def measure(store: Path, scratch: Path, rounds: int) -> None:
    counts = "SELECT player, count(*) AS n FROM players GROUP BY player ORDER BY n DESC, player"
    _, *players = csv.reader(
        sidepot("sql", counts, "--store", store, "--format", "csv").splitlines()
    )
    print(f"{len(players):,} players, {os.cpu_count()} cores; the median of {rounds} runs\n")
    questions: dict[str, list[str | Path]] = {
        f"One player with {int(hands):,} hands, every statistic": ["stats", "--player", name]
        for name, hands in players[:2]
    }
    questions |= {
        "Every player, the overview": ["stats"],
        "Every player, every statistic, as CSV": ["stats", "--format", "csv"],
        "The HTML report": ["report", "--output", scratch / "report.html"],
    }
    print("| Command | Seconds | CPU seconds |\n|---|--:|--:|")
    for label, arguments in questions.items():
        walls, cpus = zip(
            *(seconds(*arguments, "--store", store) for _ in range(rounds)), strict=True
        )
        print(f"| {label} | {median(walls):.2f} | {median(cpus):.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--store", type=Path)
    parser.add_argument("--hands", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        store = options.store or scratch / "store"
        if not store.exists():
            sidepot("generate", scratch / "histories", "--hands", str(options.hands))
            sidepot("import", scratch / "histories", "--store", store)
        measure(store, scratch, options.rounds)


if __name__ == "__main__":
    main()
