"""From a file to its records, and from a record to a hand."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import chain
from typing import Final

from sidepot_parsers.archives import files_in
from sidepot_parsers.decoding import decode
from sidepot_parsers.errors import Unreadable
from sidepot_parsers.formats import DocumentFormat, ReadOptions, Record, Rejection
from sidepot_parsers.model import Hand
from sidepot_parsers.rooms import FORMATS
from sidepot_parsers.sources import Source, cannot_read, find_sources
from sidepot_parsers.splitting import split
from sidepot_parsers.tournaments import TournamentResult

Parsed = Hand | TournamentResult | Rejection

_NO_OPTIONS: Final = ReadOptions()


@dataclass(frozen=True, slots=True)
class PassedOver:
    """A file that is plainly not a history."""

    file: str
    reason: str


def records_in(source: Source) -> Iterator[Record | Rejection | PassedOver]:
    """Each record of a file, or of the files in an archive, unparsed."""
    name = "<stdin>" if source.is_stdin else str(source.path)
    try:
        with sys.stdin.buffer if source.is_stdin else source.path.open("rb") as stream:
            for member in files_in(stream, name):
                if isinstance(member, Rejection):
                    yield member
                else:
                    yield from _records_of(member[1], member[0])
    except OSError as error:
        yield cannot_read(name, error)


def _records_of(chunks: Iterable[bytes], file: str) -> Iterator[Record | Rejection | PassedOver]:
    blocks = decode(chunks)
    first = next(blocks, "")
    if not first.strip():
        yield PassedOver(file, "it is empty")
        return
    for format in FORMATS.values():
        if isinstance(format, DocumentFormat) and format.recognises(first[:8000]):
            lines = chain.from_iterable(map(StringIO, chain([first], blocks)))
            yield from format.split(lines, file)
            return
    yield from split(chain([first], blocks), file)


def parse_record(record: Record, options: ReadOptions) -> Parsed:
    """Transcribe one record. Whatever is wrong with it comes back as a Rejection."""
    try:
        return transcribe(record, options)
    except Exception as error:  # one hand must not cost the user the rest of an import
        cause = f"Sidepot failed on this text, which is a bug to report: {error!r}"
        return Rejection(record.file, record.line, cause)


def transcribe(record: Record, options: ReadOptions) -> Parsed:
    """`parse_record` without its safety net: a parser's own bug is raised."""
    try:
        parsed = FORMATS[record.format].parse(record, options)
    except Unreadable as error:
        return Rejection(record.file, error.line or record.line, error.cause)
    if isinstance(parsed, Hand):
        parsed.file = record.file
        parsed.line = record.line
    return parsed


def read_path(path: str | os.PathLike[str], options: ReadOptions = _NO_OPTIONS) -> Iterator[Parsed]:
    """Everything in a file, an archive or a folder."""
    for source in find_sources([path]):
        yield from _parsed(records_in(source) if isinstance(source, Source) else [source], options)


def read_text(text: str, options: ReadOptions = _NO_OPTIONS) -> Iterator[Parsed]:
    """Everything in a string."""
    return _parsed(_records_of([text.encode("utf-8", "replace")], "<text>"), options)


def _parsed(
    pieces: Iterable[Record | Rejection | PassedOver], options: ReadOptions
) -> Iterator[Parsed]:
    for piece in pieces:
        if isinstance(piece, Record):
            yield parse_record(piece, options)
        elif isinstance(piece, Rejection):
            yield piece
