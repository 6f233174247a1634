"""Statistics start as sums, which add up across batches, machines and groups of any size."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import polars as pl

from sidepot.analysis import labels
from sidepot.analysis.filters import Filters
from sidepot.analysis.occasions import occasions, seat_columns
from sidepot.analysis.rates import Rate
from sidepot.analysis.selection import check, matching_seats
from sidepot.analysis.sessions import LONGEST_BREAK, with_session
from sidepot.ingest.cluster import map_on
from sidepot.store.reader import Tables

PERSON = ["player", "player_room", "currency"]

_time = pl.col("started_at")
GROUPINGS = {
    "position": pl.col("position"),
    "stake": labels.STAKE,
    "month": _time.dt.truncate("1mo"),
    # No session can end within a slice this short, so slices can be joined into sessions later.
    "session": _time.dt.truncate(LONGEST_BREAK),
    "starting_hand": labels.STARTING_HAND,
    "room": pl.col("room"),
    "game": pl.col("game"),
    "tier": labels.TIER,
}

_net, _ev_net = pl.col("net"), pl.col("ev_net")
_big_blind = pl.when(pl.col("big_blind") > 0).then("big_blind")
_TERMS = {
    "known_hands": _net.is_not_null(),
    "net": _net,
    "ev_net": _ev_net,
    "showdown_net": _net * pl.col("showdown"),
    "rake": pl.col("rake"),
    "bb_hands": (_net / _big_blind).is_not_null(),
    "bb": _net / _big_blind,
    "bb_squares": (_net / _big_blind) ** 2,
    "ev_bb": _ev_net / _big_blind,
    "ev_bb_squares": (_ev_net / _big_blind) ** 2,
}


def count(
    tables: Tables,
    filters: Filters,
    by: Sequence[str] = (),
    rates: Sequence[Rate] = (),
    scheduler: str | None = None,
) -> pl.DataFrame:
    """Sums for each person and currency, and each value of `by`. Money is in hundredths."""
    check(tables, filters)
    count_batch = partial(_count_batch, filters=filters, by=by, rates=rates)
    if scheduler:
        parts = map_on(scheduler, count_batch, tables.batches())
    else:
        with ThreadPoolExecutor(2) as threads:
            parts = list(threads.map(count_batch, tables.batches()))
    counts = pl.concat(parts)
    if "session" in by:
        counts = _in_sessions(counts)
    return total(counts, [*PERSON, *by])


def total(counts: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    """Add counts up to fewer keys. Keep `currency` among them if the money is to mean anything."""
    return counts.group_by(keys).agg(pl.selectors.numeric().sum())


def _in_sessions(counts: pl.DataFrame) -> pl.DataFrame:
    return with_session(counts.lazy(), PERSON, "first", "last").collect()


def _count_batch(
    tables: Tables, filters: Filters, by: Sequence[str], rates: Sequence[Rate]
) -> pl.DataFrame:
    keys = [*PERSON, *by]
    span = {"first": _time.min(), "last": _time.max()} if "session" in by else {}
    columns = {name: pl.col(name) for name in (*PERSON, *seat_columns(rates))}
    columns |= {name: GROUPINGS[name] for name in by}
    columns |= {f"{name}_term": term for name, term in _TERMS.items()}
    if span:
        columns["started_at"] = _time
    seats = matching_seats(tables, filters).select(**columns).collect(engine="in-memory")
    groups = (
        seats.with_row_index("row")
        .group_by(keys)
        .agg(
            "row",
            hands=pl.len().cast(pl.Int64),
            **{name: pl.col(f"{name}_term").sum() for name in _TERMS},
            **span,
        )
    )
    group_of = np.empty(seats.height, np.intp)
    group_of[groups["row"].explode()] = np.repeat(np.arange(groups.height), groups["hands"])
    tallies = {}
    for rate, taken, chances in occasions(tables, seats, rates):
        tallies[f"{rate.name}_n"] = np.bincount(group_of[taken], minlength=groups.height)
        tallies[f"{rate.name}_of"] = np.bincount(group_of[chances], minlength=groups.height)
    return groups.drop("row").hstack(pl.DataFrame(tallies))
