"""Makes the store of the current format that later versions are tested against.

python -m tests.pipeline.store.keep_a_store
"""

import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from sidepot.api import Store
from sidepot.store.manifest import FORMAT_VERSION, LOCKS, STAGING
from tests.stores import FIXTURES, altered, cut_off, hand, write

KEPT = Path(__file__).resolve().parent / "kept"
_SUMMARY = FIXTURES / "summaries" / "ggpoker.txt"


def keep_a_store():
    target = KEPT / f"format-{FORMAT_VERSION}"
    if target.exists():
        raise SystemExit(f"{target} exists, and stands for users' stores: raise FORMAT_VERSION")
    with TemporaryDirectory() as scratch, chdir(scratch):
        underpaid = hand(2).replace("collected $40", "collected $39").replace("($40)", "($39)")
        write(Path("a.txt"), hand(1), underpaid, altered(1), cut_off(3))
        store = Store("store")
        store.import_files("a.txt", shutil.copy(_SUMMARY, "summary.txt"), timezone="Europe/Paris")
        store.alias("Annie", "Ann")
        store.rebuild(salvage=True)  # which forgets this machine's paths
        shutil.copytree(store.path, target, ignore=shutil.ignore_patterns(LOCKS, STAGING))


if __name__ == "__main__":
    keep_a_store()
