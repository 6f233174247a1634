"""Changes hands that are already stored, by rewriting the files that hold them."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from sidepot.store.manifest import KEYED_TABLES, Part
from sidepot.store.parquet import groups_in, stage

CONFLICT = "conflicting_duplicate"


class Amendments(NamedTuple):
    rows: dict[str, pa.Table]  # to add
    replaced: list[int]  # the keys whose old rows go


def amended(root: Path, part: Part, amendments: Amendments) -> Part:
    """The part with its share of the amendments, in newly staged files."""
    replaced = [key for key in amendments.replaced if part.start <= key < part.stop]
    files = dict(part.files)
    for table in KEYED_TABLES:
        added = _within(amendments.rows[table], part) if table in amendments.rows else []
        if not added and not (replaced and table in files):
            continue
        old = groups_in(root, files[table]) if table in files else ()
        kept = (_without(group, replaced) for group in old)
        files[table] = stage(root, table, part.start, _merged(kept, added))
    return Part(part.start, part.stop, {name: file for name, file in files.items() if file.rows})


def _within(rows: pa.Table, part: Part) -> list[pa.Table]:
    """The part's rows, one by one in key order."""
    keys: list[int] = rows["hand_key"].to_pylist()  # type: ignore[assignment]
    chosen = [row for row, key in enumerate(keys) if part.start <= key < part.stop]
    return [rows.slice(row, 1) for row in sorted(chosen, key=keys.__getitem__)]


def _without(group: pa.Table, keys: list[int]) -> pa.Table:
    if not keys:
        return group
    import pyarrow.compute as pc  # slow to import, and seldom needed

    goes = pc.is_in(group["hand_key"], pa.array(keys, pa.int64()))
    if "code" in group.column_names:  # a conflict is not the old text's doing, so it stays
        goes = pc.and_(goes, pc.not_equal(group["code"], pa.scalar(CONFLICT)))
    return group.filter(pc.invert(goes))


def _merged(groups: Iterator[pa.Table], added: list[pa.Table]) -> Iterator[pa.Table]:
    """Put each added row after the old rows of its hand, holding one group in memory."""
    waiting = deque(added)
    for group in filter(len, groups):
        keys: list[int] = group["hand_key"].to_pylist()  # type: ignore[assignment]
        start = 0
        while waiting and (key := waiting[0]["hand_key"][0].as_py()) < keys[-1]:
            end = bisect_right(keys, key)
            yield group.slice(start, end - start)
            yield waiting.popleft()
            start = end
        yield group.slice(start)
    yield from waiting
