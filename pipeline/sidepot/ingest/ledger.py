"""Knows every text that the store has met, in 24 bytes each, so that none is parsed twice."""

from array import array
from bisect import bisect_left, bisect_right
from hashlib import sha256
from pathlib import Path
from struct import Struct
from typing import Any, Final

import numpy as np
import pyarrow as pa

from sidepot.store.manifest import File
from sidepot.store.parquet import groups_in

_COLUMNS: Final = ["id_hash", "text_hash", "hand_key"]
_LEAST_RECENT: Final = 30_000
_first_integer: Final = Struct("<q").unpack_from


def fingerprint(text: str) -> int:
    """64 bits of SHA-256. Stores keep these, so this never changes."""
    return _first_integer(sha256(text.encode("utf-8", "backslashreplace")).digest())[0]  # type: ignore[no-any-return]


class Ledger:
    """Arrays sorted by id hash, and a dict of what came since they were last sorted."""

    def __init__(self, root: Path, files: list[File]) -> None:
        self.rejected: set[int] = set()  # the keys of stored texts
        self._recent: dict[int, dict[int, int]] = {}
        self._unsorted = array("q")  # id hash, text hash and key, over and over
        self._sorted = np.empty((3, 0), np.int64)
        pieces = [self._sorted]
        for file in files:
            for group in groups_in(root, file, [*_COLUMNS, "rejection"]):
                pieces.append(np.stack([_numbers(group[name]) for name in _COLUMNS]))
                if group["rejection"].null_count < len(group):
                    pairs = zip(pieces[-1][2].tolist(), group["rejection"].to_pylist(), strict=True)
                    self.rejected.update(key for key, cause in pairs if cause is not None)
        self._merge(np.concatenate(pieces, axis=1))

    def versions(self, id_hash: int) -> dict[int, int]:
        """The key of each text with this id, by the text's hash."""
        versions = self._recent.get(id_hash)
        if versions is not None:
            return versions
        ids = self._ids
        first = bisect_left(ids, id_hash)
        if first == len(ids) or ids[first] != id_hash:
            return {}
        if first + 1 == len(ids) or ids[first + 1] != id_hash:
            return {self._texts[first]: self._keys[first]}
        last = bisect_right(ids, id_hash, first)
        # Sorted, so that a text that was rejected and later imported has its later key.
        pairs = sorted(zip(self._texts[first:last], self._keys[first:last], strict=True))
        return self._recent.setdefault(id_hash, dict(pairs))

    def add(self, id_hash: int, text_hash: int, key: int, versions: dict[int, int]) -> None:
        """Enter a text, given the id's `versions` so far."""
        versions[text_hash] = key
        self._recent[id_hash] = versions
        self._unsorted.extend((id_hash, text_hash, key))
        if len(self._recent) > _LEAST_RECENT + len(self._ids) // 64:
            self._merge(np.array(self._unsorted, np.int64).reshape(-1, 3).T)
            self._recent = {}
            self._unsorted = array("q")

    def _merge(self, entries: Any) -> None:
        entries = entries.take(np.argsort(entries[0]), axis=1)
        if self._sorted.size:
            places = np.searchsorted(self._sorted[0], entries[0])
            merged = np.empty((3, self._sorted.shape[1] + len(places)), np.int64)
            for row in range(3):  # one at a time, which needs less memory
                merged[row] = np.insert(self._sorted[row], places, entries[row])
            entries = merged
        self._sorted = np.ascontiguousarray(entries)
        self._ids, self._texts, self._keys = (row.data for row in self._sorted)


def _numbers(column: "pa.ChunkedArray[Any]") -> Any:
    """As `to_numpy`, which would import pandas."""
    return np.concatenate([np.from_dlpack(chunk) for chunk in column.chunks])
