"""Keeps the garbage collector, and the libraries' defaults, from slowing an import."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

# For Sidepot's own processes, before NumPy and Arrow load.
ENVIRONMENT: Final = {
    "OPENBLAS_NUM_THREADS": "1",  # nothing multiplies matrices, and the threads would spin
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # Arrow's own takes fresh pages for every file
}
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
