"""Money is an integer count of hundredths, of a currency or of a chip. It is never a float."""

import re
from decimal import Decimal
from typing import Final

from sidepot_parsers.errors import Unreadable

CHIPS: Final = "chips"
PLAY_MONEY: Final = "play"
CURRENCY_OF_SYMBOL: Final = {
    "$": "USD",
    "C$": "CAD",
    "€": "EUR",
    "£": "GBP",
    "¥": "CNY",
    "₹": "INR",
    "₮": "USDT",
}

_SYMBOL: Final = r"(?:[$€£¥₹₮]|\bC\$)"
_GAP: Final = "[ \u00a0\u202f]"
# For use inside line patterns: `$1,200.50`, `1.200`, `0,01 €`, `1 430`, `1'000`.
AMOUNT: Final = (
    rf"(?:{_SYMBOL}{_GAP}?)?\d[\d.,'’]{{0,24}}(?:{_GAP}\d{{3}}(?:[.,]\d\d?)?\b){{0,4}}"
    rf"(?<![.,])(?:{_GAP}?{_SYMBOL})?"
)

# Rooms print at most two decimals, so three digits after a mark are always thousands.
_NUMBER: Final = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,'’ \u00a0\u202f])(?:\d{2,3}(?P=mark)){0,3}\d{3}|\d{1,13})"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d\d?)(?:000*)?)?"
)
_DECORATION: Final = "C$€£¥₹₮ \u00a0\u202f"
_ANY_SYMBOL: Final = re.compile(_SYMBOL)
_MEMO_SIZE: Final = 1 << 16
_memo: Final[dict[str, int]] = {}


def parse_amount(text: str) -> int:
    """Read an amount in any locale's spelling, as hundredths."""
    amount = _memo.get(text)
    if amount is None:
        number = _NUMBER.fullmatch(text.strip(_DECORATION))
        if number is None:
            raise Unreadable(f"{text!r} is not an amount in whole hundredths")
        whole, mark, cents = number.groups("")
        amount = int(whole.replace(mark, "")) * 100 + int(cents.ljust(2, "0"))
        if len(_memo) >= _MEMO_SIZE:
            _memo.clear()
        _memo[text] = amount
    return amount


def hundredths(number: Decimal | int) -> int:
    """Convert a number from JSON or TOML, refusing one that would have to be rounded."""
    exact = Decimal(number)
    if not exact.is_finite() or exact.copy_abs() >= 10**13 or exact != round(exact, 2):
        raise Unreadable(f"{number} is not an amount in whole hundredths")
    return int(number * 100)


def currency_in(text: str) -> str | None:
    """The currency of the first symbol in the text, which must hold no name that could have one."""
    symbol = _ANY_SYMBOL.search(text)
    return CURRENCY_OF_SYMBOL[symbol[0]] if symbol else None


def format_amount(amount: int, currency: str = CHIPS) -> str:
    """Spell hundredths for people: `$1,200.50`, `-€0.02`, `1,500` chips, `12.00 SEK`."""
    whole, cents = divmod(abs(amount), 100)
    sign = "-" if amount < 0 else ""
    if currency in (CHIPS, PLAY_MONEY):
        return f"{sign}{whole:,}.{cents:02}" if cents else f"{sign}{whole:,}"
    for symbol, code in CURRENCY_OF_SYMBOL.items():
        if code == currency:
            return f"{sign}{symbol}{whole:,}.{cents:02}"
    return f"{sign}{whole:,}.{cents:02} {currency}"
