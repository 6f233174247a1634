"""Turns replays and summaries into Arrow tables."""

from dataclasses import asdict
from typing import Final

import pyarrow as pa

from sidepot.ingest import rows
from sidepot.ingest.deriving import CHUNK, Readable, derive
from sidepot.replay.outcome import Replay
from sidepot.store.arrays import arrow_table
from sidepot.store.schema import SCHEMAS
from sidepot.store.texts import Text
from sidepot_parsers.formats import Rejection

Entry = tuple[Text, Readable]

_PIECE: Final = 16 * CHUNK  # enough hands to spread the fixed cost of each Arrow array


class Layout:
    """`unfit` has the cause for each key that could not be laid out, and so has no rows.

    Replays become columns a chunk at a time, and are freed while they are still in the cache.
    """

    def __init__(self) -> None:
        self.unfit: dict[int, str] = {}
        self._waiting: list[Entry] = []
        self._texts: list[Text] = []  # whose rows are in the columns
        self._columns: dict[str, rows.Columns] = {}
        self._pieces: dict[str, list[pa.Table]] = {}

    def add(self, text: Text, derived: Readable) -> None:
        self._waiting.append((text, derived))
        if len(self._waiting) >= CHUNK:
            self._flush(_PIECE)

    def tables(self) -> dict[str, pa.Table]:
        """Those that have rows."""
        self._flush(0)
        return {name: pa.concat_tables(pieces) for name, pieces in self._pieces.items()}

    def _flush(self, least_piece: int) -> None:
        entries, self._waiting = self._waiting, []
        self._texts += [text for text, _ in entries]
        try:
            self._extend(_columns(entries))
            if len(self._texts) < least_piece:
                return
            self._keep(self._columns)
        except Exception:
            self._sift([_derived_again(text) for text in self._texts])
        self._texts, self._columns = [], {}

    def _extend(self, tables: dict[str, rows.Columns]) -> None:
        for name, columns in tables.items():
            so_far = self._columns.setdefault(name, columns)
            if so_far is not columns:
                for column, values in columns.items():
                    so_far[column].extend(values)

    def _keep(self, tables: dict[str, rows.Columns]) -> None:
        """All of them, or none."""
        pieces = {name: arrow_table(name, columns) for name, columns in tables.items()}
        for name, piece in pieces.items():
            self._pieces.setdefault(name, []).append(piece)

    def _sift(self, entries: list[Entry]) -> None:
        """Find the hands at fault by halving, and lose no other."""
        try:
            self._keep(_columns(entries))
        except Exception as error:
            if len(entries) > 1:
                self._sift(entries[: len(entries) // 2])
                self._sift(entries[len(entries) // 2 :])
            else:
                self.unfit[entries[0][0].key] = f"this cannot be stored: {error}"


def _derived_again(text: Text) -> Entry:
    derived = derive(text)
    assert not isinstance(derived, Rejection)
    return text, derived


def _columns(entries: list[Entry]) -> dict[str, rows.Columns]:
    """Of the tables that get rows."""
    keys = [text.key for text, derived in entries if isinstance(derived, Replay)]
    replays = [derived for _, derived in entries if isinstance(derived, Replay)]
    findings = [
        (key, replay.hand.file, finding)
        for key, replay in zip(keys, replays, strict=True)
        for finding in replay.findings
    ]
    tables = {
        "hands": rows.hand_columns(keys, replays),
        "players": rows.player_columns(keys, replays),
        "actions": rows.action_columns(keys, replays),
        "pots": rows.pot_columns(keys, replays),
        "findings": rows.finding_columns(findings),
    }
    if summaries := [
        {"hand_key": text.key, "file": text.file, "line": text.line, **asdict(derived)}
        for text, derived in entries
        if not isinstance(derived, Replay)
    ]:
        names = SCHEMAS["tournaments"].names
        tables["tournaments"] = {name: [row[name] for row in summaries] for name in names}
    return {name: columns for name, columns in tables.items() if columns["hand_key"]}
