"""The `texts` table: all that is needed to derive the other tables again."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from sidepot.store.arrays import arrow_table
from sidepot.store.manifest import File, Part
from sidepot.store.parquet import groups_in, opened, rows_of
from sidepot_parsers.formats import ReadOptions, Record


class Settings(NamedTuple):
    """What the user said about the texts of one import."""

    timezone: str | None = None
    day_first: bool | None = None
    rules: str | None = None  # house rules, as TOML

    @property
    def read_options(self) -> ReadOptions:
        return _read_options(self.timezone, self.day_first)


_read_options = lru_cache(ReadOptions)


class Text(NamedTuple):
    key: int
    room: str
    id: str
    format: str
    file: str
    line: int
    text: str
    settings: Settings
    id_hash: int
    text_hash: int
    imported: bool = False  # known to be the text behind a stored hand or summary

    @property
    def record(self) -> Record:
        return Record(self.format, self.id, self.text, self.file, self.line)


def texts_table(texts: list[Text], rejections: dict[int, str], owners: dict[int, int]) -> pa.Table:
    """The dicts give, by key, the cause of a rejection and the key that a text duplicates."""
    fields = map(list, zip(*texts, strict=True))
    columns: dict[str, list[Any]] = dict(zip(Text._fields, fields, strict=True))
    keys, settings = columns["key"], columns["settings"]
    columns |= {
        "hand_key": keys,
        "hand_id": [id or None for id in columns["id"]],
        "rejection": list(map(rejections.get, keys)),
        "duplicate_of": list(map(owners.get, keys)),
        "timezone": [each.timezone for each in settings],
        "day_first": [each.day_first for each in settings],
        "rules": [each.rules for each in settings],
    }
    return arrow_table("texts", columns)


def texts_in(root: Path, file: File) -> Iterator[Text]:
    for group in groups_in(root, file):
        yield from _texts(group)


def texts_with_keys(root: Path, parts: list[Part], keys: Iterable[int]) -> Iterator[Text]:
    """The texts that have these keys, in key order. Reads only the row groups that hold them."""
    wanted = sorted(set(keys))
    for part in parts:
        if "texts" in part.files and _between(wanted, part.start, part.stop):
            with opened(root, part.files["texts"]) as parquet:
                for index in range(parquet.num_row_groups):
                    span: Any = parquet.metadata.row_group(index).column(0).statistics
                    if here := _between(wanted, span.min, span.max + 1):
                        yield from _picked(parquet.read_row_group(index), set(here))


def _between(keys: list[int], start: int, stop: int) -> list[int]:
    return keys[bisect_left(keys, start) : bisect_left(keys, stop)]


def _picked(group: pa.Table, keys: set[int]) -> Iterator[Text]:
    rows = [row for row, key in enumerate(group["hand_key"].to_pylist()) if key in keys]
    if rows:
        yield from _texts(pa.concat_tables([group.slice(row, 1) for row in rows]))


def _texts(table: pa.Table) -> Iterator[Text]:
    settings = Settings()
    for row in rows_of(table):
        key, room, id, format, rejection, duplicate_of, file, line, text = row[:9]
        if row[9:12] != settings:
            settings = Settings(*row[9:12])
        imported = rejection is None and duplicate_of is None
        id_hash, text_hash = row[12:]
        yield Text(
            key, room, id or "", format, file, line, text, settings, id_hash, text_hash, imported
        )
