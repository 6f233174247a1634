"""How processes take turns. The system frees a lock when its holder dies, so none goes stale."""

import logging
import os
import secrets
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Final

from filelock import BaseFileLock, FileLock, Timeout

from sidepot.store.manifest import LOCKS

_log: Final = logging.getLogger("sidepot")
_PAUSE: Final = 0.05  # seconds between two looks for readers
_SILENT_LOOKS: Final = 40
_MOST_LOOKS: Final = 1_200


@contextmanager
def writer_lock(root: Path) -> Iterator[None]:
    """Held for a whole import, rebuild or compaction."""
    lock = _lock(root, "writer")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        _log.warning("Waiting for another Sidepot to finish writing to %s", root)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def commit_lock(root: Path, outlast_readers: bool = False) -> Iterator[None]:
    """Held for the moment in which the manifest and the table folders may disagree."""
    for look in count():
        with _lock(root, "commit"):
            if not outlast_readers or look == _MOST_LOOKS or not _others_read(root):
                yield
                return
        if look == _SILENT_LOOKS:
            _log.warning("Waiting up to a minute for another Sidepot to finish reading %s", root)
        time.sleep(_PAUSE)


class Lease:
    """While this object lives, writers in other processes put off deleting files."""

    def __init__(self, root: Path) -> None:
        lock = _lock(root, f"reader-{os.getpid()}-{secrets.token_hex(4)}")
        lock.acquire()
        weakref.finalize(self, _discard, lock)


def _others_read(root: Path) -> bool:
    for path in (root / LOCKS).glob("reader-*"):
        if not path.name.startswith(f"reader-{os.getpid()}-"):
            lock = _lock(root, path.name)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                return True
            _discard(lock)
    return False


def _lock(root: Path, name: str) -> BaseFileLock:
    return FileLock(root / LOCKS / name, thread_local=False)


def _discard(lock: BaseFileLock) -> None:
    with suppress(OSError):
        lock.release()
        Path(lock.lock_file).unlink()
