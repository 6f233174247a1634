"""Statistics on a terminal: a table of many rows, or a card with all of one player's."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from sidepot.analysis.rates import RATES
from sidepot.analysis.statistics import RESULTS
from sidepot.report.terminal import cell, print_frame

# What fits in 80 columns, under the names that players use.
OVERVIEW = {
    "hands": "hands",
    "net": "net",
    "bb_100": "bb/100",
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3bet",
    "cbet_flop": "cbet",
    "af": "AF",
    "wtsd": "WTSD",
    "wsd": "W$SD",
}


def print_stats(stats: pl.DataFrame, shown: Sequence[str] = (), by: Sequence[str] = ()) -> None:
    """A table for each room and currency: the `shown` statistics with their samples, else an
    overview. Intervals appear if the frame has them.
    """
    alone = bool(by) and stats["player"].n_unique() == 1
    keys = list(by) if alone else ["player", *by]
    sections = [key for key in ("player", "room", "currency") if key not in keys]
    for number, (title, rows) in enumerate(stats.group_by(sections, maintain_order=True)):
        if number:
            print()
        if shown or "bb_100_low" in rows.columns:
            names = dict.fromkeys(["hands", *(shown or OVERVIEW)])
            table = rows.select(*keys, *(c for name in names for c in _detailed(rows, name)))
            headers = {name: name.rpartition("\t")[2] for name in table.columns}
            print_frame(table, title=", ".join(title), headers=headers)
        else:
            whole = pl.col("vpip", "pfr", "cbet_flop", "wtsd", "wsd").round().cast(pl.Int64)
            table = rows.select(*keys, *OVERVIEW).with_columns(whole)
            print_frame(_tidy(table, title[-1]), title=", ".join(title), headers=OVERVIEW)


def _tidy(table: pl.DataFrame, currency: str) -> pl.DataFrame:
    """Chips are most often whole, and their `.00` only takes room."""
    net = table["net"]
    if currency in ("chips", "play") and (net == net.cast(pl.Int64)).all():
        return table.with_columns(net.cast(pl.Int64))
    return table


def _detailed(rows: pl.DataFrame, name: str) -> list[pl.Series]:
    columns = [rows[name]]
    if name in RATES:
        samples = zip(rows[f"{name}_n"], rows[f"{name}_of"], strict=True)
        columns.append(
            pl.Series(f"{name}\tn/of", [f"{n:,}/{of:,}" for n, of in samples], pl.String)
        )
    if f"{name}_low" in rows.columns:
        spans = [_interval(row, name) for row in rows.select(f"^{name}_(low|high)$").to_dicts()]
        columns.append(pl.Series(f"{name}\t95%", spans, pl.String))
    return columns


def _interval(row: dict[str, Any], name: str) -> str | None:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return None if low is None else f"{low:z,.1f} to {high:z,.1f}"


def print_cards(stats: pl.DataFrame) -> None:
    """Every statistic of each row, one to a line."""
    for number, row in enumerate(stats.to_dicts()):
        if number:
            print()
        results, rates = [], []
        for name in (*RESULTS, *RATES):
            line = {"statistic": name, "value": row[name]}
            if name in RATES:
                line |= {"count": row[f"{name}_n"], "of": row[f"{name}_of"]}
            else:
                line |= {"value": cell(row[name]), "std dev": row.get(f"{name}_sd")}
            if "bb_100_low" in row:
                line["95% interval"] = _interval(row, name) if f"{name}_low" in row else None
            (rates if name in RATES else results).append(line)
        print_frame(
            pl.DataFrame(results), title=f"{row['player']}, {row['room']}, {row['currency']}"
        )
        print()
        print_frame(pl.DataFrame(rates, infer_schema_length=None), headers={"value": "%"})
