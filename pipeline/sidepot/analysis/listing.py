"""List hands, such as those behind a statistic."""

import numpy as np
import polars as pl

from sidepot.analysis import labels
from sidepot.analysis.filters import Filters
from sidepot.analysis.occasions import occasions, require_sound, seat_columns
from sidepot.analysis.rates import Rate
from sidepot.analysis.selection import check, chosen, matching_seats, selected_hands, selected_seats
from sidepot.analysis.statistics import rates_in
from sidepot.store.reader import Tables
from sidepot_parsers.errors import SidepotError

_HAND = [
    "room", "hand_id", "started_at", "game", "stake", "currency", "players", "board", "total_pot",
    "verdict", "file", "line",
]  # fmt: skip
_SEAT = ["player", "screen_name", "position", "cards", "net"]
# A column, and whether its greatest values come first.
_SORTS = {
    "time": ("started_at", True),
    "pot": ("total_pot", True),
    "won": ("net", True),
    "lost": ("net", False),
}


def list_hands(
    tables: Tables,
    filters: Filters,
    stat: str | Rate | None = None,
    chances: bool = False,
    sort: str = "time",
    limit: int | None = None,
) -> pl.DataFrame:
    """A row for each hand; or for each player in a hand, given `stat` or a filter on players.

    With `stat`, the hands that it counts. With `chances` too, all its opportunities.
    """
    column, descending = _SORTS[chosen("way to sort", sort or "time", _SORTS)[0]]
    if stat is not None:
        rows, shown = (
            _behind(tables, filters, _one_rate(stat), chances),
            [*_HAND, *_SEAT, "n", "of"],
        )
    elif chances:
        raise SidepotError("name the statistic whose chances you want, with --stat")
    elif filters.picks_players or column == "net":
        rows, shown = selected_seats(tables, filters), [*_HAND, *_SEAT]
    else:
        rows, shown = selected_hands(tables, filters), _HAND
    money = [name for name in ("total_pot", "net") if name in shown]
    # Amounts in different currencies have no order, but big blinds have.
    key = pl.col(column) / pl.col("big_blind") if column in money else pl.col(column)
    ties = ["hand_key", "seat"] if "player" in shown else ["hand_key"]
    return (
        rows.sort(
            key, *ties, descending=[descending, True, False][: len(ties) + 1], nulls_last=True
        )
        .slice(0, limit)
        .with_columns(labels.units(pl.col(money)), stake=labels.STAKE)
        .select(shown)
        .collect()
    )


def _one_rate(stat: str | Rate) -> Rate:
    found = rates_in(stat)
    if len(found) != 1:
        raise SidepotError(f"{stat!r} is not one rate, such as three_bet or cbet_flop")
    return found[0]


def _behind(tables: Tables, filters: Filters, rate: Rate, chances: bool) -> pl.LazyFrame:
    check(tables, filters)
    require_sound(tables, rate)
    parts = []
    for batch in tables.batches():
        seats = matching_seats(batch, filters).select(seat_columns([rate])).collect()
        [(_, taken, offered)] = occasions(batch, seats, [rate])
        tallies = seats.select("hand_key", "seat").with_columns(
            n=np.bincount(taken, minlength=seats.height),
            of=np.bincount(offered, minlength=seats.height),
        )
        parts.append(tallies.filter(pl.col("n") + pl.col("of") * chances > 0))
    return matching_seats(tables, filters).join(pl.concat(parts).lazy(), on=["hand_key", "seat"])
