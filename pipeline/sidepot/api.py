"""The Python API. Each method imports what it needs, so that `import sidepot` stays quick."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

    from sidepot.analysis.filters import Filters
    from sidepot.store.reader import Tables

StrPath = str | PathLike[str]


class Store:
    """A folder of Parquet tables. With no path: `SIDEPOT_STORE`, else the user's data folder."""

    def __init__(self, path: StrPath | None = None) -> None:
        from sidepot.store.location import store_path

        self.path: Path = store_path(path)

    def _tables(self) -> Tables:
        from sidepot.store.reader import Tables

        return Tables(self.path)
