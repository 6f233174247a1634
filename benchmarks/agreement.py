"""Replay random legal hands that PokerKit played, and count where the two differ.

python -m benchmarks.agreement --hands 100000
"""

import argparse
import sys
from collections import Counter
from multiprocessing import Pool

from tests.pokerkit_oracle import DIFFERENCES, compare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    with Pool(arguments.jobs) as pool:
        outcomes = Counter(pool.imap_unordered(compare, range(arguments.hands), chunksize=100))
    for outcome, count in outcomes.most_common():
        print(f"{count:>9,}  {outcome}")
    sys.exit(0 if set(outcomes) <= {"same", *DIFFERENCES} else 1)


if __name__ == "__main__":
    main()
