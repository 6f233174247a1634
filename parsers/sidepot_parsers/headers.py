"""What rooms' headers have in common."""

import re
from functools import lru_cache

from sidepot_parsers.errors import Unreadable
from sidepot_parsers.formats import Record
from sidepot_parsers.grammar import Fields
from sidepot_parsers.model import Hand


def bad_header(record: Record) -> Unreadable:
    return Unreadable(f"the header of hand {record.id} is cut off or not understood")


@lru_cache(maxsize=4096)
def read_title(pattern: re.Pattern[str], title: str) -> Fields:
    """The part of a header that names the game and its stakes, which a session's hands share."""
    match = pattern.fullmatch(title)
    if match is None:
        raise Unreadable(f"the stakes in {title!r} are not understood")
    return Fields(match.groupdict())


def set_stakes(hand: Hand, small: int | None, big: int | None) -> None:
    """A header's two figures are the blinds, but in fixed-limit they are the two bets."""
    if hand.limit == "fixed_limit":
        hand.big_blind, hand.small_bet, hand.big_bet = small, small, big
    else:
        hand.small_blind, hand.big_blind = small, big
