"""The whole import beside PokerKit and hhp, in PokerStars hands a CPU second, in one run.

python benchmarks/throughput.py [--real FOLDER] [--hands 200000]

It measures the Sidepot that this Python has installed, compiled or not. hhp needs Node.js, and
is installed with npm into a temporary folder. It runs on Linux and macOS.
"""

import argparse
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import redirect_stderr
from pathlib import Path
from typing import NamedTuple

from pokerkit import HandHistory

SIDEPOT = [sys.executable, "-m", "sidepot"]
POKERKIT_HANDS = 1_500
HHP_HANDS = 50_000
HHP_SCRIPT = """
const hhp = require("hhp"), text = require("fs").readFileSync(process.argv[1], "utf8");
hhp.parseHands(text);  // to warm up
const before = process.cpuUsage(), hands = hhp.parseHands(text).parsedHands.length;
const used = process.cpuUsage(before);
console.log(hands / ((used.user + used.system) / 1e6));
"""


class Run(NamedTuple):
    hands: int
    cpu: float
    wall: float


def run_import(source: Path, jobs: int, rounds: int) -> Run:
    """The quickest of some whole commands, each into a new store."""
    runs = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as store:
            command = [*SIDEPOT, "import", source, "--store", store, "--jobs", str(jobs), "--json"]
            before, start = os.times(), time.perf_counter()
            output = subprocess.run(command, capture_output=True, check=True).stdout
            wall, after = time.perf_counter() - start, os.times()
        cpu = sum(after[2:4]) - sum(before[2:4])
        runs.append(Run(json.loads(output)["imported"], cpu, wall))
    return min(runs, key=lambda run: run.wall)


def hands_of(folder: Path, most: int) -> list[str]:
    """So many hands, spread evenly over the files."""
    hands = []
    for path in sorted(folder.rglob("*.txt")):
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        hands += re.findall(r"^PokerStars .*?(?=\n\s*\n|\Z)", text, re.M | re.S)
    return hands[:: max(len(hands) // most, 1)][:most]


def pokerkit_rate(hands: list[str]) -> float:
    """Reading and replaying. Hands that it refuses count neither as hands nor as time."""
    done, spent = 0, 0.0
    warnings.simplefilter("ignore")
    for text in hands:
        start = time.process_time()
        with redirect_stderr(io.StringIO()):  # it prints a traceback for each that it refuses
            histories = list(HandHistory.from_pokerstars(text + "\n\n\n\n"))
        try:
            states = [list(history) for history in histories]
        except ValueError:
            continue
        if states:
            done, spent = done + 1, spent + time.process_time() - start
    return done / spent


def hhp_rate(hands: list[str], scratch: Path) -> float | None:
    npm = shutil.which("npm")
    if npm is None:
        return None
    subprocess.run([npm, "install", "--prefix", scratch, "hhp"], capture_output=True, check=True)
    (scratch / "hands.txt").write_text("\n\n\n".join(hands), encoding="utf-8")
    command = ["node", "-e", HHP_SCRIPT, "hands.txt"]
    return float(subprocess.run(command, cwd=scratch, capture_output=True, check=True).stdout)


def compare(title: str, folder: Path, start_up: float, rounds: int, scratch: Path) -> None:
    one, two = run_import(folder, 1, rounds), run_import(folder, 2, rounds)
    pokerkit = pokerkit_rate(hands_of(folder, POKERKIT_HANDS))
    rates = {
        "Sidepot, whole command": one.hands / one.cpu,
        "Sidepot, less start-up": one.hands / (one.cpu - start_up),
        "hhp, parsing only, warm": hhp_rate(hands_of(folder, HHP_HANDS), scratch),
        "PokerKit, less start-up": pokerkit,
    }
    print(f"\n{title}: {one.hands:,} hands")
    for name, rate in rates.items():
        figure = (
            "needs npm" if rate is None else f"{rate:>8,.0f} {rate / pokerkit:>6.1f} x PokerKit"
        )
        print(f"  {name:<25}{figure}")
    print(f"  Two cores: {two.hands / two.wall:,.0f} a second, {one.wall / two.wall:.2f} x one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", type=Path, help="a folder of real PokerStars histories")
    parser.add_argument("--hands", type=int, default=200_000, help="how many to generate")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    subprocess.run([*SIDEPOT, "--version"], check=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for folder, hands in (("few", 100), ("generated", arguments.hands)):
            command = [*SIDEPOT, "generate", scratch / folder, "--hands", str(hands)]
            subprocess.run(command, capture_output=True, check=True)
        start_up = run_import(scratch / "few", 1, arguments.rounds).cpu
        print(f"Start-up, as an import of 100 hands: {start_up:.2f} CPU seconds")
        if arguments.real:
            compare("Real", arguments.real, start_up, arguments.rounds, scratch)
        compare("Generated", scratch / "generated", start_up, arguments.rounds, scratch)


if __name__ == "__main__":
    main()
