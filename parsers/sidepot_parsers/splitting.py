"""Cuts text into records."""

import re
from collections.abc import Iterable, Iterator

from sidepot_parsers.formats import Record, Rejection, TextFormat
from sidepot_parsers.rooms import FORMATS

_FORMATS = [format for format in FORMATS.values() if isinstance(format, TextFormat)]
_OPENING = re.compile("|".join(f"(?:{format.opening})" for format in _FORMATS), re.MULTILINE)
_SEPARATOR = re.compile(r"\n[ \t]*(?:\*+ # \d+ \*+|Hand #\d+:)\Z")


def split(blocks: Iterable[str], file: str) -> Iterator[Record | Rejection]:
    text = "".join(blocks)
    openings = list(_OPENING.finditer(text))
    if not openings:
        yield Rejection(file, 1, "this is not a hand history in a format that Sidepot reads")
        return
    line = 1 + text.count("\n", 0, openings[0].start())
    for opening, end in zip(openings, [o.start() for o in openings[1:]] + [len(text)], strict=True):
        group = opening.lastindex or 0
        body = text[opening.start() : end]
        kept = _SEPARATOR.sub("", body.rstrip()).rstrip() + "\n"
        yield Record(_FORMATS[group - 1].name, opening[group], kept, file, line)
        line += body.count("\n")
