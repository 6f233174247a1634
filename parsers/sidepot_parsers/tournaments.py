"""One player's result in a tournament, as a summary file tells it."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class TournamentResult:
    """Amounts are hundredths of `currency`; None means that the summary does not say."""

    room: str
    tournament_id: str
    player: str
    currency: str
    name: str | None = None
    started_at: datetime | None = None
    buy_in: int | None = None  # one entry, with its bounty and without the fee
    fee: int | None = None
    entries: int = 1  # this player's, re-entries included
    rebuy_cost: int = 0  # rebuys and add-ons, in all
    entrants: int | None = None
    finish: int | None = None
    prize: int | None = None
    bounties: int | None = None
    prize_currency: str | None = None  # where it differs from `currency`
