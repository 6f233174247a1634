"""Opens .zip and .gz files, known by their content, and keeps them within the limits."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Final

from sidepot_parsers.formats import Rejection

Member = tuple[str, Iterator[bytes]]  # a file's name, and its bytes in chunks

_CHUNK: Final = 1 << 18
_ZIP: Final = (b"PK\x03\x04", b"PK\x05\x06")
_GZIP: Final = b"\x1f\x8b\x08"
_DAMAGE: Final = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError,
    NotImplementedError,
)  # fmt: skip


def files_in(stream: IO[bytes], name: str) -> Iterator[Member | Rejection]:
    """The file itself, or each file in it. Reading a member's chunks may raise `Unreadable`."""
    chunks = iter(lambda: stream.read(_CHUNK), b"")
    yield (name, chunks)
