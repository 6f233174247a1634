"""Python values as Arrow tables.

`pyarrow.array` would do, but it is several times slower, it needs every value kept alive until
the end, and its first call imports pandas, which costs each process as much as thousands of hands.
"""

import struct
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Final

import numpy as np
import pyarrow as pa
from librt.strings import BytesWriter
from librt.strings import write_f64_le as put_float
from librt.strings import write_i8 as put_flag
from librt.strings import write_i16_le as put_small
from librt.strings import write_i32_le as put_word
from librt.strings import write_i64_le as put_whole

from sidepot.store.schema import SCHEMAS

__all__ = [
    "FLAG_NULL", "FLOAT_NULL", "NO_WORD", "NULL", "SMALL_NULL", "Sheet", "arrow_table",
    "microseconds", "put_flag", "put_float", "put_small", "put_whole", "put_word", "strings",
    "utf8",
]  # fmt: skip

# What stands for a null in a packed row. No amount, count or time is ever one of these, and a
# hash once in 2**64.
NULL: Final = -(1 << 60)
SMALL_NULL: Final = -(1 << 15)
FLOAT_NULL: Final = float("nan")
NO_WORD: Final = 0
FLAG_NULL: Final = -1

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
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

    `add` takes any row. It is far quicker to `put_` each cell into `rows`, by its column's type:
    a string as its `word`, a time as its `microseconds`, and None as the `NULL` of its type.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.rows = BytesWriter()
        self._schema = SCHEMAS[name]
        self._kinds: list[pa.DataType] = list(self._schema.types)
        codes = [_PACKINGS[kind][0] for kind in self._kinds]
        self._packing = struct.Struct("<" + "".join(codes))
        self._row_type: Any = np.dtype(",".join([f"<{code}" for code in codes]))
        self._words: list[bytes] = [b""]  # the first is NO_WORD
        self._numbers: dict[str, int] = {}

    def add(self, row: Iterable[object]) -> None:
        cells = [self._cell(value, kind) for value, kind in zip(row, self._kinds, strict=True)]
        self.rows.write(self._packing.pack(*cells))

    def _cell(self, value: object, kind: pa.DataType) -> object:
        if value is None:
            return _PACKINGS[kind][1]
        if isinstance(value, str) and kind == _STRING:
            return self.word(value)
        return microseconds(value) if isinstance(value, datetime) else value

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

    def awaited_column(self) -> str | None:
        """The one whose cell is next, if the last row is unfinished."""
        written = len(self.rows) % self._packing.size
        offsets = [self._row_type.fields[name][1] for name in self._row_type.names]
        return self._schema.names[offsets.index(written)] if written else None

    def drop_last_rows(self, key: int) -> None:
        """Those that start with this key, and one that is unfinished."""
        rows, size = self.rows.getvalue(), self._packing.size
        end = len(rows) - len(rows) % size
        while end and self._packing.unpack_from(rows, end - size)[0] == key:
            end -= size
        self.rows.truncate(end)

    def table(self) -> pa.Table:
        rows = np.frombuffer(self.rows.getvalue(), self._row_type)
        words = strings(self._words)
        arrays = [
            _array(np.ascontiguousarray(rows[f"f{place}"]), kind, words)
            for place, kind in enumerate(self._kinds)
        ]
        return pa.Table.from_arrays(arrays, schema=self._schema)


def microseconds(time: datetime | None) -> int:
    if time is None:
        return NULL
    since = time - _EPOCH
    return (since.days * 86_400 + since.seconds) * 1_000_000 + since.microseconds


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # a file's name may hold bytes that are no text
        return text.encode("utf-8", "backslashreplace")


def strings(words: list[bytes]) -> "pa.Array[Any]":
    lengths = struct.pack(f"{len(words) + 1}i", 0, *[len(word) for word in words])
    offsets = np.cumsum(np.frombuffer(lengths, np.int32), dtype=np.int32)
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
