"""How importing scales: with the hands, the cores and the files, in time, memory and size.

python benchmarks/scale.py [--hands 2000000] [--folder DIR]

Every figure is of a whole command, start-up included. Two million hands need about 4 GB of disk.
With --folder, the generated histories are kept there for the next run.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

SIDEPOT = [sys.executable, "-m", "sidepot"]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int  # of all its processes together
    output: str

    def __str__(self) -> str:
        busy = self.cpu_seconds / self.seconds
        return f"{self.seconds:.2f} s, {busy:.2f} cores busy, peak {self.peak_bytes / 1e6:,.0f} MB"


def run(*arguments: object) -> Run:
    peak = 0
    cpu = {}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        start = time.perf_counter()
        process = subprocess.Popen([*SIDEPOT, *map(str, arguments)], stdout=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
        seconds = time.perf_counter() - start
        if process.returncode:
            sys.exit(f"sidepot {arguments[0]} exited with {process.returncode}")
        output.seek(0)
        return Run(seconds, sum(cpu.values()), peak, output.read())


def generated(folder: Path, hands: int, seed: int, hands_per_file: int | None = None) -> Path:
    histories = folder / f"{hands}-hands-seed-{seed}-{hands_per_file or 'sessions'}"
    if not histories.exists():
        draft = folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        layout = ["--hands-per-file", hands_per_file] if hands_per_file else []
        run("generate", draft, "--hands", hands, "--seed", seed, *layout)
        draft.rename(histories)
    return histories


def imported(source: Path, store: Path, expected: int, *options: object) -> Run:
    done = run("import", source, "--store", store, "--json", *options)
    counts = json.loads(done.output)
    if (counts["imported"], counts["rejected"]) != (expected, 0):
        sys.exit(f"expected {expected} hands from {source}, and got {counts}")
    return done


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def show(label: str, figure: object) -> None:
    print(f"{label:<50}{figure}", flush=True)


def measure_cores(folder: Path, stores: Path, hands: int) -> None:
    for name, per_file in (("one file", hands), (f"{hands // 4:,} files", 4)):
        source, store = generated(folder, hands, 1, per_file), stores / f"{per_file}-all"
        one = imported(source, stores / f"{per_file}-one", hands, "--jobs", 1)
        every = imported(source, store, hands)
        show(f"{hands:,} hands in {name}, one core", one)
        show("  all cores", every)
        show("  speed-up", f"{one.seconds / every.seconds:.2f}")
        show("  again, unchanged", imported(source, store, 0))


def measure_growth(folder: Path, stores: Path, hands: int) -> None:
    store, source = stores / "large", generated(folder, hands, 1)
    small = imported(generated(folder, hands // 10, 1), stores / "small", hands // 10)
    show(f"{hands // 10:,} hands in sessions", small)
    large = imported(source, store, hands)
    show(f"{hands:,} hands in sessions", large)
    show("  time, for 10 times the hands", f"{large.seconds / small.seconds:.2f} times")
    show("  again, unchanged", imported(source, store, 0))
    show("  500 hands more", imported(generated(folder, 500, 2), store, 500))
    stored, text = size_of(store), size_of(source)
    show("  store / text", f"{stored / 1e6:,.0f} MB / {text / 1e6:,.0f} MB = {stored / text:.3f}")
    show("  info --check", run("info", "--check", "--store", store))
    show("  compact", run("compact", "--store", store))
    show("  500 hands more, after that", imported(generated(folder, 500, 3), store, 500))


def help_seconds() -> float:
    start = time.perf_counter()
    subprocess.run([*SIDEPOT, "--help"], capture_output=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=2_000_000, help="in the largest import")
    parser.add_argument("--folder", type=Path, help="where to keep the generated histories")
    options = parser.parse_args()
    if options.folder:
        options.folder.mkdir(parents=True, exist_ok=True)
    show(run("--version").output.strip(), f"{os.cpu_count()} cores")
    show("--help, the quickest of five", f"{min(help_seconds() for _ in range(5)):.2f} s")
    with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
        folder = options.folder or Path(scratch)
        measure_cores(folder, Path(scratch), options.hands // 10)
        measure_growth(folder, Path(scratch), options.hands)


if __name__ == "__main__":
    main()
