"""Python values as Arrow tables.

`pyarrow.array` would do, but it is several times slower on whole numbers and text, and its first
call imports pandas, which costs each process as much as thousands of hands.
"""

import struct
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, Final

import numpy as np
import pyarrow as pa

from sidepot.store.schema import SCHEMAS
from sidepot_parsers.compiling import mypyc_attr

Columns = Mapping[str, list[Any]]

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND: Final = timedelta(microseconds=1)


def arrow_table(name: str, columns: Columns) -> pa.Table:
    """One of the store's tables. Raises ValueError if a value does not fit its column."""
    sheet = Sheet(name)
    sheet.add(columns)
    return sheet.table()


def arrow_table_of_rows(name: str, rows: list[dict[str, Any]]) -> pa.Table:
    columns = {column: [row[column] for row in rows] for column in SCHEMAS[name].names}
    return arrow_table(name, columns)


class Sheet:
    """A table that grows. Values are packed as they come, so that few objects stay alive."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.additions = 0
        self._schema = SCHEMAS[name]
        self._columns = [_Column(field.name, field.type) for field in self._schema]

    def add(self, columns: Columns) -> None:
        """Raises ValueError if a value does not fit, and then needs `go_back_to`."""
        self.additions += 1
        for column in self._columns:
            try:
                column.add(columns[column.name])
            except struct.error:
                raise ValueError(f"a number is too large for {self.name}.{column.name}") from None

    def go_back_to(self, additions: int) -> None:
        self.additions = additions
        for column in self._columns:
            del column.pieces[additions:]

    def table(self) -> pa.Table:
        arrays = [column.array() for column in self._columns]
        return pa.Table.from_arrays(arrays, schema=self._schema)


@mypyc_attr(acyclic=True)
class _Piece:
    __slots__ = ("count", "cells", "letters", "known")

    def __init__(self, count: int, cells: bytes, letters: bytes = b"") -> None:
        self.count = count
        self.cells = cells  # of one width; for strings, their lengths
        self.letters = letters
        self.known = b""  # if there are nulls, a byte a value: 0 for a null


class _Column:
    def __init__(self, name: str, kind: pa.DataType) -> None:
        self.name = name
        self.pieces: list[_Piece] = []
        self._kind = kind
        self._pack, self._blank = _PACKINGS[kind]
        self._has_nulls = False

    def add(self, values: list[Any]) -> None:
        count = len(values)
        first = values[0] if count else None
        is_uniform = not count or (first is values[-1] and values == [first] * count)
        self.pieces.append(self._repeated(first, count) if is_uniform else self._varied(values))

    def _repeated(self, value: object, count: int) -> _Piece:
        pack = self._pack
        one = pack([self._blank if value is None else value])
        piece = _Piece(count, one.cells * count, one.letters * count)
        if value is None:
            piece.known = b"\0" * count
        return piece

    def _varied(self, values: list[Any]) -> _Piece:
        pack, blank = self._pack, self._blank
        if not self._has_nulls:  # most columns have none, so they are not searched for one
            try:
                return pack(values)
            except (TypeError, struct.error):
                self._has_nulls = True
        piece = pack([blank if value is None else value for value in values])
        piece.known = bytes(bytearray([0 if value is None else 1 for value in values]))
        return piece

    def array(self) -> "pa.Array[Any]":
        pieces, kind = self.pieces, self._kind
        cells = b"".join([piece.cells for piece in pieces])
        buffers: list[Any] = [cells]
        if kind == pa.bool_():
            buffers = [_bits(cells)]
        elif kind == pa.string():
            offsets = np.cumsum(np.frombuffer(bytes(4) + cells, np.int32), dtype=np.int32)
            buffers = [offsets, b"".join([piece.letters for piece in pieces])]
        validity: Any = None
        if any(piece.known for piece in pieces):
            known = b"".join([piece.known or b"\1" * piece.count for piece in pieces])
            validity = pa.py_buffer(_bits(known))
        count = sum([piece.count for piece in pieces])
        return pa.Array.from_buffers(kind, count, [validity, *map(pa.py_buffer, buffers)])


def _bits(flags: bytes) -> Any:
    return np.packbits(np.frombuffer(flags, np.uint8), bitorder="little")


@lru_cache(maxsize=4096)
def _packer(code: str, count: int) -> Callable[..., bytes]:
    return struct.Struct(f"{count}{code}").pack  # far quicker than `array` or NumPy


def _integers(values: list[Any]) -> _Piece:
    return _Piece(len(values), _packer("q", len(values))(*values))


def _small_integers(values: list[Any]) -> _Piece:
    return _Piece(len(values), _packer("h", len(values))(*values))


def _floats(values: list[Any]) -> _Piece:
    return _Piece(len(values), _packer("d", len(values))(*values))


def _flags(values: list[Any]) -> _Piece:
    return _Piece(len(values), bytes(bytearray(values)))


def _times(values: list[Any]) -> _Piece:
    return _integers([(value - _EPOCH) // _MICROSECOND for value in values])


def _strings(values: list[str]) -> _Piece:
    joined = "".join(values)
    if joined.isascii():
        letters, lengths = joined.encode(), [len(value) for value in values]
    else:
        encoded = [utf8(value) for value in values]
        letters, lengths = b"".join(encoded), [len(value) for value in encoded]
    return _Piece(len(values), _packer("i", len(values))(*lengths), letters)


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # a file's name may hold bytes that are no text
        return text.encode("utf-8", "backslashreplace")


# How to pack the values of each type, and what stands in for a null.
_PACKINGS: Final[dict[pa.DataType, tuple[Callable[[list[Any]], _Piece], object]]] = {
    pa.int64(): (_integers, 0),
    pa.int16(): (_small_integers, 0),
    pa.float64(): (_floats, 0.0),
    pa.bool_(): (_flags, False),
    pa.timestamp("us", tz="UTC"): (_times, _EPOCH),
    pa.string(): (_strings, ""),
}
