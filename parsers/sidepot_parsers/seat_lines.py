"""Reads the lines that seat the players."""

from typing import Final

from sidepot_parsers.compiling import mypyc_attr
from sidepot_parsers.money import exact_amount, parse_amount
from sidepot_parsers.patterns import LinePattern, remember

_NAME_BEFORE_BRACKET: Final = r": (?P<name>.+) \("
_SPACE: Final = 32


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
        self._pattern = LinePattern(pattern)
        self._has_ends = _NAME_BEFORE_BRACKET in pattern
        self._numbers: dict[str, int] = {}
        self._endings: dict[str, SeatLine] = {}
        self._ending = "\n"  # the latest, and what it says
        self._latest = SeatLine(0, "", None, False, False)

    def seat_in(self, line: str) -> SeatLine | None:
        if not line.startswith(self._pattern.start):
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
        match = self._pattern.match(line)
        if match is None:
            return None
        groups = match.groupdict()
        stack = parse_amount(groups["stack"]) if groups["stack"] else None
        is_out, is_hero = groups.get("out") is not None, groups.get("hero") is not None
        seat = SeatLine(int(groups["seat"]), groups["name"], stack, is_out, is_hero)
        start, end = match.span("stack")
        if self._has_ends and start == stack_start and match.start("name") == name_start:
            remember(self._numbers, line[:name_start], seat.number)
            remember(self._endings, line[end:], seat)
            self._ending, self._latest = line[end:], seat
        return seat
