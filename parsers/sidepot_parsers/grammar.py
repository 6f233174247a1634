"""A room's language as a table of line patterns.

A pattern is a regular expression for a whole line, with these shorthands:

    {player}     a seated player's name
    {stranger}   a name that has no seat
    {amount}     the chips added or paid; {total} and {increment} as in `Action`
    {money}      any amount; put it in a named group to keep it
    {cards}      cards, with or without brackets and commas
    {all_in}     marks the spot in a pattern, or in an optional part, that says "all-in"

The name is cut out of a line before it is matched. So no pattern has to guess where a name
ends, and `folds` is parsed once for all players.
"""

import re
from typing import Final, Generic, TypeVar

from sidepot_parsers.cards import Cards, parse_cards
from sidepot_parsers.money import AMOUNT, parse_amount

NAME_MARK: Final = "\0"

_SHORTHANDS: Final = {
    "{player}": NAME_MARK,
    "{stranger}": "(?P<stranger>.+)",
    "{amount}": f"(?P<amount>{AMOUNT})",
    "{total}": f"(?P<total>{AMOUNT})",
    "{increment}": f"(?P<increment>{AMOUNT})",
    "{money}": f"(?:{AMOUNT})",
    "{cards}": r"(?P<cards>[\w♣♦♥♠?*,\[\] -]{0,60}?)",
    "{all_in}": "(?P<all_in>)",
    "n't": "n['’]t",  # mail programs curl apostrophes
}
_MEMO_SIZE: Final = 1 << 15

Meaning = TypeVar("Meaning")


def compile_pattern(pattern: str) -> re.Pattern[str]:
    for shorthand, expansion in _SHORTHANDS.items():
        pattern = pattern.replace(shorthand, expansion)
    return re.compile(pattern)


class Fields:
    """What a line says, apart from whom it is about. Shared between hands: never change one."""

    __slots__ = ("groups", "amount", "total", "increment", "cards", "all_in")

    def __init__(self, groups: dict[str, str | None]) -> None:
        self.groups = groups
        self.amount = self.money("amount")
        self.total = self.money("total")
        self.increment = self.money("increment")
        cards = groups.get("cards")
        self.cards: Cards = parse_cards(cards) if cards else ()
        self.all_in = groups.get("all_in") is not None

    def money(self, group: str) -> int | None:
        text = self.groups.get(group)
        return None if text is None else parse_amount(text)

    def text(self, group: str) -> str:
        return self.groups.get(group) or ""


class Grammar(Generic[Meaning]):
    """The first pattern that matches wins, so list the common lines first.

    `seat` matches the seat lines, with the groups `seat`, `name`, `stack`, and where
    the room says so `out` (not dealt in) and `hero`. `ignored` names the lines that mean nothing
    to the hand, such as chat; they may be about people who have no seat.
    """

    def __init__(self, seat: str, lines: dict[str, Meaning], ignored: dict[str, str]) -> None:
        self._seat_pattern = seat
        self._lines = lines
        self._ignored_patterns = ignored
        self._seat: re.Pattern[str] | None = None
        self._player_rules: list[tuple[re.Pattern[str], Meaning]] = []
        self._table_rules: list[tuple[re.Pattern[str], Meaning]] = []
        self._ignored: list[re.Pattern[str]] = []
        self.player_memo: dict[str, tuple[Meaning, Fields]] = {}
        self.table_memo: dict[str, tuple[Meaning, Fields]] = {}

    def ready(self) -> re.Pattern[str]:
        """Compile the patterns, which waits for a room's first hand, and give the seat's."""
        if self._seat is None:
            for pattern, meaning in self._lines.items():
                rules = self._player_rules if "{player}" in pattern else self._table_rules
                rules.append((compile_pattern(pattern), meaning))
            self._ignored = [compile_pattern(each) for each in self._ignored_patterns.values()]
            self._seat = compile_pattern(self._seat_pattern)
        return self._seat

    def about_player(self, masked_line: str) -> tuple[Meaning, Fields] | None:
        return self._match(masked_line, self._player_rules, self.player_memo)

    def about_table(self, line: str) -> tuple[Meaning, Fields] | None:
        return self._match(line, self._table_rules, self.table_memo)

    def ignores(self, line: str) -> bool:
        return any(pattern.fullmatch(line) for pattern in self._ignored)

    def _match(
        self,
        line: str,
        rules: list[tuple[re.Pattern[str], Meaning]],
        memo: dict[str, tuple[Meaning, Fields]],
    ) -> tuple[Meaning, Fields] | None:
        for pattern, meaning in rules:
            match = pattern.fullmatch(line)
            if match is not None:
                fields = Fields(match.groupdict())
                statement = (meaning, fields)
                # Boards seldom come again, and a stranger may well be seated another time.
                if len(fields.cards) <= 2 and "stranger" not in fields.groups:
                    if len(memo) >= _MEMO_SIZE:
                        memo.clear()
                    memo[line] = statement
                return statement
        return None
