"""Keeps Python's garbage collector from slowing an import."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

_NEW_OBJECTS: Final = 500_000  # more than the parsers' caches hold


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Searching the many live objects of an import for cycles costs much, and finds few."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
