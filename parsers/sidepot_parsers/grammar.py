"""A room's language as a table of `patterns`.

The name is cut out of a line before it is matched. So no pattern has to guess where a name
ends, and `folds` is parsed once for all players. Cards in brackets are cut out likewise, once a
line of the same shape has been matched. So no pattern may depend on which cards they are.
"""

from typing import Final, Generic, TypeVar

from sidepot_parsers.cards import plain_cards
from sidepot_parsers.patterns import NAME_MARK, Fields, LinePattern, fields_of, remember
from sidepot_parsers.seat_lines import Seats

_MOST_RECENT: Final = 1 << 10  # a few tables' worth, which stays in the processor's cache
_ASCII: Final = 128
_MOST_CARD_TEXT: Final = 58  # what {cards} takes, less its brackets

Meaning = TypeVar("Meaning")


class Statement(Generic[Meaning]):
    __slots__ = ("meaning", "fields", "recurs", "name")

    def __init__(self, meaning: Meaning, fields: Fields, recurs: bool, name: str = "") -> None:
        self.meaning = meaning
        self.fields = fields
        self.recurs = recurs  # word for word, within a few hands
        self.name = name  # in `Grammar.recent`: whom the line is about, if anyone


class _Rule(Generic[Meaning]):
    __slots__ = ("pattern", "meaning", "is_post", "names_stranger")

    def __init__(self, source: str, meaning: Meaning) -> None:
        self.pattern = LinePattern(source)
        self.meaning = meaning
        self.is_post = "post" in source.lower()  # a guess, on which only speed depends
        self.names_stranger = "{stranger}" in source


class Phrases(Generic[Meaning]):
    """Some patterns, and a memory of the lines that they have matched.

    Lines are given without the `opening` that they all have, and may end in spaces.
    """

    def __init__(self, rules: list[_Rule[Meaning]], opening: str = "") -> None:
        self._rules = rules
        self._opening = opening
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
        first_end = line.find("]", start)  # patterns may tell `[Ah] [Kd 2c]` from `[Ah Kd] [2c]`
        shape = f"{line[:start]}{first_end - start} {end - start}{line[end:]}"
        known = self._by_shape.get(shape)
        if known is None:
            statement = self._new_statement(line)
            if statement is not None and statement.fields.cards == cards:
                remember(self._by_shape, shape, statement)
            return statement
        same = known.fields
        fields = Fields(same.groups, same.amount, same.total, same.increment, cards, same.all_in)
        return Statement(known.meaning, fields, False)

    def _new_statement(self, line: str) -> Statement[Meaning] | None:
        whole = self._opening + line.rstrip()
        for rule in self._rules:
            match = rule.pattern.match(whole) if whole.startswith(rule.pattern.start) else None
            if match is not None:
                fields = fields_of(match)
                # Cards seldom come again, and a stranger may well be seated another time.
                lasts = not fields.cards and not rule.names_stranger
                is_bet = fields.amount is not None or fields.total is not None
                statement = Statement(rule.meaning, fields, lasts and (rule.is_post or not is_bet))
                if lasts:
                    remember(self._by_line, line, statement)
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
        named = [_Rule(line, lines[line]) for line in lines if "{player}" in line]
        unnamed = [_Rule(line, lines[line]) for line in lines if "{player}" not in line]
        self.after_name = Phrases(named, NAME_MARK)  # for the rest of a line that starts with one
        self.about_players = Phrases(named)
        self.about_table = Phrases(unnamed)
        initials = {rule.pattern.start[:1] for rule in named}
        self._may_name = ["" in initials or chr(code) in initials for code in range(_ASCII)]
        self.recent: dict[str, Statement[Meaning]] = {}  # by whole lines, names and all
        self._ignored = [LinePattern(source) for source in ignored.values()]

    def may_name_player(self, initial: int) -> bool:
        """Whether a line that starts with this code point can have a name further on."""
        return initial >= _ASCII or self._may_name[initial]

    def note_recent(self, line: str, statement: Statement[Meaning], name: str) -> None:
        named = Statement(statement.meaning, statement.fields, True, name)
        remember(self.recent, line, named, _MOST_RECENT)

    def ignores(self, line: str) -> bool:
        return any(pattern.match(line) for pattern in self._ignored)
