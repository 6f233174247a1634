"""Python values as Arrow tables.

`pyarrow.array` would do, but it is several times slower, it needs every value kept alive until
the end, and its first call imports pandas, which costs each process as much as thousands of hands.
"""

import struct
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, Final

import numpy as np
import pyarrow as pa

from sidepot.store.schema import SCHEMAS

# What stands for a null in a packed row. No amount, count or time is ever one of these, and a
# hash once in 2**64.
NULL: Final = -(1 << 60)
SMALL_NULL: Final = -(1 << 15)
FLOAT_NULL: Final = float("nan")
NO_WORD: Final = 0
FLAG_NULL: Final = -1

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND: Final = timedelta(microseconds=1)
_STRING: Final = pa.string()
_FLAG: Final = pa.bool_()
# Each type's code for `struct` and NumPy, and its null.
_PACKINGS: Final[dict[pa.DataType, tuple[str, object]]] = {
    pa.int64(): ("q", NULL),
    pa.int16(): ("h", SMALL_NULL),
    pa.float64(): ("d", FLOAT_NULL),
    pa.timestamp("us", tz="UTC"): ("q", NULL),
    _FLAG: ("b", FLAG_NULL),
    _STRING: ("i", NO_WORD),
}


def arrow_table(name: str, rows: Iterable[Iterable[object]]) -> pa.Table:
    """One of the store's tables. Each row has a value for each column, in the schema's order."""
    sheet = Sheet(name)
    for row in rows:
        sheet.add(row)
    return sheet.table()


class Sheet:
    """A table that grows, with its rows packed as bytes.

    `add` takes any row. It is quicker to write `sheet.rows += sheet.pack(...)`, with each string
    as its `word`, each time as its `microseconds`, and each None as a `NULL` of its type.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._schema = SCHEMAS[name]
        self._kinds: list[pa.DataType] = list(self._schema.types)
        codes = [_PACKINGS[kind][0] for kind in self._kinds]
        self._row_type = np.dtype(",".join(codes), align=True)
        # Aligned, as `struct` is quickest so, and padded at the end as NumPy pads it.
        self._packing = struct.Struct("".join(codes) + ("0q" if "q" in codes else ""))
        self.pack = self._packing.pack
        self.rows = bytearray()
        self._words: list[bytes] = [b""]  # the first is NO_WORD
        self._numbers: dict[str, int] = {}

    def add(self, row: Iterable[object]) -> None:
        cells = [self._cell(value, kind) for value, kind in zip(row, self._kinds, strict=True)]
        self.rows += self.pack(*cells)

    def _cell(self, value: object, kind: pa.DataType) -> object:
        if isinstance(value, str):
            return self.word(value)
        if isinstance(value, datetime):
            return microseconds(value)
        return _PACKINGS[kind][1] if value is None else value

    def word(self, text: str | None) -> int:
        if text is None:
            return NO_WORD
        number = self._numbers.get(text)
        if number is None:
            number = self._numbers[text] = self.new_word(text)
        return number

    def new_word(self, text: str) -> int:
        """As `word`, for a text that will hardly come again."""
        self._words.append(utf8(text))
        return len(self._words) - 1

    def drop_last_rows(self, key: int) -> None:
        """Those that start with this key."""
        size = self._packing.size
        while self.rows and self._packing.unpack(self.rows[-size:])[0] == key:
            del self.rows[-size:]

    def table(self) -> pa.Table:
        rows = np.frombuffer(self.rows, self._row_type)
        words = _strings(self._words)
        arrays = [
            _array(np.ascontiguousarray(rows[f"f{place}"]), kind, words)
            for place, kind in enumerate(self._kinds)
        ]
        return pa.Table.from_arrays(arrays, schema=self._schema)


def microseconds(time: datetime | None) -> int:
    return NULL if time is None else (time - _EPOCH) // _MICROSECOND


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # a file's name may hold bytes that are no text
        return text.encode("utf-8", "backslashreplace")


def _strings(words: list[bytes]) -> "pa.Array[Any]":
    offsets = np.cumsum(np.array([0] + [len(word) for word in words], np.int32), dtype=np.int32)
    return _from_buffers(_STRING, len(words), None, offsets, b"".join(words))


def _array(cells: Any, kind: pa.DataType, words: "pa.Array[Any]") -> "pa.Array[Any]":
    known = ~np.isnan(cells) if cells.dtype.kind == "f" else cells != _PACKINGS[kind][1]
    validity = None if known.all() else _bits(known)
    if kind == _STRING:
        return words.take(_from_buffers(pa.int32(), len(cells), validity, cells))
    return _from_buffers(kind, len(cells), validity, _bits(cells) if kind == _FLAG else cells)


def _from_buffers(kind: pa.DataType, count: int, *buffers: Any) -> "pa.Array[Any]":
    wrapped: list[Any] = [None if each is None else pa.py_buffer(each) for each in buffers]
    return pa.Array.from_buffers(kind, count, wrapped)


def _bits(flags: Any) -> Any:
    return np.packbits(flags, bitorder="little")
