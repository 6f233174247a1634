"""Find where each rate had a chance and where it was taken, in one batch of a store."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sidepot.analysis.facts import columns_behind, with_facts
from sidepot.analysis.rates import Rate
from sidepot.store.reader import Tables

Rows = NDArray[np.integer]

_DECISIONS = ["fold", "check", "call", "bet", "raise"]


class Occasions(NamedTuple):
    """Row numbers in a frame of seats. A row repeats only for a rate that counts actions."""

    rate: Rate
    taken: Rows
    chances: Rows


def seat_columns(rates: Sequence[Rate]) -> set[str]:
    """The columns that `occasions` needs in its frame of seats."""
    per_deal = [rate for rate in rates if rate.per == "deal"]
    return {"hand_key", "seat"} | columns_behind(_tests(per_deal).values())


def occasions(tables: Tables, seats: pl.DataFrame, rates: Sequence[Rate]) -> Iterator[Occasions]:
    per_deal = [rate for rate in rates if rate.per == "deal"]
    per_decision = [rate for rate in rates if rate.per != "deal"]
    if per_deal:
        yield from _find(seats.lazy().with_row_index("seat_row"), per_deal, seats.height)
    if per_decision:
        columns = columns_behind(_tests(per_decision).values())
        yield from _find(_decisions(tables, seats, columns), per_decision, seats.height)


def _tests(rates: Sequence[Rate]) -> dict[str, pl.Expr]:
    tests = {}
    for rate in rates:
        tests[f"{rate.name}_n"] = rate.taken if rate.ratio else rate.chance & rate.taken
        tests[f"{rate.name}_of"] = rate.chance
    return tests


def _find(rows: pl.LazyFrame, rates: Sequence[Rate], seats: int) -> Iterator[Occasions]:
    tests = _tests(rates)
    selected = pl.col("seat_row").is_not_null()
    found = (
        with_facts(rows, tests.values())
        .select(pl.col("seat_row").fill_null(0), **{n: selected & t for n, t in tests.items()})
        .collect(engine="in-memory")
    )

    def where(test: str, once: bool) -> Rows:
        rows = found["seat_row"].filter(found[test]).to_numpy()
        if not once:
            return rows
        marks = np.zeros(seats, np.bool_)
        marks[rows] = True
        return np.flatnonzero(marks)

    for rate in rates:
        once = rate.per == "hand"
        yield Occasions(rate, where(f"{rate.name}_n", once), where(f"{rate.name}_of", once))


def _decisions(tables: Tables, seats: pl.DataFrame, columns: set[str]) -> pl.LazyFrame:
    """Everyone's decisions in the seats' hands, in order, with `seat_row` for those of `seats`."""
    keys = ["hand_key", "seat"]
    actions = tables.scan("actions").filter(pl.col("kind").is_in(_DECISIONS))
    actions = actions.join(seats.lazy(), on="hand_key", how="semi", maintain_order="left")
    mine = seats.lazy().select(keys).with_row_index("seat_row")
    actions = actions.join(mine, on=keys, how="left", maintain_order="left")
    players = tables.scan("players").select(*keys, "position")
    return actions.join(players, on=keys, how="left", maintain_order="left")
