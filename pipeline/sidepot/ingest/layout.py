"""Turns replays and summaries into Arrow tables."""

from dataclasses import asdict

import pyarrow as pa

from sidepot.ingest import rows
from sidepot.ingest.deriving import CHUNK, Readable
from sidepot.replay.findings import Finding
from sidepot.replay.outcome import Replay
from sidepot.store.arrays import Sheet
from sidepot.store.manifest import KEYED_TABLES
from sidepot.store.schema import SCHEMAS
from sidepot.store.texts import Text

Entry = tuple[Text, Readable]


class Layout:
    """`unfit` has the cause for each key that could not be laid out, and so has no rows.

    Replays become columns a chunk at a time, and are freed while they are still in the cache.
    """

    def __init__(self) -> None:
        self.unfit: dict[int, str] = {}
        self._waiting: list[Entry] = []
        self._sheets = {name: Sheet(name) for name in KEYED_TABLES}

    def add(self, text: Text, derived: Readable) -> None:
        self._waiting.append((text, derived))
        if len(self._waiting) >= CHUNK:
            self._flush()

    def tables(self) -> dict[str, pa.Table]:
        """Those that have rows."""
        self._flush()
        return {name: sheet.table() for name, sheet in self._sheets.items() if sheet.additions}

    def _flush(self) -> None:
        entries, self._waiting = self._waiting, []
        self._enter(entries)

    def _enter(self, entries: list[Entry]) -> None:
        """Hands at fault are found by halving, and cost no other."""
        before = [(sheet, sheet.additions) for sheet in self._sheets.values()]
        try:
            for name, columns in _columns(entries).items():
                if columns["hand_key"]:
                    self._sheets[name].add(columns)
        except Exception as error:
            for sheet, additions in before:
                sheet.go_back_to(additions)
            if len(entries) > 1:
                self._enter(entries[: len(entries) // 2])
                self._enter(entries[len(entries) // 2 :])
            else:
                self.unfit[entries[0][0].key] = f"this cannot be stored: {error}"


def _columns(entries: list[Entry]) -> dict[str, rows.Columns]:
    keys: list[int] = []
    replays: list[Replay] = []
    findings: list[tuple[int, str, Finding]] = []
    summaries: list[dict[str, object]] = []
    for text, derived in entries:
        if isinstance(derived, Replay):
            keys.append(text.key)
            replays.append(derived)
            for finding in derived.findings:
                findings.append((text.key, text.file, finding))
        else:
            place = {"hand_key": text.key, "file": text.file, "line": text.line}
            summaries.append(place | asdict(derived))
    tables = {
        "hands": rows.hand_columns(keys, replays),
        "players": rows.player_columns(keys, replays),
        "actions": rows.action_columns(keys, replays),
        "pots": rows.pot_columns(keys, replays),
    }
    if findings:
        tables["findings"] = rows.finding_columns(findings)
    if summaries:
        names = SCHEMAS["tournaments"].names
        tables["tournaments"] = {name: [row[name] for row in summaries] for name in names}
    return tables
