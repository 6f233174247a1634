"""The unit of work: texts in, one staged part out. It runs the same in any process."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from sidepot.ingest.comparing import Version, completes, difference
from sidepot.ingest.counts import ImportResult
from sidepot.ingest.deriving import Readable, bug_cause, derive
from sidepot.ingest.rows import Rows
from sidepot.replay.findings import Finding
from sidepot.replay.outcome import Replay
from sidepot.store.amending import CONFLICT, Amendments
from sidepot.store.arrays import UnfitValues, arrow_table
from sidepot.store.manifest import Part
from sidepot.store.parquet import stage
from sidepot.store.texts import Text
from sidepot_parsers.formats import Rejection
from sidepot_parsers.rooms import FORMATS

Identity = tuple[str, str, int]


@dataclass
class Batch:
    root: Path
    texts: list[Text] = field(default_factory=list)  # in key order
    earlier: list[Text] = field(default_factory=list)  # texts before them that share an id with one
    retries: set[int] = field(default_factory=set)  # texts that the store has, as rejected
    keeps_every_text: bool = False


@dataclass
class Outcome:
    part: Part
    amendments: Amendments
    counts: ImportResult  # of the texts that were not rejected
    rejections: dict[int, Rejection]


def run_batch(batch: Batch) -> Outcome:
    unfit: dict[int, str] = {}
    while True:
        try:
            return _Run(batch, unfit).outcome()
        except UnfitValues as error:
            if error.causes.keys() <= unfit.keys():
                raise
            unfit |= error.causes


def is_summary(text: Text) -> bool:
    return text.format in FORMATS and FORMATS[text.format].is_summary


class _Run:
    """One attempt at a batch. Hands that could not be laid out are rejected in the next."""

    def __init__(self, batch: Batch, unfit: dict[int, str]) -> None:
        self.batch = batch
        self.unfit = unfit
        self.rows = Rows()
        self.text_cells: list[Any] = []
        self.counts = ImportResult()
        self.rejections: dict[int, Rejection] = {}
        self.owners: dict[Identity, Text] = {}  # the text that stands for each id
        self.amended_rows = Rows()
        self.completed: dict[int, tuple[Text, Readable]] = {}

    def outcome(self) -> Outcome:
        for text in self.batch.earlier:
            self._recall(text)
        for text in self.batch.texts:
            self._take(text)
        amended_cells: list[Any] = []
        for text, derived in self.completed.values():
            _lay_out(self.amended_rows, text, derived)
            amended_cells += text.row()
        amendments = Amendments(_tables(self.amended_rows, amended_cells), list(self.completed))
        start, stop = self.batch.texts[0].key, self.batch.texts[-1].key + 1
        files = {
            name: stage(self.batch.root, name, start, [table])
            for name, table in _tables(self.rows, self.text_cells).items()
        }
        return Outcome(Part(start, stop, files), amendments, self.counts, self.rejections)

    def _recall(self, text: Text) -> None:
        """Come to the decision that an earlier batch made, or is making, about a text."""
        identity = _identity(text)
        owner = self.owners.get(identity)
        if text.imported or (owner is None and not isinstance(derive(text), Rejection)):
            self.owners[identity] = text
        elif owner is not None and self._completes((text, derive(text)), (owner, derive(owner))):
            self.owners[identity] = text._replace(key=owner.key)

    def _take(self, text: Text) -> None:
        derived = derive(text)
        if self.unfit and text.key in self.unfit:
            derived = Rejection(text.file, text.line, self.unfit[text.key])
        identity = _identity(text)
        owner = self.owners.get(identity)
        if isinstance(derived, Rejection) and (owner is None or text.key in self.batch.retries):
            self.rejections[text.key] = derived
            if text.key not in self.batch.retries:
                self.text_cells += text.row(rejection=derived.cause)
        elif owner is not None:
            self._compare((text, derived), (owner, derive(owner)))
        elif not isinstance(derived, Rejection):
            self.owners[identity] = text
            self.text_cells += text.row()
            self._import(text, derived)

    def _import(self, text: Text, derived: Readable) -> None:
        try:
            _lay_out(self.rows, text, derived)
        except Exception as error:
            raise UnfitValues({text.key: bug_cause(error)}) from error
        counts = self.counts
        if not isinstance(derived, Replay):
            counts.summaries += 1
            return
        counts.found += 1
        counts.imported += 1
        counts.zones_assumed += derived.hand.zone_assumed
        if derived.verdict == "ok":
            counts.ok += 1
        elif derived.verdict == "error":
            counts.error += 1
        else:
            counts.unverified += 1
        for remark in derived.hand.remarks:
            counts.unrecognised_lines += remark.kind == "unrecognised_line"

    def _compare(self, new: Version, old: Version) -> None:
        (text, derived), (owner, _) = new, old
        self.counts.count_duplicate(is_summary(text))
        if not isinstance(derived, Rejection) and self._completes(new, old):
            whole = self.owners[_identity(text)] = text._replace(key=owner.key)
            self.completed[owner.key] = whole, derived
            self.counts.completed += not is_summary(text)
            return
        subject = difference(new, old)
        if subject or self.batch.keeps_every_text:
            self.text_cells += text.row(duplicate_of=owner.key)
        if subject:
            message = (
                f"the text at {text.file}:{text.line} has the id of the one stored from "
                f"{owner.file}:{owner.line}, but differs in its {subject}"
            )
            self.counts.conflicts.append(Rejection(text.file, text.line, message))
            if not is_summary(text):
                finding = Finding(CONFLICT, message, text.line)
                self.amended_rows.add_finding(owner.key, finding, text.file)

    def _completes(self, new: Version, old: Version) -> bool:
        return old[0].key not in self.unfit and completes(new, old)


def _identity(text: Text) -> Identity:
    return text.room, text.id, text.id_hash


def _lay_out(rows: Rows, text: Text, derived: Readable) -> None:
    if isinstance(derived, Replay):
        rows.add_replay(text.key, derived)
    else:
        rows.add_tournament(text.key, derived, text.file, text.line)


def _tables(rows: Rows, text_cells: list[Any]) -> dict[str, pa.Table]:
    cells = {**rows.by_table(), "texts": text_cells}
    return {name: arrow_table(name, cells[name]) for name in cells if cells[name]}
