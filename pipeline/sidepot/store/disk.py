"""The few operations by which a store changes, made durable and safe to repeat."""

import os
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Final, TypeVar

Result = TypeVar("Result")

# Windows refuses to touch a file that a reader, an indexer or a virus scanner has open.
_PAUSES: Final = (0.01, 0.05, 0.2, 0.5, 1, 2, 4) if sys.platform == "win32" else ()


def read(path: Path) -> bytes:
    return _patiently(path.read_bytes)


def move(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target))


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def sync_file(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Make the folder's list of names durable, where the system has a way to ask for that."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin":  # where fsync leaves everything in the drive's cache
                import fcntl

                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        finally:
            os.close(descriptor)
    except OSError:
        pass


def checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


def _patiently(operation: Callable[[], Result]) -> Result:
    for pause in _PAUSES:
        try:
            return operation()
        except PermissionError:
            time.sleep(pause)
    return operation()
