"""Python values as Arrow tables.

`pyarrow.array` would do, but it is several times slower on whole numbers and text, and its first
call imports pandas, which costs each process as much as thousands of hands.
"""

from array import array
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any, Final

import numpy as np
import pyarrow as pa

from sidepot.store.schema import SCHEMAS

Buffers = list[Any]

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND: Final = timedelta(microseconds=1)
_UNFIT: Final = (TypeError, ValueError, OverflowError)


class UnfitValues(ValueError):
    """Values that their columns cannot hold. `causes` is by each row's first cell."""

    def __init__(self, causes: dict[Any, str]) -> None:
        super().__init__(causes)
        self.causes = causes


def arrow_table(name: str, cells: list[Any]) -> pa.Table:
    """One of the store's tables, from its cells listed row after row."""
    schema = SCHEMAS[name]
    width = len(schema)
    columns = []
    causes = {}
    for index, field in enumerate(schema):
        values = cells[index::width]
        try:
            columns.append(_column(values, field.type))
        except _UNFIT:
            for key, value in zip(cells[::width], values, strict=True):
                if not _fits(value, field.type):
                    causes[key] = f"{value!r:.40} does not fit the column {name}.{field.name}"
    if causes:
        raise UnfitValues(causes)
    return pa.Table.from_arrays(columns, schema=schema)


def _fits(value: object, kind: pa.DataType) -> bool:
    try:
        _column([value], kind)
    except _UNFIT:
        return False
    return True


def _column(values: list[Any], kind: pa.DataType) -> "pa.Array[Any]":
    encode, blank = _ENCODINGS[kind]
    validity = None
    try:
        buffers = encode(values)
    except TypeError:  # most columns have no null, so they are not searched for one
        validity = pa.py_buffer(_flags([value is not None for value in values])[0])
        buffers = encode([blank if value is None else value for value in values])
    return pa.Array.from_buffers(kind, len(values), [validity, *map(pa.py_buffer, buffers)])


def _integers(values: list[int]) -> Buffers:
    try:
        unsigned = np.frombuffer(array("Q", values), np.int64)  # the quickest, by far
        if unsigned.min(initial=0) >= 0:
            return [unsigned]
    except OverflowError:
        pass
    return [np.frombuffer(array("q", values), np.int64)]


def _small_integers(values: list[int]) -> Buffers:
    wide = _integers(values)[0]
    narrow = wide.astype(np.int16)
    if not np.array_equal(wide, narrow):
        raise OverflowError
    return [narrow]


def _flags(values: list[bool]) -> Buffers:
    return [np.packbits(np.frombuffer(bytearray(values), np.uint8), bitorder="little")]


def _times(values: list[datetime]) -> Buffers:
    return _integers([(value - _EPOCH) // _MICROSECOND for value in values])


def _strings(values: list[str]) -> Buffers:
    offsets = np.zeros(len(values) + 1, np.int32)
    joined = "".join(values)
    if joined.isascii():
        data = joined.encode()
        np.cumsum(_integers(list(map(len, values)))[0], out=offsets[1:])
    else:
        # A file's name may hold bytes that are not text.
        encoded = [value.encode("utf-8", "backslashreplace") for value in values]
        data = b"".join(encoded)
        np.cumsum(_integers(list(map(len, encoded)))[0], out=offsets[1:])
    return [offsets, data]


_ENCODINGS: Final[dict[pa.DataType, tuple[Callable[[list[Any]], Buffers], object]]] = {
    pa.int64(): (_integers, 0),
    pa.int16(): (_small_integers, 0),
    pa.float64(): (lambda values: [array("d", values)], 0.0),
    pa.bool_(): (_flags, False),
    pa.timestamp("us", tz="UTC"): (_times, _EPOCH),
    pa.string(): (_strings, ""),
}
