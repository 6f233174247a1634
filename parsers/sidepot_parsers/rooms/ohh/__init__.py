"""Open Hand History: `records` cuts a file into hands, and `hands` reads each."""

from sidepot_parsers.rooms.ohh.hands import FORMATS

__all__ = ["FORMATS"]
