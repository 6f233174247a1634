"""Python values as Arrow tables.

`pyarrow.array` would do, but it is several times slower on whole numbers and text, and its first
call imports pandas, which costs each process as much as thousands of hands.
"""

import struct
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, Final

import numpy as np
import pyarrow as pa

from sidepot.store.schema import SCHEMAS

Columns = Mapping[str, list[Any]]

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND: Final = timedelta(microseconds=1)
_END: Final = b"\xff"  # of each string: no UTF-8 has this byte
_LONG_STRING: Final = 400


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
        self._schema = schema = SCHEMAS[name]
        self._columns = [_column_for(field.name, field.type) for field in schema]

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
            del column.known[additions:]

    def table(self) -> pa.Table:
        arrays = [column.array() for column in self._columns]
        return pa.Table.from_arrays(arrays, schema=self._schema)


class _Column:
    def __init__(self, name: str, kind: pa.DataType, blank: object) -> None:
        self.name = name
        self.kind = kind
        self.blank = blank  # stands in for a null
        self.pieces: list[bytes] = []
        self.known: list[bytes] = []  # for each piece, a byte a value: 0 for a null
        self._has_nulls = False

    def add(self, values: list[Any]) -> None:
        count = len(values)
        first = values[0] if count else None
        if not count or (first is values[count // 2] is values[-1] and _all_are(values, first)):
            self.pieces.append(self.packed([self.blank if first is None else first]) * count)
            self.known.append((b"\0" if first is None else b"\1") * count)
            return
        if not self._has_nulls:  # most columns have none, so they are not searched for one
            try:
                self.pieces.append(self.packed(values))
                self.known.append(b"\1" * count)
                return
            except (TypeError, AttributeError, struct.error):
                self._has_nulls = True
        blank = self.blank
        self.pieces.append(self.packed([blank if value is None else value for value in values]))
        self.known.append(bytes(bytearray([0 if value is None else 1 for value in values])))

    def array(self) -> "pa.Array[Any]":
        known = b"".join(self.known)
        validity = pa.py_buffer(_bits(known)) if b"\0" in known else None
        buffers: list[Any] = [validity, *map(pa.py_buffer, self.buffers(b"".join(self.pieces)))]
        return pa.Array.from_buffers(self.kind, len(known), buffers)

    def packed(self, values: list[Any]) -> bytes:
        raise NotImplementedError

    def buffers(self, packed: bytes) -> list[Any]:
        return [packed]


class _Numbers(_Column):
    def __init__(self, name: str, kind: pa.DataType, code: str) -> None:
        super().__init__(name, kind, 0)
        self._code = code

    def packed(self, values: list[Any]) -> bytes:
        return _packed(self._code, values)


class _Times(_Column):
    def packed(self, values: list[Any]) -> bytes:
        return _packed("q", [(value - _EPOCH) // _MICROSECOND for value in values])


class _Flags(_Column):
    def packed(self, values: list[Any]) -> bytes:
        return bytes(bytearray([1 if flag is True else 0 + flag for flag in values]))

    def buffers(self, packed: bytes) -> list[Any]:
        return [_bits(packed)]


class _Strings(_Column):
    def packed(self, values: list[Any]) -> bytes:
        """Many short ones are encoded at once, and told apart by a zero between them."""
        if len(values[0]) < _LONG_STRING:
            data = _encoded("\0".join(values) + "\0")
            if data.count(b"\0") == len(values):  # none has a zero of its own
                return data.replace(b"\0", _END)
        return _END.join([*map(_encoded, values), b""])

    def buffers(self, packed: bytes) -> list[Any]:
        ends = np.flatnonzero(np.frombuffer(packed, np.uint8) == _END[0])
        offsets = np.zeros(len(ends) + 1, np.int32)
        offsets[1:] = ends - np.arange(len(ends))
        return [offsets, packed.replace(_END, b"")]
