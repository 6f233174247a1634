"""For each room of a corpus, its distinct hands and the share that are `ok`.

python benchmarks/rooms.py CORPUS

The corpus has a folder for each room, with `sessions/` and `edge/` in it. Rejected hands count
against the share.
"""

import argparse
import tempfile
from pathlib import Path

import polars as pl

from sidepot import Store


def measure(folder: Path) -> str:
    if not folder.is_dir():
        return "| |"
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(scratch)
        ok = store.import_files(folder).ok
        texts = store.table("texts").filter(pl.col("hand_id") != "")
        hands = texts.select(pl.col("hand_id").n_unique()).collect().item()
    return f"| {hands:,} | {ok / hands:.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    print("| Room | Session hands | ok | Edge hands | ok |\n|---|--:|--:|--:|--:|")
    for room in sorted(parser.parse_args().corpus.iterdir()):
        if room.is_dir():
            print(f"| {room.name}", measure(room / "sessions"), measure(room / "edge"), "|")


if __name__ == "__main__":
    main()
