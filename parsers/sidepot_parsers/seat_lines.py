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
    """Reads `Seat 3: Ann ($10 in chips)` without the pattern, once it has matched both ends.

    Those are `Seat 3: ` and ` in chips)`. The name runs to the last bracket, and the stack from it.
    A line may end in spaces.
    """

    def __init__(self, pattern: str) -> None:
        self._pattern = LinePattern(pattern)
        self._has_ends = _NAME_BEFORE_BRACKET in pattern
        self._numbers: dict[str, int] = {}  # by opening
        self._endings: dict[str, SeatLine] = {}  # each with a seat that had it
        self._latest_ending = ""
        self._latest: SeatLine | None = None

    def seat_in(self, line: str) -> SeatLine | None:
        if not line.startswith(self._pattern.start):
            return None
        name_start, stack_start = line.find(":") + 2, line.rfind("(") + 1
        name_end = stack_start - 2
        number = self._numbers.get(line[:name_start])
        if number is not None and name_start < name_end and ord(line[name_end]) == _SPACE:
            like, stack_end = self._latest, len(line) - len(self._latest_ending)
            if not line.endswith(self._latest_ending):  # others start as it does
                stack_end = line.find(self._latest_ending[0], stack_start)
                like = self._endings.get(line[stack_end:]) if stack_end > 0 else None
            if like is not None:
                stack = exact_amount(line[stack_start:stack_end])
                if stack is not None:
                    name = line[name_start:name_end]
                    return SeatLine(number, name, stack, like.is_out, like.is_hero)
        return self._new_seat(line, name_start, stack_start)

    def _new_seat(self, line: str, name_start: int, stack_start: int) -> SeatLine | None:
        match = self._pattern.match(line.rstrip())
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
            self._latest_ending, self._latest = line[end:], seat
        return seat
