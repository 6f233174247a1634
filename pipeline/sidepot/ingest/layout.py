"""Turns replays and summaries into Arrow tables."""

from dataclasses import asdict
from typing import Final

import pyarrow as pa

from sidepot.ingest import rows
from sidepot.ingest.deriving import Readable
from sidepot.replay.outcome import Replay
from sidepot.store.arrays import arrow_table, arrow_table_of_rows
from sidepot.store.texts import Text

Entry = tuple[Text, Readable]

# Enough to spread each column's fixed cost, and few enough to stay in the processor's cache.
_CHUNK: Final = 250


class Layout:
    """`unfit` has the cause for each key that could not be laid out, and so has no rows."""

    def __init__(self) -> None:
        self.unfit: dict[int, str] = {}
        self._waiting: list[Entry] = []
        self._pieces: dict[str, list[pa.Table]] = {}

    def add(self, text: Text, derived: Readable) -> None:
        self._waiting.append((text, derived))
        if len(self._waiting) >= _CHUNK:
            self._flush()

    def tables(self) -> dict[str, pa.Table]:
        """Those that have rows."""
        self._flush()
        return {name: pa.concat_tables(pieces) for name, pieces in self._pieces.items()}

    def _flush(self) -> None:
        self._lay_out(self._waiting)
        self._waiting = []

    def _lay_out(self, entries: list[Entry]) -> None:
        try:
            tables = _tables(entries)
        except Exception as error:  # find the hand at fault by halving, and lose no other
            if len(entries) > 1:
                self._lay_out(entries[: len(entries) // 2])
                self._lay_out(entries[len(entries) // 2 :])
            else:
                self.unfit[entries[0][0].key] = f"this cannot be stored: {error}"
            return
        for name, table in tables.items():
            self._pieces.setdefault(name, []).append(table)


def _tables(entries: list[Entry]) -> dict[str, pa.Table]:
    keys = [text.key for text, derived in entries if isinstance(derived, Replay)]
    replays = [derived for _, derived in entries if isinstance(derived, Replay)]
    findings = [
        (key, replay.hand.file, finding)
        for key, replay in zip(keys, replays, strict=True)
        for finding in replay.findings
    ]
    columns = {
        "hands": rows.hand_columns(keys, replays),
        "players": rows.player_columns(keys, replays),
        "actions": rows.action_columns(keys, replays),
        "pots": rows.pot_columns(keys, replays),
        "findings": rows.finding_columns(findings),
    }
    tables = {name: arrow_table(name, each) for name, each in columns.items() if each["hand_key"]}
    if summaries := [
        {"hand_key": text.key, "file": text.file, "line": text.line, **asdict(derived)}
        for text, derived in entries
        if not isinstance(derived, Replay)
    ]:
        tables["tournaments"] = arrow_table_of_rows("tournaments", summaries)
    return tables
