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
_MEMO_SIZE: Final = 1 << 16
_RECENT_LINES: Final = 1 << 12  # a few tables' worth, which stays in the processor's cache
_PLAIN_START: Final = re.compile(r"(?:(?:[\w\0 :#]|\\[^\w\\])(?![?*]|\{\d))*")
_STRUCTURE: Final = re.compile(r"\\.|\[(?:\\.|[^]\\])*\]|[()|]")
_NAME_BEFORE_BRACKET: Final = r": (?P<name>.+) \("

Meaning = TypeVar("Meaning")
Value = TypeVar("Value")


def compile_pattern(pattern: str) -> re.Pattern[str]:
    for shorthand, expansion in _SHORTHANDS.items():
        pattern = pattern.replace(shorthand, expansion)
    return re.compile(pattern)


class Fields:
    """What a line says, apart from whom it is about. Shared between hands: never change one."""

    __slots__ = ("groups", "amount", "total", "increment", "cards", "all_in")

    def __init__(self, groups: dict[str, str | None]) -> None:
        self.groups = groups
        self.amount = self.money("amount") if "amount" in groups else None
        self.total = self.money("total") if "total" in groups else None
        self.increment = self.money("increment") if "increment" in groups else None
        cards = groups.get("cards")
        self.cards: Cards = parse_cards(cards) if cards else ()
        self.all_in = groups.get("all_in") is not None

    def money(self, group: str) -> int | None:
        text = self.groups.get(group)
        return None if text is None else parse_amount(text)

    def text(self, group: str) -> str:
        return self.groups.get(group) or ""


class Statement(Generic[Meaning]):
    __slots__ = ("meaning", "fields", "may_recur")

    def __init__(self, meaning: Meaning, fields: Fields) -> None:
        self.meaning = meaning
        self.fields = fields
        self.may_recur = False


class SeatLine:
    __slots__ = ("number", "name", "stack", "is_out", "is_hero")

    def __init__(self, number: int, name: str, stack: int | None, out: bool, hero: bool) -> None:
        self.number = number
        self.name = name
        self.stack = stack
        self.is_out = out
        self.is_hero = hero


class _Rule(Generic[Meaning]):
    __slots__ = ("source", "meaning", "start", "_pattern")

    def __init__(self, source: str, meaning: Meaning) -> None:
        self.source = source
        self.meaning = meaning
        self.start = _plain_start(source.replace("{player}", NAME_MARK))  # quicker to try
        self._pattern: re.Pattern[str] | None = None

    def match(self, line: str) -> re.Match[str] | None:
        if self._pattern is None:  # most runs meet few rooms, and few of their lines
            self._pattern = compile_pattern(self.source)
        return self._pattern.fullmatch(line)


class Grammar(Generic[Meaning]):
    """The first pattern that matches wins, so list the common lines first.

    `seat` matches the seat lines, with the groups `seat`, `name`, `stack`, and where
    the room says so `out` (not dealt in) and `hero`. `ignored` names the lines that mean nothing
    to the hand, such as chat; they may be about people who have no seat.
    """

    def __init__(self, seat: str, lines: dict[str, Meaning], ignored: dict[str, str]) -> None:
        self._seat = _Rule(seat, "a seat")
        self._player_rules = [_Rule(line, lines[line]) for line in lines if "{player}" in line]
        self._table_rules = [_Rule(line, lines[line]) for line in lines if "{player}" not in line]
        self._ignored = [_Rule(ignored[name], name) for name in ignored]

        # Whole lines, each with the name in it, if any.
        self.recent: dict[str, tuple[Statement[Meaning], str]] = {}
        self._about_players: dict[str, Statement[Meaning]] = {}
        self._about_table: dict[str, Statement[Meaning]] = {}
        # In `Seat 3: Ann ($10 in chips)`, the two ends come again with other names.
        self._cuts_seats = _NAME_BEFORE_BRACKET in seat
        self._seat_numbers: dict[str, int] = {}
        self._seat_endings: dict[str, SeatLine] = {}

    def seat_in(self, line: str) -> SeatLine | None:
        if not line.startswith(self._seat.start):
            return None
        opening, _, rest = line.partition(": ")
        name, _, ending = rest.rpartition(" (")
        number, known = self._seat_numbers.get(opening), self._seat_endings.get(ending)
        if number is not None and known is not None and name:
            return SeatLine(number, name, known.stack, known.is_out, known.is_hero)
        match = self._seat.match(line)
        if match is None:
            return None
        groups = match.groupdict()
        stack = parse_amount(groups["stack"]) if groups["stack"] else None
        is_out, is_hero = groups.get("out") is not None, groups.get("hero") is not None
        seat = SeatLine(int(groups["seat"]), groups["name"], stack, is_out, is_hero)
        if self._cuts_seats and seat.name == name:
            _remember(self._seat_numbers, opening, seat.number)
            _remember(self._seat_endings, ending, seat)
        return seat

    def about_player(self, masked_line: str) -> Statement[Meaning] | None:
        known = self._about_players
        return known.get(masked_line) or _first_match(masked_line, self._player_rules, known)

    def about_table(self, line: str) -> Statement[Meaning] | None:
        known = self._about_table
        return known.get(line) or _first_match(line, self._table_rules, known)

    def note_recent(self, line: str, statement: Statement[Meaning], name: str) -> None:
        if statement.may_recur:
            if len(self.recent) >= _RECENT_LINES:
                self.recent.clear()
            self.recent[line] = statement, name

    def ignores(self, line: str) -> bool:
        return any(rule.match(line) for rule in self._ignored)


def _remember(memo: dict[str, Value], key: str, value: Value) -> None:
    if len(memo) >= _MEMO_SIZE:
        memo.clear()
    memo[key] = value


def _first_match(
    line: str, rules: list[_Rule[Meaning]], memo: dict[str, Statement[Meaning]]
) -> Statement[Meaning] | None:
    for rule in rules:
        match = rule.match(line) if line.startswith(rule.start) else None
        if match is not None:
            statement = Statement(rule.meaning, Fields(match.groupdict()))
            # Boards seldom come again, and a stranger may well be seated another time.
            if len(statement.fields.cards) <= 2 and "{stranger}" not in rule.source:
                statement.may_recur = True
                _remember(memo, line, statement)
            return statement
    return None


def _plain_start(pattern: str) -> str:
    """The literal text that every match of a pattern starts with."""
    if "|" in pattern:
        depth = 0
        for token in _STRUCTURE.findall(pattern):
            depth += (token == "(") - (token == ")")
            if token == "|" and depth == 0:
                return ""
    start = _PLAIN_START.match(pattern)
    return start[0].replace("\\", "") if start else ""
