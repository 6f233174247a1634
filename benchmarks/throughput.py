"""The whole import beside PokerKit and hhp, in PokerStars hands a CPU second, in one run.

python benchmarks/throughput.py [--real FOLDER] [--hands 100000]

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
from collections import defaultdict
from contextlib import redirect_stderr
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pokerkit import HandHistory

SIDEPOT = [sys.executable, "-m", "sidepot"]
POKERKIT_HANDS = 500
HHP_HANDS = 20_000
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


def run_import(source: Path, jobs: int) -> Run:
    """The whole command, into a new store."""
    with tempfile.TemporaryDirectory() as store:
        command = [*SIDEPOT, "import", source, "--store", store, "--jobs", str(jobs), "--json"]
        before, start = os.times(), time.perf_counter()
        output = subprocess.run(command, capture_output=True, check=True).stdout
        wall, after = time.perf_counter() - start, os.times()
    return Run(json.loads(output)["imported"], sum(after[2:4]) - sum(before[2:4]), wall)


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


def hhp_rate(scratch: Path) -> float:
    command = ["node", "-e", HHP_SCRIPT, "hands.txt"]
    return float(subprocess.run(command, cwd=scratch, capture_output=True, check=True).stdout)


def compare(title: str, folder: Path, rounds: int, scratch: Path) -> None:
    """The tools take turns, since a shared machine's speed drifts from minute to minute."""
    sample = hands_of(folder, POKERKIT_HANDS)
    (scratch / "hands.txt").write_text("\n\n\n".join(hands_of(folder, HHP_HANDS)), "utf-8")
    rates: dict[str, list[float]] = defaultdict(list)
    for _ in range(rounds):
        start_up = run_import(scratch / "few", 1).cpu
        one = run_import(folder, 1)
        rates["PokerKit, less start-up"].append(pokerkit_rate(sample))
        rates["Sidepot, whole command"].append(one.hands / one.cpu)
        rates["Sidepot, less start-up"].append(one.hands / (one.cpu - start_up))
        rates["Sidepot, one core, by the clock"].append(one.hands / one.wall)
        rates["Sidepot, two cores, by the clock"].append(one.hands / run_import(folder, 2).wall)
        if (scratch / "node_modules").exists():
            rates["hhp, parsing only, warm"].append(hhp_rate(scratch))
    pokerkit = median(rates["PokerKit, less start-up"])
    print(f"\n{title}: {one.hands:,} hands. The median of {rounds} rounds, and their range")
    for name, found in rates.items():
        spread = f"{min(found):,.0f} to {max(found):,.0f}"
        print(f"  {name:<34}{median(found):>7,.0f} {median(found) / pokerkit:>6.1f} x  {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", type=Path, help="a folder of real PokerStars histories")
    parser.add_argument("--hands", type=int, default=100_000, help="how many to generate")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    subprocess.run([*SIDEPOT, "--version"], check=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for folder, hands in (("few", 100), ("generated", arguments.hands)):
            command = [*SIDEPOT, "generate", scratch / folder, "--hands", str(hands)]
            subprocess.run(command, capture_output=True, check=True)
        if npm := shutil.which("npm"):
            subprocess.run(
                [npm, "install", "--prefix", name, "hhp"], capture_output=True, check=True
            )
        if arguments.real:
            compare("Real", arguments.real, arguments.rounds, scratch)
        compare("Generated", scratch / "generated", arguments.rounds, scratch)


if __name__ == "__main__":
    main()
