"""The lines that PokerStars made the custom, for the rooms that print them alike."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from sidepot_parsers import meanings
from sidepot_parsers.errors import Unreadable
from sidepot_parsers.formats import Record
from sidepot_parsers.grammar import Meaning
from sidepot_parsers.meanings import deals, does
from sidepot_parsers.model import FLOP, RIVER, TURN, Hand
from sidepot_parsers.money import AMOUNT, PLAY_MONEY, parse_amount
from sidepot_parsers.patterns import Fields, compile_pattern
from sidepot_parsers.transcript import Transcript

# `(?:|x)` is `(?:x)?` for a whole line, and quicker where x is rare.
ALL_IN: Final = r"(?:| and is all-in{all_in})"
RUN: Final = r"(?:|(?P<run>FIRST|SECOND|THIRD) )"
RECAP: Final = r"Seat \d+: {player}(?: ?\((?:button|small blind|big blind|button blind)\))*"
SEAT: Final = r"Seat (?P<seat>\d{1,3}): (?P<name>.+) \((?P<stack>{money}) in chips"

_USUAL_SHOWDOWN: Final = (
    r" showed \[(?P<cards>[\w ]{1,60})\] and (?:won \({amount}\)|lost) with \D*"
)
_WINNINGS: Final = compile_pattern(r"(?:won|collected) \(?{amount}(?=[) ])")
_POT_SIZE: Final = re.compile(rf"(?:Main|Side) pot(?:-\d+| #?\d(?= \D?\d))? ({AMOUNT})")
_TABLE: Final = re.compile(
    r"Table (?:ID )?['‘’](?P<name>.*)['’] +(?:(?P<size>\d{1,2})-[Mm]ax +)?"
    r"(?P<play>\(Play Money\) +)?Seat #(?P<button>\d{1,3}) is the button"
)


class _Table(NamedTuple):
    name: str
    size: int | None
    is_play_money: bool
    button: int


@lru_cache(maxsize=4096)
def _table_in(line: str) -> _Table | None:
    match = _TABLE.fullmatch(line.strip())
    if match is None:
        return None
    size = int(match["size"]) if match["size"] else None
    return _Table(match["name"], size, match["play"] is not None, int(match["button"]))


def lines_of(record: Record) -> list[str]:
    lines = record.text.split("\n")
    while len(lines) > 1 and not lines[-1].strip():
        lines.pop()
    return lines


def read_table(hand: Hand, lines: list[str], first: int) -> int:
    """Read the `Table` line under the header, and give the index of the line after it."""
    index = 1
    while index < len(lines) - 1 and not lines[index].strip():
        index += 1
    table = _table_in(lines[index]) if index < len(lines) else None
    if table is None:
        raise Unreadable(f"hand {hand.hand_id} is cut off, or lacks its table line", first + 1)
    hand.table, hand.max_seats, hand.button = table.name, table.size, table.button
    if table.is_play_money and hand.tournament_id is None:
        hand.currency = PLAY_MONEY
    return index + 1


def totals_by_pot(transcript: Transcript, fields: Fields) -> None:
    meanings.totals(transcript, fields)
    pots = fields.text("pots")
    if pots:
        transcript.hand.pot_sizes = [parse_amount(size) for size in _POT_SIZE.findall(pots)]


def _recaps_showdown(transcript: Transcript, fields: Fields) -> None:
    meanings.is_recapped(transcript, fields)
    transcript.player.showed = True


def _recaps_winnings(transcript: Transcript, fields: Fields) -> None:
    """A summary's line on a player, whose group `outcome` may hold winnings from several runs."""
    meanings.is_recapped(transcript, fields)
    if fields.text("showed"):
        transcript.player.showed = True
    winnings = _WINNINGS.findall(fields.text("outcome"))
    if winnings:
        won = sum([parse_amount(amount) for amount in winnings])
        transcript.player.summary_won = (transcript.player.summary_won or 0) + won


def _returns_to_stranger(transcript: Transcript, fields: Fields) -> None:
    """As in a history whose names were replaced by hand."""
    message = f"the uncalled bet goes to {fields.text('stranger')}, who has no seat"
    transcript.remark("unknown_player", message + "; it is counted as the bettor's")


LINES: Final[dict[str, Meaning]] = {
    rf"\*\*\* {RUN}FLOP \*\*\* +{{cards}}": deals(FLOP),
    rf"\*\*\* {RUN}TURN \*\*\* +{{cards}}": deals(TURN),
    rf"\*\*\* {RUN}RIVER \*\*\* +{{cards}}": deals(RIVER),
    RUN + r"Board \[{cards}\]": meanings.repeats_board,
    r"\*\*\* (?:HOLE CARDS|(?:FIRST |SECOND |THIRD )?SHOW ?DOWN) \*\*\*": meanings.changes_nothing,
    r"\*\*\* SUMMARY \*\*\*": meanings.opens_summary,
    r"Dealt to {player}(?: \[{cards}\])?": meanings.is_dealt,
    r"{player}: shows \[{cards}\](?: \(.*\))?": meanings.shows,
    RECAP + _USUAL_SHOWDOWN: _recaps_showdown,
    RECAP + r" (?:(?P<showed>showed)|mucked) \[{cards}\](?P<outcome>.*)": _recaps_winnings,
    RECAP + r" (?:collected|won) \({amount}\)": meanings.is_recapped,
    r"{player} collected {amount} from (?:(?P<main>main )?pot|side pot[- ]?(?P<side>\d{0,2}))": (
        meanings.collects
    ),
    r"Uncalled bet \({amount}\) returned to {player}": meanings.is_returned,
    r"Uncalled bet \({amount}\) returned to {stranger}": _returns_to_stranger,
    r"{player}: calls {amount}" + ALL_IN: does("call"),
    r"{player}: bets {amount}" + ALL_IN: does("bet"),
    r"{player}: raises {increment} to {total}" + ALL_IN: does("raise"),
    r"{player}: folds(?: \[{cards}\])?": does("fold"),
    r"{player}: checks": does("check"),
    r"{player}: posts small blind {amount}" + ALL_IN: does("small_blind"),
    r"{player}: posts big blind {amount}" + ALL_IN: does("big_blind"),
    r"{player}: posts button blind {amount}" + ALL_IN: does("button_blind"),
    r"{player}: posts (?:the )?ante {amount}" + ALL_IN: does("ante"),
    r"{player}: mucks hand": meanings.mucks,
    r"{player}: doesn't show hand": meanings.changes_nothing,
    RECAP + r" folded (?:before|on the) \w+(?: \(didn't bet\))?": meanings.is_recapped,
}
