"""Python values as Arrow tables.

`pyarrow.array` would do, but it is several times slower on whole numbers and text, and its first
call imports pandas, which costs each process as much as thousands of hands.
"""

import struct
from array import array
from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, Final

import numpy as np
import pyarrow as pa

from sidepot.store.schema import SCHEMAS

Buffers = list[Any]

_LONG_STRING: Final = 64
_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND: Final = timedelta(microseconds=1)


def arrow_table(name: str, columns: Mapping[str, list[Any]]) -> pa.Table:
    """One of the store's tables. Raises ValueError if a value does not fit its column."""
    schema = SCHEMAS[name]
    arrays = []
    for column, kind in zip(schema.names, schema.types, strict=True):
        try:
            arrays.append(_column(columns[column], kind))
        except OverflowError:
            raise ValueError(f"a number is too large for {name}.{column}") from None
    return pa.Table.from_arrays(arrays, schema=schema)


def arrow_table_of_rows(name: str, rows: list[dict[str, Any]]) -> pa.Table:
    columns = {column: [row[column] for row in rows] for column in SCHEMAS[name].names}
    return arrow_table(name, columns)


def _column(values: list[Any], kind: pa.DataType) -> "pa.Array[Any]":
    encode, blank = _ENCODINGS[kind]
    try:
        buffers = [None, *map(pa.py_buffer, encode(values))]
    except (
        TypeError,
        AttributeError,
    ):  # most columns have no null, so they are not searched for one
        if values[0] is None and values.count(None) == len(values):
            return pa.nulls(len(values), kind)  # type: ignore[call-overload, no-any-return]
        validity = _flags([value is not None for value in values])
        filled = encode([blank if value is None else value for value in values])
        buffers = list(map(pa.py_buffer, validity + filled))
    return pa.Array.from_buffers(kind, len(values), buffers)


def _integers(values: list[int]) -> Buffers:
    try:
        return [struct.Struct(f"{len(values)}q").pack(*values)]  # far quicker than `array`
    except struct.error:
        return [array("q", values)]  # which tells a null from a number that is too large


def _small_integers(values: list[int]) -> Buffers:
    try:
        return [np.frombuffer(bytearray(values), np.uint8).astype(np.int16)]
    except ValueError:
        return [array("h", values)]


def _flags(values: list[bool]) -> Buffers:
    return [np.packbits(np.frombuffer(bytearray(values), np.uint8), bitorder="little")]


def _times(values: list[datetime]) -> Buffers:
    return _integers([(value - _EPOCH) // _MICROSECOND for value in values])


def _strings(values: list[str]) -> Buffers:
    """Many short ones are encoded at once, and told apart by a zero between them."""
    if values and len(values[0]) < _LONG_STRING:
        data = _encoded("\0".join(values))
        zeros = np.flatnonzero(np.frombuffer(b"\0" + data + b"\0", np.uint8) == 0)
        if len(zeros) == len(values) + 1:  # none has a zero of its own
            return [(zeros - np.arange(len(zeros))).astype(np.int32), data.translate(None, b"\0")]
    encoded = [_encoded(value) for value in values]
    return [np.cumsum([0, *map(len, encoded)], dtype=np.int32), b"".join(encoded)]


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")  # a file's name may hold bytes that are no text


_ENCODINGS: Final[dict[pa.DataType, tuple[Callable[[list[Any]], Buffers], object]]] = {
    pa.int64(): (_integers, 0),
    pa.int16(): (_small_integers, 0),
    pa.float64(): (lambda values: [array("d", values)], 0.0),
    pa.bool_(): (_flags, False),
    pa.timestamp("us", tz="UTC"): (_times, _EPOCH),
    pa.string(): (_strings, ""),
}
