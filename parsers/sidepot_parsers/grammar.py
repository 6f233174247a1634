"""A room's language as a table of line patterns.

A pattern is a regular expression for a whole line, with these shorthands:

    {player}     a seated player's name
    {stranger}   a name that has no seat
    {amount}     the chips added or paid; {total} and {increment} as in `Action`
    {money}      any amount; put it in a named group to keep it
    {cards}      cards, with or without brackets and commas
    {all_in}     marks the spot in a pattern, or in an optional part, that says "all-in"

The name is cut out of a line before it is matched. So no pattern has to guess where a name
ends, and `folds` is parsed once for all players. Cards in brackets are cut out likewise, once a
line of the same shape has been matched. So no pattern may depend on which cards they are.
"""

import re
from typing import Final, Generic, TypeVar

from sidepot_parsers.cards import Cards, parse_cards, plain_cards
from sidepot_parsers.compiling import mypyc_attr
from sidepot_parsers.money import AMOUNT, exact_amount, parse_amount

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
_MOST_REMEMBERED: Final = 1 << 15
_MOST_RECENT: Final = 1 << 10  # a few tables' worth, which stays in the processor's cache
_MOST_CARD_TEXT: Final = 58  # what {cards} takes, less its brackets
_PLAIN_START: Final = re.compile(r"(?:(?:[\w\0 :#]|\\[^\w\\])(?![?*]|\{\d))*")
_STRUCTURE: Final = re.compile(r"\\.|\[(?:\\.|[^]\\])*\]|[()|]")
_NAME_BEFORE_BRACKET: Final = r": (?P<name>.+) \("
_SPACE: Final = 32

Meaning = TypeVar("Meaning")
Value = TypeVar("Value")


def compile_pattern(pattern: str) -> re.Pattern[str]:
    for shorthand, expansion in _SHORTHANDS.items():
        pattern = pattern.replace(shorthand, expansion)
    return re.compile(pattern)


@mypyc_attr(acyclic=True)
class Fields:
    """What a line says, apart from whom it is about. Shared between hands: never change one."""

    __slots__ = ("groups", "amount", "total", "increment", "cards", "all_in")

    def __init__(
        self,
        groups: dict[str, str | None],
        amount: int | None,
        total: int | None,
        increment: int | None,
        cards: Cards,
        all_in: bool,
    ) -> None:
        self.groups = groups  # without `cards`
        self.amount = amount
        self.total = total
        self.increment = increment
        self.cards = cards
        self.all_in = all_in

    def money(self, group: str) -> int | None:
        return _money(self.groups, group)

    def text(self, group: str) -> str:
        return self.groups.get(group) or ""


def fields_of(match: re.Match[str]) -> Fields:
    groups: dict[str, str | None] = match.groupdict()
    cards = groups.get("cards")
    if cards is not None:
        del groups["cards"]
    return Fields(
        groups,
        _money(groups, "amount"),
        _money(groups, "total"),
        _money(groups, "increment"),
        parse_cards(cards.strip("[]")) if cards else (),
        groups.get("all_in") is not None,
    )


def _money(groups: dict[str, str | None], group: str) -> int | None:
    text = groups.get(group)
    return None if text is None else parse_amount(text)


class Statement(Generic[Meaning]):
    __slots__ = ("meaning", "fields", "recurs", "name")

    def __init__(self, meaning: Meaning, fields: Fields, recurs: bool, name: str = "") -> None:
        self.meaning = meaning
        self.fields = fields
        self.recurs = recurs  # word for word, within a few hands
        self.name = name  # in `Grammar.recent`: whom the line is about, if anyone


class _Rule(Generic[Meaning]):
    __slots__ = ("source", "meaning", "start", "is_post", "names_stranger", "_pattern")

    def __init__(self, source: str, meaning: Meaning) -> None:
        self.source = source
        self.meaning = meaning
        self.start = _plain_start(source.replace("{player}", NAME_MARK))  # quicker to try
        self.is_post = "post" in source.lower()
        self.names_stranger = "{stranger}" in source
        self._pattern: re.Pattern[str] | None = None

    def match(self, line: str) -> re.Match[str] | None:
        if self._pattern is None:  # most runs meet few rooms, and few of their lines
            self._pattern = compile_pattern(self.source)
        return self._pattern.fullmatch(line)


class Phrases(Generic[Meaning]):
    """Some patterns, and a memory of the lines that they have matched."""

    def __init__(self, meanings: dict[str, Meaning]) -> None:
        self._rules = [_Rule(source, meaning) for source, meaning in meanings.items()]
        self._by_line: dict[str, Statement[Meaning]] = {}
        self._by_shape: dict[str, Statement[Meaning]] = {}  # of lines, less their cards

    def statement_in(self, line: str) -> Statement[Meaning] | None:
        if "[" in line:
            return self._with_cards(line)
        return self._by_line.get(line) or self._new_statement(line)

    def _with_cards(self, line: str) -> Statement[Meaning] | None:
        start, end = line.find("[") + 1, line.rfind("]")
        cards = plain_cards(line, start, end) if end - start <= _MOST_CARD_TEXT else ()
        if not cards:
            return self._by_line.get(line) or self._new_statement(line)
        # The first card's opening bracket, a mark for each further one, and the rest.
        shape = line[:start] + "[" * line.count("[", start, end) + line[end:]
        known = self._by_shape.get(shape)
        if known is None:
            statement = self._new_statement(line)
            if statement is not None and statement.fields.cards == cards:
                _remember(self._by_shape, shape, statement)
            return statement
        same = known.fields
        fields = Fields(same.groups, same.amount, same.total, same.increment, cards, same.all_in)
        return Statement(known.meaning, fields, False)

    def _new_statement(self, line: str) -> Statement[Meaning] | None:
        for rule in self._rules:
            match = rule.match(line) if line.startswith(rule.start) else None
            if match is not None:
                fields = fields_of(match)
                # Cards seldom come again, and a stranger may well be seated another time.
                lasts = not fields.cards and not rule.names_stranger
                is_bet = fields.amount is not None or fields.total is not None
                statement = Statement(rule.meaning, fields, lasts and (rule.is_post or not is_bet))
                if lasts:
                    _remember(self._by_line, line, statement)
                return statement
        return None


class Grammar(Generic[Meaning]):
    """The first pattern that matches wins, so list the common lines first.

    `seat` matches the seat lines, with the groups `seat`, `name`, `stack`, and where
    the room says so `out` (not dealt in) and `hero`. `ignored` names the lines that mean nothing
    to the hand, such as chat; they may be about people who have no seat.
    """

    def __init__(self, seat: str, lines: dict[str, Meaning], ignored: dict[str, str]) -> None:
        self.seats = Seats(seat)
        self.about_players = Phrases({line: lines[line] for line in lines if "{player}" in line})
        self.about_table = Phrases({line: lines[line] for line in lines if "{player}" not in line})
        self.recent: dict[str, Statement[Meaning]] = {}  # by whole lines, names and all
        self._ignored = [_Rule(ignored[name], name) for name in ignored]

    def note_recent(self, line: str, statement: Statement[Meaning], name: str) -> None:
        named = Statement(statement.meaning, statement.fields, True, name)
        _remember(self.recent, line, named, _MOST_RECENT)

    def ignores(self, line: str) -> bool:
        return any(rule.match(line) for rule in self._ignored)


@mypyc_attr(acyclic=True, free_list_len=1)
class SeatLine:
    __slots__ = ("number", "name", "stack", "is_out", "is_hero")

    def __init__(self, number: int, name: str, stack: int | None, out: bool, hero: bool) -> None:
        self.number = number
        self.name = name
        self.stack = stack
        self.is_out = out
        self.is_hero = hero


class Seats:
    """In `Seat 3: Ann ($10 in chips)`, the two ends come again with other names and stacks."""

    def __init__(self, pattern: str) -> None:
        self._rule = _Rule(pattern, "a seat")
        self._has_ends = _NAME_BEFORE_BRACKET in pattern
        self._numbers: dict[str, int] = {}
        self._endings: dict[str, SeatLine] = {}
        self._ending = "\n"  # the latest, and what it says
        self._latest = SeatLine(0, "", None, False, False)

    def seat_in(self, line: str) -> SeatLine | None:
        if not line.startswith(self._rule.start):
            return None
        colon, bracket = line.find(":"), line.rfind("(")
        number = self._numbers.get(line[: colon + 2])
        if number is not None and colon < bracket - 3 and ord(line[bracket - 1]) == _SPACE:
            known: SeatLine | None = self._latest
            end = len(line) - len(self._ending)
            if not line.endswith(self._ending):
                end = line.find(self._ending[0], bracket)
                known = self._endings.get(line[end:]) if end > 0 else None
            stack = exact_amount(line[bracket + 1 : end])
            if known is not None and stack is not None:
                name = line[colon + 2 : bracket - 1]
                return SeatLine(number, name, stack, known.is_out, known.is_hero)
        return self._new_seat(line, colon + 2, bracket + 1)

    def _new_seat(self, line: str, name_start: int, stack_start: int) -> SeatLine | None:
        match = self._rule.match(line)
        if match is None:
            return None
        groups = match.groupdict()
        stack = parse_amount(groups["stack"]) if groups["stack"] else None
        is_out, is_hero = groups.get("out") is not None, groups.get("hero") is not None
        seat = SeatLine(int(groups["seat"]), groups["name"], stack, is_out, is_hero)
        start, end = match.span("stack")
        if self._has_ends and start == stack_start and match.start("name") == name_start:
            _remember(self._numbers, line[:name_start], seat.number)
            _remember(self._endings, line[end:], seat)
            self._ending, self._latest = line[end:], seat
        return seat


def _remember(memo: dict[str, Value], key: str, value: Value, most: int = _MOST_REMEMBERED) -> None:
    if len(memo) >= most:
        memo.clear()
    memo[key] = value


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
