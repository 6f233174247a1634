"""Turns bytes into text."""

from collections.abc import Iterable, Iterator


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Blocks of whole lines that end in "\\n"."""
    data = b"".join(chunks)
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        text = data.decode("utf-16", "ignore")
    elif b"\0" in data[:2]:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "ignore")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    text = text.replace("\ufeff", "").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    yield text if text.endswith("\n") else text + "\n"
